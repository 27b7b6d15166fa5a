// What a preview says of stack sets, and the changes that it refuses.
import fc from "fast-check";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { AwsError } from "../../simulator";
import { A, accounts, B, C, FAST, program, r1, r2, regions, setUp, template } from "./setup";

const STORE = `
Parameters:
  Suffix: { Type: String, Default: a }
Resources:
  Logs:
    Type: AWS::S3::Bucket
    Properties: { BucketName: !Sub "logs-\${AWS::AccountId}-\${Suffix}" }
`;
const GRID = { all: { accounts: [A, B], regions: [r1, r2] } };

test("an unchanged program says nothing, and reads the set once", async () => {
  const { stack, sim } = setUp();
  await stack.up(program({}, GRID));
  sim.clearCalls();
  expect((await stack.preview()).information()).toBe("");
  expect(sim.calls.map(({ action }) => action)).toEqual(["GetCallerIdentity", "ListStackSetOperations"]);
});

test("a template edit names its stacks, its resources and, from the second time, how long it takes", async () => {
  const { stack } = setUp();
  await stack.up(program({}, GRID));
  await stack.up(program({ templateBody: template(2) }, GRID));
  const templateBody = `${template(3)}  Alerts: { Type: AWS::SNS::Topic }\n`;
  expect((await stack.preview(program({ templateBody }, GRID))).information().split("\n")).toEqual([
    `StackSet "set" will update 4 stacks in 2 accounts (${r1}, ${r2}).`,
    "  About 1 min at the pace of the last rollout.",
    "  + Alerts (AWS::SNS::Topic)",
    "  ~ Marker (AWS::SSM::Parameter): Value",
  ]);
});

test("a denied read, an unknown input and new default tags are each said", async () => {
  const { stack, sim } = setUp();
  await stack.up(program({}, GRID));
  const unknown = await stack.preview((libraries) => {
    const { arn } = new libraries.orderly.StackSet("other", { templateBody: template() });
    program({ templateBody: arn.apply(template) }, GRID)(libraries);
  });
  expect(unknown.information("set")).toMatch(/may update 4 stacks.*Cannot tell .* not known yet/s);
  stack.config({ "aws:defaultTags": { tags: { team: "core" } } });
  expect((await stack.preview(program({}, GRID))).information()).toContain("defaultTags");
  sim.inject({ action: "ListStackInstances", fault: new AwsError("AccessDenied", "denied"), times: Infinity });
  expect((await stack.preview()).information()).toContain("whose effect is not known: denied");
});

describe("a change that would lose data", () => {
  const store = (set: object, overrides?: object) =>
    program(
      { templateBody: STORE, ...set },
      { plain: { accounts: [A, B] }, other: { accounts: [C], parameterOverrides: { Suffix: "c", ...overrides } } },
    );

  test.each([
    ["a parameter", { parameters: { Suffix: "b" } }, undefined, "replaced in 2 stacks"],
    ["an override", {}, { Suffix: "d" }, "replaced in 1 stack"],
    ["the template", { templateBody: STORE.replace("Logs:", "Renamed:") }, undefined, "deleted in 3 stacks"],
  ])("through %s is refused before any write, until it is allowed", async (_, set, overrides, loss) => {
    const { stack, sim } = setUp();
    await stack.up(store({}));
    sim.clearCalls();
    for (const operation of ["preview", "up"]) {
      const errors = (await stack.fails[operation](store(set, overrides))).errors();
      expect(errors).toMatch(new RegExp(`Logs \\(AWS::S3::Bucket\\) would be ${loss}.*allowDataLoss`, "s"));
    }
    expect(sim.writes()).toEqual([]);
    await stack.up(store({ ...set, allowDataLoss: ["Logs"] }, overrides));
  });

  test("is refused while some stacks lack the policy that would save the data", async () => {
    const { stack, cfn } = setUp();
    const retained = STORE.replace(/^( *)Type: AWS::S3::Bucket/m, "$&\n$1DeletionPolicy: Retain");
    const renamed = store({ templateBody: retained.replace("Logs:", "Renamed:") });
    await stack.up(store({}));
    cfn.fail({ times: 1 });
    await stack.fails.up(store({ templateBody: retained }));
    expect((await stack.fails.up(renamed)).errors()).toContain("could lose the data in Logs");
    await stack.up(store({ templateBody: retained }));
    await stack.up(renamed);
  });
});

