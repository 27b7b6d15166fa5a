// AWS does not promise that the list of instances shows an operation that has just ended.
import { remember, wait, type Task, type Verdict } from "../../../../provider";
import type { StackSetApi } from "./api";
import type { Scope } from "./instance-reads";
import { isUnderway, type StackInstance } from "./stack-instance";
import { STALE_READ_MS, type Outcome } from "./operation";
import { keyOf, type Target } from "./rectangles";

/** Some instances that an operation created or updated. */
export interface Trace {
  outcome: Outcome;
  targets: readonly Target[];
}

interface Expectation {
  /** Oldest first. */
  traces: readonly Trace[];
  deleted: readonly StackInstance[];
  before: readonly StackInstance[];
  ours: ReadonlySet<string>;
  /** When the first of ours was created. */
  since?: number;
}

export function instancesOnceListed(
  task: Task,
  api: StackSetApi,
  scope: Scope,
  expected: Expectation,
): Promise<StackInstance[]> {
  const { traces, deleted, before, ours, since = Infinity } = expected;
  const existed = new Set(before.map(keyOf));
  const latest = new Map(traces.flatMap(({ outcome, targets }) => targets.map((target) => [keyOf(target), outcome])));
  const creations = new Map<string, Promise<number>>();
  // Operations on one instance run in the order of their creation.
  const createdAt = (id: string) =>
    remember(creations, id, async () => Number((await api.operations.read(id))?.CreationTimestamp ?? 0));

  async function isStale(instances: StackInstance[]): Promise<boolean> {
    if (instances.some((instance) => isUnderway(instance) && ours.has(instance.operationId ?? ""))) return true;
    const present = new Map(instances.map((instance) => [keyOf(instance), instance.operationId]));
    for (const [key, outcome] of latest) {
      if (!present.has(key) && !existed.has(key)) return true;
      const id = present.get(key);
      if (id !== undefined && id !== outcome.id && (await createdAt(id)) < outcome.createdAt) return true;
    }
    for (const id of new Set(deleted.map((instance) => present.get(keyOf(instance))))) {
      if (id !== undefined && !ours.has(id) && (await createdAt(id)) < since) return true;
    }
    return false;
  }

  return wait(task, {
    read: api.instances.source(scope),
    async judge(instances, waitedMs): Promise<Verdict<StackInstance[]>> {
      if (waitedMs >= STALE_READ_MS || !(await isStale(instances))) return { done: instances };
      return { status: "waiting for AWS to list the result", queued: true, paused: true };
    },
  });
}
