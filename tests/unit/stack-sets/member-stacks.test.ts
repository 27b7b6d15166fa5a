// Drift, outputs and root causes: what happens inside a set's stacks.
import { AwsError, DEFAULT_ACCOUNT } from "../../simulator";
import {
  A,
  B,
  C,
  covering,
  inOrganization,
  inOus,
  MINUTE,
  program,
  r1,
  r2,
  SERVICE_MANAGED,
  setUp,
  template,
  WORLDS,
} from "./setup";

const GRID = { all: { accounts: [A, B], regions: [r1, r2] } };
const DENIED = new AwsError("AccessDenied", "denied", 403);

describe.each(WORLDS)("drift, %s,", (_, world) => {
  async function drifted(args: object) {
    const context = setUp(world);
    await context.stack.up(program(args, GRID));
    context.set().editStackInstance(B, r2, { drifted: true });
    await context.catchUp();
    return context;
  }

  test("is scanned for unless the last scan is recent, is told without values, and causes no diff", async () => {
    const { stack, sim, cfn, outputs } = await drifted({ driftDetection: { maxAge: "1h" } });
    cfn.fail({ account: A, region: r1, verb: "detect-drift" });
    for (let run = 0; run < 2; run++) {
      const warnings = (await stack.refresh()).warnings("set");
      expect(warnings).toContain(`${B}/${r2}: Marker (/Value)`);
      expect(warnings).toContain("could not check 1 instance");
    }
    const resources = [{ logicalId: "Marker", type: "AWS::SSM::Parameter", status: "MODIFIED", paths: ["/Value"] }];
    expect(outputs("set").driftedInstances).toEqual([{ accountId: B, region: r2, resources }]);
    expect(stack.stateText()).not.toContain("by hand");
    expect(sim.count(({ action, applied }) => action === "DetectStackSetDrift" && applied)).toBe(1);
    expect((await stack.preview()).changes).toEqual({});
  });

  test("that someone else's scan found is reported, even without the right to read its resources", async () => {
    const { stack, sim, set } = await drifted({});
    set().call("DetectStackSetDrift");
    await jest.advanceTimersByTimeAsync(5 * MINUTE);
    sim.inject({ action: "ListStackInstanceResourceDrifts", fault: DENIED });
    expect((await stack.refresh()).warnings("set")).toContain(`1 instance drifted from the template:\n  ${B}/${r2}`);
  });

  test("is read only from the stacks that have it", async () => {
    const { stack, sim } = await drifted({ driftDetection: {} });
    await stack.refresh();
    const reads = sim.callsTo("ListStackInstanceResourceDrifts");
    expect(reads.map(({ input }) => [input.StackInstanceAccount, input.StackInstanceRegion])).toEqual([[B, r2]]);
  });

  test("fails the refresh with failOnDrift", async () => {
    const { stack } = await drifted({ driftDetection: { failOnDrift: true } });
    expect((await stack.fails.refresh()).errors("set")).toContain(`${B}/${r2}`);
  });
});

test("a refresh names the accounts of an OU that have no stack", async () => {
  const { stack, org, parent } = inOrganization();
  await stack.up(covering(inOus([parent])));
  org.moveAccount(C, parent);
  expect((await stack.refresh()).warnings("all")).toContain(`no stack: ${C}/${r1}.`);
});

