// Real signals, to the real CLI.
import { setTimeout as sleep } from "node:timers/promises";
import { Simulator } from "../simulator";
import { type Libraries, Project } from "../support";
import { commandOf, killTree } from "../support/process-tree";

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

const [CANARY, OTHER] = ["222222222222", "333333333333"];

function estate({ orderly }: Libraries, version: number, accounts: string[], bakeTime?: string) {
  const templateBody = `Resources: { Marker: { Type: AWS::SSM::Parameter, Properties: { Value: version-${version} } } }`;
  const stackSet = new orderly.StackSet("set", { templateBody, rollout: [{ accounts: [accounts[0]], bakeTime }] });
  new orderly.StackInstances("all", { stackSet, accounts });
  for (const name of ["first", "second"]) {
    new orderly.AutoScalingGroup(name, {
      name,
      minSize: 2,
      maxSize: 4,
      defaultInstanceWarmup: 0,
      launchTemplate: { name: "app", version },
      vpcZoneIdentifiers: ["subnet-a"],
      instanceRefresh: version === 2 ? { preferences: { checkpointPercentages: [50, 100] } } : {},
      operationPreferences: { queue: "groups" },
    });
  }
}

/** A run that is in its canary's bake, and in the first group's instance refresh. */
async function inMidRollout() {
  const sim = new Simulator({
    cloudFormation: { stackMs: 10, operationMs: 10 },
    autoScaling: { launchMs: 0, drainMs: 0, refreshBatchMs: 10 },
  });
  simulators.push(sim);
  const project = await Project.create({ endpoint: await sim.listen(), parallel: 8 });
  await project.program(estate, 1, [CANARY, OTHER]).up();
  const run = project.program(estate, 2, [CANARY, OTHER], "1h").start("up");
  await run.until(
    (soFar) => /baking/.test(soFar.statuses("set").join()) && /refresh/.test(soFar.statuses("first").join()),
  );
  const versions = () =>
    sim.cloudFormation
      .stackSet()
      .stackInstances()
      .map(({ template }) => /version-(\d)/.exec(template!)![1]);
  return { sim, project, run, versions };
}

test.concurrent("Ctrl-C stops the run's own work, starts no more, and can be reverted", async () => {
  const { sim, project, run, versions } = await inMidRollout();
  sim.clearCalls();
  run.interrupt();
  const result = await run.done;
  expect(result.errors("set")).toContain("The rollout stopped in wave 1 of 1");
  expect(result.errors("first")).toContain("Its instance refresh was cancelled");
  expect([versions(), sim.writes().map(({ action }) => action)]).toEqual([["2", "1"], ["CancelInstanceRefresh"]]);

  await project.program(estate, 1, [CANARY, OTHER], "1h").up();
  expect(versions()).toEqual(["1", "1"]);
});

// A new CLI takes SIGTERM as it does Ctrl-C, and an old one dies of it.
test.concurrent.each(["SIGKILL", "SIGTERM"] as const)(
  "after %s to the CLI alone the provider exits, and a plain up of the old program undoes the canary",
  async (signal) => {
    const { project, run, versions } = await inMidRollout();
    const started = run.descendants;
    const providers = started.filter((pid) => commandOf(pid).includes("dynamic-provider"));
    expect(providers).toHaveLength(1);
    run.interrupt(signal);
    for (let looks = 0; looks < 600 && commandOf(providers[0]) !== ""; looks++) await sleep(50);
    expect(commandOf(providers[0])).toBe("");
    started.forEach(killTree);
    await run.kill();

    expect(versions()).toEqual(["2", "1"]);
    await project.program(estate, 1, [CANARY, OTHER]).up();
    expect(versions()).toEqual(["1", "1"]);
  },
);
