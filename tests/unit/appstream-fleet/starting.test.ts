import { FleetErrorCode } from "@aws-sdk/client-appstream";
import { appStreamFlipped, AwsError } from "../../simulator";
import { desks, many, MINUTE, REAL_PACE, ROLE, SECOND, setUp as setUpQuick, SLOW_PACE, WORLDS } from "./setup";

const setUp: typeof setUpQuick = (world) => setUpQuick({ ...SLOW_PACE, ...world });

const inSubnets = (...subnetIds: string[]) => desks({ vpcConfig: { subnetIds } });

describe.each(WORLDS)("%s", (_, world) => {
  async function failOnBadSubnet() {
    const setting = setUp({ ...world, createRejectsMissingSubnets: false });
    setting.appStream.removeSubnet("subnet-gone");
    return { ...setting, failed: await setting.stack.fails.up(inSubnets("subnet-gone")) };
  }

  test("a bad subnet fails within 5 s with both codes, and correcting it gives one running fleet", async () => {
    const { failed, stack, appStream, fleet, outputs, takeWrites, expectSettled } = await failOnBadSubnet();
    expect(Date.now() - fleet().errorsAt).toBeLessThanOrEqual(5 * SECOND);
    expect(failed.errors("desks")).toMatch(/SUBNET_NOT_FOUND: The subnet subnet-gone .*\n.*vpcConfig.subnetIds/);
    expect(failed.errors("desks")).toMatch(/INVALID_SUBNET_CONFIGURATION: All of the subnets .*\n.*one VPC/);
    expect(outputs().fleetErrors).toMatchObject([
      { errorCode: "SUBNET_NOT_FOUND" },
      { errorCode: "INVALID_SUBNET_CONFIGURATION" },
    ]);

    await stack.up(inSubnets("subnet-good"));
    expect(takeWrites()).toEqual(["CreateFleet", "StartFleet", "StopFleet", "UpdateFleet", "StartFleet"]);
    expect(appStream.fleetNames()).toEqual(["desks"]);
    expect(outputs()).toMatchObject({ state: "RUNNING", fleetErrors: [] });
    expect(Object.keys(fleet().tags)).toEqual(["pulumi-aws-orderly:owner"]);
    await expectSettled();
  });

  test("a failed fleet can be destroyed", async () => {
    const { stack, appStream } = await failOnBadSubnet();
    await stack.destroy();
    expect(appStream.fleetNames()).toEqual([]);
  });

  test("a refresh does not turn a failed fleet into a success", async () => {
    const { stack, fleet } = await failOnBadSubnet();
    expect((await stack.refresh()).warnings()).toContain("SUBNET_NOT_FOUND");
    expect((await stack.fails.up()).errors()).toContain("SUBNET_NOT_FOUND");
    expect(Date.now() - fleet().history.at(-1).at).toBeLessThanOrEqual(25 * SECOND);
  });

  test("a repair with another bad subnet fails as fast", async () => {
    const { stack, appStream, fleet } = await failOnBadSubnet();
    appStream.removeSubnet("subnet-also-gone");
    expect((await stack.fails.up(inSubnets("subnet-also-gone"))).errors()).toContain("subnet-also-gone");
    expect(Date.now() - fleet().errorsAt).toBeLessThanOrEqual(5 * SECOND);
  });

  test("a failed fleet can be parked with desiredState", async () => {
    const { stack, fleet, expectSettled } = await failOnBadSubnet();
    await stack.up(desks({ vpcConfig: { subnetIds: ["subnet-gone"] }, desiredState: "STOPPED" }));
    expect(fleet().state).toBe("STOPPED");
    await expectSettled();
  });

  test("a running fleet moved to a bad subnet fails fast, and moving it back repairs it", async () => {
    const { stack, appStream, fleet, expectSettled } = setUp(world);
    appStream.removeSubnet("subnet-gone");
    await stack.up(inSubnets("subnet-good"));
    expect((await stack.fails.up(inSubnets("subnet-gone"))).errors()).toContain("SUBNET_NOT_FOUND");
    await stack.up(inSubnets("subnet-good"));
    expect(fleet().describe()).toMatchObject({ State: "RUNNING", VpcConfig: { SubnetIds: ["subnet-good"] } });
    await expectSettled();
  });

  test("after a fix outside the program, the same program starts the fleet", async () => {
    const { stack, appStream, fleet } = setUp(world);
    const attachGateway = appStream.reportErrors({ errors: ["IGW_NOT_ATTACHED"], givesUpAfterMs: MINUTE });
    await stack.fails.up(desks());
    await jest.advanceTimersByTimeAsync(10 * MINUTE);
    attachGateway();
    await stack.up();
    expect(fleet().state).toBe("RUNNING");
  });

  test("an error that is still there on the second start fails that too", async () => {
    const { stack, appStream } = setUp(world);
    appStream.reportErrors({ errors: ["IGW_NOT_ATTACHED"] });
    await stack.fails.up(desks());
    const again = await stack.fails.up();
    expect(again.errors()).toContain("IGW_NOT_ATTACHED");
    // Where old entries outlive a start, only time tells them from new ones.
    expect(again.elapsedMs).toBeLessThan((world.oldErrorsOutliveStart ? 45 : 4) * MINUTE);
  });

  test("a role that is not visible yet is waited for on create, update and start", async () => {
    const { sim, stack, appStream, fleet } = setUpQuick(world);
    for (const [action, iamRoleArn] of [
      ["CreateFleet", ROLE],
      ["UpdateFleet", `${ROLE}-2`],
      ["StartFleet", `${ROLE}-3`],
    ]) {
      appStream.hideRole(iamRoleArn, { actions: [action], times: 12 });
      await stack.up(desks({ iamRoleArn }));
      expect(sim.count((call) => call.action === action && call.error === "InvalidRoleException")).toBe(12);
      expect(fleet().describe()).toMatchObject({ State: "RUNNING", IamRoleArn: iamRoleArn });
    }
  });

  test("fleets that collide with each other all come up and go down", async () => {
    const { sim, stack, appStream } = setUpQuick({ ...world, concurrentWindowMs: 3 * SECOND });
    await stack.up(many(8));
    expect(sim.count((call) => call.error === "ConcurrentModificationException")).toBeGreaterThan(0);
    expect(appStream.fleetNames().map((name) => appStream.fleet(name).state)).toEqual(Array(8).fill("RUNNING"));
    await stack.destroy();
    expect(appStream.fleetNames()).toEqual([]);
  });
});

