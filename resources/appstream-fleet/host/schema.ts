import { FleetType, PlatformType, StreamView } from "@aws-sdk/client-appstream";
import { z } from "zod";
import { awsFields } from "../../../provider/host/aws/lifecycle";
import { declaredTags } from "../../../provider/host/aws/tags";
import type { CheckContext, InputsOf } from "../../../provider/host/lifecycle";
import { queuePreferences } from "../../../provider/host/preferences";
import { hasUnknown } from "../../../provider/wire";

const text = z.string().min(1, "must not be empty");
const arn = z.string().startsWith("arn:", "must be an ARN");
const count = z.int32().min(0);

const settingFields = {
  fleetType: z.enum(FleetType).optional(),
  instanceType: text,
  imageName: text.optional(),
  imageArn: arn.optional(),
  computeCapacity: z.strictObject({ desiredInstances: count, desiredSessions: count }).partial().optional(),
  maxSessionsPerInstance: count.min(1).optional(),
  maxConcurrentSessions: count.min(1).optional(),
  // AWS adds platforms faster than users upgrade, so it is left to judge them.
  platform: (text as z.ZodType as z.ZodType<PlatformType>).optional(),
  vpcConfig: z
    .strictObject({
      subnetIds: z.array(text).min(1, "must name a subnet; for no VPC, leave vpcConfig out"),
      securityGroupIds: z.array(text).max(5).optional(),
    })
    .optional(),
  enableDefaultInternetAccess: z.boolean().optional(),
  domainJoinInfo: z
    .strictObject({ directoryName: text, organizationalUnitDistinguishedName: z.string().max(2_000).optional() })
    .optional(),
  iamRoleArn: arn.optional(),
  disableImdsv1: z.boolean().optional(),
  rootVolumeConfig: z.strictObject({ volumeSizeInGb: z.int().min(200).max(500) }).optional(),
  sessionScriptS3Location: z.strictObject({ s3Bucket: text, s3Key: text }).optional(),
  usbDeviceFilterStrings: z.array(text).optional(),
  streamView: z.enum(StreamView).optional(),
  maxUserDurationInSeconds: z.int().min(600).max(432_000).optional(),
  // AWS's own sources disagree on the upper limits of these two.
  disconnectTimeoutInSeconds: z.int32().min(60).optional(),
  idleDisconnectTimeoutInSeconds: count
    .refine((seconds) => seconds === 0 || seconds >= 60, "must be 0, for no limit, or at least 60")
    .optional(),
  displayName: z.string().max(100).optional(),
  description: z.string().max(256).optional(),
};

export const fields = {
  ...awsFields,
  ...settingFields,
  name: z
    .string()
    .regex(
      /^[a-zA-Z0-9][a-zA-Z0-9_.-]{0,100}$/,
      'must be 1 to 101 characters from a-z, A-Z, 0-9, "_", "." and "-", and start with a letter or digit. ' +
        "Put any other text in displayName",
    )
    .optional(),
  tags: z.record(z.string(), z.string()).optional(),
  desiredState: z.enum(["RUNNING", "STOPPED"]).optional(),
  disconnectUsers: z.boolean().optional(),
  operationPreferences: queuePreferences.optional(),
};

export type Inputs = InputsOf<typeof fields>;
/** The inputs that CreateFleet and UpdateFleet carry. */
export type Settings = Partial<InputsOf<typeof settingFields>>;

export function generateName(logicalName: string, suffix: string): string {
  const stem = logicalName.replace(/[^\w.-]+/g, "-").replace(/^[_.-]+/, "") || "fleet";
  return `${stem.slice(0, 99 - suffix.length)}-${suffix}`;
}

/** The rules that span inputs. */
export function check(inputs: Partial<Inputs>, context: CheckContext<Inputs>): void {
  checkTags(inputs, context);
  if (inputs.fleetType === "ELASTIC") checkElastic(inputs, context);
  else if (context.isKnown("fleetType")) checkProvisioned(inputs, context);
}

function checkElastic({ vpcConfig }: Partial<Inputs>, context: CheckContext<Inputs>): void {
  for (const field of ["maxConcurrentSessions", "platform", "vpcConfig"] as const) {
    if (!context.isSet(field)) context.refuse(field, "is required for an ELASTIC fleet");
  }
  for (const field of [
    "computeCapacity",
    "domainJoinInfo",
    "imageArn",
    "imageName",
    "maxSessionsPerInstance",
  ] as const) {
    if (context.isSet(field)) context.refuse(field, "does not apply to an ELASTIC fleet; remove it");
  }
  if (vpcConfig && !hasUnknown(vpcConfig) && new Set(vpcConfig.subnetIds).size < 2) {
    context.refuse("vpcConfig.subnetIds", "must name two subnets or more, in different zones, for an ELASTIC fleet");
  }
}

function checkProvisioned(inputs: Partial<Inputs>, context: CheckContext<Inputs>): void {
  const { imageName, imageArn, computeCapacity = {}, maxSessionsPerInstance = 1 } = inputs;
  for (const field of ["maxConcurrentSessions", "sessionScriptS3Location"] as const) {
    if (context.isSet(field)) context.refuse(field, 'needs fleetType: "ELASTIC"; set that, or remove it');
  }
  if (!context.isSet("imageName") && !context.isSet("imageArn")) {
    context.refuse("imageName", 'is required, unless imageArn is set or fleetType is "ELASTIC"');
  }
  if (imageName && imageArn && !imageArn.endsWith(`/${imageName}`)) {
    context.refuse("imageArn", "names another image than imageName does; keep one of them");
  }

  if (!context.isKnown("computeCapacity")) return;
  const bySessions = computeCapacity.desiredSessions !== undefined;
  if (bySessions === (computeCapacity.desiredInstances !== undefined)) {
    context.refuse("computeCapacity", "must have exactly one of desiredInstances and desiredSessions");
  } else if (context.isKnown("maxSessionsPerInstance") && bySessions !== maxSessionsPerInstance > 1) {
    context.refuse(
      "maxSessionsPerInstance",
      "must be above 1 with desiredSessions, and left out with desiredInstances",
    );
  }
}

/** AWS allows 50, and this package needs room for two. */
const MOST_TAGS = 48;
const TAG_TEXT = /^[\p{L}\p{Z}\p{N}_.:/=+\-@]*$/u;

/** Covers the provider's default tags too, which no field's schema can. */
function checkTags(inputs: Partial<Inputs>, context: CheckContext<Inputs>): void {
  const tags = Object.entries(declaredTags(inputs));
  if (tags.length > MOST_TAGS) {
    return context.refuse("tags", `has ${tags.length} entries, default tags included; the most is ${MOST_TAGS}`);
  }
  for (const [key, value] of tags) {
    const refuse = (reason: string) => context.refuse(`tags.${key}`, reason);
    if (/^(aws|pulumi-aws-orderly):/i.test(key)) refuse("has a reserved prefix; choose another key");
    if (!TAG_TEXT.test(key + value)) refuse("may hold only letters, digits, spaces and _ . : / = + - @");
    if (!/^.{1,128}$/su.test(key) || !/^.{0,256}$/su.test(value)) {
      refuse("must have a key of 1 to 128 characters and a value of at most 256");
    }
  }
}
