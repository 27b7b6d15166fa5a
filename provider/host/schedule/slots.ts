// The engine works on at most `--parallel` resources at once. When all of those wait for company, none can come.

/** Fewer calls at once say more about the program's dependencies than about `--parallel`. */
const LEAST_LIMIT = 4;
/**
 * The engine starts its calls one after another, at the pace of its state backend. So a peak is taken for its limit
 * only once it has stood for several of the gaps between the calls that built it.
 */
const SETTLING = { gaps: 4, leastMs: 100, mostMs: 500 };
/** The first call is what loads this file. */
const firstCallAt = Date.now();

let declaredLimit: number | undefined;
let busy = 0;
let idle = 0;
let peak = { count: 0, settledAt: 0 };

/** Only a run with a program is told. A destroy or a refresh goes by the most calls that it has seen at once. */
export function noteParallel(parallel: number | undefined): void {
  declaredLimit ??= parallel;
}

function settlingMs(calls: number): number {
  const gapMs = (Date.now() - firstCallAt) / calls;
  return Math.min(Math.max(SETTLING.gaps * gapMs, SETTLING.leastMs), SETTLING.mostMs);
}

/** Runs a create, read, update or delete, each of which holds one of the engine's slots. */
export async function inSlot<Result>(call: () => Promise<Result>): Promise<Result> {
  if (++busy > peak.count) peak = { count: busy, settledAt: Date.now() + settlingMs(busy) };
  try {
    return await call();
  } finally {
    busy--;
  }
}

/** Runs a part of a call that only waits for other calls: for its turn, or for the first of its batch. */
export async function whileIdle<Result>(work: () => Promise<Result>): Promise<Result> {
  idle++;
  try {
    return await work();
  } finally {
    idle--;
  }
}

/** Whether this many waiters are all the calls that the process has, bar the idle. More may be on their way. */
export function areAllCalls(waiters: number): boolean {
  return busy > 0 && waiters + idle >= busy;
}

/** From when this many waiters can be taken to fill every slot, if at all. It may be wrong, so use it only for pace. */
export function fillAllSlotsAt(waiters: number): number {
  const held = waiters + idle;
  if (declaredLimit !== undefined) return held >= declaredLimit ? 0 : Infinity;
  return held >= peak.count && peak.count >= LEAST_LIMIT ? peak.settledAt : Infinity;
}
