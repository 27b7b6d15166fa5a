// Instance refreshes: started once, followed to the end, and able to roll back.
import { targetGroup } from "./support";
import { AwsError, launchErrors } from "../../simulator";
import { MINUTE, pass, SECOND, setUp, tag, targetGroup, version, versionsIn, web, WORLDS } from "./support";

const rolling = (number: number, preferences = {}, more: any = {}) =>
  web({
    minSize: 2,
    ...version(number),
    ...more,
    instanceRefresh: { preferences: { instanceWarmup: "60", ...preferences }, ...more.instanceRefresh },
  });
const statusesOf = (group: { refreshes: any[] }) => group.refreshes.map(({ Status }) => Status);
const versionInState = (stack) => stack.state().web.outputs.launchTemplate.version;

describe.each(WORLDS)("%s", (_, world) => {
  test("a new version is rolled out to its end, with progress", async () => {
    const { stack, group, expectSettled } = setUp(world);
    await stack.up(rolling(1));
    expect((await stack.preview(rolling(2))).information("web")).toContain("replace its instances");
    const result = await stack.up();
    expect([statusesOf(group), versionsIn(group), versionInState(stack)]).toEqual([["Successful"], ["2", "2"], "2"]);
    expect(result.statuses("web").join()).toContain("InProgress, 50%");
    expect(Date.now() - group.refreshes[0].EndTime!.getTime()).toBeLessThan(8 * SECOND);
    await expectSettled();
  });

  test("a version that never turns healthy fails with AWS's reason, and the next run tries again", async () => {
    const { sim, stack, group } = setUp({ ...world, launchRetryMs: MINUTE, refreshPatienceMs: 5 * MINUTE });
    // AWS's verdict comes later than a stall would, and is still the one that is told.
    stack.config({ "orderly:operationPreferences": { stallTimeout: "4m" } });
    await stack.up(rolling(1));
    const lift = sim.autoScaling.neverHealthy({ version: 2 });
    expect((await stack.fails.up(rolling(2))).errors("web")).toMatch(/ended as Failed: .*to become healthy/);
    lift();
    await pass(5 * MINUTE);
    await stack.up();
    expect([statusesOf(group), versionsIn(group)]).toEqual([
      ["Failed", "Successful"],
      ["2", "2"],
    ]);
  });

  test("a rollback leaves the group and state on the old version", async () => {
    const { sim, stack, group, expectSettled } = setUp({ ...world, refreshPatienceMs: 5 * MINUTE });
    await stack.up(rolling(1, { autoRollback: true }));
    sim.autoScaling.neverHealthy({ version: 2 });
    expect((await stack.fails.up(rolling(2, { autoRollback: true }))).errors("web")).toContain("was rolled back");
    expect(sim.count("UpdateAutoScalingGroup")).toBe(0);
    expect([group.describe().LaunchTemplate.Version, versionInState(stack)]).toEqual(["1", "1"]);
    expect(versionsIn(group)).toEqual(["1", "1"]);
    await stack.up(rolling(1, { autoRollback: true }));
    expect(statusesOf(group)).toEqual(["RollbackSuccessful"]);
    await expectSettled();
  });

  test("a group that selects by attributes is refreshed too", async () => {
    const { stack, group } = setUp(world);
    const policy = (number: number) => ({
      launchTemplate: undefined,
      mixedInstancesPolicy: {
        launchTemplate: {
          launchTemplateSpecification: { launchTemplateName: "app", version: number },
          overrides: [{ instanceRequirements: { vcpuCount: { min: 2 }, memoryMib: { min: 1 } } }],
        },
      },
    });
    await stack.up(rolling(1, {}, policy(1)));
    await stack.up(rolling(2, {}, policy(2)));
    expect(versionsIn(group)).toEqual(["2", "2"]);
  });
});

test.each([
  [{}, "Cancelled"],
  [{ autoRollback: true }, "RollbackSuccessful"],
  [{ minHealthyPercentage: 100, maxHealthyPercentage: 200 }, "Cancelled"],
])("with %j, a missing AMI stops the refresh early, and capacity returns", async (preferences, status) => {
  const { sim, stack, group } = setUp();
  await stack.up(rolling(1, preferences));
  sim.autoScaling.failLaunches({ version: 2, message: launchErrors.missingImage });
  const result = await stack.fails.up(rolling(2, preferences));
  expect(result.errors("web")).toContain(launchErrors.missingImage);
  expect(result.elapsedMs).toBeLessThan(2 * MINUTE);
  await pass(10 * SECOND);
  expect([statusesOf(group), versionsIn(group)]).toEqual([[status], ["1", "1"]]);
});

