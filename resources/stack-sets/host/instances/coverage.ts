// Which stack instances a resource's targets cover. Pure: no AWS, no clock.
import { isDeepStrictEqual } from "node:util";
import { covers, isEmpty, withoutAccounts, type Selection, type Target } from "../operations/rectangles";

/** What is known of the organization. Planners ask only where the stack instances themselves cannot tell. */
export interface Organization {
  /** The accounts in these OUs, at any depth. Throws if the organization cannot be read. */
  accountsIn(ous: readonly string[]): ReadonlySet<string>;
  /** The same, where the OU that AWS files an instance under is a safe second best. */
  accountsIfReadable(ous: readonly string[]): ReadonlySet<string> | undefined;
  parentOf(account: string): string;
}

/**
 * The targets that any of the selections covers, through nested OUs too.
 * @param need With "if readable", a target that only an unreadable organization could place counts as not covered.
 */
export function coveredBy<Item extends Target>(
  organization: Organization,
  selections: readonly Selection[],
  targets: readonly Item[],
  need: "required" | "if readable",
): Item[] {
  const isInOus = (selection: Selection, target: Target) => {
    if (selection.url !== undefined || covers(selection, target) === false) return false;
    const { ous } = selection;
    return (need === "required" ? organization.accountsIn(ous) : organization.accountsIfReadable(ous))?.has(
      target.account,
    );
  };
  return targets.filter(
    (target) => isCertainlyCovered(selections, target) || selections.some((selection) => isInOus(selection, target)),
  );
}

/** It is listed, or AWS files it under one of the OUs. */
export function isCertainlyCovered(selections: readonly Selection[], target: Target): boolean {
  return selections.some((selection) => covers(selection, target));
}

/** What some selections name and others do not. OUs are compared by id, so a parent does not stand for its child. */
export function subtract(selections: readonly Selection[], others: readonly Selection[]): Selection[] {
  return others.reduce((rest, other) => rest.flatMap((selection) => less(selection, other)), [...selections]);
}

function less(from: Selection, other: Selection): Selection[] {
  const namesOus = from.ous.length > 0;
  const usesFile = from.url !== undefined || other.url !== undefined;
  const isComparable = usesFile ? isSameFile(from, other) : namesOus === other.ous.length > 0;
  if (!isComparable) return [from];
  const regions = from.regions.filter((region) => other.regions.includes(region));
  const ous = from.ous.filter((ou) => other.ous.includes(ou));
  const inOtherRegions = { ...from, regions: from.regions.filter((region) => !regions.includes(region)) };
  if (usesFile) return isEmpty(inOtherRegions) ? [] : [inOtherRegions];
  const inOtherOus = { ...from, regions, ous: from.ous.filter((ou) => !ous.includes(ou)) };
  const ofOtherAccounts = { ...withoutAccounts(from, other), regions, ous };
  const parts = namesOus
    ? [inOtherRegions, inOtherOus, ofOtherAccounts].filter((part) => part.ous.length > 0)
    : [inOtherRegions, ofOtherAccounts];
  return parts.filter((part) => !isEmpty(part));
}

function isSameFile(a: Selection, b: Selection): boolean {
  return isDeepStrictEqual([a.url, a.ous, a.except], [b.url, b.ous, b.except]);
}
