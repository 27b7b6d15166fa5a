// Pulumi's resource options, where they meet a set's own state.
import { AwsError } from "../../simulator";
import { A, at, program, r1, setUp, template } from "./setup";

test("an instance that was once imported comes back when its set is replaced", async () => {
  const { stack, set } = setUp();
  const options = { deleteBeforeReplace: true };
  await stack.up(program({ options }, { one: at(A, r1, { options: { retainOnDelete: true } }) }));
  await stack.up(program({ options }));
  await stack.up(program({ options }, { one: at(A, r1, { options: { import: `baseline,${A},${r1}` } }) }));
  await stack.up({ replace: [stack.state().set.urn] });
  expect(set().stackInstanceKeys()).toEqual([`${A}/${r1}`]);
});

test.each([
  ["added", [], ["templateUrl"], {}],
  ["removed", ["templateUrl"], [], { set: "update" }],
])("ignoreChanges that is %s by itself holds for the next refresh", async (_, before, after, changes) => {
  const { stack, cfn, sim } = setUp();
  const templateUrl = "https://templates.s3.amazonaws.com/a.yaml";
  cfn.putObject(templateUrl, template(1));
  const ignoring = (ignoreChanges) => program({ templateBody: undefined, templateUrl, options: { ignoreChanges } });
  await stack.up(ignoring(before));
  sim.clearCalls();
  await stack.up(ignoring(after));
  expect(sim.writes()).toEqual([]);

  cfn.call("UpdateStackSet", { StackSetName: "baseline", TemplateBody: template(2) });
  await jest.advanceTimersByTimeAsync(60_000);
  await stack.refresh();
  expect((await stack.preview()).changes).toEqual(changes);
});

test("an instance stays in state while the resource that is to take it over cannot be made", async () => {
  const { stack, sim } = setUp();
  await stack.up(program({}, { old: at(A, r1) }));
  sim.inject({ action: "ListStackSetOperations", fault: new AwsError("AccessDenied", "denied"), times: 2 });
  const failed = await stack.fails.up(program({}, { renamed: at(A, r1) }), { continueOnError: true });
  expect(failed.errors("old")).toContain("Kept 1 instance");
  await stack.destroy();
  expect(sim.cloudFormation.stackSets()).toEqual([]);
});

test("a set's secret region and role stay secret in the instances that inherit them", async () => {
  const { stack, sim } = setUp();
  const roleArn = "arn:aws:iam::111111111111:role/hush";
  await stack.up(({ orderly, pulumi }) => {
    const aws = { assumeRoles: [{ roleArn: pulumi.secret(roleArn) }] };
    const set = { name: "baseline", templateBody: template(), region: pulumi.secret("eu-north-1"), aws };
    new orderly.StackSetInstance("one", { stackSet: new orderly.StackSet("set", set), ...at(A, r1) });
  });
  await stack.refresh();
  expect(stack.stateText()).not.toMatch(/eu-north-1|hush/);
  await stack.destroy();
  expect(sim.cloudFormation.stackSets()).toEqual([]);
});
