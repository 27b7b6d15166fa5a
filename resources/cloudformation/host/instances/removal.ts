// Removes what a resource no longer covers, and nothing that the program still declares.
import type { Aws } from "../../../../provider/host/aws/connection";
import { listed, sortedSet } from "../../../../provider/host/collections";
import type { LiveSet, StackSetApi } from "../api";
import { scopeOf } from "../cell-reads";
import { counted, isSuspended, withReasons, type Cell } from "../cells";
import { Deployer, OperationFailed } from "../deployer";
import { coveredBy, organizationOf } from "../organization";
import { covers, exactly, keyOf, shareRegion, type Selection } from "../planner";
import { gapsIn } from "./additions";
import { isStaged, type Claimed } from "./claims";
import type { Inputs } from "./schema";
import type { InstancesContext } from "./state";

export interface Removal {
  doomed: Cell[];
  selections: Selection[];
  /** Resources that may turn out to declare some of it. */
  blockedBy: string[];
}

export async function planRemoval(
  aws: Aws,
  set: LiveSet,
  leaving: readonly Selection[],
  { kept, uncertain }: Claimed,
  cells: readonly Cell[],
): Promise<Removal> {
  // Deleting a whole OU reaches its nested instances unseen. A list must find its own, or it would orphan them.
  const covered = new Set([
    ...(await coveredBy(
      aws,
      leaving.filter(({ except }) => except),
      cells,
      "if readable",
    )),
    ...(await coveredBy(
      aws,
      leaving.filter(({ except }) => !except),
      cells,
      "required",
    )),
  ]);
  for (const spared of await coveredBy(aws, kept, [...covered], "required")) covered.delete(spared);
  const doomed = [...covered];

  const whole: Selection[] = [];
  for (const selection of leaving) {
    for (const region of selection.regions) {
      whole.push(...(await deletableWhole(aws, set, { ...selection, regions: [region] }, kept, cells)));
    }
  }
  const piecemeal = doomed.filter((cell) => !whole.some((part) => part.ous.includes(cell.ou) && covers(part, cell)));
  const mayDeclareSome = ({ selection }: Claimed["uncertain"][number]) =>
    doomed.some((cell) => covers(selection, cell) !== false) || whole.some((part) => shareRegion(part, selection));
  return {
    doomed,
    selections: [...exactly(piecemeal, true), ...whole],
    blockedBy: sortedSet(uncertain.filter(mayDeclareSome).map(({ name }) => name)),
  };
}

/** The part of a one-region selection that can be named as it was declared, which alone stops the set targeting an OU. */
async function deletableWhole(
  aws: Aws,
  set: LiveSet,
  selection: Selection,
  kept: readonly Selection[],
  cells: readonly Cell[],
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
      const reached = [...cells.filter((cell) => cell.ou === ou), ...members].filter((target) =>
        covers(selection, target),
      );
      if ((await coveredBy(aws, rivals, reached, "required")).length > 0) continue;
    }
    ous.push(ou);
  }
  return ous.length > 0 ? [{ ...selection, ous }] : [];
}

interface Remover {
  context: InstancesContext;
  api: StackSetApi;
  inputs: Inputs;
}

export async function carryOut(
  { context, api, inputs }: Remover,
  { doomed, selections }: Removal,
  leaving: readonly Selection[],
  cells: readonly Cell[],
): Promise<void> {
  if (selections.length === 0) return;
  const retainStacks = inputs.retainStack ?? inputs.retainStacks ?? false;
  const option = "retainStack" in inputs || "__region" in inputs ? "retainStack" : "retainStacks";
  const wayOut = `To let go of a stack without deleting it, set ${option}: true, run pulumi up, then remove it again.`;
  const deployer = new Deployer(context, api, "instances");
  const empties = api.cells.noteRemoval(doomed);
  try {
    await deployer.deploy({ verb: "delete", preferences: context.preferences, retainStacks, empties }, selections);
  } catch (error) {
    throw error instanceof OperationFailed && !retainStacks ? new Error(`${error.message} ${wayOut}`) : error;
  }
  const keys = new Set(doomed.map(keyOf));
  const left = (await deployer.cellsAfterwards(scopeOf(leaving), cells, doomed)).filter((cell) =>
    keys.has(keyOf(cell)),
  );
  if (left.length === 0) return;
  const reasons = left.map((cell) => (isSuspended(cell) ? { ...cell, reason: "the account is suspended" } : cell));
  throw new Error(`AWS did not delete ${counted(left.length)}:${withReasons(reasons)}${wayOut}`);
}

/** AWS does not say what deleting some of an OU's accounts does to auto-deployment, so look, and put it right. */
export async function settleAutoDeployment(
  { context, api, inputs }: Remover,
  leaving: readonly Selection[],
  kept: readonly Selection[],
): Promise<void> {
  const isTarget = await api.autoDeploymentTargets();
  const lingering = new Set<string>();
  const lost: Selection[] = [];
  for (const { ous, regions } of leaving) {
    for (const [ou, region] of ous.flatMap((ou) => regions.map((region) => [ou, region] as const))) {
      const keepers = kept.filter((other) => other.ous.includes(ou) && other.regions.includes(region));
      const keeper = keepers.find(({ except }) => except);
      if (keeper && !isTarget(ou, region)) lost.push({ ...keeper, ous: [ou], regions: [region] });
      if (keepers.length === 0 && isTarget(ou, region)) lingering.add(ou);
    }
  }
  if (lingering.size > 0) {
    context.warn(
      `AWS still auto-deploys this set to accounts that join ${listed([...lingering])}. It forgets an OU only when ` +
        `all the instances in it are deleted at once, which this removal could not do.`,
    );
  }
  if (lost.length === 0) return;
  const cells = await api.cells.read(scopeOf(lost));
  const gaps = await Promise.all(lost.map((selection) => gapsIn(api.aws, selection, cells)));
  const change = { verb: "create", preferences: context.preferences, guarded: isStaged(context, inputs) } as const;
  await new Deployer(context, api, "instances").deploy(change, gaps.flat());
}
