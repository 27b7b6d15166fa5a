import { setMaxListeners } from "node:events";
import { Resources } from "./resources";

/** All that the provider process remembers of the one `pulumi` command that it serves. */
class Run {
  private readonly stopping = new AbortController();
  /** Fires on Ctrl-C or SIGTERM. */
  readonly signal: AbortSignal = this.stopping.signal;
  readonly resources = new Resources();
  /** Only the program knows, so this is false until the first check. */
  isPreview = false;

  constructor() {
    // Every waiting resource listens.
    setMaxListeners(0, this.signal);
  }

  stop(): void {
    this.stopping.abort();
  }
}

export const run = new Run();
