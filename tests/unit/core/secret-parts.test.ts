// A secret that is only a part of an input, and the names, ids, outputs and messages that come from one.
import { learnSecrets, maskValues, redact } from "../../../provider/host/engine/secrets";
import { AwsError, Simulator } from "../../simulator";
import { ModelStack } from "../../support/model-engine";
import { desks } from "../appstream-fleet/setup";
import { web } from "../auto-scaling-group/support";
import { A, at, program, r1, setUp } from "../stack-sets/setup";

const maskValue = (text: string, value: string, mask: string) => maskValues(text, new Map([[value, mask]]));

const templateWith = (Value: unknown) => ({
  AWSTemplateFormatVersion: "2010-09-09",
  Resources: { Marker: { Type: "AWS::SSM::Parameter", Properties: { Type: "String", Value } } },
});
const inJson = (value: unknown) => JSON.stringify(templateWith(value));

describe("in a message", () => {
  test.each([
    ["a value of a JSON document", inJson("s3cr3t-Pa55"), "s3cr3t-Pa55"],
    ["a plain word", inJson("swordfish"), "swordfish"],
    ["a number", inJson(73519046), "73519046"],
    ["a phrase", inJson("correct horse battery"), "correct horse battery"],
    ["a value that JSON escapes", inJson('a"b\\c-9'), 'a"b\\c-9'],
    ["a value as a service escapes it", inJson('a"b\\c-9'), 'a\\"b\\\\c-9'],
    ["a value in a URL's encoding", inJson("p@ss/w0rd"), "p%40ss%2Fw0rd"],
    ["a value in base64", inJson("s3cr3t-Pa55"), btoa("s3cr3t-Pa55")],
    ["a value in lower case", inJson("Falcon-Data"), "falcon-data"],
    ["a value of a document within the document", inJson(JSON.stringify({ token: "swordfish" })), "swordfish"],
    ["the text between Fn::Sub's variables", inJson({ "Fn::Sub": "${AWS::Region}-tiger-lily" }), "tiger-lily"],
    ["a tagged value of YAML", "Resources:\n  A:\n    Value: !Base64 swordfish\n", "swordfish"],
    ["a value of YAML that has an error", "A: [1,\nB: swordfish\nB: }", "swordfish"],
    ["a token in a script", "#!/bin/sh\ncurl -H 'Key: tok_81fa' localhost", "tok_81fa"],
    ["a setting in a connection string", "host=db;password=swordfish", "swordfish"],
    ["the password in a URL", "postgres://admin:swordfish@db/main", "swordfish"],
  ])("%s is masked", (_, secret, quoted) => {
    expect(maskValue(`Value '${quoted}' is invalid`, secret, "[x]")).toBe("Value '[x]' is invalid");
  });

  test("what says where and why a secret template failed is left alone", () => {
    const reason = "ResourceLogicalId:Marker, ResourceType:AWS::SSM::Parameter, Value is no String in eu-west-1: cats";
    expect(maskValue(reason, inJson([{ Ref: "Marker" }, "eu-west-1", "cat", "ats"]), "[x]")).toBe(reason);
  });

  test("secrets that overlap become one mask, and masking again changes nothing", () => {
    learnSecrets(["abc-123-def", "123-def-456", "cret"]);
    expect(redact(redact("in abc-123-def-456."))).toBe("in [secret].");
  });

  test("a document that is too deep to read is still masked", () => {
    const secret = `${"[".repeat(20_000)}"s3cr3t-Pa55"${"]".repeat(20_000)}`;
    expect(maskValue("not s3cr3t-Pa55", secret, "[x]")).toBe("not [x]");
  });
});

