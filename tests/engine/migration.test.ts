// The move from @pulumi/aws that docs/migrating.md describes, and the two mistakes that it warns of.
import { Simulator } from "../simulator";
import { type Libraries, Project } from "../support";

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

const NAMES = ["baseline", "ireland", "workloads", "web", "desks"];

/** How a resource is declared: with the old class, with that and `retainOnDelete`, or with ours and these options. */
type Stage = "aws" | "retained" | "bare" | "aliased" | "imported";

function estate({ aws, orderly }: Libraries, stages: Record<string, Stage>, maxSize = 4) {
  const declare = (name: string, Old: any, New: any, id: string, args: object) => {
    const aliases = [{ type: Old.__pulumiType }];
    const options = { retained: { retainOnDelete: true }, aliased: { aliases }, imported: { aliases, import: id } };
    const Class = ["aws", "retained"].includes(stages[name]) ? Old : New;
    return new Class(name, args, options[stages[name]]);
  };
  const { StackSet, StackSetInstance, StackInstances } = aws.cloudformation;
  // No names are given, so the old classes choose them, as they do in most programs.
  const set = declare("baseline", StackSet, orderly.StackSet, "baseline", {
    templateBody: "Resources: { Handle: { Type: AWS::CloudFormation::WaitConditionHandle } }",
  });
  declare("ireland", StackSetInstance, orderly.StackSetInstance, "baseline,222222222222,eu-west-1", {
    stackSetName: set.name,
    accountId: "222222222222",
    stackSetInstanceRegion: "eu-west-1",
  });
  declare("workloads", StackInstances, orderly.StackInstances, "baseline,SELF,", {
    stackSetName: set.name,
    accounts: ["333333333333", "444444444444"],
    regions: ["us-east-1", "us-west-2"],
  });
  const group = declare("web", aws.autoscaling.Group, orderly.AutoScalingGroup, "web", {
    minSize: 2,
    maxSize,
    launchTemplate: { name: "app", version: "1" },
    vpcZoneIdentifiers: ["subnet-a"],
  });
  const fleet = declare("desks", aws.appstream.Fleet, orderly.AppStreamFleet, "desks", {
    imageName: "office",
    instanceType: "stream.standard.small",
    computeCapacity: { desiredInstances: 1 },
  });
  new aws.autoscaling.Policy("scaling", { autoscalingGroupName: group.name }, { parent: group });
  new aws.appstream.FleetStackAssociation("portal", { fleetName: fleet.name, stackName: "portal" });
}

const each = <Value>(value: Value, names = NAMES) => Object.fromEntries(names.map((name) => [name, value]));

async function deployedWithAws() {
  const sim = new Simulator({
    cloudFormation: { stackMs: 10, operationMs: 10 },
    autoScaling: { launchMs: 0, drainMs: 0 },
    appStream: { startMs: 0, stopMs: 0 },
  });
  simulators.push(sim);
  const project = await Project.create({ endpoint: await sim.listen(), parallel: 8 });
  await project.program(estate, each<Stage>("aws")).up();
  /** The identity of all that exists, which a delete and a create under the same name would change. */
  const inventory = () => ({
    sets: sim.cloudFormation.stackSets().map(({ id }) => id),
    stacks: sim.cloudFormation.stackSets().flatMap((set) => set.stackInstances().map(({ stackId }) => stackId)),
    servers: sim.autoScaling
      .groupNames()
      .flatMap((name) => sim.autoScaling.group(name).describe().Instances)
      .map(({ InstanceId }) => InstanceId),
    fleets: sim.appStream.fleetNames().map((name) => `${name} ${sim.appStream.fleet(name).state}`),
  });
  const before = inventory();
  expect(Object.values(before).map(({ length }) => length)).toEqual([1, 5, 2, 1]);
  sim.clearCalls();
  return { sim, project, inventory, before };
}

const NOTHING = { sets: [], stacks: [], servers: [], fleets: [] };

test.concurrent("retainOnDelete, then an alias and import, moves all five without one write to AWS", async () => {
  const { sim, project, inventory, before } = await deployedWithAws();
  const ids = () => NAMES.map((name) => project.state()[name].id);
  const idsBefore = ids();
  await project.program(estate, each<Stage>("retained")).up();

  // The set goes first, to show that its instances may stay with @pulumi/aws meanwhile.
  const first = await project.program(estate, { ...each<Stage>("retained"), baseline: "imported" }).up();
  expect(first.changes).toEqual({ baseline: "replace" });

  const preview = await project.program(estate, each<Stage>("imported")).preview("--show-replacement-steps");
  expect(preview.changes).toEqual(each("replace", NAMES.slice(1)));
  expect(preview.output.match(/delete original\[retain\]/g)).toHaveLength(4);
  const moved = await project.up();
  expect(moved.changes).toEqual(preview.changes);
  expect(moved.warnings()).not.toContain("differs from the program");
  expect(ids()).toEqual(idsBefore);
  for (const name of NAMES) expect(project.state()[name].type).toMatch(/^pulumi-nodejs:dynamic\/orderly:/);

  expect((await project.program(estate, each<Stage>("bare")).up("--refresh")).changes).toEqual({});
  expect(sim.writes()).toEqual([]);
  expect(inventory()).toEqual(before);

  expect((await project.program(estate, each<Stage>("bare"), 6).up()).changes).toEqual({ web: "update" });
  expect(sim.autoScaling.group("web").describe().MaxSize).toBe(6);
  await project.destroy();
  expect(inventory()).toEqual(NOTHING);
});

test.concurrent("a plain swap of the classes deletes the old resources, even with aliases", async () => {
  const { project, inventory, before } = await deployedWithAws();
  await project.program(estate, each<Stage>("aliased")).up();
  const after = Object.values(inventory()).flat();
  expect(after).toHaveLength(9);
  for (const old of Object.values(before).flat()) expect(after).not.toContain(old);
});

test.concurrent("import without retainOnDelete warns, and then Pulumi deletes what was imported", async () => {
  const { project, inventory } = await deployedWithAws();
  const result = await project.program(estate, each<Stage>("imported")).up();
  for (const name of NAMES) expect(result.warnings(name)).toContain("first deploy that one with retainOnDelete: true");
  expect(inventory()).toEqual(NOTHING);
});
