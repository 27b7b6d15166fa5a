// Each behaviour of AutoScalingGroup once through the real CLI. tests/unit/auto-scaling-group has the full scale.
import { type AutoScalingOptions, launchErrors, Simulator } from "../simulator";
import { type Libraries, Project, type ProjectOptions } from "../support";

const TARGET_GROUP = "arn:aws:elasticloadbalancing:us-east-1:111111111111:targetgroup/web/0123456789abcdef";
const HOUR = 3_600_000;
const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

async function setUp(timings: Partial<AutoScalingOptions> = {}, options: Partial<ProjectOptions> = {}) {
  const sim = new Simulator({
    autoScaling: { launchMs: 200, drainMs: 200, launchRetryMs: 200, secondMs: 1, ...timings },
  });
  simulators.push(sim);
  const config = { "orderly:operationPreferences": { pollInterval: "200ms" } };
  const project = await Project.create({ endpoint: await sim.listen(), parallel: 32, config, ...options });
  return { sim, autoScaling: sim.autoScaling, project };
}

/** Declares a group for each entry; `options` holds its resource options. */
function groups({ orderly }: Libraries, declared: Record<string, any>) {
  for (const [name, { options, ...args }] of Object.entries(declared)) {
    const basics = {
      minSize: 1,
      maxSize: 5,
      launchTemplate: { name: "app", version: 1 },
      vpcZoneIdentifiers: ["subnet-a"],
    };
    new orderly.AutoScalingGroup(name, { name, ...basics, ...args }, options);
  }
}

test.concurrent("the example rolls its cells in order, and rolls back and stops at the canary", async () => {
  const { autoScaling, project } = await setUp(
    { refreshBatchMs: HOUR, refreshPatienceMs: HOUR },
    { name: "auto-scaling-groups" },
  );
  project.example("auto-scaling-groups");
  const atVersion = (version: number) => project.config({ "auto-scaling-groups:version": version });
  project.config({
    "auto-scaling-groups:template": "app",
    "auto-scaling-groups:subnets": ["subnet-a"],
    "auto-scaling-groups:bakeTime": "1s",
  });

  await atVersion(1).up();
  const cells = project.outputs().groupNames.map((name: string) => autoScaling.group(name));
  const versions = () => cells.map((cell) => cell.describe().LaunchTemplate.Version);
  // No refresh ends before its progress has been shown.
  const rolling = atVersion(2).start("up");
  await rolling.until((soFar) => /instance refresh \w+, \d+%/.test(soFar.statuses().join()));
  autoScaling.configure({ refreshBatchMs: 500 });
  expect(await rolling.done).toMatchObject({ code: 0 });
  expect(versions()).toEqual(["2", "2", "2", "2"]);

  autoScaling.neverHealthy({ version: 3 });
  autoScaling.configure({ refreshPatienceMs: 1_500 });
  const failed = await atVersion(3).start("up").done;
  expect(failed.code).not.toBe(0);
  expect(failed.errors("cell-a")).toMatch(/was rolled back: .*become healthy/);
  expect(cells.map(({ refreshes }) => refreshes.length)).toEqual([2, 1, 1, 1]);
  expect(versions()).toEqual(["2", "2", "2", "2"]);
  expect(Object.values(project.state()).map(({ outputs }) => outputs.launchTemplate.version)).toEqual(versions());
});

test.concurrent("groups share their reads under throttling, and a broken one spares its neighbours", async () => {
  const { sim, autoScaling, project } = await setUp({ launchMs: 1_000, drainMs: 1_000 });
  const names = Array.from({ length: 20 }, (_, index) => `g${index}`);
  const each = { targetGroupArns: [TARGET_GROUP], minElbCapacity: 1 };
  project.program(groups, Object.fromEntries(names.map((name) => [name, each])));
  sim.limitRate("autoscaling", 20, 5);
  sim.inject({ fault: "throttle", action: "CreateAutoScalingGroup", times: 3 });
  autoScaling.failLaunches({ group: "g7", message: launchErrors.missingImage });

  const result = await project.fails.up("--continue-on-error");
  expect([result.failed, result.errors("g7")]).toEqual([["g7"], expect.stringContaining(launchErrors.missingImage)]);
  expect(Object.keys(project.state())).toHaveLength(20);
  const namesPerRead = sim
    .callsTo("DescribeAutoScalingGroups")
    .map(({ input }) => input.AutoScalingGroupNames?.length ?? 0);
  expect(Math.max(...namesPerRead)).toBeGreaterThan(1);

  sim.clearCalls();
  await project.refresh("--parallel=1");
  expect(sim.count(({ service, applied }) => service === "autoscaling" && applied)).toBe(2);
  await project.destroy();
  expect(autoScaling.groupNames()).toEqual([]);
});

