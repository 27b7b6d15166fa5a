// Groups and fleets in a named queue: their order, their bakes and their alarms.
import { MINUTE, desks, many, ROLE, SECOND, setUp, SLOW_PACE } from "../appstream-fleet/setup";

const created = (sim) => sim.callsTo("CreateFleet").map(({ input }) => input.Name);

test.each([1, 2, 64])(
  "members change in the program's order, each after the last one's bake, at --parallel %i",
  async (parallel) => {
    const { stack, sim } = setUp({}, { parallel });
    await stack.up(({ orderly, sleep }) => {
      for (const [index, name] of ["c", "a", "d", "b"].entries()) {
        // The first is the last to have its inputs.
        const imageName = sleep((4 - index) * SECOND).then(() => "office");
        const operationPreferences = { queue: "desks", bakeTime: "10m" };
        const computeCapacity = { desiredInstances: 1 };
        new orderly.AppStreamFleet(name, {
          name,
          imageName,
          instanceType: "stream.standard.small",
          computeCapacity,
          operationPreferences,
        });
      }
    });
    expect(created(sim)).toEqual(["c", "a", "d", "b"]);
    const times = sim.callsTo("CreateFleet").map(({ time }) => time);
    expect(Math.min(...times.slice(1).map((time, index) => time - times[index]))).toBeGreaterThanOrEqual(10 * MINUTE);
  },
);

test("waiting for a turn holds no slot", async () => {
  const { stack, sim } = setUp(SLOW_PACE, { parallel: 2 });
  await stack.up((libraries) => {
    many(4, { operationPreferences: { queue: "desks" } })(libraries);
    desks()(libraries);
  });
  expect(created(sim).slice(0, 2).sort()).toEqual(["desks", "f0"]);
});

test("a failure leaves the later members untouched and in state, and only it is reported", async () => {
  const { stack, sim, appStream } = setUp();
  appStream.removeSubnet("subnet-gone");
  const operationPreferences = { queue: "desks" };
  await stack.up(many(3, { operationPreferences }));
  const broken = many(3, { operationPreferences, vpcConfig: { subnetIds: ["subnet-gone"] } });
  expect((await stack.fails.up(broken)).failed).toEqual(["f0"]);
  await stack.fails.up(broken, { continueOnError: true });
  expect(new Set(sim.callsTo("UpdateFleet").map(({ input }) => input.Name))).toEqual(new Set(["f0"]));
  expect(Object.keys(stack.state()).sort()).toEqual(["f0", "f1", "f2"]);
});

test("a tolerated failure says what going on takes", async () => {
  const { stack, appStream } = setUp();
  appStream.removeSubnet("subnet-gone");
  const args = {
    operationPreferences: { queue: "q", failureToleranceCount: 1 },
    vpcConfig: { subnetIds: ["subnet-gone"] },
  };
  expect((await stack.fails.up(many(2, args))).warnings()).toContain("--continue-on-error");
});

test("an alarm in a bake fails the change and blocks its rerun, but neither its revert nor a destroy", async () => {
  const { stack, sim, fleet, appStream } = setUp();
  const operationPreferences = { alarms: ["errors"], bakeTime: "10m" };
  sim.cloudWatch.setAlarm("errors", "OK");
  await stack.up(desks({ operationPreferences }));
  stack.after(5 * MINUTE, () => sim.cloudWatch.setAlarm("errors", "ALARM"));
  const halted = await stack.fails.up(desks({ operationPreferences, iamRoleArn: ROLE }));
  expect([halted.errors(), halted.elapsedMs < 6 * MINUTE]).toEqual([
    expect.stringContaining('"errors" is firing'),
    true,
  ]);
  expect((await stack.fails.up()).errors()).toContain("Not started");
  await stack.up(desks({ operationPreferences }));
  expect(fleet().describe().IamRoleArn).toBeUndefined();
  await stack.destroy();
  expect(appStream.fleetNames()).toEqual([]);
});
