import { rmSync } from "node:fs";
import { MINUTE } from "./setup";
import { ModelStack } from "../../support/model-engine";
import { A, at, AUTO_DEPLOYED, B, C, D, FAST, inOus, keys, MINUTE, onlyInstances, program, r1, r2, r3 } from "./setup";
import { covering, inOrganization, SERVICE_MANAGED, setUp, template, WORLDS } from "./setup";

describe.each(WORLDS)("%s", (_, world) => {
  test("accounts and regions are edited as the exact difference, additions first", async () => {
    const { stack, takeOperations, stackIds, expectSettled } = setUp(world);
    await stack.up(program({}, { all: { accounts: [A, B], regions: [r1, r2] } }));
    const kept = stackIds()[`${B}/${r2}`];
    takeOperations();
    expect((await stack.up(program({}, { all: { accounts: [B, C], regions: [r2, r3] } }))).changes).toEqual({
      all: "replace",
    });
    expect(takeOperations()).toEqual([
      ["Create", keys([C], [r2])],
      ["Create", keys([B, C], [r3])],
      ["Delete", keys([A, B], [r1])],
      ["Delete", keys([A], [r2])],
    ]);
    expect(stackIds()[`${B}/${r2}`]).toBe(kept);
    await expectSettled();
  });

  test("a single instance moves by replacement", async () => {
    const { stack, takeOperations, outputs, stackIds } = setUp(world);
    await stack.up(program({}, { one: at(A, r1) }));
    expect((await stack.up(program({}, { one: at(B, r2) }))).changes).toEqual({ one: "replace" });
    expect(takeOperations().slice(1)).toEqual([
      ["Create", keys([B], [r2])],
      ["Delete", keys([A], [r1])],
    ]);
    expect(outputs("one")).toMatchObject({ accountId: B, region: r2, stackId: stackIds()[`${B}/${r2}`] });
  });

  test("removing an exclusion creates one stack, and adding one deletes one, with no Organizations access", async () => {
    const { stack, root, org, takeOperations, set, expectSettled } = inOrganization(world);
    org.denyReads = true;
    await stack.up(covering(inOus([root], "DIFFERENCE", [A, B]), AUTO_DEPLOYED));
    expect(takeOperations()).toEqual([["Create", keys([C, D], [r1])]]);
    await stack.up(covering(inOus([root], "DIFFERENCE", [A]), AUTO_DEPLOYED));
    expect(takeOperations()).toEqual([["Create", keys([B], [r1])]]);
    await stack.up(covering(inOus([root], "DIFFERENCE", [A, B]), AUTO_DEPLOYED));
    expect(takeOperations().filter(([, reached]) => reached.length > 0)).toEqual([["Delete", keys([B], [r1])]]);
    expect(set().targetedOus()).toEqual({ [root]: [r1] });
    await expectSettled();
    await stack.destroy();
  });

  test("OUs are added and removed in place", async () => {
    const { stack, parent, other, takeOperations, set } = inOrganization(world);
    for (const ous of [[parent], [parent, other], [other]]) await stack.up(covering(inOus(ous)));
    expect(takeOperations()).toEqual([
      ["Create", keys([A, B], [r1])],
      ["Create", keys([C], [r1])],
      ["Delete", keys([A, B], [r1])],
    ]);
    expect(set().targetedOus()).toEqual({ [other]: [r1] });
  });

  test("narrowing an OU to its child, and widening it again, leaves the child's stack alone", async () => {
    const { stack, parent, child, takeOperations, expectSettled, cfn } = inOrganization(world);
    await stack.up(covering(inOus([parent])));
    takeOperations();
    await stack.up(covering(inOus([child])));
    await expectSettled();
    await stack.up(covering(inOus([parent])));
    expect(takeOperations().filter(([, reached]) => reached.length > 0)).toEqual([
      ["Delete", keys([A], [r1])],
      ["Create", keys([A], [r1])],
    ]);
    await stack.up(covering(inOus([child])));
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  test("a removal that may overlap a kept OU is refused while the organization cannot be read", async () => {
    const { stack, parent, child, org, set } = inOrganization(world);
    await stack.up(covering(inOus([parent, child])));
    org.denyReads = true;
    expect((await stack.fails.up(covering(inOus([child])))).errors("all")).toContain(
      "Allow organizations:ListChildren",
    );
    expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r1]));
    org.denyReads = false;
    await stack.up();
    expect(set().stackInstanceKeys()).toEqual(keys([B], [r1]));
  });

  test("an account that has moved to a kept OU keeps its stack when its old OU goes", async () => {
    const { stack, parent, other, org, set } = inOrganization(world);
    await stack.up(covering(inOus([parent, other])));
    org.moveAccount(A, other);
    await stack.up(covering(inOus([other])));
    expect(set().stackInstanceKeys()).toEqual(keys([A, C], [r1]));
    await stack.destroy();
  });

  test("UNION reaches the listed accounts and none of their neighbours", async () => {
    const { stack, child, set, expectSettled, takeOperations } = inOrganization(world);
    await stack.up(covering(inOus([child], "UNION", [B, D])));
    expect(takeOperations().flatMap(([, reached]) => reached)).toEqual(keys([B, D], [r1]));
    await expectSettled();
    await stack.up(covering(inOus([child], "UNION", [A])));
    expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r1]));
    await stack.destroy();
  });

  test("an empty OU is a target that stays in state, and stops being one when it is removed", async () => {
    const { stack, org, set, expectSettled } = inOrganization(world);
    await stack.up(covering(inOus([org.addOu()]), AUTO_DEPLOYED));
    await expectSettled();
    await stack.up(program(AUTO_DEPLOYED));
    expect(set().targetedOus()).toEqual({});
  });

  test("accountsUrl covers what AWS found in the file", async () => {
    const { stack, cfn, set, expectSettled, takeOperations, outputs } = setUp(world);
    const file = (name: string, ...accounts: string[]) => ({
      accountsUrl: cfn.putObject(`s3://lists/${name}.csv`, accounts.join()),
    });
    const beside = { c: at(C, r1) };
    await stack.up(program({}, { ...beside, all: { regions: [r1], deploymentTargets: file("one", A, B) } }));
    expect(outputs("all").accounts).toEqual([A, B]);
    await expectSettled();
    takeOperations();
    await stack.up(program({}, { ...beside, all: { regions: [r1, r2], deploymentTargets: file("one", A, B) } }));
    expect(takeOperations()).toEqual([["Create", keys([A, B], [r2])]]);
    await stack.up(program({}, { ...beside, all: { regions: [r1, r2], deploymentTargets: file("two", B) } }));
    expect(set().stackInstanceKeys()).toEqual([...keys([B], [r1, r2]), `${C}/${r1}`]);
    await stack.up(program({}, { ...beside, renamed: { regions: [r1], deploymentTargets: file("two", B) } }));
    expect(set().stackInstanceKeys()).toEqual(keys([B, C], [r1]));
    await stack.destroy();
  });

  test("a suspended account is noted, shows no endless diff, and is named by a destroy", async () => {
    const { stack, parent, org, expectSettled, set, catchUp } = inOrganization(world);
    await stack.up(covering(inOus([parent])));
    org.suspend(B);
    const edited = { ...SERVICE_MANAGED, templateBody: template(2) };
    expect((await stack.up(covering(inOus([parent]), edited))).warnings("set")).toContain(
      `${B}/${r1}, because the account is suspended`,
    );
    await stack.up(covering({ ...inOus([parent]), parameterOverrides: { Size: "large" } }, edited));
    await expectSettled();
    expect((await stack.fails.destroy()).errors("all")).toMatch(
      new RegExp(`${B}/${r1}: the account is suspended\n.*retainStacks: true`),
    );
    const handle = set();
    await catchUp();
    await stack.up(covering({ ...inOus([parent]), parameterOverrides: { Size: "large" }, retainStacks: true }, edited));
    await stack.destroy();
    expect(handle.retainedStacks().map(({ account }) => account)).toEqual([B]);
  });

  test("accounts that join or leave an OU cause no diff, except to give a newcomer its overrides once", async () => {
    const { stack, parent, other, org, expectSettled, set, outputs } = inOrganization(world);
    await stack.up(covering({ ...inOus([parent]), parameterOverrides: { Size: "large" } }, AUTO_DEPLOYED));
    org.moveAccount(A, other);
    await jest.advanceTimersByTimeAsync(MINUTE);
    await expectSettled();
    org.moveAccount(D, parent);
    await jest.advanceTimersByTimeAsync(MINUTE);
    await stack.refresh();
    expect(outputs("all").accounts).toEqual([B, D]);
    await stack.up();
    expect(set().stackInstance(D, r1)!.parameters!.Size).toBe("large");
    await expectSettled();
    await stack.destroy();
  });

  test.each(["INTERSECTION", "DIFFERENCE"])(
    "deleting the last %s resource warns if its OU stays a target",
    async (filter) => {
      const { stack, parent, set } = inOrganization(world);
      await stack.up(covering(inOus([parent], filter, [A]), AUTO_DEPLOYED));
      const result = await stack.up(program(AUTO_DEPLOYED));
      expect(result.output.includes(`accounts that join ${parent}`)).toBe(parent in set().targetedOus());
    },
  );

  test.each(["corrected", "destroyed"])("a region that AWS rejected for an OU can be %s", async (how) => {
    const { stack, parent, set, cfn, expectSettled } = inOrganization(world);
    await stack.up(covering(inOus([parent])));
    await stack.fails.up(covering({ ...inOus([parent]), regions: [r1, r2, "eu-west-9"] }));
    if (how === "corrected") {
      await stack.up(covering(inOus([parent])));
      expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r1]));
      await expectSettled();
    }
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  test("an override edit does not reach an account that has moved to another resource's OU", async () => {
    const { stack, parent, other, org, set, catchUp } = inOrganization(world);
    const group = (ou: string, Size: string) => ({ ...inOus([ou]), parameterOverrides: { Size } });
    const declared = (dev: string) => program(SERVICE_MANAGED, { dev: group(parent, dev), prod: group(other, "prod") });
    await stack.up(declared("dev"));
    org.moveAccount(A, other);
    await stack.refresh();
    await stack.up();
    await catchUp();
    await stack.refresh();
    await stack.up(declared("tiny"));
    expect(set().stackInstance(A, r1)!.parameters!.Size).toBe("prod");
  });

  test("an account that comes back to its OU gets the override edit that it missed", async () => {
    const { stack, parent, other, org, set, expectSettled } = inOrganization(world);
    const declared = (Size: string) => covering({ ...inOus([parent]), parameterOverrides: { Size } });
    await stack.up(declared("small"));
    org.moveAccount(A, other);
    await stack.up(declared("large"));
    await expectSettled();
    org.moveAccount(A, parent);
    await stack.refresh();
    await stack.up();
    expect(set().stackInstance(A, r1)!.parameters!.Size).toBe("large");
  });

  test("an account that is no longer suspended gets an override edit", async () => {
    const { stack, parent, org, set } = inOrganization(world);
    const declared = (version: number, Size: string) =>
      covering(
        { ...inOus([parent], "INTERSECTION", [A, B]), parameterOverrides: { Size } },
        { ...SERVICE_MANAGED, templateBody: template(version) },
      );
    await stack.up(declared(1, "small"));
    org.suspend(B);
    await stack.up(declared(2, "small"));
    org.suspend(B, false);
    await stack.refresh();
    await stack.up(declared(2, "large"));
    expect(set().stackInstance(B, r1)!.parameters!.Size).toBe("large");
  });

  test("what an edit drops stays until its successor is made", async () => {
    const { stack, cfn, set, expectSettled } = setUp(world);
    await stack.up(program({}, { all: { accounts: [A, C] } }));
    const repair = cfn.fail({ account: B });
    for (const continueOnError of [false, true]) {
      await stack.fails.up(program({}, { all: { accounts: [B, C] } }), { continueOnError });
      expect(set().stackInstanceKeys()).toEqual(keys([A, B, C], [r1]));
    }
    repair();
    await stack.up();
    expect(set().stackInstanceKeys()).toEqual(keys([B, C], [r1]));
    await expectSettled();
  });

  test("an account that has always failed holds up no removal", async () => {
    const { stack, cfn, set } = setUp(world);
    cfn.fail({ account: B });
    for (const accounts of [[A], [A, B], [B, C]]) {
      await stack.up(program({ operationPreferences: { failureToleranceCount: 5 } }, { all: { accounts } }));
    }
    expect(set().stackInstanceKeys()).toEqual(keys([B, C], [r1]));
  });

  test("an instance whose OU was narrowed to a child is destroyed after its account moves away", async () => {
    const { stack, parent, child, other, org, cfn, expectSettled } = inOrganization(world);
    await stack.up(covering(inOus([parent])));
    await stack.up(covering(inOus([child])));
    await stack.up(covering({ ...inOus([child]), regions: [r1, r2] }));
    org.moveAccount(B, other);
    await expectSettled();
    await stack.up(covering({ ...inOus([child]), regions: [r1, r2], parameterOverrides: { Size: "large" } }));
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  test("a refresh keeps a resource whose only instance is filed under an OU that it has dropped", async () => {
    const { stack, parent, child, other, org, cfn, expectSettled } = inOrganization(world);
    await stack.up(covering(inOus([parent])));
    await stack.up(covering(inOus([child], "INTERSECTION", [B])));
    org.moveAccount(B, other);
    await expectSettled();
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  test("a UNION account that AWS passes over is mentioned, and is no endless diff", async () => {
    const { stack, child, org, expectSettled } = inOrganization(world);
    const result = await stack.up(covering(inOus([child], "UNION", [org.managementAccount])));
    await expectSettled();
    expect(result.warnings("all")).toContain(org.managementAccount);
  });
});

test("UNION is refused where it would make a whole other OU an auto-deployment target", async () => {
  const { stack, child, set } = inOrganization();
  expect((await stack.fails.up(covering(inOus([child], "UNION", [C]), AUTO_DEPLOYED))).errors("all")).toContain(
    "with auto-deployment on",
  );
  expect(set().operations()).toEqual([]);
});

test("an OU that AWS still auto-deploys to after a partial removal is warned of", async () => {
  const { stack, parent, child } = inOrganization();
  await stack.up(covering(inOus([parent]), AUTO_DEPLOYED));
  expect((await stack.up(covering(inOus([child]), AUTO_DEPLOYED))).warnings("all")).toContain(
    `accounts that join ${parent}`,
  );
});

test("120 OUs go in calls of at most 50", async () => {
  const { stack, org, set } = setUp();
  const ous = Array.from({ length: 120 }, () => org.addOu());
  for (const ou of ous) org.addAccounts(1, ou);
  await stack.up(covering({ ...inOus(ous), operationPreferences: FAST }));
  const handle = set();
  await stack.up(covering({ ...inOus(ous), operationPreferences: FAST, parameterOverrides: { Size: 2 } }));
  await stack.destroy();
  expect(handle.operations().map(({ targets }) => targets.length)).toEqual([50, 50, 20, 50, 50, 20, 50, 50, 20]);
});

test("destroying a 50-account OU at full concurrency takes one round", async () => {
  const { stack, org } = setUp();
  const ou = org.addOu();
  org.addAccounts(50, ou);
  await stack.up(covering(inOus([ou]), { ...SERVICE_MANAGED, operationPreferences: FAST }));
  expect((await stack.destroy()).elapsedMs).toBeLessThan(18_000);
});

test("an empty list covers nothing, where an omitted one means the caller's account and the set's region", async () => {
  const { stack, set, outputs } = setUp();
  await stack.up(program({ region: r2 }, { none: { accounts: [] }, nowhere: { regions: [] } }));
  expect(set().stackInstanceKeys()).toEqual([]);
  await stack.up(program({ region: r2 }, { one: {} }));
  expect(set().stackInstanceKeys()).toEqual([`111111111111/${r2}`]);
  expect(outputs("one")).toMatchObject({ accountId: "111111111111", stackSetInstanceRegion: r2 });
});

describe("nothing still declared is deleted", () => {
  test("by a rename, a move between resources or a replacement", async () => {
    const { stack, stackIds, takeOperations } = setUp();
    await stack.up(program({}, { old: { accounts: [A, B] }, single: at(C, r1) }));
    const before = stackIds();
    takeOperations();
    const renamed = await stack.up(program({}, { new: { accounts: [A, B] }, single: at(C, r1) }));
    expect(renamed.warnings("new")).toContain("Adopted 2 instances");
    await stack.up(program({}, { new: { accounts: [A, C] }, single: at(B, r1) }));
    await stack.up({ replace: ["new"] });
    expect(stackIds()).toEqual(before);
    expect(takeOperations()).toEqual([]);
  });

  test("and an instance that moves takes its new resource's overrides, or none", async () => {
    const { stack, set, expectSettled } = setUp();
    const large = { parameterOverrides: { Size: "large" } };
    await stack.up(program({}, { plain: { accounts: [A] }, large: { accounts: [B], ...large } }));
    await stack.up(program({}, { plain: { accounts: [B] }, large: { accounts: [A], ...large } }));
    expect(
      set()
        .stackInstances()
        .map(({ account, parameters }) => [account, parameters!.Size])
        .sort(),
    ).toEqual([
      [A, "large"],
      [B, "small"],
    ]);
    await expectSettled();
  });

  test("by a run that targets only the resource that gives it up", async () => {
    const { stack, set } = setUp();
    await stack.up(program({}, { giver: { accounts: [A, B] }, taker: { accounts: [C] } }));
    const moved = program({}, { giver: { accounts: [A] }, taker: { accounts: [B, C] } });
    expect((await stack.fails.up(moved, { target: ["giver"] })).errors()).toContain("for taker");
    expect(set().stackInstanceKeys()).toEqual(keys([A, B, C], [r1]));
  });

  test.each(["an apply", "a late constructor"])("when it moves to a resource in %s", async (how) => {
    const { stack, expectSettled, takeOperations } = setUp();
    await stack.up(program({}, { giver: { accounts: [A, B, C] } }));
    takeOperations();
    await stack.up(async ({ orderly, sleep }) => {
      const stackSet = new orderly.StackSet("set", { name: "baseline", templateBody: template() });
      const giver = new orderly.StackInstances("giver", { stackSet, accounts: [A] });
      const take = () => void new orderly.StackSetInstance("taker", { stackSet, accountId: B });
      if (how === "an apply") giver.stackSetId.apply(take);
      else await sleep(10 * MINUTE).then(take);
    });
    expect(takeOperations()).toEqual([["Delete", keys([C], [r1])]]);
    await expectSettled();
  });

  test("by a program that throws between two constructors", async () => {
    const { stack, takeOperations } = setUp();
    await stack.up(program({}, { giver: { accounts: [A, B] } }));
    takeOperations();
    await stack.fails.up(async (libraries) => {
      program({}, { giver: { accounts: [A] } })(libraries);
      await libraries.sleep(10 * MINUTE);
      throw new Error("before the taker");
    });
    expect(takeOperations()).toEqual([]);
  });

  test("when the run's list of declarations has gone", async () => {
    const { stack, takeOperations } = setUp();
    await stack.up(program({}, { giver: { accounts: [A, B] } }));
    takeOperations();
    const result = await stack.fails.up(async (libraries) => {
      program({}, { giver: { accounts: [A] } })(libraries);
      await libraries.sleep(MINUTE);
      rmSync(libraries.require(require.resolve("../../../provider/program/claims")).claimsFile());
    });
    expect([result.errors(), takeOperations()]).toEqual([expect.stringContaining("TMPDIR"), []]);
  });

  test("by a destroy that leaves a protected resource which declares it too", async () => {
    const { stack, set } = setUp();
    await stack.up(program({}, { all: { accounts: [A, B] }, kept: at(B, r1, { options: { protect: true } }) }));
    await stack.destroy({ runProgram: true, excludeProtected: true });
    expect(set().stackInstanceKeys()).toEqual(keys([B], [r1]));
  });

  test("and a destroy that runs the program deletes what two resources declare", async () => {
    const { stack, cfn } = setUp();
    await stack.up(program({}, { all: { accounts: [A, B] }, also: at(B, r1) }));
    await stack.destroy({ runProgram: true });
    expect(cfn.stackSets()).toEqual([]);
  });

  test("and a move whose taker is excluded and then dropped leaves nothing to block a destroy", async () => {
    const { stack, cfn } = setUp();
    await stack.up(program({}, { giver: { accounts: [A, B] } }));
    await stack.fails.up(program({}, { giver: { accounts: [A] }, taker: at(B, r1) }), { exclude: ["taker"] });
    await stack.up(program({}, { giver: { accounts: [A] } }));
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  test("protect refuses an edit that drops a region, and retainOnDelete keeps its stacks", async () => {
    const { stack, set } = setUp();
    const inRegions = (regions: string[], options: object) => program({}, { all: { accounts: [A], regions, options } });
    await stack.up(inRegions([r1, r2], { protect: true }));
    expect((await stack.fails.preview(inRegions([r1, r3], { protect: true }))).output).toContain("protected");
    await stack.up(inRegions([r1, r2], { retainOnDelete: true }));
    await stack.up(inRegions([r1, r3], { retainOnDelete: true }));
    expect(set().stackInstanceKeys()).toEqual(keys([A], [r1, r2, r3]));
  });

  test("deletedWith cannot name the set", async () => {
    const result = await setUp().stack.fails.preview(({ orderly }) => {
      const stackSet = new orderly.StackSet("set", { templateBody: template() });
      new orderly.StackSetInstance("one", { stackSet }, { deletedWith: stackSet });
    });
    expect(result.output).toContain("deletedWith cannot name a StackSet");
  });

  test("and that replacement is not taken for a reason to delete it ahead of another resource's", async () => {
    const { stack, cfn } = setUp();
    const declared =
      (accounts: string[], withTaker: boolean) =>
      ({ orderly }) => {
        const source = new orderly.StackSet("source", { templateBody: template() }, { deleteBeforeReplace: true });
        const stackSet = new orderly.StackSet("set", { name: "baseline", templateBody: template() });
        const giver = new orderly.StackInstances("giver", {
          stackSet,
          accounts,
          parameterOverrides: { Size: source.name },
        });
        if (withTaker) new orderly.StackSetInstance("taker", { stackSet, accountId: giver.stackSetId.apply(() => C) });
      };
    await stack.up(declared([A, B], false));
    await stack.up(declared([A], true));
    const { stackId } = cfn.stackSet("baseline").stackInstance(A, r1)!;
    await stack.up({ replace: ["source"] });
    expect(cfn.stackSet("baseline").stackInstance(A, r1)!.stackId).toBe(stackId);
  });

  test("yet instances of another set, which is still being made, hold nothing up", async () => {
    const { stack, cfn } = setUp();
    await stack.up(program({}, { all: { accounts: [A, B] } }));
    await stack.up(({ orderly }) => {
      const stackSet = new orderly.StackSet("set", { name: "baseline", templateBody: template() });
      const all = new orderly.StackInstances("all", { stackSet, accounts: [A] });
      const later = new orderly.StackSet("later", { templateBody: template() }, { dependsOn: [all] });
      new orderly.StackInstances("others", { stackSet: later, accounts: [A, B] });
    });
    expect(cfn.stackSet("baseline").stackInstanceKeys()).toEqual(keys([A], [r1]));
  });

  test("and another Pulumi stack's instances in the same OU are neither read nor removed", async () => {
    const { stack, sim, parent, set, outputs } = inOrganization();
    await stack.up(covering(inOus([parent], "INTERSECTION", [A])));
    await new ModelStack(sim).up(onlyInstances({ theirs: inOus([parent], "DIFFERENCE", [A]) }));
    await stack.refresh();
    expect(outputs("all").accounts).toEqual([A]);
    expect((await stack.fails.destroy()).errors("set")).toContain(`it still has 1 instance (${B}/${r1})`);
    expect(set().stackInstanceKeys()).toEqual(keys([B], [r1]));
  });

  test("when an addition fails, nor is what it replaces, until a later up succeeds", async () => {
    const { stack, cfn, set } = setUp();
    await stack.up(program({}, { all: { accounts: [A] } }));
    const repair = cfn.fail({ account: B });
    await stack.fails.up(program({}, { all: { accounts: [B] } }));
    expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r1]));
    repair();
    await stack.up(program({}, { all: { accounts: [C] } }));
    expect(set().stackInstanceKeys()).toEqual(keys([C], [r1]));
  });
});

test("StackSetDeployment declares a set and its groups, and a target moves between groups with its stack", async () => {
  const { stack, set, stackIds } = setUp();
  const deployment =
    (groups: object) =>
    ({ orderly }) =>
      void new orderly.StackSetDeployment("audit", { templateBody: template(), operationPreferences: FAST, groups });
  const large = { regions: [r1, r2], parameterOverrides: { Size: "large" } };
  await stack.up(deployment({ test: { accounts: [A, B], regions: [r1] }, production: { accounts: [C], ...large } }));
  const before = stackIds();
  expect(Object.keys(stack.state()).sort()).toEqual(["audit", "audit-production", "audit-test"]);
  await stack.up(deployment({ staging: { accounts: [A], regions: [r1] }, production: { accounts: [B, C], ...large } }));
  expect(stackIds()).toEqual({ ...before, [`${B}/${r2}`]: expect.any(String) });
  expect(set().stackInstance(B, r1)!.parameters!.Size).toBe("large");
  expect(
    set()
      .operations()
      .every(({ preferences }) => preferences.MaxConcurrentPercentage === 100),
  ).toBe(true);
});

test("a listed account that is outside the OUs is warned of, and gets its instance once it joins them", async () => {
  const { stack, parent, root, org, set, expectSettled } = inOrganization();
  expect((await stack.up(covering(inOus([parent], "INTERSECTION", [A, C])))).warnings("all")).toContain(
    `no instance for ${C}`,
  );
  await expectSettled();
  org.moveAccount(C, parent);
  await stack.refresh();
  await stack.up();
  expect(set().stackInstanceKeys()).toEqual(keys([A, C], [r1]));

  await stack.up(covering(inOus([root], "INTERSECTION", [A, org.managementAccount])));
  await expectSettled();
});

test("an account that moves between two resources' OUs takes the overrides of its new one, for good", async () => {
  const { stack, parent, other, org, set, expectSettled } = inOrganization();
  const group = (ou: string, Size: string) => ({ ...inOus([ou]), parameterOverrides: { Size } });
  await stack.up(program(SERVICE_MANAGED, { dev: group(parent, "dev"), prod: group(other, "prod") }));
  org.moveAccount(A, other);
  await stack.refresh();
  await stack.up();
  expect(set().stackInstance(A, r1)!.parameters!.Size).toBe("prod");
  await expectSettled();
});

test("two resources that give one instance different overrides are refused at preview", async () => {
  const { stack } = setUp();
  const result = await stack.fails.preview(
    program({}, { all: { accounts: [A, B] }, special: at(A, r1, { parameterOverrides: { Size: "large" } }) }),
  );
  expect(result.errors()).toMatch(/parameterOverrides: differs from that of "(all|special)"/);
});

test.each<[string, string, (secret: unknown) => object]>([
  ["StackInstances", A, (account) => ({ deploymentTargets: { accounts: [account] } })],
  ["StackSetInstance", A, (account) => ({ deploymentTargets: { accounts: [account] } })],
  ["StackSetInstance", r2, (region) => ({ region })],
  ["StackSetInstance", r3, (stackSetInstanceRegion) => ({ stackSetInstanceRegion })],
])("a %s keeps its secret target %s out of plain state", async (Class, value, targets) => {
  const { stack } = setUp();
  await stack.up(({ orderly, pulumi }) => {
    const stackSet = new orderly.StackSet("set", { name: "baseline", templateBody: template() });
    new orderly[Class]("one", { stackSet, ...targets(pulumi.secret(value)) });
  });
  expect(stack.stateText()).not.toContain(value);
  expect((await stack.preview()).changes).toEqual({});
});

test.each(["StackInstances", "StackSetInstance"])("a %s keeps a secret OU out of plain state", async (Class) => {
  const { stack, parent } = inOrganization();
  await stack.up(({ orderly, pulumi }) => {
    const stackSet = new orderly.StackSet("set", { name: "baseline", templateBody: template(), ...SERVICE_MANAGED });
    new orderly[Class]("one", { stackSet, ...inOus([pulumi.secret(parent)]) });
  });
  expect(stack.stateText()).not.toContain(parent);
});

test("the root and an OU with different overrides are refused at preview", async () => {
  const { stack, root, other } = inOrganization();
  const group = (ou: string, Size: string) => ({ ...inOus([ou]), parameterOverrides: { Size } });
  const result = await stack.fails.preview(
    program(SERVICE_MANAGED, { all: group(root, "small"), prod: group(other, "large") }),
  );
  expect(result.errors()).toMatch(/parameterOverrides: differs from that of "(all|prod)", which covers/);
});
