// The calls that create what a plan finds lacking, and nothing else. Pure: no AWS, no clock.
import { difference } from "es-toolkit/array/difference";
import { intersection } from "es-toolkit/array/intersection";
import { uniqBy } from "es-toolkit/array/uniqBy";
import { listed, sortedSet } from "../../../../provider";
import {
  covers,
  exactly,
  isEmpty,
  isPlain,
  keyOf,
  productOf,
  without,
  type Selection,
  type Target,
} from "../operations/rectangles";
import type { StackInstance } from "../operations/stack-instance";
import { coveredBy, type Organization } from "./coverage";
import type { InstancePlan, Observed } from "./plan";
import { unionRefusal } from "./schema";

/** It leaves out an `accountsUrl` that AWS has yet to read. */
export function planAdditions(
  { missing, cancelled, unrequested }: InstancePlan,
  wanted: readonly Selection[],
  observed: Observed,
  organization: Organization,
): Selection[] {
  if (!observed.isServiceManaged) return exactly([...missing, ...cancelled], false);
  const unmade = new Set(cancelled);
  const made = observed.instances.filter((instance) => !unmade.has(instance));
  const additions = unrequested.flatMap((part) => gapsIn(organization, part, made));
  const notYetAdded = (targets: readonly Target[], need: "required" | "if readable") => {
    const added = new Set(coveredBy(organization, additions, targets, need));
    return targets.filter((target) => !added.has(target));
  };

  for (const selection of wanted.filter(({ ous, url }) => ous.length > 0 && url === undefined)) {
    const lacking = [...missing, ...cancelled].filter((target) => mayCover(organization, selection, target));
    additions.push(
      ...exactly(notYetAdded(lacking, "if readable"), false).map((part) => ({ ...part, ous: selection.ous })),
    );
  }
  const listedGaps = wanted.filter(isPlain).flatMap((selection) => gapsIn(organization, selection, made));
  const ous = wanted.flatMap((selection) => selection.ous);
  const ofUnion = notYetAdded(listedGaps.flatMap(productOf), "required");
  return [...additions, ...throughOwnOus(organization, ofUnion, ous, observed.autoDeploys)];
}

/** A selection less the instances that it already has. */
export function gapsIn(
  organization: Organization,
  selection: Selection,
  existing: readonly StackInstance[],
): Selection[] {
  return without(selection, coveredBy(organization, [selection], existing, "if readable"));
}

function mayCover(organization: Organization, selection: Selection, target: Target): boolean {
  return covers(selection, target) ?? organization.accountsIfReadable(selection.ous)?.has(target.account) ?? true;
}

/** AWS refuses UNION on create, so each listed account that the OUs do not supply is picked from its own OU. */
function throughOwnOus(
  organization: Organization,
  targets: Target[],
  ous: string[],
  autoDeploys: boolean,
): Selection[] {
  if (targets.length === 0) return [];
  const inside = organization.accountsIn(ous);
  const outside = sortedSet(targets.map(({ account }) => account)).filter((account) => !inside.has(account));
  if (outside.length > 0 && autoDeploys) throw new Error(`deploymentTargets: ${unionRefusal(listed(outside))}.`);
  const ousOf = (account: string) => (inside.has(account) ? ous : [organization.parentOf(account)]);
  return exactly(
    targets.flatMap((target) => ousOf(target.account).map((ou) => ({ ...target, ou }))),
    true,
  );
}

/**
 * The stacks that some additions will create, and the additions for which only AWS can tell.
 * @param managementAccount A service-managed set passes it over.
 */
export function additionsIn(additions: readonly Selection[], organization: Organization, managementAccount?: string) {
  const uncounted: Selection[] = [];
  const created = additions
    .filter((part) => !isEmpty(part))
    .flatMap((part) => {
      const { ous, accounts, except, url } = part;
      const members = ous.map((ou) => [ou, organization.accountsIfReadable([ou])] as const);
      if (url !== undefined || members.some(([, found]) => !found)) {
        // Without the organization, a list of accounts in one OU still says where each goes.
        if (url === undefined && !except && ous.length === 1)
          return productOf(part).map((target) => ({ ...target, ou: ous[0] ?? "" }));
        uncounted.push(part);
        return [];
      }
      if (ous.length === 0) return productOf(part);
      return members.flatMap(([ou, found = []]) => {
        const chosen = (except ? difference : intersection)([...found], accounts);
        return productOf({ ...part, accounts: chosen }).map((target) => ({ ...target, ou }));
      });
    });
  return { created: uniqBy(created, keyOf).filter(({ account }) => account !== managementAccount), uncounted };
}