test("a large template goes through templateBucket, and gets the same checks and plan", async () => {
  const { stack, sim, versions, expectSettled } = setUp();
  sim.s3.addBucket("templates");
  const large = (number: number, more = {}) =>
    program(
      { templateBody: `${template(number)}# ${"x".repeat(900_000)}\n`, templateBucket: "templates", ...more },
      { one: { accounts: [A] } },
    );
  await stack.up(large(1));
  await expectSettled();
  expect((await stack.fails.preview(large(1, { parameters: { Sise: 1 } }))).errors()).toContain("Sise");
  expect((await stack.preview(large(2))).information()).toContain("~ Marker");
  expect((await stack.fails.up(large(2, { templateBucket: "missing" }))).errors()).toContain("could not upload");
  await stack.up(large(2));
  expect(versions()).toEqual({ [`${A}/${r1}`]: "2" });
});

test("a FileAsset is read, and an object that holds a Date is refused", async () => {
  const { stack, set } = setUp();
  const file = `${mkdtempSync(`${tmpdir()}/orderly-`)}/template.yaml`;
  writeFileSync(file, `\uFEFF${template(7)}`);
  await stack.up((libraries) => program({ templateBody: new libraries.pulumi.asset.FileAsset(file) })(libraries));
  rmSync(dirname(file), { recursive: true });
  expect(set().definition().template).toBe(template(7));
  const dated = await stack.fails.preview(program({ templateBody: { Resources: { A: { Version: new Date(0) } } } }));
  expect(dated.output).toContain("templateBody.Resources.A.Version: is a Date");
});

test("a StackSetDeployment imports a set, and adopts its stacks", async () => {
  const { stack, sim, cfn } = setUp();
  cfn.call("CreateStackSet", { StackSetName: "theirs", TemplateBody: template() });
  cfn.call("CreateStackInstances", { StackSetName: "theirs", Accounts: [A], Regions: [r1] });
  await jest.advanceTimersByTimeAsync(60_000);
  await stack.up(({ orderly }) => {
    new orderly.StackSetDeployment("all", {
      import: "theirs",
      templateBody: template(),
      groups: { one: { accounts: [A] } },
    });
  });
  expect([sim.writes(), cfn.stackSets().length]).toEqual([[], 1]);
});

test("for random edits, what the preview says is what AWS then sees", async () => {
  const step = fc.record({
    version: fc.constantFrom(1, 2),
    size: fc.constantFrom(undefined, "large"),
    accounts: fc.subarray(accounts(6)),
    regions: fc.subarray(regions(3), { minLength: 1 }),
  });
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 4, maxLength: 4 }),
    fc.boolean(),
    async (steps, paced) => {
      const { stack, set } = setUp({ stackMs: 500, operationMs: 200 });
      let seen = 0;
      for (const { version, size, ...targets } of steps) {
        const declared = program(
          { templateBody: template(version), operationPreferences: paced ? FAST : undefined },
          { all: { ...targets, parameterOverrides: size && { Size: size } } },
        );
        const said = (await stack.preview(declared)).information();
        await stack.up();
        const operations = set().operations().slice(seen);
        seen += operations.length;
        for (const verb of ["create", "update", "delete"]) {
          const promised = [...said.matchAll(new RegExp(`${verb} (\\d+) stack`, "g"))].reduce(
            (sum, [, count]) => sum + Number(count),
            0,
          );
          const done = operations
            .filter(({ action }) => action === verb.toUpperCase())
            .flatMap(({ targets }) => targets);
          expect({ verb, count: done.length, said }).toEqual({ verb, count: promised, said });
        }
      }
    },
  );
  await fc.assert(property, { seed: 20270108, numRuns: 12, endOnFailure: true });
});
