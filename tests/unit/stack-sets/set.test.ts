import {
  A,
  accounts,
  FAST,
  at,
  AUTO_DEPLOYED,
  B,
  inOus,
  keys,
  MINUTE,
  perRegion,
  program,
  r1,
  r2,
  SERVICE_MANAGED,
  setUp,
  template,
  WORLDS,
} from "./setup";

const ONE = { one: at(A, r1) };
const ROLE = "arn:aws:iam::111111111111:role/custom";

describe.each(WORLDS)("%s", (_, world) => {
  test.each([
    [
      "parameters",
      { Size: 3, Password: true },
      { Size: "large" },
      "parameters",
      [
        { Size: "3", Password: "true" },
        { Size: "large", Password: "none" },
        { Size: "small", Password: "none" },
      ],
    ],
    [
      "capabilities",
      ["CAPABILITY_IAM"],
      ["CAPABILITY_NAMED_IAM"],
      "capabilities",
      [["CAPABILITY_IAM"], ["CAPABILITY_NAMED_IAM"], []],
    ],
    ["tags", { a: "1", b: "2" }, { a: "3" }, "tags", [{ a: "1", b: "2" }, { a: "3" }, {}]],
    ["description", "Första <&>", "Andra", "description", ["Första <&>", "Andra", "Andra"]],
    [
      "executionRoleName",
      "first",
      "second",
      "executionRoleName",
      ["first", "second", "AWSCloudFormationStackSetExecutionRole"],
    ],
    [
      "administrationRoleArn",
      ROLE,
      `${ROLE}2`,
      "administrationRoleArn",
      [ROLE, `${ROLE}2`, ROLE.replace("custom", "AWSCloudFormationStackSetAdministrationRole")],
    ],
    ["managedExecution", { active: true }, { active: false }, "managedExecution", [true, false, false]],
  ])(
    "%s is set, changed and removed, and survives a template change",
    async (field, first, second, stored, expected) => {
      const { stack, set, expectSettled } = setUp(world);
      for (const [index, value] of [first, second, undefined].entries()) {
        await stack.up(program({ [field]: value, templateBody: template(index) }, ONE));
        await stack.up(program({ [field]: value, templateBody: template(index + 1) }, ONE));
        expect(set().definition()[stored]).toEqual(expected[index]);
      }
      await expectSettled();
    },
  );

  test.each([
    ["alone", 1, 1],
    ["with a template edit", 2, 2],
  ])("managed execution is switched on %s, in an update of its own on an idle set", async (_, version, operations) => {
    const { stack, set, sim, expectSettled } = setUp(world);
    const args = { administrationRoleArn: ROLE, parameters: { Size: "large" }, description: "Kept" };
    await stack.up(program({ ...args, managedExecution: { active: false } }, ONE));
    set().occupy(MINUTE);
    sim.clearCalls();
    await stack.up(program({ ...args, managedExecution: { active: true }, templateBody: template(version) }, ONE));
    const updates = sim.callsTo(({ action, applied }) => action === "UpdateStackSet" && applied);
    expect(updates).toHaveLength(operations + (world.switches?.previousTemplateResetsParameters ? 1 : 0));
    expect(updates[operations - 1].input).toMatchObject({
      UsePreviousTemplate: "true",
      ManagedExecution: { Active: "true" },
    });
    expect(set().definition()).toMatchObject({ ...args, parameters: { Size: "large" }, managedExecution: true });
    await expectSettled();
  });

  test("a service-managed set shows no role diff, and its auto-deployment changes in place", async () => {
    const { stack, set, expectSettled } = setUp(world);
    const dependsOnStackSets = ["arn:aws:cloudformation:us-east-1:111111111111:stackset/first:1"];
    for (const autoDeployment of [
      { enabled: false },
      { enabled: true, retainStacksOnAccountRemoval: true, dependsOnStackSets },
      { enabled: true },
    ]) {
      expect((await stack.up(program({ ...SERVICE_MANAGED, autoDeployment }))).changes.set).not.toBe("replace");
      const { enabled, retainStacks, dependsOn = [] } = set().definition().autoDeployment!;
      expect({ enabled, retainStacksOnAccountRemoval: retainStacks, dependsOnStackSets: dependsOn }).toEqual({
        retainStacksOnAccountRemoval: false,
        dependsOnStackSets: [],
        ...autoDeployment,
      });
      await expectSettled();
    }
  });

  test("a delegated administrator says so on every call", async () => {
    const { stack, sim, org, cfn } = setUp(world, { env: { AWS_ACCESS_KEY_ID: "delegate" } });
    sim.sts.addCredentials("delegate", B);
    org.addDelegatedAdministrator(B);
    org.addAccount(A);
    const declared = (version: number) =>
      program(
        { ...AUTO_DEPLOYED, callAs: "DELEGATED_ADMIN", templateBody: template(version) },
        {
          all: {
            ...inOus([org.rootId]),
            regions: [r1, r2].slice(0, 3 - version),
            parameterOverrides: { Size: version },
          },
        },
      );
    await stack.up(declared(1));
    await stack.refresh();
    await stack.up(declared(2));
    await stack.destroy();
    expect(
      sim.callsTo(({ service, input }) => service === "cloudformation" && input.CallAs !== "DELEGATED_ADMIN"),
    ).toEqual([]);
    expect(cfn.stackSets()).toEqual([]);
  });

  test.each([undefined, "baseline"])(
    "after kill -9 at any write, up converges and destroy leaves nothing (name: %s)",
    async (name) => {
      const steps = [
        program({ name }, perRegion(2)),
        program({ name, templateBody: template(2) }, { [r1]: at(B, r1) }),
      ];
      for (let fatal = 0; fatal < 5; fatal++) {
        const { stack, sim, set, versions, cfn } = setUp(world);
        let writes = 0;
        for (const step of steps) {
          const run = stack.start("up", step);
          sim.onCall = ({ action }) =>
            void (/^(Create|Update|Delete)/.test(action) && writes++ === fatal && run.kill());
          await run.done;
          sim.clearFaults();
          await stack.up();
        }
        expect(writes).toBeGreaterThan(fatal);
        expect(versions()).toEqual({ [`${B}/${r1}`]: "2" });
        expect(
          set()
            .operations()
            .filter(({ source }) => source === "UpdateStackSet"),
        ).toHaveLength(1);
        await stack.destroy();
        expect(cfn.stackSets()).toEqual([]);
      }
    },
  );
});

