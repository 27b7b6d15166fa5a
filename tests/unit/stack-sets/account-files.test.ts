import { A, at, AUTO_DEPLOYED, B, C, covering, D, inOrganization, keys, MINUTE, program, r1, r2 } from "./setup";
import { setUp, template, WORLDS } from "./setup";

describe.each(WORLDS)("%s", (_, world) => {
  test("two resources that read one accountsUrl do not block a neighbour's removal", async () => {
    const { stack, cfn, set } = setUp(world);
    const deploymentTargets = { accountsUrl: cfn.putObject("s3://lists/all.csv", A) };
    const files = { one: { regions: [r1], deploymentTargets }, two: { regions: [r2], deploymentTargets } };
    await stack.up(program({}, { ...files, extra: { accounts: [C], regions: [r1, r2] } }));
    await stack.up(program({}, files));
    expect(set().stackInstanceKeys()).toEqual(keys([A], [r1, r2]));
  });

  test("what another set learnt from an accountsUrl does not decide what this set's resource claims", async () => {
    const { stack, cfn } = setUp(world);
    const deploymentTargets = { accountsUrl: cfn.putObject("s3://lists/all.csv", A) };
    const declared =
      (...names: string[]) =>
      ({ orderly }) => {
        const first = new orderly.StackSet("first", { name: "first", templateBody: template() });
        const second = new orderly.StackSet("second", { name: "second", templateBody: template() });
        const early = new orderly.StackInstances("early", { stackSet: first, deploymentTargets });
        if (names.includes("late"))
          new orderly.StackInstances("late", { stackSet: second, deploymentTargets }, { dependsOn: [early] });
        if (names.includes("extra")) new orderly.StackInstances("extra", { stackSet: second, accounts: [B] });
      };
    await stack.up(declared("extra"));
    cfn.putObject("s3://lists/all.csv", `${A},${B}`);
    await stack.up(declared("extra", "late"));
    expect(stack.state().late.outputs.accounts).toEqual([A, B]);
    await stack.up(declared("late"));
    expect(cfn.stackSet("second").stackInstanceKeys()).toEqual(keys([A, B], [r1]));
  });

  test.each(["corrected", "destroyed"])("an accountsUrl that AWS rejected can be %s", async (how) => {
    const { stack, cfn, set } = setUp(world);
    const from = (accountsUrl: string) =>
      program({}, { beside: at(C, r1), all: { regions: [r1], deploymentTargets: { accountsUrl } } });
    await stack.up(program({}, { beside: at(C, r1) }));
    await stack.fails.up(from("s3://lists/typo.csv"));
    await stack.fails.up();
    if (how === "corrected") {
      await stack.up(from(cfn.putObject("s3://lists/real.csv", A)));
      expect(set().stackInstanceKeys()).toEqual(keys([A, C], [r1]));
    }
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  test.each(["widened", "destroyed"])("an accountsUrl whose create timed out can be %s", async (how) => {
    const { stack, cfn, set } = setUp(world);
    const deploymentTargets = { accountsUrl: cfn.putObject("s3://lists/all.csv", `${A},${B}`) };
    const options = { customTimeouts: { create: "5s" } };
    await stack.fails.up(program({}, { all: { regions: [r1], deploymentTargets, options } }));
    if (how === "widened") {
      await stack.up(program({}, { all: { regions: [r1, r2], deploymentTargets } }));
      expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r1, r2]));
    }
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  function lessFile(organizationalUnitIds: string[], accountsUrl: string, regions = [r1]) {
    const deploymentTargets = { organizationalUnitIds, accountFilterType: "DIFFERENCE", accountsUrl };
    return covering({ deploymentTargets, regions }, AUTO_DEPLOYED);
  }

  test("an OU less an accountsUrl covers an account that auto-deployment adds, and never an exempt one", async () => {
    const { stack, cfn, parent, org, set, expectSettled } = inOrganization(world);
    const exempt = cfn.putObject("s3://lists/exempt.csv", B);
    await stack.up(lessFile([parent], exempt));
    org.moveAccount(D, parent);
    await jest.advanceTimersByTimeAsync(MINUTE);
    await expectSettled();
    await stack.up(lessFile([parent], exempt, [r1, r2]));
    expect(set().stackInstanceKeys()).toEqual(keys([A, D], [r1, r2]));
    await stack.destroy();
    expect(cfn.stackSets()).toEqual([]);
  });

  test("an OU less an accountsUrl deploys with no Organizations access, and says what it will miss", async () => {
    const { stack, cfn, parent, org, set } = inOrganization(world);
    org.denyReads = true;
    const result = await stack.up(lessFile([parent], cfn.putObject("s3://lists/exempt.csv", B)));
    expect(result.warnings("all")).toContain("Without organizations:ListChildren");
    expect(set().stackInstanceKeys()).toEqual(keys([A], [r1]));
  });
});
