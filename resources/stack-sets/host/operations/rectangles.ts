// Which instances a call names, and which calls name exactly some instances. Pure: no AWS, no clock.
import { chunk } from "es-toolkit/array/chunk";
import { groupBy, sortedSet } from "../../../../provider";

/** One account and region, and the OU that AWS files it under (empty on a self-managed set). */
export interface Target {
  account: string;
  region: string;
  ou: string;
}

/** What one call can name: always the full product of some accounts and some regions. */
export interface Selection {
  /** With none, the accounts stand alone. */
  ous: string[];
  accounts: string[];
  /** Selects the OUs' accounts other than those listed. */
  except: boolean;
  regions: string[];
  /** The accounts are in this file, which only AWS reads. */
  url?: string;
}

const OUS_PER_CALL = 50;

export const EVERYTHING = { ous: [], accounts: [], except: true } satisfies Partial<Selection>;

const indexes = new WeakMap<readonly string[], Set<string>>();

function has(list: readonly string[], item: string): boolean {
  return indexes.getOrInsertComputed(list, () => new Set(list)).has(item);
}

export function keyOf({ account, region }: Pick<Target, "account" | "region">): string {
  return `${account}/${region}`;
}

export function isPlain({ ous, except, url }: Selection): boolean {
  return ous.length === 0 && !except && url === undefined;
}

export function isEmpty({ accounts, except, regions, url }: Selection): boolean {
  return regions.length === 0 || (accounts.length === 0 && !except && url === undefined);
}

/** Every target of a plain selection. */
export function productOf({ accounts, regions }: Selection): Target[] {
  return regions.flatMap((region) => accounts.map((account) => ({ account, region, ou: "" })));
}

/** `undefined` where it depends on the organization's shape or on the content of a file. */
export function covers({ ous, accounts, except, regions, url }: Selection, target: Target): boolean | undefined {
  if (!has(regions, target.region)) return false;
  if (url !== undefined) return undefined;
  if (has(accounts, target.account) === except) return false;
  return reachAnyOu(ous) || has(ous, target.ou) || undefined;
}

/** None is named, or the root is. */
function reachAnyOu(ous: readonly string[]): boolean {
  return ous.length === 0 || ous.some((ou) => ou.startsWith("r-"));
}

/** Whether two selections certainly or probably share an instance. Whether OUs below the root nest is left to AWS. */
export function overlap(a: Selection, b: Selection): boolean {
  if (!shareRegion(a, b)) return false;
  if (!reachAnyOu(a.ous) && !reachAnyOu(b.ous) && !a.ous.some((ou) => has(b.ous, ou))) return false;
  if (a.url !== undefined || b.url !== undefined || (a.except && b.except)) return true;
  const [finite, other] = a.except ? [b, a] : [a, b];
  return finite.accounts.some((account) => has(other.accounts, account) !== other.except);
}

export function shareRegion(a: Selection, b: Selection): boolean {
  return a.regions.some((region) => has(b.regions, region));
}

/** A selection less the accounts that another selects, in all its regions. */
export function withoutAccounts(
  from: Selection,
  { accounts, except }: Pick<Selection, "accounts" | "except">,
): Selection {
  if (!from.except) return { ...from, accounts: from.accounts.filter((account) => has(accounts, account) === except) };
  if (!except) return { ...from, accounts: sortedSet([...from.accounts, ...accounts]) };
  return { ...from, except: false, accounts: accounts.filter((account) => !has(from.accounts, account)) };
}

/** A selection less some targets, as one selection for each region. */
export function without(selection: Selection, targets: readonly Target[]): Selection[] {
  const byRegion = groupBy(targets, ({ region }) => region);
  return selection.regions.map((region) => {
    const accounts = byRegion.get(region)?.map(({ account }) => account) ?? [];
    return { ...withoutAccounts(selection, { accounts, except: false }), regions: [region] };
  });
}

/**
 * Selections of these targets and no others, one for each region.
 * @param throughOus A service-managed set creates and deletes only through OUs, though it updates bare accounts.
 */
