import { groupBy } from "../../../provider/host/collections";
import type { StackSetApi } from "./api";
import { counted, isBehind, isSuspended, named, type Cell } from "./cells";
import type { Verb } from "./merging";
import { covers, type Selection } from "./planner";

export class RolloutHalted extends Error {}

/** The instances that a change has yet to reach. One that failed within a tolerance was reached. */
export async function heldBack(api: StackSetApi, cells: readonly Cell[]): Promise<Cell[]> {
  const byFailure = groupBy(cells.filter(isBehind), (cell) =>
    cell.detail === "FAILED" ? cell.operationId : undefined,
  );
  const groups = [...byFailure].map(async ([id, behind]) =>
    id !== undefined && (await api.operations.read(id))?.Status === "SUCCEEDED" ? [] : behind,
  );
  return (await Promise.all(groups)).flat();
}

/** AWS deploys a set's newest definition with any create or update, so during a halt only those it has reached may change. */
export async function refuseIfHalted(api: StackSetApi, verb: Verb, selection: Selection): Promise<void> {
  if (verb === "delete") return;
  const cells = await api.cells.read();
  const held = await heldBack(api, cells);
  const carriesItOn = (cell: Cell) =>
    cell.status !== "CURRENT" && !isSuspended(cell) && covers(selection, cell) !== false;
  if (held.length === 0 || (verb === "update" && !cells.some(carriesItOn))) return;
  throw new RolloutHalted(
    `Not started: the rollout of stack set ${api.name} is halted with ${counted(held.length)} still to go ` +
      `(${named(held)}), and this change would carry it further. Finish or revert the rollout first.`,
  );
}
