import {
  hasUnknown,
  isPlainObject,
  resolvePreferences,
  stackSetPreferences,
  valueAt,
  type CheckContext,
  type Properties,
} from "../../../../provider";
import { isParallel, pitfallsOf, warnOncePerSet } from "../operations/preferences";
import { checkRegionOrder } from "../regions";
import { checkCallAs, SET_TYPE } from "../schema";
import { checkOverrides } from "../template/check";
import { checkConflictingOverrides } from "./conflicting-overrides";
import { nameOfSet, unionRefusal, type Inputs } from "./schema";

type Check = CheckContext<Inputs>;

export function check(inputs: Partial<Inputs>, context: Check, isSingle: boolean): void {
  const name = inputs.stackSetName && nameOfSet(inputs.stackSetName);
  checkTargets(inputs, context);
  checkCallAs(inputs, context);
  const imported = context.importId?.split(",")[0];
  if (name !== undefined && imported !== undefined && imported !== name) {
    context.refuse("stackSetName", `differs from the set in the import id, "${imported}"; make them agree`);
  }

  const warn = (message: string) => warnOncePerSet(context, name, `operationPreferences: ${message}`);
  const { preferences } = context;
  const accounts = (inputs.accounts?.length ?? 0) > 1 ? inputs.accounts?.length : undefined;
  pitfallsOf(preferences, accounts).forEach(warn);
  if (isSingle && !isParallel(preferences) && preferences.regionOrders?.length) {
    warn(
      "regionOrders orders the regions of one operation, and separately declared instances share one only if they " +
        "happen to arrive together. Declare them as one StackInstances, or order them with dependsOn.",
    );
  }

  // An inherited order is for all of the set's regions, so it may name others than these.
  const ownOrder = inputs.operationPreferences?.regionOrders;
  if (ownOrder && inputs.regions && !hasUnknown([ownOrder, inputs.regions])) {
    checkRegionOrder(context, preferences, inputs.regions);
  }

  const home = isSingle ? inputs.__region : inputs.region;
  checkConflictingOverrides(inputs, context, home);
  const set = context
    .claims(SET_TYPE)
    .find(({ inputs }) => name && inputs.name === name && (inputs.region ?? home) === home);
  if (!set) return;
  checkAgainstSet(inputs, set.inputs, context);
  const ofTheSet = stackSetPreferences.safeParse(set.inputs.operationPreferences).data;
  const lost = Object.keys(resolvePreferences([preferences, ofTheSet])).filter((field) => !(field in preferences));
  if (lost.length > 0 && inputs.__set === undefined) {
    warn(
      `the ${lost.join(", ")} of StackSet "${set.name}" will not apply, because its name came here as plain text. ` +
        `Pass the set itself, as stackSet.`,
    );
  }
}

function checkTargets(inputs: Partial<Inputs>, context: Check): void {
  const { region, stackSetInstanceRegion, deploymentTargets: targets } = inputs;
  if (region !== undefined && stackSetInstanceRegion !== undefined && region !== stackSetInstanceRegion) {
    context.refuse("region", "is another name for stackSetInstanceRegion, and differs from it. Keep one");
  }
  for (const field of ["accountId", "accounts"] as const) {
    if (context.isSet(field) && context.isSet("deploymentTargets")) {
      context.refuse(field, "cannot be given together with deploymentTargets. Keep one");
    }
  }
  const problem = targets && !hasUnknown(targets.accountFilterType) && problemWith(targets);
  if (problem) context.refuse("deploymentTargets", problem);
}

function problemWith(targets: NonNullable<Inputs["deploymentTargets"]>): string | undefined {
  const { organizationalUnitIds: ous, accounts, accountsUrl, accountFilterType: filter } = targets;
  const listsAccounts = accounts !== undefined || accountsUrl !== undefined;
  if (accounts && accountsUrl) return "has both accounts and accountsUrl. Keep one";
  if (!ous) {
    if (!listsAccounts) return "names no targets. Give organizationalUnitIds, accounts or accountsUrl";
    const needsOus = filter === "INTERSECTION" || filter === "DIFFERENCE";
    return needsOus ? `has accountFilterType ${filter} but no organizationalUnitIds to filter` : undefined;
  }
  if (filter === undefined || filter === "NONE") {
    return accounts?.length || accountsUrl
      ? "has both OUs and accounts. Say how they combine, with accountFilterType INTERSECTION, DIFFERENCE or UNION"
      : undefined;
  }
  if (filter === "UNION" && accountsUrl) return "cannot use UNION with accountsUrl. List the accounts in the program";
  return listsAccounts || filter === "UNION" ? undefined : `has accountFilterType ${filter} but no accounts`;
}

function checkAgainstSet(inputs: Partial<Inputs>, set: Properties, context: Check): void {
  const { accountFilterType, accounts } = inputs.deploymentTargets ?? {};
  if (accountFilterType === "UNION" && accounts?.length && valueAt(set, ["autoDeployment", "enabled"]) === true) {
    context.refuse("deploymentTargets", unionRefusal("accounts"));
  }
  const model = set.permissionModel;
  if (typeof model === "string" && !hasUnknown(model) && context.isKnown("deploymentTargets")) {
    const problem = mismatchWithModel(inputs, model);
    if (problem) context.refuse("deploymentTargets", problem);
  }
  if (typeof set.templateBody !== "string" || hasUnknown(set.templateBody) || !isPlainObject(inputs.parameterOverrides))
    return;
  for (const { field, reason, isCertain } of checkOverrides(set.templateBody, inputs.parameterOverrides)) {
    if (isCertain) context.refuse(field, reason);
    else context.warn(`${field}: ${reason}.`);
  }
}

export function mismatchWithModel({ deploymentTargets }: Partial<Inputs>, permissionModel = ""): string | undefined {
  const ous = deploymentTargets?.organizationalUnitIds;
  if (permissionModel !== "SERVICE_MANAGED") {
    return ous?.length
      ? "names OUs, but the stack set is SELF_MANAGED. Name accounts, or change its permissionModel"
      : undefined;
  }
  return ous
    ? undefined
    : "must name organizationalUnitIds, since the stack set is SERVICE_MANAGED. To pick accounts, add them with " +
        "accountFilterType INTERSECTION";
}