test("going back to the old version after a failure replaces what was rolled out", async () => {
  const { stack, group } = setUp();
  await stack.up(rolling(1));
  stack.after(30 * SECOND, () => group.failRefresh());
  expect((await stack.fails.up(rolling(2))).errors("web")).toContain("ALARM");
  expect(versionsIn(group)).toContain("2");
  await stack.up(rolling(1));
  expect(versionsIn(group)).toEqual(["1", "1"]);
});

test("a refresh that someone cancels is a failure", async () => {
  const { stack, group } = setUp();
  await stack.up(rolling(1));
  stack.after(30 * SECOND, () => group.call("CancelInstanceRefresh"));
  expect((await stack.fails.up(rolling(2))).errors("web")).toContain("ended as Cancelled");
});

test("every preference reaches AWS, and checkpoints and baking are no stall", async () => {
  const { stack, group } = setUp();
  const preferences = {
    alarmSpecification: { alarms: ["errors"] },
    autoRollback: true,
    bakeTime: 300,
    checkpointDelay: "200",
    checkpointPercentages: [50, 100],
    maxHealthyPercentage: 150,
    minHealthyPercentage: 100,
    scaleInProtectedInstances: "Refresh",
    skipMatching: true,
    standbyInstances: "Terminate",
  };
  const more = { operationPreferences: { stallTimeout: "2m" } };
  await stack.up(rolling(1, preferences, more));
  expect((await stack.up(rolling(2, preferences, more))).elapsedMs).toBeGreaterThan(8 * MINUTE);
  expect(group.refreshes[0].Preferences).toEqual({
    AlarmSpecification: { Alarms: ["errors"] },
    AutoRollback: true,
    BakeTime: 300,
    CheckpointDelay: 200,
    CheckpointPercentages: [50, 100],
    InstanceWarmup: 60,
    MaxHealthyPercentage: 150,
    MinHealthyPercentage: 100,
    ScaleInProtectedInstances: "Refresh",
    SkipMatching: true,
    StandbyInstances: "Terminate",
  });
});

test.each([
  [150, undefined, "90"],
  [200, undefined, "100"],
  [150, { minHealthyPercentage: 95, maxHealthyPercentage: 120 }, "95"],
])(
  "a maxHealthyPercentage of %i under the policy %j goes with the minimum that AWS requires",
  async (max, policy, min) => {
    const { sim, stack } = setUp();
    const surging = (number: number) =>
      rolling(number, { maxHealthyPercentage: max }, { instanceMaintenancePolicy: policy });
    await stack.up(surging(1));
    await stack.up(surging(2));
    expect(sim.callsTo("StartInstanceRefresh")[0].input.Preferences.MinHealthyPercentage).toBe(min);
  },
);

test("autoRollback on a group that is still on $Latest is refused before anything is written", async () => {
  const { stack, takeWrites } = setUp();
  await stack.up(web({ launchTemplate: { name: "app", version: "$Latest" } }));
  takeWrites();
  const result = await stack.fails.up(rolling(2, { autoRollback: true }));
  expect([result.errors("web"), takeWrites()]).toEqual([expect.stringContaining("Turn autoRollback off"), []]);
});

test("without instanceRefresh, or for an input that is no trigger, instances stay", async () => {
  const { stack, group } = setUp();
  await stack.up(web());
  await stack.up(web(version(2)));
  await stack.up(rolling(2, {}, { tags: [tag("a")] }));
  await stack.up(
    rolling(2, {}, { launchTemplate: { id: group.describe().LaunchTemplate.LaunchTemplateId, version: 2 } }),
  );
  expect([statusesOf(group), versionsIn(group)]).toEqual([[], ["1", "2"]]);
});