test("outputs and ids follow @pulumi/aws", async () => {
  const { stack, set, org, outputs, stackIds } = setUp(
    {},
    { config: { "aws:defaultTags": { tags: { env: "prod" } } } },
  );
  const ou = org.addOu();
  org.addAccount(A, ou);
  await stack.up(
    program(
      { ...SERVICE_MANAGED, tags: { team: "core" } },
      { one: { ...inOus([ou]), region: r2 }, all: { ...inOus([ou]), regions: [r1] } },
    ),
  );
  const { arn, id } = set();
  expect(
    Object.values(stack.state())
      .map((resource) => resource.id)
      .sort(),
  ).toEqual(["baseline", "baseline,SELF,OU", `baseline,${ou},${r2}`]);
  expect(outputs("set")).toMatchObject({
    arn,
    stackSetId: id,
    region: r1,
    callAs: "SELF",
    tagsAll: { env: "prod", team: "core" },
  });
  expect(outputs("one")).toMatchObject({
    organizationalUnitId: ou,
    stackInstanceSummaries: [{ accountId: A, organizationalUnitId: ou, stackId: stackIds()[`${A}/${r2}`] }],
  });
  expect(outputs("all").stackInstanceSummaries).toEqual([
    {
      accountId: A,
      region: r1,
      organizationalUnitId: ou,
      stackId: stackIds()[`${A}/${r1}`],
      stackSetId: id,
      status: "CURRENT",
      detailedStatus: "SUCCEEDED",
      statusReason: "",
      driftStatus: "NOT_CHECKED",
    },
  ]);
});

