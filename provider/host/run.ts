import { setMaxListeners } from "node:events";
import { followEngine } from "./engine/client";
import { Resources } from "./resources";

/** All that the provider process remembers of the one `pulumi` command that it serves. */
class Run {
  private readonly stopping = new AbortController();
  /** Fires on Ctrl-C or SIGTERM. */
  readonly signal: AbortSignal = this.stopping.signal;
  readonly resources = new Resources();
  /** Only the program knows, so this is false until the first check. */
  isPreview = false;
  private hasBegun = false;

  constructor() {
    // Every waiting resource listens.
    setMaxListeners(0, this.signal);
  }

  /** The dynamic host configures each lifecycle before its first call. */
  begin(): void {
    if (!this.hasBegun) followEngine(() => this.stop());
    this.hasBegun = true;
  }

  stop(): void {
    this.stopping.abort();
  }
}

export const run = new Run();
