import { A, B, C, keys, program, r1, r2, setUp, template, WORLDS } from "./setup";

describe.each(WORLDS)("%s", (_, world) => {
  test("two resources that read one accountsUrl do not block a neighbour's removal", async () => {
    const { stack, cfn, set } = setUp(world);
    const deploymentTargets = { accountsUrl: cfn.putObject("s3://lists/all.csv", A) };
    const files = { one: { regions: [r1], deploymentTargets }, two: { regions: [r2], deploymentTargets } };
    await stack.up(program({}, { ...files, extra: { accounts: [C], regions: [r1, r2] } }));
    await stack.up(program({}, files));
    expect(set().cellKeys()).toEqual(keys([A], [r1, r2]));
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
    expect(cfn.stackSet("second").cellKeys()).toEqual(keys([A, B], [r1]));
  });
});
