import { AsyncLocalStorage } from "node:async_hooks";
import type { Settings } from "../settings";

/** Each makes what it needs with the plain SDK, and returns the value of its switch that matches what it saw. */
export type Probes<Bench> = Record<string, (bench: Bench) => Promise<unknown>>;

/** What a probe works on: things of its own, which `close` removes. */
export type Open<Bench> = (settings: Settings, name: string) => Bench & { close(): Promise<void> };

/** The question cannot be put to this account. The message completes "not checked, since". */
export class NotChecked extends Error {}

export function needs<Value>(value: Value | undefined, option: string): Value {
  if (value === undefined) throw new NotChecked(`it needs ${option}`);
  return value;
}

/** Errors that say nothing about the question. */
const BESIDE_THE_POINT = /AccessDenied|Unauthorized|Token|Credentials|Signature|Throttl|RequestLimit/;

/** The name of the error that AWS refuses a call with, or "accepted". */
export const answerTo = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => "accepted",
    (error) => {
      if (!(error.$metadata?.httpStatusCode < 500) || BESIDE_THE_POINT.test(error.name)) throw error;
      return error.name;
    },
  );

export const isRefused = async (call: Promise<unknown>) => (await answerTo(call)) !== "accepted";

/** Ctrl-C ends a probe's waits, but not those of its cleaning up. */
export const interruption = new AsyncLocalStorage<AbortSignal | undefined>();

/** Looks every two seconds, for an hour at most. */
export async function until<Value>(look: () => Promise<Value>): Promise<NonNullable<Value>> {
  for (let looks = 0; looks < 1_800; looks++) {
    interruption.getStore()?.throwIfAborted();
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 2_000));
  }
  throw new Error("AWS had not finished after an hour.");
}
