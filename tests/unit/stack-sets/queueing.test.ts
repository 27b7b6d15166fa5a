import { ModelStack } from "../../support/model-engine";
import {
  A,
  accounts,
  at,
  B,
  C,
  FAST,
  inOus,
  keys,
  MINUTE,
  onlyInstances,
  perRegion,
  program,
  r1,
  r2,
  r3,
} from "./setup";
import { regions, ROLE_FAILURE, SECOND, SERVICE_MANAGED, setUp, template, WORLDS } from "./setup";

const UNMANAGED = { managedExecution: { active: false } };
const overriding = (index: number) => ({ parameterOverrides: { Size: `size-${index}` } });
const mostAtOnce = (spans: { startedAt?: number; endedAt?: number }[]) =>
  Math.max(
    ...spans.map(
      (one) => spans.filter((other) => other.startedAt! <= one.startedAt! && one.startedAt! < other.endedAt!).length,
    ),
  );

describe.each(WORLDS)("%s", (_, world) => {
  test.each([
    [8, 2],
    [64, 1],
  ])("15 single instances at --parallel %i take %i operations each way", async (parallel, operations) => {
    const { stack, set, sim, takeOperations, expectSettled } = setUp(world, { parallel, stepMs: 20 });
    await stack.up(program({}, perRegion(15)));
    const handle = set();
    expect(handle.stackInstanceKeys()).toEqual(keys([A], regions(15)));
    expect(takeOperations()).toHaveLength(operations);
    await expectSettled();
    await stack.destroy();
    expect(takeOperations(handle)).toHaveLength(operations);
    expect(sim.cloudFormation.stackSets()).toEqual([]);
  });

  test("a ragged set of accounts and regions makes and deletes exactly what is declared", async () => {
    const { stack, set, takeOperations } = setUp(world, { parallel: 64 });
    const [a1, a2, b2, b3, c1, c2] = [at(A, r1), at(A, r2), at(B, r2), at(B, r3), at(C, r1), at(C, r2)];
    await stack.up(program({}, { a1, a2, b2, b3, c1, c2 }));
    expect(takeOperations().sort()).toEqual([
      ["Create", keys([A, C], [r1, r2])],
      ["Create", keys([B], [r2, r3])],
    ]);
    await stack.up(program({}, { a2, b3, c1 }));
    expect(set().stackInstanceKeys()).toEqual([`${A}/${r2}`, `${B}/${r3}`, `${C}/${r1}`]);
  });

  test("with no preferences, one bad account fails only its own resource, with its own reason", async () => {
    const { stack, cfn, set } = setUp(world, { parallel: 64 });
    cfn.fail({ account: B, reason: "Bucket already exists" });
    const result = await stack.fails.up(program({}, { a: at(A, r1), b: at(B, r1), c: at(C, r1) }), {
      continueOnError: true,
    });
    expect(result.failed).toEqual(["b"]);
    expect(result.errors("b")).toContain(`${B}/${r1}: Bucket already exists`);
    expect(set().operations()).toHaveLength(1);
    expect(set().stackInstance(C, r1)!.status).toBe("CURRENT");
  });

  test("an OU instance cancelled by another region's failure is sent again, no wider than it would go alone", async () => {
    const { stack, cfn, org, set } = setUp(world, { parallel: 64 });
    const ou = org.addOu();
    const members = org.addAccounts(3, ou);
    cfn.fail({ account: members[0], region: r1, reason: "Quota reached" });
    const instances = Object.fromEntries([r1, r2].map((region) => [region, { ...inOus([ou]), region }]));
    const result = await stack.fails.up(program(SERVICE_MANAGED, instances), { continueOnError: true });
    expect(result.failed).toEqual([r1]);
    expect(result.errors(r1)).toMatch(/1 of 3 instances failed, and so 2 more did not start.*\n.*Quota reached\nFix/);
    const inSecond = set()
      .stackInstances()
      .filter(({ region }) => region === r2);
    expect(inSecond.map(({ status }) => status)).toEqual(["CURRENT", "CURRENT", "CURRENT"]);
    expect(mostAtOnce(inSecond)).toBe(1);
  });

  test("a region that AWS rejects fails only the resource that names it", async () => {
    const { stack, set } = setUp(world, { parallel: 64 });
    const result = await stack.fails.up(program({}, { ...perRegion(7), moon: at(A, "moon-north-1") }), {
      continueOnError: true,
    });
    expect(result.failed).toEqual(["moon"]);
    expect(result.errors("moon")).toContain("moon-north-1 is not supported");
    expect(set().stackInstanceKeys()).toEqual(keys([A], regions(7)));
    await stack.destroy();
  });

  test.each([true, false])(
    "three runs add instances while a fourth updates the template (managed: %s)",
    async (active) => {
      const { sim, stack, set, versions } = setUp(world);
      await stack.up(program({ managedExecution: { active } }));
      const runs = [A, B, C].map((account) => {
        const instances = Object.fromEntries(regions(5).map((region) => [region, at(account, region)]));
        return new ModelStack(sim).up(onlyInstances(instances));
      });
      await Promise.all([...runs, stack.up(program({ managedExecution: { active }, templateBody: template(2) }))]);
      expect(set().stackInstanceKeys()).toEqual(keys([A, B, C], regions(5)));
      expect(new Set(Object.values(versions()))).toEqual(new Set(["2"]));
    },
  );

  test("a new role's first failure is retried under a new id, with the instance that it cancelled", async () => {
    const { stack, cfn, takeOperations } = setUp(world);
    cfn.fail({ account: A, reason: ROLE_FAILURE, times: 1 });
    await stack.up(program({}, { both: { accounts: [A, B], regions: [r1] } }));
    expect(takeOperations()).toEqual([
      ["Create", keys([A, B], [r1])],
      ["Create", keys([A, B], [r1])],
    ]);
  });

  test("a role that never comes fails within minutes, with its own account's reason", async () => {
    const { stack, cfn } = setUp(world);
    cfn.fail({ account: A, reason: ROLE_FAILURE });
    const result = await stack.fails.up(program({}, { both: { accounts: [A, B], regions: [r1] } }));
    expect(result.errors("both")).toContain(`${A}/${r1}: ${ROLE_FAILURE}`);
    expect(result.errors("both")).not.toContain(B);
    expect(result.elapsedMs).toBeLessThan(4 * MINUTE);
  });

  test.each(["lost-reply", "500-after-effect"] as const)("a %s to any write does nothing twice", async (fault) => {
    const { stack, sim, set, takeOperations } = setUp(world);
    const hit = new Set<string>();
    sim.onCall = ({ action }) =>
      /^(Create|Update|Delete)/.test(action) && !hit.has(action) && hit.add(action) ? fault : undefined;
    await stack.up(program(UNMANAGED, { a: at(A, r1) }));
    const handle = set();
    await stack.up(program({ ...UNMANAGED, templateBody: template(2) }, { a: at(A, r1, overriding(1)) }));
    await stack.destroy();
    expect(takeOperations(handle).map(([call]) => call)).toEqual(["Create", "UpdateStackSet", "Update", "Delete"]);
    expect(hit.size).toBe(6);
  });
});

