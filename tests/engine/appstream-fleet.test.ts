import { Simulator } from "../simulator";
import { type Libraries, Project, type ProjectOptions } from "../support";

const ROLE = "arn:aws:iam::111111111111:role/streaming";
const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

async function setUp(options: Partial<ProjectOptions> = {}) {
  const sim = new Simulator({ appStream: { startMs: 400, stopMs: 200, errorDelayMs: 200 } });
  simulators.push(sim);
  const project = await Project.create({ endpoint: await sim.listen(), ...options });
  return { sim, appStream: sim.appStream, project };
}

/** Declares a fleet for each entry; `options` holds its resource options. */
function fleets({ orderly }: Libraries, declared: Record<string, any>) {
  for (const [name, { options, ...args }] of Object.entries(declared)) {
    const basics = { imageName: "image", instanceType: "stream.standard.small" };
    new orderly.AppStreamFleet(name, { name, ...basics, computeCapacity: { desiredInstances: 1 }, ...args }, options);
  }
}

test.concurrent("the example fails on a bad subnet, is repaired, shows no diff and is destroyed", async () => {
  const { sim, appStream, project } = await setUp({ name: "appstream-fleet" });
  project.example("appstream-fleet");

  appStream.removeSubnet("subnet-gone");
  const failed = await project.config({ "appstream-fleet:subnetIds": ["subnet-gone"] }).fails.up();
  expect(failed.errors()).toMatch(/SUBNET_NOT_FOUND: The subnet subnet-gone[^]*INVALID_SUBNET_CONFIGURATION/);
  const { id } = project.state().desks;
  const { errorsAt } = appStream.fleet(id);
  expect(sim.count(({ action, time }) => action === "DescribeFleets" && time > errorsAt)).toBeLessThanOrEqual(1);

  await project.config({ "appstream-fleet:subnetIds": ["subnet-good"] }).up();
  expect([appStream.fleetNames(), appStream.fleet(id).state]).toEqual([[id], "RUNNING"]);
  const description = "Det finns ingen ko på isen.";
  expect(project.outputs()).toEqual({ name: id, state: "RUNNING", description, fleetErrors: [] });

  appStream.fleet(id).scale(4);
  expect((await project.preview("--refresh")).changes).toEqual({});
  await project.destroy();
  expect(appStream.fleetNames()).toEqual([]);
});

test.concurrent("a name outside the allowed characters is refused at preview", async () => {
  const { sim, project } = await setUp();
  const result = await project.program(fleets, { desks: { name: "Mitt-namn-är-Simon" } }).fails.preview();
  expect(result.output).toContain('a-z, A-Z, 0-9, "_", "." and "-"');
  expect(sim.calls).toEqual([]);
});

test.concurrent("a restart is announced, spares users, is undone if rejected, and survives kill -9", async () => {
  const { sim, appStream, project } = await setUp();
  await project.program(fleets, { desks: {} }).up();
  const fleet = appStream.fleet("desks");
  fleet.connectUsers(2);

  const refused = await project.program(fleets, { desks: { iamRoleArn: ROLE } }).fails.up("--skip-preview=false");
  expect(refused.output).toMatch(/Previewing[^]*restart to change iamRoleArn[^]*Updating/);
  expect(refused.errors()).toContain("would disconnect 2 users");
  expect((await project.fails.destroy()).errors()).toContain("would disconnect 2 users");
  expect(fleet.sessionsEnded).toBe(0);

  appStream.setImage("typo", { status: "missing" });
  const allowed = { iamRoleArn: ROLE, disconnectUsers: true };
  const rejected = await project.program(fleets, { desks: { ...allowed, imageName: "typo" } }).fails.up();
  expect(rejected.errors()).toContain("started again as it was");
  expect(fleet.state).toBe("RUNNING");

  sim.clearCalls();
  sim.inject({ action: "UpdateFleet", fault: "hang-after-effect" });
  const run = project.program(fleets, { desks: allowed }).start("up");
  await run.until(() => sim.count("UpdateFleet"));
  await run.kill();
  expect(fleet.state).toBe("STOPPED");
  await project.up();
  expect(fleet.describe()).toMatchObject({ State: "RUNNING", IamRoleArn: ROLE });

  fleet.associate("portal");
  expect((await project.fails.destroy()).errors()).toContain("stack portal");
  expect(fleet.state).toBe("RUNNING");
});

test.concurrent("ten fleets share their polls, show what holds them up, and refresh past a namesake", async () => {
  const { sim, appStream, project } = await setUp({ parallel: 10 });
  const names = Array.from({ length: 10 }, (_, index) => `f${index}`);
  const heal = appStream.reportErrors({ errors: ["SUBNET_HAS_INSUFFICIENT_IP_ADDRESSES"] });
  const run = project.program(fleets, Object.fromEntries(names.map((name) => [name, {}]))).start("up");
  await run.until((soFar) => names.every((name) => soFar.statuses(name).join().includes("may pass: SUBNET_HAS")));
  sim.clearCalls();
  heal();
  expect((await run.done).code).toBe(0);
  expect(sim.callsTo("DescribeFleets").map(({ input }) => input.Names.length)).toEqual([10]);

  appStream.configure({ stopMs: 0 });
  appStream.fleet("f3").stop();
  appStream.fleet("f3").call("DeleteFleet");
  appStream.createFleet("f3");
  await project.refresh();
  expect(Object.keys(project.state()).sort()).toEqual(names.filter((name) => name !== "f3"));
});

test.concurrent("fleets are imported by name, declared stopped or Elastic, queued and kept secret", async () => {
  const { sim, appStream, project } = await setUp();
  appStream.createFleet("theirs");
  project.program(({ pulumi, orderly }) => {
    const instanceType = "stream.standard.small";
    const onDemand = { instanceType, imageName: "image", computeCapacity: { desiredInstances: 1 } };
    const queued = { operationPreferences: { queue: "desks" } };
    const { AppStreamFleet } = orderly;
    new AppStreamFleet("adopted", onDemand, { import: "theirs" });
    new AppStreamFleet("parked", { ...onDemand, desiredState: "STOPPED", tags: { key: pulumi.secret("hush-hush") } });
    new AppStreamFleet("first", { ...onDemand, ...queued, name: "first" });
    new AppStreamFleet("elastic", {
      ...queued,
      name: "elastic",
      instanceType,
      fleetType: "ELASTIC",
      platform: "WINDOWS_SERVER_2019",
      maxConcurrentSessions: 5,
      vpcConfig: { subnetIds: ["subnet-a", pulumi.secret("subnet-hush-hush")] },
    });
  });
  await project.up();
  expect(project.state().adopted.id).toBe("theirs");
  expect(project.stateText()).not.toContain("hush-hush");
  const started = sim.callsTo("StartFleet").map(({ input }) => appStream.fleet(input.Name));
  expect(started.map((fleet) => fleet.describe().Name).sort()).toEqual(["elastic", "first"]);
  expect(started[1].history[0].at).toBeGreaterThanOrEqual(started[0].runningAt);

  sim.clearCalls();
  expect([(await project.up("--refresh")).changes, sim.writes()]).toEqual([{}, []]);
});
