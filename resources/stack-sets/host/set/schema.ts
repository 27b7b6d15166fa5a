import { z } from "zod";
import {
  duration,
  resolvePreferences,
  stackSetPreferences,
  type InputsOf,
  type Preferences,
} from "../../../../provider";
import { accountId, regionName } from "../../../../provider/aws";
import { parameterValues } from "../operations/parameters";
import { commonFields, ouId, SET_NAME } from "../schema";

export const MAX_BODY_BYTES = 51_200;

const wave = z
  .strictObject({
    accounts: z.array(accountId),
    organizationalUnitIds: z.array(ouId),
    regions: z.array(regionName).min(1, "is empty. Leave it out to mean every region"),
    operationPreferences: stackSetPreferences,
    bakeTime: duration,
  })
  .partial()
  .refine(
    ({ accounts, organizationalUnitIds }) => !accounts !== !organizationalUnitIds,
    "must have either accounts or organizationalUnitIds",
  );

const templateBody = z
  .string("must be YAML or JSON text, or an object")
  .transform((text) => text.replace(/^\uFEFF/, ""))
  .superRefine((text, context) => {
    const bytes = Buffer.byteLength(text);
    if (bytes <= MAX_BODY_BYTES) return;
    const wayOut =
      bytes - (text.match(/\r\n/g)?.length ?? 0) <= MAX_BODY_BYTES
        ? "It would fit with LF in place of its CRLF line endings"
        : "Put it in S3 and give templateUrl";
    context.addIssue(`is ${bytes} bytes, over AWS's limit of ${MAX_BODY_BYTES}. ${wayOut}`);
  });

export const fields = {
  ...commonFields,
  name: z.string().regex(SET_NAME, "must be a letter followed by up to 127 letters, digits or hyphens").optional(),
  templateBody: templateBody.optional(),
  templateUrl: z.string().min(1).max(5_120).optional(),
  triggers: z.unknown().optional(),
  parameters: parameterValues.optional(),
  capabilities: z.array(z.enum(["CAPABILITY_IAM", "CAPABILITY_NAMED_IAM", "CAPABILITY_AUTO_EXPAND"])).optional(),
  description: z.string().min(1, "is empty, which AWS refuses. Leave it out").max(1_024).optional(),
  tags: z.record(z.string(), z.string()).optional(),
  permissionModel: z.enum(["SELF_MANAGED", "SERVICE_MANAGED"]).default("SELF_MANAGED"),
  administrationRoleArn: z.string().startsWith("arn:", "must be a role's ARN").optional(),
  executionRoleName: z
    .string()
    .regex(/^[\w+=,.@-]{1,64}$/, "must be a role's name (not its ARN), of at most 64 characters")
    .optional(),
  autoDeployment: z
    .strictObject({
      enabled: z.boolean(),
      retainStacksOnAccountRemoval: z.boolean(),
      dependsOnStackSets: z.array(z.string()),
    })
    .partial()
    .optional(),
  managedExecution: z.strictObject({ active: z.boolean().optional() }).optional(),
  rollout: z.array(wave).optional(),
};

export type Inputs = InputsOf<typeof fields>;
export type Wave = z.output<typeof wave>;

export function generateName(logicalName: string, suffix: string): string {
  // Each member stack is named StackSet-<name>-<uuid>, and that too must fit in 128 characters.
  const stem = logicalName
    .replace(/[^a-zA-Z0-9]+/g, "-")
    .replace(/^[^a-zA-Z]+|-$/g, "")
    .slice(0, 64);
  return `${stem || "set"}-${suffix}`;
}

/** A wave's own tolerance is the only one that counts for it: any other failure must halt the rollout. */
export function preferencesOfWave({ operationPreferences }: Wave, ofTheSet: Preferences): Preferences {
  const { failureToleranceCount, failureTolerancePercentage, ...inherited } = ofTheSet;
  return resolvePreferences([operationPreferences, inherited]);
}
