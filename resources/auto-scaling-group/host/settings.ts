// The one table of a group's settings: how each is sent, read back and cleared.
import type { AutoScalingGroup, UpdateAutoScalingGroupType } from "@aws-sdk/client-auto-scaling";
import type { Inputs, SettingField } from "./schema";
import { fromAws, holds, isBlank, same, toAws, withDifferences } from "./shapes";

export type SettingsRequest = Omit<UpdateAutoScalingGroupType, "AutoScalingGroupName">;
type Value<Field extends keyof Inputs> = NonNullable<Inputs[Field]>;
type Policy = Value<"mixedInstancesPolicy">;
type Specification = Policy["launchTemplate"]["launchTemplateSpecification"];

interface Setting<Given> {
  /** Its name in AWS's requests and descriptions. */
  key: keyof SettingsRequest & keyof AutoScalingGroup;
  /** What removing the input sets, and what AWS means by not reporting it. Without one, removal sends nothing. */
  cleared?: Given | ((group: AutoScalingGroup) => Given);
  /** Fills in the defaults of nested fields. AWS would keep their old values if they were left out. */
  complete?(value: Given): Given;
  /** The form in which values are compared, where that is not their own. */
  compareAs?(value: Given): unknown;
  send?(value: Given): unknown;
  read?(group: AutoScalingGroup): Given | undefined;
}

const TABLE: { [Field in SettingField]: Setting<Value<Field>> } = {
  minSize: { key: "MinSize" },
  maxSize: { key: "MaxSize" },
  desiredCapacity: { key: "DesiredCapacity" },
  desiredCapacityType: { key: "DesiredCapacityType", cleared: "units" },
  launchConfiguration: { key: "LaunchConfigurationName" },
  launchTemplate: {
    key: "LaunchTemplate",
    complete: ({ id, name, version = "$Default" }) => ({ ...(id ? { id } : { name }), version }),
    send: ({ id, name, version }) => ({ LaunchTemplateId: id, LaunchTemplateName: name, Version: version }),
    read: ({ LaunchTemplate: live }) =>
      live && { id: live.LaunchTemplateId, name: live.LaunchTemplateName, version: live.Version ?? "$Default" },
  },
  mixedInstancesPolicy: { key: "MixedInstancesPolicy", complete: completePolicy },
  availabilityZones: { key: "AvailabilityZones" },
  vpcZoneIdentifiers: {
    key: "VPCZoneIdentifier",
    send: (subnets) => subnets.join(","),
    read: (group) => commaList(group.VPCZoneIdentifier),
  },
  availabilityZoneDistribution: {
    key: "AvailabilityZoneDistribution",
    cleared: { capacityDistributionStrategy: "balanced-best-effort" },
  },
  capacityRebalance: { key: "CapacityRebalance", cleared: false },
  capacityReservationSpecification: {
    key: "CapacityReservationSpecification",
    cleared: { capacityReservationPreference: "default" },
    complete: (given) => ({ capacityReservationPreference: "default", ...given }),
  },
  context: { key: "Context", cleared: "" },
  defaultCooldown: { key: "DefaultCooldown", cleared: 300 },
  defaultInstanceWarmup: { key: "DefaultInstanceWarmup", cleared: -1 },
  deletionProtection: { key: "DeletionProtection", cleared: "none" },
  healthCheckGracePeriod: { key: "HealthCheckGracePeriod", cleared: 300, read: (g) => g.HealthCheckGracePeriod ?? 0 },
  healthCheckType: {
    key: "HealthCheckType",
    cleared: "EC2",
    // The EC2 check is always on, whether or not it is listed.
    compareAs: (types) => ["EC2", ...commaList(types)],
  },
  instanceLifecyclePolicy: {
    key: "InstanceLifecyclePolicy",
    cleared: { retentionTriggers: { terminateHookAbandon: "terminate" } },
  },
  instanceMaintenancePolicy: {
    key: "InstanceMaintenancePolicy",
    cleared: { minHealthyPercentage: -1, maxHealthyPercentage: -1 },
  },
  maxInstanceLifetime: { key: "MaxInstanceLifetime", cleared: 0 },
  placementGroup: { key: "PlacementGroup", cleared: "" },
  protectFromScaleIn: { key: "NewInstancesProtectedFromScaleIn", cleared: false },
  serviceLinkedRoleArn: { key: "ServiceLinkedRoleARN", cleared: defaultRole },
  terminationPolicies: { key: "TerminationPolicies", cleared: ["Default"], compareAs: (inOrder) => inOrder.join() },
};

