// One named thing at a service. Lagging reads, lost replies and too-new roles are handled here, and nowhere else.
import { currentSignal, refuseWriteIfStopped, undoIfStopped } from "../schedule/stop";
import type { Task } from "../schedule/task";
import { pauseFor, retry, unshared, wait, type Source, type Verdict } from "../schedule/wait";

/** How to read one thing, and how its service behaves. A resource adds its own calls to this. */
export interface Api<Live> {
  /** Reads the thing, or gives `undefined` if there is none. A shared source serves many resources with one call. */
  source: Source<Live | undefined> | (() => Promise<Live | undefined>);
  /** Reads it for a refresh or a preview, where one listing may serve the whole run. Default: `source`. */
  readForRefresh?(): Promise<Live | undefined>;
  /**
   * The parts that take calls of their own, such as tags. Polls leave them out.
   * @param fields The inputs whose live values are needed.
   */
  details?(live: Live, fields: readonly string[]): Promise<Partial<Live> | undefined>;
  /** Whether the thing is still listed, but is being deleted. */
  isBeingDeleted?(live: Live): boolean;
  /** Hears of each write before it is sent. */
  noteWrite?(): void;
  /** For how long after a write a read may show what was there before. Default 0. */
  lagMs?: number;
  /** Whether a write was refused because another change is ahead. That is waited out until the task stalls. */
  isBusy?(error: Error): boolean;
  /** Whether a write was refused over a role that may only be too new. That is waited out for `NEW_ROLE_MS`. */
  isNewRole?(error: Error): boolean;
  /** Whether an error proves that the write did nothing. Default: none does. */
  wasRefused?(error: unknown): boolean;
}

/** AWS refuses a role or profile that IAM has not spread yet in the same words as a wrong one. */
export const NEW_ROLE_MS = 120_000;

/** What a write should lead to. */
export interface WriteOptions<Live, Reply> {
  /** Whether a read shows the write. Later waits skip the reads that do not, and a lost reply is checked against it. */
  shows?(live: Live | undefined): boolean;
  /** Looks for the reply of a write that failed but may have arrived. `undefined` lets the failure stand. */
  ifReplyLost?(error: unknown): Promise<Reply | undefined>;
  /** Send it once, and leave a busy service or a new role to the caller. */
  once?: boolean;
}

type Check<Live, Result> = (live: Live, waitedMs: number) => Verdict<Result> | Promise<Verdict<Result>>;

const LAGGING = "waiting for the last change to show";

/** Reads, writes and waits on one named thing. */
export class Remote<Live extends object, Calls extends Api<Live> = Api<Live>> {
  /** The last that was seen of it, or `undefined` if nothing has been. */
  latest?: Live;
  /** How many writes took effect, or may have. */
  effects = 0;
  /** When the last write was sent. */
  sentAt?: number;
  /** Tells the thing from another that has taken its name, which reads then leave out. */
  isMeant: (live: Live) => boolean = () => true;
  /** When the last write that may have taken effect ended, in this run or an earlier one. */
  wroteAt?: number;

  private details: Partial<Live> = {};
  private expected: ((live: Live | undefined) => boolean)[] = [];

  constructor(
    public task: Task,
    readonly name: string,
    readonly api: Calls,
  ) {}

  /** Has later waits skip the reads that do not show this, for as long as reads can lag. */
  expect(shows: (live: Live | undefined) => boolean): void {
    if (this.mayLag()) this.expected.push(shows);
  }

  /**
   * Runs `work`. If the run is stopped meanwhile, `undo` may still write and wait through this remote.
   * @param undo Returns a sentence for the error, if it did anything.
   */
  undoIfStopped<Result>(
    work: () => Promise<Result>,
    undo: () => Promise<string | undefined>,
    options?: { withinMs?: number },
  ): Promise<Result> {
    const { task } = this;
    const undoOnTask = (undoTask: Task) => {
      this.task = undoTask;
      return undo();
    };
    return undoIfStopped(task, work, undoOnTask, options).finally(() => (this.task = task));
  }

  /** Whether a read may not show the last write yet. */
  mayLag(): boolean {
    return this.lagLeftMs() > 0;
  }

  /** Waits until reads must show the last write. */
  async outwaitLag(): Promise<void> {
    if (this.mayLag()) await pauseFor(this.task, this.lagLeftMs(), LAGGING);
  }

  /** The thing as it is now. */
  read(): Promise<Live | undefined> {
    return this.watch((live) => ({ done: live }));
  }

  /** The thing as it was at some time during this run, which is cheaper where there are many. */
  async readForRefresh(): Promise<Live | undefined> {
    return this.api.readForRefresh ? this.see(await this.api.readForRefresh()) : this.read();
  }

  /** Adds the API's `details` to what was last read. Later reads keep them. */
  async withDetails(live: Live | undefined, fields: readonly string[]): Promise<Live | undefined> {
    if (!live || !this.api.details) return live;
    const details = await this.api.details(live, fields);
    return details && this.amend(details);
  }

