// Many groups at once: the calls that they make, and how soon they notice the end.
import { launchErrors, type Simulator } from "../../simulator";
import { isRead, many, MINUTE, SECOND, setUp, targetGroup, times, version } from "./support";

const lastOf = (sim: Simulator, count: number, moment: "readyAt" | "goneAt") =>
  Math.max(...times(count, (index) => sim.autoScaling.group(`g${index}`)[moment]!));
const describes = (sim: Simulator) => sim.callsTo("DescribeAutoScalingGroups");

test("50 groups that start one after another come and go on 60 reads and within 8 s", async () => {
  const { sim, stack } = setUp({ launchMs: MINUTE, drainMs: MINUTE }, { parallel: 64, stepMs: 60 });
  await stack.up(many(50));
  expect(sim.count(isRead)).toBeLessThanOrEqual(60);
  // Groups that are ready together share the call that marks them as finished.
  expect(sim.writes().length).toBeLessThanOrEqual(55);
  expect(sim.count("DescribeScalingActivities")).toBe(0);
  expect(Date.now() - lastOf(sim, 50, "readyAt")).toBeLessThanOrEqual(4 * SECOND);

  sim.clearCalls();
  const { elapsedMs } = await stack.destroy();
  expect(sim.count(isRead)).toBeLessThanOrEqual(60);
  expect(sim.autoScaling.groupNames()).toEqual([]);
  expect(elapsedMs).toBeLessThanOrEqual(MINUTE + 8 * SECOND);
});

