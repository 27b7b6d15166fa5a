import { CloudFormation, paginateListStackInstances, paginateListStackSets } from "@aws-sdk/client-cloudformation";
import { REGIONS } from "..";
import {
  A,
  api,
  at,
  B,
  C,
  clientConfig,
  create,
  createSet,
  describeSet,
  EAST,
  finished,
  flip,
  instance,
  instances,
  MANAGED,
  named,
  operation,
  outcomes,
  PARALLEL,
  pass,
  refused,
  remove,
  results,
  set,
  sim,
  statuses,
  TEMPLATE,
  update,
  updateSet,
  WEST,
} from "./spec-kit";

const size = (ParameterValue: string) => [{ ParameterKey: "Size", ParameterValue }];
const SECOND_TEMPLATE = `${TEMPLATE}\nDescription: second`;

describe("a set", () => {
  test("reads back with defaults and masked secrets, in its own region only", async () => {
    const { StackSetId } = await createSet({ Tags: [{ Key: "team", Value: "a & <b>" }] });
    expect(await describeSet()).toMatchObject({
      StackSetARN: `arn:aws:cloudformation:us-east-1:111111111111:stackset/${StackSetId}`,
      TemplateBody: TEMPLATE,
      PermissionModel: "SELF_MANAGED",
      ExecutionRoleName: "AWSCloudFormationStackSetExecutionRole",
      ManagedExecution: { Active: false },
      Parameters: [...size("1"), { ParameterKey: "Token", ParameterValue: "****" }],
      Tags: [{ Key: "team", Value: "a & <b>" }],
    });
    expect(set().operations()).toEqual([]);
    const elsewhere = new CloudFormation(clientConfig("test", WEST));
    await refused(elsewhere.describeStackSet(named), "StackSetNotFoundException", 404);
  });

  test.each([
    ["a bad name", { StackSetName: "under_score" }],
    ["a broken template", { TemplateBody: "{" }],
    ["an oversized template", { TemplateBody: `${TEMPLATE}\n#${"x".repeat(51_200)}` }],
    ["an unknown parameter", { Parameters: [{ ParameterKey: "Other", ParameterValue: "x" }] }],
    ["a value of the wrong type", { Parameters: size("large") }],
    ["a reserved tag", { Tags: [{ Key: "aws:x", Value: "y" }] }],
    ["an empty description", { Description: "" }],
    ["auto-deployment when self-managed", { AutoDeployment: { Enabled: true } }],
  ])("is refused with %s", (_, input) => refused(createSet(input), "ValidationError"));

  test("needs the capabilities of the template behind its URL", async () => {
    const TemplateURL = sim.cloudFormation.putObject("https://bucket/t", "Resources: {R: {Type: AWS::IAM::Role}}");
    const fromUrl = { TemplateBody: undefined, TemplateURL };
    await refused(createSet(fromUrl), "InsufficientCapabilitiesException");
    await createSet({ ...fromUrl, Capabilities: ["CAPABILITY_NAMED_IAM"] });
    expect((await describeSet()).TemplateBody).toContain("AWS::IAM::Role");
  });

  test("is created once for each token", async () => {
    const token = { ClientRequestToken: "once" };
    const { StackSetId } = await createSet(token);
    expect(await createSet(token)).toMatchObject({ StackSetId });
    await refused(createSet(), "NameAlreadyExistsException", 409);
    await updateSet({ UsePreviousTemplate: true });
    await refused(createSet(token), "CreatedButModifiedException", 409);
    flip("modifiedReplayIsNameTaken");
    await refused(createSet(token), "NameAlreadyExistsException", 409);
  });

  test("is deleted only when idle and empty, and then is found only by id", async () => {
    const { StackSetId } = await createSet();
    await create(at([A]));
    await refused(api.deleteStackSet(named), "OperationInProgressException", 409);
    pass(12);
    await refused(api.deleteStackSet(named), "StackSetNotEmptyException", 409);
    await finished(remove(at([A])));
    await api.deleteStackSet(named);
    await refused(describeSet(), "StackSetNotFoundException", 404);
    expect((await api.describeStackSet({ StackSetName: StackSetId })).StackSet!.Status).toBe("DELETED");
    expect((await api.listStackSets({})).Summaries).toHaveLength(1);
    expect((await api.listStackSets({ Status: "ACTIVE" })).Summaries).toEqual([]);
    await api.deleteStackSet(named);
    flip("deletingMissingSetIs404");
    await refused(api.deleteStackSet(named), "StackSetNotFoundException", 404);
  });

  test("keeps what an update omits, except a custom administration role", async () => {
    const roles = { AdministrationRoleARN: "arn:aws:iam::111111111111:role/own", ExecutionRoleName: "own" };
    await createSet({ ...roles, Description: "text", Parameters: size("2"), Tags: [{ Key: "a", Value: "b" }] });
    await refused(updateSet(), "ValidationError");
    await finished(updateSet({ TemplateBody: SECOND_TEMPLATE }));
    expect(set().definition()).toMatchObject({
      description: "text",
      parameters: { Size: "2" },
      tags: { a: "b" },
      executionRoleName: "own",
      administrationRoleArn: expect.stringContaining("AWSCloudFormationStackSetAdministrationRole"),
    });
    flip("omittedUpdateFieldsReset");
    await updateSet({ TemplateBody: TEMPLATE, Tags: [] });
    expect(set().definition()).toMatchObject({ description: undefined, parameters: { Size: "1" } });
    expect((await describeSet()).Tags).toEqual([]);
  });

  test("keeps a new template whose rollout failed", async () => {
    await createSet();
    await finished(create(at([A, B, C])));
    sim.cloudFormation.fail({ account: B, template: "second" });
    const id = await finished(updateSet({ TemplateBody: SECOND_TEMPLATE }));
    expect(await outcomes(id)).toEqual(["SUCCEEDED", "FAILED", "CANCELLED"]);
    expect((await describeSet()).TemplateBody).toBe(SECOND_TEMPLATE);
    expect(set().stackInstances()).toMatchObject(
      [SECOND_TEMPLATE, TEMPLATE, TEMPLATE].map((template) => ({ template })),
    );
  });

  test("changes managed execution only when idle and with no template", async () => {
    await createSet(MANAGED);
    const off = { ManagedExecution: { Active: false } };
    await refused(updateSet({ ...off, TemplateBody: TEMPLATE }), "InvalidOperationException");
    await updateSet({ ...MANAGED, TemplateBody: TEMPLATE });
    await refused(updateSet({ ...off, UsePreviousTemplate: true }), "OperationInProgressException", 409);
    pass(2);
    await updateSet({ ...off, UsePreviousTemplate: true });
    expect((await describeSet()).ManagedExecution).toEqual({ Active: false });
  });
});

