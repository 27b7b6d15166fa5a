import {
  A,
  ROLE_FAILURE,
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
} from "./setup";
import { regions, SERVICE_MANAGED, setUp, template, WORLDS } from "./setup";

const GRID = { all: { accounts: [A, B], regions: [r1, r2] } };
const overridesTo = (Size: string) => [{ ParameterKey: "Size", ParameterValue: Size }];
const letOutsiderFinish = () => jest.advanceTimersByTimeAsync(10 * MINUTE);

describe.each(WORLDS)("refresh notices, and up redoes only what is wrong, %s", (_, world) => {
  async function deployed(set = {}, instances: object = GRID) {
    const context = setUp(world);
    await context.stack.up(program(set, instances));
    context.takeOperations();
    const repair = async () => {
      await letOutsiderFinish();
      context.takeOperations();
      await context.stack.refresh();
      const { changes } = await context.stack.up();
      const operations = context.takeOperations();
      await context.expectSettled();
      return { changes, operations };
    };
    return { ...context, repair };
  }

  test("a missing instance", async () => {
    const { set, repair } = await deployed({}, { ...GRID, one: at(C, r1) });
    set().deleteStackInstance(A, r2);
    set().deleteStackInstance(C, r1);
    const { changes, operations } = await repair();
    expect(changes).toEqual({ all: "update", one: "create" });
    expect(operations.flatMap(([, reached]) => reached).sort()).toEqual([`${A}/${r2}`, `${C}/${r1}`]);
  });

  test.each([false, true])("an instance missing from an OU (organization unreadable: %s)", async (denyReads) => {
    const { stack, org, set, takeOperations, expectSettled, catchUp } = setUp(world);
    const ou = org.addOu();
    const [first] = org.addAccounts(3, ou);
    org.denyReads = denyReads;
    await stack.up(program(SERVICE_MANAGED, { all: { ...inOus([ou]), regions: [r1, r2] } }));
    takeOperations();
    set().deleteStackInstance(first, r2);
    await catchUp();
    await stack.refresh();
    await stack.refresh();
    await stack.up();
    expect(takeOperations()).toEqual([["Create", [`${first}/${r2}`]]]);
    await expectSettled();
  });

  test("an instance resource's own failed work", async () => {
    const { set, repair } = await deployed();
    set().outdateStackInstance(B, r1);
    expect(await repair()).toEqual({ changes: { all: "update" }, operations: [["Create", [`${B}/${r1}`]]] });
  });

  test("instances that an outsider's update of the set failed to reach, through the set alone", async () => {
    const { set, cfn, repair } = await deployed();
    cfn.fail({ account: B, region: r1, times: 1 });
    set().update({ OperationPreferences: { FailureToleranceCount: 9 } });
    expect(await repair()).toEqual({ changes: { set: "update" }, operations: [["Update", [`${B}/${r1}`]]] });
  });

  test.each([
    ["template", { TemplateBody: template("theirs") }],
    ["declared parameter", { Parameters: overridesTo("theirs") }],
    ["tag", { Tags: [{ Key: "team", Value: "theirs" }] }],
    ["description", { Description: "theirs" }],
    ["capability", { Capabilities: ["CAPABILITY_IAM"] }],
    ["role", { ExecutionRoleName: "theirs" }],
  ])("a changed %s", async (_, change) => {
    const args = {
      parameters: { Size: "large" },
      tags: { team: "ours" },
      description: "ours",
      executionRoleName: "ours",
    };
    const { set, repair } = await deployed(args);
    const before = set().definition();
    set().update({ Parameters: overridesTo("large"), ...change });
    expect(await repair()).toEqual({
      changes: { set: "update" },
      operations: [["UpdateStackSet", keys([A, B], [r1, r2])]],
    });
    expect(set().definition()).toEqual(before);
  });

  test("a parameter that the program leaves at its default", async () => {
    const { set, repair } = await deployed();
    set().update({ Parameters: overridesTo("theirs") });
    await repair();
    expect(set().definition().parameters.Size).toBe("small");
  });

  test.each([
    ["one instance", [B], [r2]],
    ["every instance", [A, B], [r1, r2]],
  ])("overrides changed on %s", async (_, Accounts, Regions) => {
    const { set, repair } = await deployed();
    set().call("UpdateStackInstances", { Accounts, Regions, ParameterOverrides: overridesTo("theirs") });
    expect(await repair()).toEqual({ changes: { all: "update" }, operations: [["Update", keys(Accounts, Regions)]] });
    expect(set().stackInstance(B, r2)!.parameters!.Size).toBe("small");
  });

  test("a deleted set", async () => {
    const { set, stack, expectSettled } = await deployed();
    set().call("DeleteStackInstances", { Accounts: [A, B], Regions: [r1, r2], RetainStacks: false });
    await letOutsiderFinish();
    set().call("DeleteStackSet");
    await stack.refresh();
    expect(stack.state()).toEqual({});
    await stack.up();
    await expectSettled();
  });

  test("a failed create, and a failed update of the set, with no refresh", async () => {
    const { stack, cfn, takeOperations, outputs, expectSettled } = setUp(world);
    cfn.fail({ account: B, region: r1, times: 1 });
    await stack.fails.up(program({}, GRID));
    takeOperations();
    await stack.up();
    expect(
      takeOperations()
        .flatMap(([, reached]) => reached)
        .sort(),
    ).toEqual([`${A}/${r2}`, ...keys([B], [r1, r2])]);

    cfn.fail({ account: B, region: r2, reason: "Bad policy", times: 1 });
    const result = await stack.fails.up(program({ templateBody: template(2) }, GRID));
    expect(result.errors("set")).toMatch(/Bad policy[^]*On the new version: \d instance/);
    takeOperations();
    await stack.up();
    expect(takeOperations().flatMap(([, reached]) => reached)).toContain(`${B}/${r2}`);
    expect(outputs("set").failedInstances).toEqual([]);
    await expectSettled();
  });

  test("an update of the set that failed within its tolerance", async () => {
    const operationPreferences = { failureToleranceCount: 1 };
    const { stack, cfn, outputs, repair } = await deployed({ operationPreferences });
    cfn.fail({ account: B, region: r2, reason: "Bad policy", times: 1 });
    const result = await stack.up(program({ operationPreferences, templateBody: template(2) }, GRID));
    expect(result.warnings("set")).toContain(`${B}/${r2}: Bad policy`);
    expect(outputs("set").failedInstances).toEqual([{ accountId: B, region: r2, reason: "Bad policy" }]);
    const { changes, operations } = await repair();
    // Where UpdateStackInstances keeps the old template, updates of the set follow.
    const own = world.switches?.instanceUpdateKeepsTemplate ? operations.slice(0, 1) : operations;
    expect([changes, own]).toEqual([{ set: "update" }, [["Update", [`${B}/${r2}`]]]]);
  });

  test("nothing, where values are masked or filled in by AWS", async () => {
    const instances = { all: { accounts: [A], parameterOverrides: { Password: "hunter3" } } };
    const { set, repair } = await deployed({ parameters: { Password: "hunter2" } }, instances);
    set().update({
      Tags: [{ Key: "theirs", Value: "1" }],
      Parameters: [{ ParameterKey: "Password", UsePreviousValue: true }],
    });
    expect(await repair()).toEqual({ changes: {}, operations: [] });
  });
});