describe("readOutputs", () => {
  const withOutput = (version: number) =>
    `${template()}Outputs:\n  Id: { Value: !Sub "v${version}-\${AWS::Region}" }\n`;
  const reading = (version: number, set = {}) =>
    program(
      { templateBody: withOutput(version), memberRoleName: "Reader", ...set },
      { all: { accounts: [A, DEFAULT_ACCOUNT], regions: [r1, r2], readOutputs: true } },
    );
  const expected = (version: number) => {
    const ofAccount = { [r1]: { Id: `v${version}-${r1}` }, [r2]: { Id: `v${version}-${r2}` } };
    return { [A]: ofAccount, [DEFAULT_ACCOUNT]: ofAccount };
  };

  test("assumes one role for each other account, and is renewed by the run that changes the set", async () => {
    const { stack, sim, outputs, expectSettled } = setUp();
    await stack.up(reading(1));
    expect(sim.callsTo("AssumeRole").map(({ input }) => input.RoleArn)).toEqual([`arn:aws:iam::${A}:role/Reader`]);
    expect(outputs("all").stackOutputs).toEqual(expected(1));
    await stack.up(reading(2));
    expect(outputs("all").stackOutputs).toEqual(expected(2));
    await expectSettled();
  });

  test("that fails keeps what was known, fails an update and is tried again", async () => {
    const { stack, sim, outputs } = setUp();
    await stack.up(reading(1));
    sim.inject({ action: "DescribeStacks", fault: DENIED, times: Infinity });
    expect((await stack.refresh()).warnings("all")).toContain("4 instances could not be read");
    expect((await stack.fails.up(reading(2))).errors("all")).toContain("The stacks are deployed");
    expect(outputs("all").stackOutputs).toEqual(expected(1));
    sim.clearFaults();
    await stack.up();
    expect(outputs("all").stackOutputs).toEqual(expected(2));
  });

  test("is secret if a parameter is", async () => {
    const { stack, outputs } = setUp();
    await stack.up((libraries) => reading(1, { parameters: { Size: libraries.pulumi.secret("hush") } })(libraries));
    expect(outputs("all").stackOutputs).toEqual({ secret: expected(1) });
  });
});

test("a failure names the first resource that failed, through nested stacks, or else its stack", async () => {
  const { stack, sim, cfn, set } = setUp();
  const event = (LogicalResourceId: string, ResourceStatusReason: string) => ({
    LogicalResourceId,
    ResourceType: "AWS::IAM::Role",
    ResourceStatusReason,
  });
  const nested = [
    event("Early", "Resource creation cancelled"),
    event("Culprit", "Bad policy"),
    event("Late", "Also bad"),
  ];
  cfn.setFailedEvents([
    { ...event("Network", "Embedded stack failed"), ResourceType: "AWS::CloudFormation::Stack", nested },
  ]);
  cfn.fail();
  const operationPreferences = { maxConcurrentCount: 2, concurrencyMode: "SOFT_FAILURE_TOLERANCE" };
  const failing = (args: object) =>
    stack.fails.up(program({ operationPreferences, ...args }, { all: { accounts: [A, B] } }));
  expect((await failing({})).errors()).toContain(`is ${set().stackInstance(A, r1)!.stackId}`);
  expect((await failing({ memberRoleName: "Reader" })).errors()).toContain("was Culprit (AWS::IAM::Role): Bad policy");
  expect(sim.count("DescribeEvents")).toBe(2);
});

test("a custom execution role is changed alone, and kept by other updates and after an import", async () => {
  const { stack, sim, set, parent } = inOrganization();
  const executionRoleName = "stacksets-exec-custom-baseline";
  const declared = (args: object) => covering(inOus([parent]), { ...SERVICE_MANAGED, ...args });
  const role = (version: number) => ({ executionRoleName, executionRoleTemplateBody: template(`role${version}`) });
  await stack.up(declared(role(1)));
  await stack.up(declared({ ...role(2), templateBody: template(2), options: { retainOnDelete: true } }));
  const sent = sim.callsTo("UpdateStackSet").map(({ input }) => [input.ExecutionRoleTemplateBody, input.TemplateBody]);
  expect(sent).toEqual([
    [template("role2"), undefined],
    [undefined, template(2)],
  ]);

  await stack.destroy();
  await stack.up(program({ ...SERVICE_MANAGED, templateBody: template(3), options: { import: "baseline" } }));
  await stack.up();
  expect(set().definition()).toMatchObject({ executionRoleName, template: template(3) });
});

test("a revert puts a custom execution role back last, once the stacks have the old template", async () => {
  const { stack, sim, parent } = inOrganization();
  const at = (version: number) =>
    covering(inOus([parent]), {
      ...SERVICE_MANAGED,
      executionRoleName: "stacksets-exec-custom-baseline",
      executionRoleTemplateBody: template(`role${version}`),
      templateBody: template(version),
    });
  await stack.up(at(1));
  sim.cloudFormation.fail({ template: "version-2" });
  await stack.fails.up(at(2));
  sim.clearCalls();
  await stack.up(at(1));
  const sent = sim.callsTo("UpdateStackSet").map(({ input }) => input.ExecutionRoleTemplateBody ?? input.TemplateBody);
  expect([sent[0], sent.at(-1)]).toEqual([template(1), template("role1")]);
});
