// Bad input is refused at preview, by name, with no call to Auto Scaling.
import { BASE, hook, setUp, tag, times, web } from "./support";

const policy = (overrides: object[], instancesDistribution?: object) => ({
  launchTemplate: undefined,
  mixedInstancesPolicy: {
    launchTemplate: { launchTemplateSpecification: { launchTemplateName: "app", version: 1 }, overrides },
    instancesDistribution,
  },
});
const refreshing = (preferences: object) => ({ instanceRefresh: { preferences } });

const BAD: [object, string][] = [
  [{ minSize: undefined }, "minSize: is required"],
  [{ minSize: 11 }, "minSize: is above maxSize"],
  [{ desiredCapacity: 11 }, "desiredCapacity: must lie between"],
  [{ minElbCapacity: 11 }, "minElbCapacity: is above maxSize"],
  [{ vpcZoneIdentifier: "subnet-a" }, "vpcZoneIdentifier: is not an input"],
  [{ vpcZoneIdentifiers: [] }, "vpcZoneIdentifiers: must name a subnet"],
  [{ vpcZoneIdentifiers: ["subnet-a,subnet-b"] }, "vpcZoneIdentifiers[0]: must be one subnet"],
  [{ availabilityZones: ["us-east-1a"] }, "availabilityZones: cannot be set together"],
  [{ name: "a:b" }, "name: may hold only"],
  [{ name: "a", namePrefix: "a" }, "namePrefix: cannot be set together"],
  [{ launchTemplate: undefined }, "launchTemplate: is required"],
  [{ launchTemplate: { version: 1 } }, "launchTemplate: needs id or name"],
  [{ launchTemplate: { name: "app", version: "latest" } }, "launchTemplate.version: must be a version"],
  [{ launchConfiguration: "old" }, "launchConfiguration: cannot be set together"],
  [{ desiredCapacityType: "vcpu" }, "desiredCapacityType: needs a mixedInstancesPolicy"],
  [{ healthCheckType: "elb" }, "healthCheckType: must list"],
  [{ maxInstanceLifetime: 60 }, "maxInstanceLifetime: must be 0, or"],
  [{ instanceMaintenancePolicy: { minHealthyPercentage: 0, maxHealthyPercentage: 200 } }, "within 100"],
  [{ waitForCapacityTimeout: "10" }, "waitForCapacityTimeout: must be a duration"],
  [{ suspendedProcesses: ["Lunch"] }, "suspendedProcesses[0]"],
  [{ loadBalancers: ["arn:aws:x"] }, "see targetGroupArns"],
  [{ tags: [tag("a"), tag("a")] }, 'tags: has "a" twice'],
  [{ tags: [tag("pulumi-aws-orderly:owner")] }, "tags[0].key: must not start with"],
  [{ tags: times(50, (index) => tag(`t${index}`)) }, "tags: can hold 49"],
  [
    { initialLifecycleHooks: [hook("a", "LAUNCHING", { notificationTargetArn: "arn:aws:sns:t" })] },
    "roleArn: is required",
  ],
  [policy([{ instanceType: "a", weightedCapacity: 1 }, { instanceType: "b" }]), "to all or to none"],
  [policy([{ instanceRequirements: { vcpuCount: { min: 1 } } }]), "memoryMib: is required"],
  [policy([], { spotAllocationStrategy: "capacity-optimized", spotInstancePools: 3 }), "takes spotInstancePools only"],
  [{ ...policy([{ instanceType: "a", weightedCapacity: 2 }]), warmPool: {} }, "warmPool: cannot be used"],
  [{ instanceRefresh: { triggers: ["colour"] } }, 'instanceRefresh.triggers: has "colour"'],
  [{ instanceRefresh: { strategy: "ReplaceRootVolume" } }, "an imageId in every override"],
  [refreshing({ checkpointDelay: 5 }), "needs checkpointPercentages"],
  [refreshing({ checkpointPercentages: [50, 20] }), "must rise"],
  [{ ...refreshing({ autoRollback: true }), launchTemplate: { name: "app" } }, "cannot roll back the version $Default"],
  [
    { ...refreshing({ autoRollback: true }), launchTemplate: undefined, launchConfiguration: "a" },
    "needs a launch template",
  ],
];

test.each(BAD)("%j is refused", async (args, message) => {
  const { sim, stack } = setUp();
  expect((await stack.fails.preview(web(args))).errors("web")).toContain(message);
  expect(sim.count((call) => call.service !== "sts")).toBe(0);
});

test("a refresh that $Latest would never start is warned of", async () => {
  const result = await setUp().stack.preview(
    web({ launchTemplate: { name: "app", version: "$Latest" }, instanceRefresh: {} }),
  );
  expect(result.warnings("web")).toMatch(/\$Latest.*starts no instance refresh.*latestVersion/);
});

test.each([
  [{ vpcZoneIdentifiers: undefined, availabilityZones: ["us-east-1a"] }, "cannot take a group out of its subnets"],
  [
    {
      ...policy([{ instanceRequirements: { vcpuCount: { min: 1 }, memoryMib: { min: 1 } } }]),
      desiredCapacityType: "vcpu",
      instanceRefresh: { preferences: { autoRollback: true } },
    },
    "cannot roll back a change of desiredCapacityType",
  ],
  [{ name: "other" }, "replaces the group, but its deletionProtection"],
])("the change %j is refused at preview", async (change, message) => {
  const { stack } = setUp();
  const args = { deletionProtection: "prevent-all-deletion" };
  await stack.up(web(args));
  expect((await stack.fails.preview(web({ ...args, ...change }))).errors()).toContain(message);
});

test("a replacement by force is refused at preview if the group is protected from that", async () => {
  const { stack } = setUp();
  const args = { deletionProtection: "prevent-force-deletion", minSize: 0 };
  await stack.up(web(args));
  await stack.preview(web({ ...args, name: "other" }));
  const result = await stack.fails.preview(web({ ...args, name: "other", forceDelete: true }));
  expect(result.errors()).toContain('deletionProtection is "prevent-force-deletion"');
});

test("unknown values pass the preview, whole or nested, on a create and on an update", async () => {
  const { stack } = setUp();
  const program =
    (first: string) =>
    ({ orderly }) => {
      const { arn, predictedCapacity: zero } = new orderly.AutoScalingGroup(first, BASE);
      const unknown = (value: unknown) => arn.apply(() => value);
      new orderly.AutoScalingGroup("nested", {
        minSize: zero,
        maxSize: 2,
        launchTemplate: { id: unknown("lt-0a"), version: unknown(1) },
        vpcZoneIdentifiers: [unknown("subnet-a")],
        tags: [tag(unknown("a")), tag(unknown("b"))],
        instanceRefresh: { triggers: [unknown("tags")], preferences: { autoRollback: true } },
      });
      const whole = { ...BASE, tags: [tag("a")], warmPool: {}, instanceRefresh: {}, loadBalancers: ["a"] };
      new orderly.AutoScalingGroup(
        "whole",
        Object.fromEntries(Object.entries(whole).map(([field, value]) => [field, unknown(value)])),
      );
    };
  await stack.preview(program("one"));
  await stack.up();
  expect((await stack.preview(program("two"))).changes).toMatchObject({ nested: "update", whole: "update" });
});
