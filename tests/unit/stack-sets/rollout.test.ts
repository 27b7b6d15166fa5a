import { uniqBy } from "es-toolkit";
import {
  A,
  accounts,
  at,
  B,
  C,
  D,
  inOus,
  keys,
  MINUTE,
  onlyInstances,
  program,
  r1,
  r2,
  ROLE_FAILURE,
  SERVICE_MANAGED,
  setUp,
  template,
  WORLDS,
} from "./setup";

const GRID = { all: { accounts: [A, B, C], regions: [r1, r2] } };
const WAVES = [{ accounts: [A], regions: [r1], bakeTime: "30m" }, { accounts: [A, B] }];
const staged = (version: number | string, more = {}, instances: object = GRID) =>
  program({ templateBody: template(version), rollout: WAVES, ...more }, instances);

async function deployed(world = {}, more = {}) {
  const context = setUp(world);
  await context.stack.up(staged(1, more));
  context.takeOperations();
  const on = (version: string) =>
    Object.entries(context.versions())
      .flatMap(([key, has]) => (has === version ? key : []))
      .sort();
  return { ...context, on };
}

describe.each(WORLDS)("%s", (_, world) => {
  test.each([
    ["template", { templateBody: template(2) }],
    ["parameter", { parameters: { Size: "large" } }],
    ["tag", { tags: { team: "core" } }],
  ])("a %s change goes to each wave in turn, bakes, and then to the rest", async (_, change) => {
    const { stack, set, takeOperations, expectSettled } = await deployed(world);
    const result = await stack.up(staged(1, change));
    const reached = takeOperations().map(([, reached]) => reached);
    // Where UpdateStackInstances keeps the old template, the first such call is repeated, and a sweep follows.
    expect(world.switches?.instanceUpdateKeepsTemplate ? uniqBy(reached, String).slice(0, 4) : reached).toEqual([
      [`${A}/${r1}`],
      [`${B}/${r1}`],
      keys([A, B], [r2]),
      keys([C], [r1, r2]),
    ]);
    const [canary, next] = set().operations().slice(-reached.length);
    expect(next.createdAt - canary.endedAt!).toBeGreaterThanOrEqual(30 * MINUTE);
    expect(result.statuses("set").join()).toContain("wave 1/2: baking");
    await expectSettled();
  });

  test("a failure halts it whatever the set's tolerance, says what is where, and the next up bakes again", async () => {
    const lenient = { operationPreferences: { failureToleranceCount: 99 } };
    const { stack, cfn, on, expectSettled } = await deployed(world, lenient);
    const repair = cfn.fail({ account: B, region: r1, reason: "Bad policy" });
    const errors = (await stack.fails.up(staged(2, lenient))).errors("set");
    expect(errors).toMatch(/halted in wave 2 of 2[^]*Bad policy/);
    expect(errors).toContain(`On the new version: 1 instance (${A}/${r1}).\nOn an earlier version: 5 instances`);
    expect(on("2")).toEqual([`${A}/${r1}`]);
    repair();
    expect((await stack.up()).elapsedMs).toBeGreaterThan(30 * MINUTE);
    expect(on("2")).toHaveLength(6);
    await expectSettled();
  });

  test("a reverted template is rolled out, and the bad one never leaves its wave", async () => {
    const { stack, cfn, on, expectSettled } = await deployed(world);
    const reached = new Set<string>();
    cfn.fail({ template: "version-bad", match: ({ account, region }) => !!reached.add(`${account}/${region}`) });
    await stack.fails.up(staged("bad"));
    await stack.refresh();
    await stack.fails.up();
    await stack.up(staged(1));
    expect([...reached]).toEqual([`${A}/${r1}`]);
    expect(on("1")).toHaveLength(6);
    await expectSettled();
  });

  test("after kill -9 in a bake and a refresh, no new instance, override edit or repair carries the change on", async () => {
    const { stack, set, on, catchUp } = await deployed(world);
    const run = stack.start("up", staged(2));
    await run.until((soFar) => soFar.statuses("set").join().includes("baking"));
    await run.kill();
    set().deleteStackInstance(C, r2);
    await catchUp();
    await stack.refresh();

    const edits = [
      GRID,
      { ...GRID, new: at(D, r1) },
      { all: { accounts: [A, B, C], regions: [r1], parameterOverrides: { Size: "large" } } },
    ];
    for (const instances of edits) {
      const result = await stack.fails.up(staged(2, {}, instances), { target: Object.keys(instances) });
      expect(result.errors()).toContain("the rollout of stack set baseline is halted");
      expect(on("2")).toEqual([`${A}/${r1}`]);
    }
    expect((await stack.up(staged(2))).elapsedMs).toBeGreaterThan(30 * MINUTE);
    expect(on("2")).toEqual(keys([A, B, C], [r1, r2]));
  });
});

