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
  MANAGED,
  named,
  operation,
  outcomes,
  PARALLEL,
  pass,
  refused,
  results,
  set,
  sim,
  statuses,
  update,
  updateSet,
  WEST,
} from "./spec-kit";

const SOFT = { ConcurrencyMode: "SOFT_FAILURE_TOLERANCE" };
const stop = (OperationId: string) => api.stopStackSetOperation({ ...named, OperationId });

async function secondsOf(started: Promise<string>): Promise<number> {
  const { CreationTimestamp, EndTimestamp } = await operation(await finished(started));
  return (+EndTimestamp! - +CreationTimestamp!) / 1000;
}

describe("preferences", () => {
  beforeEach(() => createSet());

  test.each([
    [{}, 20],
    [PARALLEL, 10],
    [{ MaxConcurrentCount: 100 }, 20],
    [{ MaxConcurrentCount: 100, FailureToleranceCount: 4 }, 4],
    [{ MaxConcurrentPercentage: 100, FailureTolerancePercentage: 19 }, 10],
    [{ MaxConcurrentPercentage: 25, ...SOFT }, 10],
    [{ MaxConcurrentPercentage: 1, ...SOFT }, 20],
    [{ MaxConcurrentCount: 100, ...SOFT, ...PARALLEL }, 1],
  ])("%j take 10 accounts in 2 regions in %d rounds", async (preferences, rounds) => {
    const accounts = sim.organizations.addAccounts(10);
    expect(await secondsOf(create(at(accounts, [EAST, WEST], preferences)))).toBe(2 + rounds * 10);
    expect(set().operations()[0].preferences).toEqual(preferences);
  });

  test.each([
    { MaxConcurrentCount: 0 },
    { FailureTolerancePercentage: 101 },
    { FailureToleranceCount: 1, FailureTolerancePercentage: 1 },
  ])("%j are refused", (preferences) => refused(create(at([A], [EAST], preferences)), "ValidationError"));

  test("order the regions", async () => {
    const partialOrder = at([A], [EAST, WEST], { RegionOrder: [WEST] });
    await finished(create(partialOrder));
    expect(set().stackInstance(A, EAST)!.startedAt).toBe(set().stackInstance(A, WEST)!.endedAt);
    flip("regionOrderMustMatch");
    await refused(create(partialOrder), "ValidationError");
    await refused(create(at([A], [EAST], { ...PARALLEL, RegionOrder: [EAST] })), "ValidationError");
  });

  test("let an operation succeed with every stack instance failed", async () => {
    sim.cloudFormation.fail();
    const id = await finished(create(at([A, B], [EAST, WEST], { FailureToleranceCount: 2 })));
    expect(await operation(id)).toMatchObject({ Status: "SUCCEEDED", StatusDetails: { FailedStackInstancesCount: 4 } });
  });

  test("cancel the rest, later regions too, once a region is over its tolerance", async () => {
    sim.cloudFormation.fail({ account: B, reason: "No role" });
    const id = await finished(create(at([A, B, C], [EAST, WEST])));
    expect(await outcomes(id)).toEqual(["SUCCEEDED", "FAILED", ...Array(4).fill("CANCELLED")]);
    expect((await results(id))[1]).toMatchObject({ Account: B, Region: EAST, StatusReason: "No role" });
    expect(await statuses(id)).toEqual(["FAILED"]);
    expect((await operation(id)).StatusReason).toBeUndefined();
    flip("failedOperationGivesReason");
    expect((await operation(id)).StatusReason).toContain("tolerance");
  });

  test("cancel parallel regions, but let running stacks finish", async () => {
    sim.cloudFormation.fail({ region: EAST });
    const run = async () => outcomes(await finished(create(at([A, B], [EAST, WEST], PARALLEL))));
    expect(await run()).toEqual(["FAILED", "CANCELLED", "SUCCEEDED", "CANCELLED"]);
    flip("parallelFailureSparesOtherRegions");
    expect(await run()).toEqual(["FAILED", "CANCELLED", "SUCCEEDED", "SUCCEEDED"]);
  });

  test("narrow with each failure when strict, and not when soft", async () => {
    const accounts = sim.organizations.addAccounts(9);
    sim.cloudFormation.fail({ account: accounts[0] });
    const run = (mode = {}) =>
      secondsOf(create(at(accounts, [EAST], { MaxConcurrentCount: 3, FailureToleranceCount: 2, ...mode })));
    expect([await run(SOFT), await run()]).toEqual([32, 42]);
    flip("strictDropsToOneOnFailure");
    expect(await run()).toBe(72);
  });
});

