// What only the model engine can do. The core tests in tests/engine hold it to the real engine's behaviour.
import { Simulator } from "../../simulator";
import { TOY, ToyBox } from "../toy-box";
import { ModelStack } from ".";

const HOUR = 3_600_000;

const toys =
  (count: number, args: object) =>
  ({ require }) => {
    for (let index = 0; index < count; index++) new (require(TOY).Toy)(`t${index}`, { name: `t${index}`, ...args });
  };
const caller =
  (calls: number) =>
  ({ require }) =>
    void new (require(`${__dirname}/caller`).Caller)("caller", { calls });

function toyStack() {
  const box = new ToyBox();
  return { box, stack: new ModelStack(new Simulator(), { env: box.env }) };
}

test("steps share the engine's slots, in fake time", async () => {
  const { box, stack } = toyStack();
  const result = await stack.up(toys(5, { takes: "1h" }), { parallel: 2 });
  expect(result.elapsedMs).toBe(3 * HOUR);
  expect(result.statuses("t0")[0]).toBe("drying, 1h left");
  expect((await stack.up()).changes).toEqual({});
  await stack.destroy();
  expect([box.contents(), stack.resources()]).toEqual([{}, []]);
});

test("no step starts after a failure, unless told to continue", async () => {
  const { stack } = toyStack();
  expect((await stack.fails.up(toys(3, { fails: "at once" }), { parallel: 1 })).failed).toEqual(["t0"]);
  expect((await stack.fails.up({ parallel: 1, continueOnError: true })).failed).toEqual(["t0", "t1", "t2"]);
});

test("a killed run leaves only its finished steps in state", async () => {
  const { box, stack } = toyStack();
  const run = stack.start("up", toys(3, { takes: "1m" }), { parallel: 1 });
  await run.until((soFar) => soFar.statuses("t1").length);
  expect((await run.kill()).code).toBeNull();
  await jest.advanceTimersByTimeAsync(HOUR);
  expect(Object.keys(stack.state())).toEqual(["t0"]);
  expect(box.takeWrites()).toEqual(["create t0", "create t1"]);
});

test("stacks that run at once each have their own environment, and a killed one makes no further call", async () => {
  const simulator = new Simulator();
  const [east, west] = ["us-east-1", "us-west-2"].map(
    (AWS_REGION) => new ModelStack(simulator, { env: { AWS_REGION } }),
  );
  const runs = [east.start("up", caller(10)), west.start("up", caller(10))];
  west.after(150_000, () => runs[1].kill());
  const results = await Promise.all(runs.map((run) => run.done));
  expect(results).toMatchObject([
    { code: 0, output: "", elapsedMs: 600_000 },
    { code: null, elapsedMs: 150_000 },
  ]);
  // One more each, to connect.
  expect(simulator.count((call) => call.region === "us-east-1")).toBe(11);
  expect(simulator.count((call) => call.region === "us-west-2")).toBe(3);
});

test("a run that does not end is reported, with its last messages", async () => {
  const { stack } = toyStack();
  await expect(stack.up(toys(1, { takes: "2h" }), { limitMs: HOUR })).rejects.toThrow(/at the limit[^]*drying/);
});

test("a program that throws fails the run and deletes nothing", async () => {
  const { box, stack } = toyStack();
  await stack.up(toys(1, {}));
  const result = await stack.fails.up(() => {
    throw new Error("a slip");
  });
  expect(result.errors()).toContain("a slip");
  expect(box.takeWrites()).toEqual(["create t0"]);
});
