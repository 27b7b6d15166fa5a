// The group's field table: how each input is checked, sent, read back and reset.
import type { UpdateAutoScalingGroupType } from "@aws-sdk/client-auto-scaling";
import { duration, alarmPreferences, same, z, type FieldTable, type ValueField } from "../../../provider";
import { awsRows, isIgnoredTag } from "../../../provider/aws";
import { fromAws, toAws } from "./aws-spelling";
import { attachedIds, isDrained } from "./description";
import { completePolicy, completeTemplate } from "./launch-source";
import { groupName, groupNamePrefix } from "./names";
import * as schemas from "./schemas";
import { arn, block, count, text, texts } from "./schemas";
import type { Field, Group, Inputs, Value } from "./types";

export type SettingsRequest = Omit<UpdateAutoScalingGroupType, "AutoScalingGroupName">;

/** An input that CreateAutoScalingGroup and UpdateAutoScalingGroup carry. */
interface Setting<Given> extends ValueField<Given, Group, Inputs> {
  schema: z.ZodType<Given>;
  /** Its name in AWS's requests and descriptions. */
  awsName: keyof SettingsRequest & keyof Group;
  send(value: Given): unknown;
}

function setting<Given>(
  awsName: Setting<Given>["awsName"],
  schema: z.ZodType<Given>,
  more?: Partial<Setting<NoInfer<Given>>>,
): Setting<NoInfer<Given>> {
  return { kind: "value", awsName, schema, read: (group) => fromAws(group[awsName]), send: toAws, ...more };
}

const option = <Given>(schema: z.ZodType<Given>) => ({ kind: "option" as const, schema });

/** The zeros of a delete that was given up are neither auto scaling's doing nor drift. The next update undoes them. */
const size = { autoScaled: (group: Group) => !isDrained(group), drift: () => ({}) };

export const SIZES = ["minSize", "maxSize", "desiredCapacity"] as const;
export const ATTACHMENTS = ["targetGroupArns", "loadBalancers", "trafficSources"] as const;

/** As in @pulumi/aws. AWS's own default, 0, has instances replaced before they can boot. */
export const GRACE_PERIOD = 300;

