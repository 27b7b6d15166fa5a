import { CloudFormation } from "@aws-sdk/client-cloudformation";
import { Organizations, paginateListAccountsForParent } from "@aws-sdk/client-organizations";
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
  named,
  outcomes,
  pass,
  refused,
  remove,
  set,
  sim,
  TEMPLATE,
  update,
  updateSet,
  WEST,
} from "./spec-kit";

const SERVICE_MANAGED = { PermissionModel: "SERVICE_MANAGED", AutoDeployment: { Enabled: true } } as const;
const organizations = new Organizations(clientConfig());

// The root holds `parent` (A, and `child` with B) and `sibling` (C).
let parent: string, child: string, sibling: string;
beforeEach(() => {
  [parent, sibling] = [sim.organizations.addOu(), sim.organizations.addOu()];
  child = sim.organizations.addOu(parent);
  sim.organizations.addAccount(A, parent);
  sim.organizations.addAccount(B, child);
  sim.organizations.addAccount(C, sibling);
});

const inOu = (ou: string, AccountFilterType?: string, Accounts?: string[]) => ({
  Regions: [EAST],
  DeploymentTargets: { OrganizationalUnitIds: [ou], AccountFilterType, Accounts },
});
const accounts = async () => (await instances()).map(({ Account }) => Account).sort();
const targets = async () => (await api.listStackSetAutoDeploymentTargets(named)).Summaries;

describe("a service-managed set", () => {
  beforeEach(() => createSet(SERVICE_MANAGED));

  test("reaches every depth of the OU that was named, but not the management account", async () => {
    await finished(create(inOu("r-root")));
    expect(await accounts()).toEqual([A, B, C]);
    expect((await instance(B)).OrganizationalUnitId).toBe("r-root");
    expect(await describeSet()).toMatchObject({
      OrganizationalUnitIds: ["r-root"],
      ExecutionRoleName: expect.stringMatching(/^stacksets-exec-/),
    });
  });

  test("refuses bare accounts, a union on create, roles, and an update of a new OU", async () => {
    await refused(create(at([A])), "ValidationError");
    await refused(create(inOu(parent, undefined, [C])), "ValidationError");
    await refused(create(inOu(parent, "UNION", [C])), "ValidationError");
    await refused(updateSet({ UsePreviousTemplate: true, ExecutionRoleName: "own" }), "ValidationError");
    await refused(update(inOu(parent)), "ValidationError");
  });

  test.each([
    ["NONE", [A, B]],
    ["INTERSECTION", [A]],
    ["DIFFERENCE", [B]],
  ])("creates with %s", async (filter, expected) => {
    await finished(create(inOu(parent, filter, [A, C])));
    expect(await accounts()).toEqual(expected);
  });

  test.each([
    [undefined, []],
    ["INTERSECTION", [B, C]],
    ["DIFFERENCE", [A, C]],
  ])("deletes with filter %s", async (filter, left) => {
    await finished(create(inOu(parent)));
    await finished(create(inOu(sibling)));
    await finished(remove(inOu(parent, filter, [A, C])));
    expect(await accounts()).toEqual(left);
  });

  test("targets an empty OU, until a delete with no filter", async () => {
    const empty = sim.organizations.addOu();
    const targetsAfter = async (started: Promise<string>) => finished(started).then(targets);
    const both = await targetsAfter(create({ ...inOu(empty), Regions: [EAST, WEST] }));
    expect(both).toEqual([{ OrganizationalUnitId: empty, Regions: [EAST, WEST] }]);
    expect(await targetsAfter(remove(inOu(empty, "INTERSECTION", [A])))).toEqual(both);
    expect(await targetsAfter(remove(inOu(empty)))).toMatchObject([{ Regions: [WEST] }]);
    flip("filteredDeleteUntargets");
    expect(await targetsAfter(remove({ ...inOu(empty, "INTERSECTION", [A]), Regions: [WEST] }))).toEqual([]);
  });

  test("gives a stack instance in overlapping OUs to the first, and deletes it through either", async () => {
    await finished(create(inOu(child)));
    await finished(create(inOu(parent)));
    expect((await instance(B)).OrganizationalUnitId).toBe(child);
    await finished(remove(inOu(parent)));
    expect(await accounts()).toEqual([]);
  });

  test("can give such a stack instance to the latest OU, and delete it through that alone", async () => {
    flip("latestTargetTakesStackInstance");
    flip("deleteFollowsAttribution");
    await finished(create(inOu(parent)));
    await finished(create(inOu(child)));
    await finished(remove(inOu(parent)));
    expect(await instances()).toMatchObject([{ Account: B, OrganizationalUnitId: child }]);
  });

  test("follows accounts in and out by itself, without filters or overrides", async () => {
    const ParameterOverrides = [{ ParameterKey: "Size", ParameterValue: "5" }];
    await finished(create({ ...inOu(parent, "INTERSECTION", [A]), ParameterOverrides }));
    sim.organizations.moveAccount(C, child);
    sim.organizations.moveAccount(A, sibling);
    await refused(create(inOu(sibling)), "OperationInProgressException", 409);
    expect(set().operations().slice(1)).toMatchObject([
      { source: "AutoDeployment", action: "CREATE", status: "RUNNING" },
      { source: "AutoDeployment", action: "DELETE", status: "QUEUED" },
    ]);
    pass(24);
    expect(set().stackInstances()).toMatchObject([{ account: C, parameters: { Size: "1" } }]);
  });

  test("follows none with auto-deployment off", async () => {
    await finished(create(inOu(parent)));
    await finished(updateSet({ UsePreviousTemplate: true, AutoDeployment: { Enabled: false } }));
    sim.organizations.moveAccount(C, parent);
    expect(await accounts()).toEqual([A, B]);
    expect(await targets()).toHaveLength(1);
    flip("autoDeploymentOffHidesTargets");
    expect(await targets()).toEqual([]);
  });

  test("skips a suspended account, whose stack instance leaves only with RetainStacks", async () => {
    sim.organizations.suspend(C);
    expect(await outcomes(await finished(create(inOu(sibling))))).toEqual(["SUCCEEDED"]);
    flip("suspendedRowsAreCancelled");
    expect(await outcomes(await finished(remove(inOu(sibling))))).toEqual(["CANCELLED"]);
    expect((await instance(C)).StackInstanceStatus).toEqual({ DetailedStatus: "SKIPPED_SUSPENDED_ACCOUNT" });
    await finished(remove({ ...inOu(sibling), RetainStacks: true }));
    expect(await accounts()).toEqual([]);
  });
});

