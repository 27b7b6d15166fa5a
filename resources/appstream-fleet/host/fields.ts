// The one table of a fleet's inputs.
import { FleetType, StreamView, type CreateFleetRequest, type FleetAttribute } from "@aws-sdk/client-appstream";
import { alarmPreferences, duration, same, z, type FieldTable } from "../../../provider";
import { awsRows, casing, tagsRow, type AwsInputs } from "../../../provider/aws";
import type { AppStreamFleetArgs } from "../args";
import { isUp, type Live } from "./api";

export type Inputs = AwsInputs<AppStreamFleetArgs>;

/** How CreateFleet and UpdateFleet carry a setting. */
interface InRequest {
  api?: keyof CreateFleetRequest;
  /** Removing the input deletes this attribute. */
  attribute?: FleetAttribute;
}

export const { toAws, fromAws } = casing();

/** A setting that a fleet reports under its name in requests. */
const setting = <Value>(api: keyof CreateFleetRequest & keyof Live, schema: z.ZodType<Value>) =>
  ({ kind: "value", api, schema, read: (fleet: Live) => fromAws<Value | undefined>(fleet[api]) }) as const;
/** One that a running fleet refuses. */
const whileStopped = <Value>(api: keyof CreateFleetRequest & keyof Live, schema: z.ZodType<Value>) =>
  ({ ...setting(api, schema), effect: "restart" }) as const;
const deletes = (attribute: FleetAttribute) => ({ reset: null, attribute });

export const LONGEST_SESSION_SECONDS = 57_600;

const text = z.string().min(1, "must not be empty");
const arn = z.string().startsWith("arn:", "must be an ARN");
const count = z.int32().min(0);

/** An empty list means the same as none, but declaring one clears what others have put there. */
const isNewlyEmpty = (before?: string[], after?: string[]) => before === undefined && after?.length === 0;

export const fields: FieldTable<Inputs, Live, InRequest> = {
  ...awsRows,
  name: {
    kind: "identity",
    schema: z
      .string()
      .regex(
        /^[a-zA-Z0-9][a-zA-Z0-9_.-]{0,100}$/,
        'must be 1 to 101 characters from a-z, A-Z, 0-9, "_", "." and "-", and start with a letter or digit. ' +
          "Put any other text in displayName",
      ),
  },
  fleetType: {
    ...setting<string>("FleetType", z.enum(FleetType)),
    effect: "replace",
    // An omitted type stands for either of the two that have an image.
    reset: ({ FleetType = "ON_DEMAND" }) => (FleetType === "ELASTIC" ? "ON_DEMAND" : FleetType),
  },
  computeCapacity: {
    kind: "value",
    api: "ComputeCapacity",
    schema: z.strictObject({ desiredInstances: count, desiredSessions: count }).partial(),
    read: desiredCapacity,
    autoScaled: (_, { fleetType }) => fleetType !== "ELASTIC",
  },
  description: { ...whileStopped("Description", z.string().max(256)), reset: "" },
  disableImdsv1: { ...whileStopped("DisableIMDSV1", z.boolean()), reset: false },
  // AWS's own sources disagree on the upper limits of the two timeouts.
  disconnectTimeoutInSeconds: { ...setting("DisconnectTimeoutInSeconds", z.int32().min(60)), reset: 900 },
  displayName: { ...setting("DisplayName", z.string().max(100)), reset: "" },
  domainJoinInfo: {
    ...whileStopped(
      "DomainJoinInfo",
      z.strictObject({ directoryName: text, organizationalUnitDistinguishedName: z.string().max(2_000).optional() }),
    ),
    ...deletes("DOMAIN_JOIN_INFO"),
  },
  enableDefaultInternetAccess: { ...whileStopped("EnableDefaultInternetAccess", z.boolean()), reset: false },
  iamRoleArn: { ...whileStopped("IamRoleArn", arn), ...deletes("IAM_ROLE_ARN") },
  idleDisconnectTimeoutInSeconds: {
    ...setting(
      "IdleDisconnectTimeoutInSeconds",
      count.refine((seconds) => seconds === 0 || seconds >= 60, "must be 0, for no limit, or at least 60"),
    ),
    reset: 0,
  },
  imageArn: setting("ImageArn", arn),
  imageName: setting("ImageName", text),
  instanceType: { ...whileStopped("InstanceType", text), required: true },
  maxConcurrentSessions: setting("MaxConcurrentSessions", count.min(1)),
  maxSessionsPerInstance: {
    ...whileStopped("MaxSessionsPerInstance", count.min(1)),
    reset: 1,
    attribute: "MAX_SESSIONS_PER_INSTANCE",
  },
  maxUserDurationInSeconds: {
    ...whileStopped("MaxUserDurationInSeconds", z.int().min(600).max(432_000)),
    reset: LONGEST_SESSION_SECONDS,
  },
  // AWS adds platforms faster than users upgrade, so it is left to judge them.
  platform: whileStopped("Platform", text),
  rootVolumeConfig: {
    ...whileStopped("RootVolumeConfig", z.strictObject({ volumeSizeInGb: z.int().min(200).max(500) })),
    reset: { volumeSizeInGb: 200 },
    attribute: "VOLUME_CONFIGURATION",
  },
  sessionScriptS3Location: {
    ...setting("SessionScriptS3Location", z.strictObject({ s3Bucket: text, s3Key: text })),
    ...deletes("SESSION_SCRIPT_S3_LOCATION"),
  },
  streamView: { ...whileStopped<string>("StreamView", z.enum(StreamView)), reset: "APP" },
  usbDeviceFilterStrings: {
    ...whileStopped("UsbDeviceFilterStrings", z.array(text)),
    ...deletes("USB_DEVICE_FILTER_STRINGS"),
    same: (before, after) => same(before, after) && !isNewlyEmpty(before, after),
  },
  vpcConfig: {
    ...whileStopped(
      "VpcConfig",
      z.strictObject({
        subnetIds: z.array(text).min(1, "must name a subnet; for no VPC, leave vpcConfig out"),
        securityGroupIds: z.array(text).max(5).optional(),
      }),
    ),
    ...deletes("VPC_CONFIGURATION"),
    shared: true,
    same: (before, after) => same(before, after) && !isNewlyEmpty(before?.securityGroupIds, after?.securityGroupIds),
  },
  tags: tagsRow(({ tags = {} }: Live) => tags),
  desiredState: {
    kind: "value",
    schema: z.enum(["RUNNING", "STOPPED"]),
    read: (fleet) => (isUp(fleet) ? "RUNNING" : "STOPPED"),
  },
  disconnectUsers: { kind: "option", schema: z.boolean() },
  waitForUsers: { kind: "option", schema: duration },
  operationPreferences: { kind: "option", schema: alarmPreferences },
};

/** The inputs that CreateFleet and UpdateFleet carry. */
export const SETTINGS = (Object.keys(fields) as (keyof Inputs)[]).filter((name) => fields[name].api);

/** Whether a running fleet of this type refuses a change of the input. */
export function needsStop(name: keyof Inputs, { FleetType }: Live): boolean {
  const row = fields[name];
  if (name === "usbDeviceFilterStrings" && FleetType === "ELASTIC") return false;
  return row.kind === "value" && row.effect === "restart";
}

function desiredCapacity({ FleetType, MaxSessionsPerInstance = 1, ComputeCapacityStatus: status }: Live) {
  if (FleetType === "ELASTIC") return undefined;
  return MaxSessionsPerInstance > 1
    ? { desiredSessions: status?.DesiredUserSessions }
    : { desiredInstances: status?.Desired };
}