export function exactly(targets: readonly Target[], throughOus: boolean): Selection[] {
  return [...groupBy(targets, ({ region }) => region)].map(([region, here]) => ({
    ous: throughOus ? sortedSet(here.map(({ ou }) => ou).filter(Boolean)) : [],
    accounts: sortedSet(here.map(({ account }) => account)),
    except: false,
    regions: [region],
  }));
}

/** Equal for selections that differ only in region. */
export function accountsKey({ ous, accounts, except, url }: Selection): string {
  return JSON.stringify([ous, except, url, accounts]);
}

/** Few calls, within AWS's limits, that together name what the selections do, and keep to a region order. */
export function intoCalls(selections: readonly Selection[], regionOrder: readonly string[] = []): Selection[] {
  const rank = rankIn(regionOrder);
  const singles = selections
    .filter((selection) => !isEmpty(selection))
    .flatMap((selection) => {
      const key = accountsKey(selection);
      return selection.regions.map((region) => ({ selection, key, region }));
    })
    .sort((a, b) => rank(a.region) - rank(b.region));
  const calls: (Selection & { lastRank: number })[] = [];
  const latest = new Map<string, number>();
  for (const { selection, key, region } of singles) {
    const index = latest.get(key) ?? calls.length;
    // Joining an earlier call would overtake the calls after it.
    const overtakes = calls.slice(index + 1).some(({ lastRank }) => lastRank < rank(region));
    const call = overtakes ? undefined : calls[index];
    if (call) Object.assign(call, { regions: [...call.regions, region], lastRank: rank(region) });
    else latest.set(key, calls.push({ ...selection, regions: [region], lastRank: rank(region) }) - 1);
  }
  return calls.flatMap(({ lastRank, ...call }) =>
    call.ous.length === 0 ? [call] : chunk(call.ous, OUS_PER_CALL).map((ous) => ({ ...call, ous })),
  );
}

/** Deals calls into rounds in which no two share a region. */
export function inDistinctRegions(calls: readonly Selection[]): Selection[][] {
  const rounds: Selection[][] = [];
  for (const call of calls) {
    const round = rounds.find((others) => !others.some((other) => shareRegion(call, other)));
    if (round) round.push(call);
    else rounds.push([call]);
  }
  return rounds;
}

export function rankIn(regionOrder: readonly string[]): (region: string) => number {
  return (region) => (has(regionOrder, region) ? regionOrder.indexOf(region) : regionOrder.length);
}

/** The one selection of items that `rectangles` has grouped. */
export function union([first, ...others]: readonly [Selection, ...Selection[]]): Selection {
  const all = [first, ...others];
  return {
    ...first,
    accounts: sortedSet(all.flatMap(({ accounts }) => accounts)),
    regions: [...new Set(all.flatMap(({ regions }) => regions))],
  };
}

/**
 * Groups items that share no instance, so that each group's union is a product with nothing added.
 * @param acrossAccounts Whether lists of different accounts may join, or only different regions.
 */
export function rectangles<Item extends { selection: Selection }>(
  items: readonly Item[],
  acrossAccounts: boolean,
): Item[][] {
  type Group = { selection: Selection; items: Item[] };
  const join = (groups: Group[], keyFor: (selection: Selection) => string): Group[] =>
    [...groupBy(groups, ({ selection }) => keyFor(selection)).values()].map(([first, ...others]) => ({
      selection: union([first.selection, ...others.map(({ selection }) => selection)]),
      items: [first, ...others].flatMap((group) => group.items),
    }));
  // Exclusions and files cannot be added up.
  const regionsKey = (selection: Selection) =>
    JSON.stringify([
      selection.except || selection.url !== undefined ? accountsKey(selection) : selection.ous,
      selection.regions.toSorted(),
    ]);

  const singles = items.map((item) => ({ selection: item.selection, items: [item] }));
  let best = join(singles, accountsKey);
  if (acrossAccounts) {
    const [regionsFirst, accountsFirst] = [join(best, regionsKey), join(join(singles, regionsKey), accountsKey)];
    best = accountsFirst.length < regionsFirst.length ? accountsFirst : regionsFirst;
  }
  return best.map((group) => group.items);
}
