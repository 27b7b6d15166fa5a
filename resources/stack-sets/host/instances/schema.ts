import { z } from "zod";
import { sortedSet, type InputsOf, type Properties } from "../../../../provider";
import { accountId, regionName } from "../../../../provider/aws";
import { parameterValues } from "../operations/parameters";
import { isEmpty, type Selection } from "../operations/rectangles";
import { stackRegion } from "../regions";
import { commonFields, ouId, SET_NAME } from "../schema";

/** A set's name, from its name, its id (`name:uuid`) or its ARN. */
export function nameOfSet(reference: string): string {
  return reference.replace(/^arn:.*:stackset\//, "").split(":")[0] ?? "";
}

const deploymentTargets = z
  .strictObject({
    organizationalUnitIds: z.array(ouId),
    accounts: z.array(accountId),
    accountsUrl: z.string().regex(/^(s3|https?):\/\/.{1,5112}$/, "must be the S3 URL of a .csv or .txt file"),
    accountFilterType: z.enum(["NONE", "INTERSECTION", "DIFFERENCE", "UNION"]),
  })
  .partial();

export const instanceFields = {
  ...commonFields,
  stackSetName: z
    .string({ error: ({ input }) => (input === undefined ? "is required, unless stackSet is given" : undefined) })
    .refine((reference) => SET_NAME.test(nameOfSet(reference)), "must be a stack set's name, id or ARN"),
  deploymentTargets: deploymentTargets.optional(),
  parameterOverrides: parameterValues.optional(),
  readOutputs: z.boolean().optional(),
  /** With `readOutputs`, a digest of the set's template and parameters, whose change renews the outputs. */
  __definition: z.string().optional(),
  /** The name in the program of the StackSet that this inherits from. */
  __set: z.string().optional(),
  /** The option, under which Pulumi deletes nothing that an edit drops. */
  __retainOnDelete: z.boolean().optional(),
};

export const singleFields = {
  accountId: accountId.optional(),
  stackSetInstanceRegion: stackRegion.optional(),
  region: stackRegion.optional(),
  retainStack: z.boolean().optional(),
  /** Where the set lives, since `region` is the target here. */
  __region: regionName.optional(),
};

export const bulkFields = {
  accounts: z.array(accountId).optional(),
  regions: z.array(stackRegion).optional(),
  retainStacks: z.boolean().optional(),
};

export const allFields = { ...instanceFields, ...singleFields, ...bulkFields };

/** The inputs of either resource. */
export type Inputs = InputsOf<typeof allFields>;

export const ACCOUNT_FIELDS = ["accountId", "accounts", "deploymentTargets"] as const;
export const REGION_FIELDS = ["regions", "stackSetInstanceRegion", "region"] as const;
export const TARGET_FIELDS = [...ACCOUNT_FIELDS, ...REGION_FIELDS] as const;

export type TargetInputs = Pick<Inputs, (typeof TARGET_FIELDS)[number]>;

/** The caller's account and the set's region, which are the default target. */
export interface Home {
  account: string;
  region: string;
}

export function regionsOf(inputs: TargetInputs, home: Home): string[] {
  return [...new Set(inputs.regions ?? [inputs.stackSetInstanceRegion ?? inputs.region ?? home.region])];
}

/** What a resource covers. An empty list covers nothing; only an omitted one means the default. */
export function selectionsOf(inputs: TargetInputs, home: Home): Selection[] {
  const regions = regionsOf(inputs, home);
  const targets = inputs.deploymentTargets ?? { accounts: inputs.accounts ?? [inputs.accountId ?? home.account] };
  const { organizationalUnitIds, accountFilterType: filter, accountsUrl: url } = targets;
  const listed: Selection = { ous: [], accounts: sortedSet(targets.accounts ?? []), except: false, regions };
  if (url !== undefined) listed.url = url;

  const ous = sortedSet(organizationalUnitIds ?? []);
  const inOus =
    filter === "UNION"
      ? { ous, accounts: [], except: true, regions }
      : { ...listed, ous, except: filter !== "INTERSECTION" };
  return [
    ...(ous.length > 0 ? [inOus] : []),
    ...(organizationalUnitIds === undefined || filter === "UNION" ? [listed] : []),
  ].filter((selection) => !isEmpty(selection));
}

/** @param replacement New inputs, whose flag counts too for what their edit drops. */
export function retainsStacks(inputs: Inputs, replacement: Properties = {}): boolean {
  return [inputs, replacement].some(({ retainStack, retainStacks }) => retainStack === true || retainStacks === true);
}

/** The caller's account, if it is the organization's management account. AWS deploys to that through no OU. */
export function managementAccountOf({ callAs }: Pick<Inputs, "callAs">, { account }: Home): string | undefined {
  return callAs === "SELF" ? account : undefined;
}

/** Why UNION is refused on a set with auto-deployment. */
export function unionRefusal(accounts: string): string {
  return (
    `UNION reaches ${accounts} through their own OUs, and with auto-deployment on, AWS would deploy to every account ` +
    `that joins those. If that is meant, declare them with their OUs and INTERSECTION`
  );
}
