import { Simulator, stackFailures, SWITCH_NAMES, UNCONFIRMED, withFlipped } from "..";
import {
  A,
  api,
  at,
  B,
  C,
  create,
  createSet,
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

const SECOND = `${TEMPLATE}\nDescription: second`;
const PREVIOUS = { UsePreviousTemplate: true };
const size = (ParameterValue: string) => [{ ParameterKey: "Size", ParameterValue }];
const states = async () => (await instances()).map((row) => `${row.Status} ${row.StackInstanceStatus!.DetailedStatus}`);
const [CURRENT, LEFT_OUT] = ["CURRENT SUCCEEDED", "OUTDATED PENDING"];
const detectDrift = async () => (await api.detectStackSetDrift(named)).OperationId!;

describe("a targeted update", () => {
  let created: string;
  beforeEach(async () => {
    await createSet({ Parameters: size("2") });
    created = await finished(create(at([A, B, C])));
  });
  const updateOnly = (account: string) => finished(updateSet({ TemplateBody: SECOND, ...at([account]) }));

  test("leaves the others PENDING for good, on the old template", async () => {
    await updateOnly(A);
    expect(await states()).toEqual([CURRENT, LEFT_OUT, LEFT_OUT]);
    expect(set().isBusy()).toBe(false);
    expect(set().stackInstance(B, EAST)).toMatchObject({ template: TEMPLATE, lastOperationId: created });
    flip("leftOutTakeOperationId");
    const id = await updateOnly(A);
    expect((await instance(B)).LastOperationId).toBe(id);
  });

  test("may or may not hide an earlier failure", async () => {
    set().outdateStackInstance(B, EAST);
    await updateOnly(A);
    expect((await states())[1]).toBe(LEFT_OUT);
    flip("leftOutKeepFailure");
    set().outdateStackInstance(B, EAST);
    await updateOnly(A);
    expect((await states())[1]).toBe("OUTDATED FAILED");
  });

  test("is carried on by one with the previous template, which outdates the rest only if it has parameters", async () => {
    await updateOnly(A);
    await finished(updateSet({ ...PREVIOUS, ...at([B]) }));
    expect(await states()).toEqual([CURRENT, CURRENT, LEFT_OUT]);
    expect(set().stackInstance(B, EAST)).toMatchObject({ template: SECOND, parameters: { Size: "2" } });
    await finished(
      updateSet({ ...PREVIOUS, ...at([C]), Parameters: [{ ParameterKey: "Size", UsePreviousValue: true }] }),
    );
    expect(await states()).toEqual([LEFT_OUT, LEFT_OUT, CURRENT]);
    await finished(updateSet({ ...PREVIOUS, Parameters: size("2") }));
    expect(await states()).toEqual([CURRENT, CURRENT, CURRENT]);
  });

  test("may lose the parameters that it omits", async () => {
    flip("previousTemplateResetsParameters");
    await finished(updateSet({ ...PREVIOUS, ...at([B]) }));
    expect(
      set()
        .stackInstances()
        .map(({ parameters }) => parameters!.Size),
    ).toEqual(["2", "1", "2"]);
  });

  test("may or may not be carried on by UpdateStackInstances", async () => {
    await updateOnly(A);
    await finished(update(at([B])));
    flip("instanceUpdateKeepsTemplate");
    await finished(update({ ...at([A, C]), ParameterOverrides: size("5") }));
    expect(await states()).toEqual([CURRENT, CURRENT, "OUTDATED SUCCEEDED"]);
    expect(set().stackInstances()).toMatchObject([
      { template: SECOND },
      { template: SECOND },
      { template: TEMPLATE, parameters: { Size: "5" } },
    ]);
  });
});

describe("a failure", () => {
  beforeEach(() => createSet());
  const TOLERANT = { FailureToleranceCount: 9 };

  test("leaves a StackId only where a stack was attempted, and no stack to retain", async () => {
    sim.cloudFormation.fail({ account: A, ...stackFailures.missingRole() });
    sim.cloudFormation.fail({ account: B });
    await finished(create(at([A, B, C], [EAST], { FailureToleranceCount: 1 })));
    expect((await instances()).map(({ StackId }) => Boolean(StackId))).toEqual([false, true, false]);
    await finished(remove({ ...at([A, B, C]), RetainStacks: true }));
    expect(set().retainedStacks()).toEqual([]);
  });

  test.each([
    [{}, /Simulated failure\. \(.*Request ID: [-\w]{36}\).*RequestToken: [-\w]{36}/],
    [stackFailures.bucket("No"), /Request ID: \w{16}; S3 Extended Request ID: /],
    [
      stackFailures.explicitDeny(),
      /is not authorized to perform: .* with an explicit deny in a service control policy/,
    ],
    [stackFailures.notAuthorized(), /is not authorized to perform: .* because no identity-based policy/],
  ])("has ids of its own in each stack (%#)", async (failure, wording) => {
    sim.cloudFormation.fail(failure);
    const [first, second] = await results(await finished(create(at([A, B], [EAST], TOLERANT))));
    expect(first.StatusReason).toMatch(wording);
    expect(first.StatusReason).not.toBe(second.StatusReason!.replaceAll(B, A));
    expect((await instance(A)).StatusReason).toBe(first.StatusReason);
  });
});

describe("an operation", () => {
  beforeEach(() => createSet(MANAGED));

  test("counts its progress, in all and by region, once it knows its targets", async () => {
    sim.cloudFormation.fail({ account: B, region: WEST });
    const id = await create(at([A, B, C], [EAST, WEST]));
    const stage = async () => (await operation(id)).StatusDetails!.Stages!.StackInstancesDeployment;
    expect((await operation(id)).StatusDetails).not.toHaveProperty("TotalStackInstancesCount");
    expect(await stage()).toEqual({ Status: "NOT_STARTED" });
    pass(32);
    expect(await stage()).toMatchObject({
      Status: "IN_PROGRESS",
      CompletedStackInstancesCount: 3,
      PendingStackInstancesCount: 3,
      PercentageCompleted: 50,
    });
    pass(20);
    const { StatusDetails, RegionalStatusDetails } = await operation(id);
    expect(StatusDetails).toMatchObject({ TotalAccountsCount: 3, TotalStackInstancesCount: 6 });
    expect(await stage()).toMatchObject({
      Status: "PARTIAL_SUCCESS",
      SucceededStackInstancesCount: 4,
      FailedStackInstancesCount: 1,
      CancelledStackInstancesCount: 1,
    });
    expect(RegionalStatusDetails![EAST].Stages!.RegionalStackInstancesDeployment).toMatchObject({
      Status: "SUCCEEDED",
      TotalStackInstancesCount: 3,
    });
    flip("progressCountsOmitted");
    expect((await operation(id)).StatusDetails).toEqual({ FailedStackInstancesCount: 1 });
    expect(await operation(id)).not.toHaveProperty("RegionalStatusDetails");
  });

  test("runs at most 100 stacks at once", async () => {
    const wide = { ...PARALLEL, MaxConcurrentPercentage: 100, ConcurrencyMode: "SOFT_FAILURE_TOLERANCE" };
    await create(at(sim.organizations.addAccounts(70), [EAST, WEST], wide));
    pass(2);
    expect(
      set()
        .operations()[0]
        .targets.filter(({ status }) => status === "RUNNING"),
    ).toHaveLength(100);
  });

  test("that is stopped undoes nothing", async () => {
    await finished(create(at([A, B])));
    const OperationId = await updateSet({ TemplateBody: SECOND });
    const stop = () => api.stopStackSetOperation({ ...named, OperationId });
    pass(5);
    await stop();
    pass(60);
    expect(await states()).toEqual([CURRENT, "OUTDATED CANCELLED"]);
    expect(set().definition().template).toBe(SECOND);
    await refused(stop(), "InvalidOperationException");
    flip("stoppingFinishedSucceeds");
    await stop();
    expect(await statuses(OperationId)).toEqual(["STOPPED"]);
  });

  test("that only switches managed execution may or may not deploy", async () => {
    await finished(create(at([A])));
    const toggle = async (Active: boolean) =>
      outcomes(await finished(updateSet({ ...PREVIOUS, ManagedExecution: { Active } })));
    expect(await toggle(false)).toEqual([]);
    flip("managedExecutionToggleDeploys");
    expect(await toggle(true)).toEqual(["SUCCEEDED"]);
  });

  test("may or may not reset a parameter that its list leaves out", async () => {
    const after = async () => {
      await updateSet({ ...PREVIOUS, Parameters: size("2") });
      await updateSet({ ...PREVIOUS, Parameters: [{ ParameterKey: "Token", ParameterValue: "x" }] });
      return set().definition().parameters.Size;
    };
    expect(await after()).toBe("1");
    flip("unlistedParametersKeepValues");
    expect(await after()).toBe("2");
  });

  test("that is resent may be judged before its id is", async () => {
    await finished(create(at([A])));
    const send = () => remove({ ...at([A]), OperationId: "own" });
    await finished(send());
    flip("deletingAbsentStackInstancesIs404");
    await refused(send(), "OperationIdAlreadyExistsException", 409);
    flip("requestCheckedBeforeId");
    await refused(send(), "StackInstanceNotFoundException", 404);
  });

  test("that detects drift may queue, and may leave no trace", async () => {
    flip("driftDetectionQueues");
    await create(at([A]));
    const first = await detectDrift();
    expect(await statuses(first)).toEqual(["QUEUED"]);
    pass(60);
    flip("driftDetectionKeepsOperationId");
    await finished(detectDrift());
    expect((await instance(A)).LastOperationId).toBe(first);
  });
});

test("one list has every service's switches, and flips the chosen ones", () => {
  expect(UNCONFIRMED.map(({ name }) => name)).toEqual(expect.arrayContaining(SWITCH_NAMES));
  const chosen = UNCONFIRMED.filter(({ name }) =>
    /^(deletingMissingSetIs404|forceDeleteDrains|defaultFleetType)$/.test(name),
  );
  const options = withFlipped(chosen, { autoScaling: { launchMs: 5 } });
  expect(options).toMatchObject({
    autoScaling: { launchMs: 5, forceDeleteDrains: false },
    appStream: { defaultFleetType: "ALWAYS_ON" },
  });
  expect(() => new Simulator(options).cloudFormation.call("DeleteStackSet", named)).toThrow("not found");
});
