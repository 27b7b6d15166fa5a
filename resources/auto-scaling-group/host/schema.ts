import { z } from "zod";
import { duration, queuePreferences, type InputsOf } from "../../../provider";
import { awsFields } from "../../../provider/aws";

const NAME_CHARACTERS = "!-9;-~";
const NAME_RULE = "may hold only printable ASCII characters, and no space or colon";
const MAX_NAME = 255;
const TWO_DAYS = 172_800;

const text = z.string().min(1, "must not be empty");
const texts = z.array(text);
const arn = z.string().startsWith("arn:", "must be an ARN");
const count = z.int32().min(0);
const percent = z.int().min(0).max(100);
const surgePercent = z.int().min(100).max(200);
const block = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();

/** @pulumi/aws takes these numbers as text; both spellings mean the same. */
const asText = (pattern: RegExp, rule: string) =>
  z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().regex(pattern, rule));
const seconds = asText(/^\d{1,9}$/, "must be a whole number of seconds");
const version = asText(/^(\$Latest|\$Default|[1-9]\d*)$/, 'must be a version number, "$Latest" or "$Default"');
const templateId = z.string().startsWith("lt-", 'must be a launch template id, which starts with "lt-"');

const templateSpecification = block({ launchTemplateId: templateId, launchTemplateName: text, version }).refine(
  (given) => given.launchTemplateId ?? given.launchTemplateName,
  "needs launchTemplateId or launchTemplateName",
);

const range = block({ min: z.number().min(0), max: z.number().min(0) });
const requiredRange = range.required({ min: true });
const inclusion = z.enum(["included", "excluded", "required"]);

const instanceRequirements = block({
  acceleratorCount: range,
  acceleratorManufacturers: texts,
  acceleratorNames: texts,
  acceleratorTotalMemoryMib: range,
  acceleratorTypes: texts,
  allowedInstanceTypes: texts,
  bareMetal: inclusion,
  baselineEbsBandwidthMbps: range,
  burstablePerformance: inclusion,
  cpuManufacturers: texts,
  excludedInstanceTypes: texts,
  instanceGenerations: texts,
  localStorage: inclusion,
  localStorageTypes: texts,
  maxSpotPriceAsPercentageOfOptimalOnDemandPrice: count,
  memoryGibPerVcpu: range,
  networkBandwidthGbps: range,
  networkInterfaceCount: range,
  onDemandMaxPricePercentageOverLowestPrice: count,
  requireHibernateSupport: z.boolean(),
  spotMaxPricePercentageOverLowestPrice: count,
  totalLocalStorageGb: range,
}).extend({ memoryMib: requiredRange, vcpuCount: requiredRange });

const override = block({
  instanceType: text,
  instanceRequirements,
  imageId: text,
  launchTemplateSpecification: templateSpecification,
  weightedCapacity: asText(/^[1-9]\d{0,2}$/, "must be a whole number from 1 to 999"),
}).refine((given) => !(given.instanceType && given.instanceRequirements), {
  error: "sets both instanceType and instanceRequirements; keep one",
});

const mixedInstancesPolicy = z.strictObject({
  launchTemplate: z.strictObject({
    launchTemplateSpecification: templateSpecification,
    overrides: z
      .array(override)
      .refine(
        (all) => new Set(all.map((each) => each.weightedCapacity === undefined)).size < 2,
        "must give a weightedCapacity to all or to none",
      )
      .optional(),
  }),
  instancesDistribution: block({
    onDemandAllocationStrategy: z.enum(["prioritized", "lowest-price"]),
    onDemandBaseCapacity: count,
    onDemandPercentageAboveBaseCapacity: percent,
    spotAllocationStrategy: z.enum([
      "lowest-price",
      "capacity-optimized",
      "capacity-optimized-prioritized",
      "price-capacity-optimized",
    ]),
    spotInstancePools: z.int().min(0).max(20),
    spotMaxPrice: z.string(),
  })
    .refine(
      (given) => !given.spotInstancePools || (given.spotAllocationStrategy ?? "lowest-price") === "lowest-price",
      {
        error: 'takes spotInstancePools only with the spotAllocationStrategy "lowest-price"',
      },
    )
    .optional(),
});

