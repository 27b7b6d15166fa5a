import { WaitCutShort } from "./cut-short";
import { fillAllSlotsAt, whileIdle } from "./slots";
import type { Task } from "./task";
import { poll } from "./wait";

/** Requests that start together. Every member's work gets the same array, so it can key what they share. */
export type Batch<Request> = readonly Request[];

/** How a queue batches and overlaps its requests. Without one, they run singly and in order. */
export interface QueuePolicy<Request> {
  /**
   * Newcomers wait until none has come for `quietMs`, and at most `maxAgeMs`. Default: they do not wait.
   * That wait ends early when they hold all of the engine's `--parallel` slots, or when `isLast` picks one.
   * Those that `unless` picks have nothing to gain from company, and skip it.
   */
  gather?: {
    quietMs: number;
    maxAgeMs: number;
    unless?(request: Request): boolean;
    isLast?(request: Request): boolean;
  };
  /** Sorts the waiting requests, oldest first, into batches in running order. Default: one batch each. */
  plan?(waiting: readonly Request[]): Batch<Request>[];
  /** Whether a batch may start beside those running or waiting ahead of it. Default: only when there are none. */
  mayStart?(batch: Batch<Request>, ahead: readonly Batch<Request>[]): boolean;
}

interface Entry<Request> {
  request: Request;
  task: Task;
  /** It no longer waits for others to batch with. */
  isReady: boolean;
  batchesAhead: number;
  batch?: Batch<Request>;
  /** What the policy threw while this request waited. */
  fault?: Error;
  wake?: () => void;
}

const STATUS_EVERY_MS = 1_000;
/** The share of `quietMs` that is always kept, for callers on their way from `expect` to `run`. */
const LEAST_QUIET = 0.05;

/** The requests on one key. */
class Line<Request> {
  private readonly waiting = new Map<Request, Entry<Request>>();
  private readonly running = new Map<Batch<Request>, Set<Task>>();
  private expected = 0;
  private arrivedAt = -Infinity;
  private preparedAt = -Infinity;
  private gathering?: { since: number; timer?: NodeJS.Timeout };

  constructor(
    private readonly key: string,
    private readonly policy: QueuePolicy<Request>,
  ) {}

  async run<Result>(task: Task, request: Request, work: (batch: Batch<Request>) => Promise<Result>): Promise<Result> {
    if (this.waiting.has(request)) throw new Error(`Each request for ${this.key} must be an object of its own.`);
    const { gather } = this.policy;
    // It may not overtake those who are gathering.
    const isReady = !gather || (!this.gathering && Boolean(gather.unless?.(request)));
    const entry: Entry<Request> = { request, task, isReady, batchesAhead: 0 };
    this.waiting.set(request, entry);
    // One that comes straight from `expect` arrived when it began to prepare.
    if (gather && Date.now() - this.preparedAt > gather.quietMs * LEAST_QUIET) this.arrivedAt = Date.now();
    if (entry.isReady) this.dispatch();
    else this.gather();
    let stalled = false;
    try {
      const batch = await whileIdle(() => this.turn(entry));
      return await (batch[0] === request ? work(batch) : whileIdle(() => work(batch)));
    } catch (error) {
      stalled = error instanceof WaitCutShort && error.why === "stall";
      throw error;
    } finally {
      this.leave(entry, stalled);
    }
  }

  async expect<Result>(prepare: () => Promise<Result>): Promise<Result> {
    this.expected++;
    this.arrivedAt = Date.now();
    try {
      return await prepare();
    } finally {
      this.expected--;
      this.preparedAt = Date.now();
      if (this.gathering) this.gather();
    }
  }

  private gather(): void {
    const { quietMs: fullQuietMs = 0, maxAgeMs = 0 } = this.policy.gather ?? {};
    const now = Date.now();
    const isComplete = [...this.waiting.keys()].some((request) => this.policy.gather?.isLast?.(request));
    // The one slot that is not idle is the caller's.
    const quietAt = isComplete ? now : Math.min(this.arrivedAt + fullQuietMs, fillAllSlotsAt(1));
    const quietMs = Math.max(quietAt - now, fullQuietMs * LEAST_QUIET);
    const gathering = (this.gathering ??= { since: now });
    clearTimeout(gathering.timer);
    const untilMaxAge = gathering.since + maxAgeMs - now;
    const close = (quiet: boolean) => {
      if (quiet && this.expected > 0) {
        gathering.timer = setTimeout(close, gathering.since + maxAgeMs - Date.now(), false);
        return;
      }
      this.gathering = undefined;
      for (const entry of this.waiting.values()) entry.isReady = true;
      this.dispatch();
    };
    gathering.timer = setTimeout(close, Math.min(quietMs, untilMaxAge), quietMs < untilMaxAge);
  }