test.each([undefined, "baseline"])(
  "a set whose create never got its answer is not orphaned (name: %s)",
  async (name) => {
    for (const next of ["up", "destroy"] as const) {
      const { stack, sim, cfn } = setUp();
      sim.inject({ action: "CreateStackSet", fault: "500-after-effect", times: Infinity });
      await stack.start("up", program({ name })).done;
      sim.clearFaults();
      await stack.refresh();
      await stack[next](program({ name, templateBody: template(2) }));
      expect(cfn.stackSets().map((set) => set.definition().template)).toEqual(next === "up" ? [template(2)] : []);
    }
  },
);

test("nor is a stranger's set deleted in the place of one that was never made", async () => {
  const { stack, sim, cfn } = setUp();
  sim.inject({ action: "CreateStackSet", fault: "500", times: Infinity });
  await stack.fails.up(program());
  sim.clearFaults();
  cfn.call("CreateStackSet", { StackSetName: "baseline", TemplateBody: template() });
  await stack.destroy();
  expect(cfn.stackSets()).toHaveLength(1);
});

test("long lists are stored compactly, and a program still sees every entry", async () => {
  const { stack, cfn, outputs, expectSettled } = setUp({ stackMs: 100 });
  cfn.fail({ region: r2, reason: "Nej" });
  await stack.up(({ orderly }) => {
    const operationPreferences = { ...FAST, failureTolerancePercentage: 100 };
    const stackSet = new orderly.StackSet("set", { templateBody: template(), operationPreferences });
    const all = new orderly.StackInstances("all", { stackSet, accounts: accounts(501), regions: [r1, r2] });
    const ends = (list: unknown[]) => [list.length, list.at(-1)];
    return { summaries: all.stackInstanceSummaries.apply(ends), failed: all.failedInstances.apply(ends) };
  });
  const last = { accountId: accounts(501).at(-1), region: r2 };
  expect(stack.outputs()).toMatchObject({
    summaries: [1_002, { ...last, status: "OUTDATED" }],
    failed: [501, { ...last, reason: "Nej" }],
  });
  expect(outputs("all").stackInstanceSummaries.length).toBeLessThan(100 * 1_002);
  expect(typeof outputs("all").stackInstanceSummaries).toBe("string");
  cfn.clearFailures();
  await stack.up();
  await expectSettled();
});

test("tags that others added survive an edit of ours", async () => {
  const { stack, set } = setUp();
  await stack.up(program({ tags: { old: "1" } }));
  set().update({
    Tags: [
      { Key: "old", Value: "1" },
      { Key: "theirs", Value: "2" },
    ],
  });
  await stack.up(program({ tags: { new: "3" } }));
  expect(set().definition().tags).toEqual({ theirs: "2", new: "3" });
});

test("templateUrl is fetched again only for a new URL or trigger, or after drift", async () => {
  const { stack, cfn, set, versions, expectSettled, outputs } = setUp();
  const templateUrl = cfn.putObject("https://bucket.s3.amazonaws.com/baseline.yaml", template(1));
  const declared = (more: object) => program({ templateBody: undefined, templateUrl, ...more }, ONE);
  await stack.up(declared({ triggers: ["a"] }));
  expect(outputs("set").templateBody).toBe(template(1));
  cfn.putObject(templateUrl, template(2));
  await stack.up(declared({ triggers: ["a"], parameters: { Size: "large" } }));
  expect(versions()).toEqual({ [`${A}/${r1}`]: "1" });
  await stack.up(declared({ triggers: ["b"] }));
  expect(versions()).toEqual({ [`${A}/${r1}`]: "2" });
  await expectSettled();

  set().update({ TemplateBody: template("theirs") });
  await stack.refresh();
  await stack.up();
  expect(versions()).toEqual({ [`${A}/${r1}`]: "2" });
  await expectSettled();
});

test("the permission model changes only on an empty set", async () => {
  const { stack, set, expectSettled } = setUp();
  await stack.up(program({}, ONE));
  expect((await stack.fails.up(program(SERVICE_MANAGED))).errors("set")).toContain("only while the set is empty");
  await stack.up(program());
  for (const args of [SERVICE_MANAGED, {}]) {
    await stack.up(program(args));
    expect(set().definition().serviceManaged).toBe(args === SERVICE_MANAGED);
    await expectSettled();
  }
});