const MAY_HEAL = /INSUFFICIENT_IP|INTERFACE_LIMIT|PROVISIONING_FAILURE|^INTERNAL_SERVICE_ERROR|^BRAND_NEW/;

test.each([...Object.values(FleetErrorCode), "BRAND_NEW"])("a lasting %s ends the wait in its time", async (code) => {
  const { stack, appStream, fleet } = setUp();
  appStream.reportErrors({ errors: [{ ErrorCode: code, ErrorMessage: "Words from AWS." }] });
  const result = await stack.fails.up(desks());
  expect(result.errors()).toMatch(new RegExp(`${code}: Words from AWS.\\n +\\w.+\\.\\n`));
  const patienceMs = MAY_HEAL.test(code) ? 30 * MINUTE : /ROLE/.test(code) ? MINUTE : 0;
  const lateMs = Date.now() - fleet().errorsAt - patienceMs;
  expect(lateMs).toBeGreaterThanOrEqual(0);
  expect(lateMs).toBeLessThanOrEqual(5 * SECOND);
});

test.each([
  ["SUBNET_HAS_INSUFFICIENT_IP_ADDRESSES", 20 * MINUTE],
  ["MACHINE_ROLE_IS_MISSING", MINUTE],
  ["BRAND_NEW", 5 * MINUTE],
])("%s is shown as progress until it heals", async (code, forMs) => {
  const { stack, appStream } = setUp();
  appStream.reportErrors({ errors: [code], forMs });
  const result = await stack.up(desks());
  expect(result.statuses("desks").join("\n")).toContain(`may pass: ${code}`);
  expect(result.warnings().includes(code)).toBe(code === "BRAND_NEW");
});

test("a configuration error is reported together with its companions, even one without a code", async () => {
  const { stack, appStream } = setUp();
  appStream.reportErrors({ errors: ["INTERNAL_SERVICE_ERROR", { ErrorMessage: "Odd." }, "IMAGE_NOT_FOUND"] });
  const result = await stack.fails.up(desks());
  expect(result.errors()).toMatch(/INTERNAL_SERVICE_ERROR[^]*\(no code\): Odd\.[^]*IMAGE_NOT_FOUND/);
  expect(result.elapsedMs).toBeLessThan(25 * SECOND);
});

test("an internal error about a password is a lost computer object", async () => {
  const { stack, appStream } = setUp();
  const ErrorMessage = "The user name or password is incorrect.";
  appStream.reportErrors({ errors: [{ ErrorCode: "INTERNAL_SERVICE_ERROR", ErrorMessage }] });
  const result = await stack.fails.up(desks());
  expect(result.errors()).toContain("computer object");
  expect(result.elapsedMs).toBeLessThan(25 * SECOND);
});

