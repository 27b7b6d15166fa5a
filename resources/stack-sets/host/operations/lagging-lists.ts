// AWS does not promise that its lists show what an operation has just done.
import { wait, type Source, type Task } from "../../../../provider";
import type { StackSetApi } from "./api";
import type { Scope } from "./instance-reads";
import { isBy } from "./operation-ids";
import { keyOf, type Target } from "./rectangles";
import type { StackInstance } from "./stack-instance";

/** How long a list may lag before we go by what it shows. */
const LONGEST_LAG_MS = 60_000;

/** How long an operation may be missing from the lists altogether. */
export const USUAL_LAG_MS = 10_000;

/** Reads a list until it no longer lags, or for as long as it can. */
export function readPastLag<List>(
  task: Task,
  source: Source<List>,
  lags: (list: List) => boolean | Promise<boolean>,
): Promise<List> {
  let lookedAtMs = 0;
  return wait<List, List>(task, {
    read: source,
    async judge(list, waitedMs) {
      // A slow read shows the list as it was when the read began, so only the time before that counts.
      if (lookedAtMs >= LONGEST_LAG_MS || !(await lags(list))) return { done: list };
      lookedAtMs = waitedMs;
      return { status: "waiting for AWS to list the result", queued: true, paused: true };
    },
  });
}

/** Some instances that an operation created or updated. */
export interface Reached {
  operation: { id: string; createdAt: number };
  targets: readonly Target[];
}

/** What the list of instances should show. */
interface Expectation {
  /** Oldest first. */
  reached: readonly Reached[];
  deleted: readonly StackInstance[];
  before: readonly StackInstance[];
  /** The ids of the operations, which have all ended. */
  ours: ReadonlySet<string>;
  /** When the first of them was created. */
  since?: number;
}

export function instancesOnceListed(
  task: Task,
  api: StackSetApi,
  scope: Scope,
  { reached, deleted, before, ours, since = Infinity }: Expectation,
): Promise<StackInstance[]> {
  const existed = new Set(before.map(keyOf));
  const latest = new Map(reached.flatMap(({ operation, targets }) => targets.map((to) => [keyOf(to), operation])));
  const lastId = reached.at(-1)?.operation.id;
  const creations = new Map<string, Promise<number>>();
  // Operations on one instance run in the order of their creation.
  const createdAt = (id: string) =>
    creations.getOrInsertComputed(id, async () => Number((await api.operations.read(id))?.CreationTimestamp ?? 0));

  function isListedLate(instance: StackInstance): boolean {
    const { detail, operationId: id = "" } = instance;
    if (detail !== "PENDING" || !isBy("set", id)) return ours.has(id) && ["PENDING", "RUNNING"].includes(detail);
    // An update of the set leaves PENDING all that it does not target, even what the one before it deployed.
    return id === lastId && latest.get(keyOf(instance))?.id === id;
  }

  return readPastLag(task, api.instances.source(scope), async (instances) => {
    if (instances.some(isListedLate)) return true;
    const present = new Map(instances.map((instance) => [keyOf(instance), instance.operationId]));
    for (const [key, operation] of latest) {
      if (!present.has(key) && !existed.has(key)) return true;
      const id = present.get(key);
      if (id !== undefined && id !== operation.id && (await createdAt(id)) < operation.createdAt) return true;
    }
    for (const id of new Set(deleted.map((instance) => present.get(keyOf(instance))))) {
      if (id !== undefined && !ours.has(id) && (await createdAt(id)) < since) return true;
    }
    return false;
  });
}
