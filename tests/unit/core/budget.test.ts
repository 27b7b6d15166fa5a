// The request budget and the retries around it, under the real SDK.
import { GetCallerIdentityCommand, STSClient } from "@aws-sdk/client-sts";
import { RequestBudget } from "../../../provider/host/aws/budget";
import { clientConfig, underBudget } from "../../../provider/host/aws/clients";
import { wasResent } from "../../../provider/host/aws/errors";
import { Random } from "../../faults/random";
import { AwsError, Simulator } from "../../simulator";
import { connectInProcess } from "../../simulator/in-process";
import { settle } from "../../support/model-engine";
import { ensureFakeTimers } from "../../support/model-engine/clock";
import { HOUR, SECOND, sleep } from "./task";

let simulator: Simulator;
let disconnect: () => void;

beforeEach(() => {
  ensureFakeTimers();
  // The SDK draws its pauses at random, and a run of short ones would use up a caller's tries within an outage.
  jest.spyOn(Math, "random").mockImplementation(new Random("pauses").next);
  simulator = new Simulator();
  disconnect = connectInProcess(simulator);
});
afterEach(() => disconnect());

function newCaller() {
  const credentials = { accessKeyId: "test", secretAccessKey: "test" };
  const config = clientConfig("sts", { endpoint: "http://127.0.0.1:9" }, "us-east-1", credentials);
  const client = underBudget(new STSClient(config), new RequestBudget());
  return () => client.send(new GetCallerIdentityCommand());
}

async function secondsFor(count: number, ...callers: (() => Promise<unknown>)[]): Promise<number> {
  const started = Date.now();
  await settle(Promise.all(callers.flatMap((call) => Array.from({ length: count }, call))));
  return (Date.now() - started) / SECOND;
}

test("costs no time until AWS throttles", async () => {
  expect(await secondsFor(100, newCaller())).toBe(0);
  expect(simulator.count()).toBe(100);
});

test.each([1, 5, 40])("keeps close to an untold limit of %i a second", async (limit) => {
  simulator.limitRate("sts", limit);
  const started = Date.now();
  expect(await secondsFor(200, newCaller())).toBeLessThan(2 + 1.6 * (200 / limit));
  expect(simulator.count((call) => call.time > started && call.status !== 200)).toBeLessThan(50);
});

test("four runs that share a limit all get through", async () => {
  simulator.limitRate("sts", 2);
  expect(await secondsFor(25, newCaller(), newCaller(), newCaller(), newCaller())).toBeLessThan(75);
});

test("returns to full speed once the limit lifts", async () => {
  const call = newCaller();
  const lift = simulator.limitRate("sts", 2);
  await secondsFor(10, call);
  lift();
  await secondsFor(300, call);
  expect(await secondsFor(50, call)).toBe(0);
});

test("gives up after an hour of nothing but throttling", async () => {
  const budget = new RequestBudget();
  const started = Date.now();
  const refused = () => sleep(10 * SECOND).then(() => Promise.reject(new Error("Rate exceeded")));
  await expect(settle(budget.send("read", refused, () => true))).rejects.toThrow("Rate exceeded");
  expect((Date.now() - started) / HOUR).toBeCloseTo(1, 1);
});

test("under a limit, writes go first but do not starve reads", async () => {
  const budget = new RequestBudget();
  const order: string[] = [];
  const throttledOnce = jest.fn().mockRejectedValueOnce(new Error());
  await settle(budget.send("read", throttledOnce, () => true));
  const send = (priority) =>
    budget.send(
      priority,
      async () => order.push(priority),
      () => false,
    );
  await settle(Promise.all([send("read"), ...Array.from({ length: 40 }, () => send("write"))]));
  expect(order.indexOf("read")).toBe(20);
});

test.each(["500", "reset", "hang"] as const)("a passing %s is retried", async (fault) => {
  simulator.inject({ fault, times: 3 });
  await secondsFor(1, newCaller());
  expect(simulator.count()).toBe(4);
});

test("a short outage under many callers fails none of them", async () => {
  const over = Date.now() + SECOND;
  simulator.onCall = () => (Date.now() < over ? "500" : undefined);
  await secondsFor(150, newCaller());
  expect(simulator.count((call) => call.status === 200)).toBe(150);
});

test("a quota is reported at once", async () => {
  simulator.inject({ fault: new AwsError("LimitExceededException", "Too many"), times: Infinity });
  await expect(settle(newCaller()())).rejects.toThrow("Too many");
  expect(simulator.count()).toBe(1);
});

test.each([
  ["lost-reply", true],
  ["throttle", false],
] as const)("an error after a %s may echo a success: %s", async (fault, resent) => {
  simulator.inject({ fault });
  simulator.inject({ fault: new AwsError("AlreadyExists", "It exists") });
  expect(wasResent(await settle(newCaller()()).catch((error) => error))).toBe(resent);
});
