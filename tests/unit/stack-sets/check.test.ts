import YAML from "yaml";
import { A, at, B, inOus, program, r1, r2, SERVICE_MANAGED, setUp, template } from "./setup";

const OU = "ou-root-00000001";
const withValue = (value: string) => `Resources:\n  R:\n    Type: T\n    Properties:\n      V: ${value}\n`;

test("reformatting starts no rollout, and a change of meaning sends the user's own text", async () => {
  const { stack, set } = setUp();
  await stack.up(program({ templateBody: `\uFEFF${template()}` }));
  for (const templateBody of [template().replaceAll("\n", "\r\n"), YAML.parse(template())]) {
    expect((await stack.up(program({ templateBody }))).changes).toEqual({});
  }
  const edited = `# Näst\r\n${template(2).replaceAll("\n", "\r\n")}`;
  await stack.up(program({ templateBody: edited }));
  expect(set().definition().template).toBe(edited);
});

test("an object template may hold outputs that are unknown at preview", async () => {
  const { stack, cfn } = setUp();
  await stack.preview(({ orderly }) => {
    const first = new orderly.StackSet("first", { templateBody: template() });
    const stackSet = new orderly.StackSet("set", {
      name: "baseline",
      templateBody: { Resources: { R: { Type: "AWS::SNS::Topic", Metadata: first.arn } } },
    });
    new orderly.StackInstances("all", { stackSet, accounts: [first.stackSetId.apply(() => A)] });
  });
  await stack.up();
  expect(cfn.stackSet("baseline").definition().template).toContain('"Metadata":"arn:aws:cloudformation');
});

const needing =
  "Parameters:\n  Need: { Type: String }\n  Empty: { Type: String, Default: '' }\n  Off: { Type: String, Default: false }\n";

test.each<[string, object, RegExp]>([
  ["a missing parameter", { templateBody: needing + withValue("x") }, /parameters: lacks Need, for which/],
  ["an unknown parameter", { parameters: { Sise: 1 } }, /parameters: has Sise, .* Size, Password/],
  ["a list as a parameter", { parameters: { Size: ["a"] } }, /parameters.Size: .*join a list with commas/],
  ["a mask as a parameter", { parameters: { Password: "****" } }, /parameters.Password: is how AWS hides/],
  ["a long parameter", { parameters: { Size: "å".repeat(2_049) } }, /parameters.Size: .*4,096 bytes/],
  ["a large body", { templateBody: withValue("å".repeat(25_600)) }, /templateBody: is 51\d+ bytes.*templateBucket/],
  ["a body made large by CRLF", { templateBody: withValue("x") + "#\r\n".repeat(20_000) }, /would fit with LF/],
  ["a tab", { templateBody: "Resources:\n\tR: x" }, /templateBody: has a syntax error at line 2, column 1: tab/],
  ["broken JSON", { templateBody: '{\n  "Resources": {\n    "R": 1\n}' }, /templateBody: has a syntax error at line 4/],
  ["UTF-16", { templateBody: Buffer.from(template(), "utf16le").toString() }, /Save it as UTF-8/],
  ["a file name", { templateBody: "baseline.yaml" }, /has no Resources section/],
  ["deep nesting", { templateBody: withValue("[".repeat(300) + "]".repeat(300)) }, /nested more than 200/],
  ["very deep nesting", { templateBody: withValue("[".repeat(20_000) + "]".repeat(20_000)) }, /nested more than 200/],
  ["no template", { templateBody: undefined }, /templateBody: is required, unless templateUrl/],
  ["two templates", { templateUrl: "https://a/b" }, /together with templateUrl/],
  ["a bad name", { name: "my_set" }, /name: must be a letter followed by/],
  ["an empty tag", { tags: { team: "" } }, /tags.team: must have a value/],
  [
    "a role on a service-managed set",
    { ...SERVICE_MANAGED, executionRoleName: "r" },
    /executionRoleName: is chosen by AWS/,
  ],
  ["no auto-deployment", { permissionModel: "SERVICE_MANAGED" }, /autoDeployment: is required/],
  ["a wave with no targets", { rollout: [{ regions: [r1] }] }, /rollout\[0\]: must have one of accounts/],
  [
    "a bake time in days",
    { rollout: [{ accounts: [A], bakeTime: "1d" }] },
    /rollout\[0\].bakeTime: must be a duration/,
  ],
])("a set with %s is refused at preview, with no AWS call", async (_, args, message) => {
  const { stack, sim } = setUp();
  expect((await stack.fails.preview(program(args))).errors("set")).toMatch(message);
  expect(sim.calls).toEqual([]);
});

test.each([
  ["a repeated key", withValue("a\n      V: b"), /a key given twice at line 6, column 7/],
  ["a pasted code fence", "```yaml\n" + withValue("x") + "```", /a Markdown code fence at line 1/],
  ["a no-break space", `Description:\u00a0x\n${withValue("x")}`, /a no-break space .* at line 1, column 12/],
  ["a trailing comma", '{"Resources": {"R": 1,}}', /not valid JSON at line 1, column 23/],
  ["Latin-1 read as UTF-8", Buffer.from(withValue("Malmö"), "latin1").toString(), /not UTF-8 in its file, at line 5/],
  ["a parameter that a macro may supply", `Transform: M\n${needing}`, /parameters: lacks Need/],
])("%s, which CloudFormation might accept, is only warned of", async (_, templateBody, warning) => {
  const { stack } = setUp();
  expect(
    (await stack.preview(program({ templateBody, capabilities: ["CAPABILITY_AUTO_EXPAND"] }))).warnings("set"),
  ).toMatch(warning);
});

test.each<[string, object, RegExp, object?]>([
  ["an account id as a number", { accounts: [12345678901] }, /accounts\[0\]: .*leading zeros/],
  ["both spellings of the region", at(A, r1, { region: r2 }), /region: is another name/],
  [
    "an account and targets",
    { accountId: A, deploymentTargets: { accounts: [B] } },
    /accountId: cannot be given together/,
  ],
  ["empty targets", { deploymentTargets: {} }, /names no targets/],
  [
    "a filter with no OUs",
    { deploymentTargets: { accounts: [A], accountFilterType: "DIFFERENCE" } },
    /no organizationalUnitIds to filter/,
  ],
  ["OUs and accounts with no filter", inOus([OU], undefined, [A]), /Say how they combine/, SERVICE_MANAGED],
  ["OUs on a self-managed set", inOus([OU]), /the stack set is SELF_MANAGED/],
  ["a bare account on a service-managed set", at(A, r1), /must name organizationalUnitIds/, SERVICE_MANAGED],
  ["an override that the template lacks", { parameterOverrides: { Sise: 1 } }, /parameterOverrides: has Sise/],
  ["the other class's input", { retainStacks: true }, /retainStacks: is not an input/],
  [
    "a count and its percentage",
    { operationPreferences: { maxConcurrentCount: 1, maxConcurrentPercentage: 1 } },
    /keep one/,
  ],
  [
    "an import id of another set",
    { options: { import: `other,${A},${r1}` } },
    /stackSetName: differs from the set in the import id/,
  ],
  ["a set that is not ours", { stackSet: { name: "baseline" } }, /stackSet must be a StackSet/],
])("an instance with %s is refused at preview", async (_, args, message, set = {}) => {
  const { stack, sim } = setUp();
  expect((await stack.fails.preview(program(set, { one: args }))).errors()).toMatch(message);
  expect(sim.writes()).toEqual([]);
});
