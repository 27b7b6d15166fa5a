// Only AWS reads an `accountsUrl`, so only an operation's results tell which accounts it named.
import { digest, sortedSet, type BaseContext } from "../../../../provider";
import type { StackSetApi } from "../operations/api";
import { ifUnreadable, organizationOf } from "../operations/organization";
import type { Selection, Target } from "../operations/rectangles";
import { nameOfSet, selectionsOf, type Home, type Inputs } from "./schema";
import type { LearntFile, Notes } from "./state";

export function fileKey({ url, ous, except }: Selection): string {
  return digest([url, ous, except]);
}

/** A selection with its file's accounts filled in, for the regions where those are known. */
function withFile(selection: Selection, resolved: readonly Selection[]): Selection[] {
  if (selection.url === undefined) return [selection];
  const inRegions = (from: Selection, keep: (region: string) => boolean) => ({
    ...from,
    regions: from.regions.filter(keep),
  });
  return [
    ...resolved.map((part) => inRegions(part, (region) => selection.regions.includes(region))),
    inRegions(selection, (region) => !resolved.some(({ regions }) => regions.includes(region))),
  ].filter(({ regions }) => regions.length > 0);
}

function withOwnFile(selections: readonly Selection[], { file }: Notes): Selection[] {
  return selections.flatMap((selection) =>
    withFile(selection, file && file.key === fileKey(selection) ? file.selections : []),
  );
}

/** What a resource covers, with what it has learnt of its file. */
export function coverageOf(inputs: Inputs, notes: Notes, home: Home): Selection[] {
  return withOwnFile(selectionsOf(inputs, home), notes);
}

/** Everywhere that a resource may have instances. */
export function reachOf(inputs: Inputs, notes: Notes, home: Home): Selection[] {
  const sent = coverageOf(inputs, notes, home).filter(({ url }) => url === undefined || !notes.isFileUnsent);
  return [...sent, ...(notes.underOtherOus ?? []), ...withOwnFile(notes.pendingRemoval ?? [], notes)];
}

/**
 * What the run's resources have learnt: by set, file and resource name, and then by URN, since a claim has only a name.
 * A file can change between two readings, so one resource's reading never stands for another's.
 */
const readings = new Map<string, Map<string, Selection[]>>();

const readingKey = (stackSetName: string, file: string, name: string) => `${nameOfSet(stackSetName)} ${file} ${name}`;

export function noteFile({ name, urn }: BaseContext, stackSetName: string, { key, selections }: LearntFile): void {
  readings
    .getOrInsertComputed(readingKey(stackSetName, key, name), () => new Map<string, Selection[]>())
    .set(urn, selections);
}

/** Another resource's selection, with what that resource has learnt of its file. */
export function withFileOf(name: string, stackSetName: string, selection: Selection): Selection[] {
  if (selection.url === undefined) return [selection];
  return withFile(
    selection,
    [...(readings.get(readingKey(stackSetName, fileKey(selection), name))?.values() ?? [])].flat(),
  );
}

/** Auto-deployment adds to OUs less a file, so it is the accounts left out that must be learnt. */
export async function membersIfOpenEnded(
  context: BaseContext,
  api: StackSetApi,
  { ous, except }: Selection,
): Promise<Set<string> | undefined> {
  if (!except || !(await api.describe())?.AutoDeployment?.Enabled) return undefined;
  const members = await organizationOf(api.aws).accountsIn(ous).catch(ifUnreadable);
  if (members) return members;
  context.warn(
    "Without organizations:ListChildren there is no telling which accounts accountsUrl leaves out, so instances " +
      "that auto-deployment adds later will be neither updated nor deleted by this resource.",
  );
  return undefined;
}

/** A file's selection with its accounts listed, going by what its create reached. */
export function asReached({ ous, regions }: Selection, reached: readonly Target[], members?: Set<string>): Selection {
  const inside = new Set(reached.map(({ account }) => account));
  if (!members) return { ous, accounts: sortedSet(inside), except: false, regions };
  return { ous, accounts: sortedSet(members).filter((account) => !inside.has(account)), except: true, regions };
}