test.each([
  ["tag", { tags: [tag("a")] }],
  ["vpc_zone_identifier", { vpcZoneIdentifiers: ["subnet-b"] }],
  ["terminationPolicies", { terminationPolicies: ["OldestInstance"] }],
])("the trigger %s starts a refresh", async (trigger, change) => {
  const { stack, group } = setUp();
  const instanceRefresh = { triggers: [trigger] };
  await stack.up(rolling(1, {}, { instanceRefresh }));
  await stack.up(rolling(1, {}, { instanceRefresh, ...change }));
  expect(statusesOf(group)).toEqual(["Successful"]);
});

test("a launch configuration is updated first, and a failed refresh of it is still owed", async () => {
  const { stack, group } = setUp();
  const configured = (name: string) => rolling(1, {}, { launchTemplate: undefined, launchConfiguration: name });
  await stack.up(configured("one"));
  stack.after(30 * SECOND, () => group.failRefresh());
  await stack.fails.up(configured("two"));
  await stack.refresh();
  expect((await stack.preview()).information("web")).toContain("since an earlier one did not finish");
  await stack.up();
  expect(statusesOf(group)).toEqual(["Failed", "Successful"]);
});

describe("after AWS refuses a part of an update that needs a refresh", () => {
  const triggered = (more = {}) =>
    rolling(1, {}, { instanceRefresh: { triggers: ["tags", "vpcZoneIdentifiers"] }, ...more });
  const refusal = { action: "UpdateAutoScalingGroup", fault: new AwsError("ValidationError", "It is not valid.") };

  test.each([{ vpcZoneIdentifiers: ["subnet-typo"] }, { launchTemplate: undefined, launchConfiguration: "typo" }])(
    "taking back %j, which never reached the group, keeps the instances",
    async (mistake) => {
      const { sim, stack, group } = setUp();
      await stack.up(triggered());
      const ids = group.instanceIds;
      sim.inject(refusal);
      await stack.fails.up(triggered(mistake));
      expect((await stack.preview(triggered())).information("web")).not.toContain("instance refresh");
      await stack.up();
      expect([statusesOf(group), group.instanceIds]).toEqual([[], ids]);
    },
  );

  test("trying a refused tag again is announced as replacing the instances", async () => {
    const { sim, stack, group } = setUp();
    await stack.up(triggered());
    sim.inject({ ...refusal, action: "CreateOrUpdateTags" });
    await stack.fails.up(triggered({ tags: [tag("a")] }));
    expect((await stack.preview()).information("web")).toContain("in an instance refresh, for tags");
    await stack.up();
    expect(statusesOf(group)).toEqual(["Successful"]);
  });

  test("a tag whose refresh is over is not announced again", async () => {
    const { sim, stack, group } = setUp();
    await stack.up(triggered());
    sim.inject({ ...refusal, action: "SuspendProcesses" });
    await stack.fails.up(triggered({ tags: [tag("a")], suspendedProcesses: ["HealthCheck"] }));
    expect((await stack.preview()).information("web")).not.toContain("instance refresh");
    await stack.up();
    expect(statusesOf(group)).toEqual(["Successful"]);
  });

  test("a trigger that did reach the group still gets its refresh", async () => {
    const { sim, stack, group } = setUp();
    await stack.up(triggered());
    sim.inject(refusal);
    await stack.fails.up(triggered({ tags: [tag("a")], vpcZoneIdentifiers: ["subnet-typo"] }));
    await stack.up(triggered({ tags: [tag("a")] }));
    expect(statusesOf(group)).toEqual(["Successful"]);
  });
});

test("ReplaceRootVolume keeps the instances", async () => {
  const { stack, group } = setUp();
  const imaged = (imageId: string) =>
    rolling(
      1,
      {},
      {
        launchTemplate: undefined,
        mixedInstancesPolicy: {
          launchTemplate: {
            launchTemplateSpecification: { launchTemplateName: "app", version: 1 },
            overrides: [{ instanceType: "m5.large", imageId }],
          },
        },
        instanceRefresh: { strategy: "ReplaceRootVolume" },
      },
    );
  await stack.up(imaged("ami-1"));
  const ids = group.instanceIds;
  await stack.up(imaged("ami-2"));
  expect(group.instanceIds).toEqual(ids);
  expect(group.describe().MixedInstancesPolicy.LaunchTemplate.Overrides[0].ImageId).toBe("ami-2");
});

