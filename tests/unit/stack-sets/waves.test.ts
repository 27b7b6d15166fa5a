// The default waves, alarms, and undoing a halted change.
import { AwsError } from "../../simulator";
import {
  A,
  accounts,
  B,
  C,
  FAST,
  inOus,
  MINUTE,
  program,
  r1,
  r2,
  SECOND,
  SERVICE_MANAGED,
  setUp,
  template,
  WORLDS,
  statusesOf,
} from "./setup";

const THIRTY = accounts(30);
const grid = (more = {}) => ({ all: { accounts: THIRTY, regions: [r1, r2], ...more } });
const version = (number: number, more = {}, instances = grid()) =>
  program({ templateBody: template(number), ...more }, instances);
const tally = (versions: object) =>
  Object.values(versions).reduce((all, one) => ({ ...all, [one]: (all[one] ?? 0) + 1 }), {});

describe("with no settings", () => {
  test.each([1, 3, 4, 5, 11])("%i accounts take no longer than at AWS's own pace", async (count) => {
    const elapsedWith = async (operationPreferences: object) => {
      const { stack } = setUp();
      const run = (number: number) =>
        stack.up(version(number, { operationPreferences }, grid({ accounts: accounts(count) })));
      return (await run(1)).elapsedMs + (await run(2)).elapsedMs;
    };
    const atAwsPace = await elapsedWith({ maxConcurrentCount: 1 });
    expect(await elapsedWith({})).toBeLessThanOrEqual(atAwsPace);
  });

  test.each(["accounts", "an OU"])("%s get one account, a tenth, then the rest, whatever the change", async (kind) => {
    const { stack, set, org, expectSettled } = setUp();
    const ou = org.addOu();
    for (const account of THIRTY) org.addAccount(account, ou);
    const [model, targets] =
      kind === "accounts" ? [{}, {}] : [SERVICE_MANAGED, { accounts: undefined, ...inOus([ou]) }];
    const steps = [
      version(1, model, grid(targets)),
      version(2, model, grid(targets)),
      version(2, model, grid({ ...targets, parameterOverrides: { Size: "large" } })),
    ];
    let seen = 0;
    const expectWaves = ({ elapsedMs }) => {
      const operations = set().operations().slice(seen);
      seen += operations.length;
      expect(operations.map(({ targets }) => targets.length)).toEqual([2, 6, 52]);
      expect(elapsedMs).toBeLessThan(90 * SECOND);
    };
    for (const step of steps) {
      expect((await stack.preview(step)).information()).toContain(
        "Waves: 1 account, then 3, then 26; one region at a time.",
      );
      expectWaves(await stack.up());
    }
    await expectSettled();
    expectWaves(await stack.up(version(2, model, {} as never)));
  });

  test.each(WORLDS)(
    "a change that fails everywhere reaches one stack, however often it is run, %s",
    async (_, world) => {
      const { stack, cfn, set } = setUp(world);
      await stack.up(version(1));
      cfn.fail({ template: "version-2" });
      for (let run = 0; run < 3; run++) await stack.fails.up(version(2));
      const failed = set()
        .operations()
        .flatMap(({ targets }) => targets.filter(({ status }) => status === "FAILED"));
      expect(new Set(failed.map(({ account, region }) => `${account}/${region}`)).size).toBe(1);
    },
  );

  test("a halt holds back a new region, even under --target", async () => {
    const { stack, cfn, versions } = setUp();
    await stack.up(version(1));
    cfn.fail({ template: "version-2", times: 1 });
    await stack.fails.up(version(2));
    const wider = version(2, {}, grid({ regions: [r1, r2, "eu-north-1"] }));
    expect((await stack.fails.up(wider, { target: ["all"] })).errors()).toContain("would carry it further");
    expect(Object.keys(versions())).toHaveLength(60);
  });

  test("a pace that the user sets is sent as it is, in one operation", async () => {
    const { stack, set } = setUp();
    await stack.up(version(1, { operationPreferences: { maxConcurrentCount: 1 } }));
    expect(
      set()
        .operations()
        .map(({ preferences }) => preferences),
    ).toEqual([{ MaxConcurrentCount: 1 }]);
  });

  test("an OU that cannot be listed goes ten accounts at a time, and says so", async () => {
    const { stack, set, org } = setUp();
    const ou = org.addOu();
    org.addAccounts(30, ou);
    org.denyReads = true;
    const result = await stack.up(program(SERVICE_MANAGED, { all: { regions: [r1], ...inOus([ou]) } }));
    expect(result.warnings()).toContain("no waves, and goes to 10 accounts at a time");
    expect(set().operations()).toMatchObject([{ preferences: { MaxConcurrentCount: 10 } }]);
  });
});

