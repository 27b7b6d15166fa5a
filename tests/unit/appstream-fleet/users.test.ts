import { AwsError } from "../../simulator";
import { desks, ELASTIC, MINUTE, nothing, ROLE, SECOND, setUp, WORLDS } from "./setup";

const KINDS: [string, object][] = [
  ["single-session", {}],
  ["multi-session", { computeCapacity: { desiredSessions: 8 }, maxSessionsPerInstance: 4 }],
  ["Elastic", ELASTIC],
];

describe.each(WORLDS)("%s", (_, world) => {
  async function inUse(args: object = {}) {
    const setting = setUp(world);
    await setting.stack.up(desks(args));
    setting.fleet().associate("portal");
    setting.fleet().connectUsers(3, { authenticationType: "SAML" });
    await jest.advanceTimersByTimeAsync(10 * SECOND);
    setting.takeWrites();
    return setting;
  }

  test.each(KINDS)("users of a %s fleet block a restart, a stop and a replacement", async (_, kind) => {
    const { sim, stack, fleet, expectSettled } = await inUse(kind);
    const restart = await stack.fails.up(desks({ ...kind, iamRoleArn: ROLE, tags: { also: "changed" } }));
    expect(restart.errors()).toMatch(/Restarting it to change iamRoleArn would disconnect 3 users.*disconnectUsers/);
    const stop = await stack.fails.up(desks({ ...kind, desiredState: "STOPPED" }));
    expect(stop.errors()).toContain("Stopping it would disconnect 3 users");
    const replacement = await stack.fails.preview(desks({ ...kind, name: "other" }));
    expect(replacement.errors()).toContain("Replacing it would disconnect 3 users");
    expect([sim.writes(), fleet().sessionsEnded]).toEqual([[], 0]);
    stack.program(desks(kind));
    await expectSettled();
  });

  test("users do not block a change in place", async () => {
    const { stack, fleet, takeWrites } = await inUse();
    const result = await stack.up(desks({ imageName: "office-2", computeCapacity: { desiredInstances: 5 } }));
    expect([result.warnings(), takeWrites(), fleet().sessionsEnded]).toEqual(["", ["UpdateFleet"], 0]);
  });

  test("disconnectUsers allows a restart in the same run", async () => {
    const { stack, fleet } = await inUse();
    const preview = await stack.preview(desks({ iamRoleArn: ROLE, disconnectUsers: true }));
    expect(preview.information()).toContain("ends every user's session");
    await stack.up();
    expect([fleet().state, fleet().sessionsEnded]).toEqual(["RUNNING", 3]);
  });

  test("a delete names the stacks, then the users, and needs disconnectUsers deployed", async () => {
    const { sim, stack, appStream, fleet } = await inUse();
    appStream.configure({ pageSize: 1 });
    fleet().associate("second");
    expect((await stack.fails.destroy()).errors()).toMatch(/stacks portal, second.*Nothing was stopped/);
    for (const name of fleet().stacks) fleet().disassociate(name);
    expect((await stack.fails.destroy()).errors()).toContain("Deleting it would disconnect 3 users");
    expect((await stack.fails.up(nothing)).errors()).toContain("Deleting it would disconnect 3 users");

    await stack.up(desks({ disconnectUsers: true }));
    expect(sim.writes()).toEqual([]);
    await stack.destroy();
    expect(appStream.fleetNames()).toEqual([]);
  });

  test("a replacement goes by the new disconnectUsers", async () => {
    const { stack, appStream, fleet } = await inUse();
    fleet().disassociate("portal");
    await stack.up(desks({ name: "other", disconnectUsers: true }));
    expect(appStream.fleetNames()).toEqual(["other"]);
  });

  test("a forced replacement, which skips the preview's check, is refused by the delete", async () => {
    const { stack, fleet } = await inUse();
    fleet().disassociate("portal");
    const result = await stack.fails.up(desks({}, { deleteBeforeReplace: true }), { replace: ["desks"] });
    expect(result.errors()).toContain("would disconnect 3 users");
    expect(fleet().state).toBe("RUNNING");
  });

  test("a user who arrives while AWS puts the stop off is not cut off", async () => {
    const { stack, appStream, fleet, expectSettled } = setUp(world);
    await stack.up(desks());
    appStream.contend({ actions: ["StopFleet"], forMs: MINUTE });
    stack.after(20 * SECOND, () => fleet().connectUsers(1, { connected: false }));
    expect((await stack.fails.up(desks({ iamRoleArn: ROLE }))).errors()).toContain("would disconnect 1 user,");
    expect([fleet().state, fleet().sessionsEnded]).toEqual(["RUNNING", 0]);
    await stack.up(desks());
    await expectSettled();
  });

  test("a rejected update starts the fleet again as it was", async () => {
    const { stack, appStream, fleet, takeWrites, expectSettled } = setUp(world);
    await stack.up(desks());
    const before = fleet().describe();
    takeWrites();
    appStream.setImage("typo", { status: "missing" });
    const result = await stack.fails.up(desks({ iamRoleArn: ROLE, imageName: "typo" }));
    expect(result.errors()).toMatch(/typo was not found.*\nThe fleet was started again as it was/);
    expect([fleet().describe(), takeWrites()]).toEqual([before, ["StopFleet", "StartFleet"]]);

    await stack.up(desks());
    expect(takeWrites()).toEqual([]);
    await expectSettled();
  });

  test("if the fleet cannot be started again either, both causes are told and the start is still owed", async () => {
    const { sim, stack, fleet } = setUp(world);
    await stack.up(desks());
    sim.inject({ action: "UpdateFleet", fault: new AwsError("InvalidParameterCombinationException", "No update.") });
    sim.inject({ action: "StartFleet", fault: new AwsError("InvalidAccountStatusException", "No start.") });
    const result = await stack.fails.up(desks({ iamRoleArn: ROLE }));
    expect(result.errors()).toMatch(/No update\.\n.*not running again yet: No start\./);
    await stack.up(desks());
    expect(fleet().state).toBe("RUNNING");
  });

  test("a stack associated during the stop fails the delete, and the fleet runs again", async () => {
    const { stack, fleet } = setUp({ ...world, stopMs: 10 * SECOND });
    await stack.up(desks());
    await jest.advanceTimersByTimeAsync(10 * SECOND);
    stack.after(5 * SECOND, () => fleet().associate("late"));
    expect((await stack.fails.destroy()).errors()).toMatch(/associated with a stack.*\n.*started again/);
    expect(fleet().state).toBe("RUNNING");
  });
});

