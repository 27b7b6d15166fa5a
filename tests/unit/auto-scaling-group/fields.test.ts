// Every input that AWS stores: set, changed, removed, drifted and read back.
import { fields, STORED_FIELDS } from "../../../resources/auto-scaling-group/host/fields";
import { autoScalingFlipped } from "../../simulator";
import { ModelStack } from "../../support/model-engine";
import { hook, pass, SECOND, setUp, tag, tagsOf, targetGroup, web } from "./support";

const ROLE = "arn:aws:iam::111111111111:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling";
const LATTICE = "arn:aws:vpc-lattice:us-east-1:111111111111:targetgroup/tg-1";
const noTemplate = { launchTemplate: undefined };
const specification = { launchTemplateName: "app", version: "1" };
const range = { min: 1, max: 2 };
const requirements = {
  vcpuCount: range,
  memoryMib: { min: 512 },
  acceleratorCount: range,
  acceleratorManufacturers: ["nvidia"],
  acceleratorNames: ["t4"],
  acceleratorTotalMemoryMib: range,
  acceleratorTypes: ["gpu"],
  bareMetal: "excluded",
  baselineEbsBandwidthMbps: range,
  burstablePerformance: "included",
  cpuManufacturers: ["intel", "amd"],
  excludedInstanceTypes: ["m4.*"],
  instanceGenerations: ["current"],
  localStorage: "included",
  localStorageTypes: ["ssd"],
  memoryGibPerVcpu: { min: 0.5 },
  networkBandwidthGbps: range,
  networkInterfaceCount: range,
  onDemandMaxPricePercentageOverLowestPrice: 30,
  requireHibernateSupport: true,
  spotMaxPricePercentageOverLowestPrice: 50,
  totalLocalStorageGb: range,
};
const byAttributes = (instanceRequirements: object = requirements) => ({
  launchTemplate: { launchTemplateSpecification: specification, overrides: [{ instanceRequirements }] },
});

interface Case {
  field: string;
  /** Two values, each with what AWS then shows. */
  values: [given: unknown, shown: unknown][];
  /** What AWS shows once the input is removed. A required input has no such entry. */
  removed?: unknown;
  show(live: any, group: any): unknown;
  beside?: object;
}

/** A setting that AWS shows as it was given. */
const plain = (field: string, key: string, first: unknown, second: unknown, removed?: unknown): Case => ({
  field,
  values: [first, second].map((value) => [value, value]),
  show: (live) => ((live[key] ?? "") === "" ? null : live[key]),
  removed,
});

