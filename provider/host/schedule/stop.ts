// What work does when the run is told to stop.
import { AsyncLocalStorage } from "node:async_hooks";
import { run } from "../run";
import { messageOf, Stopped, withoutFullStop } from "./cut-short";
import { formatDuration } from "./duration";
import { newClock, type Task } from "./task";

/** Takes the place of the run's signal, as within an undo. */
const scoped = new AsyncLocalStorage<AbortSignal>();

/** The signal for code that is given no task: the run's, or within an undo that undo's own. */
export function currentSignal(): AbortSignal {
  return scoped.getStore() ?? run.signal;
}

/** Runs work that this signal stops too, just as Ctrl-C would. */
export function alsoStoppedBy<Result>(signal: AbortSignal, work: () => Result): Result {
  return scoped.run(AbortSignal.any([currentSignal(), signal]), work);
}

/** For work that serves several callers, each of whom stops waiting for it at their own signal. */
export function unstoppable<Result>(work: () => Result): Result {
  return scoped.run(new AbortController().signal, work);
}

/** Call just before a write is sent. Throws `Stopped` once the run is stopped, except within an undo. */
export function refuseWriteIfStopped(): void {
  if (currentSignal().aborted) throw new Stopped();
}

/** Throws `Stopped` as soon as the signal fires. The work is abandoned then, so it must only read or sleep. */
export function untilStopped<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new Stopped());
    if (signal.aborted) return stop();
    const working = work();
    signal.addEventListener("abort", stop);
    working.finally(() => signal.removeEventListener("abort", stop)).then(resolve, reject);
  });
}

/**
 * Runs `work`. If the run is stopped meanwhile, `undo` cancels or puts back what the work began.
 * @param undo May write, and may wait on the task that it is given. Returns a sentence for the error, if it did anything.
 * @param options `withinMs` is how long the undo may take. Default 3 s, so that a run ends within 5 s of Ctrl-C.
 */
export async function undoIfStopped<Given extends Task, Result>(
  task: Given,
  work: () => Promise<Result>,
  undo: (task: Given) => Promise<string | undefined>,
  { withinMs = 3_000 } = {},
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    const limit = new AbortController();
    const { signal } = limit;
    const timer = withinMs < Infinity ? setTimeout(() => limit.abort(), withinMs) : undefined;
    const undoTask = { ...task, signal, clock: newClock(), timeoutMs: undefined };
    const sentence = await untilStopped(signal, () => scoped.run(signal, undo, undoTask)).catch((cause: unknown) => {
      const reason = signal.aborted ? `that took more than ${formatDuration(withinMs)}` : messageOf(cause);
      return `What it had begun may still be going on, since it could not be undone: ${withoutFullStop(reason)}.`;
    });
    clearTimeout(timer);
    throw sentence ? new Stopped(error.status, [...error.undone, sentence]) : error;
  }
}