test("errors on a running fleet are a warning and an output", async () => {
  const { stack, appStream, outputs, expectSettled } = setUp();
  await stack.up(inSubnets("subnet-a", "subnet-b"));
  appStream.removeSubnet("subnet-b");
  expect((await stack.refresh()).warnings("desks")).toMatch(/is RUNNING, and AWS reports:\n +SUBNET_NOT_FOUND/);
  expect(outputs().fleetErrors).toEqual([
    { errorCode: "SUBNET_NOT_FOUND", errorMessage: "The subnet subnet-b could not be found." },
  ]);
  await expectSettled();
  const update = await stack.up(desks({ vpcConfig: { subnetIds: ["subnet-a", "subnet-b"] }, displayName: "Desks" }));
  expect(update.warnings("desks")).toContain("SUBNET_NOT_FOUND");
});

test("a fleet that AWS gives up on fails then, with what AWS said", async () => {
  const { stack, appStream } = setUp();
  appStream.reportErrors({ errors: ["FLEET_INSTANCE_PROVISIONING_FAILURE"], givesUpAfterMs: MINUTE });
  const result = await stack.fails.up(desks());
  expect(result.errors()).toMatch(/stopped it[^]*PROVISIONING_FAILURE[^]*FLEET_STOPPED/);
  expect(result.elapsedMs).toBeLessThan(90 * SECOND);
});

test("a start that someone else stops is a failure, and the next run starts it", async () => {
  const { stack, fleet } = setUp(REAL_PACE);
  stack.after(2 * MINUTE, () => fleet().stop());
  const result = await stack.fails.up(desks());
  expect(result.errors()).toContain("someone else stopped it");
  expect(result.elapsedMs).toBeLessThan(130 * SECOND);
  await stack.up();
  expect(fleet().state).toBe("RUNNING");
});

test("a start that hangs without a word ends at the stall timeout", async () => {
  const { stack, appStream } = setUp();
  appStream.reportErrors({ errors: [] });
  const result = await stack.fails.up(desks());
  expect(result.errors()).toMatch(/Nothing has moved for 1h.*STARTING/);
  expect(result.elapsedMs).toBeLessThan(61 * MINUTE);
});

test.each(["a timeout", "expired credentials"])("the next run picks up a start cut short by %s", async (cause) => {
  const { sim, stack, fleet, takeWrites, expectSettled } = setUp({ startMs: 3 * MINUTE });
  if (cause !== "a timeout") stack.after(2 * MINUTE, () => sim.sts.expire("test"));
  const result = await stack.fails.up(desks({}, cause === "a timeout" ? { customTimeouts: { create: "2m" } } : {}));
  expect(result.errors()).toContain("Last seen: STARTING");
  expect(result.elapsedMs).toBeLessThan(130 * SECOND);
  sim.sts.addCredentials("test", "111111111111");
  await stack.up();
  expect([fleet().state, takeWrites()]).toEqual(["RUNNING", ["CreateFleet", "StartFleet"]]);
  await expectSettled();
});

test("where AWS refuses a bad subnet outright, nothing is left behind", async () => {
  const { stack, appStream } = setUp(appStreamFlipped);
  appStream.removeSubnet("subnet-gone");
  expect((await stack.fails.up(inSubnets("subnet-gone"))).errors()).toContain("subnet-gone could not be found");
  expect([stack.state(), appStream.fleetNames()]).toEqual([{}, []]);
});

test.each([
  ["deprecated", "is deprecated"],
  ["missing", "was not found"],
] as const)("a %s image fails at once", async (status, message) => {
  const { sim, stack, appStream } = setUp();
  const imageName = "Amazon-AppStream2-Sample-Image-02-04-2019";
  appStream.setImage(imageName, { status });
  const result = await stack.fails.up(desks({ imageName }));
  expect(result.errors()).toContain(`${imageName} ${message}`);
  expect(result.elapsedMs).toBeLessThan(SECOND);
  expect(sim.count("CreateFleet")).toBe(1);
});

test("a quota is not retried", async () => {
  const { sim, stack } = setUp({ fleetQuota: 0 });
  expect((await stack.fails.up(desks())).errors()).toContain("limit of fleets");
  expect(sim.count("CreateFleet")).toBe(1);
});

test("a role that stays wrong fails after two minutes, in AWS's words", async () => {
  const { stack, appStream } = setUp();
  appStream.hideRole(ROLE);
  const result = await stack.fails.up(desks({ iamRoleArn: ROLE }));
  expect(result.errors()).toContain("because your IAM role");
  expect(Math.round(result.elapsedMs / MINUTE)).toBe(2);
});

test("a refused start leaves the fleet in state, and the next run starts it", async () => {
  const { sim, stack, fleet, takeWrites } = setUp();
  sim.inject({ action: "StartFleet", fault: new AwsError("AccessDeniedException", "Not allowed to start.") });
  expect((await stack.fails.up(desks())).errors()).toContain("Not allowed to start.");
  await stack.up();
  expect([fleet().state, takeWrites()]).toEqual(["RUNNING", ["CreateFleet", "StartFleet"]]);
});
