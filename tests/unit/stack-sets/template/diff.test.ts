import fc from "fast-check";
import { diffTemplates } from "../../../../resources/stack-sets/diff-templates";
import { readTemplate } from "../../../../resources/stack-sets/host/template/read";

const of = (Resources: object, more: object = {}) => JSON.stringify({ ...more, Resources });
const bucket = (Properties: object = {}, more: object = {}) => ({ Type: "AWS::S3::Bucket", Properties, ...more });
const summary = (...args: Parameters<typeof diffTemplates>) =>
  diffTemplates(...args).changes.map(({ logicalId, action, isCertain, losesData }) =>
    [logicalId, isCertain ? action : `may ${action}`, ...(losesData === "no" ? [] : [`data: ${losesData}`])].join(" "),
  );
const NAME = { Parameters: { Name: { Type: "String", Default: "a" } } };

test.each<[string, string, string, string[]]>([
  [
    "a renamed bucket",
    of({ B: bucket({ BucketName: "a" }) }),
    of({ B: bucket({ BucketName: "b" }) }),
    ["B replace data: yes"],
  ],
  ["a new logical id", of({ B: bucket() }), of({ C: bucket() }), ["C add", "B delete data: yes"]],
  [
    "a retained bucket that leaves",
    of({ B: bucket({}, { DeletionPolicy: "Retain" }), C: bucket() }),
    of({ C: bucket() }),
    ["B delete"],
  ],
  [
    "a new default of a parameter",
    of({ B: bucket({ BucketName: { Ref: "Name" } }) }, NAME),
    of({ B: bucket({ BucketName: { Ref: "Name" } }) }, { Parameters: { Name: { Type: "String", Default: "b" } } }),
    ["B replace data: yes"],
  ],
  [
    "a literal that becomes a parameter of the same value",
    of({ B: bucket({ BucketName: "a" }) }),
    of({ B: bucket({ BucketName: { Ref: "Name" } }) }, NAME),
    [],
  ],
  [
    "Fn::Join rewritten as Fn::Sub",
    of({ B: bucket({ BucketName: { "Fn::Join": ["-", ["logs", { Ref: "AWS::AccountId" }]] } }) }),
    of({ B: bucket({ BucketName: { "Fn::Sub": "logs-${AWS::AccountId}" } }) }),
    [],
  ],
  [
    "a changed mapping",
    ...(["a", "b"].map((Name) =>
      of({ B: bucket({ BucketName: { "Fn::FindInMap": ["M", "K", "Name"] } }) }, { Mappings: { M: { K: { Name } } } }),
    ) as [string, string]),
    ["B replace data: yes"],
  ],
  [
    "a condition that turns false",
    ...(["a", "b"].map((text) =>
      of({ B: bucket({}, { Condition: "C" }) }, { Conditions: { C: { "Fn::Equals": ["a", text] } } }),
    ) as [string, string]),
    ["B delete data: yes"],
  ],
  [
    "a replacement that reaches another resource",
    ...(["a", "b"].map((TopicName) =>
      of({
        T: { Type: "AWS::SNS::Topic", Properties: { TopicName } },
        L: { Type: "AWS::Logs::LogGroup", Properties: { LogGroupName: { "Fn::Sub": "/${T.TopicName}" } } },
      }),
    ) as [string, string]),
    [expect.stringMatching(/^T replace/), expect.stringMatching(/^L (may )?replace data/)],
  ],
  ["a new tag", of({ B: bucket() }), of({ B: bucket({ Tags: [{ Key: "a", Value: "b" }] }) }), ["B change"]],
  [
    "a macro",
    of({ B: bucket() }, { Transform: "M" }),
    of({ C: bucket() }, { Transform: "M" }),
    ["C may add", "B may delete data: maybe"],
  ],
  [
    "JSON rewritten as YAML",
    of({ B: bucket({ BucketName: { Ref: "Name" } }) }, NAME),
    "Parameters: { Name: { Type: String, Default: a } }\r\nResources:\r\n  B: { Type: AWS::S3::Bucket, Properties: { BucketName: !Ref Name } }",
    [],
  ],
  [
    "a dropped YAML tag",
    ...(["!Ref Name", "Name"].map(
      (name) =>
        `Parameters: { Name: { Type: String, Default: a } }\nResources:\n  B: { Type: AWS::S3::Bucket, Properties: { BucketName: ${name} } }`,
    ) as [string, string]),
    ["B replace data: yes"],
  ],
])("%s", (_, before, after, expected) => {
  expect(summary(before, after, [{ account: "111111111111", region: "eu-west-1" }])).toEqual(
    expect.arrayContaining(expected),
  );
  expect(summary(before, after, [{ account: "111111111111", region: "eu-west-1" }])).toHaveLength(expected.length);
});

test("each kind of stack is judged by its own region and overrides, and no value is told", () => {
  const more = { ...NAME, Conditions: { Home: { "Fn::Equals": [{ Ref: "AWS::Region" }, "eu-west-1"] } } };
  const templateBody = of({ B: bucket({ BucketName: { Ref: "Name" } }, { Condition: "Home" }) }, more);
  const stacks = [
    { region: "eu-west-1" },
    { region: "us-east-1" },
    { region: "eu-west-1", overrides: { Name: "own" } },
  ];
  const diff = diffTemplates(templateBody, { templateBody, parameters: { Name: "hush" } }, stacks);
  expect(diff.changes).toMatchObject([{ action: "replace", stackCount: 1, replacingPaths: ["BucketName"] }]);
  expect(JSON.stringify(diff)).not.toContain("hush");
});

test("a change of a role is marked as one of permissions", () => {
  const role = (ManagedPolicyArns: string[]) =>
    of({ R: { Type: "AWS::IAM::Role", Properties: { ManagedPolicyArns } } });
  expect(diffTemplates(role(["a"]), role(["b"])).changes).toMatchObject([
    { action: "change", changesPermissions: true },
  ]);
});

test("it throws on no template that the reader accepts, and finds no change in an unchanged one", () => {
  const names = fc.constantFrom("A", "B", "AWS::Region", "AWS::NoValue", "${A.Arn}", "A.Arn", "__proto__");
  const functions = [
    "Ref",
    "Condition",
    ..."If Sub Join Select Split GetAtt FindInMap Equals And Not Base64 Cidr GetAZs"
      .split(" ")
      .map((name) => `Fn::${name}`),
  ];
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      names,
      fc.integer(),
      fc.constant(null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...functions, "BucketName"), tie("value"), { maxKeys: 1 }),
    ),
  }));
  const section = (entry) => fc.dictionary(fc.constantFrom("A", "B"), fc.oneof(entry, value));
  const resource = fc.record(
    {
      Type: fc.constantFrom("AWS::S3::Bucket", "Custom::X"),
      Condition: names,
      Properties: fc.oneof(value, fc.record({ BucketName: value })),
      DeletionPolicy: value,
    },
    { requiredKeys: ["Type"] },
  );
  const text = fc
    .record({
      Resources: section(resource),
      Conditions: section(value),
      Mappings: section(value),
      Parameters: section(fc.record({ Type: fc.constant("String"), Default: value })),
    })
    .map((one) => JSON.stringify(one))
    .filter((one) => !readTemplate(one).fault);
  const property = fc.property(text, text, (before, after) => {
    diffTemplates(before, after);
    expect(diffTemplates(before, before).changes.filter(({ isCertain }) => isCertain)).toEqual([]);
  });
  fc.assert(property, { seed: 20270108, numRuns: 1_000 });
});