test("an instance that knows the set only by name, and waits in line behind the halt, is held back too", async () => {
  const { stack, cfn, set } = await deployed();
  cfn.fail({ template: "version-2", account: A });
  const result = await stack.fails.up((libraries) => {
    staged(2)(libraries);
    onlyInstances({ new: { accountId: new Promise((resolve) => setTimeout(resolve, 5_000, D)) } })(libraries);
  });
  expect(result.errors("new")).toContain("is halted");
  expect(set().stackInstance(D, r1)).toBeUndefined();
});

test("a change of settings waits for the rollout, since it reaches every instance", async () => {
  const { stack, cfn, set, on } = await deployed();
  cfn.fail({ account: B });
  await stack.fails.up(staged(2, { managedExecution: { active: false } }));
  expect(on("2")).toEqual([`${A}/${r1}`]);
  expect(set().definition().managedExecution).toBe(true);
});

test("a wave's own tolerance lets it pass, and retrying that failure neither bakes nor holds new instances back", async () => {
  const rollout = [{ accounts: [A], bakeTime: "30m", operationPreferences: { failureToleranceCount: 1 } }];
  const { stack, cfn, on, outputs, takeOperations } = await deployed({}, { rollout });
  cfn.fail({ account: A, region: r1 });
  await stack.up(staged(2, { rollout }));
  expect(on("1")).toEqual([`${A}/${r1}`]);
  expect(outputs("set").failedInstances).toMatchObject([{ accountId: A, region: r1 }]);
  takeOperations();
  expect((await stack.up(staged(2, { rollout }, { ...GRID, new: at(D, r1) }))).elapsedMs).toBeLessThan(MINUTE);
  expect(takeOperations()).toEqual([
    ["Update", [`${A}/${r1}`]],
    ["Create", [`${D}/${r1}`]],
  ]);
});

test("a canary OU nested in the targeted root goes first", async () => {
  const { stack, org, takeOperations } = setUp();
  const canary = org.addOu(org.addOu());
  org.addAccount(A);
  org.addAccount(B, canary);
  const declared = (version: number) =>
    staged(
      version,
      { ...SERVICE_MANAGED, rollout: [{ organizationalUnitIds: [canary] }] },
      { all: { ...inOus([org.rootId]), regions: [r1, r2] } },
    );
  await stack.up(declared(1));
  takeOperations();
  org.denyReads = true;
  expect((await stack.fails.up(declared(2))).errors("set")).toMatch(/Allow organizations:ListChildren/);
  org.denyReads = false;
  await stack.up();
  expect(takeOperations()).toEqual([
    ["UpdateStackSet", keys([B], [r1, r2])],
    ["Update", keys([A], [r1, r2])],
  ]);
});

test("a bake longer than stallTimeout is no stall, and editing the waves deploys nothing", async () => {
  const operationPreferences = { stallTimeout: "5m" };
  const { stack, sim } = await deployed({}, { operationPreferences });
  await stack.up(staged(2, { operationPreferences }));
  sim.clearCalls();
  await stack.up(staged(2, { operationPreferences, rollout: [{ accounts: [C] }] }));
  expect(sim.writes()).toEqual([]);
});

