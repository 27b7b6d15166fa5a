// Which instances a resource lacks, and the calls that would make just those.
import { listed, sortedSet } from "../../../../provider";
import type { Aws } from "../../../../provider/aws";
import type { LiveSet } from "../operations/api";
import type { StackInstance } from "../operations/stack-instance";
import { coveredBy, ifUnreadable, organizationOf } from "../operations/organization";
import {
  covers,
  exactly,
  isPlain,
  keyOf,
  newlySelected,
  productOf,
  shareRegion,
  without,
} from "../operations/rectangles";
import type { Selection, Target } from "../operations/rectangles";
import { unionRefusal } from "./schema";
import type { InstancesContext, Notes } from "./state";

/** The instances of a selection that should be there and are not. */
export async function missingFrom(
  aws: Aws,
  set: LiveSet,
  selection: Selection,
  notes: Notes,
  instances: readonly StackInstance[],
): Promise<Target[]> {
  const present = new Set(instances.map(keyOf));
  const absentOf = (expected: readonly Selection[]) =>
    expected.flatMap(productOf).filter((target) => !present.has(keyOf(target)) && covers(selection, target) !== false);
  const lost = absentOf(notes.seen ?? []);
  // A service-managed set passes over some of a UNION's accounts, such as the management account.
  if (isPlain(selection)) return set.PermissionModel === "SERVICE_MANAGED" ? lost : absentOf([selection]);
  const awaited = absentOf([{ ...selection, accounts: notes.outside ?? [] }]);
  if (lost.length + awaited.length === 0) return [];
  // An account that has left its OU has rightly lost its instance.
  const members = await organizationOf(aws).accountsIn(selection.ous).catch(ifUnreadable);
  return members ? [...lost, ...awaited].filter(({ account }) => members.has(account)) : lost;
}

/** Warns of listed accounts that AWS passed over, and returns those that may yet join an INTERSECTION's OUs. */
export async function listedButOutside(
  context: InstancesContext,
  set: LiveSet,
  wanted: readonly Selection[],
  own: readonly StackInstance[],
): Promise<string[] | undefined> {
  if (set.PermissionModel !== "SERVICE_MANAGED") return undefined;
  const present = new Set(own.map(({ account }) => account));
  const absentFrom = (lists: Selection[]) =>
    sortedSet(lists.flatMap(({ accounts }) => accounts)).filter((account) => !present.has(account));
  const lists = wanted.filter(({ ous, except }) => ous.length > 0 && !except);
  const [absent, ofUnion] = [absentFrom(lists), absentFrom(wanted.filter(isPlain))];
  if (ofUnion.length > 0)
    context.warn(`AWS made no instance for ${listed(ofUnion)}. It never deploys to the management account.`);
  if (absent.length === 0) return undefined;
  context.warn(
    `AWS made no instance for ${listed(absent)}. Check that they are in the OUs, and not the management account.`,
  );
  const members = await organizationOf(context.session)
    .accountsIn(lists.flatMap(({ ous }) => ous))
    .catch(ifUnreadable);
  return absent.filter((account) => !members?.has(account));
}

/** The parts of an OU selection that no create has named. */
export function neverAskedFor(selection: Selection, { applied }: Notes): Selection[] {
  if (selection.ous.length === 0) return [];
  return newlySelected(
    selection,
    applied?.find((other) => other.ous.length > 0 && shareRegion(other, selection)),
  );
}

/** A selection less the instances that it already has. */
export async function gapsIn(aws: Aws, selection: Selection, existing: readonly StackInstance[]): Promise<Selection[]> {
  return without(selection, await coveredBy(aws, [selection], existing, "if readable"));
}

/** @param instances The instances in the wanted regions. One that never got a stack is made again where that is no extra call. */
export async function planAdditions(
  aws: Aws,
  set: LiveSet,
  wanted: readonly Selection[],
  notes: Notes,
  instances: { all: readonly StackInstance[]; made: readonly StackInstance[] },
): Promise<Selection[]> {
  const additions: Selection[] = [];
  for (const selection of wanted) {
    if (selection.url !== undefined) continue;
    if (isPlain(selection)) {
      const gaps = await gapsIn(aws, selection, instances.made);
      const ous = wanted.flatMap((each) => each.ous);
      const isUnion = set.PermissionModel === "SERVICE_MANAGED";
      additions.push(...(isUnion ? await throughParents(aws, set, gaps, additions, ous) : gaps));
      continue;
    }
    const fresh = neverAskedFor(selection, notes);
    for (const part of fresh) additions.push(...(await gapsIn(aws, part, instances.made)));
    const missing = await missingFrom(aws, set, selection, notes, instances.all);
    const uncovered = missing.filter((target) => !fresh.some((part) => covers(part, target)));
    additions.push(...exactly(uncovered, false).map((part) => ({ ...part, ous: selection.ous })));
  }
  return additions;
}

/** AWS refuses UNION on create, so each listed account that the OUs do not supply is picked from its own OU. */
async function throughParents(
  aws: Aws,
  set: LiveSet,
  gaps: Selection[],
  ofTheOus: Selection[],
  ous: string[],
): Promise<Selection[]> {
  const listedTargets = gaps.flatMap(productOf);
  const supplied = new Set(await coveredBy(aws, ofTheOus, listedTargets, "required"));
  const targets = listedTargets.filter((target) => !supplied.has(target));
  if (targets.length === 0) return [];
  const organization = organizationOf(aws);
  const accounts = sortedSet(targets.map(({ account }) => account));
  const inside = await organization.accountsIn(ous);
  const outside = accounts.filter((account) => !inside.has(account));
  if (outside.length > 0 && set.AutoDeployment?.Enabled) {
    throw new Error(`deploymentTargets: ${unionRefusal(listed(outside))}.`);
  }
  const parents = new Map(
    await Promise.all(outside.map(async (account) => [account, [await organization.parentOf(account)]] as const)),
  );
  return exactly(
    targets.flatMap((target) => (parents.get(target.account) ?? ous).map((ou) => ({ ...target, ou }))),
    true,
  );
}
