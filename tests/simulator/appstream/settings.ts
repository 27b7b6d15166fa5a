import { isDeepStrictEqual } from "node:util";
import type { Fleet } from "./fleet";
import { readImage } from "./images";
import { lengthIn, matches, oneOf, refuseCombinationIf, refuseIf, required } from "./input";
import type { Region } from "./region";

const words = (text: string) => text.split(/\s+/);

const ALWAYS_LIVE = words("DisplayName DisconnectTimeoutInSeconds IdleDisconnectTimeoutInSeconds");
const LIVE_WITH_INSTANCES = words("ComputeCapacity ImageName ImageArn");
const LIVE_WHEN_ELASTIC = words("MaxConcurrentSessions SessionScriptS3Location UsbDeviceFilterStrings");
const STOP_ONLY = words(`InstanceType VpcConfig IamRoleArn DomainJoinInfo MaxUserDurationInSeconds StreamView Platform
  EnableDefaultInternetAccess MaxSessionsPerInstance RootVolumeConfig DisableIMDSV1 Description`);
const FIELDS = [...ALWAYS_LIVE, ...LIVE_WITH_INSTANCES, ...LIVE_WHEN_ELASTIC, ...STOP_ONLY];

const DELETABLE: Record<string, string> = {
  VPC_CONFIGURATION: "VpcConfig",
  VPC_CONFIGURATION_SECURITY_GROUP_IDS: "VpcConfig",
  DOMAIN_JOIN_INFO: "DomainJoinInfo",
  IAM_ROLE_ARN: "IamRoleArn",
  USB_DEVICE_FILTER_STRINGS: "UsbDeviceFilterStrings",
  SESSION_SCRIPT_S3_LOCATION: "SessionScriptS3Location",
  MAX_SESSIONS_PER_INSTANCE: "MaxSessionsPerInstance",
  VOLUME_CONFIGURATION: "RootVolumeConfig",
};

const ELASTIC_PLATFORMS = words("WINDOWS_SERVER_2019 AMAZON_LINUX2 UBUNTU_PRO_2404");
const OTHER_PLATFORMS = words(
  "WINDOWS WINDOWS_11 WINDOWS_SERVER_2016 WINDOWS_SERVER_2022 WINDOWS_SERVER_2025 RHEL8 ROCKY_LINUX8",
);

function checkFields(input: any, { world }: Region): void {
  matches("name", input.Name, /^[a-zA-Z0-9][a-zA-Z0-9_.-]{0,100}$/);
  matches("iamRoleArn", input.IamRoleArn, /^arn:aws[\w-]*:/);
  matches("imageArn", input.ImageArn, /^arn:aws[\w-]*:/);
  lengthIn("instanceType", input.InstanceType, 1, Infinity);
  lengthIn("imageName", input.ImageName, 1, Infinity);
  lengthIn("description", input.Description, 0, 256);
  lengthIn("displayName", input.DisplayName, 0, 100);
  lengthIn("vpcConfig.securityGroupIds", input.VpcConfig?.SecurityGroupIds, 0, 5);
  lengthIn("domainJoinInfo", input.DomainJoinInfo?.OrganizationalUnitDistinguishedName, 0, 2000);
  oneOf("fleetType", input.FleetType, ["ALWAYS_ON", "ON_DEMAND", "ELASTIC"]);
  oneOf("streamView", input.StreamView, ["APP", "DESKTOP"]);
  oneOf("platform", input.Platform, [...ELASTIC_PLATFORMS, ...OTHER_PLATFORMS]);
  if (input.SessionScriptS3Location) required(input.SessionScriptS3Location, "S3Bucket");

  const between = (name: string, value: number, min: number, max = 2 ** 31 - 1) =>
    refuseCombinationIf(value < min || value > max, `${name} must be between ${min} and ${max}.`);
  const { maxDisconnectTimeoutInSeconds } = world.options;
  between("MaxUserDurationInSeconds", input.MaxUserDurationInSeconds, 600, 432_000);
  between("DisconnectTimeoutInSeconds", input.DisconnectTimeoutInSeconds, 60, maxDisconnectTimeoutInSeconds);
  between("IdleDisconnectTimeoutInSeconds", input.IdleDisconnectTimeoutInSeconds || 60, 60, 36_000);
  between("VolumeSizeInGb", input.RootVolumeConfig?.VolumeSizeInGb, 200, 500);
  between("DesiredInstances", input.ComputeCapacity?.DesiredInstances, 0);
  between("DesiredSessions", input.ComputeCapacity?.DesiredSessions, 0);
}

function checkElastic(settings: any): void {
  for (const field of ["ComputeCapacity", "DomainJoinInfo", "ImageName", "MaxSessionsPerInstance"]) {
    refuseCombinationIf(settings[field] !== undefined, `${field} is not allowed for Elastic fleets.`);
  }
  refuseCombinationIf(!(settings.MaxConcurrentSessions > 0), "MaxConcurrentSessions is required for Elastic fleets.");
  refuseCombinationIf(
    !ELASTIC_PLATFORMS.includes(settings.Platform),
    `Elastic fleets need one of these platforms: ${ELASTIC_PLATFORMS.join(", ")}.`,
  );
  refuseCombinationIf(
    new Set(settings.VpcConfig?.SubnetIds).size < 2,
    "Elastic fleets need at least two subnets in different Availability Zones.",
  );
}

