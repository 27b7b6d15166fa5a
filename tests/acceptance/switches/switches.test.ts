import { AwsError, DEFAULT_ACCOUNT, Simulator, UNCONFIRMED, withFlipped } from "../../simulator";
import { connectInProcess } from "../../simulator/in-process";
import { simulatedAwsEnvironment } from "../../support/sandbox";
import { readSettings } from "../settings";
import { observe } from ".";
import { MISSING_SUBNET } from "./fleets";
import { NotChecked } from "./probe";

const FIXTURES = ["--launch-template=app", "--subnet=subnet-a", "--image=office"];
const [OU, NESTED_OU, SUSPENDED] = ["ou-root-outer000", "ou-root-inner000", "999999999999"];
const TARGET_GROUPS = Array.from(
  { length: 11 },
  (_, n) => `arn:aws:elasticloadbalancing:us-east-1:${DEFAULT_ACCOUNT}:targetgroup/web${n}/0123456789abcdef`,
);
const LEAST = ["--create-billable-resources", `--account=${DEFAULT_ACCOUNT}`, ...FIXTURES];
const MORE = [`--ou=${OU}`, `--nested-ou=${NESTED_OU}`, `--suspended-account=${SUSPENDED}`];
const settings = readSettings([...LEAST, ...MORE, `--target-groups=${TARGET_GROUPS}`]);

/** Work lasts long enough to be seen by a probe that looks every two seconds. */
const WORLD = {
  cloudFormation: { stackMs: 10_000 },
  autoScaling: { launchMs: 10_000, drainMs: 10_000, detachMs: 10_000, deleteMs: 5_000 },
};

/** What a switch needs in order to matter. */
const PARTICULARS = {
  instanceReadsLag: { cloudFormation: { lagMs: 1_000 } },
  concurrencySpansFleets: { appStream: { concurrentWindowMs: 1_000 } },
};

/** What the options promise, and the failures that the probes' template asks for. */
function arrange({ organizations, cloudFormation, appStream, loadBalancing }: Simulator): void {
  organizations.addAccounts(3, organizations.addOu(undefined, OU));
  organizations.addAccounts(1, organizations.addOu(OU, NESTED_OU));
  organizations.suspend(organizations.addAccount(SUSPENDED, OU));
  cloudFormation.fail({ verb: ["create", "update"], match: ({ region, parameters }) => parameters.FailIn === region });
  appStream.removeSubnet(MISSING_SUBNET);
  loadBalancing.markUnused(TARGET_GROUPS[0]);
}

beforeAll(() => {
  Object.assign(process.env, simulatedAwsEnvironment("http://127.0.0.1:9"));
  jest.useFakeTimers({ doNotFake: ["nextTick", "queueMicrotask", "setImmediate"] });
});

async function observeIn(sim: Simulator, service: string, name: string, options = settings, interrupted?: AbortSignal) {
  const disconnect = connectInProcess(sim);
  arrange(sim);
  let isOver = false;
  const observed = observe(options, service, name, interrupted).finally(() => (isOver = true));
  observed.catch(() => {});
  for (let turns = 0; turns < 100_000 && !isOver; turns++) {
    await new Promise(setImmediate);
    await jest.advanceTimersToNextTimerAsync();
  }
  disconnect();
  const value = await observed;
  expect([sim.cloudFormation.stackSets(), sim.autoScaling.groupNames(), sim.appStream.fleetNames()].flat()).toEqual([]);
  return value;
}

test.each(UNCONFIRMED.filter(({ name }) => name !== "elasticReportsUsage"))(
  "the probe of $name tells both answers apart, and leaves nothing",
  async (question) => {
    const { service, name, flipped } = question;
    const world = { ...WORLD, ...PARTICULARS[name] };
    const usual = await observeIn(new Simulator(world), service, name);
    const other = await observeIn(new Simulator(withFlipped([question], world)), service, name);
    expect([typeof usual, usual === flipped, other]).toEqual([typeof flipped, false, flipped]);
  },
);

test.each([
  ["cloudFormation", "deleteFollowsAttribution", "it needs --ou"],
  ["autoScaling", "forceDeleteDrains", "it needs --target-groups"],
  ["appStream", "elasticReportsUsage", "it takes a person"],
])("%s.%s is not checked with the least options, since %s", async (service, name, reason) => {
  const sim = new Simulator();
  const refusal = await observeIn(sim, service, name, readSettings(LEAST)).catch((error) => error);
  expect([refusal instanceof NotChecked, refusal.message, sim.writes()]).toEqual([
    true,
    expect.stringContaining(reason),
    [],
  ]);
});

test("an interrupted probe ends at once, and still cleans up", async () => {
  const sim = new Simulator(WORLD);
  const interrupted = AbortSignal.abort(new Error("Interrupted."));
  const observed = observeIn(sim, "appStream", "descriptionNeedsStop", settings, interrupted);
  await expect(observed).rejects.toThrow("Interrupted.");
  expect([sim.count("StartFleet"), sim.count("UpdateFleet"), sim.appStream.fleetNames()]).toEqual([1, 0, []]);
});

test("a fleet that cannot be deleted fails its probe", async () => {
  const sim = new Simulator(WORLD);
  sim.onCall = ({ action }) => {
    if (action === "DeleteFleet") throw new AwsError("ResourceInUseException", "The fleet is in use.");
  };
  await expect(observeIn(sim, "appStream", "defaultFleetType")).rejects.toThrow("The fleet is in use.");
});

test("the root is refused as an OU", () => {
  expect(() => readSettings([...LEAST, "--ou=r-ab12"])).toThrow("not the root's");
});