test("200 groups keep pace with a bucket of 5 a second", async () => {
  const { sim, stack } = setUp({}, { parallel: 64 });
  sim.limitRate("autoscaling", 5, 20);
  const bucketMs = (writes: number) => ((writes - 20) / 5) * SECOND;
  const up = await stack.up(many(200));
  expect(sim.autoScaling.groupNames()).toHaveLength(200);
  sim.clearCalls();
  const down = await stack.destroy();
  expect(up.elapsedMs).toBeLessThanOrEqual(1.3 * bucketMs(200));
  // One write empties a group, and another deletes it.
  expect(down.elapsedMs).toBeLessThanOrEqual(1.3 * bucketMs(400));
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test("120 groups drain for 300 s under a small bucket, on two describes a round", async () => {
  const { sim, stack } = setUp({ drainMs: 5 * MINUTE }, { parallel: 128 });
  sim.limitRate("autoscaling", 4, 10);
  await stack.up(many(120, { operationPreferences: { pollInterval: "30s" } }));
  sim.clearCalls();
  const startedAt = Date.now();
  await stack.destroy();
  const midDrain = describes(sim).filter(({ time }) => time > startedAt + MINUTE && time < startedAt + 4 * MINUTE);
  expect(new Set(midDrain.map(({ input }) => input.AutoScalingGroupNames.length))).toEqual(new Set([100, 20]));
  expect(midDrain.filter(({ applied }) => applied).length).toBeLessThanOrEqual(2 * 6 + 2);
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test("short pages lose no group", async () => {
  const { sim, stack } = setUp({ groupPageSize: 7, groupsListedByName: false }, { parallel: 32 });
  await stack.up(many(30));
  await stack.refresh();
  expect(Object.keys(stack.state())).toHaveLength(30);
  await stack.destroy();
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test("a refresh of 110 groups takes about 2 describes at any --parallel", async () => {
  const { sim, stack } = setUp();
  await stack.up(many(110, { minSize: 0 }), { parallel: 128 });
  for (const parallel of [1, 8, 128]) {
    sim.clearCalls();
    await stack.refresh({ parallel });
    expect(sim.count((call) => call.service !== "sts")).toBeLessThanOrEqual(3);
  }
});

test("a group that can never launch fails within 15 s, and its neighbours succeed", async () => {
  const { sim, stack } = setUp({ launchMs: MINUTE, launchFailureMs: 3 * SECOND }, { parallel: 64 });
  sim.autoScaling.failLaunches({ group: "g7", message: launchErrors.missingImage });
  const run = stack.start("up", many(20), { continueOnError: true });
  await run.until((soFar) => soFar.failed.length);
  expect(Date.now() - sim.autoScaling.group("g7").firstFailureAt!).toBeLessThanOrEqual(15 * SECOND);
  const result = await run.done;
  expect(result.failed).toEqual(["g7"]);
  expect(result.errors("g7")).toContain(launchErrors.missingImage);
  expect(Object.values(stack.state()).filter(({ initErrors }) => !initErrors?.length)).toHaveLength(19);
  expect(sim.callsTo("DescribeScalingActivities").map(({ input }) => input.AutoScalingGroupName)).toEqual(["g7"]);
});

test("groups behind one target group share each health call", async () => {
  const { sim, stack } = setUp({ healthyAfterMs: 30 * SECOND }, { parallel: 64 });
  await stack.up(many(40, (index) => ({ targetGroupArns: [targetGroup(index % 2)], minElbCapacity: 1 })));
  expect(sim.count("DescribeTargetHealth")).toBeGreaterThan(2);
  expect(sim.count("DescribeTargetHealth")).toBeLessThanOrEqual(2 * describes(sim).length);
  expect(describes(sim).length).toBeLessThanOrEqual(20);
});

test("pollInterval sets the pace, from the resource or the stack's config", async () => {
  const { sim, stack } = setUp({ launchMs: 5 * MINUTE });
  stack.config({ "orderly:operationPreferences": { pollInterval: "1m" } });
  await stack.up(many(5));
  const moments = describes(sim).flatMap(({ time, input }) => (input.AutoScalingGroupNames ? time : []));
  expect(moments.slice(1).map((time, index) => Math.round((time - moments[index]) / SECOND))).toEqual(
    times(5, () => 60),
  );
});

test("10 instance refreshes, which AWS reports one group at a time, are each read about every 15 s", async () => {
  const { sim, stack } = setUp({}, { parallel: 64 });
  const rolling = (number: number) => many(10, { ...version(number), instanceRefresh: {} });
  await stack.up(rolling(1));
  sim.clearCalls();
  const { elapsedMs } = await stack.up(rolling(2));
  expect(elapsedMs).toBeLessThan(5 * MINUTE + 20 * SECOND);
  expect(sim.count("DescribeInstanceRefreshes")).toBeLessThanOrEqual(10 * (elapsedMs / (15 * SECOND) + 3));
  expect(sim.count("DescribeScalingActivities")).toBe(0);
});

describe("a named queue", () => {
  const rolling = (number: number, preferences = {}) =>
    many(6, {
      ...version(number),
      instanceRefresh: { preferences: { instanceWarmup: 60 } },
      operationPreferences: { queue: "roll", maxConcurrentCount: 2, ...preferences },
    });
  const refreshes = (sim: Simulator) => times(6, (index) => sim.autoScaling.group(`g${index}`).refreshes).flat();

  test("rolls two groups at a time", async () => {
    const { sim, stack } = setUp();
    await stack.up(rolling(1));
    await stack.up(rolling(2));
    const all = refreshes(sim);
    const running = (at: Date) => all.filter(({ StartTime, EndTime }) => StartTime! <= at && at < EndTime!).length;
    expect(all.map(({ Status }) => Status)).toEqual(times(6, () => "Successful"));
    expect(Math.max(...all.map(({ StartTime }) => running(StartTime!)))).toBe(2);
  });

  test("starts no more after a failure", async () => {
    const { sim, stack } = setUp();
    await stack.up(rolling(1));
    sim.autoScaling.failLaunches({ group: "g0", version: 2, message: launchErrors.missingImage });
    const result = await stack.fails.up(rolling(2), { continueOnError: true });
    expect(refreshes(sim)).toHaveLength(2);
    expect(result.errors("g5")).toMatch(/Not started: g0 failed in queue "roll"/);
  });
});