test("one overridden instance among hundreds is found from the history, even after an update of the set", async () => {
  const { stack, set, sim, takeOperations } = setUp();
  const declared = (version: number) =>
    program(
      { templateBody: template(version), operationPreferences: FAST },
      { all: { accounts: accounts(150), regions: [r1, r2] } },
    );
  await stack.up(declared(1));
  const victim = accounts(150)[77];
  set().call("UpdateStackInstances", { Accounts: [victim], Regions: [r2], ParameterOverrides: overridesTo("theirs") });
  await stack.up(declared(2));
  takeOperations();
  sim.clearCalls();
  await stack.refresh();
  expect(sim.count("DescribeStackInstance")).toBe(2);
  await stack.up();
  expect(takeOperations()).toEqual([["Update", [`${victim}/${r2}`]]]);
});

test("a refresh of 34 single instances and their set takes one listing, at any --parallel", async () => {
  const { stack, sim } = setUp({}, { parallel: 64 });
  await stack.up(program({}, perRegion(34)));
  sim.clearCalls();
  await stack.refresh({ parallel: 2 });
  expect(sim.calls.map(({ action }) => action)).toEqual([
    "GetCallerIdentity",
    "DescribeStackSet",
    "ListStackInstances",
    "ListStackSetOperations",
  ]);
});

test("a few instances of a large set do not pay for listing it", async () => {
  const { stack, sim, cfn, set } = setUp();
  cfn.call("CreateStackSet", { StackSetName: "baseline", TemplateBody: template() });
  set().call("CreateStackInstances", { Accounts: accounts(300), Regions: regions(10) });
  await jest.advanceTimersByTimeAsync(600 * MINUTE);
  await stack.up(onlyInstances(perRegion(3)));
  await stack.refresh();
  expect(sim.count("ListStackInstances")).toBeLessThanOrEqual(18);
});

