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

/** The name of the error that a call fails with, or "accepted". */
export const answerTo = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => "accepted",
    (error) => error.name,
  );

export const isRefused = async (call: Promise<unknown>) => (await answerTo(call)) !== "accepted";

/** Looks every two seconds, for an hour at most. */
export async function until<Value>(look: () => Promise<Value>): Promise<NonNullable<Value>> {
  for (let looks = 0; looks < 1_800; looks++) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 2_000));
  }
  throw new Error("AWS had not finished after an hour.");
}
