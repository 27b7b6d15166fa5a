import { DEFAULT_ACCOUNT, Simulator, UNCONFIRMED, withFlipped } from "../../simulator";
import { connectInProcess } from "../../simulator/in-process";
import { simulatedAwsEnvironment } from "../../support/sandbox";
import { readSettings } from "../settings";
import { observe, OUT_OF_REACH } from ".";
import { MISSING_SUBNET } from "./fleets";

const FIXTURES = ["--launch-template=app", "--subnet=subnet-a", "--image=office"];
const settings = readSettings(["--create-billable-resources", `--account=${DEFAULT_ACCOUNT}`, ...FIXTURES]);
const unreached = Object.values(OUT_OF_REACH).flatMap((names) => names.split(/\s+/));

beforeAll(() => {
  Object.assign(process.env, simulatedAwsEnvironment("http://127.0.0.1:9"));
  jest.useFakeTimers({ doNotFake: ["nextTick", "queueMicrotask", "setImmediate"] });
});

async function observeIn(sim: Simulator, service: string, name: string) {
  const disconnect = connectInProcess(sim);
  sim.appStream.removeSubnet(MISSING_SUBNET);
  let isOver = false;
  const observed = observe(settings, service, name).finally(() => (isOver = true));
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

test.each(UNCONFIRMED.filter(({ name }) => !unreached.includes(name)))(
  "the probe of $name tells both answers apart, and leaves nothing",
  async (question) => {
    const { service, name, flipped } = question;
    const world = { autoScaling: { deleteMs: 5_000 } };
    const usual = await observeIn(new Simulator(world), service, name);
    const other = await observeIn(new Simulator(withFlipped([question], world)), service, name);
    expect([typeof usual, usual === flipped, other]).toEqual([typeof flipped, false, flipped]);
  },
);

test("only switches are listed as out of reach", () => {
  expect(UNCONFIRMED.map(({ name }) => name)).toEqual(expect.arrayContaining(unreached));
});