describe("ignoreChanges holds against drift that no refresh has seen", () => {
  test("in parameters, masked ones too", async () => {
    const { stack, set } = setUp();
    const declared = (version: number) =>
      program(
        { templateBody: template(version), parameters: { Size: "large" }, options: { ignoreChanges: ["parameters"] } },
        GRID,
      );
    await stack.up(declared(1));
    set().update({ Parameters: [...overridesTo("theirs"), { ParameterKey: "Password", ParameterValue: "rotated" }] });
    await stack.up(declared(2));
    expect(set().definition()).toMatchObject({
      template: template(2),
      parameters: { Size: "theirs", Password: "rotated" },
    });
  });

  test("in one override, while another changes", async () => {
    const { stack, set, expectSettled } = setUp();
    const options = { ignoreChanges: ["parameterOverrides.Size"] };
    const declared = (Password: string) =>
      program({}, { all: { accounts: [A, B], parameterOverrides: { Size: "large", Password }, options } });
    await stack.up(declared("one"));
    const ParameterOverrides = [...overridesTo("theirs"), { ParameterKey: "Password", UsePreviousValue: true }];
    set().call("UpdateStackInstances", { Accounts: [B], Regions: [r1], ParameterOverrides });
    await stack.up(declared("two"));
    expect([A, B].map((account) => set().stackInstance(account, r1)!.parameters)).toEqual([
      { Size: "large", Password: "two" },
      { Size: "theirs", Password: "two" },
    ]);
    await expectSettled();
  });
});

describe("import", () => {
  function existing(more = {}) {
    const context = setUp();
    context.cfn.call("CreateStackSet", {
      StackSetName: "baseline",
      TemplateBody: template(),
      Description: "Theirs",
      ...more,
    });
    return context;
  }
  const importing = (id: string) => ({ options: { import: id } });

  test("adopts a set and its instances with no write, and then shows no diff", async () => {
    const { stack, sim, set, expectSettled, outputs } = existing();
    set().call("CreateStackInstances", { Accounts: [A, B, C], Regions: [r1, r2] });
    await letOutsiderFinish();
    const instances = {
      all: { ...GRID.all, ...importing("baseline,SELF") },
      one: at(C, r1, importing(`baseline,${C},${r1}`)),
    };
    const result = await stack.up(program({ name: undefined, ...importing("baseline") }, instances));
    expect(result.warnings()).not.toContain("differs");
    expect(sim.writes()).toEqual([]);
    expect(outputs("set")).toMatchObject({
      name: "baseline",
      description: "Theirs",
      managedExecution: { active: false },
    });
    await expectSettled();

    await stack.up(program({ name: undefined }));
    expect(set().stackInstanceKeys()).toEqual([`${C}/${r2}`]);
  });

  test("covers what the program says, not what the id says", async () => {
    const { stack, set, org } = existing({ PermissionModel: "SERVICE_MANAGED", AutoDeployment: { Enabled: false } });
    const [one, two] = [org.addOu(), org.addOu()];
    org.addAccount(A, one);
    org.addAccount(B, two);
    set().call("CreateStackInstances", { DeploymentTargets: { OrganizationalUnitIds: [one, two] }, Regions: [r1] });
    await letOutsiderFinish();
    await stack.up(onlyInstances({ ou: { ...inOus([one]), ...importing(`baseline,${one}/${two},${r1}`) } }));
    expect((await stack.preview()).changes).toEqual({});
    await stack.destroy();
    expect(set().stackInstanceKeys()).toEqual(keys([B], [r1]));
  });

  test("records what differs, so that the next up changes it", async () => {
    const { stack, sim, set, expectSettled } = existing({ Parameters: overridesTo("theirs") });
    set().call("CreateStackInstances", { Accounts: [A], Regions: [r1], ParameterOverrides: overridesTo("theirs") });
    await letOutsiderFinish();
    const result = await stack.up(
      program(
        { templateBody: template(2), ...importing("baseline") },
        { all: { ...GRID.all, ...importing("baseline,SELF") } },
      ),
    );
    expect(result.warnings("set")).toContain("differs from the program in templateBody, parameters");
    expect(result.warnings("all")).toMatch(/3 instances that AWS lacks[^]*parameterOverrides/);
    expect(sim.writes()).toEqual([]);
    expect((await stack.up()).changes).toEqual({ set: "update", all: "update" });
    expect(
      set()
        .stackInstances()
        .map(({ parameters }) => parameters!.Size),
    ).toEqual(Array(4).fill("small"));
    await expectSettled();
  });

  test("of what is not there is an error", async () => {
    const { stack, sim } = existing();
    expect(
      (await stack.fails.up(onlyInstances({ one: at(A, r1, importing(`baseline,${A},${r1}`)) }))).errors("one"),
    ).toContain("Cannot find");
    expect((await stack.fails.up(program({ name: "other", ...importing("other") }))).errors("set")).toContain(
      'Cannot find "other"',
    );
    expect(sim.writes()).toEqual([]);
  });

  test("is the only way to take over someone else's set", async () => {
    const { stack, set } = existing();
    expect((await stack.fails.up(program())).errors("set")).toContain('import: "baseline"');
    await stack.destroy();
    expect(set().definition().description).toBe("Theirs");
  });

  test("get reads each kind, and instances can be added to a set that it read", async () => {
    const { stack, set, stackIds } = existing();
    set().call("CreateStackInstances", { Accounts: [A, B], Regions: [r2] });
    await letOutsiderFinish();
    await stack.up(({ orderly }) => {
      const stackSet = orderly.StackSet.get("set", "baseline");
      const { stackId } = orderly.StackSetInstance.get("one", `baseline,${B},${r2}`);
      const all = orderly.StackInstances.get("all", "baseline,SELF");
      new orderly.StackSetInstance("new", { stackSet, accountId: C }, { dependsOn: [all] });
      return { template: stackSet.templateBody, stackId, accounts: all.accounts };
    });
    expect(stack.outputs()).toEqual({ template: template(), stackId: stackIds()[`${B}/${r2}`], accounts: [A, B] });
    await stack.destroy();
    expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r2]));
  });
});