describe("a change does not get past its canary", () => {
  const CANARY = [{ accounts: [A], bakeTime: "30m" }];
  const pair = (parameterOverrides?: object) => ({ a: at(A, r1, { parameterOverrides }), b: at(B, r1) });

  async function killedWhileBaking(stack, next) {
    const run = stack.start("up", next);
    await run.until((soFar) => soFar.statuses("set").join().includes("baking"));
    await run.kill();
  }

  test("when it is a NoEcho value, reverted after kill -9", async () => {
    const { stack, set, expectSettled } = setUp();
    const declared = (Password: string) => staged(1, { parameters: { Password }, rollout: CANARY }, pair());
    await stack.up(declared("good"));
    await killedWhileBaking(stack, declared("bad"));
    await stack.refresh();
    await stack.up(declared("good"));
    expect(
      set()
        .stackInstances()
        .map(({ parameters }) => parameters!.Password),
    ).toEqual(["good", "good"]);
    await expectSettled();
  });

  test("when the canary is gone by the time that the rollout resumes", async () => {
    const { stack, cfn, set, on } = await deployed();
    cfn.fail({ account: A });
    await stack.fails.up(staged(2));
    set().deleteStackInstance(A, r1);
    expect((await stack.fails.up()).errors("set")).toContain("rollout[0] matches none");
    expect(on("2")).toEqual([]);
  });

  test("when the canary has since failed for a reason of its own, or fails while it bakes", async () => {
    const { stack, cfn, set, versions } = setUp();
    await stack.up(staged(1, { rollout: CANARY }, pair()));
    await killedWhileBaking(stack, staged(2, { rollout: CANARY }, pair()));
    const repair = cfn.fail({ account: A });
    await stack.fails.up(staged(2, { rollout: CANARY }, pair({ Size: "large" })), { target: ["a"] });
    expect((await stack.fails.up()).errors("set")).toContain("halted in wave 1");
    repair();
    stack.after(10 * MINUTE, () => set().outdateStackInstance(A, r1));
    expect((await stack.fails.up()).errors("set")).toContain("failed while it baked");
    expect(versions()[`${B}/${r1}`]).toBe("1");
  });

  test("before the bake, to accounts that the same run adds", async () => {
    const { stack } = setUp();
    await stack.up(staged(1, { rollout: CANARY }, { a: at(A, r1) }));
    expect((await stack.up(staged(2, { rollout: CANARY }, pair()))).elapsedMs).toBeGreaterThan(30 * MINUTE);
  });

  test.each([
    ["kill -9", killedWhileBaking],
    ["kill -9 and a refresh", (stack, next) => killedWhileBaking(stack, next).then(() => stack.refresh())],
    [
      "a timeout",
      (stack) => {
        const options = { customTimeouts: { update: "10m" } };
        return stack.fails.up(staged(2, { rollout: CANARY, options }, pair()));
      },
    ],
  ])("to accounts that the same run adds, when the bake ends in %s", async (_, interrupt) => {
    const { stack, set, expectSettled } = setUp();
    await stack.up(staged(1, { rollout: CANARY }, { a: at(A, r1) }));
    await interrupt(stack, staged(2, { rollout: CANARY }, pair()));
    const resumedAt = Date.now();
    await stack.up(staged(2, { rollout: CANARY }, pair()));
    expect(set().operations().at(-1)!.createdAt - resumedAt).toBeGreaterThanOrEqual(30 * MINUTE);
    await expectSettled();
  });

  test("after kill -9 in the bake, when all that is left has failed an override", async () => {
    const { stack, cfn } = setUp();
    const declared = (version: number, Size: string) =>
      staged(version, { rollout: CANARY }, { a: at(A, r1), b: at(B, r1, { parameterOverrides: { Size } }) });
    await stack.up(declared(1, "small"));
    const repair = cfn.fail({ account: B });
    await stack.fails.up(declared(1, "large"));
    repair();
    await killedWhileBaking(stack, declared(2, "large"));
    expect((await stack.up()).elapsedMs).toBeGreaterThan(30 * MINUTE);
  });

  test("but the canary that failed may be given an override, by --target as the error says", async () => {
    const { stack, cfn, versions } = setUp();
    await stack.up(staged(1, { rollout: CANARY }, pair()));
    cfn.fail({ template: "version-2", account: A, match: ({ parameters }) => parameters.Size !== "large" });
    expect((await stack.fails.up(staged(2, { rollout: CANARY }, pair()))).errors("set")).toContain("--target");
    await stack.up(staged(2, { rollout: CANARY }, pair({ Size: "large" })), { target: ["a"] });
    await stack.up();
    expect(Object.values(versions())).toEqual(["2", "2"]);
  });
});