  /** A policy that throws fails those it was planning for; from a timer, it would leave them waiting for ever. */
  private dispatch(): void {
    const ready = [...this.waiting.values()].filter((entry) => entry.isReady);
    try {
      if (ready.length > 0) this.start(ready.map((entry) => entry.request));
    } catch (error) {
      for (const entry of ready.filter(({ batch }) => !batch)) {
        this.waiting.delete(entry.request);
        entry.fault = error as Error;
        entry.wake?.();
      }
    }
  }

  /** Plans afresh each time, so that requests which had to wait can still merge with later ones. */
  private start(ready: Request[]): void {
    const ahead = [...this.running.keys()];
    for (const batch of this.policy.plan?.(ready) ?? ready.map((request) => [request])) {
      const entries = batch.flatMap((request) => this.waiting.get(request) ?? []);
      const starts = this.policy.mayStart?.(batch, ahead) ?? ahead.length === 0;
      if (entries.length === 0) continue;
      if (starts) this.running.set(batch, new Set(entries.map((entry) => entry.task)));
      for (const entry of entries) {
        entry.batchesAhead = ahead.length;
        if (!starts) continue;
        this.waiting.delete(entry.request);
        entry.batch = batch;
        entry.wake?.();
      }
      ahead.push(batch);
    }
  }

  private turn(entry: Entry<Request>): Promise<Batch<Request>> {
    const { clock } = entry.task;
    const nap = (ms: number) =>
      new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, ms);
        entry.wake = () => resolve(clearTimeout(timer));
      });
    return poll<void, Batch<Request>>(entry.task, {
      read: { next: async (pause) => (pause && !entry.batch ? nap(Math.min(pause.ms, STATUS_EVERY_MS)) : undefined) },
      judge: () => {
        if (entry.batch) return { done: entry.batch };
        if (entry.fault) throw entry.fault;
        const busy = [...this.running.values()].flatMap((tasks) => [...tasks]);
        for (const ahead of busy) clock.movedAt = Math.max(clock.movedAt, ahead.clock.movedAt);
        const [first] = busy;
        if (!entry.isReady || !first)
          return {
            status: `gathering changes to ${this.key}`,
            quiet: true,
            queued: true,
            paused: !entry.isReady && !first,
            progress: 0,
          };
        const place = entry.batchesAhead - this.running.size + 1;
        const others = busy.length > 1 ? ` and ${busy.length - 1} more` : "";
        const doing = first.clock.status ? ` (${first.clock.status})` : "";
        const status = `number ${place} in line for ${this.key}, behind ${first.name}${others}${doing}`;
        return { status, queued: true, progress: 0 };
      },
    }).finally(() => (clock.status = undefined));
  }

  private leave(entry: Entry<Request>, stalled: boolean): void {
    if (this.waiting.get(entry.request) === entry) this.waiting.delete(entry.request);
    if (entry.batch) {
      const members = this.running.get(entry.batch);
      members?.delete(entry.task);
      if (members?.size) return;
      this.running.delete(entry.batch);
      if (!stalled) for (const { task } of this.waiting.values()) task.clock.movedAt = Date.now();
    }
    this.dispatch();
  }
}

/**
 * A first-in, first-out scheduler with one line per key. Keep it in a module-level constant: one process serves
 * every resource of a run. Time in line never counts against a timeout.
 */
export class Queue<Request extends object = object> {
  private readonly lines = new Map<string, Line<Request>>();

  constructor(private readonly policy: QueuePolicy<Request> = {}) {}

  /**
   * Runs `work` when the request's turn comes. The turn lasts until the work of every member has ended.
   * @param key What is being queued for, in words fit for a progress line.
   */
  run<Result>(
    task: Task,
    key: string,
    request: Request,
    work: (batch: Batch<Request>) => Promise<Result>,
  ): Promise<Result> {
    return this.line(key).run(task, request, work);
  }

  /** Keeps the key's batch gathering, up to its maximum age, while a caller works out what to ask for. */
  expect<Result>(key: string, prepare: () => Promise<Result>): Promise<Result> {
    return this.line(key).expect(prepare);
  }

  private line(key: string): Line<Request> {
    return this.lines.getOrInsertComputed(key, () => new Line(key, this.policy));
  }
}
