import { setMaxListeners } from "node:events";

/** All that the provider process remembers of the one `pulumi` command that it serves. */
class Run {
  private readonly stopping = new AbortController();
  /** Fires on Ctrl-C or SIGTERM. */
  readonly signal: AbortSignal = this.stopping.signal;

  constructor() {
    // Every waiting resource listens.
    setMaxListeners(0, this.signal);
  }

  stop(): void {
    this.stopping.abort();
  }
}

export const run = new Run();
