// The calls that remove a resource's instances, and none that the program still declares. Pure: no AWS, no clock.
import { partition } from "es-toolkit/array/partition";
import { union } from "es-toolkit/array/union";
import { sortedSet } from "../../../../provider";
import { covers, exactly, shareRegion, type Selection } from "../operations/rectangles";
import type { StackInstance } from "../operations/stack-instance";
import { coveredBy, type Organization } from "./coverage";
import type { Observed } from "./plan";

/** Targets that a resource of the program declares on the same set. */
export interface Declared {
  name: string;
  selection: Selection;
  /**
   * "held": state has the resource with these targets, so it will delete their instances in its turn.
   * "declared": only the program has them, since the run left the resource out or its step failed.
   * "unknown": the selection is the most that it might cover.
   */
  standing: "held" | "declared" | "unknown";
}

export interface Removal {
  toDelete: StackInstance[];
  selections: Selection[];
  /** Those of the selections that reach no instance, and only stop the set targeting an OU. */
  ofEmptyOus: Selection[];
  /** Resources that may turn out to declare some of what is to be deleted. */
  unknown: string[];
  /** Instances that stay, but that no resource in state would hold, and the resources that declare them. */
  unheld: { instances: StackInstance[]; declaredBy: string[] };
}

type Seen = Pick<Observed, "instances" | "targetedOus">;

export function planRemoval(
  leaving: readonly Selection[],
  others: readonly Declared[],
  observed: Seen,
  organization: Organization,
): Removal {
  const { instances } = observed;
  const standing = (wanted: Declared["standing"]) => others.filter((other) => other.standing === wanted);
  const notCoveredBy = (declared: Declared[], some: StackInstance[]) => {
    const covered = new Set(
      coveredBy(
        organization,
        declared.map(({ selection }) => selection),
        some,
        "required",
      ),
    );
    return partition(some, (instance) => !covered.has(instance));
  };
  // Deleting a whole OU reaches its nested instances unseen. A list must find its own, or it would orphan them.
  const [wholeOus, lists] = partition(leaving, ({ except }) => except);
  const own = union(
    coveredBy(organization, wholeOus, instances, "if readable"),
    coveredBy(organization, lists, instances, "required"),
  );
  const [notHeld] = notCoveredBy(standing("held"), own);
  const [toDelete, unheld] = notCoveredBy(standing("declared"), notHeld);

  const kept = keptBy(others);
  const whole = leaving.flatMap((selection) =>
    selection.regions.flatMap((region) => deletableWhole(selection, region, kept, observed, organization)),
  );
  const piecemeal = toDelete.filter(
    (instance) => !whole.some((part) => part.ous.includes(instance.ou) && covers(part, instance)),
  );
  const mayCover = (some: readonly StackInstance[], selection: Selection) =>
    some.some((instance) => covers(selection, instance) !== false);
  const namesOf = (declared: Declared[]) => sortedSet(declared.map(({ name }) => name));
  return {
    toDelete,
    selections: [...exactly(piecemeal, true), ...whole],
    ofEmptyOus: whole.filter((part) => part.url === undefined && !mayCover(instances, part)),
    unknown: namesOf(
      standing("unknown").filter(
        ({ selection }) => mayCover(toDelete, selection) || whole.some((part) => shareRegion(part, selection)),
      ),
    ),
    unheld: {
      instances: unheld,
      declaredBy: namesOf(standing("declared").filter(({ selection }) => mayCover(unheld, selection))),
    },
  };
}

export function keptBy(others: readonly Declared[]): Selection[] {
  return others.filter(({ standing }) => standing !== "unknown").map(({ selection }) => selection);
}

/** The part of a selection, in one region, that can be named as it was declared. Only that stops the set targeting an OU. */
function deletableWhole(
  declared: Selection,
  region: string,
  kept: readonly Selection[],
  { instances, targetedOus }: Seen,
  organization: Organization,
): Selection[] {
  const selection = { ...declared, regions: [region] };
  const neighbours = kept.filter((other) => shareRegion(other, selection));
  if (selection.url !== undefined) {
    if (neighbours.length === 0) return [selection];
    throw new Error(
      "Nothing was removed: the accounts behind accountsUrl were never learnt, and other instances share the region. " +
        "Declare that accountsUrl again and let one pulumi up finish, then remove it.",
    );
  }
  const reachesNeighbour = (ou: string) => {
    if (neighbours.length === 0) return false;
    if (neighbours.some(({ ous }) => ous.includes(ou))) return true;
    const members = [...organization.accountsIn([ou])].map((account) => ({ account, region, ou }));
    const reached = [...instances.filter((instance) => instance.ou === ou), ...members].filter((target) =>
      covers(selection, target),
    );
    return coveredBy(organization, neighbours, reached, "required").length > 0;
  };
  const ous = selection.except ? selection.ous.filter((ou) => targetedOus.includes(ou) && !reachesNeighbour(ou)) : [];
  return ous.length > 0 ? [{ ...selection, ous }] : [];
}