test("disconnectUsers is withdrawn even by a run that is then refused for the lack of it", async () => {
  const { stack, fleet } = setUp();
  await stack.up(desks({ disconnectUsers: true }));
  fleet().connectUsers(2);
  await stack.fails.up(desks({ iamRoleArn: ROLE }));
  expect((await stack.fails.destroy()).errors()).toContain("Deleting it would disconnect 2 users");
  expect(fleet().sessionsEnded).toBe(0);
});

test("replaceOnChanges is refused while users are connected, before a second fleet is made", async () => {
  const { sim, stack, appStream } = setUp();
  const program = (imageName: string) => desks({ name: undefined, imageName }, { replaceOnChanges: ["imageName"] });
  await stack.up(program("office"));
  appStream.fleet(stack.state().desks.id).connectUsers(2);
  sim.clearCalls();
  expect((await stack.fails.up(program("office-2"))).errors()).toContain("Replacing it would disconnect 2 users");
  expect(sim.writes()).toEqual([]);
});

test("an image with another operating system is refused with the way out, which works", async () => {
  const { stack, appStream, fleet } = setUp();
  appStream.setImage("linux", { platform: "RHEL8" });
  await stack.up(desks());
  expect((await stack.fails.up(desks({ imageName: "linux" }))).errors()).toContain('desiredState: "STOPPED"');
  expect(fleet().state).toBe("RUNNING");
  await stack.up(desks({ imageName: "linux", desiredState: "STOPPED" }));
  await stack.up(desks({ imageName: "linux", desiredState: "RUNNING" }));
  expect(fleet().describe()).toMatchObject({ State: "RUNNING", ImageName: "linux" });
});

test("sessions of an Elastic fleet are counted across stacks, pages and kinds of sign-in", async () => {
  const { stack, fleet } = setUp({ elasticReportsUsage: false });
  await stack.up(desks(ELASTIC));
  for (const name of ["first", "second"]) fleet().associate(name);
  fleet().connectUsers(60, { stack: "first", authenticationType: "USERPOOL" });
  fleet().connectUsers(1, { stack: "second", authenticationType: "AWS_AD" });
  const result = await stack.fails.up(desks({ ...ELASTIC, desiredState: "STOPPED" }));
  expect(result.errors()).toContain("61 users");
});

test("waitForUsers waits, off both clocks, for the sessions to end, and refuses if they do not", async () => {
  const { stack, fleet } = setUp();
  await stack.up(desks());
  fleet().associate("portal");
  fleet().connectUsers(3);
  const restart = (waitForUsers: string) =>
    desks({ iamRoleArn: ROLE, waitForUsers }, { customTimeouts: { update: "5m" } });
  expect((await stack.fails.up(restart("10m"))).errors()).toContain("would disconnect 3 users");
  stack.after(90 * MINUTE, () => fleet().endSessions());
  const result = await stack.up(restart("2h"));
  expect(result.statuses().join()).toContain("waiting for 3 users");
  expect([fleet().describe().IamRoleArn, fleet().sessionsEnded]).toEqual([ROLE, 0]);
});
