import { AwsError } from "../../simulator";
import { ModelStack } from "../../support/model-engine";
import { desks, many, MINUTE, SECOND, setUp, SLOW_PACE, WORLDS } from "./setup";

describe.each(WORLDS)("%s", (_, world) => {
  test.each([0, 150])(
    "ten fleets starting for 60 s take at most 45 describes, arriving %d ms apart",
    async (stepMs) => {
      const { sim, stack } = setUp({ ...world, startMs: MINUTE });
      const { elapsedMs } = await stack.up(many(10), { parallel: 10, stepMs });
      expect(sim.count("DescribeFleets")).toBeLessThanOrEqual(45);
      expect(elapsedMs).toBeLessThanOrEqual(MINUTE + 10 * stepMs + 4 * SECOND);
    },
  );

  test("a missing fleet does not fail its neighbours' refresh or delete", async () => {
    const { stack, appStream } = setUp({ ...world, pageSize: 2 });
    await stack.up(many(6, { desiredState: "STOPPED" }));
    const deleteByHand = async (name: string) => {
      appStream.fleet(name).call("DeleteFleet");
      await jest.advanceTimersByTimeAsync(MINUTE);
    };
    await deleteByHand("f2");
    await stack.refresh();
    expect(Object.keys(stack.state()).sort()).toEqual(["f0", "f1", "f3", "f4", "f5"]);
    await deleteByHand("f4");
    await stack.destroy();
    expect(appStream.fleetNames()).toEqual([]);
  });

  test("a fleet deleted while it starts fails alone", async () => {
    const { stack, appStream } = setUp({ ...world, ...SLOW_PACE, stopMs: 0, stopAcceptedWhileStarting: true });
    stack.after(10 * SECOND, () => {
      appStream.fleet("f1").stop();
      appStream.fleet("f1").call("DeleteFleet");
    });
    const result = await stack.fails.up(many(3), { continueOnError: true });
    expect(result.failed).toEqual(["f1"]);
    expect(result.errors()).toContain("deleted meanwhile");
  });
});

test("a refresh of 60 fleets takes a few describes", async () => {
  const { sim, stack } = setUp();
  await stack.up(many(60, { desiredState: "STOPPED" }), { parallel: 60 });
  sim.clearCalls();
  await stack.refresh();
  expect(sim.count("DescribeFleets")).toBeLessThanOrEqual(4);
});

test("two stacks of 30 fleets share 3 calls a second, and neither sees throttling", async () => {
  const { sim, stack, appStream } = setUp({ startMs: 20 * SECOND, stopMs: 20 * SECOND, nameCap: 25 });
  sim.limitRate("appstream", 3);
  const stacks = [stack, new ModelStack(sim)];
  await Promise.all(stacks.map((each) => each.up(many(30, { name: undefined }), { parallel: 30 })));
  expect(appStream.fleetNames()).toHaveLength(60);
  await Promise.all(stacks.map((each) => each.destroy({ parallel: 30 })));
  expect(appStream.fleetNames()).toEqual([]);
  expect(sim.count(({ error }) => error === "ThrottlingException")).toBeGreaterThan(0);
});

test("throttling by EC2, which the SDK does not know, is waited out", async () => {
  const { sim, stack, fleet } = setUp();
  const fault = new AwsError("RequestLimitExceededException", "EC2 is throttling.");
  for (const action of ["CreateFleet", "StartFleet"]) sim.inject({ action, fault, times: 20 });
  await stack.up(desks());
  expect([fleet().state, sim.count("StartFleet")]).toEqual(["RUNNING", 21]);
});

test("pollInterval sets the pace", async () => {
  const { sim, stack } = setUp({ startMs: 10 * MINUTE });
  await stack.up(desks({ operationPreferences: { pollInterval: "1m" } }));
  expect(sim.count(({ action, input }) => action === "DescribeFleets" && input.Names)).toBe(11);
});

test("a named queue lets two change at a time, and time in line is not timed", async () => {
  const { stack, appStream } = setUp(
    { startMs: 20 * SECOND },
    { config: { "orderly:operationPreferences": { maxConcurrentCount: 2 } } },
  );
  await stack.up(many(6, { operationPreferences: { queue: "desks" } }, { customTimeouts: { create: "30s" } }));
  const starts = appStream.fleetNames().map((name) => appStream.fleet(name).history[1].at);
  const waves = starts.map((at) => Math.floor((at - Math.min(...starts)) / (20 * SECOND)));
  expect(waves).toEqual([0, 0, 1, 1, 2, 2]);
});

test("a named queue starts no more once one has failed", async () => {
  const { stack, appStream } = setUp();
  appStream.reportErrors({ fleet: "f1", errors: ["IMAGE_NOT_FOUND"] });
  const result = await stack.fails.up(many(4, { operationPreferences: { queue: "desks" } }));
  expect(appStream.fleetNames()).toEqual(["f0", "f1"]);
  expect(result.failed).not.toContain("f3");
});