describe("rollout", () => {
  const rollout = [{ accounts: [THIRTY[7]] }, { accountCount: 2 }, { accountPercentage: 50 }];

  test("holds back a first deployment, a new region and an override when its canary fails", async () => {
    const { stack, cfn, takeOperations } = setUp();
    for (const instances of [grid({ regions: [r1] }), grid(), grid({ parameterOverrides: { Size: "large" } })]) {
      const repair = cfn.fail({ account: THIRTY[7] });
      expect((await stack.fails.up(version(1, { rollout }, instances))).errors()).toContain("halted in wave 1 of 3");
      expect(
        takeOperations()
          .flatMap(([, reached]) => reached)
          .filter((key) => !key.startsWith(THIRTY[7])),
      ).toEqual([]);
      repair();
      await stack.up();
      const sizes = takeOperations().map(([, reached]) => new Set(reached.map((key) => key.slice(0, 12))).size);
      expect(sizes.slice(-3)).toEqual([2, 15, 12]);
    }
  });

  test("orders the groups of a StackSetDeployment", async () => {
    const { stack, cfn, set } = setUp();
    cfn.fail({ account: A });
    const groups = { production: { accounts: [B, C] }, staging: { accounts: [A] } };
    await stack.fails.up(({ orderly }) => {
      new orderly.StackSetDeployment("set", { templateBody: template(), rollout: [{ accounts: [A] }], groups });
    });
    expect(set().stackInstanceKeys()).toEqual([`${A}/${r1}`]);
  });

  test("is named in the plan of a resource that would go ahead of its first wave", async () => {
    const preview = await setUp().stack.preview(program({ rollout: [{ accounts: [A] }] }, { late: { accounts: [B] } }));
    expect(preview.information("late")).toContain("go ahead of it unless this resource depends");
  });
});

