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

test("Ctrl-C reaches a waiting step, which keeps what it has made", async () => {
  const { box, stack } = toyStack();
  const run = stack.start("up", toys(2, { takes: "1h" }), { parallel: 1 });
  stack.after(60_000, () => run.interrupt());
  const result = await run.done;
  expect([result.elapsedMs, result.errors("t0")]).toEqual([60_000, expect.stringContaining("was interrupted")]);
  expect([Object.keys(stack.state()), box.takeWrites()]).toEqual([["t0"], ["create t0"]]);
});

test("deletes wait for a resource that is declared late, in an apply", async () => {
  const { box, stack } = toyStack();
  await stack.up(toys(1, {}));
  await stack.up(({ require, pulumi, sleep }) => {
    pulumi.output(sleep(HOUR)).apply(() => new (require(TOY).Toy)("late", { name: "late" }));
  });
  expect(box.takeWrites()).toEqual(["create t0", "create late", "delete t0"]);
});

test("--exclude neither makes nor deletes what it names", async () => {
  const { stack } = toyStack();
  await stack.up(toys(3, {}), { exclude: ["t2"] });
  await stack.up(toys(0, {}), { exclude: ["t1"] });
  expect(Object.keys(stack.state())).toEqual(["t1"]);
});

test("a destroy that runs the program makes nothing, and can leave what is protected", async () => {
  const { box, stack } = toyStack();
  const withGuarded = (count: number) => (libraries) => {
    toys(count, {})(libraries);
    new (libraries.require(TOY).Toy)("guarded", { name: "guarded" }, { protect: true });
  };
  await stack.up(withGuarded(1));
  box.takeWrites();
  await stack.destroy(withGuarded(2), { runProgram: true, excludeProtected: true });
  expect([box.takeWrites(), Object.keys(stack.state())]).toEqual([["delete t0"], ["guarded"]]);
});
