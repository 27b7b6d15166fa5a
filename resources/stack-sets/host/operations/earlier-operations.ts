// Operations outlive the run that started them. Planning on what they have half done would do it twice.
import { newClock, pauseFor, rememberAnswer, sortedSet, type BaseContext, type Task } from "../../../../provider";
import type { StackSetApi } from "./api";
import { noteNotHalted } from "./halted-rollout";
import type { Scope } from "./instance-reads";
import { readPastLag, USUAL_LAG_MS } from "./lagging-lists";
import { isFromStack, startedHere } from "./operation-ids";
import { isLiveStatus, isUnderway, type StackInstance } from "./stack-instance";
import { Blocker, waitWithDetail } from "./watch";

/** For each set, the operations that earlier runs left live, and those that this run has tried to stop. */
const leftLive = new WeakMap<StackSetApi, Promise<Set<string>>>();

export function noteNewSet(api: StackSetApi): void {
  leftLive.set(api, Promise.resolve(new Set()));
  noteNotHalted(api);
}

/** A stop takes time, and AWS may refuse one. A rollback must not plan on what the operation has yet to do. */
export async function noteLeftLive(api: StackSetApi, operationId: string): Promise<void> {
  (await leftLive.get(api))?.add(operationId);
}

/** Waits for what this stack has left running or queued on the set, and says whether there was any. */
export async function waitForEarlierOperations(task: Task & BaseContext, api: StackSetApi): Promise<boolean> {
  const live = await rememberAnswer(leftLive, api, async () => {
    const all = (await api.liveOperations()).map(({ OperationId = "" }) => OperationId);
    return new Set(all.filter((id) => isFromStack(task.stackOwner, id) && !startedHere.has(id)));
  });
  const ids = [...live];
  if (ids.length === 0) return false;
  for (const id of ids) await waitForOperation(task, api, id);
  const untimed = { ...task, timeoutMs: undefined, clock: newClock() };
  await pauseFor(untimed, USUAL_LAG_MS / 2, "waiting for AWS to list earlier changes");
  for (const id of ids) live.delete(id);
  return true;
}

/** The instances in a scope, once no operation is at work on those that matter. */
export async function instancesAtRest(
  task: Task,
  api: StackSetApi,
  scope: Scope,
  matters: (instance: StackInstance) => boolean,
): Promise<StackInstance[]> {
  const ended = new Set<string | undefined>();
  const underway = (instances: StackInstance[]) => instances.filter((one) => isUnderway(one) && matters(one));
  const isAtWork = ({ operation, operationId }: StackInstance) =>
    isLiveStatus(operation?.status) && !ended.has(operationId);
  const lags = (instances: StackInstance[]) => {
    const unfinished = underway(instances);
    return unfinished.length > 0 && !unfinished.some(isAtWork);
  };
  for (;;) {
    const instances = await readPastLag(task, api.instances.source(scope), lags);
    const live = underway(instances).filter(isAtWork);
    if (live.length === 0) return instances;
    for (const id of sortedSet(live.map(({ operationId = "" }) => operationId))) {
      await waitForOperation(task, api, id);
      ended.add(id);
    }
  }
}

function waitForOperation(task: Task, api: StackSetApi, operationId: string): Promise<void> {
  const blocker = new Blocker(api);
  blocker.follow(operationId);
  return waitWithDetail(task, { next: (pause) => blocker.poll(pause) }, (pending) => pending ?? { done: undefined });
}