test("a suspended process refuses the change before anything is written", async () => {
  const { stack, group, takeWrites } = setUp();
  await stack.up(rolling(1));
  group.suspend("InstanceRefresh");
  takeWrites();
  const result = await stack.fails.up(rolling(2, {}, { tags: [tag("a")] }));
  expect(result.errors("web")).toContain("the InstanceRefresh process is suspended");
  expect(takeWrites()).toEqual([]);
});

test("a process suspended midway fails the wait, and the next run follows the same refresh", async () => {
  const { stack, group } = setUp();
  await stack.up(rolling(1));
  stack.after(30 * SECOND, () => group.suspend("Terminate"));
  expect((await stack.fails.up(rolling(2))).errors("web")).toContain("the Terminate process is suspended");
  group.call("ResumeProcesses");
  await stack.up();
  expect(statusesOf(group)).toEqual(["Successful"]);
});

describe("wait: false", () => {
  const unwatched = (number: number) => rolling(number, {}, { instanceRefresh: { wait: false } });

  test("only starts the refresh, which is no drift while it runs", async () => {
    const { stack, group, expectSettled } = setUp();
    await stack.up(unwatched(1));
    expect((await stack.up(unwatched(2))).elapsedMs).toBeLessThan(SECOND);
    await expectSettled();
    await pass(5 * MINUTE);
    expect(versionsIn(group)).toEqual(["2", "2"]);
    await expectSettled();
  });

  test("a refresh that then fails shows as drift", async () => {
    const { stack, group } = setUp();
    await stack.up(unwatched(1));
    await stack.up(unwatched(2));
    group.failRefresh();
    await stack.refresh();
    await stack.up();
    expect(statusesOf(group)).toEqual(["Failed", "InProgress"]);
  });

  test.each([1, 3])("a change to version %i cancels our own refresh to make way", async (number) => {
    const { stack, group } = setUp();
    await stack.up(unwatched(1));
    await stack.up(unwatched(2));
    await pass(10 * SECOND);
    await stack.up(rolling(number));
    expect([statusesOf(group), versionsIn(group)]).toEqual([
      ["Cancelled", "Successful"],
      [`${number}`, `${number}`],
    ]);
  });

  test("an unrelated change leaves the refresh running", async () => {
    const { stack, group } = setUp();
    await stack.up(unwatched(1));
    await stack.up(unwatched(2));
    await stack.up(rolling(2, {}, { instanceRefresh: { wait: false }, targetGroupArns: [targetGroup("a")] }));
    await pass(5 * MINUTE);
    expect([statusesOf(group), versionsIn(group)]).toEqual([["Successful"], ["2", "2"]]);
  });

  test("going back without instanceRefresh still takes effect", async () => {
    const { stack, group } = setUp();
    await stack.up(unwatched(1));
    await stack.up(unwatched(2));
    await stack.up(web({ minSize: 2 }));
    await pass(5 * MINUTE);
    expect(group.describe().LaunchTemplate.Version).toBe("1");
  });
});

test.each([
  ["a refresh", rolling(2)],
  ["an attachment", rolling(1, {}, { targetGroupArns: [targetGroup("a")] })],
  ["a launch template", web({ minSize: 2, ...version(2) })],
])("%s waits for someone else's refresh, and never cancels it", async (_, program) => {
  const { sim, stack, group, expectSettled } = setUp();
  await stack.up(rolling(1));
  const DesiredConfiguration = { LaunchTemplate: { LaunchTemplateName: "app", Version: "1" } };
  group.call("StartInstanceRefresh", { DesiredConfiguration });
  expect((await stack.up(program)).statuses("web").join()).toContain("behind an earlier instance refresh");
  expect([statusesOf(group)[0], sim.count("CancelInstanceRefresh")]).toEqual(["Successful", 0]);
  await expectSettled();
});