test("a renamed set comes up with its instances before the old one goes", async () => {
  const { stack, cfn } = setUp();
  await stack.up(program({}, ONE));
  expect((await stack.up(program({ name: "second" }, ONE))).changes).toEqual({ set: "replace", one: "replace" });
  expect(cfn.stackSets().map((set) => [set.name, set.stackInstanceKeys()])).toEqual([["second", keys([A], [r1])]]);
});

test("deleteBeforeReplace replaces a set under its own name", async () => {
  const { stack, set, expectSettled } = setUp();
  await stack.up(program({ options: { deleteBeforeReplace: true } }, ONE));
  const { id } = set();
  await stack.up({ replace: ["set"] });
  expect(set().id).not.toBe(id);
  expect(set().stackInstanceKeys()).toEqual(keys([A], [r1]));
  await expectSettled();
});

test("a set that someone has made under a deleted one's name is left alone", async () => {
  const { stack, set, cfn } = setUp();
  await stack.up(program({}, ONE));
  set().deleteStackInstance(A, r1);
  set().call("DeleteStackSet");
  cfn.call("CreateStackSet", { StackSetName: "baseline", TemplateBody: template() });
  set().call("CreateStackInstances", { Accounts: [A], Regions: [r1] });
  expect((await stack.fails.up(program({ templateBody: template(2) }, ONE))).errors("set")).toContain(
    "no longer exists",
  );
  await stack.destroy();
  expect(set().stackInstanceKeys()).toEqual(keys([A], [r1]));
});

test("the wrong account is refused, not read as deleted", async () => {
  const { stack, sim } = setUp();
  await stack.up(program({}, ONE));
  sim.sts.addCredentials("other", B);
  stack.env.AWS_ACCESS_KEY_ID = "other";
  sim.clearCalls();
  for (const result of [
    await stack.fails.refresh(),
    await stack.fails.destroy(),
    await stack.fails.up(program({}, { one: at(A, r2) })),
  ]) {
    expect(result.errors()).toContain(`The credentials are for account ${B}`);
  }
  expect(Object.keys(stack.state())).toEqual(["set", "one"]);
  expect(sim.count(({ service }) => service !== "sts")).toBe(0);
});

test("instances reach their set through its connection and region", async () => {
  const { stack, cfn } = setUp();
  const aws = { assumeRoles: [{ roleArn: `arn:aws:iam::${B}:role/admin` }] };
  await stack.up(program({ aws, region: r2 }, { one: at(A, r1), all: { accounts: [A] } }));
  expect(cfn.stackSet("baseline", { account: B, region: r2 }).stackInstanceKeys()).toEqual(keys([A], [r1, r2]));
  await stack.destroy();
});

test("credentials that expire during a wait say what is still running", async () => {
  const { stack, sim, set } = setUp({ stackMs: MINUTE });
  stack.after(20_000, () => sim.sts.expire("test"));
  const result = await stack.fails.up(program({}, ONE));
  expect(result.errors("one")).toMatch(new RegExp(`expired.*${set().operations()[0].id}`, "s"));
  sim.sts.addCredentials("test", "111111111111");
  await stack.up();
  expect(set().operations()).toHaveLength(1);
});

test("a secret that AWS quotes reaches no message and no plain state, even through an instance's refresh", async () => {
  const { stack, cfn } = setUp();
  cfn.fail({ account: A, reason: "Values swordfish, marlin and pike are invalid" });
  const declared =
    (failureToleranceCount: number) =>
    ({ orderly, pulumi }) => {
      const templateBody = {
        Parameters: { Password: { Type: "String" } },
        Resources: { R: { Type: "AWS::SNS::Topic", Metadata: pulumi.secret("pike") } },
      };
      const stackSet = new orderly.StackSet("set", {
        templateBody,
        parameters: { Password: pulumi.secret("swordfish") },
      });
      const parameterOverrides = { Password: pulumi.secret("marlin") };
      new orderly.StackInstances("all", {
        stackSet,
        accounts: [A],
        parameterOverrides,
        operationPreferences: { failureToleranceCount },
      });
    };
  for (const run of [
    () => stack.fails.up(declared(0)),
    () => stack.up(declared(1)),
    () => stack.refresh({ target: ["all"] }),
  ]) {
    expect(JSON.stringify((await run()).diagnostics) + stack.stateText()).not.toMatch(/swordfish|marlin|pike/);
  }
  expect(stack.stateText()).toContain("Values [secret], [secret] and [secret] are invalid");
});