/** One operation, one stack at a time. */
const AT_AWS_PACE = { config: { "orderly:operationPreferences": { maxConcurrentCount: 1 } } };

describe("operations that cannot merge", () => {
  test.each([
    ["side by side under managed execution", {}, 15],
    ["in order without it", UNMANAGED, 1],
    ["one at a time where the user set a limit", { operationPreferences: { maxConcurrentCount: 1 } }, 1],
    ["side by side where that limit is PARALLEL and their regions differ", { operationPreferences: FAST }, 15],
  ])("run %s", async (_, args, atOnce) => {
    const { stack, set, sim } = setUp({}, { parallel: 64, stepMs: 10 });
    await stack.up(program(args, perRegion(15, overriding)));
    expect(mostAtOnce(set().operations())).toBe(atOnce);
    expect(
      set()
        .operations()
        .map(({ targets }) => targets[0].region),
    ).toEqual(regions(15));
    expect(sim.count(({ status }) => status === 409)).toBe(0);
  });

  test("share their polls", async () => {
    const { stack, sim } = setUp({ stackMs: MINUTE }, { parallel: 64 });
    await stack.up(program({}, perRegion(15, overriding)));
    expect(sim.count(({ action }) => /Operation/.test(action))).toBeLessThan(45);
  });
});

