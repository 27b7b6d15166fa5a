// A kill, a lost reply or a refusal at any call: the next up converges, and destroy leaves nothing.
import { AwsError, type Fault, type Simulator } from "../../simulator";
import { BASE, hook, SECOND, setUp, tag, tagsOf, targetGroup, times, version, versionsIn } from "./support";
import { web, WORLDS } from "./support";

const generation = (number: 1 | 2) =>
  web({
    name: undefined,
    minSize: number,
    ...version(number),
    tags: [tag(`tag${number}`)],
    targetGroupArns: [targetGroup(number)],
    enabledMetrics: [number === 1 ? "GroupMinSize" : "GroupMaxSize"],
    suspendedProcesses: [number === 1 ? "AZRebalance" : "HealthCheck"],
    initialLifecycleHooks: [hook(`hook${number}`, "TERMINATING", { heartbeatTimeout: 30 })],
    warmPool: { minSize: number, maxGroupPreparedCapacity: 0 },
    protectFromScaleIn: true,
    instanceRefresh: { preferences: { instanceWarmup: 10, scaleInProtectedInstances: "Refresh" } },
    operationPreferences: { pollInterval: "20s" },
  });

type Phase = "create" | "update" | "delete";
type Trouble = Fault | "kill";
const DENIED = new AwsError("AccessDenied", "Access denied", 403);

/** Every call of this action fails. So do reads after a create that took effect, which would show that it did. */
function keepFailing(sim: Simulator, action: string, fault: Fault): void {
  sim.inject({ action, fault, times: Infinity });
  if (fault === "500-after-effect") sim.inject({ action: "DescribeAutoScalingGroups", fault: DENIED, times: Infinity });
}

/** Returns how many calls of the kinds that suffer the phase made. */
async function survive(world: object, phase: Phase, trouble: Trouble, at: number): Promise<number> {
  const { sim, stack } = setUp(world);
  if (phase !== "create") await stack.up(generation(1));
  const number = phase === "update" ? 2 : 1;
  const run = phase === "delete" ? stack.start("destroy") : stack.start("up", generation(number));
  let calls = 0;
  let last = "";
  sim.onCall = ({ action, service }) => {
    // A poll that repeats is one moment, and a lost read changes nothing.
    const counts = service !== "sts" && action !== last && (trouble === DENIED || !action.startsWith("Describe"));
    last = action;
    if (!counts || calls++ !== at) return undefined;
    if (trouble !== "kill") return trouble;
    void run.kill();
  };
  const { code, output } = await run.done;
  sim.clearFaults();
  if (calls <= at) return calls;
  if (trouble === "lost-reply") expect([at, code, output]).toEqual([at, 0, expect.any(String)]);

  if (phase !== "delete") {
    await stack.up();
    const names = sim.autoScaling.groupNames();
    const group = sim.autoScaling.group(names[0]);
    expect({
      at,
      names,
      ...group.describe(),
      tags: tagsOf(group),
      hooks: group.hooks,
      refreshes: group.refreshes,
    }).toMatchObject({
      at,
      names: [stack.state().web.id],
      MinSize: number,
      TargetGroupARNs: [targetGroup(number)],
      EnabledMetrics: [{ Metric: number === 1 ? "GroupMinSize" : "GroupMaxSize" }],
      SuspendedProcesses: [{ ProcessName: number === 1 ? "AZRebalance" : "HealthCheck" }],
      WarmPoolConfiguration: { MinSize: number },
      tags: { [`tag${number}`]: "v" },
      hooks: [{ LifecycleHookName: `hook${number}` }],
      refreshes: number === 1 ? [] : [{ Status: "Successful" }],
    });
    expect(versionsIn(group)).toEqual(Array(number).fill(String(number)));
  }
  await stack.destroy();
  expect([at, sim.autoScaling.groupNames()]).toEqual([at, []]);
  return calls;
}

const [contrary, stale] = WORLDS;
const TROUBLES: [string, Trouble, string, object][] = [
  ["kill -9", "kill", stale[0], { ...stale[1], detachMs: 5 * SECOND }],
  ["a lost reply", "lost-reply", ...contrary],
  ["a refusal", DENIED, ...stale],
];

describe.each(TROUBLES.map(([name, trouble, worldName, world]) => [name, worldName, trouble, world] as const))(
  "%s, in %s,",
  (_, __, trouble, world) => {
    test.each<Phase>(["create", "update", "delete"])("at each call of a %s", async (phase) => {
      let at = 0;
      while (at < 50 && (await survive(world, phase, trouble, at)) > at) at++;
      expect(at).toBeGreaterThanOrEqual(4);
      expect(at).toBeLessThan(50);
    });
  },
);