describe("an alarm", () => {
  const watching = (more = {}) => ({ operationPreferences: { alarms: ["errors"], bakeTime: "5m", ...more } });
  async function deployed(more = {}) {
    const context = setUp();
    context.sim.cloudWatch.setAlarm("errors", "INSUFFICIENT_DATA");
    await context.stack.up(version(1, watching(more)));
    context.sim.clearCalls();
    return { ...context, fire: () => context.sim.cloudWatch.setAlarm("errors", "ALARM") };
  }

  test("that is firing, missing or unreadable blocks the start", async () => {
    const { stack, sim, fire } = await deployed();
    const errorOf = async (more = {}) => (await stack.fails.up(version(2, watching(more)))).errors();
    expect(await errorOf({ alarms: ["errors", "erors"] })).toContain('has no alarm "erors"');
    sim.inject({ action: "DescribeAlarms", fault: new AwsError("AccessDenied", "denied", 403) });
    expect(await errorOf()).toContain("could not be read");
    fire();
    expect(await errorOf()).toMatch(/"errors" is firing.*take it off/);
    expect(sim.writes()).toEqual([]);
  });

  test("is read in its ARN's region, and may be a composite one", async () => {
    const { stack, sim } = await deployed();
    sim.cloudWatch.setAlarm("far", "ALARM", { region: "eu-west-1", type: "CompositeAlarm" });
    const alarms = ["arn:aws:cloudwatch:eu-west-1:111111111111:alarm:far"];
    expect((await stack.fails.up(version(2, watching({ alarms })))).errors()).toContain('far" is firing');
  });

  test("that fires in a bake halts the rollout, and a revert is neither gated nor baked", async () => {
    const { stack, versions, fire, takeOperations, expectSettled } = await deployed();
    stack.after(2 * MINUTE, fire);
    expect((await stack.fails.up(version(2, watching()))).errors()).toMatch(
      /"errors" is firing.*stopped in wave 1 of 3/s,
    );
    expect(tally(versions())).toEqual({ 1: 58, 2: 2 });
    takeOperations();
    expect((await stack.up(version(1, watching()))).elapsedMs).toBeLessThan(MINUTE);
    expect(takeOperations().map(([, reached]) => reached.length)).toEqual([2, 58]);
    expect(tally(versions())).toEqual({ 1: 60 });
    await expectSettled();
  });

  test("that cut an override's bake short holds up the rerun, which bakes again", async () => {
    const { stack, sim, fire } = await deployed({ maxConcurrentCount: 30, failureToleranceCount: 30 });
    const paced = watching({ maxConcurrentCount: 30, failureToleranceCount: 30 });
    const overridden = version(1, paced, grid({ parameterOverrides: { Size: "large" } }));
    stack.after(3 * MINUTE, fire);
    await stack.fails.up(overridden);
    expect((await stack.fails.up(overridden)).errors()).toContain('"errors" is firing');
    sim.cloudWatch.setAlarm("errors", "OK");
    expect((await stack.up(overridden)).elapsedMs).toBeGreaterThanOrEqual(5 * MINUTE);
  });

  test("blocks a repair however often it is run", async () => {
    const { stack, sim, set, fire } = await deployed();
    set().call("DeleteStackInstances", { Accounts: THIRTY.slice(0, 5), Regions: [r1], RetainStacks: "false" });
    await jest.advanceTimersByTimeAsync(10 * MINUTE);
    await stack.refresh();
    fire();
    for (let run = 0; run < 2; run++) expect((await stack.fails.up()).errors()).toContain('"errors" is firing');
    expect(sim.writes()).toEqual([]);
  });

  test("keeps new targets back even when their overrides are rolled back", async () => {
    const { stack, sim, fire } = await deployed({ rollbackOnFailure: true });
    fire();
    const wider = grid({ regions: [r1, r2, "eu-north-1"], parameterOverrides: { Size: "large" } });
    await stack.fails.up(version(1, watching({ rollbackOnFailure: true }), wider));
    expect(sim.writes()).toEqual([]);
  });

  test("does not hold up a revert that was interrupted", async () => {
    const { stack, cfn, versions, fire } = await deployed();
    stack.after(2 * MINUTE, fire);
    await stack.fails.up(version(2, watching()));
    cfn.fail({ times: 1 });
    await stack.fails.up(version(1, watching()));
    expect((await stack.up(version(1, watching()))).elapsedMs).toBeLessThan(5 * MINUTE);
    expect(tally(versions())).toEqual({ 1: 60 });
  });

  test("that fires during an operation stops it", async () => {
    const slow = { maxConcurrentCount: 1, bakeTime: undefined };
    const { stack, set, fire } = await deployed(slow);
    stack.after(MINUTE, fire);
    expect((await stack.fails.up(version(2, watching(slow)))).errors()).toMatch(/is firing.*was stopped/s);
    await jest.advanceTimersByTimeAsync(MINUTE);
    expect(set().operations().at(-1)!.status).toBe("STOPPED");
  });
});

