import { FleetType, PlatformType, StreamView } from "@aws-sdk/client-appstream";
import { z } from "zod";
import { queuePreferences, type InputsOf } from "../../../provider";
import { awsFields } from "../../../provider/aws";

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
