// The schemas of the inputs that are too large for a row of the field table.
import { z } from "../../../provider";

const TWO_DAYS = 172_800;

export const text = z.string().min(1, "must not be empty");
export const texts = z.array(text);
export const arn = z.string().startsWith("arn:", "must be an ARN");
export const count = z.int32().min(0);
const percent = z.int().min(0).max(100);
const surgePercent = z.int().min(100).max(200);
export const block = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();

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
  baselinePerformanceFactors: block({ cpu: block({ references: z.array(block({ instanceFamily: text })) }) }),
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

export const mixedInstancesPolicy = z.strictObject({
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
    distributionSegments: z.array(block({ targetCapacityTypes: texts })),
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

export const launchTemplate = block({ id: templateId, name: text, version }).refine(
  (given) => given.id ?? given.name,
  "needs id or name",
);

export const capacityReservationSpecification = block({
  capacityReservationPreference: z.enum([
    "default",
    "none",
    "capacity-reservations-first",
    "capacity-reservations-only",
  ]),
  capacityReservationTarget: block({ capacityReservationIds: texts, capacityReservationResourceGroupArns: texts }),
});

export const healthCheckType = z
  .string()
  .regex(/^(EC2|EBS|ELB|VPC_LATTICE)(, ?(EC2|EBS|ELB|VPC_LATTICE))*$/, "must list EC2, EBS, ELB or VPC_LATTICE");

export const instanceMaintenancePolicy = z
  .strictObject({ minHealthyPercentage: z.int().min(-1).max(100), maxHealthyPercentage: z.int().min(-1).max(200) })
  .refine(
    ({ minHealthyPercentage: min, maxHealthyPercentage: max }) => (min < 0 ? max < 0 : max >= 100),
    "needs a minHealthyPercentage of 0 to 100 and a maxHealthyPercentage of 100 to 200",
  )
  .refine(hasFairSpread, SPREAD_RULE);

export const maxInstanceLifetime = count.refine(
  (value) => value === 0 || value >= 86_400,
  "must be 0, or at least 86400 seconds",
);

export const instanceLifecyclePolicy = block({
  retentionTriggers: block({ terminateHookAbandon: z.enum(["retain", "terminate"]) }),
});

export const deletionProtection = z.enum(["none", "prevent-force-deletion", "prevent-all-deletion"]);

/** AWS adds metrics faster than users upgrade, so only their form is checked. */
export const metric = z.string().regex(/^(Group|WarmPool)[A-Za-z]+$/, 'must be a metric such as "GroupMinSize"');

export const loadBalancer = text.regex(/^(?!arn:)/, "must be a classic load balancer's name; see targetGroupArns");

export const warmPool = block({
  instanceReusePolicy: block({ reuseOnScaleIn: z.boolean() }),
  maxGroupPreparedCapacity: z.int32().min(-1),
  minSize: count,
  poolState: z.enum(["Stopped", "Running", "Hibernated"]),
});

export const hook = block({
  defaultResult: z.enum(["CONTINUE", "ABANDON"]),
  heartbeatTimeout: z.int().min(30).max(7_200),
  notificationMetadata: z.string().max(4_000),
  notificationTargetArn: arn,
  roleArn: arn,
}).extend({
  name: z.string().regex(/^[\w/-]{1,255}$/, 'must be 1 to 255 letters, digits, "-", "_" or "/"'),
  lifecycleTransition: z.enum(["autoscaling:EC2_INSTANCE_LAUNCHING", "autoscaling:EC2_INSTANCE_TERMINATING"]),
});

export const tag = z.strictObject({
  key: text.max(128).regex(/^(?!aws:|pulumi-aws-orderly:)/, 'must not start with "aws:" or "pulumi-aws-orderly:"'),
  value: z.string().max(256),
  propagateAtLaunch: z.boolean(),
});

export const scalingProcess = z.enum([
  "Launch",
  "Terminate",
  "AddToLoadBalancer",
  "AlarmNotification",
  "AZRebalance",
  "HealthCheck",
  "InstanceRefresh",
  "ReplaceUnhealthy",
  "ScheduledActions",
]);

export const trafficSource = block({ type: z.enum(["elb", "elbv2", "vpc-lattice"]) }).extend({ identifier: text });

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

export const instanceRefresh = block({
  strategy: z.enum(["Rolling", "ReplaceRootVolume"]),
  preferences: refreshPreferences,
  triggers: texts,
  wait: z.boolean(),
});