describe("preferences", () => {
  const GENEROUS = { failureToleranceCount: 999, maxConcurrentCount: 100, regionConcurrencyType: "PARALLEL" };

  test("on the set reach every instance operation, and one failing region cancels no other", async () => {
    const { stack, cfn, org, set, outputs, takeOperations, expectSettled } = setUp({}, { parallel: 64 });
    const ou = org.addOu();
    const members = org.addAccounts(3, ou);
    const repair = cfn.fail({ region: r2, reason: "Region is disabled" });
    const declared = (more = {}) =>
      program(
        { ...SERVICE_MANAGED, operationPreferences: GENEROUS },
        Object.fromEntries(regions(14).map((region) => [region, { ...inOus([ou]), region, ...more }])),
      );
    const result = await stack.up(declared());
    const handle = set();
    expect(result.warnings(r2)).toContain(`3 instances (3 in ${r2}), such as ${members[0]}/${r2}: Region is disabled`);
    expect(outputs(r2).failedInstances).toEqual(
      members.map((accountId) => ({ accountId, region: r2, reason: "Region is disabled" })),
    );
    expect(handle.stackInstances().filter(({ status }) => status === "CURRENT")).toHaveLength(39);

    repair();
    takeOperations();
    expect((await stack.up()).changes).toEqual({ [r2]: "update" });
    expect(takeOperations().map(([, reached]) => reached)).toEqual([keys(members, [r2])]);
    expect(outputs(r2).failedInstances).toEqual([]);
    await expectSettled();

    await stack.up(declared(overriding(1)));
    await stack.destroy();
    const sent = { FailureToleranceCount: 999, MaxConcurrentCount: 100, RegionConcurrencyType: "PARALLEL" };
    expect(handle.operations().map(({ action, preferences }) => [action, preferences])).toEqual(
      ["CREATE", "CREATE", "UPDATE", "DELETE"].map((action) => [action, sent]),
    );
  });

  test("resolve field by field, through the set or its name or id, and then the stack's config", async () => {
    const config = {
      "orderly:operationPreferences": { concurrencyMode: "SOFT_FAILURE_TOLERANCE", failureToleranceCount: 1 },
    };
    const { stack, set } = setUp({}, { config });
    const result = await stack.up(({ orderly, pulumi }) => {
      const operationPreferences = { maxConcurrentCount: 5, failureToleranceCount: 2 };
      const stackSet = new orderly.StackSet("set", {
        name: "baseline",
        templateBody: template(),
        operationPreferences,
      });
      new orderly.StackSetInstance("own", {
        stackSet,
        accountId: A,
        operationPreferences: { maxConcurrentPercentage: 50 },
      });
      new orderly.StackSetInstance("name", { stackSetName: stackSet.name, accountId: B });
      new orderly.StackSetInstance("id", { stackSetName: stackSet.id, accountId: C });
      new orderly.StackSetInstance("text", { stackSetName: pulumi.interpolate`${stackSet.name}`, region: r2 });
    });
    const common = { ConcurrencyMode: "SOFT_FAILURE_TOLERANCE", FailureToleranceCount: 2 };
    expect(
      Object.fromEntries(
        set()
          .operations()
          .map(({ input, preferences }) => [input.Accounts, preferences]),
      ),
    ).toEqual({
      [A]: { ...common, MaxConcurrentPercentage: 50 },
      [`${B},${C}`]: { ...common, MaxConcurrentCount: 5 },
      "111111111111": { ...common, FailureToleranceCount: 1 },
    });
    expect(result.warnings("text")).toMatch(/maxConcurrentCount.* of StackSet "set" will not apply/);
  });

  test("PARALLEL makes one operation of an account's three regions", async () => {
    const { stack, set } = setUp();
    await stack.up(
      program(
        {},
        perRegion(3, () => ({ operationPreferences: { regionConcurrencyType: "PARALLEL" } })),
      ),
    );
    expect(set().operations()).toHaveLength(1);
    expect(mostAtOnce(set().stackInstances())).toBe(3);
  });

  test.each(WORLDS)("a region order holds through create, repair and update, %s", async (_, world) => {
    const { stack, set, catchUp } = setUp(world);
    const declared = (version: number) =>
      program(
        { templateBody: template(version), operationPreferences: { regionOrders: [r2, "eu-west-1", r3, r1] } },
        { all: { accounts: [A, B], regions: [r1, r2, r3] } },
      );
    const order = (since: number) => [
      ...new Set(
        set()
          .stackInstances()
          .filter(({ startedAt }) => startedAt! >= since)
          .sort((a, b) => a.startedAt! - b.startedAt!)
          .map(({ region }) => region),
      ),
    ];
    for (const version of [1, 2]) {
      const since = Date.now();
      await stack.up(declared(version));
      expect(order(since)).toEqual([r2, r3, r1]);
    }
    for (const [account, region] of [
      [A, r1],
      [B, r3],
      [A, r2],
    ])
      set().deleteStackInstance(account, region);
    await catchUp();
    await stack.refresh();
    const since = Date.now();
    await stack.up();
    expect(order(since)).toEqual([r2, r3, r1]);
  });

  test("a tolerance that the user set halts the instances behind a failure, and says why", async () => {
    const { stack, cfn, set } = setUp();
    cfn.fail({ region: r1, reason: "Bad policy" });
    const result = await stack.fails.up(program({ operationPreferences: { failureToleranceCount: 0 } }, perRegion(2)), {
      continueOnError: true,
    });
    expect(result.errors(r2)).toMatch(/Not started.*failure tolerance on:\n.*Bad policy/);
    expect(set().operations()).toHaveLength(1);
  });

  test("failOnToleratedFailures finishes the rollout and then fails", async () => {
    const { stack, cfn, set } = setUp();
    cfn.fail({ account: A, reason: "Bad policy" });
    const operationPreferences = { failureToleranceCount: 1, failOnToleratedFailures: true };
    const result = await stack.fails.up(program({ operationPreferences }, { all: { accounts: [A, B, C] } }));
    expect(result.errors("all")).toMatch(/Bad policy[^]*failOnToleratedFailures/);
    expect(
      set()
        .stackInstances()
        .map(({ status }) => status),
    ).toEqual(["OUTDATED", "CURRENT", "CURRENT"]);
  });

  test("no tolerance excuses a failed delete", async () => {
    const { stack, cfn } = setUp();
    await stack.up(program({ operationPreferences: GENEROUS }, { all: { accounts: [A, B] } }));
    cfn.fail({ account: A, verb: "delete", reason: "Termination protection is on" });
    expect((await stack.fails.destroy()).errors("all")).toMatch(/Termination protection is on[^]*retainStacks: true/);
    expect(Object.keys(stack.state())).toEqual(["set", "all"]);
  });

  test("changing them, a timeout or the retain flag writes nothing, yet reaches the delete", async () => {
    const { stack, sim, set } = setUp();
    await stack.up(program({}, { a: at(A, r1) }));
    const handle = set();
    sim.clearCalls();
    const options = { customTimeouts: { delete: "1h" } };
    await stack.up(program({ operationPreferences: GENEROUS }, { a: at(A, r1, { retainStack: true, options }) }));
    expect(sim.writes()).toEqual([]);
    await stack.destroy();
    expect(handle.operations()[1]).toMatchObject({ retainStacks: true, preferences: { FailureToleranceCount: 999 } });
  });

  test.each([
    [{ maxConcurrentPercentage: 100 }, 1, /effective concurrency is 1,/],
    [{ maxConcurrentCount: 10, failureToleranceCount: 2 }, 3, /effective concurrency is 3,/],
    [{ maxConcurrentPercentage: 100, failureToleranceCount: 4 }, 5, /effective concurrency is 5,/],
    [{ maxConcurrentPercentage: 100, concurrencyMode: "SOFT_FAILURE_TOLERANCE" }, 15, /^$/],
    [GENEROUS, 15, /^$/],
  ])(
    "%j runs %i of 15 accounts at once, and the preview says so if that is a cap",
    async (operationPreferences, atOnce, warning) => {
      const { stack, set } = setUp();
      const preview = await stack.preview(program({ operationPreferences }, { all: { accounts: accounts(15) } }));
      expect(preview.warnings()).toMatch(warning);
      await stack.up();
      expect(mostAtOnce(set().stackInstances())).toBe(atOnce);
    },
  );

  test("a region order across separate instances is warned of, once", async () => {
    const { stack } = setUp();
    const preview = await stack.preview(program({ operationPreferences: { regionOrders: [r2, r1] } }, perRegion(3)));
    expect(preview.warnings().match(/Declare them as one StackInstances/g)).toHaveLength(1);
  });
});

