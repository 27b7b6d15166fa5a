// Nothing is orphaned or done twice, wherever a run is killed and whichever reply is lost.
import { appStreamFlipped, AwsError, type Fault } from "../../simulator";
import { ModelStack, type Program } from "../../support/model-engine";
import { desks, ELASTIC, MINUTE, nothing, ON_DEMAND, ROLE, setUp, SLOW_PACE, WORLDS } from "./setup";

interface Scenario {
  name: string;
  before?: Program;
  /** `before` is meant to fail. */
  broken?: boolean;
  program: Program;
  /** The one fleet that should be left, if any. */
  fleet?: object;
}

const good = { vpcConfig: { subnetIds: ["subnet-good"] } };

const SCENARIOS: Scenario[] = [
  { name: "a create", program: desks({ name: undefined, tags: { a: "1" } }), fleet: { State: "RUNNING" } },
  {
    name: "a restart",
    before: desks({ tags: { old: "1" } }),
    program: desks({ iamRoleArn: ROLE, tags: { a: "1" } }),
    fleet: { State: "RUNNING", IamRoleArn: ROLE },
  },
  {
    name: "a repair",
    before: desks({ vpcConfig: { subnetIds: ["subnet-gone"] } }),
    broken: true,
    program: desks(good),
    fleet: { State: "RUNNING", VpcConfig: { SubnetIds: ["subnet-good"] } },
  },
  {
    name: "a replacement",
    before: desks(),
    program: desks(ELASTIC, { deleteBeforeReplace: true }),
    fleet: { State: "RUNNING", FleetType: "ELASTIC" },
  },
  { name: "a delete", before: desks(), program: nothing },
];

/** Between this call and Pulumi's record of the create, a kill leaves a fleet that only an import can claim. */
const endsCreate = ({ action, input }) => action === "TagResource" && /:owner/.test(Object.keys(input.Tags).join());

const QUICK = { startMs: 400, stopMs: 200, errorDelayMs: 200, createRejectsMissingSubnets: false };
const HARSH: (typeof WORLDS)[0] = ["reversed and stale", { ...appStreamFlipped, staleReadMs: 300 }];

describe.each([["as AWS likely behaves", {}], HARSH])("%s", (_, world) => {
  async function prepare({ before, broken }: Scenario) {
    const setting = setUp({ ...world, ...QUICK });
    setting.appStream.removeSubnet("subnet-gone");
    if (before) await (broken ? setting.stack.fails : setting.stack).up(before);
    setting.sim.clearCalls();
    return setting;
  }

  async function expectOutcome({ sim, stack, appStream }: ReturnType<typeof setUp>, { fleet }: Scenario) {
    const fleets = appStream.fleetNames().map((name) => appStream.fleet(name));
    expect(fleets.map((each) => each.describe())).toMatchObject(fleet ? [fleet] : []);
    expect(fleets.flatMap((each) => Object.keys(each.tags)).join()).not.toMatch(/restart|old/);
    expect(sim.count(({ action, applied }) => applied && action === "CreateFleet")).toBeLessThanOrEqual(1);
    expect((await stack.preview()).changes).toEqual({});
    await stack.destroy();
    expect(appStream.fleetNames()).toEqual([]);
  }

  /** The calls of an undisturbed run, by index. A read changes nothing, so only the last before a write counts. */
  async function callsOf(scenario: Scenario): Promise<number[]> {
    const { sim, stack } = await prepare(scenario);
    await stack.up(scenario.program);
    const isRead = (index: number) => /^(Describe|List|Get)/.test(sim.calls[index]?.action ?? "");
    return [...sim.calls.keys()].filter(
      (index) => index > 0 && !(isRead(index) && isRead(index + 1)) && !endsCreate(sim.calls[index]),
    );
  }

  test.each(SCENARIOS)("$name converges after a kill at any call", async (scenario) => {
    for (const index of await callsOf(scenario)) {
      const setting = await prepare(scenario);
      const { sim, stack } = setting;
      const run = stack.start("up", scenario.program);
      sim.onCall = () => void (sim.calls.length === index + 1 && run.kill());
      expect((await run.done).code).toBeNull();
      sim.clearFaults();
      await jest.advanceTimersByTimeAsync(world.staleReadMs ?? 0);
      await stack.up();
      await expectOutcome(setting, scenario);
    }
  });

  test.each(SCENARIOS)("$name succeeds although each write loses its first reply", async (scenario) => {
    for (const fault of ["lost-reply", "500-after-effect", "hang-after-effect"] as Fault[]) {
      const setting = await prepare(scenario);
      const sent = new Set<string>();
      setting.sim.onCall = ({ action, input }) => {
        const request = JSON.stringify([action, input]);
        return action === "DescribeFleets" || sent.has(request) ? undefined : (sent.add(request), fault);
      };
      await setting.stack.up(scenario.program);
      setting.sim.clearFaults();
      await expectOutcome(setting, scenario);
    }
  });
});

