import * as pulumi from "@pulumi/pulumi";
import { UNKNOWN } from "../../../../provider";
import { checkOverrides, checkTemplate } from "../../../../resources/stack-sets/host/template/check";
import { templateText } from "../../../../resources/stack-sets/template-text";

const TOPIC = "Resources: { T: { Type: AWS::SNS::Topic } }\n";
const declaring = (declaration: string) => `Parameters:\n  P: { ${declaration} }\n${TOPIC}`;
const told = (use: any) =>
  checkTemplate(use)
    .map(({ field, reason, isCertain }) => `${isCertain ? "refused" : "warned"} ${field}: ${reason}`)
    .join("\n");

describe("a parameter's value", () => {
  test.each([
    ["Type: String, AllowedValues: [a, b]", "hunter2", /not one of the template's AllowedValues: "a", "b"/],
    ["Type: String, AllowedValues: [a, b], NoEcho: true", "hunter2", /AllowedValues\. Change/],
    ["Type: String, AllowedValues: [Yes, No]", "hunter2", /"true", "false" \(without quotes, Yes/],
    ["Type: String, AllowedPattern: '[a-z]+'", "hunter2", /does not match the template's AllowedPattern, \[a-z]\+/],
    ["Type: String, AllowedPattern: 'h|2'", "hunter2", /AllowedPattern/],
    ["Type: String, AllowedPattern: '[\\p{L}\\_]+'", "hunter2", /AllowedPattern/],
    ["Type: String, MinLength: 8", "hunter2", /shorter than the template's MinLength of 8/],
    ["Type: String, MaxLength: '6'", "hunter2", /longer than the template's MaxLength of 6/],
    ["Type: Number", "hunter2", /is not a number/],
    ["Type: Number, MinValue: 8000", "7777", /below the template's MinValue of 8000/],
    ["Type: Number, MaxValue: 10", "7777", /above the template's MaxValue of 10/],
    ["Type: CommaDelimitedList, AllowedValues: [a, b]", "a,hunter2", /has an item that is not one of/],
    ["Type: List<Number>", "1,hunter2", /has an item that is not a number/],
  ])("under { %s } is refused, and not printed", (declaration, value, reason) => {
    const message = told({ templateBody: declaring(declaration), parameters: { P: value } });
    expect(message).toMatch(/^refused parameters\.P: /);
    expect(message).toMatch(reason);
    expect(message).not.toMatch(/hunter2|7777/);
    expect(checkOverrides(declaring(declaration), { P: value })).toEqual([
      { field: "parameterOverrides.P", reason: expect.stringMatching(reason), isCertain: true },
    ]);
  });

  test.each([
    ["Type: String, AllowedValues: [true, false]", "true"],
    ["Type: String, AllowedValues: [3.10]", "3.10"],
    ["Type: Number, AllowedValues: [1, 2], MinValue: 1, MaxValue: 1", "1.0"],
    ["Type: String, MinLength: 2, MaxLength: 2", "åä"],
    ["Type: CommaDelimitedList, AllowedPattern: '[a-z]'", "a, b"],
    ["Type: String, AllowedPattern: '[\\w-.]+'", "a-b.c"],
    ["Type: String, AllowedPattern: '\\p{L}+'", "Malmö"],
    ["Type: String, AllowedPattern: '\\p{Alnum}+'", "a1"],
    ["Type: String, AllowedPattern: '(?i)abc'", "ABC"],
    ["Type: String, AllowedPattern: '\\Aabc\\z'", "abc"],
    ["Type: String, AllowedPattern: '[a-c[x-z]]'", "y"],
    ["Type: String, AllowedPattern: '[a-z&&[^b]]++'", "a"],
    ["Type: 'AWS::SSM::Parameter::Value<String>', AllowedValues: [a]", "/name"],
    ["Type: Number", UNKNOWN],
    ["Type: Number", "****"],
  ])("under { %s } may be %j", (declaration, value) => {
    expect(told({ templateBody: declaring(declaration), parameters: { P: value } })).toBe("");
  });

  test("is left to AWS if its pattern would never finish", () => {
    const templateBody = declaring("Type: String, AllowedPattern: '(a+)+'");
    expect(told({ templateBody, parameters: { P: `${"a".repeat(100)}!` } })).toBe("");
    expect(told({ templateBody, parameters: { P: "a!" } })).toMatch(/AllowedPattern/);
  });

  test("is its Default if it is not given", () => {
    const templateBody = declaring("Type: String, Default: No, AllowedValues: ['Yes', 'No']");
    expect(told({ templateBody, parameters: {} })).toMatch(
      /^refused parameters.P: is not given, and its Default is not/,
    );
    expect(told({ templateBody, parameters: { P: "No" } })).toBe("");
    expect(told({ templateBody, parameters: undefined })).toBe("");
  });

  test("is only warned of where a macro may rewrite its declaration", () => {
    const templateBody = `Transform: M\n${declaring("Type: Number")}`;
    expect(told({ templateBody, parameters: { P: "x", Q: "y" } })).toMatch(
      /^warned parameters: has Q.*\nwarned parameters.P/,
    );
  });

  test("needs a declaration, whatever its name", () => {
    expect(checkOverrides(TOPIC, { constructor: "x" })).toMatchObject([
      { reason: expect.stringMatching(/has constructor/), isCertain: true },
    ]);
  });
});

describe("capabilities and the permission model", () => {
  const role = (rest = "") => `Resources: { Reader: { Type: AWS::IAM::Role, ${rest} } }\n`;
  const named = role("Properties: { RoleName: reader }");
  const sam = `Transform: AWS::Serverless-2016-10-31\n${TOPIC}`;
  const nested = "Resources: { Inner: { Type: AWS::CloudFormation::Stack } }";
  const included = "Resources: { Fn::Transform: { Name: AWS::Include } }";
  const managed = { permissionModel: "SERVICE_MANAGED" };
  const custom = { ...managed, hasCustomExecutionRole: true };
  const [IAM, NAMED, EXPAND] = ["CAPABILITY_IAM", "CAPABILITY_NAMED_IAM", "CAPABILITY_AUTO_EXPAND"];

  test.each<[string, string[] | undefined, object, RegExp]>([
    [role(), [], {}, /^refused capabilities: lacks CAPABILITY_IAM, .*IAM resources: Reader/],
    [named, [IAM], {}, /^refused capabilities: lacks CAPABILITY_NAMED_IAM, .*custom names: Reader/],
    [role("Condition: C"), [], {}, /^warned capabilities: lacks CAPABILITY_IAM/],
    [role("Properties: { RoleName: !If [C, a, !Ref AWS::NoValue] }"), [IAM], {}, /^warned capabilities/],
    [sam, [], {}, /^refused capabilities: lacks CAPABILITY_AUTO_EXPAND/],
    [sam, [EXPAND], managed, /^refused templateBody: has a macro .*executionRoleTemplateBody/],
    [included, [EXPAND], managed, /^refused templateBody: has a macro/],
    [nested, [], managed, /^refused templateBody: has a nested stack \(Inner\)/],
    [sam, [EXPAND], custom, /^refused capabilities: lacks CAPABILITY_NAMED_IAM/],
    [role(), [IAM], {}, /^$/],
    [role(), [NAMED], {}, /^$/],
    [named, [NAMED], {}, /^$/],
    [named, undefined, {}, /^$/],
    [named, [UNKNOWN], {}, /^$/],
    [sam, [EXPAND], {}, /^$/],
    [nested, [], {}, /^$/],
    [sam, [EXPAND, NAMED], custom, /^$/],
    ["Resources: { R: { Type: AWS::IAM::ServiceLinkedRole } }", [], {}, /^$/],
  ])("%j with %j and %j", (templateBody, capabilities, rest, message) => {
    expect(told({ templateBody, capabilities, ...rest })).toMatch(message);
  });
});

describe("a template given as an object", () => {
  const textOf = (template: unknown) => (templateText(template, "baseline") as any).promise();

  test("becomes JSON, in the order of its keys, with its outputs and promises filled in", async () => {
    const template = { Resources: { B: pulumi.output([1]), A: Promise.resolve({ x: null }), C: undefined } };
    expect(await textOf(template)).toBe('{"Resources":{"B":[1],"A":{"x":null}}}');
  });

  const looped: any = {};
  looped.Self = looped;

  test.each([
    [
      { Policy: [{ Version: new Date(0) }] },
      /StackSet "baseline": templateBody.Policy.0.Version: is a Date.* as a string/,
    ],
    [{ Tags: new Map([["a", "b"]]) }, /templateBody.Tags: is a Map/],
    [{ Size: NaN }, /templateBody.Size: is NaN/],
    [{ Size: () => 1 }, /templateBody.Size: is a Function/],
    [looped, /templateBody.Self: is an object that holds itself/],
    [Buffer.from("Resources:"), /templateBody: is a Buffer.*Give text/],
  ])("is refused if JSON would lose a part of it (%#)", (template, message) => {
    expect(() => templateText(template, "baseline")).toThrow(message);
  });
});
