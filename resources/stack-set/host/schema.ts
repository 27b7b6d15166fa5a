import { z } from "zod";
import { accountId, regionName } from "../../../provider/host/aws/settings";
import { declaredTags } from "../../../provider/host/aws/tags";
import { listed } from "../../../provider/host/collections";
import { duration } from "../../../provider/host/duration";
import type { CheckContext, InputsOf } from "../../../provider/host/lifecycle";
import { resolvePreferences, stackSetPreferences, type Preferences } from "../../../provider/host/preferences";
import { hasUnknown } from "../../../provider/wire";
import { parameterValues } from "../../cloudformation/host/parameters";
import { pitfallsOf, warnOncePerSet } from "../../cloudformation/host/preferences";
import { checkCallAs, commonFields, ouId, SET_NAME } from "../../cloudformation/host/schema";
import { readTemplate } from "../../cloudformation/host/template";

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
type Check = CheckContext<Inputs>;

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

export function check(inputs: Partial<Inputs>, context: Check): void {
  checkTemplate(inputs, context);
  checkPermissionModel(inputs, context);
  checkTags(inputs, context);
  checkCallAs(inputs, context);
  for (const pitfall of pitfallsOf(context.preferences))
    warnOncePerSet(context, inputs.name, `operationPreferences: ${pitfall}`);
  if (!context.isKnown("rollout")) return;
  inputs.rollout?.forEach((wave, index) => {
    const pitfalls = wave.operationPreferences
      ? pitfallsOf(preferencesOfWave(wave, context.preferences), wave.accounts?.length)
      : [];
    for (const pitfall of pitfalls) context.warn(`rollout[${index}].operationPreferences: ${pitfall}`);
  });
}

function checkTemplate({ templateBody, parameters = {} }: Partial<Inputs>, context: Check): void {
  if (context.isSet("templateBody") === context.isSet("templateUrl")) {
    const reason = context.isSet("templateUrl")
      ? "cannot be given together with templateUrl. Keep one"
      : "is required, unless templateUrl is given";
    return context.refuse("templateBody", reason);
  }
  if (templateBody === undefined) return;
  const template = readTemplate(templateBody);
  if (template.fault) return context.refuse("templateBody", template.fault);
  if (template.doubt)
    context.warn(`templateBody: ${template.doubt}. It is sent as it is, and any edit to it rolls out.`);

  const declared = template.parameters;
  if (
    !declared ||
    (context.isSet("parameters") && Object.keys(parameters).length === 0 && !context.isKnown("parameters"))
  )
    return;
  const complain = (reason: string) =>
    template.hasTransform || template.doubt || context.ignores("parameters")
      ? context.warn(`parameters: ${reason}.`)
      : context.refuse("parameters", reason);
  const strangers = Object.keys(parameters).filter((key) => !declared.has(key));
  if (strangers.length > 0) {
    complain(
      `has ${listed(strangers)}, which the template lacks. Its parameters are: ${listed([...declared.keys()], 20) || "none"}`,
    );
  }
  const missing = [...declared].flatMap(([key, fallback]) =>
    fallback === undefined && !Object.hasOwn(parameters, key) ? key : [],
  );
  if (missing.length > 0)
    complain(`lacks ${listed(missing)}, for which the template has no Default. Give each a value`);
}

function checkPermissionModel({ permissionModel, autoDeployment, callAs }: Partial<Inputs>, context: Check): void {
  if (permissionModel === "SELF_MANAGED") {
    const wayOut = 'is only for permissionModel "SERVICE_MANAGED". Remove it, or set that';
    if (context.isSet("autoDeployment")) context.refuse("autoDeployment", wayOut);
    if (callAs === "DELEGATED_ADMIN") context.refuse("callAs", `DELEGATED_ADMIN ${wayOut}`);
  } else if (permissionModel === "SERVICE_MANAGED") {
    for (const role of ["administrationRoleArn", "executionRoleName"] as const) {
      if (context.isSet(role)) context.refuse(role, "is chosen by AWS for a SERVICE_MANAGED set. Remove it");
    }
    if (!context.isSet("autoDeployment")) {
      context.refuse(
        "autoDeployment",
        "is required for a SERVICE_MANAGED set. Give { enabled: true } or { enabled: false }",
      );
    }
  }
  if (autoDeployment?.retainStacksOnAccountRemoval && !autoDeployment.enabled) {
    context.refuse("autoDeployment.retainStacksOnAccountRemoval", "needs enabled: true. Set that, or remove this");
  }
}

function checkTags(inputs: Partial<Inputs>, context: Check): void {
  const tags = Object.entries(declaredTags(inputs));
  if (tags.length > 50)
    context.refuse("tags", `has ${tags.length} tags with the defaults, over AWS's limit of 50. Remove some`);
  for (const [key, value] of tags) {
    if (/^aws:/i.test(key) || key.length < 1 || key.length > 128) {
      context.refuse(`tags.${key}`, 'must have a key of 1 to 128 characters that does not start with "aws:"');
    } else if (!hasUnknown(value) && (value.length < 1 || value.length > 256)) {
      context.refuse(`tags.${key}`, "must have a value of 1 to 256 characters");
    }
  }
}
