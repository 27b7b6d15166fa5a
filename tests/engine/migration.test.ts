// The move from @pulumi/aws that docs/migrating.md describes.
import { Simulator } from "../simulator";
import { type Libraries, Project } from "../support";

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

const NAMES = ["baseline", "ireland", "workloads", "web", "desks"];

/** How a resource is declared: with the old class, or with ours. */
type Stage = "aws" | "ours";

function estate({ aws, orderly }: Libraries, stages: Record<string, Stage>, maxSize = 4) {
  const declare = (name: string, Old: any, New: any, args: object) =>
    new (stages[name] === "aws" ? Old : New)(name, args);
  const { StackSet, StackSetInstance, StackInstances } = aws.cloudformation;
  // No names are given, so the old classes choose them, as they do in most programs.
  const set = declare("baseline", StackSet, orderly.StackSet, {
    templateBody: "Resources: { Handle: { Type: AWS::CloudFormation::WaitConditionHandle } }",
  });
  declare("ireland", StackSetInstance, orderly.StackSetInstance, {
    stackSetName: set.name,
    accountId: "222222222222",
    stackSetInstanceRegion: "eu-west-1",
  });
  declare("workloads", StackInstances, orderly.StackInstances, {
    stackSetName: set.name,
    accounts: ["333333333333", "444444444444"],
    regions: ["us-east-1", "us-west-2"],
  });
  const group = declare("web", aws.autoscaling.Group, orderly.AutoScalingGroup, {
    minSize: 2,
    maxSize,
    launchTemplate: { name: "app", version: "1" },
    vpcZoneIdentifiers: ["subnet-a"],
  });
  const fleet = declare("desks", aws.appstream.Fleet, orderly.AppStreamFleet, {
    imageName: "office",
    instanceType: "stream.standard.small",
    computeCapacity: { desiredInstances: 1 },
  });
  new aws.autoscaling.Policy("scaling", { autoscalingGroupName: group.name }, { parent: group });
  new aws.appstream.FleetStackAssociation("portal", { fleetName: fleet.name, stackName: "portal" });
  new aws.ecs.CapacityProvider(
    "ecs",
    { autoScalingGroupProvider: { autoScalingGroupArn: group.arn } },
    { replaceOnChanges: ["*"] },
  );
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

test.concurrent(
  "swapping the classes moves all five, with their children and dependents, and writes nothing",
  async () => {
    const { sim, project, inventory, before } = await deployedWithAws();
    const ids = () => NAMES.map((name) => project.state()[name].id);
    const idsBefore = ids();

    // The set goes first, to show that its instances may stay with @pulumi/aws meanwhile.
    const first = await project.program(estate, { ...each<Stage>("aws"), baseline: "ours" }).up();
    expect(first.changes).toEqual({ baseline: "update" });

    const preview = await project.program(estate, each<Stage>("ours")).preview();
    expect(preview.changes).toEqual(each("update", NAMES.slice(1)));
    expect(preview.information("web")).toBe('AutoScalingGroup "web" will take over "web" as it is.');
    const moved = await project.up();
    expect([moved.changes, moved.warnings(), ids()]).toEqual([preview.changes, "", idsBefore]);
    for (const name of NAMES) expect(project.state()[name].type).toMatch(/^pulumi-nodejs:dynamic\/orderly:/);

    expect((await project.up("--refresh")).changes).toEqual({});
    expect(sim.writes()).toEqual([]);
    expect(inventory()).toEqual(before);

    // The group's ARN and name stay known, so nothing that uses them shows a change.
    expect((await project.program(estate, each<Stage>("ours"), 6).preview()).changes).toEqual({ web: "update" });
    await project.up();
    expect(sim.autoScaling.group("web").describe().MaxSize).toBe(6);
    await project.destroy();
    expect(inventory()).toEqual(NOTHING);
  },
);

test.concurrent(
  "a swap that could not keep the thing is refused, and noAwsAlias lets both types share a name",
  async () => {
    const sim = new Simulator({ appStream: { startMs: 0, stopMs: 0 } });
    simulators.push(sim);
    const project = await Project.create({ endpoint: await sim.listen() });
    const program = ({ aws, orderly }: Libraries, old: boolean, ours?: string) => {
      const args = {
        imageName: "office",
        instanceType: "stream.standard.small",
        computeCapacity: { desiredInstances: 1 },
      };
      const provider = new aws.Provider("explicit", { region: "us-east-1" });
      if (old) new aws.appstream.Fleet("desks", args, { provider });
      if (ours) new orderly.AppStreamFleet("desks", { ...args, name: ours }, { provider });
    };
    await project.program(program, true).up();
    // Engines before 3.151 replace whatever leaves an explicit provider.
    expect((await project.program(program, false, "other").fails.up()).output).toMatch(
      /cannot take over|would delete it/,
    );
    expect(sim.appStream.fleetNames()).toEqual(["desks"]);

    await project
      .config({ "orderly:noAwsAlias": ["desks"] })
      .program(program, true, "other")
      .up();
    expect(sim.appStream.fleetNames()).toEqual(["desks", "other"]);
  },
);
