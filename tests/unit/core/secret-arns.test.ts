// AWS repeats an ARN's account and name alone, and in ARNs of other kinds.
import { learnSecrets, redact } from "../../../provider/host/engine/secrets";
import { AwsError } from "../../simulator";
import { A, at, B, onlyInstances, program, r1, setUp, template } from "../stack-sets/setup";

describe("in a message", () => {
  const UUID = "0f6a2c1e-1111-4222-8333-444455556666";
  const secrets = [
    "arn:aws:iam::987654321098:role/service-role/FalconAdmin",
    "arn:aws:iam::987654321098:role/deploy",
    "arn:aws:iam::987654321098:role/ci",
    `arn:aws:cloudformation:eu-west-1:987654321098:stackset/audit:${UUID}`,
    "arn:aws:lambda:eu-west-1:987654321098:function:rotate-keys:1",
    "arn:aws:s3:::falcon.data/*",
  ];
  beforeAll(() => learnSecrets({ secrets }, [["secrets"]]));

  test.each([
    [`on resource: ${secrets[0]}.`, "on resource: [secret]."],
    ["arn:aws:sts::987654321098:assumed-role/deploy/me", "arn:aws:sts::[secret]:assumed-role/[secret]/me"],
    ["assumed-role/ci/me", "assumed-role/[secret]/me"],
    ["Account 987654321098 does not trust FalconAdmin.", "Account [secret] does not trust [secret]."],
    ["trust relationship to Role 'deploy'", "trust relationship to Role '[secret]'"],
    ["StackSet audit not found", "StackSet [secret] not found"],
    [`stack/StackSet-audit-7/1 of audit:${UUID}`, "stack/StackSet-[secret]-7/1 of [secret]:[secret]"],
    ["rotate-keys cannot read falcon.data", "[secret] cannot read [secret]"],
  ])("%j is shown as %j", (text, shown) => expect(redact(text)).toBe(shown));

  test.each([
    "first deploy that one, then audit it in ci",
    "the role deployer and role/deployment",
    "the aws iam role, a service-role, a function and a stackset in eu-west-1",
    "version '1' of \"*\", falconXdata and 19876543210980",
  ])("%j is left alone", (text) => expect(redact(text)).toBe(text));
});

test("a secret role is not named by a refusal of its session", async () => {
  const { stack, sim } = setUp();
  const refusal = `User: arn:aws:sts::${B}:assumed-role/falcon/x is not authorized to perform: CreateStackSet`;
  sim.inject({ action: "CreateStackSet", fault: new AwsError("AccessDenied", refusal, 403) });
  const result = await stack.fails.up((libraries) => {
    const roleArn = libraries.pulumi.secret(`arn:aws:iam::${B}:role/falcon`);
    program({ aws: { assumeRoles: [{ roleArn }] } })(libraries);
  });
  expect(result.errors("set")).toContain("User: arn:aws:sts::[secret]:assumed-role/[secret]/");
});

test("a secret administration role is not named by an instance's failure, and spoils no id", async () => {
  const { stack, cfn } = setUp();
  cfn.fail({ account: A, reason: "Account should have 'Execution' role that trusts Role 'baseline'." });
  const declared = (libraries) => {
    const administrationRoleArn = libraries.pulumi.secret("arn:aws:iam::111111111111:role/baseline");
    program({ administrationRoleArn }, { one: at(A, r1) })(libraries);
  };
  const results = [await stack.fails.up(declared), await stack.fails.up()];
  for (const result of results) expect(result.errors("one")).toContain("trusts Role '[secret]'");
  await stack.refresh({ target: ["one"] });
  expect(stack.stateText()).not.toContain("Role 'baseline'");
  expect([stack.state().set.id, stack.state().one.id]).toEqual(["baseline", `baseline,${A},${r1}`]);
});

test.each(["StackSetARN", "StackSetId"])("a set's name is in no error or state, given its secret %s", async (form) => {
  const { stack, cfn, set } = setUp();
  cfn.call("CreateStackSet", { StackSetName: "falcon", TemplateBody: template() });
  const reference = (cfn.call("DescribeStackSet", { StackSetName: "falcon" }) as any).StackSet[form];
  cfn.fail({ times: 1, reason: "Stack StackSet-falcon-1 already exists" });
  const failed = await stack.fails.up((libraries) =>
    onlyInstances({ one: at(A, r1, { stackSetName: libraries.pulumi.secret(reference) }) })(libraries),
  );
  expect(failed.errors("one")).toContain("Stack StackSet-[secret]-1 already exists");
  await stack.up();
  expect(stack.state().one.id).toBe(`[secret],${A},${r1}`);
  expect(stack.stateText()).not.toContain("falcon");
  const handle = set();
  await stack.destroy();
  expect(handle.stackInstanceKeys()).toEqual([]);
});

test("a secret ARN that holds the word of the mask leaves the mask whole", () => {
  learnSecrets({ values: ["arn:aws:ssm:eu-west-1:987654321098:parameter/shop/secret", "hunter2"] }, [["values"]]);
  expect(redact("hunter2 is not in shop/secret")).toBe("[secret] is not in shop/[secret]");
});
