// What must be done for AWS to hold what a resource declares. A preview tells it, a refresh records whether there is
// any, and a create or update does it. It never deletes. Pure: no AWS, no clock.
import { partition } from "es-toolkit/array/partition";
import { uniqBy } from "es-toolkit/array/uniqBy";
import { canonicalJson, groupBy, sortedSet } from "../../../../provider";
import { sameValues, type Values } from "../operations/parameters";
import { covers, isPlain, keyOf, productOf, type Selection, type Target } from "../operations/rectangles";
import { holdsUpChange, isBroken, isInoperable, isTolerated, type StackInstance } from "../operations/stack-instance";
import { coveredBy, subtract, type Organization } from "./coverage";

/** What state remembers. */
export interface History {
  /** The selections of OUs whose instances have all been asked for. */
  applied?: Selection[];
  /** The instances that it should find. An OU has no other way to show that one is missing. */
  seen?: Selection[];
  /** Listed accounts that were not in the OUs. Each is owed its instances if it joins them. */
  outside?: string[];
  /** The overrides of every instance whose own were not read. */
  overrides?: Values;
}

export interface Wanted {
  selections: readonly Selection[];
  /** The overrides for an instance that has these now. They depend on those only under `ignoreChanges`. */
  overridesFor(live: Values): Values;
}

export interface Observed {
  isServiceManaged: boolean;
  autoDeploys: boolean;
  /** The OUs that the set targets, in any region. */
  targetedOus: readonly string[];
  /** At least all that the selections cover. */
  instances: readonly StackInstance[];
  /** The overrides that were read. */
  overrides: ReadonlyMap<StackInstance, Values>;
}

export interface Redeployment {
  verb: "create" | "update";
  /** Left out, the instances keep those that they have. */
  overrides?: Values;
  instances: StackInstance[];
}

export interface InstancePlan {
  /** The instances that the resource covers. */
  own: StackInstance[];
  /** Those of them that it has not seen before. */
  adopted: StackInstance[];
  /** Instances that failed. They go first and alone, so that a change which still fails spreads no further. */
  retries: Redeployment[];
  /** Instances that should be there and are not. */
  missing: Target[];
  /** Instances whose create was cancelled before it made a stack. */
  cancelled: StackInstance[];
  /** The parts of OU selections that no create has named. */
  unrequested: Selection[];
  updates: Redeployment[];
  /** The instances whose overrides the plan changes. */
  overridden: StackInstance[];
  /** Instances that are left with other overrides, because their accounts have left the OUs. */
  passedOver: StackInstance[];
}

export function planInstances(
  history: History,
  wanted: Wanted,
  observed: Observed,
  organization: Organization,
): InstancePlan {
  const { selections } = wanted;
  const own = coveredBy(organization, selections, observed.instances, "if readable");
  const seen = new Set(history.seen?.flatMap(productOf).map(keyOf));

  const liveOverrides = (instance: StackInstance) => observed.overrides.get(instance) ?? history.overrides ?? {};
  const redeployments: Redeployment[] = [];
  const overridden: StackInstance[][] = [];
  const passedOver: StackInstance[][] = [];
  for (const [live, alike] of groupBy(own, liveOverrides)) {
    const overrides = wanted.overridesFor(live);
    const differs = !sameValues(live, overrides);
    const due = differs ? alike : alike.filter(isBroken);
    const [inside, moved] = partition(due, (instance) => isStillInside(organization, selections, instance));
    const [unmade, made] = partition(inside, (instance) => needsCreate(organization, instance));
    redeployments.push(
      { verb: "create", overrides, instances: unmade },
      { verb: "update", overrides, instances: made },
      { verb: "update", instances: moved.filter(isBroken) },
    );
    if (differs) overridden.push(inside);
    passedOver.push(moved);
  }
  const hasFailed = (instance: StackInstance) =>
    isBroken(instance) && (holdsUpChange(instance) || isTolerated(instance));
  const others = merged(redeployments, (instance) => !hasFailed(instance));
  return {
    own,
    adopted: own.filter((instance) => !seen.has(keyOf(instance))),
    retries: merged(redeployments, hasFailed),
    missing: missingFrom(history, selections, observed, organization),
    cancelled: others.flatMap(({ verb, instances }) => (verb === "create" ? instances : [])),
    unrequested: unrequestedIn(selections, history),
    updates: others.filter(({ verb }) => verb === "update"),
    overridden: overridden.flat(),
    passedOver: passedOver.flat(),
  };
}

export function unrequestedIn(selections: readonly Selection[], { applied = [] }: History): Selection[] {
  return subtract(
    selections.filter(({ ous, url }) => ous.length > 0 && url === undefined),
    applied,
  );
}

/** AWS files an instance under its old OU after the account has moved. Its overrides are then for the new OU's resource to set. */
function isStillInside(organization: Organization, selections: readonly Selection[], instance: StackInstance): boolean {
  return selections.some((selection) =>
    isPlain(selection)
      ? covers(selection, instance)
      : (organization.accountsIfReadable(selection.ous)?.has(instance.account) ?? true),
  );
}

/** A failed create keeps a StackId, so its operation tells. A create reaches an account only through an OU that it is in. */
function needsCreate(organization: Organization, instance: StackInstance): boolean {
  const { account, ou, stackId, operation } = instance;
  if (!isBroken(instance) || isInoperable(instance) || (stackId && operation?.action !== "CREATE")) return false;
  return !ou || (organization.accountsIfReadable([ou])?.has(account) ?? true);
}

/** One redeployment for each verb and overrides, of the instances that pass a test. */
function merged(redeployments: Redeployment[], test: (instance: StackInstance) => boolean): Redeployment[] {
  return [...groupBy(redeployments, ({ verb, overrides }) => canonicalJson([verb, overrides])).values()]
    .map((alike) => ({ ...alike[0], instances: alike.flatMap(({ instances }) => instances).filter(test) }))
    .filter(({ instances }) => instances.length > 0);
}

function missingFrom(
  { seen = [], outside = [] }: History,
  selections: readonly Selection[],
  { instances, isServiceManaged }: Observed,
  organization: Organization,
): Target[] {
  const present = new Set(instances.map(keyOf));
  const missing = selections.flatMap((selection) => {
    if (selection.url !== undefined) return [];
    const absentOf = (expected: readonly Selection[]) =>
      expected
        .flatMap(productOf)
        .filter((target) => !present.has(keyOf(target)) && covers(selection, target) !== false);
    // A service-managed set passes over some of a UNION's accounts, such as the management account.
    if (isPlain(selection)) return absentOf(isServiceManaged ? seen : [selection]);
    const [lost, awaited] = [absentOf(seen), absentOf([{ ...selection, accounts: outside }])];
    if (lost.length + awaited.length === 0) return [];
    // An account that has left its OU has rightly lost its instance.
    const members = organization.accountsIfReadable(selection.ous);
    return members ? [...lost, ...awaited].filter(({ account }) => members.has(account)) : lost;
  });
  return uniqBy(missing, keyOf);
}

/** The instances' last operations, less those of any with other overrides, whose accounts may yet come back. */
export function verifiedOperations(instances: readonly StackInstance[], differing: readonly StackInstance[]): string[] {
  const keys = new Set(differing.map(keyOf));
  const doubtful = new Set(
    instances.filter((instance) => keys.has(keyOf(instance))).map(({ operationId }) => operationId),
  );
  return sortedSet(instances.flatMap(({ operationId: id }) => (id && !doubtful.has(id) ? id : [])));
}
