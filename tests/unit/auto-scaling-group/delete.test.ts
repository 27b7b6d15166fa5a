// Deleting a group: nothing goes until all can, and done means gone.
import { AwsError } from "../../simulator";
import { hook, many, MINUTE, pass, SECOND, setUp, tagsOf, version, versionsIn, web, WORLDS } from "./support";

describe.each(WORLDS)("%s", (_, world) => {
  test("a group drains in waves, is deleted once AWS lets it, and is seen to go", async () => {
    const timings = { drainMs: MINUTE, terminationWave: 2, activityLagMs: 10 * SECOND, deleteMs: 30 * SECOND };
    const { sim, stack } = setUp({ ...world, ...timings });
    await stack.up(web({ minSize: 3, warmPool: { minSize: 1, instanceReusePolicy: { reuseOnScaleIn: true } } }));
    expect((await stack.destroy()).statuses("web")).toContain("draining, 1 left");
    expect(sim.autoScaling.groupNames()).toEqual([]);
    expect(sim.writes().filter(({ input }) => input.ForceDelete === "true")).toEqual([]);
  });

  test("60 protected instances are released 50 at a time, although one leaves meanwhile", async () => {
    const { sim, stack, group } = setUp(world);
    await stack.up(web({ minSize: 60, maxSize: 60, protectFromScaleIn: true }));
    sim.onCall = ({ action, input }) => {
      if (action !== "SetInstanceProtection") return;
      sim.onCall = undefined;
      group.removeInstance(input.InstanceIds[3]);
    };
    await stack.destroy();
    expect(Math.max(...sim.callsTo("SetInstanceProtection").map(({ input }) => input.InstanceIds.length))).toBe(50);
    expect(sim.autoScaling.groupNames()).toEqual([]);
  });

  test("forceDelete passes every obstacle, and still waits", async () => {
    const { sim, stack, group } = setUp({ ...world, deleteMs: 30 * SECOND });
    await stack.up(web({ minSize: 2, forceDelete: true, initialLifecycleHooks: [hook("save", "TERMINATING")] }));
    group.tag("AmazonECSManaged");
    group.protect();
    group.standby();
    group.suspend("Terminate");
    expect((await stack.destroy()).elapsedMs).toBeLessThan(MINUTE);
    expect(sim.autoScaling.groupNames()).toEqual([]);
  });
});

test.each<[string, object, (group: any) => unknown, RegExp]>([
  ["a Standby instance", {}, (group) => group.standby(), /Standby.*i-0+.*forceDelete/],
  ["a retained instance", {}, (group) => group.retain(), /Terminating:Retained.*forceDelete/],
  ["a suspended Terminate", {}, (group) => group.suspend("Terminate"), /Terminate process is suspended.*Resume it/],
  ["deletion protection", { deletionProtection: "prevent-all-deletion" }, () => {}, /deletionProtection.*"none"/],
  [
    "undeclared protection from forceDelete",
    { forceDelete: true },
    (group) => group.call("UpdateAutoScalingGroup", { DeletionProtection: "prevent-force-deletion" }),
    /prevent-force-deletion/,
  ],
])("%s stops a delete before any capacity goes", async (_, args, arrange, message) => {
  const { stack, group, takeWrites } = setUp();
  await stack.up(web({ minSize: 2, warmPool: {}, ...args }));
  arrange(group);
  takeWrites();
  const result = await stack.fails.destroy();
  expect(result.errors("web")).toMatch(message);
  expect(result.errors("web")).toContain("nothing was changed");
  expect([takeWrites(), result.elapsedMs < SECOND]).toEqual([[], true]);
});

test("without the permission to delete, no group is drained", async () => {
  const { sim, stack } = setUp();
  await stack.up(many(3));
  const fault = new AwsError("AccessDenied", "not authorized to perform: autoscaling:DeleteAutoScalingGroup", 403);
  sim.inject({ action: "DeleteAutoScalingGroup", fault, times: Infinity });
  sim.clearCalls();
  expect((await stack.fails.destroy()).failed).toEqual(["g0", "g1", "g2"]);
  expect(sim.writes().filter(({ applied }) => applied)).toEqual([]);
});

