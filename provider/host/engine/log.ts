import { logToEngine } from "./client";
import { redact } from "./secrets";
import type { Reporter } from "../schedule/task";

/** Pulumi's display reads `<{%…%}>` as a colour code, and a terminal obeys control characters. */
export function displayable(text: string): string {
  return redact(text)
    .replaceAll("<{%", "<{ %")
    .replace(/[^\P{Cc}\n]/gu, " ");
}

/** A resource's row in Pulumi's display. Messages go out in order, and none twice running. */
export class Row implements Reporter {
  private sent = Promise.resolve();
  private shown = "";
  private shownAt = 0;
  private readonly logged = new Set<string>();

  constructor(private readonly urn: string) {}

  progress(status: string): void {
    // Each status is a line of a CI log, so one in which only a clock has moved is shown once a minute.
    const withoutTimes = (text: string) => text.replace(/\b(\d+(ms|[hms]))+\b/g, "");
    const isRecent = Date.now() - this.shownAt < 60_000;
    if (status === this.shown || (isRecent && withoutTimes(status) === withoutTimes(this.shown))) return;
    this.shown = status;
    this.shownAt = Date.now();
    this.sent = this.sent.then(() => logToEngine(this.urn, "progress", displayable(status).replaceAll("\n", " ")));
  }

  warn(message: string): void {
    this.logOnce("warning", message);
  }

  inform(message: string): void {
    this.logOnce("info", message);
  }

  private logOnce(kind: "info" | "warning", message: string): void {
    if (this.logged.has(message)) return;
    this.logged.add(message);
    this.sent = this.sent.then(() => logToEngine(this.urn, kind, displayable(message)));
  }

  /** The last status would otherwise stay on the row after the step has ended. */
  close(): Promise<void> {
    this.progress("");
    return this.sent;
  }
}
