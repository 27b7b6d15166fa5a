import type { Preferences, Task } from "../../../provider";
import { run } from "../../../provider/host/run";
import { newClock } from "../../../provider/host/schedule/task";

export const [SECOND, MINUTE, HOUR] = [1_000, 60_000, 3_600_000];

export { sleep } from "../../../provider/host/schedule/wait";

export function useFakeClock(): void {
  beforeEach(() => void jest.useFakeTimers({ now: 0 }));
  afterEach(() => void jest.useRealTimers());
}

/** A task that keeps its progress lines. */
export function newTask(name = "task", preferences: Preferences = {}, timeoutMs?: number): Task & { lines: string[] } {
  const lines: string[] = [];
  const progress = (line: string) => void (lines.at(-1) === line || lines.push(line));
  return { name, preferences, timeoutMs, clock: newClock(), signal: run.signal, progress, warn() {}, lines };
}

export interface Ending {
  at: number;
  value?: any;
  error?: any;
}

/** Runs the fake clock until no timer is left, and tells how and when each promise ended. */
export async function endings(...promises: Promise<unknown>[]): Promise<Ending[]> {
  const ended: Ending[] = [];
  promises.forEach((promise, index) =>
    promise.then(
      (value) => (ended[index] = { at: Date.now(), value }),
      (error) => (ended[index] = { at: Date.now(), error }),
    ),
  );
  await jest.runAllTimersAsync();
  return promises.map((_, index) => ended[index] ?? { at: Infinity });
}
