// Which instances go in which wave.
import { partition } from "es-toolkit/array/partition";
import { sortBy } from "es-toolkit/array/sortBy";
import { sum } from "es-toolkit/math/sum";
import { sumBy } from "es-toolkit/math/sumBy";
import { groupBy, resolvePreferences, sortedSet, type Preferences } from "../../../../provider";
import { atWidth, concurrencyOf, isParallel, setsPace } from "./preferences";
import type { Target } from "./rectangles";

/** One entry of `rollout`. */
export interface Wave {
  accountCount?: number;
  accountPercentage?: number;
  accounts?: string[];
  organizationalUnitIds?: string[];
  regions?: string[];
  operationPreferences?: Preferences;
  bakeTime?: string;
}

/** The accounts in each wave's OUs, at any depth, for the waves where the organization was asked. */
export type AccountsOfWaves = ReadonlyMap<Wave, ReadonlySet<string>>;

/** Up to this many accounts, the extra operations would cost what the waves gain. */
const TOO_FEW_FOR_WAVES = 3;

/** One account, a tenth, then the rest. There are none for a user who has set a pace. */
export function defaultWaves(preferences: Preferences, targets: readonly Target[]): Wave[] {
  const accounts = new Set(targets.map(({ account }) => account)).size;
  if (setsPace(preferences) || accounts <= TOO_FEW_FOR_WAVES) return [];
  // With all regions at once, a whole account would be many stacks.
  const regions = isParallel(preferences) ? sortedSet(targets.map(({ region }) => region)).slice(0, 1) : undefined;
  return [
    { accountCount: 1, regions },
    ...(accounts > 10 ? [{ accountPercentage: 10 }] : []),
    { accountPercentage: 100 },
  ];
}

/**
 * Deals targets into one group for each wave, and a last one for the rest. Each goes to the first wave that matches it.
 * Pure: no AWS, no clock.
 * @param isSound Whether a target can show that a change works. The accounts of others are counted in last.
 */
export function intoWaves<Item extends Target>(
  waves: readonly Wave[],
  targets: readonly Item[],
  accountsOfWaves: AccountsOfWaves = new Map(),
  isSound: (target: Item) => boolean = () => true,
): Item[][] {
  const byAccount = groupBy(targets, ({ account }) => account);
  // Those with the most regions try the most, and the order is the same in every run.
  const ranked = sortBy([...byAccount], [([, own]) => -own.filter(isSound).length, ([account]) => account]);
  let rest = [...targets];
  const groups = waves.map((wave) => {
    const { accountPercentage = 0, accountCount = Math.ceil((byAccount.size * accountPercentage) / 100) } = wave;
    const due = new Set(
      rest.filter(({ region }) => wave.regions?.includes(region) ?? true).map(({ account }) => account),
    );
    const accounts =
      wave.accounts ??
      ranked
        .map(([account]) => account)
        .filter((account) => due.has(account))
        .slice(0, accountCount);
    const [members, others] = partition(rest, matcherOf({ ...wave, accounts }, accountsOfWaves.get(wave)));
    rest = others;
    return members;
  });
  return [...groups, rest];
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

/** A wave, or everything after the waves, with what it holds. */
export interface Stage<Member extends Target = Target> {
  /** For messages. Absent if there are no waves. */
  name?: string;
  /** For the progress line. */
  label: string;
  members: Member[];
  preferences: Preferences;
  bakeTime?: string;
}

/** @param groups From `intoWaves`. */
export function stagesOf<Member extends Target>(
  waves: readonly Wave[],
  groups: readonly Member[][],
  preferences: Preferences,
): Stage<Member>[] {
  return groups.map((members, index) => {
    const wave = waves[index];
    const own = wave ? preferencesOfWave(wave, preferences) : preferences;
    const isWide =
      waves.length > 0 && !setsPace(preferences) && new Set(members.map(({ account }) => account)).size > 1;
    return {
      name: wave
        ? `wave ${index + 1} of ${waves.length}`
        : waves.length > 0
          ? "the last stage, after every wave"
          : undefined,
      label: wave ? `wave ${index + 1}/${waves.length}` : waves.length > 0 ? "after the waves" : "updating",
      members,
      preferences: isWide ? atWidth(own, "all") : own,
      bakeTime: members.length > 0 ? (wave?.bakeTime ?? own.bakeTime) : undefined,
    };
  });
}

/** "Waves: 1 account, then 11, then 91; one region at a time." Nothing, unless there are several. */
export function wavesInWords(stages: readonly Stage[]): string[] {
  const used = stages.filter(({ members }) => members.length > 0);
  if (used.length < 2) return [];
  const accountsIn = (members: readonly Target[]) => new Set(members.map(({ account }) => account)).size;
  const accounts = used.map(({ members }) => accountsIn(members));
  // Waves by region come back to the same accounts, so only their stacks tell them apart.
  const byAccount = sum(accounts) === accountsIn(used.flatMap(({ members }) => members));
  const [first, ...others] = byAccount ? accounts : used.map(({ members }) => members.length);
  const sizes = [`${first} ${byAccount ? "account" : "stack"}${first === 1 ? "" : "s"}`, ...others].join(", then ");
  return [
    `Waves: ${sizes}; ${used.every(({ preferences }) => isParallel(preferences)) ? "all regions at once" : "one region at a time"}.`,
  ];
}

/** AWS runs no more stacks of one set than this at once. */
const MOST_AT_ONCE = 100;

/** How many stacks the stages deploy one after another, which is what their time goes by. */
export function stacksInSequence(stages: readonly Stage[]): number {
  return sumBy(stages, ({ members, preferences }) => {
    const byRegion = [...groupBy(members, ({ region }) => region).values()];
    const rounds = byRegion.map(({ length }) =>
      Math.ceil(length / Math.min(concurrencyOf(preferences, length), MOST_AT_ONCE)),
    );
    return isParallel(preferences) ? Math.max(Math.ceil(members.length / MOST_AT_ONCE), ...rounds) : sum(rounds);
  });
}
