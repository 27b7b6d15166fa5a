import { messageOf, Stopped, WaitCutShort, withoutFullStop } from "./cut-short";
import { formatDuration, parseDuration } from "./duration";
import { currentSignal, untilStopped } from "./stop";
import { stallTimeoutMs, type Task } from "./task";

/** How long a wait can spare before its next look. */
export interface Pause {
  ms: number;
  /** Shorter while a wait is young, so that quick work ends quickly. For a source that serves nobody else. */
  aloneMs: number;
}

/** Something that decides for itself when to look, such as a shared read. The first look has no pause. */
export interface Source<State> {
  next(pause?: Pause): Promise<State>;
}

/** The work goes on. */
export interface Pending {
  /** Shown on the resource's row, and in the error if the wait is cut short. */
  status: string;
  /** Changes whenever the work moves. Default: the status. */
  progress?: string | number;
  /** Others are ahead, so this time does not count against the timeout. */
  queued?: boolean;
  /** A planned pause, which is no stall. */
  paused?: boolean;
  /** It is over in moments, so the status is not worth a line of a CI log. */
  quiet?: boolean;
  /** Look again within this time, whatever the pace. */
  withinMs?: number;
  /** The judge has just made a change that may take no time. Look again at once, unless others could share the look. */
  acted?: boolean;
}

/** What one look at the work found. To fail at once, throw instead. */
export type Verdict<Result> = { done: Result; status?: undefined } | Pending;

/** What to wait for: `read` looks at the work, and `judge` says what that look means. */
export interface Wait<State, Result> {
  read: Source<State> | (() => Promise<State>);
  judge(state: State, waitedMs: number): Verdict<Result> | Promise<Verdict<Result>>;
}

/** A plain pause, which nothing cuts short. Within a task, use `pauseFor`. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Polls until `judge` says done or throws, or until the task runs out of time, stalls or is stopped. */
export async function wait<State, Result>(task: Task, wanted: Wait<State, Result>): Promise<Result> {
  const result = await poll(task, wanted);
  task.clock.movedAt = Date.now();
  return result;
}

/** `wait`, except that its end does not count as movement. A turn can come because the one ahead stalled. */
export async function poll<State, Result>(task: Task, wanted: Wait<State, Result>): Promise<Result> {
  const { clock } = task;
  const source = typeof wanted.read === "function" ? unshared(task, wanted.read) : wanted.read;
  const startedAt = Date.now();
  const signal = AbortSignal.any([task.signal, currentSignal()]);
  let lookedAt = startedAt;
  let last: Pending | undefined;
  let pause: Pause | undefined;
  for (;;) {
    const state = await untilStopped(signal, () => source.next(pause)).catch((cause: unknown) => {
      if (cause instanceof Stopped) throw new Stopped(last?.status);
      throw last
        ? new WaitCutShort("unreadable", `Lost sight of the work: ${withoutFullStop(messageOf(cause))}.`, last.status, {
            cause,
          })
        : cause;
    });
    let verdict: Verdict<Result>;
    try {
      // A judge may write, so it is never abandoned: what its write made must be recorded.
      verdict = await wanted.judge(state, Date.now() - startedAt);
    } catch (error) {
      throw error instanceof Stopped ? new Stopped(error.status ?? last?.status, error.undone) : error;
    }
    const now = Date.now();
    if (last) {
      // A wait inside the judge has had its say on its own time.
      const spentMs = now - Math.max(lookedAt, clock.countedUntil ?? 0);
      if (!last.queued && (verdict.status === undefined || !verdict.queued)) clock.workedMs += spentMs;
      clock.countedUntil = now;
    }
    if (verdict.status === undefined) return verdict.done;

    const moved = last ? (last.progress ?? last.status) !== (verdict.progress ?? verdict.status) : !verdict.queued;
    if (moved || verdict.paused || last?.paused) clock.movedAt = now;
    clock.status = verdict.status;
    if (!verdict.quiet) task.progress(verdict.status);
    pause = nextPause(task, now - startedAt, verdict);
    last = verdict;
    lookedAt = now;
  }
}

/** Time until the nearer of the task's two limits. Throws once one is reached, so always right after a look. */
function timeLeft(task: Task, { status, queued }: Pending): number {
  const untilTimeout = task.timeoutMs && !queued ? task.timeoutMs - task.clock.workedMs : Infinity;
  if (untilTimeout <= 0) {
    const reason = `Timed out after ${formatDuration(task.clock.workedMs)} of its own work (customTimeouts).`;
    throw new WaitCutShort("timeout", reason, status);
  }
  const untilStall = task.clock.movedAt + stallTimeoutMs(task) - Date.now();
  if (untilStall <= 0) {
    const reason = `Nothing has moved for ${formatDuration(stallTimeoutMs(task))} (operationPreferences.stallTimeout).`;
    throw new WaitCutShort("stall", reason, status);
  }
  return Math.min(untilTimeout, untilStall);
}

function nextPause(task: Task, waitedMs: number, pending: Pending): Pause {
  const { preferences } = task;
  const atMostMs = Math.min(timeLeft(task, pending), pending.withinMs ?? Infinity);
  const fixed = preferences.pollInterval === undefined ? undefined : parseDuration(preferences.pollInterval);
  const ms = Math.min(fixed ?? Math.min(Math.max(2_000, waitedMs / 20), 15_000), atMostMs);
  // One early look catches work that is over at once. After it, the pauses double.
  const earlyMs = waitedMs < 250 ? 250 : Math.max(750, waitedMs);
  return { ms, aloneMs: Math.min(fixed ?? (pending.acted ? 0 : earlyMs), ms) };
}

/** A source that calls `read` for this task alone, after each pause. */
export function unshared<State>(task: Task, read: () => Promise<State>): Source<State> {
  return {
    async next(pause) {
      if (pause) await untilStopped(task.signal, () => sleep(pause.aloneMs));
      return read();
    },
  };
}

/** Which refusals `retry` waits out, and for how long. */
export interface Retry {
  /** Which errors are worth another try. */
  when(error: Error): boolean;
  /** After this long the error is final. Default: until the task stalls. */
  forMs?: number;
  /** The error means that someone else is ahead, so the time does not count against the timeout. */
  queued?: boolean;
}

/** Repeats a call while the service refuses it for a reason that passes. */
export function retry<Result>(task: Task, policy: Retry, call: () => Promise<Result>): Promise<Result> {
  return wait<void, Result>(task, {
    read: () => Promise.resolve(),
    async judge(_, waitedMs) {
      try {
        return { done: await call() };
      } catch (error) {
        const withinMs = (policy.forMs ?? Infinity) - waitedMs;
        if (withinMs <= 0 || !policy.when(error as Error)) throw error;
        return { status: `will try again: ${messageOf(error)}`, progress: 0, queued: policy.queued, withinMs };
      }
    },
  });
}

/** A planned pause, such as a bake time, counted down on the resource's row. */
export function pauseFor(task: Task, ms: number, what: string): Promise<void> {
  return wait(task, {
    read: () => Promise.resolve(),
    judge: (_, waitedMs) =>
      waitedMs >= ms
        ? { done: undefined }
        : { status: `${what}, ${formatDuration(ms - waitedMs)} left`, paused: true, withinMs: ms - waitedMs },
  });
}