describe("time", () => {
  const within = (create: string) => ({ options: { customTimeouts: { create } } });

  test.each([
    ["in our queue", UNMANAGED, overriding, {}],
    ["QUEUED at AWS", {}, overriding, { switches: { queuedUntilDrain: true } }],
    ["behind batch-mates", { operationPreferences: { regionConcurrencyType: "SEQUENTIAL" } }, () => ({}), {}],
  ])("spent %s does not count against customTimeouts", async (_, args, more, world) => {
    const { stack } = setUp(world, { parallel: 64 });
    const result = await stack.up(
      program(
        args,
        perRegion(10, (index) => ({ ...more(index), ...within("18s") })),
      ),
    );
    expect(result.elapsedMs).toBeGreaterThan(20 * SECOND);
  });

  test.each([true, false])("behind an outsider does not count either (managed: %s)", async (active) => {
    const { stack, set } = setUp();
    await stack.up(program({ managedExecution: { active } }));
    set().occupy(10 * MINUTE);
    const result = await stack.up(program({ managedExecution: { active } }, { a: at(A, r1, within("18s")) }));
    expect(result.statuses("a").join()).toContain("behind an update");
    expect(result.elapsedMs).toBeLessThan(10 * MINUTE + 35 * SECOND);
  });

  test("a member that times out fails alone, and the next run picks its operation up", async () => {
    const { stack, set } = setUp({ stackMs: MINUTE });
    const result = await stack.fails.up(program({}, { a: at(A, r1, within("20s")), b: at(B, r1) }));
    expect(result.failed).toEqual(["a"]);
    expect(result.errors("a")).toMatch(new RegExp(`Timed out after 2\\ds .*${set().operations()[0].id}`, "s"));
    await stack.up();
    expect(set().operations()).toHaveLength(1);
  });

  test.each([true, false])(
    "a blocker that never moves fails its waiters after stallTimeout, by name (managed: %s)",
    async (active) => {
      const { stack, set } = setUp({}, { parallel: 64 });
      const args = { managedExecution: { active }, operationPreferences: { stallTimeout: "5m" } };
      await stack.up(program(args));
      const blocker = set().occupy();
      const result = await stack.fails.up(program(args, perRegion(3, overriding)));
      expect(result.failed).toEqual(regions(3).sort());
      for (const region of regions(3))
        expect(result.errors(region)).toMatch(/Nothing has moved for 5m.*behind an update/);
      expect(result.errors(r1)).toContain(blocker.id);
      expect(result.elapsedMs).toBeLessThan(6 * MINUTE);

      blocker.release();
      await stack.up();
      expect(set().operations()).toHaveLength(4);
    },
  );

  test.each([true, false])("a blocker that keeps moving is no stall (managed: %s)", async (active) => {
    const { stack, set } = setUp();
    const args = { managedExecution: { active }, operationPreferences: { stallTimeout: "1m" } };
    const many = { accounts: accounts(350), operationPreferences: FAST };
    await stack.up(program(args, { many }));
    set().update();
    const result = await stack.up(program(args, { many, a: at(A, r1) }));
    expect(result.elapsedMs).toBeGreaterThan(58 * MINUTE);
  });

  test("an OU rollout of over an hour is one submission, followed to its end", async () => {
    const { stack, org, sim } = setUp({ stackMs: 2 * MINUTE }, AT_AWS_PACE);
    const ou = org.addOu();
    org.addAccounts(50, ou);
    const result = await stack.up(program(SERVICE_MANAGED, { ou: { ...inOus([ou]), ...within("3h") } }));
    expect(sim.count("CreateStackInstances")).toBe(1);
    expect(result.statuses("ou").join()).toContain("creating: 25/50 stacks");
    expect(result.elapsedMs).toBeLessThan(100 * MINUTE + 20 * SECOND);
  });

  test("a set update that outlasts its timeout names the operation, and the next run waits for it", async () => {
    const { stack, set, takeOperations, versions } = setUp({}, AT_AWS_PACE);
    const instances = { all: { accounts: accounts(100), operationPreferences: FAST } };
    await stack.up(program({}, instances));
    takeOperations();
    const result = await stack.fails.up(
      program({ templateBody: template(2), options: { customTimeouts: { update: "5m" } } }, instances),
    );
    expect(result.errors("set")).toMatch(new RegExp(`2\\d/100 stacks.*operation ${set().operations()[1].id}`, "s"));
    await stack.up();
    expect(takeOperations()).toHaveLength(1);
    expect(new Set(Object.values(versions()))).toEqual(new Set(["2"]));
  });

  test("each row shows its place in line and what is ahead", async () => {
    const { stack } = setUp({}, { stepMs: 10 });
    const result = await stack.up(program(UNMANAGED, perRegion(3, overriding)));
    expect(result.statuses(r3).join("\n")).toMatch(
      new RegExp(
        `number 2 in line for stack set baseline, behind ${r1} \\(creating[^]*number 1 in line[^]*\ncreating: 0/1 stacks`,
      ),
    );
  });

  test("an operation that someone stops is an error, and is not sent again", async () => {
    const { stack, set } = setUp({}, AT_AWS_PACE);
    stack.after(15 * SECOND, () => set().call("StopStackSetOperation", { OperationId: set().operations()[0].id }));
    const result = await stack.fails.up(program({}, { all: { accounts: accounts(5) } }));
    expect(result.errors("all")).toMatch(/Someone stopped operation .* with 3 instances not started/);
    expect(set().operations()).toHaveLength(1);
  });

  test("throttling slows a run and never fails it", async () => {
    const { stack, sim, set } = setUp({}, { parallel: 64 });
    sim.limitRate("cloudformation", 1, 2);
    await stack.up(program({}, perRegion(15, overriding)));
    expect(set().stackInstances()).toHaveLength(15);
    expect(sim.count(({ error }) => error === "Throttling")).toBeGreaterThan(0);
  });

  test("the quota on instances under operation is waited out, and the quota on a set's size is not", async () => {
    const { stack, cfn } = setUp({ limits: { stackInstancesUnderOperation: 3, stackInstancesPerSet: 4 } }, AT_AWS_PACE);
    cfn.call("CreateStackSet", { StackSetName: "other", TemplateBody: template() });
    cfn.stackSet("other").call("CreateStackInstances", { Accounts: accounts(4), Regions: [r1] });
    expect((await stack.up(program({}, { all: { accounts: [A] } }))).statuses("all").join()).toContain(
      "waiting for room",
    );
    const result = await stack.fails.up(program({}, { all: { accounts: accounts(9) } }));
    expect(result.errors("all")).toContain("limit of 4 stack instances");
    expect(result.elapsedMs).toBeLessThan(5 * SECOND);
  });
});

test("polls grow with the time waited, not with the number of instances", async () => {
  const polls = async (count: number) => {
    const { stack, sim } = setUp({ stackMs: (10 * MINUTE * 100) / (count * 17) });
    await stack.up(
      program({ operationPreferences: FAST }, { all: { accounts: accounts(count), regions: regions(17) } }),
    );
    expect(sim.count("CreateStackInstances")).toBe(1);
    return sim.count(({ action }) => /Operation/.test(action));
  };
  expect(await polls(100)).toBeLessThan(1.3 * (await polls(25)));
});
