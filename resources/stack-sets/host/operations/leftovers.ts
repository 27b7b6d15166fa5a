// Operations outlive the run that started them. Planning on what they have half done would do it twice.
import {
  newClock,
  pauseFor,
  rememberAnswer,
  sortedSet,
  wait,
  type BaseContext,
  type Task,
  type Verdict,
} from "../../../../provider";
import type { StackSetApi } from "./api";
import type { Scope } from "./instance-reads";
import { isUnderway, type StackInstance } from "./stack-instance";
import { startedHere, STALE_READ_MS, YOUNG_MS } from "./operation";
import { isFromStack } from "./operation-ids";
import { Blocker } from "./watch";

const leftovers = new WeakMap<StackSetApi, Promise<string[]>>();

export function noteNewSet(api: StackSetApi): void {
  leftovers.set(api, Promise.resolve([]));
}

function isLeftover(stackOwner: string, operationId = ""): boolean {
  return isFromStack(stackOwner, operationId) && !startedHere.has(operationId);
}

/** Waits for what earlier runs of this stack left running or queued on the set. */
export async function outwaitLeftovers(task: Task & BaseContext, api: StackSetApi): Promise<void> {
  const ids = await rememberAnswer(leftovers, api, async () =>
    (await api.liveOperations())
      .map(({ OperationId = "" }) => OperationId)
      .filter((id) => isLeftover(task.stackOwner, id)),
  );
  for (const id of ids) await outwait(task, api, id);
  if (ids.length > 0)
    await pauseFor(
      { ...task, timeoutMs: undefined, clock: newClock() },
      YOUNG_MS / 2,
      "waiting for AWS to list what the last run did",
    );
  leftovers.set(api, Promise.resolve([]));
}

/** The instances in a scope, once no operation is at work on those that matter. */
export async function instancesAtRest(
  task: Task,
  api: StackSetApi,
  scope: Scope,
  matters: (instance: StackInstance) => boolean,
): Promise<StackInstance[]> {
  const ended = new Set<string>();
  for (;;) {
    const { instances, busyWith } = await wait(task, {
      read: api.instances.source(scope),
      judge(instances, waitedMs): Verdict<{ instances: StackInstance[]; busyWith: string[] }> {
        const ids = sortedSet(
          instances.flatMap((instance) =>
            isUnderway(instance) && matters(instance) ? (instance.operationId ?? []) : [],
          ),
        );
        const busyWith = ids.filter((id) => !ended.has(id));
        if (ids.length === 0 || busyWith.length > 0 || waitedMs >= STALE_READ_MS)
          return { done: { instances, busyWith } };
        return { status: "waiting for AWS to list the instances", queued: true, paused: true };
      },
    });
    if (busyWith.length === 0) return instances;
    for (const id of busyWith) {
      await outwait(task, api, id);
      ended.add(id);
    }
  }
}

function outwait(task: Task, api: StackSetApi, operationId: string): Promise<void> {
  const blocker = new Blocker(api);
  blocker.follow(operationId);
  return wait(task, {
    read: { next: (pause) => blocker.look(pause) },
    judge: (pending) => pending ?? { done: undefined },
  });
}