test("a Terminate that the program suspended is resumed", async () => {
  const { sim, stack } = setUp();
  await stack.up(web({ suspendedProcesses: ["Terminate"], deletionProtection: "prevent-force-deletion" }));
  await stack.destroy();
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test("an empty group takes one write, and one that is gone takes none", async () => {
  const { sim, stack, takeWrites } = setUp();
  await stack.up(many(2, { minSize: 0 }));
  sim.autoScaling.group("g0").call("DeleteAutoScalingGroup");
  takeWrites();
  await stack.destroy();
  expect([takeWrites(), sim.autoScaling.groupNames()]).toEqual([["DeleteAutoScalingGroup"], []]);
});

test("a termination hook runs its course, and is no stall", async () => {
  const { stack } = setUp();
  const initialLifecycleHooks = [hook("save", "TERMINATING", { heartbeatTimeout: 600 })];
  await stack.up(web({ initialLifecycleHooks, operationPreferences: { stallTimeout: "1m" } }));
  expect((await stack.destroy()).elapsedMs).toBeGreaterThan(10 * MINUTE);
});

test("an instance that is retained during the drain ends the wait", async () => {
  const { stack } = setUp();
  const initialLifecycleHooks = [hook("save", "TERMINATING", { heartbeatTimeout: 30 })];
  await stack.up(
    web({ initialLifecycleHooks, instanceLifecyclePolicy: { retentionTriggers: { terminateHookAbandon: "retain" } } }),
  );
  const result = await stack.fails.destroy();
  expect(result.errors("web")).toMatch(/Not deleted: .*Terminating:Retained/);
  expect(result.elapsedMs).toBeLessThan(MINUTE);
});

test("a schedule that raises the sizes during the drain is overruled", async () => {
  const { sim, stack, group } = setUp({ drainMs: MINUTE });
  await stack.up(web());
  stack.after(20 * SECOND, () => group.scale(2, { MaxSize: 5 }));
  await stack.destroy();
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test("a group with a warm pool is deleted during a refresh", async () => {
  const { sim, stack } = setUp();
  const args = { warmPool: {}, instanceRefresh: { wait: false, preferences: { bakeTime: 7_200 } } };
  await stack.up(web(args));
  await stack.up(web({ ...args, ...version(2) }));
  expect((await stack.destroy()).elapsedMs).toBeLessThan(MINUTE);
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test("forceDelete is withdrawn even by an update that is refused before its first write", async () => {
  const { sim, stack, group } = setUp();
  await stack.up(web({ forceDelete: true, forceDeleteWarmPool: true, warmPool: {} }));
  group.suspend("InstanceRefresh");
  await stack.fails.up(web({ ...version(2), instanceRefresh: {}, warmPool: {} }));
  await stack.destroy();
  expect(sim.writes().filter(({ input }) => input.ForceDelete === "true")).toEqual([]);
});

test("forceDeleteWarmPool removes a pool without emptying it", async () => {
  const { stack, group, takeWrites } = setUp();
  await stack.up(web({ warmPool: {} }));
  takeWrites();
  await stack.up(web({ forceDeleteWarmPool: true }));
  expect([takeWrites(), group.warmInstances]).toEqual([["DeleteWarmPool"], []]);
});

test("a group whose tags are full, or that goes as it is marked, spoils nothing for the others", async () => {
  const { sim, stack } = setUp();
  await stack.up(many(3));
  for (let index = 0; index < 49; index++) sim.autoScaling.group("g0").tag(`t${index}`);
  sim.onCall = ({ action }) => {
    if (action !== "CreateOrUpdateTags") return;
    sim.onCall = undefined;
    sim.autoScaling.group("g1").call("DeleteAutoScalingGroup", { ForceDelete: true });
  };
  await stack.destroy();
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test.each([
  [[], {}],
  [["desiredCapacity"], { desiredCapacity: 2 }],
  [["minSize", "maxSize"], {}],
])("after a destroy is given up, refresh and up bring the capacity back, ignoring %j", async (ignoreChanges, args) => {
  const { stack, group, expectSettled } = setUp({ drainMs: MINUTE });
  await stack.up(web(args, { ignoreChanges }));
  group.scale(4);
  await pass(5 * SECOND);
  const run = stack.start("destroy");
  await run.until(() => group.describe().MaxSize === 0);
  await run.kill();
  await stack.refresh();
  await stack.up();
  expect(group.describe()).toMatchObject({ MinSize: 1, MaxSize: 10, DesiredCapacity: 4 });
  expect([versionsIn(group).length, tagsOf(group)]).toEqual([4, {}]);
  await expectSettled();
});

test("ignored sizes come back after a destroy is given up, although the first try is refused", async () => {
  const { sim, stack, group, expectSettled } = setUp({ drainMs: MINUTE });
  await stack.up(web({}, { ignoreChanges: ["minSize", "maxSize"] }));
  const run = stack.start("destroy");
  await run.until(() => group.describe().MaxSize === 0);
  await run.kill();
  await stack.refresh();
  sim.inject({ action: "UpdateAutoScalingGroup", fault: new AwsError("AccessDenied", "Access denied", 403) });
  await stack.fails.up();
  await stack.up();
  expect(group.describe()).toMatchObject({ MinSize: 1, MaxSize: 10 });
  await expectSettled();
});

test("the capacity from before a given-up destroy comes back, although that run is killed at its second write", async () => {
  const { sim, stack, group } = setUp({ drainMs: MINUTE });
  await stack.up(web());
  group.scale(4);
  const destroy = stack.start("destroy");
  await destroy.until(() => group.describe().MaxSize === 0);
  await destroy.kill();
  await stack.refresh();
  const up = stack.start("up");
  sim.onCall = ({ action }) => {
    if (action.startsWith("Describe") || group.describe().MaxSize === 0) return undefined;
    void up.kill();
    return "reset";
  };
  await up.done;
  sim.clearFaults();
  await stack.up();
  expect([group.describe().DesiredCapacity, tagsOf(group)]).toEqual([4, {}]);
});