  /** Records details that a write has changed, to save reading them again. */
  amend(details: Partial<Live>): Live | undefined {
    this.details = { ...this.details, ...details };
    return (this.latest &&= { ...this.latest, ...details });
  }

  /** Takes a description that came some other way, such as in the reply to a write. */
  see(described: Live | undefined): Live | undefined {
    if (!described || !this.isMeant(described)) return undefined;
    return (this.latest = { ...this.details, ...described });
  }

  /** Waits until a read has shown every write. */
  async catchUp(): Promise<void> {
    if (this.expected.length > 0 && this.mayLag()) await this.read();
  }

  /**
   * Polls until `check` is done. It gets `undefined` while there is no such thing, and no read that lags a write.
   * @param first A description to start from, which saves the first read.
   */
  watch<Result>(check: Check<Live | undefined, Result>, first?: Live): Promise<Result> {
    return this.poll(first, (described, waitedMs) => {
      const live = described && this.isMeant(described) ? { ...this.details, ...described } : undefined;
      if (this.mayLag() && !this.expected.every((shows) => shows(live))) {
        return { status: LAGGING, withinMs: this.lagLeftMs() };
      }
      this.expected = [];
      return check(this.see(live), waitedMs);
    });
  }

  /** `watch`, for work that needs the thing to be there. */
  until<Result>(check: Check<Live, Result>, first?: Live): Promise<Result> {
    return this.watch((live, waitedMs) => {
      if (live && !this.api.isBeingDeleted?.(live)) return check(live, waitedMs);
      if (this.mayLag()) return { status: LAGGING };
      throw new Error("It was deleted meanwhile. Run pulumi refresh, then pulumi up to make it again.");
    }, first);
  }

  /** Reads until `shows` holds, or for as long as reads can lag. */
  readPastLag(shows: (live: Live | undefined) => boolean): Promise<Live | undefined> {
    this.expect(shows);
    return this.read();
  }

  /**
   * Sends a write, and again while the service is busy or cannot see a new role yet.
   * @returns `undefined` if the reply was lost, and a read then showed the write.
   */
  async write<Reply>(
    send: () => Promise<Reply>,
    options: WriteOptions<Live, Reply> & Required<Pick<WriteOptions<Live, Reply>, "shows">>,
  ): Promise<Reply | undefined>;
  async write<Reply>(send: () => Promise<Reply>, options?: Omit<WriteOptions<Live, Reply>, "shows">): Promise<Reply>;
  async write<Reply>(send: () => Promise<Reply>, options: WriteOptions<Live, Reply> = {}): Promise<Reply | undefined> {
    const { task, api, effects } = this;
    const attempt = () => this.attempt(send);
    const whenFree = () => retry(task, { when: (error) => api.isBusy?.(error) ?? false, queued: true }, attempt);
    try {
      const isNewRole = (error: Error) => api.isNewRole?.(error) ?? false;
      const reply = await (options.once ? attempt() : retry(task, { when: isNewRole, forMs: NEW_ROLE_MS }, whenFree));
      if (options.shows) this.expect(options.shows.bind(options));
      return reply;
    } catch (error) {
      if (task.signal.aborted || currentSignal().aborted) throw error;
      const mayHaveArrived = this.effects > effects;
      const recovered = mayHaveArrived ? await options.ifReplyLost?.(error) : undefined;
      if (recovered !== undefined) return recovered;
      if (options.shows && (await this.isShown(options.shows.bind(options), mayHaveArrived))) return undefined;
      throw error;
    }
  }

  /** A service may refuse what has already happened: to a second try of ours, or to someone else's. */
  private isShown(shows: (live: Live | undefined) => boolean, mayHaveArrived: boolean): Promise<boolean> {
    return (mayHaveArrived ? this.readPastLag(shows) : this.read()).then(shows, () => false);
  }

  private async attempt<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    refuseWriteIfStopped();
    this.api.noteWrite?.();
    this.sentAt = Date.now();
    const noteEffect = () => {
      this.effects++;
      this.wroteAt = Date.now();
    };
    try {
      const reply = await send();
      noteEffect();
      return reply;
    } catch (error) {
      if (!this.api.wasRefused?.(error)) noteEffect();
      throw error;
    }
  }

  private poll<Result>(first: Live | undefined, judge: Check<Live | undefined, Result>): Promise<Result> {
    const { source } = this.api;
    const reads = typeof source === "function" ? unshared(this.task, source) : source;
    const next: Source<Live | undefined>["next"] = (pause) =>
      first && !pause ? Promise.resolve(first) : reads.next(pause);
    return wait(this.task, { read: { next }, judge });
  }

  /** Capped, since the last write may have been timed by another machine's clock. */
  private lagLeftMs(): number {
    const { lagMs = 0 } = this.api;
    return Math.min((this.wroteAt ?? -Infinity) + lagMs - Date.now(), lagMs);
  }
}