function checkProvisioned(settings: any, { world }: Region): void {
  for (const field of ["MaxConcurrentSessions", "SessionScriptS3Location"]) {
    refuseCombinationIf(settings[field] !== undefined, `${field} is allowed only for Elastic fleets.`);
  }
  refuseCombinationIf(!settings.ImageName, "Either ImageName or ImageArn is required.");
  const { DesiredInstances, DesiredSessions } = settings.ComputeCapacity ?? {};
  refuseCombinationIf(
    (DesiredInstances === undefined) === (DesiredSessions === undefined),
    "ComputeCapacity needs exactly one of DesiredInstances and DesiredSessions.",
  );
  refuseCombinationIf(
    isMultiSession(settings) !== settings.MaxSessionsPerInstance > 1,
    "DesiredSessions and a MaxSessionsPerInstance above 1 must be given together.",
  );
  refuseCombinationIf(
    settings.RootVolumeConfig?.VolumeSizeInGb < world.image(settings.ImageName).volumeGb,
    "The root volume cannot be smaller than the image's.",
  );
  refuseIf(
    settings.EnableDefaultInternetAccess && DesiredInstances > 100,
    "LimitExceeded",
    "A fleet with default internet access can have at most 100 instances.",
  );
}

const isMultiSession = (settings: any) => settings.ComputeCapacity?.DesiredSessions !== undefined;

function patch(previous: any, input: any, region: Region): any {
  const next = { ...previous };
  for (const field of FIELDS) if (input[field] !== undefined) next[field] = input[field];
  Object.assign(next, readImage(region, input));
  if (input.VpcConfig)
    next.VpcConfig = { SubnetIds: [], SecurityGroupIds: [], ...previous.VpcConfig, ...input.VpcConfig };
  for (const field of ["Description", "DisplayName"]) {
    if (next[field] === "" && region.world.options.emptyTextRemovesField) delete next[field];
  }
  if (next.FleetType === "ELASTIC") checkElastic(next);
  else checkProvisioned(next, region);
  return next;
}

export function createdSettings(input: any, region: Region): any {
  required(input, "Name", "InstanceType");
  checkFields(input, region);
  const { options, missingSubnets } = region.world;
  const lost = input.VpcConfig?.SubnetIds?.find((id: string) => missingSubnets.has(id));
  refuseCombinationIf(lost && options.createRejectsMissingSubnets, `The subnet ${lost} could not be found.`);
  const defaults = {
    Name: input.Name,
    FleetType: input.FleetType ?? options.defaultFleetType,
    MaxUserDurationInSeconds: options.defaultMaxUserDurationInSeconds,
    DisconnectTimeoutInSeconds: 900,
    IdleDisconnectTimeoutInSeconds: 0,
    EnableDefaultInternetAccess: false,
    StreamView: "APP",
  };
  return patch(defaults, input, region);
}

function checkLiveUpdate({ settings, options }: Fleet, next: any, touched: string[], { world }: Region): void {
  const live = [...ALWAYS_LIVE, ...(settings.FleetType === "ELASTIC" ? LIVE_WHEN_ELASTIC : LIVE_WITH_INSTANCES)];
  if (!options.descriptionNeedsStop) live.push("Description");
  const refused = touched
    .filter((field) => !live.includes(field))
    .filter((field) => options.unchangedStopOnlyFieldRefused || !isDeepStrictEqual(settings[field], next[field]));
  refuseIf(
    refused.length > 0,
    "ResourceInUse",
    `Cannot update ${refused.join(", ")} while the fleet ${settings.Name} is in ACTIVE state.`,
  );
  refuseIf(
    next.ImageName && world.image(next.ImageName).platform !== world.image(settings.ImageName).platform,
    "IncompatibleImage",
    "The new image has a different operating system. Stop the fleet before changing to it.",
  );
}

export function updatedSettings(fleet: Fleet, input: any, region: Region): any {
  checkFields(input, region);
  const deletions: string[] = [
    ...(input.AttributesToDelete ?? []),
    ...(input.DeleteVpcConfig ? ["VPC_CONFIGURATION"] : []),
  ];
  const kept = { ...fleet.settings };
  for (const attribute of deletions) {
    oneOf("attributesToDelete", attribute, Object.keys(DELETABLE));
    if (attribute === "VPC_CONFIGURATION_SECURITY_GROUP_IDS") {
      if (kept.VpcConfig) kept.VpcConfig = { ...kept.VpcConfig, SecurityGroupIds: [] };
    } else {
      refuseCombinationIf(input[DELETABLE[attribute]] !== undefined, `${attribute} cannot be both set and deleted.`);
      delete kept[DELETABLE[attribute]];
    }
  }
  const next = patch(kept, input, region);
  refuseCombinationIf(
    !fleet.options.canSwitchSessionMode && isMultiSession(next) !== isMultiSession(fleet.settings),
    "A fleet cannot change between single-session and multi-session.",
  );
  const touched = [
    ...FIELDS.filter((field) => input[field] !== undefined),
    ...deletions.map((each) => DELETABLE[each]),
  ];
  if (fleet.state === "RUNNING") checkLiveUpdate(fleet, next, touched, region);
  return next;
}
