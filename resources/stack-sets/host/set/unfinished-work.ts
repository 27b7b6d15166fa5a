// What a set's operations say of work that state does not know of, since a killed run records nothing.
import { rememberAnswer, sortedSet } from "../../../../provider";
import type { OperationSummary, StackSetApi } from "../operations/api";
import { hasMark, isBy } from "../operations/operation-ids";
import { isBehind, type StackInstance } from "../operations/stack-instance";
import type { SetChange } from "./types";

const firstListed = new Map<StackSetApi, Promise<OperationSummary[]>>();

/** When this package last gave the set a definition, before this run. */
export async function lastDefinedAt(api: StackSetApi): Promise<number> {
  const operations = await rememberAnswer(firstListed, api, () => api.recentOperations());
  return Number(operations.find(({ OperationId }) => hasMark("definition", OperationId))?.CreationTimestamp ?? 0);
}

/** The set has a definition that no stack has had, although all read CURRENT: its operation was stopped while queued. */
export async function wasNeverDeployed(api: StackSetApi, instances: readonly StackInstance[]): Promise<boolean> {
  const operations = await rememberAnswer(firstListed, api, () => api.recentOperations());
  const { OperationId: id, Status } = operations.find(({ OperationId }) => isBy("set", OperationId)) ?? {};
  const wasStopped = hasMark("definition", id) && (Status === "STOPPED" || Status === "STOPPING");
  return wasStopped && !instances.some((instance) => instance.operationId === id || isBehind(instance));
}

export function hiddenChangesOn(instances: readonly StackInstance[]): string[] {
  return sortedSet(instances.flatMap(({ operationId = "" }) => (hasMark("noecho", operationId) ? operationId : [])));
}

/** A run that was killed has sent a NoEcho value, which the program may have reverted since. */
export function doubtsMaskedValues({ context, notes }: SetChange, instances: readonly StackInstance[]): boolean {
  return !context.ignores("parameters") && hiddenChangesOn(instances).some((id) => !notes.operations?.includes(id));
}

export function setOperationsOn(instances: readonly StackInstance[]): string[] {
  return sortedSet(instances.flatMap(({ operationId = "" }) => (isBy("set", operationId) ? operationId : [])));
}

/** A rollout was cut short, perhaps in a bake. No instance need be behind, so AWS shows only its operations. */
export function owesBake(
  { inputs, context, notes: { rolledOut } }: SetChange,
  instances: readonly StackInstance[],
): boolean {
  if (!rolledOut || ![context.preferences, ...(inputs.rollout ?? [])].some(({ bakeTime }) => bakeTime)) return false;
  return setOperationsOn(instances).some((id) => !rolledOut.includes(id));
}
