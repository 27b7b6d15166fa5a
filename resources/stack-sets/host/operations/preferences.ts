// What a user's preferences mean for merging, and how they are put to AWS.
import type { StackSetOperationPreferences } from "@aws-sdk/client-cloudformation";
import type { BaseContext, Preferences } from "../../../../provider";
import { rankIn } from "./rectangles";

/** The fields that AWS takes. */
export const ROLLOUT_FIELDS = [
  "maxConcurrentCount",
  "maxConcurrentPercentage",
  "failureToleranceCount",
  "failureTolerancePercentage",
  "concurrencyMode",
  "regionConcurrencyType",
  "regionOrders",
] as const;

export function isParallel({ regionConcurrencyType }: Preferences): boolean {
  return regionConcurrencyType === "PARALLEL";
}

export function setsTolerance({ failureToleranceCount, failureTolerancePercentage }: Preferences): boolean {
  return (failureToleranceCount ?? failureTolerancePercentage) !== undefined;
}

export function regionOrderOf(preferences: Preferences): string[] {
  return isParallel(preferences) ? [] : (preferences.regionOrders ?? []);
}

/** The user has said how fast to go, so no default applies. */
export function setsPace(preferences: Preferences): boolean {
  const { maxConcurrentCount, maxConcurrentPercentage, concurrencyMode } = preferences;
  return setsTolerance(preferences) || (maxConcurrentCount ?? maxConcurrentPercentage ?? concurrencyMode) !== undefined;
}

/** So many accounts at once, unless the user has set a pace. With no tolerance, the first failure still stops the rest. */
export function atWidth(preferences: Preferences, accounts: number | "all"): Preferences {
  if (setsPace(preferences)) return preferences;
  const width = accounts === "all" ? { maxConcurrentPercentage: 100 } : { maxConcurrentCount: accounts };
  return { ...preferences, ...width, concurrencyMode: "SOFT_FAILURE_TOLERANCE" };
}

/** The width of a change that no canary has gone ahead of. */
export const WIDTH_WITHOUT_WAVES = 10;

/** How many of these accounts AWS deploys to at once, in each region. */
export function concurrencyOf(preferences: Preferences, accounts: number): number {
  const { maxConcurrentPercentage = 0, maxConcurrentCount = Math.floor((accounts * maxConcurrentPercentage) / 100) } =
    preferences;
  return Math.max(1, Number(strictCap(preferences, accounts) ?? maxConcurrentCount));
}

/** The user set a limit or an order, which must hold for everything that it applies to, merged or not. */
export function isPaced(preferences: Preferences): boolean {
  const { maxConcurrentCount, maxConcurrentPercentage, regionConcurrencyType } = preferences;
  return (
    haltsTogether(preferences) ||
    (maxConcurrentCount ?? maxConcurrentPercentage) !== undefined ||
    regionConcurrencyType === "SEQUENTIAL"
  );
}

/** The user means one instance's failure to stop others. */
export function haltsTogether(preferences: Preferences): boolean {
  return setsTolerance(preferences) || regionOrderOf(preferences).length > 0;
}

/** The preferences with another failure tolerance, as a count. */
export function tolerating(preferences: Preferences, failureToleranceCount: number): Preferences {
  const { failureTolerancePercentage, ...others } = preferences;
  return { ...others, failureToleranceCount };
}

/** For trying again only what failed within a tolerance, none of which may halt anything now. */
export function toleratingAll(preferences: Preferences, accounts: number): Preferences {
  return tolerating(preferences, Math.max(preferences.failureToleranceCount ?? 0, accounts));
}

/** For a call to a few of so many accounts. As a share of the few, the user's tolerance would round down to none. */
export function forPartOf(preferences: Preferences, accounts: number): Preferences {
  const share = preferences.failureTolerancePercentage;
  return share ? tolerating(preferences, Math.floor((accounts * share) / 100)) : preferences;
}

/** @param regions Those of the call: AWS does not say how it takes an order that lists more or fewer. */
export function toSdk(preferences: Preferences, regions: readonly string[]): StackSetOperationPreferences | undefined {
  if (ROLLOUT_FIELDS.every((field) => preferences[field] === undefined)) return undefined;
  const order = regionOrderOf(preferences);
  const rank = rankIn(order);
  return {
    MaxConcurrentCount: preferences.maxConcurrentCount,
    MaxConcurrentPercentage: preferences.maxConcurrentPercentage,
    FailureToleranceCount: preferences.failureToleranceCount,
    FailureTolerancePercentage: preferences.failureTolerancePercentage,
    ConcurrencyMode: preferences.concurrencyMode,
    RegionConcurrencyType: preferences.regionConcurrencyType,
    RegionOrder: order.length > 0 && regions.length > 0 ? regions.toSorted((a, b) => rank(a) - rank(b)) : undefined,
  };
}

const warned = new Set<string>();

/** Every instance of a set inherits its preferences, and one warning is enough. */
export function warnOncePerSet(context: BaseContext, setName: string | undefined, message: string): void {
  const key = `${setName} ${message}`;
  if (!warned.has(key)) context.warn(message);
  warned.add(key);
}

/**
 * Ways in which preferences will not do what they seem to.
 * @param accounts How many accounts an operation will have, if that is known.
 */
export function pitfallsOf(preferences: Preferences, accounts?: number): string[] {
  const pitfalls = [];
  const cap = strictCap(preferences, accounts);
  if (cap) {
    pitfalls.push(
      `the effective concurrency is ${cap}, because AWS runs at most the failure tolerance plus 1 accounts at once. ` +
        `Raise the tolerance, or set concurrencyMode to "SOFT_FAILURE_TOLERANCE".`,
    );
  }
  if (isParallel(preferences) && preferences.regionOrders?.length) {
    pitfalls.push(`regionOrders has no effect under regionConcurrencyType "PARALLEL". Remove one of them.`);
  }
  return pitfalls;
}

function strictCap(preferences: Preferences, accounts?: number): string | undefined {
  if (preferences.concurrencyMode === "SOFT_FAILURE_TOLERANCE") return undefined;
  const { maxConcurrentPercentage: wantedShare, failureTolerancePercentage: toleratedShare } = preferences;
  if (wantedShare && toleratedShare && !accounts) {
    return wantedShare > toleratedShare ? `${toleratedShare}% of the accounts plus 1` : undefined;
  }
  const shareOf = (percentage: number) => (percentage === 0 ? 0 : Math.floor(((accounts ?? NaN) * percentage) / 100));
  const tolerated = preferences.failureToleranceCount ?? shareOf(toleratedShare ?? 0);
  // Of an unknown number of accounts, a share is taken to mean more than one.
  const wanted = preferences.maxConcurrentCount ?? (wantedShare ? (accounts ? shareOf(wantedShare) : 2) : 1);
  return wanted > tolerated + 1 ? String(tolerated + 1) : undefined;
}
