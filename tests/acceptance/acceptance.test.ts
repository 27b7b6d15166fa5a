import { exec } from "node:child_process";
import { promisify } from "node:util";
import { AwsError, DEFAULT_ACCOUNT, Simulator } from "../simulator";
import { MOTO_ACCOUNT, startMoto } from "./moto";
import { environmentFor, startSuite } from "./on-loopback";
import { readSettings } from "./settings";

const OPT_IN = "--create-billable-resources";
const ACCOUNT = `--account=${DEFAULT_ACCOUNT}`;
const FIXTURES = ["--launch-template=app", "--subnet=subnet-a", "--image=office"];
const ALL = [OPT_IN, ACCOUNT, ...FIXTURES];
const PASSED = { code: 0, output: expect.stringMatching(/ok: create\n(ok: .*\n){4}ok: destroy leaves nothing\n/) };

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

async function simulator() {
  const sim = new Simulator({
    cloudFormation: { stackMs: 20, operationMs: 10 },
    autoScaling: { launchMs: 20, drainMs: 20 },
    appStream: { startMs: 100, stopMs: 20, errorDelayMs: 0 },
  });
  simulators.push(sim);
  await sim.listen();
  return sim;
}

const leftIn = (sim: Simulator) => [
  ...sim.cloudFormation.stackSets().map(({ name }) => name),
  ...sim.autoScaling.groupNames(),
  ...sim.appStream.fleetNames(),
];

// First, so that the rest run during its idle minute: moto lists no results for a set's update, and we wait for them.
test.concurrent("the stack-set and group lifecycles pass against moto, which this project did not write", async () => {
  const moto = await startMoto();
  try {
    const [, subnet] = /<subnetId>(.+?)</.exec(await moto.ec2({ Action: "DescribeSubnets" }))!;
    const [, image] = /<imageId>(.+?)</.exec(await moto.ec2({ Action: "DescribeImages" }))!;
    await moto.ec2({
      Action: "CreateLaunchTemplate",
      LaunchTemplateName: "app",
      "LaunchTemplateData.ImageId": image,
      "LaunchTemplateData.InstanceType": "t3.micro",
    });
    const where = [`--account=${MOTO_ACCOUNT}`, "--launch-template=app", `--subnet=${subnet}`];
    expect(await startSuite(moto.endpoint, [OPT_IN, ...where, "--skip=fleet,instance-refresh"]).done).toEqual(PASSED);
  } finally {
    await moto.close();
  }
});

test.concurrent("--switches prints which way each question goes", async () => {
  const sim = await simulator();
  sim.autoScaling.configure({ duplicateNamesRefused: true });
  const { code, output } = await startSuite(sim.endpoint, [...ALL, "--switches", "--skip=stack-sets,fleet"]).done;
  expect(output).toContain("autoScaling.duplicateNamesRefused: true, which is not the simulator's default\n");
  expect(output).toContain("autoScaling.namesAreCaseSensitive: true\n");
  expect(output).toContain("autoScaling.forceDeleteDrains: not checked");
  expect([code, leftIn(sim)]).toEqual([0, []]);
});

test.concurrent("the suite passes against the simulator, and leaves nothing", async () => {
  const sim = await simulator();
  expect(await startSuite(sim.endpoint, ALL).done).toEqual(PASSED);
  const lives = ["UpdateStackSet", "UpdateStackInstances", "DeleteStackInstances", "StartInstanceRefresh", "StopFleet"];
  expect(sim.writes().map(({ action }) => action)).toEqual(expect.arrayContaining(lives));
  expect(leftIn(sim)).toEqual([]);
});

test.concurrent("a failure half-way is reported, and what was made is deleted", async () => {
  const sim = await simulator();
  sim.appStream.removeSubnet("subnet-a");
  const { code, output } = await startSuite(sim.endpoint, ALL).done;
  expect(output).toMatch(/FAILED: create\n[^]*SUBNET_NOT_FOUND[^]*ok: destroy leaves nothing/);
  expect([code, sim.count("CreateFleet"), leftIn(sim)]).toEqual([1, 1, []]);
});

test.concurrent("an interrupt goes on to the clean-up, and if that fails, says how to finish it", async () => {
  const sim = await simulator();
  const { child, done } = startSuite(sim.endpoint, [...ALL, "--skip=stack-sets,group"]);
  sim.onCall = ({ action }) => {
    if (action === "CreateFleet") child.kill("SIGINT");
    return action === "DeleteFleet" ? new AwsError("AccessDeniedException", "Not allowed") : undefined;
  };
  const { code, output } = await done;
  expect(output).toMatch(/ok: create\nFAILED: destroy/);
  expect([code, /Resources named (\S+) may be left/.exec(output)?.[1]]).toEqual([1, ...leftIn(sim)]);

  sim.clearFaults();
  const [command] = /PULUMI_HOME=.*/.exec(output)!;
  await promisify(exec)(`${command} --yes --skip-preview`, { env: environmentFor(sim.endpoint) });
  expect(leftIn(sim)).toEqual([]);
});

test.concurrent.each([
  ["without the opt-in", [ACCOUNT, ...FIXTURES], "Give --create-billable-resources", []],
  ["in another account", [OPT_IN, "--account=222222222222", ...FIXTURES], "not 222222222222", ["GetCallerIdentity"]],
])("it refuses to start %s", async (_, args, reason, calls) => {
  const sim = await simulator();
  expect(await startSuite(sim.endpoint, args).done).toEqual({ code: 1, output: expect.stringContaining(reason) });
  expect(sim.calls.map(({ action }) => action)).toEqual(calls);
});

test.each([
  [[OPT_IN, ...FIXTURES], "Give --account"],
  [[OPT_IN, ACCOUNT, "--skip=fleet"], "Give --launch-template and --subnet"],
  [[OPT_IN, ACCOUNT, "--skip=group"], "Give --image and --subnet"],
  [[...ALL, "--skip=fleets"], "--skip takes any of"],
  [[...ALL, "--skip=stack-sets,group,fleet"], "leaves nothing to run"],
  [[...ALL, "--regions=us-east-1,us-east-1,us-west-2"], "three different regions"],
])("the command line %j is refused", (args, reason) => {
  expect(() => readSettings(args)).toThrow(reason);
});
