import type { z } from "zod";
import { Queue, type Batch } from "./queue";
import type { Task } from "./task";

const queues = new Queue<{ limit: number }>({
  mayStart(batch, ahead) {
    const hasRoom = (members: Batch<{ limit: number }>) => members.every(({ limit }) => ahead.length < limit);
    return hasRoom(batch) && ahead.every(hasRoom);
  },
});
const failures = new Map<string, string[]>();

/** The stack's config may name a queue; it applies only to resources whose own preferences could. */
export function joinsNamedQueues(operationPreferences: z.ZodType | undefined): boolean {
  return operationPreferences?.safeParse({ queue: "any" }).success ?? false;
}

/** Runs a change in its turn, if `operationPreferences.queue` names a queue. */
export function inNamedQueue<Result>(task: Task, change: () => Promise<Result>): Promise<Result> {
  const { queue, maxConcurrentCount = 1, failureToleranceCount = 0 } = task.preferences;
  if (queue === undefined) return change();
  const failed = failures.getOrInsertComputed(queue, () => []);
  return queues.run(task, `queue "${queue}"`, { limit: maxConcurrentCount }, async () => {
    if (failed.length > failureToleranceCount) {
      throw new Error(
        `Not started: ${failed.join(", ")} failed in queue "${queue}", whose failureToleranceCount is ` +
          `${failureToleranceCount}. Fix that and run again.`,
      );
    }
    try {
      return await change();
    } catch (error) {
      if (failed.push(task.name) <= failureToleranceCount) {
        task.warn(`Queue "${queue}" tolerates this failure, but Pulumi goes on only with --continue-on-error.`);
      }
      throw error;
    }
  });
}
