// Which calls remove what a resource no longer covers, and nothing that the program still declares.
import { sortedSet } from "../../../../provider";
import type { Aws } from "../../../../provider/aws";
import type { LiveSet } from "../operations/api";
import type { StackInstance } from "../operations/stack-instance";
import { coveredBy, organizationOf } from "../operations/organization";
import { covers, exactly, shareRegion, type Selection } from "../operations/rectangles";
import type { Claimed } from "./claims";

export interface Removal {
  doomed: StackInstance[];
  selections: Selection[];
  /** Those of the selections that reach no instance, and only stop the set targeting an OU. */
  vacant: Selection[];
  /** Resources that may turn out to declare some of it. */
  blockedBy: string[];
}

export async function planRemoval(
  aws: Aws,
  set: LiveSet,
  leaving: readonly Selection[],
  { kept, uncertain }: Claimed,
  instances: readonly StackInstance[],
): Promise<Removal> {
  // Deleting a whole OU reaches its nested instances unseen. A list must find its own, or it would orphan them.
  const covered = new Set([
    ...(await coveredBy(
      aws,
      leaving.filter(({ except }) => except),
      instances,
      "if readable",
    )),
    ...(await coveredBy(
      aws,
      leaving.filter(({ except }) => !except),
      instances,
      "required",
    )),
  ]);
  for (const spared of await coveredBy(aws, kept, [...covered], "required")) covered.delete(spared);
  const doomed = [...covered];

  const whole: Selection[] = [];
  for (const selection of leaving) {
    for (const region of selection.regions) {
      whole.push(...(await deletableWhole(aws, set, { ...selection, regions: [region] }, kept, instances)));
    }
  }
  const piecemeal = doomed.filter(
    (instance) => !whole.some((part) => part.ous.includes(instance.ou) && covers(part, instance)),
  );
  const mayDeclareSome = ({ selection }: Claimed["uncertain"][number]) =>
    doomed.some((instance) => covers(selection, instance) !== false) ||
    whole.some((part) => shareRegion(part, selection));
  return {
    doomed,
    selections: [...exactly(piecemeal, true), ...whole],
    vacant: whole.filter(
      (part) => part.url === undefined && instances.every((instance) => covers(part, instance) === false),
    ),
    blockedBy: sortedSet(uncertain.filter(mayDeclareSome).map(({ name }) => name)),
  };
}

/** The part of a one-region selection that can be named as it was declared, which alone stops the set targeting an OU. */
async function deletableWhole(
  aws: Aws,
  set: LiveSet,
  selection: Selection,
  kept: readonly Selection[],
  instances: readonly StackInstance[],
): Promise<Selection[]> {
  const rivals = kept.filter((other) => shareRegion(other, selection));
  if (selection.url !== undefined) {
    if (rivals.length === 0) return [selection];
    throw new Error(
      "Nothing was removed: the accounts behind accountsUrl were never learnt, and other instances share the region. " +
        "Declare that accountsUrl again and let one pulumi up finish, then remove it.",
    );
  }
  const [region = ""] = selection.regions;
  const ous: string[] = [];
  for (const ou of selection.except ? selection.ous : []) {
    if (!set.OrganizationalUnitIds?.includes(ou) || rivals.some((rival) => rival.ous.includes(ou))) continue;
    if (rivals.length > 0) {
      const members = [...(await organizationOf(aws).accountsIn([ou]))].map((account) => ({ account, region, ou }));
      const reached = [...instances.filter((instance) => instance.ou === ou), ...members].filter((target) =>
        covers(selection, target),
      );
      if ((await coveredBy(aws, rivals, reached, "required")).length > 0) continue;
    }
    ous.push(ou);
  }
  return ous.length > 0 ? [{ ...selection, ous }] : [];
}