test.each([ROLE_FAILURE, "Bad policy"])(
  "a failure within a percentage stays tolerated when it alone is retried: %s",
  async (reason) => {
    const { stack, cfn, outputs } = setUp();
    const declared = (version: number) =>
      program(
        { templateBody: template(version), operationPreferences: { failureTolerancePercentage: 20 } },
        { all: { accounts: accounts(10) } },
      );
    cfn.fail({ account: accounts(10)[3], reason });
    cfn.fail({ account: accounts(10)[4], template: "version-2", reason });
    for (const version of [1, 1, 2, 2]) await stack.up(declared(version));
    const failed = [...outputs("all").failedInstances, ...outputs("set").failedInstances];
    expect(failed.map(({ accountId }) => accountId).sort()).toEqual(accounts(10).slice(3, 5));
  },
);

test("under PARALLEL, repairs in different regions run together", async () => {
  const { stack, set } = setUp();
  await stack.up(program({ operationPreferences: FAST }, { all: { accounts: accounts(6), regions: regions(6) } }));
  accounts(6).forEach((account, index) => set().deleteStackInstance(account, regions(6)[index]));
  await stack.refresh();
  const options = { customTimeouts: { update: "20s" } };
  const result = await stack.up(
    program({ operationPreferences: FAST }, { all: { accounts: accounts(6), regions: regions(6), options } }),
  );
  expect(result.elapsedMs).toBeLessThan(20_000);
  expect(set().stackInstances()).toHaveLength(36);
});

test.each([
  [
    "a listed account",
    (ous: string[]) => ({ ...inOus(ous, "INTERSECTION", [A, B]), regions: [r1] }),
    keys([A, B], [r1]),
  ],
  [
    "an OU's region",
    (ous: string[]) => ({ ...inOus(ous, "DIFFERENCE", [B]), regions: [r1, r2] }),
    keys([A, C], [r1, r2]),
  ],
])("an import that lacks %s is completed by the next up", async (_, targets, expected) => {
  const { stack, cfn, org, set, expectSettled } = setUp();
  const ous = [org.addOu(), org.addOu()];
  for (const [account, ou] of [
    [A, ous[0]],
    [B, ous[0]],
    [C, ous[1]],
  ])
    org.addAccount(account, ou);
  const AutoDeployment = { Enabled: false };
  cfn.call("CreateStackSet", {
    StackSetName: "baseline",
    TemplateBody: template(),
    PermissionModel: "SERVICE_MANAGED",
    AutoDeployment,
  });
  const DeploymentTargets = { OrganizationalUnitIds: ous, Accounts: [B], AccountFilterType: "DIFFERENCE" };
  set().call("CreateStackInstances", { Regions: [r1], DeploymentTargets });
  await letOutsiderFinish();
  await stack.up(onlyInstances({ all: { ...targets(ous), options: { import: "baseline,SELF,OU" } } }));
  await stack.up();
  expect(set().stackInstanceKeys()).toEqual(expect.arrayContaining(expected));
  await expectSettled();
});
