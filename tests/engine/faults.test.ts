import { REGIONS, Simulator } from "../simulator";
import { type Libraries, Project } from "../support";

const [A, B] = ["222222222222", "333333333333"];
const TEMPLATE = "Resources: { Marker: { Type: AWS::CloudFormation::WaitConditionHandle } }";

let sim: Simulator;
beforeEach(() => void (sim = new Simulator({ autoScaling: { launchMs: 200, drainMs: 200 } })));
afterEach(() => sim.close());

/** All five resources, with generated names, so that the rerun has to recognise its own. */
function everything({ orderly }: Libraries, templateBody: string, accounts: string[], regions: string[]) {
  const stackSet = new orderly.StackSet("baseline", { templateBody, managedExecution: { active: false } });
  new orderly.StackSetInstance("one", { stackSet, accountId: accounts[0], stackSetInstanceRegion: regions[0] });
  new orderly.StackInstances("many", { stackSet, accounts, regions: regions.slice(1) });
  const launchTemplate = { name: "app", version: "1" };
  new orderly.AutoScalingGroup("web", { minSize: 1, maxSize: 2, launchTemplate, vpcZoneIdentifiers: ["subnet-a"] });
  const computeCapacity = { desiredInstances: 1 };
  new orderly.AppStreamFleet("desks", { imageName: "office", instanceType: "stream.standard.small", computeCapacity });
}

test("after kill -9 in the middle of a create and of a destroy, the next run finishes the job", async () => {
  const { cloudFormation, autoScaling, appStream } = sim;
  const project = await Project.create({ endpoint: await sim.listen(), parallel: 8 });
  const regions = REGIONS.slice(0, 2);
  project.program(everything, TEMPLATE, [A, B], regions);
  const accepted = (name: string) => sim.count(({ action, applied }) => applied && action === name);

  // The stacks are held, and the group's and the fleet's creates take effect unanswered.
  cloudFormation.hold();
  for (const action of ["CreateAutoScalingGroup", "CreateFleet"]) sim.inject({ action, fault: "hang-after-effect" });
  const first = project.start("up");
  await first.until(() => ["CreateStackInstances", "CreateAutoScalingGroup", "CreateFleet"].every(accepted));
  await first.kill();
  expect(Object.keys(project.state())).toEqual(["baseline"]);

  const set = cloudFormation.stackSet();
  const second = project.start("up");
  await second.until(({ diagnostics }) => diagnostics.some(({ message }) => message.includes("behind a")));
  cloudFormation.release();
  expect(await second.done).toMatchObject({ code: 0 });

  const declared = [`${A}/${regions[0]}`, `${A}/${regions[1]}`, `${B}/${regions[1]}`].sort();
  const deployed = set.operations().flatMap(({ targets }) => targets.map((each) => `${each.account}/${each.region}`));
  expect([set.stackInstanceKeys(), deployed.sort()]).toEqual([declared, declared]);
  expect(set.stackInstances().map(({ status }) => status)).toEqual(["CURRENT", "CURRENT", "CURRENT"]);
  const { web, desks } = project.state();
  expect([autoScaling.groupNames(), appStream.fleetNames()]).toEqual([[web.id], [desks.id]]);
  expect(autoScaling.group(web.id).describe().Instances).toMatchObject([{ LifecycleState: "InService" }]);
  expect(appStream.fleet(desks.id).state).toBe("RUNNING");
  expect((await project.preview("--refresh")).changes).toEqual({});

  cloudFormation.hold();
  const third = project.start("destroy");
  await third.until(() => accepted("DeleteStackInstances"));
  await third.kill();
  cloudFormation.release();
  await project.destroy();
  expect([cloudFormation.stackSets(), autoScaling.groupNames(), appStream.fleetNames()]).toEqual([[], [], []]);
  expect(project.state()).toEqual({});
});

function instances({ orderly }: Libraries, accounts: string[], region: string) {
  for (const accountId of accounts) {
    new orderly.StackSetInstance(accountId, { stackSetName: "shared", accountId, stackSetInstanceRegion: region });
  }
}

test("eight runs at once on a set without managed execution all finish", async () => {
  const endpoint = await sim.listen();
  sim.cloudFormation.call("CreateStackSet", { StackSetName: "shared", TemplateBody: TEMPLATE });
  const set = sim.cloudFormation.stackSet();
  const regions = REGIONS.slice(0, 8);
  const projects = await Promise.all(regions.map(() => Project.create({ endpoint, parallel: 8 })));

  // Whichever run gets in first is held until the other seven have been refused, so that they all compete.
  sim.cloudFormation.hold();
  const runs = projects.map((project, index) => project.program(instances, [A, B], regions[index]).start("up"));
  const hasAsked = (region: string) =>
    sim.callsTo("CreateStackInstances").some(({ input }) => input.Regions[0] === region);
  await Promise.all(runs.map((run, index) => run.until(() => hasAsked(regions[index]))));
  expect(set.operations()).toHaveLength(1);
  sim.cloudFormation.release();

  for (const run of runs) expect(await run.done).toMatchObject({ code: 0 });
  const declared = [A, B].flatMap((account) => regions.map((region) => `${account}/${region}`)).sort();
  const deployed = set.operations().flatMap(({ targets }) => targets.map((each) => `${each.account}/${each.region}`));
  expect([set.stackInstanceKeys(), deployed.sort()]).toEqual([declared, declared]);
  expect(set.stackInstances().filter(({ status }) => status !== "CURRENT")).toEqual([]);
  expect(sim.count(({ error }) => error === "OperationInProgressException")).toBeGreaterThanOrEqual(7);
});