describe.each(WORLDS)("rollbackOnFailure, %s,", (_, world) => {
  const undoing = { operationPreferences: { rollbackOnFailure: true } };

  test("undoes a halted update in the same run, and leaves state on the old inputs", async () => {
    const { stack, cfn, versions, set, outputs } = setUp(world);
    await stack.up(version(1, undoing));
    cfn.fail({ account: THIRTY[2], template: "version-2" });
    for (let run = 0; run < 2; run++) {
      expect((await stack.fails.up(version(2, undoing))).errors()).toMatch(/halted in wave 2 of 3.*was rolled back/s);
    }
    expect([tally(versions()), outputs("set").templateBody]).toEqual([{ 1: 60 }, template(1)]);
    expect(statusesOf(set())).toEqual(new Set(["CURRENT"]));
  });

  test("undoes halted overrides", async () => {
    const { stack, cfn, set } = setUp(world);
    await stack.up(version(1, undoing));
    cfn.fail({ account: THIRTY[2], times: 1 });
    const result = await stack.fails.up(version(1, undoing, grid({ parameterOverrides: { Size: "large" } })));
    expect(result.errors()).toContain("The overrides were rolled back");
    expect(
      new Set(
        set()
          .stackInstances()
          .map(({ parameters }) => parameters!.Size),
      ),
    ).toEqual(new Set(["small"]));
  });
});

test("a rollback waits for the operation that AWS refused to stop", async () => {
  const { stack, sim, set } = setUp({ switches: { stoppingQueuedIsRefused: true } });
  const watching = { operationPreferences: { ...FAST, alarms: ["errors"], rollbackOnFailure: true } };
  sim.cloudWatch.setAlarm("errors", "OK");
  await stack.up(version(1, watching, { one: { accounts: [A] } }));
  sim.onCall = ({ action }) => {
    if (action !== "UpdateStackInstances" || set().isBusy() || sim.count("StopStackSetOperation") > 0) return;
    set().occupy(5 * MINUTE);
    sim.cloudWatch.setAlarm("errors", "ALARM");
  };
  const larger = version(1, watching, { one: { accounts: [A], parameterOverrides: { Size: "large" } } });
  expect((await stack.fails.up(larger)).errors()).toMatch(/refused to stop.*were rolled back/s);
  await jest.advanceTimersByTimeAsync(10 * MINUTE);
  expect(set().stackInstances()[0].parameters!.Size).toBe("small");
});

test("the plan says where a rollback is not possible", async () => {
  const { stack } = setUp();
  const operationPreferences = { ...FAST, rollbackOnFailure: true };
  await stack.up(version(1, { operationPreferences }));
  const templateBody = `${template()}  Logs: { Type: AWS::S3::Bucket }\n`;
  const preview = await stack.preview(version(1, { operationPreferences, templateBody }));
  expect(preview.information()).toContain("cannot be rolled back, since undoing it would delete");
});

test("a bake shows one line a minute, and an unchanged program repeats no warning", async () => {
  const { stack } = setUp();
  const operationPreferences = { bakeTime: "10m", maxConcurrentCount: 5 };
  const first = await stack.up(program({ operationPreferences }, { one: { accounts: [A] } }));
  expect(first.statuses("one").filter((status) => status.includes("baking")).length).toBeLessThanOrEqual(11);
  expect(first.warnings()).toContain("effective concurrency is 1");
  expect((await stack.preview()).warnings()).toBe("");
});

test("with PARALLEL, a change that fails everywhere reaches one stack, and 44 under Control Tower's settings", async () => {
  const reachedWith = async (preferences: object) => {
    const { stack, cfn, set } = setUp();
    const operationPreferences = { regionConcurrencyType: "PARALLEL", ...preferences };
    const estate = grid({ accounts: accounts(100), regions: [r1, r2, "eu-west-1", "eu-north-1"] });
    await stack.up(version(1, { operationPreferences }, estate));
    cfn.fail({ template: "version-2" });
    await stack.fails.up(version(2, { operationPreferences }, estate));
    return set()
      .stackInstances()
      .filter(({ detailedStatus }) => detailedStatus === "FAILED").length;
  };
  expect([
    await reachedWith({}),
    await reachedWith({ maxConcurrentPercentage: 100, failureTolerancePercentage: 10 }),
  ]).toEqual([1, 44]);
});