async function killAt(setting: ReturnType<typeof setUp>, action: string, program: Program) {
  const run = setting.stack.start("up", program);
  setting.sim.onCall = (call) => void (call.action === action && run.kill());
  await run.done;
  setting.sim.clearFaults();
}

test("a fleet left stopped by a killed restart runs again, even if the change is withdrawn", async () => {
  const setting = setUp();
  await setting.stack.up(desks());
  await killAt(setting, "StopFleet", desks({ iamRoleArn: ROLE }));
  await setting.stack.refresh();
  await setting.stack.up(desks());
  expect(setting.fleet().state).toBe("RUNNING");
  await setting.expectSettled();
});

test("a bad change that a killed restart applied can be withdrawn after a rerun has failed on it", async () => {
  const setting = setUp();
  setting.appStream.removeSubnet("subnet-gone");
  await setting.stack.up(desks(good));
  await killAt(setting, "StartFleet", desks({ vpcConfig: { subnetIds: ["subnet-gone"] } }));
  expect((await setting.stack.fails.up()).errors()).toContain("SUBNET_NOT_FOUND");
  await setting.stack.up(desks(good));
  expect(setting.fleet().describe()).toMatchObject({ State: "RUNNING", VpcConfig: { SubnetIds: ["subnet-good"] } });
  await setting.expectSettled();
});

test.each([
  ["in place", { imageName: "office-2", computeCapacity: { desiredInstances: 5 } }],
  ["with a restart", { iamRoleArn: ROLE }],
])("a change %s that AWS applied but never confirmed can be withdrawn", async (_, change) => {
  for (const refreshes of [false, true]) {
    const { sim, stack, fleet, expectSettled } = setUp();
    await stack.up(desks());
    const before = fleet().describe();
    sim.inject({ action: "UpdateFleet", fault: "500-after-effect", times: Infinity });
    const failed = await stack.fails.up(desks(change));
    sim.clearFaults();
    if (refreshes) await stack.refresh();
    const withdrawn = await stack.preview(desks());
    await stack.up();
    expect(fleet().describe()).toEqual(before);
    expect(failed.errors()).not.toContain("as it was");
    expect(withdrawn.information().includes("restart to change")).toBe("iamRoleArn" in change);
    await expectSettled();
  }
});

test.each([
  ["an image by ARN", { imageName: undefined, imageArn: "arn:aws:appstream:us-east-1:222222222222:image/other" }, []],
  ["the first security group", { vpcConfig: { ...good.vpcConfig, securityGroupIds: ["sg-new"] } }, []],
  ["a subnet beside ignored groups", { vpcConfig: { subnetIds: ["subnet-new"] } }, ["vpcConfig.securityGroupIds"]],
])("%s, applied but never confirmed, can be withdrawn", async (_, change, ignoreChanges) => {
  const { sim, stack, fleet, expectSettled } = setUp();
  await stack.up(desks(good, { ignoreChanges }));
  const before = fleet().describe();
  sim.inject({ action: "UpdateFleet", fault: "500-after-effect", times: Infinity });
  await stack.fails.up(desks({ ...good, ...change }, { ignoreChanges }));
  sim.clearFaults();
  await stack.up(desks(good, { ignoreChanges }));
  expect(fleet().describe()).toEqual(before);
  await expectSettled();
});

