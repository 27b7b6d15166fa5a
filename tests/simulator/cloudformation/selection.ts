import { AwsError } from "../service";
import { invalid, list, matching, oneOf, required, sized } from "./input";
import { REGIONS } from "./settings";
import type { StackSet, Target } from "./stack-set";
import type { World } from "./world";

const OU_OR_ROOT = /^(ou-[a-z0-9]{4,32}-[a-z0-9]{8,32}|r-[a-z0-9]{4,32})$/;

type Verb = "create" | "update" | "delete";

/** The accounts, OUs and regions that a request names. */
export interface Selection {
  regions: string[];
  accounts: string[];
  ous: string[];
  filter: string;
}

export function selectionFrom(input: any, set: StackSet, verb: Verb): Selection {
  const { world } = set;
  const targets = input.DeploymentTargets ?? {};
  const bareAccounts = list(input.Accounts) ?? [];
  if (bareAccounts.length > 0 && input.DeploymentTargets) {
    throw invalid("Exactly one of Accounts or DeploymentTargets must be specified");
  }
  const accounts = unique([...bareAccounts, ...targetedAccounts(targets, world)]);
  const ous = unique(sized("organizationalUnitIds", list(targets.OrganizationalUnitIds) ?? [], 0, 50));
  sized("accounts", list(targets.Accounts) ?? bareAccounts, 0, world.settings.limits.accountsPerCall);
  for (const account of accounts) matching("accounts", account, /^[0-9]{12}$/);
  for (const ou of ous) matching("organizationalUnitIds", ou, OU_OR_ROOT);
  const filter = oneOf("accountFilterType", targets.AccountFilterType, "NONE", "INTERSECTION", "DIFFERENCE", "UNION");
  const selection = { regions: regionsFrom(input, world), accounts, ous, filter: filter ?? "UNION" };

  if (set.definition.serviceManaged) {
    if (bareAccounts.length > 0)
      throw invalid("StackSets with SERVICE_MANAGED permission model can only have OrganizationalUnit as target");
    checkOus(selection, set, verb, filter);
  } else if (ous.length > 0) {
    throw invalid("StackSets with SELF_MANAGED permission model can only have accounts as target");
  }
  if (accounts.length + ous.length === 0) throw invalid("Accounts or DeploymentTargets must be specified");
  return selection;
}

function targetedAccounts({ Accounts, AccountsUrl }: any, { objects }: World): string[] {
  const listed = list(Accounts) ?? [];
  if (AccountsUrl === undefined) return listed;
  if (listed.length > 0) throw invalid("Only one of Accounts or AccountsUrl can be specified");
  const content = objects.get(AccountsUrl);
  if (content === undefined) throw invalid(`S3 error: Unable to read the accounts file ${AccountsUrl}`);
  return content.split(/[\s,]+/).filter(Boolean);
}

function regionsFrom(input: any, { settings: { limits, switches } }: World): string[] {
  const regions = sized("regions", required("regions", list(input.Regions)), 1, limits.regionsPerCall);
  for (const region of regions) {
    if (REGIONS.includes(matching("regions", region, /^[a-zA-Z0-9-]{1,128}$/))) continue;
    const code = switches.unknownRegionIsInvalidOperation ? "InvalidOperationException" : "ValidationError";
    throw new AwsError(code, `Region ${region} is not supported`);
  }
  return unique(regions);
}

function checkOus({ ous, accounts }: Selection, set: StackSet, verb: Verb, filter?: string): void {
  if (ous.length === 0 && (verb !== "update" || (filter ?? "UNION") !== "UNION")) {
    throw invalid("OrganizationalUnitIds are required");
  }
  for (const ou of ous) {
    if (!set.world.organizations.hasOu(ou)) throw invalid(`OrganizationalUnit ${ou} not found in the organization`);
    if (verb === "update" && !set.targetedOus.has(ou)) throw invalid(`OrganizationalUnit ${ou} not found in StackSet`);
  }
  if (verb === "create" && (filter === "UNION" || (!filter && accounts.length > 0))) {
    throw invalid("AccountFilterType must be NONE, INTERSECTION or DIFFERENCE in CreateStackInstances");
  }
  if (filter && filter !== "NONE" && accounts.length === 0) {
    throw invalid(`Accounts must be specified with AccountFilterType ${filter}`);
  }
}

/** Every stack instance that the selection covers at this moment, whether or not it exists. */
export function targetsOf({ regions, accounts, ous, filter }: Selection, set: StackSet, verb: Verb): Target[] {
  const { organizations, settings } = set.world;
  const listed = new Set(accounts);
  const passes = (account: string) =>
    filter === "INTERSECTION" ? listed.has(account) : filter !== "DIFFERENCE" || !listed.has(account);

  const members = new Map<string, string>();
  for (const ou of ous.toReversed()) for (const account of organizations.accountsUnder(ou)) members.set(account, ou);
  const extras = ous.length === 0 || filter === "UNION" ? accounts : [];

  return regions.flatMap((region) => {
    const chosen = new Map(members);
    if (verb !== "create" && ous.length > 0) {
      // A stack instance stays with the OU it was made for, even if its account has moved away.
      for (const [{ account, organizationalUnitId }] of set.stackInstances.scan({ region })) {
        if (ous.includes(organizationalUnitId)) chosen.set(account, organizationalUnitId);
        else if (verb === "delete" && settings.switches.deleteFollowsAttribution) chosen.delete(account);
      }
    }
    for (const account of extras) if (!chosen.has(account)) chosen.set(account, "");
    return [...chosen]
      .filter(([account]) => ous.length === 0 || passes(account))
      .map(([account, organizationalUnitId]) => ({ account, region, organizationalUnitId }));
  });
}

function unique(values: string[]): string[] {
  return [...new Set(values)];
}
