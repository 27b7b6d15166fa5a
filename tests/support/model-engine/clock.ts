import { createHook } from "node:async_hooks";
import { setImmediate as realTurn } from "node:timers/promises";

const MAX_TICKS = 1_000_000;
const TURNS_BEFORE_DEADLOCK = 200;

interface Driven {
  deadline: number;
  ticks: number;
  /** Returns true if it woke something, which then runs before the clock moves. */
  onTick(): boolean;
  giveUp(error: Error): void;
}

const driven = new Set<Driven>();
let driving = false;

/** The file requests under way. `process.getActiveResourcesInfo` leaves out those of `readFile`. */
const fileRequests = new Set<number>();
const fileWatch = createHook({
  trackPromises: false,
  init: (id, type) => void (/^(FSREQ|FILEHANDLECLOSEREQ)/.test(type) && fileRequests.add(id)),
  before: (id) => void fileRequests.delete(id),
});

export function ensureFakeTimers(): void {
  if (!("clock" in setTimeout)) jest.useFakeTimers({ doNotFake: ["nextTick", "setImmediate", "queueMicrotask"] });
}

/** Lets everything run that needs no fake time, such as the SDK reading its config files. */
export async function idle(): Promise<void> {
  do {
    jest.runAllTicks();
    await realTurn();
  } while (fileRequests.size > 0);
}

/** Moves the fake clock from timer to timer until the work ends. Rejects if it never would. */
export function settle<T>(work: Promise<T>, { limitMs = 48 * 3_600_000, onTick = () => false } = {}): Promise<T> {
  return new Promise((resolve, reject) => {
    const entry: Driven = { deadline: Date.now() + limitMs, ticks: 0, onTick, giveUp: reject };
    driven.add(entry);
    work.finally(() => driven.delete(entry)).then(resolve, reject);
    if (!driving) void drive();
  });
}

async function drive(): Promise<void> {
  driving = true;
  fileWatch.enable();
  try {
    for (let turnsWithoutTimer = 0; driven.size > 0;) {
      await idle();
      if ([...driven].some((entry) => entry.onTick())) continue;
      if (driven.size === 0) return;
      turnsWithoutTimer = jest.getTimerCount() > 0 ? 0 : turnsWithoutTimer + 1;
      for (const entry of driven) {
        const stuck = turnsWithoutTimer > TURNS_BEFORE_DEADLOCK;
        if (!stuck && Date.now() <= entry.deadline && ++entry.ticks <= MAX_TICKS) continue;
        driven.delete(entry);
        entry.giveUp(new Error(stuck ? "Deadlock: work is pending, but no timer is" : "Still running at the limit"));
      }
      if (driven.size > 0) jest.advanceTimersToNextTimer();
    }
  } catch (error) {
    // A timer threw, as an assertion in a scheduled action does.
    for (const entry of driven) entry.giveUp(error as Error);
    driven.clear();
  } finally {
    driving = false;
    fileWatch.disable();
    fileRequests.clear();
  }
}
