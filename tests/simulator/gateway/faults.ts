import type { AwsError } from "../service";
import type { LoggedCall } from "./call-log";

/** The call has no effect. */
export const FAULTS_BEFORE_EFFECT = ["throttle", "500", "reset", "hang"] as const;
/** The call takes effect, but the caller gets a broken connection, a 500 or silence. */
export const FAULTS_AFTER_EFFECT = ["lost-reply", "500-after-effect", "hang-after-effect"] as const;

export type Fault = (typeof FAULTS_BEFORE_EFFECT)[number] | (typeof FAULTS_AFTER_EFFECT)[number] | AwsError;

export interface Injection {
  action?: string;
  match?: (call: LoggedCall) => boolean;
  /** How many matching calls suffer the fault: 1 unless given, `Infinity` for all. */
  times?: number;
  fault: Fault;
}

export class Injections {
  private readonly remaining = new Map<Injection, number>();

  add(injection: Injection): () => void {
    const own = { ...injection };
    this.remaining.set(own, injection.times ?? 1);
    return () => void this.remaining.delete(own);
  }

  clear(): void {
    this.remaining.clear();
  }

  take(call: LoggedCall): Fault | undefined {
    for (const [injection, times] of this.remaining) {
      const { action = call.action, match, fault } = injection;
      if (times <= 0 || action !== call.action || (match && !match(call))) continue;
      this.remaining.set(injection, times - 1);
      return fault;
    }
    return undefined;
  }
}