describe.each([
  ["pulumi.jsonStringify", (pulumi) => pulumi.jsonStringify(templateWith(pulumi.secret("s3cr3t-Pa55")))],
  ["an object", (pulumi) => templateWith(pulumi.secret("s3cr3t-Pa55"))],
  [
    "pulumi.interpolate",
    (pulumi) =>
      pulumi.interpolate`Resources:\n  Marker:\n    Type: AWS::SSM::Parameter\n    Properties: { Value: ${pulumi.secret("s3cr3t-Pa55")} }`,
  ],
])("a secret put in a template by %s", (_, templateBy) => {
  const instances = { one: at(A, r1) };
  const declared = (libraries) => program({ templateBody: templateBy(libraries.pulumi) }, instances)(libraries);

  test.each([
    ["one", undefined],
    ["set", program({}, instances)],
  ])("is masked where %j fails, and stored only encrypted", async (failing, before) => {
    const { stack, cfn } = setUp();
    if (before) await stack.up(before);
    cfn.fail({ reason: "Marker: the value s3cr3t-Pa55 is invalid" });
    const failed = await stack.fails.up(declared);
    expect(failed.errors(failing)).toContain("Marker: the value [secret] is invalid");
    const leaks = ({ diagnostics }) => (JSON.stringify(diagnostics) + stack.stateText()).match(/.{0,40}s3cr3t/g);
    expect(leaks(failed)).toBeNull();
    expect(leaks(await stack.refresh({ target: [failing] }))).toBeNull();
    expect(leaks(await stack.refresh())).toBeNull();
    expect(stack.state().set.inputs.templateBody).toEqual({ secret: expect.stringContaining("s3cr3t-Pa55") });
  });
});

describe("what is made of a secret", () => {
  test.each(["falcon-", "zq"])("a group's name, from the prefix %j", async (prefix) => {
    const stack = new ModelStack(new Simulator());
    await stack.up((libraries) => web({ name: undefined, namePrefix: libraries.pulumi.secret(prefix) })(libraries));
    for (const run of [stack.up, stack.refresh, stack.up]) {
      expect((await run()).changes).toEqual({});
      const { id, inputs, outputs } = stack.state().web;
      const encrypted = { secret: expect.stringContaining(prefix) };
      expect([id, inputs.name, outputs.name, outputs.arn]).toEqual(["[secret]", encrypted, encrypted, encrypted]);
      expect(stack.stateText()).not.toContain(prefix);
    }
    await stack.destroy();
  });

  test("the region, and the ARN and id that hold it, from secret config", async () => {
    const { stack } = setUp({}, { config: { "aws:region": { secret: "ap-south-1" } } });
    await stack.up(program({}, { one: { accountId: A } }));
    expect(stack.state().set.outputs).toMatchObject({
      region: { secret: "ap-south-1" },
      arn: { secret: expect.stringContaining(":ap-south-1:") },
    });
    expect(stack.stateText().match(/.{0,60}ap-south-1/g)).toBeNull();
  });

  test("an instance's stack id, from its set's name", async () => {
    const { stack, outputs } = setUp();
    await stack.up((libraries) => program({ name: libraries.pulumi.secret("falcon") }, { one: at(A, r1) })(libraries));
    expect(outputs("one").stackId).toEqual({ secret: expect.stringContaining("StackSet-falcon-") });
    expect(stack.stateText()).not.toContain("falcon");
  });

  test("the error of a resource that does not hold the secret", async () => {
    const { stack, sim } = setUp();
    sim.inject({ action: "CreateFleet", fault: new AwsError("AccessDeniedException", "Denied by s3cr3t-Pa55", 403) });
    const result = await stack.fails.up((libraries) => {
      const { pulumi, orderly } = libraries;
      const templateBody = pulumi.jsonStringify(templateWith(pulumi.secret("s3cr3t-Pa55")));
      desks({}, { dependsOn: new orderly.StackSet("set", { templateBody }) })(libraries);
    });
    expect(result.errors("desks")).toContain("Denied by [secret]");
    expect(result.output + stack.stateText()).not.toContain("s3cr3t");
    expect(stack.state().set.outputs.templateBody.secret).toContain("s3cr3t-Pa55");
  });

  test("but not a name that a secret template only repeats", async () => {
    const { stack, outputs } = setUp();
    await stack.up((libraries) =>
      program({ templateBody: libraries.pulumi.secret(inJson("baseline")) }, { one: at(A, r1) })(libraries),
    );
    expect([stack.state().set.id, stack.state().one.id]).toEqual(["baseline", `baseline,${A},${r1}`]);
    expect([typeof outputs("set").arn, typeof outputs("one").stackId]).toEqual(["string", "string"]);
  });
});

test("a part of one value does not break up another", () => {
  const values = ["arn:aws:iam::111122223333:role/deploy", "111122223333-swordfish"];
  const masks = new Map(values.map((value) => [value, "[x]"]));
  expect(maskValues("Value 111122223333-swordfish is invalid", masks)).toBe("Value [x] is invalid");
});