describe("a stack instance", () => {
  beforeEach(() => createSet());

  test("goes from PENDING through RUNNING to CURRENT, and keeps its stack when created again", async () => {
    const LastOperationId = await create(at([A]));
    const seen = [];
    for (const seconds of [0, 2, 10]) {
      pass(seconds);
      const { Status, StackInstanceStatus } = await instance(A);
      seen.push(`${Status} ${StackInstanceStatus!.DetailedStatus}`);
    }
    expect(seen).toEqual(["OUTDATED PENDING", "OUTDATED RUNNING", "CURRENT SUCCEEDED"]);
    const { StackId, ...rest } = await instance(A);
    expect(rest).toMatchObject({ LastOperationId, OrganizationalUnitId: "" });
    expect(StackId).toContain(`:${EAST}:${A}:stack/StackSet-baseline-`);
    await finished(create(at([A])));
    expect(await instances()).toMatchObject([{ StackId }]);
  });

  test("outlives a failed create, and is repaired by the next", async () => {
    sim.cloudFormation.fail({ reason: "Bucket already exists", times: 1 });
    await finished(create(at([A])));
    expect(await instance(A)).toMatchObject({ Status: "OUTDATED", StatusReason: "Bucket already exists" });
    const { StackId } = await instance(A);
    expect(StackId).toContain(":stack/StackSet-baseline-");
    expect(set().stackInstance(A, EAST)!.template).toBeUndefined();
    await finished(create(at([A])));
    expect(await instance(A)).toMatchObject({ Status: "CURRENT", StackId: expect.not.stringContaining(StackId!) });
  });

  test("can be failed by its account's gate", async () => {
    sim.cloudFormation.fail({ accountGate: true, reason: "Change freeze" });
    const [{ StatusReason, AccountGateResult }] = await results(await finished(create(at([A]))));
    expect(StatusReason).toBe("AccountGate check failed");
    expect(AccountGateResult).toEqual({ Status: "FAILED", StatusReason: "Change freeze" });
  });

  test("has overrides that omission keeps, a list replaces and an empty list clears", async () => {
    const token = { ParameterKey: "Token", ParameterValue: "own" };
    const after = async (ParameterOverrides?: object[]) => {
      await finished(update({ ...at([A]), ParameterOverrides }));
      return set().stackInstance(A, EAST)!.parameters;
    };
    await finished(create({ ...at([A]), ParameterOverrides: [...size("5"), token] }));
    expect((await instance(A)).ParameterOverrides![1].ParameterValue).toBe("****");
    flip("noEchoOverridesVisible");
    expect((await instance(A)).ParameterOverrides![1].ParameterValue).toBe("own");
    await finished(updateSet({ UsePreviousTemplate: true, Parameters: size("2") }));
    expect(await after()).toEqual({ Size: "5", Token: "own" });
    expect(await after([{ ParameterKey: "Token", UsePreviousValue: true }])).toEqual({ Size: "2", Token: "own" });
    expect(await after([])).toEqual({ Size: "2", Token: "hidden" });
    await refused(after([{ ParameterKey: "Other", ParameterValue: "x" }]), "ValidationError");
  });

  test("that is absent fails an update but not a delete", async () => {
    await finished(create(at([A])));
    await refused(instance(B), "StackInstanceNotFoundException", 404);
    await refused(update(at([A, B])), "StackInstanceNotFoundException", 404);
    expect(await outcomes(await finished(remove(at([B]))))).toEqual([]);
    flip("updateSkipsAbsentStackInstances");
    flip("deletingAbsentStackInstancesIs404");
    expect(await outcomes(await finished(update(at([A, B]))))).toEqual(["SUCCEEDED"]);
    await refused(remove(at([B])), "StackInstanceNotFoundException", 404);
  });

  test("that is INOPERABLE is passed over by updates, and leaves only with its stack retained", async () => {
    await finished(create(at([A])));
    sim.cloudFormation.fail({ verb: "delete", inoperable: true, times: 1 });
    await finished(remove(at([A])));
    expect((await instance(A)).Status).toBe("INOPERABLE");
    expect(await outcomes(await finished(updateSet({ UsePreviousTemplate: true })))).toEqual([]);
    expect(await statuses(await finished(remove(at([A]))))).toEqual(["FAILED"]);
    await finished(remove({ ...at([A]), RetainStacks: true }));
    expect(await instances()).toEqual([]);
    expect(set().retainedStacks()).toMatchObject([{ account: A }]);
  });

  test("shows drift once it is detected", async () => {
    await finished(create(at([A, B])));
    set().editStackInstance(B, EAST, { drifted: true });
    expect((await instance(B)).DriftStatus).toBe("NOT_CHECKED");
    const id = await finished(api.detectStackSetDrift(named).then(({ OperationId }) => OperationId!));
    expect(await operation(id)).toMatchObject({ Action: "DETECT_DRIFT", Status: "SUCCEEDED" });
    expect(await instances({ Filters: [{ Name: "DRIFT_STATUS", Values: "DRIFTED" }] })).toMatchObject([{ Account: B }]);
  });

  test("is not made by a call with one bad target", async () => {
    await refused(create(at([A, "12"])), "ValidationError");
    await refused(create({ ...at([A]), DeploymentTargets: { Accounts: [B] } }), "ValidationError");
    await refused(
      create({ Regions: [EAST], DeploymentTargets: { OrganizationalUnitIds: ["r-root"] } }),
      "ValidationError",
    );
    await refused(create(at([A], [EAST, "mars-1"])), "ValidationError");
    flip("unknownRegionIsInvalidOperation");
    await refused(create(at([A], [EAST, "mars-1"])), "InvalidOperationException");
    expect(await instances()).toEqual([]);
  });
});

