// How a call to AWS ends when the run is told to stop.
import { Stopped } from "../schedule/cut-short";
import { refuseWriteIfStopped, untilStopped } from "../schedule/stop";
import { StoppedBeforeWrite, wasRefused } from "./errors";

/** With the 3 s that an undo may take, a run still ends within 5 s of Ctrl-C. */
const WAIT_FOR_REPLY_MS = 1_500;

/** One SDK call, through all its attempts and the pauses between them. */
export class StoppableCall {
  private awaitsReply = false;
  /** Attempts that were sent, and that AWS has not refused. */
  private mayHaveApplied = 0;

  constructor(
    readonly kind: "read" | "write",
    private readonly signal: AbortSignal,
  ) {}

  /** Ends at the stop, except that a write on its way gets a moment for its reply, which state needs. */
  async run<Reply>(allAttempts: () => Promise<Reply>): Promise<Reply> {
    let call: Promise<Reply> | undefined;
    try {
      return await untilStopped(this.signal, () => (call = allAttempts())).catch((error: unknown) => {
        if (error instanceof Stopped && call && this.awaitsReply) return withinGrace(call);
        throw error;
      });
    } catch (error) {
      const changedNothing = this.kind === "write" && this.mayHaveApplied === 0;
      throw error instanceof Stopped && changedNothing ? new StoppedBeforeWrite() : error;
    }
  }

  async attempt<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    if (this.kind === "read") return send();
    refuseWriteIfStopped();
    this.awaitsReply = true;
    this.mayHaveApplied++;
    try {
      return await send();
    } catch (error) {
      if (wasRefused(error)) this.mayHaveApplied--;
      throw error;
    } finally {
      this.awaitsReply = false;
    }
  }
}

function withinGrace<Reply>(call: Promise<Reply>): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Stopped()), WAIT_FOR_REPLY_MS);
    call.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
