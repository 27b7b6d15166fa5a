import { currentSignal, untilStopped } from "../schedule/stop";

export type Priority = "write" | "read";

interface Waiter {
  signal: AbortSignal;
  proceed(): void;
}

const FIRST_RATE = 20;
const MIN_RATE = 0.5;
/** Above this pace the limit is taken to have lifted. */
const MAX_RATE = 200;
/** Writes go first, but polls are never starved outright. */
const WRITES_PER_READ = 20;
const GIVE_UP_AFTER_MS = 3_600_000;

/**
 * Paces the requests to one service in one account and region. It costs nothing until AWS throttles; from then on
 * it slows down at each refusal and speeds up with each success, and so keeps close to a limit that it is never told.
 */
export class RequestBudget {
  private perSecond = Infinity;
  private nextAt = 0;
  private slowdowns = 0;
  private writesInARow = 0;
  private refusedSince?: number;
  private timer?: NodeJS.Timeout;
  private readonly waiting: Record<Priority, Waiter[]> = { write: [], read: [] };

  /** Sends a request in its turn, and again for as long as it is throttled. Throws `Stopped` if the run stops first. */
  async send<Reply>(
    priority: Priority,
    request: () => Promise<Reply>,
    isThrottled: (error: unknown) => boolean,
  ): Promise<Reply> {
    const signal = currentSignal();
    for (let again = false; ; again = true) {
      await untilStopped(
        signal,
        () =>
          new Promise<void>((proceed) => {
            this.waiting[priority][again ? "unshift" : "push"]({ signal, proceed });
            this.release();
          }),
      );
      const sentUnder = this.slowdowns;
      try {
        const reply = await request();
        this.speedUp();
        return reply;
      } catch (error) {
        if (!isThrottled(error)) {
          this.speedUp();
          throw error;
        }
        if (Date.now() - (this.refusedSince ??= Date.now()) > GIVE_UP_AFTER_MS) throw error;
        // Requests that were in flight together slow the pace only once.
        if (sentUnder === this.slowdowns) this.slowDown();
      }
    }
  }

  private speedUp(): void {
    this.refusedSince = undefined;
    this.perSecond = this.perSecond > MAX_RATE ? Infinity : this.perSecond * 1.02 + 0.05;
  }

  private slowDown(): void {
    this.slowdowns++;
    this.perSecond = Math.max(MIN_RATE, Math.min(FIRST_RATE / 0.7, this.perSecond) * 0.7);
    this.nextAt = Date.now() + 1_000 / this.perSecond;
  }

  private release(): void {
    const { write, read } = this.waiting;
    while (write.length + read.length > 0 && Date.now() >= this.nextAt) {
      const readsTurn = write.length === 0 || (read.length > 0 && this.writesInARow >= WRITES_PER_READ);
      this.writesInARow = readsTurn ? 0 : this.writesInARow + 1;
      const waiter = (readsTurn ? read : write).shift();
      // A request that was stopped must not use up the turn of an undo behind it.
      if (!waiter || waiter.signal.aborted) continue;
      this.nextAt = Date.now() + 1_000 / this.perSecond;
      waiter.proceed();
    }
    clearTimeout(this.timer);
    if (write.length + read.length > 0)
      this.timer = setTimeout(() => this.release(), Math.ceil(this.nextAt - Date.now()));
  }
}