describe("lists", () => {
  beforeEach(() => createSet());

  test("page without gaps while rows leave, and filter", async () => {
    const accounts = sim.organizations.addAccounts(6);
    await finished(create(at(accounts, [EAST, WEST])));
    const seen = [];
    for await (const { Summaries } of paginateListStackInstances({ client: api, pageSize: 5 }, { ...named })) {
      for (const { Account, Region } of Summaries!) if (Region === WEST) set().deleteStackInstance(Account!, Region);
      seen.push(Summaries!.length);
    }
    expect(seen).toEqual([5, 5, 2]);
    expect(await instances({ StackInstanceAccount: accounts[2] })).toMatchObject([{ Region: EAST }]);
    expect(await instances({ StackInstanceRegion: WEST })).toEqual([]);
    await refused(instances({ MaxResults: 101 }), "ValidationError");
    expect(await instances()).toHaveLength(6);
    flip("smallDefaultPages");
    expect(await instances()).toHaveLength(5);
  });

  test("page through sets, and through operations newest first", async () => {
    const ids = [await finished(create(at([A]))), await finished(create(at([B])))];
    const first = await api.listStackSetOperations({ ...named, MaxResults: 1 });
    const second = await api.listStackSetOperations({ ...named, NextToken: first.NextToken });
    expect([...second.Summaries!, ...first.Summaries!].map(({ OperationId }) => OperationId)).toEqual(ids);
    await createSet({ StackSetName: "other" });
    const names = [];
    for await (const { Summaries } of paginateListStackSets({ client: api, pageSize: 1 }, {})) {
      names.push(Summaries!.map(({ StackSetName }) => StackSetName));
    }
    expect(names).toEqual([["baseline"], ["other"]]);
  });

  test("of operations and results can trail a describe", async () => {
    sim.cloudFormation.configure({ lagMs: 1000 });
    const id = await create(at([A]));
    expect((await api.listStackSetOperations(named)).Summaries).toEqual([]);
    pass(12);
    expect([await statuses(id), await outcomes(id)]).toEqual([["SUCCEEDED"], ["RUNNING"]]);
    expect((await instance(A)).Status).toBe("CURRENT");
    flip("instanceReadsLag");
    await create(at([B]));
    expect(await instances()).toHaveLength(1);
    pass(1);
    expect(await outcomes(id)).toEqual(["SUCCEEDED"]);
    expect(await instances()).toHaveLength(2);
  });

  test("find one failure among 17,000 stack instances, rolled out 100 at a time", async () => {
    const accounts = sim.organizations.addAccounts(1000);
    sim.cloudFormation.fail({ account: accounts[700], region: WEST });
    const preferences = { ...PARALLEL, MaxConcurrentPercentage: 100, FailureTolerancePercentage: 100 };
    const id = await finished(create(at(accounts, REGIONS.slice(0, 17), preferences)));
    const { CreationTimestamp, EndTimestamp } = await operation(id);
    expect((+EndTimestamp! - +CreationTimestamp!) / 1000).toBeGreaterThanOrEqual(2 + 170 * 10);
    const failed = await instances({ Filters: [{ Name: "DETAILED_STATUS", Values: "FAILED" }] });
    expect(failed).toMatchObject([{ Account: accounts[700], Region: WEST }]);
    expect(set().stackInstances()).toHaveLength(17_000);
  });
});