test.concurrent("others' changes survive, drift is undone, and an obstacle stops a destroy untouched", async () => {
  const { sim, autoScaling, project } = await setUp();
  const tags = [{ key: "team", value: "a", propagateAtLaunch: true }];
  await project.program(groups, { web: { desiredCapacity: 1, tags, warmPool: { maxGroupPreparedCapacity: 0 } } }).up();
  const group = autoScaling.group("web");
  group.scale(3);
  group.tag("AmazonECSManaged");
  group.attach(TARGET_GROUP);
  group.tag("team", "b");

  sim.clearCalls();
  await project.up("--refresh");
  expect(sim.writes().map(({ action }) => action)).toEqual(["CreateOrUpdateTags"]);
  expect(group.describe()).toMatchObject({ DesiredCapacity: 3, TargetGroupARNs: [TARGET_GROUP] });
  expect((await project.preview("--refresh")).changes).toEqual({});

  group.suspend("Terminate");
  sim.clearCalls();
  expect((await project.fails.destroy()).errors("web")).toMatch(/nothing was changed: the Terminate process/);
  expect(sim.writes()).toEqual([]);
});

test.concurrent("after kill -9, a generated name finds its leftover, which a replacement then outlives", async () => {
  const { autoScaling, project } = await setUp({ launchMs: HOUR });
  const declare = (version: number) => ({
    web: { name: null, launchTemplate: { name: "app", version }, options: { replaceOnChanges: ["launchTemplate"] } },
  });
  const run = project.program(groups, declare(1)).start("up");
  await run.until(() => autoScaling.groupNames().length);
  await run.kill();
  const [leftover] = autoScaling.groupNames();
  autoScaling.configure({ launchMs: 200 });
  autoScaling.group(leftover).removeInstance();
  await project.up();
  expect([autoScaling.groupNames(), project.state().web.id]).toEqual([[leftover], leftover]);

  expect((await project.program(groups, declare(2)).up()).changes).toEqual({ web: "replace" });
  expect(autoScaling.groupNames()).toEqual([project.state().web.id]);
  expect(autoScaling.group(leftover).goneAt).toBeGreaterThan(autoScaling.group(project.state().web.id!).readyAt!);
});

test.concurrent("import and get write nothing, secrets stay encrypted, and bad input stops the preview", async () => {
  const { sim, autoScaling, project } = await setUp();
  autoScaling.createGroup("theirs").tag("token", "hush-hush");
  autoScaling.createGroup("looked-up", { MaxSize: 7 });
  const program = ({ orderly, pulumi }: Libraries, minSize: number) => {
    const tags = [{ key: "token", value: pulumi.secret("hush-hush"), propagateAtLaunch: true }];
    const args = {
      minSize,
      maxSize: 10,
      launchTemplate: { name: "stranger", version: 1 },
      vpcZoneIdentifiers: ["subnet-0a"],
      tags,
    };
    new orderly.AutoScalingGroup("web", args, { import: "theirs" });
    return { max: orderly.AutoScalingGroup.get("found", "looked-up").maxSize };
  };
  await project.program(program, 0).up();
  expect([project.state().web.id, project.outputs(), sim.writes()]).toEqual(["theirs", { max: 7 }, []]);
  await project.refresh();
  expect(project.stateText()).not.toContain("hush-hush");
  expect((await project.program(program, 11).fails.preview()).output).toContain("minSize: is above maxSize (10)");
});
