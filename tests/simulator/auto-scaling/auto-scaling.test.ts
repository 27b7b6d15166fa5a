import { AutoScaling } from "@aws-sdk/client-auto-scaling";
import { ElasticLoadBalancing } from "@aws-sdk/client-elastic-load-balancing";
import { ElasticLoadBalancingV2 } from "@aws-sdk/client-elastic-load-balancing-v2";
import { autoScalingFlipped, launchErrors, Simulator } from "..";
import { connectInProcess } from "../in-process";

const config = {
  endpoint: "http://127.0.0.1",
  region: "us-east-1",
  maxAttempts: 1,
  credentials: { accessKeyId: "test", secretAccessKey: "test" },
};
const api = new AutoScaling(config);
const web = { AutoScalingGroupName: "web" };
const version = (Version: string) => ({ LaunchTemplate: { LaunchTemplateName: "app", Version } });
const targetGroup = (name: unknown) => `arn:aws:elasticloadbalancing:us-east-1:111111111111:targetgroup/t${name}/1`;
const range = (length: number) => Array.from({ length }, (_, index) => index);

let sim: Simulator;
let disconnect: () => void;
beforeEach(() => {
  jest.useFakeTimers();
  sim = new Simulator({ autoScaling: { launchMs: 60_000, drainMs: 30_000, launchRetryMs: 10_000 } });
  disconnect = connectInProcess(sim);
});
afterEach(() => {
  disconnect();
  jest.useRealTimers();
});

const pass = (seconds: number) => jest.advanceTimersByTime(seconds * 1000);
const create = (input = {}) =>
  api.createAutoScalingGroup({
    ...web,
    MinSize: 0,
    MaxSize: 10,
    VPCZoneIdentifier: "subnet-a,subnet-b",
    ...version("1"),
    ...input,
  });
const createReady = (input = {}) => create({ DesiredCapacity: 2, ...input }).then(() => pass(60));
const update = (input: object) => api.updateAutoScalingGroup({ ...web, ...input });
const read = async () =>
  (await api.describeAutoScalingGroups({ AutoScalingGroupNames: ["web"] })).AutoScalingGroups![0];
const states = async () => (await read()).Instances!.map((each) => each.LifecycleState);
const versions = async () => (await read()).Instances!.map((each) => each.LaunchTemplate!.Version);
const refresh = async () => (await api.describeInstanceRefreshes(web)).InstanceRefreshes![0];
const group = () => sim.autoScaling.group("web");

