// AWS does not promise that the list of instances shows an operation that has just ended.
import { remember, wait, type Task, type Verdict } from "../../../../provider";
import type { StackSetApi } from "./api";
import type { Scope } from "./cell-reads";
import { isUnderway, type Cell } from "./cells";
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
  deleted: readonly Cell[];
  before: readonly Cell[];
  ours: ReadonlySet<string>;
  /** When the first of ours was created. */
  since?: number;
}

export function cellsOnceListed(task: Task, api: StackSetApi, scope: Scope, expected: Expectation): Promise<Cell[]> {
  const { traces, deleted, before, ours, since = Infinity } = expected;
  const existed = new Set(before.map(keyOf));
  const latest = new Map(traces.flatMap(({ outcome, targets }) => targets.map((target) => [keyOf(target), outcome])));
  const creations = new Map<string, Promise<number>>();
  // Operations on one instance run in the order of their creation.
  const createdAt = (id: string) =>
    remember(creations, id, async () => Number((await api.operations.read(id))?.CreationTimestamp ?? 0));

  async function isStale(cells: Cell[]): Promise<boolean> {
    if (cells.some((cell) => isUnderway(cell) && ours.has(cell.operationId ?? ""))) return true;
    const present = new Map(cells.map((cell) => [keyOf(cell), cell.operationId]));
    for (const [key, outcome] of latest) {
      if (!present.has(key) && !existed.has(key)) return true;
      const id = present.get(key);
      if (id !== undefined && id !== outcome.id && (await createdAt(id)) < outcome.createdAt) return true;
    }
    for (const id of new Set(deleted.map((cell) => present.get(keyOf(cell))))) {
      if (id !== undefined && !ours.has(id) && (await createdAt(id)) < since) return true;
    }
    return false;
  }

  return wait(task, {
    read: api.cells.source(scope),
    async judge(cells, waitedMs): Promise<Verdict<Cell[]>> {
      if (waitedMs >= STALE_READ_MS || !(await isStale(cells))) return { done: cells };
      return { status: "waiting for AWS to list the result", queued: true, paused: true };
    },
  });
}
