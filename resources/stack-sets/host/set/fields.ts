// The one table of a stack set's inputs.
import { isDeepStrictEqual } from "node:util";
import { duration, keepsBlank, stackSetPreferences, z, type FieldTable } from "../../../../provider";
import { awsRows, tagsRow, type AwsInputs, type Tags } from "../../../../provider/aws";
import type { StackSetArgs } from "../../stack-set-args";
import type { LiveSet } from "../operations/api";
import { parameterValues, sameValues, type Values } from "../operations/parameters";
import type { Wave } from "../operations/waves";
import { commonFields, sameSet, SET_NAME, wave } from "../schema";
import { isCopyOf, sameTemplate } from "../template/read";

/** The args, as their schemas leave them. */
export type Inputs = Omit<AwsInputs<StackSetArgs>, keyof Parsed> & Parsed;

interface Parsed {
  callAs: "SELF" | "DELEGATED_ADMIN";
  permissionModel: "SELF_MANAGED" | "SERVICE_MANAGED";
  capabilities?: ("CAPABILITY_IAM" | "CAPABILITY_NAMED_IAM" | "CAPABILITY_AUTO_EXPAND")[];
  templateBody?: string;
  parameters?: Values;
  triggers?: unknown;
  rollout?: Wave[];
  /** Only here to be masked in messages. */
  __secrets?: unknown;
}

export function tagsOf({ Tags: tags = [] }: LiveSet): Tags {
  return Object.fromEntries(tags.map(({ Key = "", Value = "" }) => [Key, Value]));
}

const sameCapabilities = (a: string[] = [], b: string[] = []) => sameSet(a, b);

function sameAutoDeployment(a: Inputs["autoDeployment"], b: Inputs["autoDeployment"]): boolean {
  return isDeepStrictEqual(a && autoDeploymentToSdk(a, true), b && autoDeploymentToSdk(b, true));
}

/** @param explicit Whether to send an empty list, as an update must to clear one. */
export function autoDeploymentToSdk(given: NonNullable<Inputs["autoDeployment"]>, explicit: boolean) {
  const { enabled = false, retainStacksOnAccountRemoval = false, dependsOnStackSets = [] } = given;
  return {
    Enabled: enabled,
    RetainStacksOnAccountRemoval: enabled ? retainStacksOnAccountRemoval : undefined,
    DependsOn: explicit || dependsOnStackSets.length > 0 ? dependsOnStackSets.toSorted() : undefined,
  };
}

function autoDeploymentOf({ PermissionModel, AutoDeployment: live = {} }: LiveSet): Inputs["autoDeployment"] {
  if (PermissionModel !== "SERVICE_MANAGED") return undefined;
  return {
    enabled: live.Enabled,
    retainStacksOnAccountRemoval: live.RetainStacksOnAccountRemoval,
    dependsOnStackSets: live.DependsOn,
  };
}

export const fields: FieldTable<Inputs, LiveSet> = {
  ...awsRows,
  name: {
    kind: "identity",
    schema: z.string().regex(SET_NAME, "must be a letter followed by up to 127 letters, digits or hyphens"),
  },
  callAs: { kind: "identity", schema: commonFields.callAs, required: true },
  templateBody: {
    kind: "value",
    schema: z
      .string("must be YAML or JSON text, an object or a FileAsset")
      .transform((text) => text.replace(/^\uFEFF/, "")),
    read: (live) => live.TemplateBody,
    holds: isCopyOf,
    same: sameTemplate,
  },
  templateUrl: { kind: "value", schema: z.string().min(1).max(5_120) },
  triggers: { kind: "value", schema: keepsBlank(z.any()), same: isDeepStrictEqual },
  // Which live parameters are drift depends on the template's defaults, so `parametersWithDrift` reads them.
  parameters: { kind: "value", schema: parameterValues, same: sameValues },
  capabilities: {
    kind: "value",
    schema: z.array(z.enum(["CAPABILITY_IAM", "CAPABILITY_NAMED_IAM", "CAPABILITY_AUTO_EXPAND"])),
    same: sameCapabilities,
    drift: ({ capabilities }, { Capabilities }) =>
      sameCapabilities(capabilities, Capabilities) ? {} : { capabilities: Capabilities },
  },
  description: { kind: "value", schema: z.string().min(1).max(1_024), read: (live) => live.Description },
  tags: { ...tagsRow(tagsOf), inDetails: undefined },
  permissionModel: {
    kind: "value",
    required: true,
    schema: z.enum(["SELF_MANAGED", "SERVICE_MANAGED"]).default("SELF_MANAGED"),
    read: (live) => live.PermissionModel ?? "SELF_MANAGED",
  },
  administrationRoleArn: {
    kind: "value",
    schema: z.string().startsWith("arn:", "must be a role's ARN"),
    read: (live) => live.AdministrationRoleARN,
  },
  executionRoleName: {
    kind: "value",
    schema: z.string().regex(/^[\w+=,.@-]{1,64}$/, "must be a role's name (not its ARN), of at most 64 characters"),
    read: (live) => live.ExecutionRoleName,
  },
  autoDeployment: {
    kind: "value",
    schema: z
      .strictObject({
        enabled: z.boolean(),
        retainStacksOnAccountRemoval: z.boolean(),
        dependsOnStackSets: z.array(z.string()),
      })
      .partial(),
    same: sameAutoDeployment,
    drift: ({ autoDeployment }, live) =>
      sameAutoDeployment(autoDeployment, autoDeploymentOf(live)) ? {} : { autoDeployment: autoDeploymentOf(live) },
  },
  managedExecution: {
    kind: "value",
    schema: z.strictObject({ active: z.boolean().optional() }),
    read: (live) => ({ active: live.ManagedExecution?.Active ?? false }),
  },
  executionRoleTemplateBody: { kind: "value", schema: z.string().min(1).max(51_200), same: sameTemplate },
  memberRoleName: { kind: "option", schema: commonFields.memberRoleName.unwrap() },
  driftDetection: { kind: "option", schema: z.strictObject({ maxAge: duration, failOnDrift: z.boolean() }).partial() },
  rollout: { kind: "option", schema: z.array(wave) },
  allowDataLoss: {
    kind: "option",
    schema: z.array(z.string().regex(/^[A-Za-z0-9]+$/, "must be a resource's logical id")),
  },
  templateBucket: {
    kind: "option",
    schema: z.string().regex(/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/, "must be a bucket's name, not its ARN or URL"),
  },
  operationPreferences: { kind: "option", schema: stackSetPreferences },
  __secrets: { kind: "option", schema: z.any() },
};