describe("settings", () => {
  test("a group comes back with AWS's defaults, and only in its own region", async () => {
    await create({ MinSize: 1 });
    expect(await read()).toMatchObject({
      DesiredCapacity: 1,
      DefaultCooldown: 300,
      HealthCheckGracePeriod: 0,
      TerminationPolicies: ["Default"],
      AvailabilityZoneIds: ["use1-az1", "use1-az2"],
      LaunchTemplate: { LaunchTemplateName: "app", LaunchTemplateId: expect.stringMatching(/^lt-/) },
      Instances: [{ LifecycleState: "Pending", HealthStatus: "Healthy" }],
    });
    const elsewhere = new AutoScaling({ ...config, region: "eu-west-1" });
    expect((await elsewhere.describeAutoScalingGroups()).AutoScalingGroups).toEqual([]);
  });

  test("an update patches, clears by sentinel and drags desired into range", async () => {
    const policy = (Min: number, Max: number) => ({ MinHealthyPercentage: Min, MaxHealthyPercentage: Max });
    const optional = { PlacementGroup: "p", MaxInstanceLifetime: 86_400, DefaultInstanceWarmup: 0 };
    await create({ ...optional, InstanceMaintenancePolicy: policy(90, 120) });
    await update({ MinSize: 3 });
    expect(await read()).toMatchObject({ ...optional, DesiredCapacity: 3 });
    await update({ PlacementGroup: "", MaxInstanceLifetime: 0, DefaultInstanceWarmup: -1 });
    await update({ InstanceMaintenancePolicy: policy(-1, -1) });
    const cleared = await read();
    for (const field of [...Object.keys(optional), "InstanceMaintenancePolicy"]) {
      expect(cleared).not.toHaveProperty(field);
    }
  });

  test.each([
    [{ DesiredCapacity: 11 }, "must be between"],
    [{ DesiredCapacityType: "" }, "enum value set"],
    [{ VPCZoneIdentifier: "" }, "length greater"],
    [{ LaunchTemplate: { LaunchTemplateId: "lt-1", LaunchTemplateName: "app" } }, "not both"],
    [{ AutoScalingGroupName: "other" }, "not found"],
  ])("the update %j is refused and changes nothing", async (input, message) => {
    await create();
    await expect(update({ DefaultCooldown: 1, ...input })).rejects.toThrow(message);
    expect((await read()).DefaultCooldown).toBe(300);
  });

  test("describe takes 50 names, or 100 with MaxRecords, and pages survive deletions", async () => {
    const names = range(100).map((index) => `g${index + 100}`);
    for (const name of names) sim.autoScaling.createGroup(name);
    await expect(api.describeAutoScalingGroups({ AutoScalingGroupNames: names })).rejects.toThrow("limited to 50");
    sim.autoScaling.configure({ groupPageSize: 60 });
    const request = { AutoScalingGroupNames: names, MaxRecords: 100 };
    const { NextToken } = await api.describeAutoScalingGroups(request);
    sim.autoScaling.group("g100").call("DeleteAutoScalingGroup");
    expect((await api.describeAutoScalingGroups({ ...request, NextToken })).AutoScalingGroups).toHaveLength(40);
  });

  test("a stale read shows the group as it was before the write", async () => {
    sim.autoScaling.configure({ staleReadMs: 5000 });
    await create();
    expect(await read()).toBeUndefined();
    pass(5);
    await update({ MaxSize: 4 });
    expect((await read()).MaxSize).toBe(10);
    pass(5);
    expect((await read()).MaxSize).toBe(4);
  });

  test("tags go 25 at a time, and an omitted list means all metrics", async () => {
    await create();
    const Tags = range(26).map((index) => ({
      ResourceId: "web",
      ResourceType: "auto-scaling-group",
      Key: `k${index}`,
    }));
    await expect(api.createOrUpdateTags({ Tags })).rejects.toThrow("25");
    await api.createOrUpdateTags({ Tags: Tags.slice(1) });
    await api.enableMetricsCollection({ ...web, Granularity: "1Minute" });
    expect(await read()).toMatchObject({ Tags: { length: 25 }, EnabledMetrics: { length: 20 } });
  });
});