test.each(["500", "500-after-effect"] as const)("a create that only ever gets %s is kept in state", async (fault) => {
  for (const next of ["up", "destroy"] as const) {
    const { sim, stack } = setUp();
    keepFailing(sim, "CreateAutoScalingGroup", fault);
    await stack.fails.up(web({ name: undefined }));
    sim.clearFaults();
    await stack[next](web({ name: undefined, ...version(2) }));
    expect(sim.autoScaling.groupNames()).toHaveLength(next === "up" ? 1 : 0);
  }
});

describe("an update that AWS never confirms", () => {
  const mixed = (instancesDistribution: object) => ({
    launchTemplate: undefined,
    mixedInstancesPolicy: {
      launchTemplate: { launchTemplateSpecification: { launchTemplateName: "app" } },
      instancesDistribution,
    },
  });

  test.each([
    [
      "new sizes",
      { desiredCapacity: 1 },
      { minSize: 2, maxSize: 5, desiredCapacity: 3 },
      { MinSize: 1, MaxSize: 10, DesiredCapacity: 1 },
    ],
    ["an added setting", {}, { defaultCooldown: 60 }, { DefaultCooldown: 300 }],
    ["a warm pool", {}, { warmPool: {} }, { WarmPoolConfiguration: undefined }],
  ])("can be taken back if it brought %s", async (_, base, change, expected) => {
    for (const detour of [false, true]) {
      const { sim, stack, group, expectSettled } = setUp();
      await stack.up(web(base));
      for (const action of ["UpdateAutoScalingGroup", "PutWarmPool"])
        sim.inject({ action, fault: "500-after-effect", times: Infinity });
      await stack.fails.up(web({ ...base, ...change }));
      sim.clearFaults();
      if (detour) {
        await stack.refresh();
        sim.inject({ action: "CreateOrUpdateTags", fault: DENIED });
        await stack.fails.up(web({ ...base, tags: [tag("a")] }));
      }
      await stack.up(web(base));
      expect({ WarmPoolConfiguration: undefined, ...group.describe() }).toMatchObject(expected);
      await expectSettled();
    }
  });

  test("can be taken back beside an ignored part that someone has changed", async () => {
    const { sim, stack, group } = setUp();
    const ignoreChanges = ["mixedInstancesPolicy.instancesDistribution.onDemandBaseCapacity"];
    const withShare = (onDemandPercentageAboveBaseCapacity: number) =>
      web(mixed({ onDemandBaseCapacity: 1, onDemandPercentageAboveBaseCapacity }), { ignoreChanges });
    await stack.up(withShare(100));
    group.call("UpdateAutoScalingGroup", {
      MixedInstancesPolicy: { InstancesDistribution: { OnDemandBaseCapacity: 2 } },
    });
    sim.inject({ action: "UpdateAutoScalingGroup", fault: "500-after-effect", times: Infinity });
    await stack.fails.up(withShare(50));
    sim.clearFaults();
    await stack.up(withShare(100));
    expect(group.describe().MixedInstancesPolicy.InstancesDistribution).toMatchObject({
      OnDemandBaseCapacity: 2,
      OnDemandPercentageAboveBaseCapacity: 100,
    });
  });

  test("leaves what others have set if it never arrived", async () => {
    const { sim, stack, group, takeWrites } = setUp();
    await stack.up(web({ desiredCapacity: 1 }));
    group.call("UpdateAutoScalingGroup", { DesiredCapacity: 4, DefaultCooldown: 90 });
    sim.inject({ action: "UpdateAutoScalingGroup", fault: "500", times: Infinity });
    await stack.fails.up(web({ desiredCapacity: 2, defaultCooldown: 60 }));
    sim.clearFaults();
    takeWrites();
    await stack.up(web({ desiredCapacity: 1 }));
    expect(takeWrites()).toEqual([]);
  });
});

