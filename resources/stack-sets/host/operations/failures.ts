import type { BaseContext } from "../../../../provider";
import type { StackInstance } from "./stack-instance";
import { counted, named, withReasons } from "./wording";

/** The last step of a create or update, once state is safe: says what the user's tolerance and AWS let pass. */
export function reportTolerated(
  context: BaseContext,
  failed: readonly StackInstance[],
  suspended: readonly StackInstance[],
): void {
  if (suspended.length > 0) context.warn(`AWS skips ${named(suspended)}, because the account is suspended.`);
  if (failed.length === 0) return;
  const message = `${counted(failed.length)} failed within the tolerance:${withReasons(failed)}The next pulumi up tries again.`;
  if (context.preferences.failOnToleratedFailures) throw new Error(`${message} (failOnToleratedFailures is set.)`);
  context.warn(message);
}