test.each([
  ["500", ["sg-theirs"]],
  ["500-after-effect", []],
] as const)("withdrawing a security group that only got %s leaves %j", async (fault, left) => {
  for (const refreshes of [false, true]) {
    const { sim, stack, fleet, expectSettled } = setUp();
    const stopped = (more = {}) => desks({ vpcConfig: { ...good.vpcConfig, ...more }, desiredState: "STOPPED" });
    await stack.up(stopped());
    fleet().call("UpdateFleet", { VpcConfig: { SubnetIds: ["subnet-good"], SecurityGroupIds: ["sg-theirs"] } });
    sim.inject({ action: "UpdateFleet", fault, times: Infinity });
    await stack.fails.up(stopped({ securityGroupIds: ["sg-new"] }));
    sim.clearFaults();
    if (refreshes) await stack.refresh();
    await stack.up(stopped());
    expect(fleet().describe().VpcConfig.SecurityGroupIds ?? []).toEqual(left);
    await expectSettled();
  }
});

test("a killed create's leftover takes the inputs of the next run", async () => {
  const setting = setUp();
  setting.appStream.removeSubnet("subnet-gone");
  await killAt(setting, "StartFleet", desks({ vpcConfig: { subnetIds: ["subnet-gone"] }, iamRoleArn: ROLE }));
  await jest.advanceTimersByTimeAsync(MINUTE);
  await setting.stack.up(desks(good));
  expect(setting.fleet().describe()).toMatchObject({ State: "RUNNING", VpcConfig: { SubnetIds: ["subnet-good"] } });
  expect(setting.fleet().describe().IamRoleArn).toBeUndefined();
  await setting.expectSettled();
});

test.each(WORLDS)("a killed create's start is not begun again, %s", async (_, world) => {
  const setting = setUp({ ...world, ...SLOW_PACE });
  await killAt(setting, "StartFleet", desks());
  await setting.stack.up();
  expect(setting.fleet().history.map(({ state }) => state)).toEqual(["STOPPED", "STARTING", "RUNNING"]);
});

test("a fleet that was finished just as the run was killed is named, and left alone", async () => {
  const setting = setUp();
  await killAt(setting, "TagResource", desks({ name: undefined }));
  const [stray] = setting.appStream.fleetNames();
  expect((await setting.stack.up()).warnings("desks")).toContain(`also made ${stray}. `);
  expect(setting.appStream.fleetNames()).toHaveLength(2);
});

test("a leftover of another type is deleted to make room", async () => {
  const setting = setUp();
  await killAt(setting, "CreateFleet", desks());
  await setting.stack.up(desks(ELASTIC));
  expect(setting.fleet().describe()).toMatchObject({ State: "RUNNING", FleetType: "ELASTIC" });
});

describe.each(["500", "500-after-effect"] as const)("after a create that gets %s and then loses access", (fault) => {
  async function failCreate(setting = setUp({ staleReadMs: 5_000 })) {
    const { sim, stack } = setting;
    sim.inject({ action: "CreateFleet", fault });
    sim.inject({
      match: () => sim.count("CreateFleet") > 1,
      fault: new AwsError("AccessDeniedException", "Access denied", 403),
      times: Infinity,
    });
    await stack.fails.up(desks());
    sim.clearFaults();
    return setting;
  }

  test("destroy leaves nothing", async () => {
    const { stack, appStream } = await failCreate();
    await stack.destroy();
    expect(appStream.fleetNames()).toEqual([]);
  });

  test("an edited and renamed program finishes it", async () => {
    const { stack, fleet, expectSettled } = await failCreate();
    const args = { name: "desks", ...ON_DEMAND, iamRoleArn: ROLE };
    await stack.up(({ orderly }) => void new orderly.AppStreamFleet("renamed", args, { aliases: [{ name: "desks" }] }));
    expect(fleet().describe()).toMatchObject({ State: "RUNNING", IamRoleArn: ROLE });
    await expectSettled();
  });

  test("someone else's fleet of that name is left alone", async () => {
    const setting = setUp();
    await new ModelStack(setting.sim).up(desks());
    setting.sim.clearCalls();
    await failCreate(setting);
    expect((await setting.stack.fails.up()).errors()).toContain("was left alone");
    await setting.stack.destroy();
    expect(setting.fleet().state).toBe("RUNNING");
  });
});