describe("a group with ignored sizes that is created empty, and cut short before it is sized,", () => {
  const tagged = (args = {}, ignoreChanges = ["desiredCapacity"]) =>
    web({ desiredCapacity: 3, tags: times(25, (index) => tag(`t${index}`)), ...args }, { ignoreChanges });

  test.each<[string, Fault]>([
    ["CreateAutoScalingGroup", "500"],
    ["CreateAutoScalingGroup", "500-after-effect"],
    ["CreateOrUpdateTags", DENIED],
    ["UpdateAutoScalingGroup", DENIED],
  ])("at %s (%s) gets them in the end", async (action, fault) => {
    const { sim, stack, group, expectSettled } = setUp();
    keepFailing(sim, action, fault);
    await stack.fails.up(tagged({}, ["minSize", "desiredCapacity"]));
    sim.clearFaults();
    sim.inject({ action: "UpdateAutoScalingGroup", fault: DENIED });
    await stack.fails.up();
    await stack.refresh();
    await stack.up();
    expect([group.describe().MinSize, versionsIn(group).length]).toEqual([1, 3]);
    await expectSettled();
  });

  test.each<[string, Fault]>([
    ["CreateAutoScalingGroup", "500"],
    ["CreateOrUpdateTags", DENIED],
  ])("at %s gets a capacity within the bounds that the program has by then", async (action, fault) => {
    const { sim, stack, group, expectSettled } = setUp();
    keepFailing(sim, action, fault);
    await stack.fails.up(tagged());
    sim.clearFaults();
    await stack.up(tagged({ maxSize: 2, desiredCapacity: 2 }));
    expect(versionsIn(group)).toHaveLength(2);
    await expectSettled();
  });

  test("keeps a capacity that someone has given it since", async () => {
    const { sim, stack, group } = setUp();
    sim.inject({ action: "CreateOrUpdateTags", fault: DENIED });
    await stack.fails.up(tagged());
    group.scale(5);
    await stack.up();
    expect(group.describe()).toMatchObject({ MinSize: 1, DesiredCapacity: 5 });
  });
});

describe("ignored inputs that do not fit in the create call", () => {
  const later = {
    tags: times(30, (index) => tag(`t${index}`)),
    initialLifecycleHooks: ["a", "b"].map((name) =>
      hook(name, "TERMINATING", { notificationTargetArn: `arn:aws:sns:${name}`, roleArn: "arn:aws:iam::role" }),
    ),
    targetGroupArns: times(12, targetGroup),
    enabledMetrics: ["GroupMinSize"],
    suspendedProcesses: ["AZRebalance", "HealthCheck"],
    warmPool: { minSize: 1 },
  };
  const program = web(later, { ignoreChanges: Object.keys(later) });

  test.each<[string, Fault]>([
    ["CreateAutoScalingGroup", "500"],
    ["CreateAutoScalingGroup", "500-after-effect"],
    ["SuspendProcesses", DENIED],
    ["PutWarmPool", DENIED],
  ])("arrive although the create fails twice at %s (%s)", async (action, fault) => {
    for (const refreshes of [false, true]) {
      const { sim, stack, group, expectSettled } = setUp();
      keepFailing(sim, action, fault);
      await stack.fails.up(program);
      sim.inject({ action: "SuspendProcesses", fault: DENIED, times: Infinity });
      await stack.fails.up();
      sim.clearFaults();
      if (refreshes) await stack.refresh();
      await stack.up();
      const { TargetGroupARNs, EnabledMetrics, SuspendedProcesses, WarmPoolConfiguration } = group.describe();
      const lists = [Object.keys(tagsOf(group)), group.hooks, TargetGroupARNs, EnabledMetrics, SuspendedProcesses];
      expect([...lists.map((list) => list.length), WarmPoolConfiguration?.MinSize]).toEqual([30, 2, 12, 1, 2, 1]);
      await expectSettled();
    }
  });

  test("are not sent again once they have arrived", async () => {
    const { sim, stack, group } = setUp();
    sim.inject({ action: "PutWarmPool", fault: DENIED });
    await stack.fails.up(program);
    group.call("DisableMetricsCollection");
    await stack.up();
    expect(group.describe().EnabledMetrics).toEqual([]);
  });
});

test("an ignored capacity that a failed create did send is not sent again", async () => {
  const { sim, stack, group } = setUp();
  const args = { minSize: 0, desiredCapacity: 3, tags: times(25, (index) => tag(`t${index}`)), warmPool: {} };
  sim.inject({ action: "PutWarmPool", fault: DENIED });
  await stack.fails.up(web(args, { ignoreChanges: ["desiredCapacity"] }));
  group.scale(0);
  await stack.up();
  expect(group.describe().DesiredCapacity).toBe(0);
});

test("a group whose create went unanswered is recognised after a rename", async () => {
  const { sim, stack } = setUp();
  keepFailing(sim, "CreateAutoScalingGroup", "500-after-effect");
  await stack.fails.up(web());
  sim.clearFaults();
  const options = { aliases: [{ name: "web" }] };
  await stack.up(({ orderly }) => void new orderly.AutoScalingGroup("renamed", { name: "web", ...BASE }, options));
  await stack.destroy();
  expect(sim.autoScaling.groupNames()).toEqual([]);
});

test("contention and a busy group are waited out", async () => {
  const { sim, stack, group } = setUp();
  await stack.up(web());
  const action = "UpdateAutoScalingGroup";
  sim.inject({ action, fault: new AwsError("ResourceContention", "Busy", 500), times: 15 });
  sim.inject({ action, fault: new AwsError("ScalingActivityInProgress", "Busy"), times: 3 });
  await stack.up(web({ maxSize: 3 }));
  expect(group.describe().MaxSize).toBe(3);
});
