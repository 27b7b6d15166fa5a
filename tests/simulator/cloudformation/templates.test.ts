import { A, at, create, createSet, describeSet, flip, refused, set, updateSet } from "./spec-kit";

const RESOURCES = "Resources: { Topic: { Type: AWS::SNS::Topic } }";
const declaring = (declaration: string) => `Parameters:\n  P: { ${declaration} }\n${RESOURCES}`;
const given = (ParameterValue: string) => [{ ParameterKey: "P", ParameterValue }];

describe("a parameter", () => {
  test.each([
    ["Type: String, AllowedValues: [a, b]", "b", "c", "be one of AllowedValues"],
    ["Type: String, AllowedValues: [Yes, No]", "true", "Yes", "be one of AllowedValues"],
    ["Type: String, AllowedPattern: 'a|[-,]'", "-", "ab", "match pattern a|[-,]"],
    ["Type: String, AllowedPattern: '(?i)\\p{L}x'", "éX", "1x", "match pattern"],
    ["Type: String, MinLength: 2", "ab", "a", "contain at least 2 characters"],
    ["Type: String, MaxLength: 2", "ab", "abc", "contain at most 2 characters"],
    ["Type: Number, MinValue: 0", "0", "-0.5", "not less than 0"],
    ["Type: Number, MaxValue: 9", "9", "10", "not greater than 9"],
    ["Type: Number", "1.5", "", "be a number"],
    ["Type: List<Number>", "1, 2", "1,x", "be a number"],
    ["Type: CommaDelimitedList, AllowedValues: [a, b]", "a, b", "a,c", "be one of AllowedValues"],
    ["Type: String, MinLength: 1, ConstraintDescription: Say it", "a", "", "failed to satisfy constraint: Say it"],
  ])("with %s takes %j but not %j, on the set or as an override", async (declaration, good, bad, message) => {
    const TemplateBody = declaring(declaration);
    const refusal = { name: "ValidationError", message: expect.stringContaining(message) };
    await expect(createSet({ TemplateBody, Parameters: given(bad) })).rejects.toMatchObject(refusal);
    await createSet({ TemplateBody, Parameters: given(good) });
    await expect(create({ ...at([A]), ParameterOverrides: given(bad) })).rejects.toMatchObject(refusal);
  });

  test("is held to its constraints when its value is the default, or the previous one", async () => {
    await refused(createSet({ TemplateBody: declaring("Type: String, Default: a, MinLength: 2") }), "ValidationError");
    await refused(createSet({ TemplateBody: declaring("Type: String, Default: null") }), "ValidationError");
    await createSet({ TemplateBody: declaring("Type: String"), Parameters: given("a") });
    const Parameters = [{ ParameterKey: "P", UsePreviousValue: true }];
    await refused(updateSet({ TemplateBody: declaring("Type: String, MinLength: 2"), Parameters }), "ValidationError");
  });

  test.each([
    ["No", "false"],
    ["on", "true"],
    ["True", "true"],
    ["'No'", "No"],
    ["!!str No", "No"],
    ["n", "n"],
    ["010", "8"],
    ["089", "089"],
    ["0x1F", "31"],
    ["1_000", "1000"],
    ["1.10", "1.1"],
    ["1.0", "1.0"],
    ["2020-01-01", "2020-01-01"],
    ["10.0.0.0/8", "10.0.0.0/8"],
  ])("with the default %s has the value %s", async (written, value) => {
    await createSet({ TemplateBody: declaring(`Type: String, Default: ${written}`) });
    expect((await describeSet()).Parameters).toMatchObject(given(value));
  });

  test("may keep a number as it is written", async () => {
    flip("numbersKeepSpelling");
    await createSet({ TemplateBody: declaring("Type: String, Default: 010") });
    expect(set().definition().parameters).toEqual({ P: "010" });
  });
});

describe("a template", () => {
  test.each([
    ["Resources: { R: { Type: AWS::IAM::Policy } }", "CAPABILITY_IAM", []],
    [
      "Resources: { R: { Type: AWS::IAM::Role, Properties: { RoleName: !Ref P } } }",
      "CAPABILITY_NAMED_IAM",
      ["CAPABILITY_IAM"],
    ],
    [`Transform: AWS::Serverless-2016-10-31\n${RESOURCES}`, "CAPABILITY_AUTO_EXPAND", ["CAPABILITY_NAMED_IAM"]],
    [`Mappings: { Fn::Transform: { Name: AWS::Include } }\n${RESOURCES}`, "CAPABILITY_AUTO_EXPAND", []],
    [`Mappings: !Transform { Name: Own }\n${RESOURCES}`, "CAPABILITY_AUTO_EXPAND", []],
  ])("%j needs %s", async (TemplateBody, needed, Capabilities) => {
    await expect(createSet({ TemplateBody, Capabilities })).rejects.toMatchObject({
      name: "InsufficientCapabilitiesException",
      message: `Requires capabilities : [${needed}]`,
    });
    await createSet({ TemplateBody, Capabilities: [needed] });
  });

  test.each(["Transform: [Own]", "Mappings: { Fn::Transform: { Name: Own } }"])(
    "with %s is refused on a service-managed set",
    async (macro) => {
      const input = {
        PermissionModel: "SERVICE_MANAGED",
        AutoDeployment: { Enabled: false },
        Capabilities: ["CAPABILITY_AUTO_EXPAND"],
      };
      await expect(createSet({ ...input, TemplateBody: `${macro}\n${RESOURCES}` })).rejects.toThrow(
        "not supported with SERVICE_MANAGED",
      );
    },
  );

  test.each([
    `${RESOURCES}\nOutputs: { O: { Value: !Join [-, [a, b]] } }`,
    `${RESOURCES}\nMetadata:\n  List: [a,\nb]\n  Text: "a\nb"`,
    `\uFEFF${RESOURCES}\r\nDescription: x\r\n`,
    '{\n\t"Resources": {"R": {"Type": "AWS::SNS::Topic"}}\n}',
  ])("%j is accepted, and reads back as it was sent", async (TemplateBody) => {
    await createSet({ TemplateBody });
    expect((await describeSet()).TemplateBody).toBe(TemplateBody);
  });

  test("may read back with a final newline", async () => {
    flip("templateGainsFinalNewline");
    await createSet({ TemplateBody: RESOURCES });
    expect((await describeSet()).TemplateBody).toBe(`${RESOURCES}\n`);
    await updateSet({ TemplateBody: `${RESOURCES}\n` });
    expect((await describeSet()).TemplateBody).toBe(`${RESOURCES}\n`);
  });
});