describe("launching", () => {
  test("weighted capacity may overshoot, and readiness is dated to its own moment", async () => {
    const LaunchTemplate = {
      LaunchTemplateSpecification: version("1").LaunchTemplate,
      Overrides: [{ InstanceType: "m5.xlarge", WeightedCapacity: "4" }],
    };
    const start = Date.now();
    await create({ DesiredCapacity: 5, LaunchTemplate: undefined, MixedInstancesPolicy: { LaunchTemplate } });
    pass(600);
    expect((await read()).Instances!.map((each) => each.WeightedCapacity)).toEqual(["4", "4"]);
    expect((await read()).MixedInstancesPolicy!.InstancesDistribution!.SpotInstancePools).toBe(2);
    expect(group().readyAt).toBe(start + 60_000);
  });

  test("a failed launch is an activity and is retried; filters leave out old history", async () => {
    sim.autoScaling.failLaunches({ template: "app", times: 1, message: launchErrors.capacity });
    const Filters = [{ Name: "StartTimeLowerBound", Values: [new Date().toISOString()] }];
    await create({ DesiredCapacity: 1 });
    group().addHistory(1000, { message: launchErrors.missingImage });
    pass(10);
    expect((await api.describeScalingActivities({ ...web, Filters })).Activities).toMatchObject([
      { StatusCode: "PreInService" },
      { StatusCode: "Failed", StatusMessage: launchErrors.capacity, Progress: 100 },
    ]);
    expect((await api.describeScalingActivities(web)).NextToken).toBeDefined();
  });

  test("a new instance profile is refused until it has propagated", async () => {
    sim.autoScaling.hideInstanceProfile({ forMs: 20_000 });
    await expect(create()).rejects.toThrow("Invalid IAM Instance Profile");
    pass(20);
    await create();
    expect(sim.autoScaling.groupNames()).toEqual(["web"]);
  });

  test("nothing launches while Launch is suspended", async () => {
    await create();
    group().suspend("Launch");
    group().scale(1);
    pass(600);
    expect(await states()).toEqual([]);
    await api.resumeProcesses(web);
    expect(await states()).toEqual(["Pending"]);
  });

  test("hooks hold instances, and an abandoned termination can be retained", async () => {
    const hook = (name: string, DefaultResult: string) => ({
      LifecycleHookName: name,
      LifecycleTransition: `autoscaling:EC2_INSTANCE_${name}`,
      HeartbeatTimeout: 30,
      DefaultResult,
    });
    await createReady({
      DesiredCapacity: 1,
      LifecycleHookSpecificationList: [hook("LAUNCHING", "CONTINUE"), hook("TERMINATING", "ABANDON")],
      InstanceLifecyclePolicy: { RetentionTriggers: { TerminateHookAbandon: "retain" } },
    });
    expect(await states()).toEqual(["Pending:Wait"]);
    pass(30);
    group().scale(0);
    pass(600);
    expect(await states()).toEqual(["Terminating:Retained"]);
    const [InstanceId] = group().instanceIds;
    await api.terminateInstanceInAutoScalingGroup({ InstanceId, ShouldDecrementDesiredCapacity: false });
    pass(30);
    expect(await states()).toEqual([]);
  });

  test("a warm pool fills, and must be emptied before it is deleted", async () => {
    await create({ MaxSize: 2 });
    await api.putWarmPool(web);
    pass(60);
    expect((await api.describeWarmPool(web)).Instances).toMatchObject(
      range(2).map(() => ({ LifecycleState: "Warmed:Stopped" })),
    );
    await expect(api.deleteWarmPool(web)).rejects.toMatchObject({ name: "ResourceInUseFault" });
    await api.putWarmPool({ ...web, MaxGroupPreparedCapacity: 0 });
    pass(30);
    await api.deleteWarmPool(web);
    await expect(api.deleteWarmPool(web)).rejects.toThrow("No warm pool found");
  });
});

describe("load balancers", () => {
  test("attachments change ten at a time and pass through their states", async () => {
    sim.autoScaling.configure({ attachMs: 5000, detachMs: 5000 });
    await createReady();
    const attach = (count: number) =>
      api.attachLoadBalancerTargetGroups({ ...web, TargetGroupARNs: range(count).map(targetGroup) });
    const state = async () => (await api.describeLoadBalancerTargetGroups(web)).LoadBalancerTargetGroups![0]?.State;
    await expect(attach(11)).rejects.toThrow("The limit is 10");
    await attach(1);
    expect(await state()).toBe("Adding");
    pass(5);
    expect(await state()).toBe("InService");
    await api.detachLoadBalancerTargetGroups({ ...web, TargetGroupARNs: [targetGroup(0)] });
    expect(await state()).toBe("Removing");
    pass(5);
    expect(await state()).toBeUndefined();
  });

  test("target health lags InService and is independent of the group's own verdict", async () => {
    sim.autoScaling.configure({ healthyAfterMs: 20_000 });
    sim.autoScaling.neverHealthy({ check: "ELB", times: 1 });
    await createReady({ TargetGroupARNs: [targetGroup(0)], LoadBalancerNames: ["classic"] });
    const health = async () =>
      (
        await new ElasticLoadBalancingV2(config).describeTargetHealth({ TargetGroupArn: targetGroup(0) })
      ).TargetHealthDescriptions!.map((each) => each.TargetHealth!.State);
    expect(await health()).toEqual(["initial", "initial"]);
    pass(20);
    expect(await health()).toEqual(["unhealthy", "healthy"]);
    const classic = await new ElasticLoadBalancing(config).describeInstanceHealth({ LoadBalancerName: "classic" });
    expect(classic.InstanceStates!.map((each) => each.State)).toEqual(["OutOfService", "InService"]);
    expect((await read()).Instances![0].HealthStatus).toBe("Healthy");
    sim.loadBalancing.delete(targetGroup(0));
    await expect(health()).rejects.toMatchObject({ name: "TargetGroupNotFoundException" });
  });
});

