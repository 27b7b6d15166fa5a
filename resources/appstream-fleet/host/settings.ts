// The one table of a fleet's settings, and the requests and comparisons that follow from it.
import type { CreateFleetRequest, Fleet, FleetAttribute, UpdateFleetRequest } from "@aws-sdk/client-appstream";
import { isDeepStrictEqual } from "node:util";
import { isPlainObject } from "../../../provider";
import type { Settings } from "./schema";

export type Field = keyof Settings;

interface Row<Value> {
  /** The field's name in requests, and in a fleet as AWS describes it. */
  api: keyof CreateFleetRequest;
  /** Reads it back, where AWS describes it in another shape. */
  read?(fleet: Fleet): Value | undefined;
  /** What a fleet has when nobody set it. Removing the input sends this. */
  unset?: Value;
  /** Removing the input deletes this attribute instead. With neither, the fleet keeps what it has. */
  attribute?: FleetAttribute;
  /** Which fleets take a change while they run. Default: none. */
  live?: "all" | "ELASTIC";
}

const TABLE: { [Name in Field]-?: Row<NonNullable<Settings[Name]>> } = {
  computeCapacity: { api: "ComputeCapacity", live: "all", read: desiredCapacity },
  description: { api: "Description", unset: "" },
  disableImdsv1: { api: "DisableIMDSV1", unset: false },
  disconnectTimeoutInSeconds: { api: "DisconnectTimeoutInSeconds", live: "all", unset: 900 },
  displayName: { api: "DisplayName", live: "all", unset: "" },
  domainJoinInfo: { api: "DomainJoinInfo", attribute: "DOMAIN_JOIN_INFO" },
  enableDefaultInternetAccess: { api: "EnableDefaultInternetAccess", unset: false },
  fleetType: { api: "FleetType" },
  iamRoleArn: { api: "IamRoleArn", attribute: "IAM_ROLE_ARN" },
  idleDisconnectTimeoutInSeconds: { api: "IdleDisconnectTimeoutInSeconds", live: "all", unset: 0 },
  imageArn: { api: "ImageArn", live: "all" },
  imageName: { api: "ImageName", live: "all" },
  instanceType: { api: "InstanceType" },
  maxConcurrentSessions: { api: "MaxConcurrentSessions", live: "all" },
  maxSessionsPerInstance: { api: "MaxSessionsPerInstance", unset: 1, attribute: "MAX_SESSIONS_PER_INSTANCE" },
  maxUserDurationInSeconds: { api: "MaxUserDurationInSeconds", unset: 57_600 },
  platform: { api: "Platform" },
  rootVolumeConfig: { api: "RootVolumeConfig", unset: { volumeSizeInGb: 200 }, attribute: "VOLUME_CONFIGURATION" },
  sessionScriptS3Location: { api: "SessionScriptS3Location", live: "all", attribute: "SESSION_SCRIPT_S3_LOCATION" },
  streamView: { api: "StreamView", unset: "APP" },
  usbDeviceFilterStrings: { api: "UsbDeviceFilterStrings", live: "ELASTIC", attribute: "USB_DEVICE_FILTER_STRINGS" },
  vpcConfig: { api: "VpcConfig", attribute: "VPC_CONFIGURATION" },
};

export const SETTINGS = Object.keys(TABLE) as Field[];

const isMultiSession = ({ maxSessionsPerInstance = 1 }: Settings) => maxSessionsPerInstance > 1;

function desiredCapacity({ FleetType, MaxSessionsPerInstance = 1, ComputeCapacityStatus: status }: Fleet) {
  if (FleetType === "ELASTIC") return undefined;
  return MaxSessionsPerInstance > 1
    ? { desiredSessions: status?.DesiredUserSessions }
    : { desiredInstances: status?.Desired };
}

/** A nested input differs from AWS's form only in the first letter of each key. */
function recase(value: unknown, change: "toUpperCase" | "toLowerCase"): unknown {
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.charAt(0)[change]() + key.slice(1), item]));
}

/** Sorts lists, none of which AWS keeps in order, and turns every kind of empty into `undefined`. */
function normal(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? [...new Set(value)].sort() : undefined;
  if (!isPlainObject(value)) return value === "" ? undefined : value;
  const entries = Object.entries(value).map(([key, item]) => [key, normal(item)] as const);
  const filled = entries.filter(([, item]) => item !== undefined);
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}

export function same(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(normal(a), normal(b));
}

/** `same` takes an empty list for none, but declaring one is a change where others have filled it. */
export function newlyEmptied(live: Settings, before: Settings, after: Settings): Field[] {
  const lists = {
    usbDeviceFilterStrings: (settings: Settings) => settings.usbDeviceFilterStrings,
    vpcConfig: (settings: Settings) => settings.vpcConfig?.securityGroupIds,
  };
  return Object.entries(lists)
    .filter(([, listIn]) => !listIn(before) && listIn(after)?.length === 0 && listIn(live)?.length)
    .map(([field]) => field as Field);
}