export const fields: FieldTable<Inputs, Group> = {
  ...awsRows,
  // As in @pulumi/aws, defaultTags do not apply to groups.
  __tagging: { ...awsRows.__tagging, same: (a, b) => same(a?.ignoreTags, b?.ignoreTags) },
  name: { kind: "identity", schema: groupName },
  namePrefix: { kind: "identity", schema: groupNamePrefix },

  minSize: { ...setting("MinSize", count, size), required: true },
  maxSize: { ...setting("MaxSize", count, size), required: true },
  desiredCapacity: setting("DesiredCapacity", count, size),
  desiredCapacityType: setting("DesiredCapacityType", z.enum(["units", "vcpu", "memory-mib"]), { reset: "units" }),

  launchTemplate: setting<Value<"launchTemplate">>("LaunchTemplate", schemas.launchTemplate, {
    effect: "refresh",
    complete: completeTemplate,
    alwaysReported: ["id", "name"],
    send: ({ id, name, version }) => ({ LaunchTemplateId: id, LaunchTemplateName: name, Version: version }),
    read: ({ LaunchTemplate: live }) =>
      live && { id: live.LaunchTemplateId, name: live.LaunchTemplateName, version: live.Version ?? "$Default" },
  }),
  mixedInstancesPolicy: setting<Value<"mixedInstancesPolicy">>("MixedInstancesPolicy", schemas.mixedInstancesPolicy, {
    effect: "refresh",
    complete: completePolicy,
    alwaysReported: ["launchTemplateId", "launchTemplateName"],
  }),
  launchConfiguration: setting("LaunchConfigurationName", text, { effect: "refresh" }),

  vpcZoneIdentifiers: setting("VPCZoneIdentifier", z.array(z.string().regex(/^[^,\s]+$/, "must be one subnet id")), {
    send: (subnets) => subnets.join(","),
    read: (group) => commaList(group.VPCZoneIdentifier),
  }),
  availabilityZones: setting("AvailabilityZones", texts),
  availabilityZoneIds: setting("AvailabilityZoneIds", texts),
  availabilityZoneImpairmentPolicy: setting<Value<"availabilityZoneImpairmentPolicy">>(
    "AvailabilityZoneImpairmentPolicy",
    block({
      zonalShiftEnabled: z.boolean(),
      impairedZoneHealthCheckBehavior: z.enum(["ReplaceUnhealthy", "IgnoreUnhealthy"]),
    }),
    { reset: { zonalShiftEnabled: false }, alwaysReported: ["impairedZoneHealthCheckBehavior"] },
  ),
  skipZonalShiftValidation: option(z.boolean()),
  availabilityZoneDistribution: setting("AvailabilityZoneDistribution", block({ capacityDistributionStrategy: text }), {
    reset: { capacityDistributionStrategy: "balanced-best-effort" },
  }),
  placementGroup: setting("PlacementGroup", text, { reset: "" }),
  capacityReservationSpecification: setting<Value<"capacityReservationSpecification">>(
    "CapacityReservationSpecification",
    schemas.capacityReservationSpecification,
    {
      reset: { capacityReservationPreference: "default" },
      complete: (given) => ({ capacityReservationPreference: "default", ...given }),
    },
  ),
  capacityRebalance: setting("CapacityRebalance", z.boolean(), { reset: false }),
  healthCheckType: setting("HealthCheckType", schemas.healthCheckType, {
    reset: "EC2",
    // The EC2 check is always on, whether or not it is listed.
    compareAs: (types) => ["EC2", ...commaList(types)],
  }),
  healthCheckGracePeriod: setting("HealthCheckGracePeriod", count, {
    reset: GRACE_PERIOD,
    read: (group) => group.HealthCheckGracePeriod ?? 0,
  }),
  defaultCooldown: setting("DefaultCooldown", count, { reset: 300 }),
  defaultInstanceWarmup: setting("DefaultInstanceWarmup", z.int32().min(-1), { reset: -1 }),
  maxInstanceLifetime: setting("MaxInstanceLifetime", schemas.maxInstanceLifetime, { reset: 0 }),
  protectFromScaleIn: setting("NewInstancesProtectedFromScaleIn", z.boolean(), { reset: false }),
  terminationPolicies: setting("TerminationPolicies", texts, {
    reset: ["Default"],
    compareAs: (inOrder) => inOrder.join(),
  }),
  instanceMaintenancePolicy: setting("InstanceMaintenancePolicy", schemas.instanceMaintenancePolicy, {
    reset: { minHealthyPercentage: -1, maxHealthyPercentage: -1 },
  }),
  instanceLifecyclePolicy: setting("InstanceLifecyclePolicy", schemas.instanceLifecyclePolicy, {
    reset: { retentionTriggers: { terminateHookAbandon: "terminate" } },
  }),
  serviceLinkedRoleArn: setting("ServiceLinkedRoleARN", arn, { reset: defaultRole }),
  context: setting("Context", text, { reset: "" }),
  deletionProtection: setting("DeletionProtection", schemas.deletionProtection, { reset: "none" }),

  warmPool: {
    kind: "value",
    schema: schemas.warmPool,
    reset: null,
    complete: completeWarmPool,
    read: ({ WarmPoolConfiguration: pool }) => (pool && !pool.Status ? completeWarmPool(fromAws(pool)) : undefined),
  },
  tags: {
    kind: "members",
    schema: z.array(schemas.tag).max(49, "can hold 49 tags at most: AWS allows 50, and one says whose the group is"),
    key: (tag) => tag.key,
    isIgnored: (key, inputs) => isIgnoredTag(key, inputs.__tagging),
    read: ({ Tags = [] }) =>
      Tags.map(({ Key = "", Value = "", PropagateAtLaunch = false }) => fromAws({ Key, Value, PropagateAtLaunch })),
  },
  initialLifecycleHooks: {
    kind: "members",
    schema: z.array(schemas.hook).max(50),
    inDetails: true,
    key: (hook) => hook.name,
    complete: completeHook,
    read: ({ Hooks = [] }) =>
      Hooks.map(({ LifecycleHookName, AutoScalingGroupName, GlobalTimeout, ...rest }) =>
        fromAws({ Name: LifecycleHookName, ...rest }),
      ),
  },
  enabledMetrics: {
    kind: "members",
    schema: z.array(schemas.metric),
    read: ({ EnabledMetrics = [] }) => EnabledMetrics.map(({ Metric = "" }) => Metric),
  },
  suspendedProcesses: {
    kind: "members",
    schema: z.array(schemas.scalingProcess),
    read: ({ SuspendedProcesses = [] }) => SuspendedProcesses.map(({ ProcessName = "" }) => ProcessName),
  },
  targetGroupArns: { kind: "members", schema: z.array(arn), read: attachedIds, movesTo: ATTACHMENTS },
  loadBalancers: { kind: "members", schema: z.array(schemas.loadBalancer), read: attachedIds, movesTo: ATTACHMENTS },
  trafficSources: {
    kind: "members",
    schema: z.array(schemas.trafficSource),
    key: (source) => source.identifier,
    complete: ({ identifier }) => ({ identifier }),
    read: (group) => attachedIds(group).map((identifier) => ({ identifier })),
    movesTo: ATTACHMENTS,
  },

  instanceRefresh: option(schemas.instanceRefresh),
  metricsGranularity: option(z.literal("1Minute")),
  waitForCapacityTimeout: option(duration),
  minElbCapacity: option(count),
  waitForElbCapacity: option(count),
  ignoreFailedScalingActivities: option(z.boolean()),
  forceDelete: option(z.boolean()),
  forceDeleteWarmPool: option(z.boolean()),
  operationPreferences: option(alarmPreferences),
};