const CASES: Case[] = [
  plain("minSize", "MinSize", 2, 0),
  plain("maxSize", "MaxSize", 5, 7),
  plain("desiredCapacity", "DesiredCapacity", 2, 3, 3),
  plain("capacityRebalance", "CapacityRebalance", true, false, false),
  plain("context", "Context", "one", "two", null),
  plain("defaultCooldown", "DefaultCooldown", 0, 60, 300),
  plain("defaultInstanceWarmup", "DefaultInstanceWarmup", 30, 0, null),
  plain("deletionProtection", "DeletionProtection", "prevent-all-deletion", "prevent-force-deletion", "none"),
  plain("healthCheckGracePeriod", "HealthCheckGracePeriod", 0, 60, 300),
  plain("healthCheckType", "HealthCheckType", "ELB", "EBS,ELB", "EC2"),
  plain("maxInstanceLifetime", "MaxInstanceLifetime", 86_400, 100_000, null),
  plain("placementGroup", "PlacementGroup", "one", "two", null),
  { ...plain("protectFromScaleIn", "NewInstancesProtectedFromScaleIn", false, true, false) },
  plain("serviceLinkedRoleArn", "ServiceLinkedRoleARN", `${ROLE}_a`, `${ROLE}_b`, ROLE),
  plain(
    "terminationPolicies",
    "TerminationPolicies",
    ["OldestInstance", "Default"],
    ["Default", "OldestInstance"],
    ["Default"],
  ),
  { ...plain("launchConfiguration", "LaunchConfigurationName", "one", "two"), beside: noTemplate },
  {
    ...plain("availabilityZones", "AvailabilityZones", ["us-east-1a"], ["us-east-1b", "us-east-1c"]),
    beside: { vpcZoneIdentifiers: undefined },
  },
  {
    ...plain("availabilityZoneIds", "AvailabilityZoneIds", ["use1-az1"], ["use1-az2", "use1-az3"]),
    beside: { vpcZoneIdentifiers: undefined },
  },
  {
    ...plain("desiredCapacityType", "DesiredCapacityType", "vcpu", "memory-mib", "units"),
    beside: { ...noTemplate, mixedInstancesPolicy: byAttributes() },
  },
  {
    field: "vpcZoneIdentifiers",
    values: [
      [["subnet-b", "subnet-a"], "subnet-b,subnet-a"],
      [["subnet-c"], "subnet-c"],
    ],
    show: (live) => live.VPCZoneIdentifier,
  },
  {
    field: "launchTemplate",
    values: [
      [{ name: "one" }, "one $Default"],
      [{ id: "lt-0abc", version: 3 }, "template-0abc 3"],
    ],
    show: ({ LaunchTemplate: live }) => `${live.LaunchTemplateName} ${live.Version}`,
  },
  {
    field: "mixedInstancesPolicy",
    beside: noTemplate,
    values: [
      [
        {
          launchTemplate: {
            launchTemplateSpecification: specification,
            overrides: [
              { instanceType: "m5.large", weightedCapacity: "1" },
              {
                instanceType: "m6g.xlarge",
                weightedCapacity: 2,
                launchTemplateSpecification: { launchTemplateName: "arm" },
              },
            ],
          },
          instancesDistribution: {
            onDemandBaseCapacity: 1,
            onDemandPercentageAboveBaseCapacity: 0,
            spotAllocationStrategy: "capacity-optimized",
            spotMaxPrice: "0.1",
          },
        },
        [["m5.large 1", "m6g.xlarge 2"], 1, 0, "capacity-optimized", "0.1"],
      ],
      [{ launchTemplate: { launchTemplateSpecification: specification } }, [[], 0, 100, "lowest-price", undefined]],
    ],
    show: ({ MixedInstancesPolicy: { LaunchTemplate, InstancesDistribution: split } }) => [
      LaunchTemplate.Overrides.map((each) => `${each.InstanceType} ${each.WeightedCapacity}`),
      split.OnDemandBaseCapacity,
      split.OnDemandPercentageAboveBaseCapacity,
      split.SpotAllocationStrategy,
      split.SpotMaxPrice,
    ],
  },
  {
    field: "mixedInstancesPolicy",
    beside: noTemplate,
    values: [
      [byAttributes(), Object.keys(requirements).length],
      [byAttributes({ vcpuCount: range, memoryMib: { min: 512 } }), 2],
    ],
    show: (live) => Object.keys(live.MixedInstancesPolicy.LaunchTemplate.Overrides[0].InstanceRequirements).length,
  },
  {
    field: "availabilityZoneImpairmentPolicy",
    values: ["ReplaceUnhealthy", "IgnoreUnhealthy"].map((each) => [
      { zonalShiftEnabled: true, impairedZoneHealthCheckBehavior: each },
      each,
    ]),
    removed: false,
    show: ({ AvailabilityZoneImpairmentPolicy: live }) =>
      live.ZonalShiftEnabled && live.ImpairedZoneHealthCheckBehavior,
  },
  {
    field: "availabilityZoneDistribution",
    values: ["balanced-only", "reservations-then-balanced"].map((each) => [
      { capacityDistributionStrategy: each },
      each,
    ]),
    removed: "balanced-best-effort",
    show: (live) => live.AvailabilityZoneDistribution.CapacityDistributionStrategy,
  },
  {
    field: "capacityReservationSpecification",
    values: [
      [
        {
          capacityReservationPreference: "capacity-reservations-only",
          capacityReservationTarget: { capacityReservationIds: ["cr-1"] },
        },
        ["capacity-reservations-only", ["cr-1"]],
      ],
      [{ capacityReservationPreference: "capacity-reservations-only" }, ["capacity-reservations-only", undefined]],
    ],
    removed: ["default", undefined],
    show: ({ CapacityReservationSpecification: live }) => [
      live.CapacityReservationPreference,
      live.CapacityReservationTarget?.CapacityReservationIds,
    ],
  },
  {
    field: "instanceLifecyclePolicy",
    values: ["terminate", "retain"].map((each) => [{ retentionTriggers: { terminateHookAbandon: each } }, each]),
    removed: "terminate",
    show: (live) => live.InstanceLifecyclePolicy.RetentionTriggers.TerminateHookAbandon,
  },
  {
    field: "instanceMaintenancePolicy",
    values: [100, 0].map((min) => [{ minHealthyPercentage: min, maxHealthyPercentage: min + 100 }, [min, min + 100]]),
    removed: [],
    show: ({ InstanceMaintenancePolicy: live }) => (live ? [live.MinHealthyPercentage, live.MaxHealthyPercentage] : []),
  },
  {
    field: "warmPool",
    values: [
      [
        {
          minSize: 1,
          maxGroupPreparedCapacity: 3,
          poolState: "Running",
          instanceReusePolicy: { reuseOnScaleIn: true },
        },
        [1, 3, "Running", true],
      ],
      [{}, [0, undefined, "Stopped", false]],
    ],
    removed: null,
    show: ({ WarmPoolConfiguration: live }) =>
      live
        ? [live.MinSize, live.MaxGroupPreparedCapacity, live.PoolState, live.InstanceReusePolicy.ReuseOnScaleIn]
        : null,
  },
  {
    field: "tags",
    values: [
      [
        [tag("b", "<&> ü"), tag("a", "", false)],
        [{ a: "", b: "<&> ü" }, false],
      ],
      [
        [tag("a", ""), tag("c")],
        [{ a: "", c: "v" }, true],
      ],
    ],
    removed: [{}, undefined],
    show: (live, group) => [tagsOf(group), live.Tags.find(({ Key }) => Key === "a")?.PropagateAtLaunch],
  },
  {
    field: "initialLifecycleHooks",
    values: [
      [
        [
          hook("a", "TERMINATING", {
            heartbeatTimeout: 30,
            defaultResult: "CONTINUE",
            notificationMetadata: "m",
            notificationTargetArn: "arn:aws:sns:t",
            roleArn: "arn:aws:iam::r",
          }),
        ],
        ["a 30 CONTINUE m arn:aws:sns:t arn:aws:iam::r"],
      ],
      [
        [hook("a", "TERMINATING"), hook("b", "TERMINATING", { heartbeatTimeout: 60 })],
        ["a 3600 ABANDON", "b 60 ABANDON"],
      ],
    ],
    removed: [],
    show: (_, group) =>
      group.hooks.map((each) =>
        [
          each.LifecycleHookName,
          each.HeartbeatTimeout,
          each.DefaultResult,
          each.NotificationMetadata,
          each.NotificationTargetARN,
          each.RoleARN,
        ]
          .join(" ")
          .trim(),
      ),
  },
  {
    ...plain("enabledMetrics", "", ["GroupMaxSize", "GroupMinSize"], ["GroupMinSize", "GroupTotalInstances"], []),
    show: (live) => live.EnabledMetrics.map(({ Metric }) => Metric).sort(),
  },
  {
    ...plain("suspendedProcesses", "", ["AZRebalance", "Launch"], ["AZRebalance", "Terminate"], []),
    show: (live) => live.SuspendedProcesses.map(({ ProcessName }) => ProcessName).sort(),
  },
  plain(
    "targetGroupArns",
    "TargetGroupARNs",
    [targetGroup("a"), targetGroup("b")],
    [targetGroup("b"), targetGroup("c")],
    [],
  ),
  plain("loadBalancers", "LoadBalancerNames", ["a", "b"], ["b", "c"], []),
  {
    field: "trafficSources",
    values: [
      [[{ identifier: LATTICE, type: "vpc-lattice" }], [LATTICE]],
      [
        [{ identifier: targetGroup("a") }, { identifier: "classic" }],
        [targetGroup("a"), "classic"],
      ],
    ],
    removed: [],
    show: (live) => live.TrafficSources.map(({ Identifier }) => Identifier),
  },
];

