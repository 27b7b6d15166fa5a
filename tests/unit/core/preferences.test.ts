import { parseDuration } from "../../../provider";
import { anyPreferences, resolvePreferences, stackSetPreferences } from "../../../provider/host/schedule/preferences";
import { Simulator } from "../../simulator";
import { ModelStack } from "../../support/model-engine";
import { declareToys, TOY, ToyBox } from "../../support/toy-box";
import { MINUTE } from "./task";

function setUp(preferences?: object) {
  const box = new ToyBox();
  const config = { "orderly:operationPreferences": preferences };
  return { box, stack: new ModelStack(new Simulator(), { env: box.env, config }) };
}
const toys =
  (...list: object[]) =>
  (libraries) =>
    declareToys(libraries, TOY, Object.fromEntries(list.map((toy, at) => [`t${at}`, { name: `t${at}`, ...toy }])));
const times = (count: number, toy: object) => Array<object>(count).fill(toy);

test("durations are Go's", () => {
  expect(["0", "90s", "1h30m", "1.5h", "250ms"].map(parseDuration)).toEqual([0, 90_000, 5_400_000, 5_400_000, 250]);
  for (const text of ["", "30", "1d", "-5s", "5 s", "5sx", "s"]) expect(parseDuration(text)).toBeNaN();
});

describe("resolving", () => {
  test("goes field by field, nearest first", () => {
    const layers = [{ pollInterval: "1s" }, undefined, { pollInterval: "2s", stallTimeout: "3s" }];
    expect(resolvePreferences(layers)).toEqual({ pollInterval: "1s", stallTimeout: "3s" });
  });

  test("takes a count and its percentage as one field, and zero as a value", () => {
    const near = { maxConcurrentPercentage: 50, failureToleranceCount: 0 };
    expect(resolvePreferences([near, { maxConcurrentCount: 3, failureTolerancePercentage: 10 }])).toEqual(near);
  });

  test("a layer may not set both", () => {
    const both = { maxConcurrentCount: 1, maxConcurrentPercentage: 1 };
    for (const schema of [anyPreferences, stackSetPreferences]) {
      expect(schema.safeParse(both).error.issues[0].message).toContain("keep one");
    }
  });

  test("the stack's config fills in what a resource leaves out", async () => {
    const { stack } = setUp({ queue: "all", maxConcurrentCount: 1, regionOrders: ["eu-west-1"] });
    const result = await stack.up(toys(...times(4, { takes: "1m", operationPreferences: { maxConcurrentCount: 2 } })));
    expect(result.elapsedMs).toBe(2 * MINUTE);
  });

  test("a change of config or timeouts reaches state with no write, and so governs a later destroy", async () => {
    const { stack, box } = setUp();
    await stack.up(toys({}));
    stack.config({ "orderly:operationPreferences": { stallTimeout: "5m" } });
    expect((await stack.up()).changes).toEqual({ t0: "update" });
    expect((await stack.up(toys({ options: { customTimeouts: { delete: "9m" } } }))).changes).toEqual({ t0: "update" });
    expect(JSON.parse(stack.state().t0.outputs.__orderly)).toMatchObject({
      inheritedPreferences: [{ stallTimeout: "5m" }],
      timeouts: { delete: "9m" },
    });
    expect(box.takeWrites()).toEqual(["create t0"]);
  });
});

test.each([
  [
    { operationPreferences: { pollInterval: "1d" } },
    undefined,
    "operationPreferences.pollInterval: must be a duration",
  ],
  [{ operationPreferences: { stallTimeout: "0s" } }, undefined, "stallTimeout: must be longer than zero"],
  [{ operationPreferences: { maxConcurrentCount: 0 } }, undefined, "operationPreferences.maxConcurrentCount: "],
  [{ operationPreferences: { regionOrders: [] } }, undefined, "has no field regionOrders"],
  [{ options: { customTimeouts: { create: "2d" } } }, undefined, "customTimeouts.create: must be a duration"],
  [{}, { pollIntreval: "1s" }, "orderly:operationPreferences: has no field pollIntreval"],
])("%j with config %j is refused at preview", async (toy, config, reason) => {
  expect((await setUp(config).stack.fails.preview(toys(toy))).errors("t0")).toContain(reason);
});

describe("named queues", () => {
  const queued = (preferences: object, toy = {}) => ({ takes: "1m", operationPreferences: preferences, ...toy });

  test.each([
    ["no queue", times(6, queued({ maxConcurrentCount: 1 })), 1],
    ["one queue", times(6, queued({ queue: "q" })), 6],
    ["a wider queue", times(6, queued({ queue: "q", maxConcurrentCount: 4 })), 2],
    ["two queues", [...times(3, queued({ queue: "q" })), ...times(3, queued({ queue: "r" }))], 3],
    [
      "a member that runs alone",
      [queued({ queue: "q" }), ...times(2, queued({ queue: "q", maxConcurrentCount: 3 }))],
      2,
    ],
  ])("with %s", async (_, list, minutes) => {
    expect((await setUp().stack.up(toys(...list))).elapsedMs).toBe(minutes * MINUTE);
  });

  test("waiting for a turn is no part of a timeout", async () => {
    const toy = queued({ queue: "q" }, { options: { customTimeouts: { create: "61s" } } });
    const result = await setUp().stack.up(toys(...times(4, toy)));
    expect(result.statuses("t3")).toContainEqual(expect.stringContaining('number 3 in line for queue "q", behind t0'));
  });

  test.each([
    [0, ["create t0"]],
    [1, ["create t0", "create t1", "create t2"]],
  ])("none starts once more than %i have failed", async (failureToleranceCount, writes) => {
    const { stack, box } = setUp({ queue: "q", failureToleranceCount });
    const [good, bad] = [
      { takes: "1m", size: 1 },
      { takes: "1m", fails: "halfway" },
    ];
    const result = await stack.fails.up(toys(bad, good, bad, good), { continueOnError: true });
    expect(box.takeWrites()).toEqual(writes);
    expect(result.errors("t3")).toMatch(/Not started: t0.* failed in queue "q"/);
    expect(stack.state().t3).toBeUndefined();
  });

  test("deletes take turns too", async () => {
    const { stack } = setUp({ queue: "q" });
    await stack.up(toys({ shape: "stuck" }, {}));
    expect((await stack.fails.destroy()).errors("t1")).toContain("Not started");
  });
});
