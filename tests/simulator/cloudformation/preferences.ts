import { integer, invalid, list, oneOf } from "./input";
import type { Switches } from "./switches";

export interface Preferences {
  FailureToleranceCount?: number;
  FailureTolerancePercentage?: number;
  MaxConcurrentCount?: number;
  MaxConcurrentPercentage?: number;
  ConcurrencyMode?: string;
  RegionConcurrencyType?: string;
  RegionOrder?: string[];
}

/** The preferences that were sent, typed, with no defaults filled in. */
export function preferencesFrom(input: any = {}, regions: string[], switches: Switches): Preferences {
  const preferences: Preferences = {
    FailureToleranceCount: integer("failureToleranceCount", input.FailureToleranceCount, 0),
    FailureTolerancePercentage: integer("failureTolerancePercentage", input.FailureTolerancePercentage, 0, 100),
    MaxConcurrentCount: integer("maxConcurrentCount", input.MaxConcurrentCount, 1),
    MaxConcurrentPercentage: integer("maxConcurrentPercentage", input.MaxConcurrentPercentage, 1, 100),
    ConcurrencyMode: oneOf(
      "concurrencyMode",
      input.ConcurrencyMode,
      "STRICT_FAILURE_TOLERANCE",
      "SOFT_FAILURE_TOLERANCE",
    ),
    RegionConcurrencyType: oneOf("regionConcurrencyType", input.RegionConcurrencyType, "SEQUENTIAL", "PARALLEL"),
    RegionOrder: list(input.RegionOrder),
  };
  for (const name of ["FailureTolerance", "MaxConcurrent"] as const) {
    if (preferences[`${name}Count`] !== undefined && preferences[`${name}Percentage`] !== undefined) {
      throw invalid(`Exactly one of ${name}Count or ${name}Percentage must be specified`);
    }
  }
  const order = preferences.RegionOrder;
  if (switches.regionOrderMustMatch && order?.length) {
    if (isParallel(preferences)) throw invalid("RegionOrder cannot be used with RegionConcurrencyType PARALLEL");
    if (regions.length > 0 && String(order.toSorted()) !== String(regions.toSorted())) {
      throw invalid("RegionOrder must list each of the operation's regions exactly once");
    }
  }
  return Object.fromEntries(Object.entries(preferences).filter(([, value]) => value !== undefined));
}

export function isParallel(preferences: Preferences): boolean {
  return preferences.RegionConcurrencyType === "PARALLEL";
}

export function toleranceOf(preferences: Preferences, accounts: number): number {
  const { FailureToleranceCount: count, FailureTolerancePercentage: percentage = 0 } = preferences;
  return count ?? Math.floor((accounts * percentage) / 100);
}

/** How many of a region's accounts may be running, given its failures so far. */
export function concurrencyOf(preferences: Preferences, accounts: number, failures: number, switches: Switches) {
  const { MaxConcurrentCount: count, MaxConcurrentPercentage: percentage = 0 } = preferences;
  const asked = count ?? Math.max(1, Math.floor((accounts * percentage) / 100));
  if (preferences.ConcurrencyMode === "SOFT_FAILURE_TOLERANCE") return asked;
  if (failures > 0 && switches.strictDropsToOneOnFailure) return 1;
  return Math.min(asked, toleranceOf(preferences, accounts) + 1 - failures);
}