const SPREAD_RULE = "must keep maxHealthyPercentage within 100 of minHealthyPercentage";
const hasFairSpread = (given: { minHealthyPercentage?: number; maxHealthyPercentage?: number }) =>
  (given.maxHealthyPercentage ?? 100) - (given.minHealthyPercentage ?? 100) <= 100;

/** The inputs that CreateAutoScalingGroup and UpdateAutoScalingGroup carry. */
const settingFields = {
  ...block({
    availabilityZoneDistribution: block({ capacityDistributionStrategy: text }),
    availabilityZones: texts,
    capacityRebalance: z.boolean(),
    capacityReservationSpecification: block({
      capacityReservationPreference: z.enum([
        "default",
        "none",
        "capacity-reservations-first",
        "capacity-reservations-only",
      ]),
      capacityReservationTarget: block({ capacityReservationIds: texts, capacityReservationResourceGroupArns: texts }),
    }),
    context: z.string(),
    defaultCooldown: count,
    defaultInstanceWarmup: z.int32().min(-1),
    deletionProtection: z.enum(["none", "prevent-force-deletion", "prevent-all-deletion"]),
    desiredCapacity: count,
    desiredCapacityType: z.enum(["units", "vcpu", "memory-mib"]),
    healthCheckGracePeriod: count,
    healthCheckType: z
      .string()
      .regex(/^(EC2|EBS|ELB|VPC_LATTICE)(, ?(EC2|EBS|ELB|VPC_LATTICE))*$/, "must list EC2, EBS, ELB or VPC_LATTICE"),
    instanceLifecyclePolicy: block({
      retentionTriggers: block({ terminateHookAbandon: z.enum(["retain", "terminate"]) }),
    }),
    instanceMaintenancePolicy: z
      .strictObject({ minHealthyPercentage: z.int().min(-1).max(100), maxHealthyPercentage: z.int().min(-1).max(200) })
      .refine(
        ({ minHealthyPercentage: min, maxHealthyPercentage: max }) => (min < 0 ? max < 0 : max >= 100),
        "needs a minHealthyPercentage of 0 to 100 and a maxHealthyPercentage of 100 to 200",
      )
      .refine(hasFairSpread, SPREAD_RULE),
    launchConfiguration: text,
    launchTemplate: block({ id: templateId, name: text, version }).refine(
      (given) => given.id ?? given.name,
      "needs id or name",
    ),
    maxInstanceLifetime: count.refine(
      (value) => value === 0 || value >= 86_400,
      "must be 0, or at least 86400 seconds",
    ),
    mixedInstancesPolicy,
    placementGroup: z.string(),
    protectFromScaleIn: z.boolean(),
    serviceLinkedRoleArn: arn,
    terminationPolicies: texts,
    vpcZoneIdentifiers: z.array(z.string().regex(/^[^,\s]+$/, "must be one subnet id")),
  }).shape,
  minSize: count,
  maxSize: count,
};

const hook = block({
  defaultResult: z.enum(["CONTINUE", "ABANDON"]),
  heartbeatTimeout: z.int().min(30).max(7_200),
  notificationMetadata: z.string().max(4_000),
  notificationTargetArn: arn,
  roleArn: arn,
}).extend({
  name: z.string().regex(/^[\w/-]{1,255}$/, 'must be 1 to 255 letters, digits, "-", "_" or "/"'),
  lifecycleTransition: z.enum(["autoscaling:EC2_INSTANCE_LAUNCHING", "autoscaling:EC2_INSTANCE_TERMINATING"]),
});

const tag = z.strictObject({
  key: text.max(128).regex(/^(?!aws:|pulumi-aws-orderly:)/, 'must not start with "aws:" or "pulumi-aws-orderly:"'),
  value: z.string().max(256),
  propagateAtLaunch: z.boolean(),
});

