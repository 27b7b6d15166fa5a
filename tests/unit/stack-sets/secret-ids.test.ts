// The engine never encrypts an id, so what is secret in one is masked, and nothing else.
import { A, at, onlyInstances, program, r1, r2, setUp, template } from "./setup";

test("an id stays whole when it only happens to hold a secret override", async () => {
  const { stack } = setUp();
  await stack.up((libraries) => {
    const parameterOverrides = { Password: libraries.pulumi.secret("base"), Size: libraries.pulumi.secret("east") };
    const instances = { one: at(A, r1, { parameterOverrides }), all: { regions: [r2], parameterOverrides } };
    program({}, instances)(libraries);
  });
  expect([stack.state().one.id, stack.state().all.id]).toEqual([`baseline,${A},${r1}`, "baseline,SELF,"]);
});

test.each([
  ["stackSetName", (secret) => at(A, r1, { stackSetName: secret("baseline") }), `[secret],${A},${r1}`],
  ["stackSetName of several", (secret) => ({ accounts: [A], stackSetName: secret("baseline") }), "[secret],SELF,"],
  ["accountId", (secret) => at(secret(A), r1), `baseline,[secret],${r1}`],
  ["deploymentTargets", (secret) => ({ deploymentTargets: { accounts: [secret(A)] } }), "baseline,[secret],us-east-1"],
  ["stackSetInstanceRegion", (secret) => at(A, secret(r2)), `baseline,${A},[secret]`],
  ["region", (secret) => ({ accountId: A, region: secret(r2) }), `baseline,${A},[secret]`],
])("a secret %s is masked in the id", async (_, argsWith, id) => {
  const { stack, cfn } = setUp();
  cfn.call("CreateStackSet", { StackSetName: "baseline", TemplateBody: template() });
  await stack.up((libraries) => onlyInstances({ one: argsWith(libraries.pulumi.secret) })(libraries));
  expect(stack.state().one.id).toBe(id);
});