test("the table covers every input that AWS stores", () => {
  expect(new Set(CASES.map(({ field }) => field))).toEqual(new Set(STORED_FIELDS));
});

describe.each([
  ["likely AWS", {}],
  ["contrary AWS with stale reads", { ...autoScalingFlipped, staleReadMs: 5 * SECOND }],
])("%s", (name, world) => {
  test.each(CASES)(
    "$field is set, changed and removed with no false diff",
    async ({ field, values, removed, show, beside }) => {
      const { stack, group, expectSettled } = setUp({ ...world, launchMs: 0, drainMs: 0 });
      const steps = removed === undefined ? values : [...values, [undefined, removed], values[0]];
      for (const [index, [given, shown]] of steps.entries()) {
        const { changes } = await stack.up(web({ ...beside, [field]: given }));
        expect(changes).toEqual({ web: index === 0 ? "create" : "update" });
        expect(show(group.describe(), group)).toEqual(shown);
        // A value that is put back has settled before. So, in the likely world, has one that is reached by a change.
        const isNews = index < values.length ? index === 0 || name === "likely AWS" : index === values.length;
        if (isNews) await expectSettled();
      }
    },
  );
});

const DRIFTING = CASES.filter(({ field }) => !["minSize", "maxSize", "desiredCapacity"].includes(field));

test.each(DRIFTING)(
  "drift in $field is found, can be ignored, and is undone",
  async ({ field, values, show, beside }) => {
    const { sim, stack, group } = setUp({ launchMs: 0 });
    const [declared, foreign] = values.map(([given]) => ({ ...beside, [field]: given }));
    await stack.up(web(declared));
    // Another stack takes the group over, and changes it.
    const other = new ModelStack(sim);
    await other.up(web(declared, { import: "web" }));
    await other.up(web(foreign));

    await stack.refresh();
    sim.clearCalls();
    await stack.up(web(declared, { ignoreChanges: [field] }));
    expect(sim.writes()).toEqual([]);
    expect((await stack.up(web(declared))).changes).toEqual({ web: "update" });
    // What the other stack added to a list is not ours to remove.
    if (
      !Array.isArray(values[0][0]) ||
      ["terminationPolicies", "vpcZoneIdentifiers", "availabilityZones", "availabilityZoneIds"].includes(field)
    )
      expect(show(group.describe(), group)).toEqual(values[0][1]);
    expect(sim.writes()).not.toEqual([]);
    await stack.refresh();
    expect((await stack.preview()).changes).toEqual({});
  },
);

