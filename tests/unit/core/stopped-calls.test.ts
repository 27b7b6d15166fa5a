// How calls to AWS end when the run is stopped, under the real SDK.
import { setMaxListeners } from "node:events";
import { CloudFormationClient, CreateStackSetCommand, ListStackSetsCommand } from "@aws-sdk/client-cloudformation";
import { RequestBudget } from "../../../provider/host/aws/budget";
import { clientConfig, underBudget } from "../../../provider/host/aws/clients";
import { wasRefused } from "../../../provider/host/aws/errors";
import { run } from "../../../provider/host/run";
import { Stopped } from "../../../provider/host/schedule/cut-short";
import { undoIfStopped } from "../../../provider/host/schedule/stop";
import { Simulator, type Fault } from "../../simulator";
import { connectInProcess } from "../../simulator/in-process";
import { settle } from "../../support/model-engine";
import { ensureFakeTimers } from "../../support/model-engine/clock";
import { template } from "../stack-sets/setup";
import { newTask, SECOND } from "./task";

let simulator: Simulator;
let disconnect: () => void;
let stopping: AbortController;
let client: CloudFormationClient;

beforeEach(() => {
  ensureFakeTimers();
  jest.spyOn(Math, "random").mockReturnValue(0.5);
  stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  jest.replaceProperty(run, "signal", stopping.signal);
  simulator = new Simulator();
  disconnect = connectInProcess(simulator);
  const credentials = { accessKeyId: "test", secretAccessKey: "test" };
  const config = clientConfig("cloudformation", { endpoint: "http://127.0.0.1:9" }, "us-east-1", credentials);
  client = underBudget(new CloudFormationClient(config), new RequestBudget());
});
afterEach(() => {
  disconnect();
  jest.restoreAllMocks();
});

const create = (StackSetName = "baseline") => new CreateStackSetCommand({ StackSetName, TemplateBody: template() });
const write = (name?: string) => client.send(create(name));
const read = () => client.send(new ListStackSetsCommand());

/** Stops the run a second into the call, and then leaves time for any request that should not be sent. */
async function stopDuring(call: () => Promise<unknown>) {
  const stopAt = Date.now() + SECOND;
  setTimeout(() => stopping.abort(), SECOND);
  const ending = await settle(call().catch((error) => error));
  const tookMs = Date.now() - stopAt;
  await jest.advanceTimersByTimeAsync(300 * SECOND);
  return { ending, tookMs, sentSince: simulator.count((call) => call.time > stopAt) };
}

test("once the run is stopped, nothing is sent, and a write is known to have done nothing", async () => {
  stopping.abort();
  const errors = await settle(Promise.all([write, read].map((call) => call().catch((error) => error))));
  expect(errors).toEqual([expect.any(Stopped), expect.any(Stopped)]);
  expect([wasRefused(errors[0]), simulator.count()]).toEqual([true, 0]);
});

test.each<[string, Fault, boolean, number]>([
  ["is being throttled did nothing", "throttle", true, 0],
  ["waits to be sent again may have applied", "500-after-effect", false, 0],
  ["lost its reply may have applied", "lost-reply", false, 0],
  ["gets no reply may have applied", "hang-after-effect", false, 1_500],
])("a write that %s, and is not sent again", async (_, fault, didNothing, tookMs) => {
  simulator.inject({ action: "CreateStackSet", fault, times: Infinity });
  const stopped = await stopDuring(write);
  expect(stopped).toEqual({ ending: expect.any(Stopped), tookMs, sentSince: 0 });
  expect(wasRefused(stopped.ending)).toBe(didNothing);
});

test("a write that is throttled after a lost reply may still have applied", async () => {
  simulator.inject({ fault: "lost-reply" });
  simulator.inject({ fault: "throttle", times: Infinity });
  const { ending } = await stopDuring(write);
  expect([ending instanceof Stopped, wasRefused(ending)]).toEqual([true, false]);
});

test("a reply that comes just after the stop is handed on", async () => {
  const slow = create();
  slow.middlewareStack.add(
    (next) => async (args) => {
      const reply = await next(args);
      await new Promise((resolve) => setTimeout(resolve, 2 * SECOND));
      return reply;
    },
    { step: "deserialize" },
  );
  const { ending } = await stopDuring(() => client.send(slow));
  expect(ending.StackSetId).toMatch(/^baseline:/);
});

test.each<Fault>(["hang", "throttle", "500"])("a read that meets %j ends at once", async (fault) => {
  simulator.inject({ fault, times: Infinity });
  expect(await stopDuring(read)).toEqual({ ending: expect.any(Stopped), tookMs: 0, sentSince: 0 });
});

test("an undo writes after the stop, without waiting behind the writes that were stopped", async () => {
  simulator.limitRate("cloudformation", 2);
  const crowd = () => Promise.all(Array.from({ length: 200 }, (_, index) => write(`set${index}`)));
  const undo = () => write("undo").then(() => "It was undone.");
  const { ending } = await stopDuring(() => undoIfStopped(newTask(), crowd, undo));
  expect(ending.undone).toEqual(["It was undone."]);
  expect(simulator.calls.at(-1)).toMatchObject({ input: { StackSetName: "undo" }, applied: true });
});
