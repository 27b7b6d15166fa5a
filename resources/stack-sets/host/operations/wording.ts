// How instances are put to the user, in messages and outputs.
import { groupBy, listed } from "../../../../provider";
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

/** "206 stacks in 103 accounts (eu-west-1, us-east-1)", with a count for each region if they differ. */
export function stacksIn(targets: readonly Target[]): string {
  const accounts = new Set(targets.map(({ account }) => account)).size;
  const byRegion = [...groupBy(targets, ({ region }) => region)].sort(([a], [b]) => a.localeCompare(b));
  const isEven = byRegion.every(([, here]) => here.length === accounts);
  const regions = byRegion.map(([region, here]) => (isEven ? region : `${here.length} in ${region}`));
  const stacks = targets.length === 1 ? "1 stack" : `${targets.length} stacks`;
  return `${stacks} in ${accounts === 1 ? `account ${targets[0]?.account}` : `${accounts} accounts`} (${regions.join(", ")})`;
}

type Failure = Target & { reason?: string };

/** What AWS makes up anew for each request or stack: ids with a label, UUIDs, and the endings of generated names. */
const GENERATED_ID =
  /(?<=(?:[Rr]equest ?(?:I[Dd]|Token)|Host ?I[Dd]): ?)[\w+/=-]+|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|(?<=-)(?=[A-Za-z]*\d)[A-Za-z0-9]{12,13}\b/g;

const MOST_CAUSES = 20;

export function withoutGeneratedIds(text: string): string {
  return text.replace(GENERATED_ID, "...");
}

export function causeOf({ account, region, reason = "" }: Failure): string {
  return withoutGeneratedIds(reason.replaceAll(account, "").replaceAll(region, ""));
}

/** AWS's reasons, each distinct cause once, the commonest first. */
export function withReasons(failures: readonly Failure[]): string {
  const causes = [...groupBy(failures, causeOf).values()].sort((a, b) => b.length - a.length);
  const lines = causes.slice(0, MOST_CAUSES).map((alike) => {
    const example = `${keyOf(alike[0])}: ${alike[0].reason ?? "AWS gave no reason"}`;
    if (alike.length === 1) return example;
    const byRegion = [...groupBy(alike, ({ region }) => region)].map(([region, here]) => `${here.length} in ${region}`);
    const others = listed(alike.slice(1).map(keyOf), 3);
    return `${counted(alike.length)} (${byRegion.join(", ")}), such as ${example}\n    Also ${others}`;
  });
  const rest = causes.slice(MOST_CAUSES);
  if (rest.length > 0) lines.push(`${counted(rest.flat().length)} more, from other causes: ${named(rest.flat())}`);
  return `${lines.map((line) => `\n  ${line}`).join("")}\n`;
}