describe("deleting", () => {
  test("protected and Standby instances outlast a drain", async () => {
    await createReady({ DesiredCapacity: 3 });
    const [first, second] = group().instanceIds;
    group().protect([first]);
    group().standby(second, { decrement: true });
    await update({ MaxSize: 0 });
    pass(600);
    expect(await states()).toEqual(["InService", "Standby"]);
    await expect(api.deleteAutoScalingGroup(web)).rejects.toMatchObject({ name: "ResourceInUseFault" });
    const unprotect = api.setInstanceProtection({ ...web, InstanceIds: [first, "i-0"], ProtectedFromScaleIn: false });
    await expect(unprotect).rejects.toThrow("not part of Auto Scaling group");
    expect((await read()).Instances![0].ProtectedFromScaleIn).toBe(true);
  });

  test("a forced delete obeys deletion protection, then holds the name until the drain ends", async () => {
    await createReady({ DeletionProtection: "prevent-force-deletion" });
    group().suspend("Terminate");
    await expect(api.deleteAutoScalingGroup({ ...web, ForceDelete: true })).rejects.toThrow("deletion protection");
    await update({ DeletionProtection: "none" });
    await api.deleteAutoScalingGroup({ ...web, ForceDelete: true });
    const deletedAt = Date.now();
    expect((await read()).Status).toBe("Delete in progress");
    await expect(create()).rejects.toThrow("pending delete");
    pass(600);
    expect(await read()).toBeUndefined();
    expect(group().goneAt).toBe(deletedAt + 30_000);
  });
});

describe.each([
  ["usual", {}],
  ["flipped", autoScalingFlipped],
])("instance refresh, with %s switches", (_name, switches) => {
  const start = (Preferences = {}) =>
    api.startInstanceRefresh({ ...web, DesiredConfiguration: version("2"), Preferences });
  beforeEach(async () => {
    sim.autoScaling.configure(switches);
    await createReady();
  });

  test("it passes checkpoints and bakes, and only then changes the group", async () => {
    await start({ CheckpointPercentages: [50, 100], CheckpointDelay: 100, BakeTime: 100 });
    await expect(start()).rejects.toMatchObject({ name: "InstanceRefreshInProgressFault" });
    await expect(update(version("3"))).rejects.toThrow("active instance refresh with a desired configuration");
    pass(159);
    expect(await refresh()).toMatchObject({ Status: "InProgress", PercentageComplete: 50 });
    pass(61);
    expect((await refresh()).Status).toBe("Baking");
    expect((await read()).LaunchTemplate!.Version).toBe("1");
    pass(100);
    expect((await refresh()).Status).toBe("Successful");
    expect([(await read()).LaunchTemplate!.Version, ...(await versions())]).toEqual(["2", "2", "2"]);
  });

  test.each([100, 110])("a version that never turns healthy is rolled back (max healthy %d)", async (max) => {
    sim.autoScaling.neverHealthy({ version: 2 });
    await start({ AutoRollback: true, MinHealthyPercentage: 90, MaxHealthyPercentage: max });
    pass(3599);
    expect((await refresh()).Status).toBe("InProgress");
    pass(600);
    expect(await refresh()).toMatchObject({ Status: "RollbackSuccessful", RollbackDetails: {} });
    expect([(await read()).LaunchTemplate!.Version, ...(await versions())]).toEqual(["1", "1", "1"]);
  });

  test("a protected instance fails it after an hour", async () => {
    group().protect();
    await start();
    pass(3600);
    expect(await refresh()).toMatchObject({ Status: "Failed", StatusReason: expect.stringContaining("protected") });
  });

  test("cancelling waits for launches in flight; rollback needs a desired configuration", async () => {
    await api.startInstanceRefresh(web);
    await expect(api.rollbackInstanceRefresh(web)).rejects.toMatchObject({ name: "IrreversibleInstanceRefreshFault" });
    await api.cancelInstanceRefresh(web);
    expect((await refresh()).Status).toBe("Cancelling");
    pass(60);
    expect((await refresh()).Status).toBe("Cancelled");
    await expect(api.cancelInstanceRefresh(web)).rejects.toMatchObject({ name: "ActiveInstanceRefreshNotFoundFault" });
  });
});