export function liveSettings(fleet: Fleet): Settings {
  return Object.fromEntries(
    SETTINGS.map((field) => {
      const row: Row<unknown> = TABLE[field];
      const value = row.read ? row.read(fleet) : recase(fleet[row.api as keyof Fleet], "toLowerCase");
      return [field, normal(value) === undefined ? row.unset : value];
    }),
  );
}

/** The live value of each declared setting that has drifted. What was never declared cannot drift, at any depth. */
export function driftFrom(declared: Settings, live: Settings): Settings {
  const drift = SETTINGS.flatMap((field) => {
    const [wanted, whole] = [declared[field], live[field]];
    const actual =
      isPlainObject(wanted) && isPlainObject(whole)
        ? Object.fromEntries(Object.entries(whole).filter(([key]) => key in wanted))
        : whole;
    return wanted === undefined || same(wanted, actual) ? [] : [[field, actual] as const];
  });
  return Object.fromEntries(drift);
}

function requestFor(settings: Settings, fields: readonly Field[]): object {
  // With both, the ARN says all that the name does.
  const sent = fields.filter((field) => field !== "imageName" || !fields.includes("imageArn") || !settings.imageArn);
  return Object.fromEntries(sent.map((field) => [TABLE[field].api, recase(settings[field], "toUpperCase")]));
}

/** AWS takes no empty list, and no session count for a single-session fleet. */
function isAbsent(settings: Settings, field: Field): boolean {
  return normal(settings[field]) === undefined || (field === "maxSessionsPerInstance" && settings[field] === 1);
}

export function createRequest(declared: Settings): CreateFleetRequest {
  // AWS does not document this default, and removing the input must lead to the same value as never setting it.
  const settings = { maxUserDurationInSeconds: TABLE.maxUserDurationInSeconds.unset, ...declared };
  const given = SETTINGS.filter((field) => !isAbsent(settings, field));
  return requestFor(settings, given) as CreateFleetRequest;
}

/** An omitted type stands for either of the two that have an image. */
export function isOtherType(declared: Settings, live: Settings): boolean {
  return declared.fleetType ? declared.fleetType !== live.fleetType : live.fleetType === "ELASTIC";
}

export interface SettingsChange {
  /** The fields that AWS must be told of. */
  fields: Field[];
  /** Those of them that a running fleet refuses. */
  needStop: Field[];
  request: UpdateFleetRequest;
}

/** What brings the `changed` inputs to their declared values. Nothing is stopped for a value that the fleet has. */
export function planChange(
  live: Settings & { state?: string },
  before: Settings,
  after: Settings,
  changed: readonly string[],
): SettingsChange {
  const wanted: Settings = Object.fromEntries(SETTINGS.map((field) => [field, after[field] ?? TABLE[field].unset]));
  const liveGroups = live.vpcConfig?.securityGroupIds ?? [];
  if (after.vpcConfig && !after.vpcConfig.securityGroupIds && !before.vpcConfig?.securityGroupIds) {
    wanted.vpcConfig = { ...after.vpcConfig, securityGroupIds: liveGroups };
  }
  const canSend = (field: Field) => field !== "fleetType" && (wanted[field] ?? TABLE[field].attribute) !== undefined;
  // The read may predate the last run's update, so where sending costs nothing, it is not taken at its word.
  const isFree = (field: Field) => live.state === "STOPPED" || (live.state === "RUNNING" && !needsStop(field, live));
  const differs = (field: Field) =>
    !same(wanted[field], live[field]) || (isFree(field) && !same(wanted[field], before[field] ?? TABLE[field].unset));
  // Capacity never drifts, but AWS takes a switch between single- and multi-session only with one in the new unit.
  const switches = changed.includes("maxSessionsPerInstance") && isMultiSession(wanted) !== isMultiSession(live);
  const isDue = (field: Field) => changed.includes(field) || (switches && field === "computeCapacity");
  const fields = SETTINGS.filter((field) => isDue(field) && canSend(field) && differs(field));

  const deleted = fields.filter((field) => TABLE[field].attribute && isAbsent(after, field));
  const sent = fields.filter((field) => !deleted.includes(field));
  const attributes = deleted.flatMap((field) => TABLE[field].attribute ?? []);
  if (sent.includes("vpcConfig") && liveGroups.length > 0 && !wanted.vpcConfig?.securityGroupIds?.length) {
    attributes.push("VPC_CONFIGURATION_SECURITY_GROUP_IDS");
  }
  return {
    fields,
    needStop: fields.filter((field) => needsStop(field, live)),
    request: { ...requestFor(wanted, sent), AttributesToDelete: attributes.length > 0 ? attributes : undefined },
  };
}

export function needsStop(field: Field, { fleetType }: Settings): boolean {
  const { live } = TABLE[field];
  return live === undefined || (live !== "all" && live !== fleetType);
}
