// The ways in which a wait can end before its work does.

const NOTHING_CANCELLED = "Nothing was cancelled; the next run picks up from there.";

/** A wait ended before its work did; the work may still be going on. */
export class WaitCutShort extends Error {
  constructor(
    readonly why: "timeout" | "stall" | "unreadable" | "stopped",
    reason: string,
    /** The last status that the wait saw. */
    readonly status: string | undefined,
    options?: ErrorOptions & { aftermath?: string },
  ) {
    const seen = status === undefined ? "" : ` Last seen: ${withoutFullStop(status)}.`;
    super(`${reason}${seen} ${options?.aftermath ?? NOTHING_CANCELLED}`, options);
  }
}

/** The run was told to stop, by Ctrl-C or SIGTERM. Let it pass: the call must end, and start nothing more. */
export class Stopped extends WaitCutShort {
  /** @param undone A sentence for each thing that was cancelled or put back. */
  constructor(
    status?: string,
    readonly undone: readonly string[] = [],
  ) {
    const aftermath = [...undone, "The next run picks up from there."].join("\n");
    super("stopped", "The run was interrupted.", status, { aftermath });
  }
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  const { message, name } = error as Partial<Error>;
  return message || name || String(error);
}

/** For quoting a message, which may or may not end in a full stop, within a sentence. */
export function withoutFullStop(message: string): string {
  return message.replace(/\.$/, "");
}