export const SETTINGS = Object.keys(TABLE) as SettingField[];
/** Policies and schedules move these, so a live value that differs is not drift. */
export const SIZES: readonly string[] = ["minSize", "maxSize", "desiredCapacity"] satisfies SettingField[];
/** What instances are launched from. A group has one of them. */
export const SOURCES: readonly SettingField[] = ["launchTemplate", "mixedInstancesPolicy", "launchConfiguration"];

export const isSource = (field: string) => SOURCES.some((source) => source === field);

const settingOf = (field: SettingField) => TABLE[field] as Setting<unknown>;

function commaList(text = ""): string[] {
  return text.match(/[^,\s]+/g) ?? [];
}

function defaultRole({ AutoScalingGroupARN = "" }: AutoScalingGroup): string {
  const [, partition, , , account] = AutoScalingGroupARN.split(":");
  return `arn:${partition}:iam::${account}:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling`;
}

/** A request may name a template by id or by name, but not by both. */
function completeSpecification({ launchTemplateId, launchTemplateName, version = "$Default" }: Specification) {
  return { ...(launchTemplateId ? { launchTemplateId } : { launchTemplateName }), version };
}

export function selectsByAttributes(policy: Policy | undefined): boolean {
  return policy?.launchTemplate.overrides?.some((override) => override.instanceRequirements) ?? false;
}

function completePolicy(policy: Policy): Policy {
  const { launchTemplateSpecification, overrides = [] } = policy.launchTemplate;
  const { spotInstancePools, ...distribution } = policy.instancesDistribution ?? {};
  const spotAllocationStrategy = distribution.spotAllocationStrategy ?? "lowest-price";
  return {
    launchTemplate: {
      launchTemplateSpecification: completeSpecification(launchTemplateSpecification),
      overrides: overrides.map(({ launchTemplateSpecification: own, ...rest }) =>
        own ? { ...rest, launchTemplateSpecification: completeSpecification(own) } : rest,
      ),
    },
    instancesDistribution: {
      onDemandAllocationStrategy: selectsByAttributes(policy) ? "lowest-price" : "prioritized",
      onDemandBaseCapacity: 0,
      onDemandPercentageAboveBaseCapacity: 100,
      spotAllocationStrategy,
      spotMaxPrice: "",
      ...(spotAllocationStrategy === "lowest-price" && { spotInstancePools: spotInstancePools || 2 }),
      ...distribution,
    },
  };
}

function clearedValue(field: SettingField, group: AutoScalingGroup): unknown {
  const { cleared } = settingOf(field);
  return typeof cleared === "function" ? (cleared as typeof defaultRole)(group) : cleared;
}

/** What a declared value, or the lack of one, asks AWS for. */
function meantBy(field: SettingField, declared: unknown, group?: AutoScalingGroup): unknown {
  if (isBlank(declared)) return group && clearedValue(field, group);
  return settingOf(field).complete?.(declared) ?? declared;
}

function comparable(field: SettingField, value: unknown): unknown {
  return value === undefined ? undefined : (settingOf(field).compareAs?.(value) ?? value);
}

/** The setting as AWS reports it, in the inputs' spelling. */
export function reportedSetting(field: SettingField, group: AutoScalingGroup): unknown {
  const setting = settingOf(field);
  return setting.read ? setting.read(group) : fromAws(group[setting.key]);
}

function liveSetting(field: SettingField, group: AutoScalingGroup): unknown {
  const reported = reportedSetting(field, group);
  return isBlank(reported) ? clearedValue(field, group) : reported;
}

export function sameSetting(field: SettingField, a: unknown, b: unknown): boolean {
  return same(comparable(field, meantBy(field, a)), comparable(field, meantBy(field, b)));
}

/** Whether the group is as it should be once the input has gone from `former` to `declared`. */
export function hasSetting(group: AutoScalingGroup, field: SettingField, declared: unknown, former?: unknown): boolean {
  const meant = meantBy(field, declared, group);
  if (meant === undefined) return true;
  return holds(comparable(field, liveSetting(field, group)), comparable(field, meant), former);
}

export function settingWithDrift(group: AutoScalingGroup, field: SettingField, declared: unknown): unknown {
  if (isBlank(declared) || hasSetting(group, field, declared)) return declared;
  const live = liveSetting(field, group);
  return settingOf(field).compareAs ? live : withDifferences(declared, meantBy(field, declared), live);
}

/** @param group The group to update. Without one, the request is for a create and clears nothing. */
export function settingsRequest(inputs: Inputs, chosen: readonly SettingField[], group?: AutoScalingGroup) {
  const entries = chosen.map((field) => {
    const meant = meantBy(field, inputs[field], group);
    return [TABLE[field].key, meant === undefined ? undefined : (settingOf(field).send?.(meant) ?? toAws(meant))];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as SettingsRequest;
}