/** The lists that others may add to as well. */
const memberFields = block({
  // AWS adds metrics faster than users upgrade, so only their form is checked.
  enabledMetrics: z.array(z.string().regex(/^(Group|WarmPool)[A-Za-z]+$/, 'must be a metric such as "GroupMinSize"')),
  initialLifecycleHooks: z.array(hook).max(50),
  loadBalancers: z.array(text.regex(/^(?!arn:)/, "must be a classic load balancer's name; see targetGroupArns")),
  suspendedProcesses: z.array(
    z.enum([
      "Launch",
      "Terminate",
      "AddToLoadBalancer",
      "AlarmNotification",
      "AZRebalance",
      "HealthCheck",
      "InstanceRefresh",
      "ReplaceUnhealthy",
      "ScheduledActions",
    ]),
  ),
  tags: z.array(tag).max(49, "can hold 49 tags at most: AWS allows 50, and one marks the group as this resource's"),
  targetGroupArns: z.array(arn),
  trafficSources: z.array(
    z.strictObject({ identifier: text, type: z.enum(["elb", "elbv2", "vpc-lattice"]).optional() }),
  ),
}).shape;

const refreshPreferences = block({
  alarmSpecification: block({ alarms: texts }),
  autoRollback: z.boolean(),
  bakeTime: count.max(TWO_DAYS),
  checkpointDelay: seconds.refine((value) => !(Number(value) > TWO_DAYS), `must be at most ${TWO_DAYS}`),
  checkpointPercentages: z
    .array(percent.min(1))
    .refine((all) => all.every((each, index) => each > (all[index - 1] ?? 0)), "must rise from each to the next"),
  instanceWarmup: seconds,
  maxHealthyPercentage: surgePercent,
  minHealthyPercentage: percent,
  scaleInProtectedInstances: z.enum(["Refresh", "Ignore", "Wait"]),
  skipMatching: z.boolean(),
  standbyInstances: z.enum(["Terminate", "Ignore", "Wait"]),
}).refine(hasFairSpread, SPREAD_RULE);

/** The inputs that say how to change and delete the group. AWS stores none of them. */
export const conductFields = block({
  forceDelete: z.boolean(),
  forceDeleteWarmPool: z.boolean(),
  ignoreFailedScalingActivities: z.boolean(),
  instanceRefresh: block({
    strategy: z.enum(["Rolling", "ReplaceRootVolume"]),
    preferences: refreshPreferences,
    triggers: texts,
    wait: z.boolean(),
  }),
  metricsGranularity: z.literal("1Minute"),
  minElbCapacity: count,
  waitForCapacityTimeout: duration,
  waitForElbCapacity: count,
}).shape;

const nameText = z.string().regex(new RegExp(`^[${NAME_CHARACTERS}]*$`), NAME_RULE);

export const fields = {
  ...awsFields,
  ...settingFields,
  ...memberFields,
  ...conductFields,
  warmPool: block({
    instanceReusePolicy: block({ reuseOnScaleIn: z.boolean() }),
    maxGroupPreparedCapacity: z.int32().min(-1),
    minSize: count,
    poolState: z.enum(["Stopped", "Running", "Hibernated"]),
  }).optional(),
  name: nameText.min(1).max(MAX_NAME).optional(),
  namePrefix: nameText.max(MAX_NAME - 10).optional(),
  operationPreferences: queuePreferences.optional(),
};

export type Inputs = InputsOf<typeof fields>;
export type SettingField = keyof typeof settingFields;
export type MemberField = keyof typeof memberFields;
/** An input that AWS stores. */
export type StoredField = SettingField | MemberField | "warmPool";

export function generateName(logicalName: string, suffix: string, { namePrefix }: Partial<Inputs>): string {
  const stem = logicalName.replace(new RegExp(`[^${NAME_CHARACTERS}]+`, "g"), "-");
  return (namePrefix ?? `${stem.slice(0, MAX_NAME - suffix.length - 1)}-`) + suffix;
}