describe.each([0, 10 * MINUTE])("%i ms after the run was cut short", (gapMs) => {
  test("by a timeout, the next follows the same refresh", async () => {
    const { stack, group } = setUp();
    const args = (number: number) => ({ minSize: 2, ...version(number), instanceRefresh: {} });
    await stack.up(web(args(1)));
    expect((await stack.fails.up(web(args(2), { customTimeouts: { update: "6m" } }))).errors()).toContain("50%");
    await pass(gapMs);
    await stack.up(web(args(2)));
    expect([statusesOf(group), versionInState(stack)]).toEqual([["Successful"], "2"]);
  });

  test("by kill -9, the next follows the same refresh", async () => {
    const { stack, group } = setUp();
    await stack.up(rolling(1));
    const run = stack.start("up", rolling(2));
    await run.until(() => group.refreshes.length);
    await run.kill();
    await pass(gapMs);
    await stack.up();
    expect([statusesOf(group), versionsIn(group)]).toEqual([["Successful"], ["2", "2"]]);
  });
});

test("a lost reply starts no second refresh", async () => {
  const { sim, stack, group } = setUp();
  await stack.up(rolling(1));
  sim.inject({ action: "StartInstanceRefresh", fault: "lost-reply" });
  await stack.up(rolling(2));
  expect(statusesOf(group)).toEqual(["Successful"]);
});

test.each(["hang-after-effect", "hang"] as const)("after a %s, a quick refresh runs exactly once", async (fault) => {
  const { sim, stack, group } = setUp();
  const quick = (number: number) => rolling(number, { instanceWarmup: "0" }, { minSize: 1 });
  await stack.up(quick(1));
  await stack.up(quick(2));
  sim.inject({ action: "StartInstanceRefresh", fault });
  await stack.up(quick(3));
  expect([statusesOf(group), versionsIn(group)]).toEqual([["Successful", "Successful"], ["3"]]);
  expect(group.refreshes[1].EndTime!.getTime() - group.refreshes[1].StartTime!.getTime()).toBeLessThan(MINUTE);
});

describe("Ctrl-C", () => {
  async function interruptedHalfway() {
    const scene = setUp();
    const { stack } = scene;
    await stack.up(rolling(1));
    const run = stack.start("up", rolling(2));
    await run.until((soFar) => soFar.statuses("web").join().includes("50%"));
    run.interrupt();
    return { ...scene, result: await run.done };
  }

  test.each([2, 1])("cancels the refresh and says how far it got; the next run reaches version %i", async (number) => {
    const { stack, group, result, expectSettled } = await interruptedHalfway();
    expect(result.errors("web")).toMatch(/interrupted.*instance refresh was cancelled at 50%/);
    await stack.up(rolling(number));
    expect(statusesOf(group)).toEqual(["Cancelled", "Successful"]);
    expect(versionsIn(group)).toEqual([`${number}`, `${number}`]);
    await expectSettled();
  });

  test("cancels a refresh whose start has not been answered", async () => {
    const { sim, stack, group } = setUp();
    await stack.up(rolling(1));
    sim.inject({ action: "StartInstanceRefresh", fault: "hang-after-effect" });
    const run = stack.start("up", rolling(2));
    await run.until(() => group.refreshes.length);
    run.interrupt();
    await run.done;
    await pass(10 * MINUTE);
    expect(statusesOf(group)).toEqual(["Cancelled"]);
  });

  test("leaves a refresh that someone else started", async () => {
    const { sim, stack, group } = setUp();
    await stack.up(rolling(1));
    group.call("StartInstanceRefresh");
    const run = stack.start("up", rolling(2));
    await run.until((soFar) => soFar.statuses("web").join().includes("behind an earlier"));
    run.interrupt();
    expect((await run.done).errors("web")).toContain("interrupted");
    expect(sim.count("CancelInstanceRefresh")).toBe(0);
  });
});

test("with autoRollback, a refresh whose instances the load balancer rejects is rolled back too", async () => {
  const { sim, stack, group } = setUp();
  const behindBalancer = { targetGroupArns: [targetGroup("a")], waitForElbCapacity: 2, waitForCapacityTimeout: "2m" };
  await stack.up(rolling(1, { autoRollback: true }, behindBalancer));
  sim.onCall = () => {
    for (const { InstanceId, LaunchTemplate } of group.describe().Instances) {
      if (LaunchTemplate.Version === "2") sim.loadBalancing.setTarget(targetGroup("a"), InstanceId, "unhealthy");
    }
  };
  const result = await stack.fails.up(rolling(2, { autoRollback: true }, behindBalancer));
  expect(result.errors("web")).toContain("The group was rolled back");
  expect([versionsIn(group), versionInState(stack)]).toEqual([["1", "1"], "1"]);
});
