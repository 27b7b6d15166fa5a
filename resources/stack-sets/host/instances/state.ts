import { isDeepStrictEqual } from "node:util";
import { digest, type Saved } from "../../../../provider";
import type { AwsContext } from "../../../../provider/aws";
import { StackSetApi, type LiveSet } from "../operations/api";
import type { StackInstance } from "../operations/stack-instance";
import { exactly, intoCalls, type Selection, type Target } from "../operations/rectangles";
import { nameOfSet, selectionsOf, type Home, type Inputs } from "./schema";

/** The accounts that an `accountsUrl` turned out to name, and a key to which file and filter that was. */
export interface LearntFile {
  key: string;
  selections: Selection[];
}

/** An edit of the targets whose removal is not done. */
export interface Edit {
  before: Selection[];
  dropped: Selection[];
}

export interface Notes {
  stackSetId?: string;
  /** The selections of OUs whose instances have all been asked for. */
  applied?: Selection[];
  /** Selections that it once covered, and whose instances may still need removing. */
  leaving?: Selection[];
  /** The edits that `leaving` came from. What each dropped stays while what came after it is broken. */
  edits?: Edit[];
  /** The resources whose unknown targets put that removal off. */
  blockedBy?: string[];
  /** Its instances that AWS files under an OU that it has dropped. They stay its own if their accounts move away. */
  misfiled?: Selection[];
  /** The instances that it should find. An OU has no other way to show that one is missing. */
  seen?: Selection[];
  /** Listed accounts that were not in the OUs. Each is owed its instances if it joins them. */
  outside?: string[];
  file?: LearntFile;
  /** AWS has accepted no call for the regions in which the file is not learnt, so it has made nothing there. */
  isFileUnsent?: true;
  /** Operations after which the instances were known to have the saved overrides. */
  verified?: string[];
  /** It was read by `get`, so nothing will repair it. */
  isLookup?: true;
  /** Something is missing, failed or overridden wrongly. */
  needsRepair?: boolean;
}

export type SavedInstances = Saved<Inputs, object, Notes>;
export type InstancesContext = AwsContext<SavedInstances>;

/** The resource on whose behalf instances are removed. */
export interface Remover {
  context: InstancesContext;
  api: StackSetApi;
  inputs: Inputs;
}

/** What tells `StackSetInstance` from `StackInstances`. */
export interface Shape {
  idOf(inputs: Inputs, home: Home): string;
  /** The inputs whose values `idOf` repeats. */
  idFields: (keyof Inputs)[];
  outputsOf(inputs: Inputs, instances: readonly StackInstance[], context: InstancesContext, set: LiveSet): object;
  /** For `get`, which has only the id to say what is covered. */
  targetsInId(parts: string[], set: LiveSet, instances: readonly StackInstance[]): Partial<Inputs>;
}

export function apiFor({ stackSetName, callAs }: Inputs, { session }: InstancesContext): StackSetApi {
  return StackSetApi.of(session, nameOfSet(stackSetName), callAs);
}

export function fileKey({ url, ous, except }: Selection): string {
  return digest([url, ous, except]);
}

/** A selection with its file's accounts filled in, for the regions where those are known. */
export function withFile(selection: Selection, resolved: readonly Selection[] = []): Selection[] {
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

export function withOwnFile(selections: readonly Selection[], { file }: Notes): Selection[] {
  return selections.flatMap((selection) =>
    withFile(selection, file?.key === fileKey(selection) ? file.selections : []),
  );
}

export function coverageOf(inputs: Inputs, notes: Notes, home: Home): Selection[] {
  return withOwnFile(selectionsOf(inputs, home), notes);
}

/** Where a resource may have instances, besides what is `leaving`. */
export function reachOf(inputs: Inputs, notes: Notes, home: Home): Selection[] {
  const sent = coverageOf(inputs, notes, home).filter(({ url }) => url === undefined || !notes.isFileUnsent);
  return [...sent, ...(notes.misfiled ?? [])];
}

export function notAmong(selections: readonly Selection[], others: readonly Selection[]): Selection[] {
  return selections.filter((selection) => !others.some((other) => isDeepStrictEqual(other, selection)));
}

/** Thousands of instances as a few products. */
export function compact(targets: readonly Target[]): Selection[] {
  return intoCalls(exactly(targets, false).sort((a, b) => (String(a.regions) < String(b.regions) ? -1 : 1)));
}
