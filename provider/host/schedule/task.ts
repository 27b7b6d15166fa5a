import { parseDuration } from "./duration";
import type { Preferences } from "./preferences";

/** Where a task's messages go. */
export interface Reporter {
  /** Replaces the line shown on the resource's row. */
  progress(status: string): void;
  warn(message: string): void;
}

/** The clocks of one create, update or delete. They run on across all its waits. */
export interface Clock {
  /** Time spent on the resource's own work, which is all that a timeout counts. */
  workedMs: number;
  /** The time up to here has been counted as work or let pass. */
  countedUntil?: number;
  /** When something that the task waits for last moved. */
  movedAt: number;
  /** What the task is waiting for, which those queued behind it repeat. */
  status?: string;
}

/** One call on one resource, as queues and waits see it. */
export interface Task extends Reporter {
  /** The resource's name in the program. */
  readonly name: string;
  readonly preferences: Preferences;
  /** The `customTimeouts` entry that applies. */
  readonly timeoutMs?: number;
  readonly clock: Clock;
  /** Fires when the run is told to stop. Queues and waits then throw `Stopped`. */
  readonly signal: AbortSignal;
}

/** A clock that starts now. */
export function newClock(): Clock {
  return { workedMs: 0, movedAt: Date.now() };
}

export function stallTimeoutMs(task: Task): number {
  return parseDuration(task.preferences.stallTimeout ?? "1h");
}