test("retries of what looks like a new role's failure carry an update no further", async () => {
  const { stack, cfn, versions } = setUp();
  const operationPreferences = { maxConcurrentCount: 5, concurrencyMode: "SOFT_FAILURE_TOLERANCE" };
  const declared = (version: number) =>
    program({ templateBody: template(version), operationPreferences }, { all: { accounts: accounts(30) } });
  await stack.up(declared(1));
  cfn.fail({ account: accounts(1), reason: "User is not authorized to perform s3:CreateBucket" });
  await stack.fails.up(declared(2));
  expect(Object.values(versions()).filter((version) => version === "2")).toHaveLength(4);
});

test.each([{ tags: { team: "core" } }, { parameters: { Size: "large" } }])(
  "staging %j does not fetch templateUrl again",
  async (change) => {
    const { stack, cfn, on, takeOperations } = await deployed();
    const byUrl = {
      templateBody: undefined,
      templateUrl: cfn.putObject("https://bucket.s3.amazonaws.com/t.yaml", template(2)),
    };
    await stack.up(staged(2, byUrl));
    cfn.putObject(byUrl.templateUrl, template("unreleased"));
    cfn.fail({ account: C, times: 1 });
    await stack.fails.up(staged(2, { ...byUrl, ...change }));
    takeOperations();
    await stack.up();
    expect(takeOperations().flatMap(([, reached]) => reached)).toEqual(keys([C], [r1, r2]));
    expect(on("2")).toHaveLength(6);
  },
);

test("AWS's copy of a template is not sent back with a ? that may stand for another character", async () => {
  const { stack, cfn, sim, set } = await deployed();
  const templateUrl = cfn.putObject("https://bucket.s3.amazonaws.com/t.yaml", template("caf?"));
  const byUrl = (more = {}) => staged(1, { templateBody: undefined, templateUrl, ...more });
  await stack.up(byUrl());
  sim.clearCalls();
  const tags = { team: "core" };
  expect((await stack.fails.up(byUrl({ tags }))).errors("set")).toMatch(/outside ASCII.*Change triggers as well/);
  expect(sim.writes()).toEqual([]);
  await stack.up(byUrl({ tags, triggers: [1] }));
  expect(set().definition().tags).toEqual(tags);
});

test("a resumed rollout is not halted by a failure that its wave's percentage has let pass", async () => {
  const rollout = [{ accounts: [A, B], operationPreferences: { failureTolerancePercentage: 50 } }, { accounts: [C] }];
  const { stack, cfn, on } = await deployed({}, { rollout });
  cfn.fail({ account: A, region: r1 });
  const repair = cfn.fail({ account: C });
  expect((await stack.fails.up(staged(2, { rollout }))).errors("set")).toContain("halted in wave 2");
  repair();
  await stack.up();
  expect(on("1")).toEqual([`${A}/${r1}`]);
});

test("each wave has its own time for a new role to spread", async () => {
  const { stack, cfn, on } = await deployed();
  for (const account of [A, B]) cfn.fail({ account, region: r1, reason: ROLE_FAILURE, times: 1 });
  await stack.up(staged(2));
  expect(on("2")).toHaveLength(6);
});
