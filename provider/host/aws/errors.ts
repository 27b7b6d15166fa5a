// What a failed AWS call says about itself.
import type { SdkError } from "@smithy/types";

/** Whether the failed call was sent before without an answer, so that this error may be the echo of a success. */
export function wasResent(error: unknown): boolean {
  return ((error as SdkError).$metadata?.attempts ?? 1) > 1;
}

/** Whether AWS's answer proves that the call did nothing. */
export function wasRefused(error: unknown): boolean {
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
