// What a failed AWS call says about itself.
import type { SdkError } from "@smithy/types";
import { Stopped } from "../schedule/cut-short";

/** The run was stopped before any attempt at a write could take effect. After a plain `Stopped`, one may have. */
export class StoppedBeforeWrite extends Stopped {}

/** Whether the failed call was sent before without an answer, so that this error may be the echo of a success. */
export function wasResent(error: unknown): boolean {
  return ((error as SdkError).$metadata?.attempts ?? 1) > 1;
}

/** Whether the call is known to have done nothing: AWS's answer proves it, or it was never sent. */
export function wasRefused(error: unknown): boolean {
  if (error instanceof StoppedBeforeWrite) return true;
  return ((error as SdkError).$metadata?.httpStatusCode ?? 500) < 500 && !wasResent(error);
}

/** Whether an error is one of these, by the SDK's name for it. */
export function isAwsError(error: unknown, ...names: string[]): boolean {
  return names.includes((error as Error).name);
}

/** For `.catch`: turns the named errors into `undefined`. */
export function ignoring(...names: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!isAwsError(error, ...names)) throw error;
    return undefined;
  };
}
