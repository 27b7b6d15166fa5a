// What is whose, and what a replacement keeps, where the real engine's order of steps matters.
import { launchErrors, Simulator } from "../simulator";
import { type Libraries, Project } from "../support";

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

async function setUp() {
  const sim = new Simulator({ autoScaling: { launchMs: 0, drainMs: 0 }, appStream: { startMs: 0, stopMs: 0 } });
  simulators.push(sim);
  const endpoint = await sim.listen();
  return { sim, endpoint, project: await Project.create({ endpoint, name: "shop" }) };
}

function web({ orderly }: Libraries, version: number) {
  const args = {
    minSize: 1,
    maxSize: 9,
    desiredCapacity: 2,
    launchTemplate: { name: "app", version },
    vpcZoneIdentifiers: ["subnet-a"],
  };
  new orderly.AutoScalingGroup("web", args, { replaceOnChanges: ["launchTemplate"] });
}

test.concurrent(
  "two people's stacks of one name stay apart, and --replace makes a new group of the live size",
  async () => {
    const { sim, endpoint, project } = await setUp();
    const neighbour = await Project.create({ endpoint, name: "shop" });
    await project.program(web, 1).up();
    const [old] = sim.autoScaling.groupNames();
    await neighbour.program(web, 1).up();
    expect(sim.autoScaling.groupNames()).toHaveLength(2);
    await neighbour.destroy();
    expect(sim.autoScaling.groupNames()).toEqual([old]);

    sim.autoScaling.group(old).call("SetDesiredCapacity", { DesiredCapacity: "6" });
    await project.up("--replace", project.state().web.urn);
    const groups = sim.autoScaling
      .groupNames()
      .map((name) => [name === old, sim.autoScaling.group(name).describe().DesiredCapacity]);
    expect(groups).toEqual([[false, 6]]);
  },
);

test.concurrent("--continue-on-error keeps the healthy group beside a replacement that cannot launch", async () => {
  const { sim, project } = await setUp();
  await project.program(web, 1).up();
  const [old] = sim.autoScaling.groupNames();
  sim.autoScaling.failLaunches({ version: 2, message: launchErrors.missingImage });
  for (let run = 0; run < 2; run++) {
    await project.program(web, 2).fails.up("--continue-on-error");
    expect(sim.autoScaling.group(old).instanceIds).toHaveLength(2);
  }
  await project.destroy();
  expect(sim.autoScaling.groupNames()).toEqual([]);
});
