import { groupBy, remember } from "../../../../provider";
import type { StackSetApi } from "./api";
import { isBehind, isSuspended, type StackInstance } from "./stack-instance";
import type { Verb } from "./merging";
import { isBy } from "./operation-ids";
import { covers, type Selection } from "./rectangles";
import { counted, named } from "./wording";

export class RolloutHalted extends Error {}

/** Those of the instances whose failure a tolerance let pass. */
async function toleratedAmong(api: StackSetApi, instances: readonly StackInstance[]): Promise<Set<StackInstance>> {
  const byOperation = groupBy(
    instances.filter(({ detail }) => detail === "FAILED"),
    ({ operationId = "" }) => operationId,
  );
  const groups = [...byOperation].map(async ([id, failed]) =>
    id && (await api.operations.read(id))?.Status === "SUCCEEDED" ? failed : [],
  );
  return new Set((await Promise.all(groups)).flat());
}

/** Whether deploying to these only tries again what a tolerance let pass. */
export async function wereAllTolerated(api: StackSetApi, instances: readonly StackInstance[]): Promise<boolean> {
  return (await toleratedAmong(api, instances)).size === instances.length;
}

/** The instances that a change has yet to reach. One that failed within a tolerance was reached. */
export async function heldBack(api: StackSetApi, instances: readonly StackInstance[]): Promise<StackInstance[]> {
  const behind = instances.filter(isBehind);
  const tolerated = await toleratedAmong(api, behind);
  return behind.filter((instance) => !tolerated.has(instance));
}

/** Sets, by name, that were found not to be halted since this run last changed their definition. */
const flowing = new Map<string, WeakSet<StackSetApi>>();

export function noteNewDefinition({ name }: StackSetApi): void {
  flowing.delete(name);
}

/** AWS deploys a set's newest definition with any create or update, so during a halt only what it has reached may change. */
export async function refuseIfHalted(api: StackSetApi, verb: Verb, selection: Selection): Promise<void> {
  if (verb === "delete" || flowing.get(api.name)?.has(api)) return;
  const instances = await api.instances.read();
  const held = await heldBack(api, instances);
  if (held.length === 0) return void remember(flowing, api.name, () => new WeakSet()).add(api);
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
