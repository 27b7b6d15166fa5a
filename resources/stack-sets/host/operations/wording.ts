// How instances are put to the user, in messages and outputs.
import { listed } from "../../../../provider";
import type { FailedInstance } from "../../args";
import type { StackInstance } from "./stack-instance";
import { keyOf, type Target } from "./rectangles";

export function failedInstances(
  instances: readonly StackInstance[],
  redact: (text: string) => string,
): FailedInstance[] {
  return instances.map(({ account, region, reason = "" }) => ({ accountId: account, region, reason: redact(reason) }));
}

export function named(targets: readonly Target[]): string {
  return listed(targets.map(keyOf));
}

export function counted(count: number): string {
  return `${count} instance${count === 1 ? "" : "s"}`;
}

/** One line for each target, with AWS's reason. */
export function withReasons(failures: readonly (Target & { reason?: string })[]): string {
  const lines = failures.map((failure) => `\n  ${keyOf(failure)}: ${failure.reason ?? "AWS gave no reason"}`);
  return `${listed(lines, 20, "")}\n`;
}
