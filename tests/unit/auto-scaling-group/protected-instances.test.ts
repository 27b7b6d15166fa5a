// Instances that are protected from scale-in, as ECS makes them, or in Standby.
import { hook, MINUTE, pass, SECOND, setUp, tag, version, versionsIn, web } from "./support";

const guarded = (number: number, preferences = {}, more = {}) =>
  web({ minSize: 2, protectFromScaleIn: true, ...version(number), instanceRefresh: { preferences }, ...more });

describe("an instance refresh that would skip every outdated instance", () => {
  test.each([
    ["Refresh", ["2", "2"]],
    ["Ignore", ["1", "1"]],
  ])("fails, and stays owed until the program says %s", async (scaleInProtectedInstances, versions) => {
    const { stack, group, takeWrites, expectSettled } = setUp();
    await stack.up(guarded(1));
    takeWrites();
    const errors = (await stack.fails.up(guarded(2))).errors("web");
    expect(errors).toMatch(/skip every outdated instance: i-.*protected from scale-in.*scaleInProtectedInstances/);
    await stack.refresh();
    await stack.fails.up();
    expect(takeWrites()).toEqual([]);

    expect((await stack.up(guarded(2, { scaleInProtectedInstances }))).warnings("web")).not.toContain("skips");
    expect([group.describe().LaunchTemplate.Version, versionsIn(group)]).toEqual(["2", versions]);
    await expectSettled();
  });

  test("fails although an instance that is up to date could be replaced", async () => {
    const { stack, group } = setUp();
    await stack.up(guarded(1));
    await stack.up(guarded(2, {}, { instanceRefresh: undefined, minSize: 3, protectFromScaleIn: false }));
    const triggered = { minSize: 3, tags: [tag("a")], instanceRefresh: { triggers: ["tags"] } };
    expect((await stack.fails.up(guarded(2, {}, triggered))).errors("web")).toContain("skip every outdated instance");
    expect(group.refreshes).toEqual([]);
  });

  test("names the preference for instances in Standby", async () => {
    const { stack, group } = setUp();
    const lone = (number: number) => web({ minSize: 0, desiredCapacity: 1, ...version(number), instanceRefresh: {} });
    await stack.up(lone(1));
    group.standby(undefined, { decrement: true });
    expect((await stack.fails.up(lone(2))).errors("web")).toMatch(/\(in Standby\).*standbyInstances to "Terminate"/);
  });
});

test("an instance refresh that skips some instances names them", async () => {
  const { stack, group } = setUp();
  const open = (number: number) => guarded(number, {}, { protectFromScaleIn: false });
  await stack.up(open(1));
  const [id] = group.instanceIds;
  group.protect([id]);
  expect((await stack.up(open(2))).warnings("web")).toContain(`skips ${id} (protected from scale-in)`);
});

test("an ECS group is deleted, and its termination hook has its time although ECS protects an instance again", async () => {
  const { sim, stack, group } = setUp({ terminationWave: 1 });
  const initialLifecycleHooks = [hook("drain-tasks", "TERMINATING", { heartbeatTimeout: 120 })];
  await stack.up(guarded(1, {}, { initialLifecycleHooks }));
  group.tag("AmazonECSManaged");
  const inService = () => group.describe().Instances.filter(({ LifecycleState }) => LifecycleState === "InService");
  stack.after(30 * SECOND, () => group.protect(inService().map(({ InstanceId }) => InstanceId)));
  expect((await stack.destroy()).elapsedMs).toBeGreaterThan(2 * MINUTE);
  expect(sim.autoScaling.groupNames()).toEqual([]);
  expect(sim.writes().filter(({ input }) => input.ForceDelete === "true")).toEqual([]);
});

test.each([
  [{ desiredCapacity: 0 }, true, true],
  [{ maxSize: 0 }, true, true],
  [{ desiredCapacity: 1 }, true, true],
  [{ maxSize: 2 }, true, false],
  [{ desiredCapacity: 0 }, false, false],
])("after %j with protection %s, instances that keep running are named: %s", async (sizes, protects, isNamed) => {
  const { stack, group } = setUp();
  await stack.up(web({ minSize: 2, protectFromScaleIn: protects }));
  const warnings = (await stack.up(web({ minSize: 0, protectFromScaleIn: protects, ...sizes }))).warnings("web");
  await pass(MINUTE);
  expect(/i-\w+ will keep running/.test(warnings)).toBe(isNamed);
  expect(group.instanceIds.length > group.describe().DesiredCapacity).toBe(isNamed);
});