test.each(["Size", "Password"])(
  "nor does an instance's secret override of %s, quoted in part in a failed update of the set",
  async (key) => {
    const { stack, cfn } = setUp();
    const declared = (version: number, failureToleranceCount: number) => (libraries) => {
      const one = at(A, r1, { parameterOverrides: { [key]: libraries.pulumi.secret("token=swordfish") } });
      program({ templateBody: template(version), operationPreferences: { failureToleranceCount } }, { one })(libraries);
    };
    await stack.up(declared(1, 0));
    cfn.fail({ template: "version-2", reason: "Value swordfish is invalid" });
    for (const run of [
      () => stack.fails.up(declared(2, 0)),
      () => stack.up(declared(2, 1)),
      () => stack.refresh({ target: ["set"] }),
    ]) {
      expect(JSON.stringify((await run()).diagnostics) + stack.stateText()).not.toContain("swordfish");
    }
    expect(stack.stateText()).toContain(
      key === "Size" ? "Value [override of Size] is invalid" : "could quote a NoEcho override",
    );
  },
);

test.each([
  ["caf?", "café"],
  ["café", "caf?"],
])("a template edit from %s to %s rolls out", async (before, after) => {
  const { stack, set, expectSettled } = setUp();
  await stack.up(program({ templateBody: template(before) }, ONE));
  await stack.up(program({ templateBody: template(after) }, ONE));
  expect(set().stackInstance(A, r1)!.template).toBe(template(after));
  await expectSettled();
});

test("a template that AWS shows with ? for a character outside ASCII is no drift, and hides no edit", async () => {
  const { stack, set, expectSettled } = setUp();
  await stack.up(program({ templateBody: template("café") }, ONE));
  set().update({ TemplateBody: template("caf?") });
  await jest.advanceTimersByTimeAsync(MINUTE);
  await expectSettled();
  await stack.up(program({ templateBody: template("cafè") }, ONE));
  expect(set().stackInstance(A, r1)!.template).toBe(template("cafè"));
});

test("a template under ignoreChanges is kept without sending AWS's copy back", async () => {
  const { stack, set, sim } = setUp();
  const options = { ignoreChanges: ["templateBody"] };
  await stack.up(program({ options }, ONE));
  set().update({ TemplateBody: template("theirs") });
  sim.clearCalls();
  await stack.up(program({ options, tags: { team: "core" } }, ONE));
  const updates = sim.callsTo(({ action, applied }) => action === "UpdateStackSet" && applied);
  expect(updates.map(({ input }) => [input.UsePreviousTemplate, input.TemplateBody])).toEqual([["true", undefined]]);
  expect(set().stackInstance(A, r1)!.template).toBe(template("theirs"));
});

test("an update that skips an INOPERABLE instance says so", async () => {
  const { stack, set } = setUp();
  const instances = { all: { accounts: [A, B] } };
  await stack.up(program({}, instances));
  set().outdateStackInstance(B, r1, "INOPERABLE");
  const result = await stack.up(program({ templateBody: template(2) }, instances));
  expect(result.warnings("set")).toContain(`AWS skips what is INOPERABLE, so the update did not reach ${B}/${r1}.`);
});

test.each([undefined, null, []])("a StackSetDeployment refuses groups of %j", async (groups) => {
  const { stack } = setUp();
  await stack.up(({ orderly }) => {
    expect(() => new orderly.StackSetDeployment("audit", { templateBody: template(), groups })).toThrow(
      "groups must be a plain object",
    );
  });
  expect.assertions(1);
});