test("the inputs that AWS does not store change with no call", async () => {
  const { sim, stack } = setUp();
  const options = {
    forceDelete: true,
    forceDeleteWarmPool: true,
    ignoreFailedScalingActivities: true,
    instanceRefresh: { strategy: "Rolling" },
    metricsGranularity: "1Minute",
    skipZonalShiftValidation: true,
    minElbCapacity: 1,
    waitForCapacityTimeout: "1m",
    waitForElbCapacity: 1,
  };
  const own = Object.keys(fields).filter((name) => fields[name].kind === "option" && !/^(__|aws$)/.test(name));
  expect(new Set([...Object.keys(options), "operationPreferences"])).toEqual(new Set(own));
  await stack.up(web());
  sim.clearCalls();
  expect((await stack.up(web({ ...options, operationPreferences: { pollInterval: "5s" } }))).changes).toEqual({
    web: "update",
  });
  expect(sim.calls).toEqual([]);
  expect(stack.state().web.outputs).toMatchObject(options);
});

test("another order or spelling of the same value is no change", async () => {
  const { stack } = setUp();
  const lists = { vpcZoneIdentifiers: ["subnet-a", "subnet-b"], tags: [tag("a"), tag("b")], loadBalancers: ["a", "b"] };
  await stack.up(web({ ...lists, healthCheckType: "EBS,ELB" }));
  const reversed = Object.fromEntries(Object.entries(lists).map(([field, list]) => [field, list.toReversed()]));
  const respelled = {
    healthCheckType: "ELB, EC2, EBS",
    launchTemplate: { name: "app", version: 1 },
    enabledMetrics: [],
  };
  expect((await stack.preview(web({ ...reversed, ...respelled }))).changes).toEqual({});
});

test("the three launch sources swap in place", async () => {
  const { stack, group, expectSettled } = setUp();
  await stack.up(web());
  for (const [source, key] of [
    [{ ...noTemplate, mixedInstancesPolicy: byAttributes() }, "MixedInstancesPolicy"],
    [{ ...noTemplate, launchConfiguration: "old" }, "LaunchConfigurationName"],
    [{}, "LaunchTemplate"],
  ] as const) {
    expect((await stack.up(web(source))).changes).toEqual({ web: "update" });
    expect(group.describe()).toHaveProperty(key);
    await expectSettled();
  }
});

test("the outputs are the live values, with AWS's defaults", async () => {
  const { stack, group } = setUp();
  await stack.up(web({ warmPool: { minSize: 2, maxGroupPreparedCapacity: 0 }, tags: [tag("a")] }));
  group.scale(4);
  await pass(10 * SECOND);
  await stack.refresh();
  expect(stack.state().web.id).toBe("web");
  expect(stack.state().web.outputs).toMatchObject({
    arn: group.describe().AutoScalingGroupARN,
    name: "web",
    region: "us-east-1",
    availabilityZones: ["us-east-1a"],
    desiredCapacity: 4,
    defaultCooldown: 300,
    healthCheckGracePeriod: 300,
    healthCheckType: "EC2",
    launchTemplate: { id: expect.stringMatching(/^lt-/), name: "app", version: "1" },
    predictedCapacity: 0,
    serviceLinkedRoleArn: ROLE,
    tags: [tag("a")],
    warmPoolSize: 2,
  });
});

test("performance factors and distribution segments reach AWS", async () => {
  const { sim, stack } = setUp();
  const instanceRequirements = {
    ...requirements,
    baselinePerformanceFactors: { cpu: { references: [{ instanceFamily: "c6i" }] } },
  };
  const mixedInstancesPolicy = {
    instancesDistribution: { distributionSegments: [{ targetCapacityTypes: ["capacity-block"] }] },
    launchTemplate: {
      launchTemplateSpecification: { launchTemplateName: "app" },
      overrides: [{ instanceRequirements }],
    },
  };
  await stack.up(web({ ...noTemplate, mixedInstancesPolicy }));
  const sent = JSON.stringify(sim.callsTo("CreateAutoScalingGroup")[0].input);
  expect(sent).toMatch(/"BaselinePerformanceFactors".*"InstanceFamily":"c6i"/);
  expect(sent).toMatch(/"DistributionSegments".*"capacity-block"/);
});