describe("without managed execution", () => {
  beforeEach(() => createSet());

  test("a busy set refuses, and names its blocker", async () => {
    const blocker = set().occupy();
    await expect(create(at([A]))).rejects.toThrow(
      `Another Operation on StackSet ${set().arn} is in progress: ${blocker.id}`,
    );
    await refused(create(at(["12"])), "ValidationError");
    flip("busyCheckedFirst");
    flip("busyMessageOmitsId");
    await refused(create(at(["12"])), "OperationInProgressException", 409);
    await expect(create(at([A]))).rejects.toThrow(/in progress$/);
    blocker.release();
    expect(await secondsOf(create(at([A])))).toBe(12);
  });

  test("an id runs once, even if its reply was lost", async () => {
    const send = () => create({ ...at([A]), OperationId: "own" });
    await refused(operation("own"), "OperationNotFoundException", 404);
    sim.inject({ action: "CreateStackInstances", fault: "lost-reply" });
    await expect(send()).rejects.toThrow("ECONNRESET");
    expect(await statuses("own")).toEqual(["RUNNING"]);
    await refused(send(), "OperationIdAlreadyExistsException", 409);
    flip("replaySucceeds");
    await finished(send());
    await create(at([B]));
    flip("oldReplayIsStale");
    await refused(send(), "StaleRequestException", 409);
    expect(set().operations()).toHaveLength(2);
    expect(sim.count("CreateStackInstances")).toBe(5);
  });

  test("a race can be stale", async () => {
    flip("raceIsStale");
    await create(at([A]));
    await refused(create(at([B])), "StaleRequestException", 409);
    await refused(create(at([B])), "OperationInProgressException", 409);
  });

  test("a stop lets running stacks finish and cancels the rest", async () => {
    const id = await create(at([A, B]));
    pass(5);
    await stop(id);
    expect(await statuses(id)).toEqual(["STOPPING"]);
    pass(7);
    expect([await statuses(id), await outcomes(id)]).toEqual([["STOPPED"], ["SUCCEEDED", "CANCELLED"]]);
    await refused(stop(id), "InvalidOperationException");
  });

  test("a held stack runs until it is released", async () => {
    const hold = sim.cloudFormation.hold({ account: B });
    const id = await finished(create(at([A, B])));
    expect(await outcomes(id)).toEqual(["SUCCEEDED", "RUNNING"]);
    expect(await hold.reached).toMatchObject({ account: B, operationId: id, verb: "create" });
    hold.release();
    expect(await statuses(id)).toEqual(["SUCCEEDED"]);
  });

  test("quotas count a set's stack instances, and other sets' unfinished ones", async () => {
    sim.cloudFormation.configure({ limits: { stackInstancesPerSet: 2, stackInstancesUnderOperation: 2 } });
    await refused(create(at([A, B, C])), "LimitExceededException");
    await create(at([A, B]));
    const other = { StackSetName: "other", UsePreviousTemplate: true };
    await createSet({ StackSetName: "other" });
    await refused(updateSet(other), "LimitExceededException");
    pass(12);
    await expect(updateSet(other)).resolves.toBeDefined();
  });
});

describe("with managed execution", () => {
  beforeEach(() => createSet(MANAGED));

  test("disjoint operations run together, and conflicting ones in order", async () => {
    const ids = [await create(at([A])), await create(at([B])), await update(at([A])), await create(at([C]))];
    expect(await statuses(...ids)).toEqual(["RUNNING", "RUNNING", "QUEUED", "RUNNING"]);
    pass(12);
    expect(await statuses(...ids)).toEqual(["SUCCEEDED", "SUCCEEDED", "RUNNING", "SUCCEEDED"]);
  });

  test("a set update is a barrier", async () => {
    const ids = [await create(at([A])), await updateSet({ UsePreviousTemplate: true }), await create(at([B]))];
    pass(12);
    expect(await statuses(...ids)).toEqual(["SUCCEEDED", "RUNNING", "QUEUED"]);
    await refused(api.detectStackSetDrift(named), "OperationInProgressException", 409);
    pass(12);
    expect(await statuses(...ids)).toEqual(["SUCCEEDED", "SUCCEEDED", "RUNNING"]);
  });

  test("arrivals can wait for the set to drain", async () => {
    flip("queuedUntilDrain");
    const ids = [await create(at([A])), await create(at([B])), await create(at([C]))];
    expect(await statuses(...ids)).toEqual(["RUNNING", "QUEUED", "QUEUED"]);
    pass(12);
    expect(await statuses(...ids)).toEqual(["SUCCEEDED", "RUNNING", "RUNNING"]);
  });

  test("operations can share one concurrency", async () => {
    flip("operationsShareConcurrency");
    await create(at([A]));
    expect(await secondsOf(create(at([B])))).toBe(22);
  });

  test("a queued operation can be stopped", async () => {
    set().occupy();
    const ids = [await create(at([A])), await create(at([B]))];
    await stop(ids[0]);
    flip("stoppingQueuedIsRefused");
    await refused(stop(ids[1]), "InvalidOperationException");
    expect(await statuses(...ids)).toEqual(["STOPPED", "QUEUED"]);
  });
});