test("a self-managed set can fail a suspended account", async () => {
  await createSet();
  sim.organizations.suspend(C);
  expect(await outcomes(await finished(create(at([C]))))).toEqual(["SUCCEEDED"]);
  flip("selfManagedFailsSuspended");
  expect(await outcomes(await finished(create(at([C]))))).toEqual(["FAILED"]);
});

test("a delegated administrator's sets live in the management account", async () => {
  sim.sts.addCredentials("delegate", C);
  const delegate = new CloudFormation(clientConfig("delegate"));
  const input = { ...named, ...SERVICE_MANAGED, TemplateBody: TEMPLATE, CallAs: "DELEGATED_ADMIN" } as const;
  await refused(delegate.createStackSet(input), "ValidationError");
  sim.organizations.addDelegatedAdministrator(C);
  await delegate.createStackSet(input);
  expect((await describeSet()).StackSetARN).toContain(":111111111111:");
  await refused(delegate.describeStackSet(named), "StackSetNotFoundException", 404);
});

describe("Organizations", () => {
  test("shows the tree", async () => {
    expect((await organizations.describeOrganization()).Organization!.MasterAccountId).toBe("111111111111");
    expect((await organizations.listRoots()).Roots).toMatchObject([{ Id: "r-root" }]);
    expect((await organizations.listParents({ ChildId: B })).Parents).toEqual([
      { Id: child, Type: "ORGANIZATIONAL_UNIT" },
    ]);
    expect((await organizations.listParents({ ChildId: parent })).Parents).toEqual([{ Id: "r-root", Type: "ROOT" }]);
    expect((await organizations.listChildren({ ParentId: parent, ChildType: "ACCOUNT" })).Children).toMatchObject([
      { Id: A },
    ]);
    const { OrganizationalUnits } = await organizations.listOrganizationalUnitsForParent({ ParentId: parent });
    expect(OrganizationalUnits).toMatchObject([{ Id: child }]);
    await refused(organizations.listParents({ ChildId: "999999999999" }), "ChildNotFoundException");
    await refused(organizations.listAccountsForParent({ ParentId: "ou-gone-00000000" }), "ParentNotFoundException");
  });

  test("lists accounts 20 at a time", async () => {
    sim.organizations.addAccounts(30, sibling);
    sim.organizations.suspend(C);
    const pages = [];
    for await (const page of paginateListAccountsForParent({ client: organizations }, { ParentId: sibling })) {
      pages.push(page.Accounts!);
    }
    expect(pages.map((page) => page.length)).toEqual([20, 11]);
    expect(pages.flat().filter(({ State }) => State === "SUSPENDED")).toMatchObject([{ Id: C }]);
  });

  test("denies members, and anyone when told to", async () => {
    sim.sts.addCredentials("member", A);
    await refused(new Organizations(clientConfig("member")).listRoots(), "AccessDeniedException");
    sim.organizations.denyReads = true;
    await refused(organizations.listRoots(), "AccessDeniedException");
  });
});
