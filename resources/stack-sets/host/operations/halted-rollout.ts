// Keeps instance resources from carrying on a rollout that has halted.
import type { StackSetApi } from "./api";
import { isBehind, isSuspended, isTolerated, type StackInstance } from "./stack-instance";
import type { Verb } from "./merging";
import { isBy, startedHere } from "./operation-ids";
import { covers, type Selection } from "./rectangles";
import { counted, named } from "./wording";

export class RolloutHalted extends Error {}

/** The instances that a change has yet to reach. One that failed within a tolerance was reached. */
export function heldBack(instances: readonly StackInstance[]): StackInstance[] {
  // A list that lags shows an instance as PENDING after this run has deployed it.
  const isListedLate = ({ detail, operationId = "" }: StackInstance) =>
    detail === "PENDING" && isBy("instances", operationId) && startedHere.has(operationId);
  return instances.filter((instance) => isBehind(instance) && !isTolerated(instance) && !isListedLate(instance));
}

/** Sets, by name, that were found not to be halted since this run last changed their definition. */
const notHalted = new Map<string, WeakSet<StackSetApi>>();

export function noteNotHalted(api: StackSetApi): void {
  notHalted.getOrInsertComputed(api.name, () => new WeakSet()).add(api);
}

export function noteNewDefinition({ name }: StackSetApi): void {
  notHalted.delete(name);
}

/** AWS deploys a set's newest definition with any create or update, so during a halt only what it has reached may change. */
export async function refuseIfHalted(api: StackSetApi, verb: Verb, selection: Selection): Promise<void> {
  if (verb === "delete" || notHalted.get(api.name)?.has(api)) return;
  const instances = await api.instances.read();
  const held = heldBack(instances);
  if (held.length === 0) return noteNotHalted(api);
  if (verb === "update") {
    const latest = await latestRolloutOperation(api);
    const isReached = (instance: StackInstance) =>
      instance.status === "CURRENT" || (instance.detail === "FAILED" && instance.operationId === latest);
    if (
      instances.every(
        (instance) => isReached(instance) || isSuspended(instance) || covers(selection, instance) === false,
      )
    )
      return;
  }
  throw new RolloutHalted(
    `Not started: the rollout of stack set ${api.name} is halted with ${counted(held.length)} still to go ` +
      `(${named(held)}), and this change would carry it further. Finish or revert the rollout first.`,
  );
}

async function latestRolloutOperation(api: StackSetApi): Promise<string | undefined> {
  for await (const page of api.history()) {
    const latest = page.find(({ OperationId }) => isBy("set", OperationId));
    if (latest) return latest.OperationId;
  }
  return undefined;
}
