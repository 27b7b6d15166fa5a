import { areAllCalls, fillAllSlotsAt } from "./slots";
import { currentSignal, unstoppable, untilStopped } from "./stop";
import type { Pause, Source } from "./wait";

/** The service calls behind a `SharedReads`. */
export interface SharedReadsOptions<Value> {
  /** Reads the given keys in as few calls as it can. A key left out of the answer is absent. */
  fetch(keys: string[]): Promise<Map<string, Value>>;
  /** Reads everything there is. With it, a refresh of many resources takes one listing at any `--parallel`. */
  list?(): Promise<Map<string, Value>>;
}

interface Reader<Value> {
  key: string;
  since: number;
  pause?: Pause;
  signal: AbortSignal;
  resolve(value: Value | undefined): void;
  reject(error: unknown): void;
}

const isEager = ({ pause }: { pause?: Pause }) => !pause?.aloneMs;

/** In a crowd, reads that want an answer now are spaced this far apart, so that each round serves many. */
const CROWD_GAP_MS = 400;
/** The gap when every call in the process is held up by it. */
const STANDSTILL_GAP_MS = 100;
const LISTING_LIFE_MS = 60_000;

/**
 * Serves all readers of one service from one fetch per round. A round starts when its most pressed reader is due,
 * and answers only those who asked before it began, so a read never predates its caller's last write.
 */
export class SharedReads<Value> {
  private waiting: Reader<Value>[] = [];
  private timer?: NodeJS.Timeout;
  private fetching = false;
  private lastRound = { at: -Infinity, keys: new Set<string>() };
  private listing?: { at: number; values: Promise<Map<string, Value>> };
  private written = false;

  constructor(private readonly options: SharedReadsOptions<Value>) {}

  /** The key's present value. A lone read goes out at once. */
  read(key: string, pause?: Pause): Promise<Value | undefined> {
    const signal = currentSignal();
    const join = () =>
      new Promise<Value | undefined>((resolve, reject) => {
        this.waiting.push({ key, since: Date.now(), pause, signal, resolve, reject });
        this.schedule();
      });
    return untilStopped(signal, join);
  }

  /** The key as something to `wait` on. */
  source(key: string): Source<Value | undefined> {
    return { next: (pause) => this.read(key, pause) };
  }

  /** For a refresh: as `read`, but once others have read too, and until `noteWrite`, one listing answers. */
  async readForRefresh(key: string): Promise<Value | undefined> {
    if (this.written || !this.options.list || this.lastRound.keys.size === 0) return this.read(key);
    if (!this.listing || Date.now() - this.listing.at > LISTING_LIFE_MS) {
      // A policy may allow reading by name and no more.
      this.listing = { at: Date.now(), values: this.options.list().catch(() => new Map<string, Value>()) };
    }
    // Paging can skip an item while others come and go, and "absent" would drop the resource from state.
    const { values } = this.listing;
    return (await untilStopped(currentSignal(), () => values)).get(key) ?? this.read(key);
  }

  /** Call before changing anything that these reads describe. */
  noteWrite(): void {
    this.written = true;
    this.listing = undefined;
  }

  private schedule(): void {
    const [first] = this.waiting;
    if (this.fetching || !first) return;
    const { at, keys } = this.lastRound;
    const alone = keys.size <= 1 && this.waiting.every(({ key }) => key === first.key);
    const completeAt = this.completeAt();
    const dueAt = (reader: Reader<Value>) => {
      const { since, pause } = reader;
      if (alone) return since + (pause?.aloneMs ?? 0);
      return Math.min(pause ? since + pause.ms : at + CROWD_GAP_MS, isEager(reader) ? completeAt : Infinity);
    };
    const due = this.waiting.reduce((earliest, reader) => Math.min(earliest, dueAt(reader)), Infinity);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.round(), Math.max(0, due - Date.now()));
  }

  /** From when nobody else is likely to join, so that holding back an eager reader saves no call. */
  private completeAt(): number {
    const { waiting, lastRound } = this;
    const fullAt = fillAllSlotsAt(waiting.length);
    if (!areAllCalls(waiting.length) || !waiting.every(isEager)) return fullAt;
    const hasGrown = waiting.some(({ key }) => !lastRound.keys.has(key));
    return Math.min(fullAt, lastRound.at + (hasGrown ? STANDSTILL_GAP_MS : 0));
  }

  private async round(): Promise<void> {
    const readers = this.waiting.filter(({ signal }) => !signal.aborted);
    this.waiting = [];
    if (readers.length === 0) return;
    this.fetching = true;
    this.lastRound = { at: Date.now(), keys: new Set(readers.map(({ key }) => key)) };
    try {
      const values = await unstoppable(() => this.options.fetch([...this.lastRound.keys]));
      for (const reader of readers) reader.resolve(values.get(reader.key));
    } catch (error) {
      for (const reader of readers) reader.reject(error);
    }
    this.fetching = false;
    this.schedule();
  }
}

/** One thing that several tasks wait on: each round calls `read` once for all of them. */
export function sharedSource<State>(read: () => Promise<State>): Source<State> {
  const reads = new SharedReads<State>({ fetch: async () => new Map([["", await read()]]) });
  return reads.source("") as Source<State>;
}
