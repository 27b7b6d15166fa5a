// Which instances go in which wave.
import { groupBy, resolvePreferences, type Preferences } from "../../../../provider";
import type { Target } from "./rectangles";

/** One entry of `rollout`. */
export interface Wave {
  accounts?: string[];
  organizationalUnitIds?: string[];
  regions?: string[];
  operationPreferences?: Preferences;
  bakeTime?: string;
}

/** The accounts in each wave's OUs, at any depth, for the waves where the organization was asked. */
export type AccountsOfWaves = ReadonlyMap<Wave, ReadonlySet<string>>;

/**
 * Deals targets into one group for each wave, and a last one for the rest. Each goes to the first wave that matches it.
 * Pure: no AWS, no clock.
 */
export function intoWaves<Item extends Target>(
  waves: readonly Wave[],
  targets: readonly Item[],
  accountsOfWaves: AccountsOfWaves = new Map(),
): Item[][] {
  const tests = [...waves.map((wave) => matcherOf(wave, accountsOfWaves.get(wave))), () => true];
  const groups = groupBy(targets, (target) => tests.find((matches) => matches(target)));
  return tests.map((matches) => groups.get(matches) ?? []);
}

function matcherOf(wave: Wave, inOus: ReadonlySet<string> | undefined): (target: Target) => boolean {
  const { organizationalUnitIds: ous = [], regions } = wave;
  const accounts = new Set(wave.accounts);
  const isRoot = ous.some((ou) => ou.startsWith("r-"));
  return ({ account, region, ou }) =>
    (regions?.includes(region) ?? true) &&
    (isRoot || accounts.has(account) || ous.includes(ou) || (inOus?.has(account) ?? false));
}

/** A wave's own tolerance is the only one that counts for it: any other failure must halt the rollout. */
export function preferencesOfWave({ operationPreferences }: Wave, ofTheSet: Preferences): Preferences {
  const { failureToleranceCount, failureTolerancePercentage, ...inherited } = ofTheSet;
  return resolvePreferences([operationPreferences, inherited]);
}