const NAMES = Object.keys(fields) as Field[];

/** The inputs that AWS stores. */
export const STORED_FIELDS = NAMES.filter((name) => ["value", "members"].includes(fields[name].kind));
export const SETTINGS = NAMES.filter((name) => "awsName" in fields[name]);

const settingOf = (name: Field) => fields[name] as Setting<unknown>;

/** The part of a request that sets these values. Their nested defaults are filled in. */
export function settingsRequest(values: Partial<Inputs>): SettingsRequest {
  const entries = SETTINGS.filter((name) => values[name] !== undefined).map((name) => {
    const row = settingOf(name);
    return [row.awsName, row.send(row.complete?.(values[name]) ?? values[name])];
  });
  return Object.fromEntries(entries) as SettingsRequest;
}

/** What AWS reports of an input, in the input's spelling. */
export function reported<Name extends Field>(name: Name, group: Group, inputs: Inputs): Inputs[Name] {
  return settingOf(name).read?.(group, inputs) as Inputs[Name];
}

/** PutWarmPool keeps what a request leaves out, so every field is sent. */
export function completeWarmPool(pool: Value<"warmPool">): Value<"warmPool"> {
  const instanceReusePolicy = { reuseOnScaleIn: false, ...pool.instanceReusePolicy };
  return { minSize: 0, maxGroupPreparedCapacity: -1, poolState: "Stopped", ...pool, instanceReusePolicy };
}

export type Hook = Value<"initialLifecycleHooks">[number];

export function completeHook(hook: Hook): Hook {
  return { defaultResult: "ABANDON", heartbeatTimeout: 3_600, ...hook };
}

function commaList(list = ""): string[] {
  return list.match(/[^,\s]+/g) ?? [];
}

function defaultRole({ AutoScalingGroupARN = "" }: Group): string {
  const [, partition, , , account] = AutoScalingGroupARN.split(":");
  return `arn:${partition}:iam::${account}:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling`;
}
