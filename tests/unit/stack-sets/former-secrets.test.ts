// AWS goes on giving an instance's reason after the secret that it quotes has left the program.
import { A, at, program, r1, setUp } from "./setup";

describe.each([
  ["a single instance", at(A, r1)],
  ["several", { accounts: [A], regions: [r1] }],
])("in the failure of %s", (_, args) => {
  test.each([
    ["fails the update", undefined],
    ["is tolerated", { failureToleranceCount: 1 }],
  ])("that %s, a former secret stays masked, and leaves state once all is well", async (_, operationPreferences) => {
    const { stack, cfn, outputs, expectSettled } = setUp();
    const withPassword = (Password: unknown) =>
      program({}, { one: { ...args, operationPreferences, parameterOverrides: { Password } } });
    await stack.up((libraries) => withPassword(libraries.pulumi.secret("swordfish"))(libraries));
    cfn.fail({ account: A, reason: "Cannot change the password from swordfish", times: 2 });
    const update = () => (operationPreferences ? stack : stack.fails).up(withPassword("plain"));
    for (const run of [update, () => stack.refresh(), update, () => stack.refresh()]) {
      const { diagnostics } = await run();
      expect(JSON.stringify(diagnostics) + stack.stateText()).not.toContain("swordfish");
    }
    expect(JSON.stringify(outputs("one").failedInstances)).toContain("password from [secret]");
    await stack.up();
    expect(JSON.stringify(stack.state().one)).not.toContain("swordfish");
    await expectSettled();
  });
});
