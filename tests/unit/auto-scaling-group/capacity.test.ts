// The wait for capacity: what it counts, what it waits out and what it gives up on.
import { isHopeless } from "../../../resources/auto-scaling-group/host/launch-failures";
import { AwsError, launchErrors } from "../../simulator";
import { hook, MINUTE, pass, SECOND, setUp, tag, targetGroup, version, versionsIn, web, WORLDS } from "./support";

const mixed = (overrides: object[]) => ({
  launchTemplate: undefined,
  mixedInstancesPolicy: { launchTemplate: { launchTemplateSpecification: { launchTemplateName: "app" }, overrides } },
});

describe.each(WORLDS)("%s", (_, world) => {
  test("a create and a scale-out end only when the capacity is in service", async () => {
    const { stack, group } = setUp({ ...world, launchMs: MINUTE });
    const { elapsedMs, ...created } = await stack.up(web({ desiredCapacity: 2 }));
    expect(versionsIn(group)).toHaveLength(2);
    expect(elapsedMs).toBeLessThan(MINUTE + 4 * SECOND);
    expect(created.diagnostics.map(({ message }) => message)).toContain("0 of 2 in service; 2 launching");
    await stack.up(web({ desiredCapacity: 5 }));
    expect(versionsIn(group)).toHaveLength(5);
  });

  test("a passing capacity shortage is waited out, and shown", async () => {
    const { sim, stack, group } = setUp(world);
    sim.autoScaling.failLaunches({ message: launchErrors.capacity, forMs: 5 * MINUTE });
    const result = await stack.up(web());
    expect(versionsIn(group)).toHaveLength(1);
    expect(result.statuses("web").join()).toContain("do not have sufficient");
    expect(sim.count("DescribeScalingActivities")).toBeLessThanOrEqual(8);
  });

  test("a missing AMI fails early; the group stays in state, and a repaired template finishes it", async () => {
    const { sim, stack, group, expectSettled } = setUp(world);
    sim.autoScaling.failLaunches({ version: 1, message: launchErrors.missingImage });
    const result = await stack.fails.up(web());
    expect(result.errors("web")).toContain(launchErrors.missingImage);
    expect(result.elapsedMs).toBeLessThanOrEqual(15 * SECOND);
    await stack.fails.up();
    await stack.up(web(version(2)));
    expect([sim.autoScaling.groupNames(), versionsIn(group)]).toEqual([["web"], ["2"]]);
    await expectSettled();
  });

  test("old failures neither fail a new change nor get paged through", async () => {
    const { sim, stack, group } = setUp(world);
    await stack.up(web({ desiredCapacity: 1 }));
    group.addHistory(1_000, { ageMs: SECOND, message: launchErrors.missingImage });
    // Nothing launches for a while, and nothing says why.
    sim.autoScaling.configure({ launchFailureMs: 25 * SECOND });
    sim.autoScaling.failLaunches({ message: launchErrors.capacity, times: 1 });
    await stack.up(web({ desiredCapacity: 2 }));
    const reads = sim.callsTo("DescribeScalingActivities");
    expect(reads.length).toBeGreaterThan(0);
    expect(reads.filter(({ input }) => input.NextToken)).toEqual([]);
  });

  test("capacity in vCPUs is waited for, whether or not AWS reports weights", async () => {
    const { stack, group } = setUp({ ...world, launchMs: 30 * SECOND });
    const instanceRequirements = { vcpuCount: { min: 2 }, memoryMib: { min: 1 } };
    const args = { ...mixed([{ instanceRequirements }]), desiredCapacityType: "vcpu" };
    const { elapsedMs } = await stack.up(web({ ...args, desiredCapacity: 4 }));
    expect(versionsIn(group)).toHaveLength(2);
    expect(elapsedMs).toBeLessThan(45 * SECOND);
    await stack.up(web({ ...args, desiredCapacity: 8 }));
    expect(versionsIn(group)).toHaveLength(4);
  });

  test.each(["create", "update", "launch"] as const)("a profile that is unknown for 20 s at %s passes", async (at) => {
    const { sim, stack, group } = setUp(world);
    if (at === "update") await stack.up(web());
    sim.autoScaling.hideInstanceProfile({ at: [at], forMs: 20 * SECOND });
    expect((await stack.up(web(version(2)))).elapsedMs).toBeGreaterThanOrEqual(20 * SECOND);
    expect(group.describe().LaunchTemplate.Version).toBe("2");
  });
});

test.each(["create", "launch"] as const)("a profile that stays unknown at %s fails in AWS's words", async (at) => {
  const { sim, stack } = setUp();
  sim.autoScaling.hideInstanceProfile({ at: [at] });
  const result = await stack.fails.up(web());
  expect(result.errors("web")).toContain("Invalid IAM Instance Profile");
  expect(result.elapsedMs).toBeLessThanOrEqual(2 * MINUTE + 15 * SECOND);
});

test("other refusals are not retried, and leave nothing in state", async () => {
  const { sim, stack } = setUp();
  sim.autoScaling.refuseTemplate({ message: "The key pair 'gone' does not exist" });
  expect((await stack.fails.up(web())).errors("web")).toContain("The key pair 'gone' does not exist");
  expect([sim.writes().length, stack.state()]).toEqual([1, {}]);
});

test("a repair is not failed by a launch of the old template just before it", async () => {
  const { sim, stack, group } = setUp({ launchRetryMs: 15 * SECOND });
  sim.autoScaling.failLaunches({ version: 1, message: launchErrors.missingImage });
  await stack.fails.up(web());
  sim.autoScaling.hideInstanceProfile({ at: ["update"], forMs: 50 * SECOND });
  sim.autoScaling.failLaunches({ version: 2, message: launchErrors.capacity, times: 1 });
  sim.autoScaling.configure({ launchFailureMs: 15 * SECOND });
  await stack.up(web(version(2)));
  expect(versionsIn(group)).toEqual(["2"]);
});

test.each([{ minSize: 8 }, { desiredCapacity: 8 }])(
  "an unreachable %j is not waited for once it is taken back, even if that run fails",
  async (tooMuch) => {
    const { sim, stack, expectSettled } = setUp();
    await stack.up(web());
    sim.autoScaling.failLaunches({ message: "You have requested more vCPU capacity than your current vCPU limit." });
    await stack.fails.up(web(tooMuch));
    sim.inject({ action: "PutWarmPool", fault: new AwsError("AccessDenied", "Access denied", 403) });
    await stack.fails.up(web({ warmPool: {} }));
    expect((await stack.up(web())).warnings("web")).toContain("short of its desired capacity of 8");
    await expectSettled();
  },
);

test("a minSize that cannot be reached can be taken back, but only to what is in service", async () => {
  const { sim, stack, group, expectSettled } = setUp();
  await stack.up(web());
  sim.autoScaling.failLaunches({ message: "You have requested more vCPU capacity than your current vCPU limit." });
  await stack.fails.up(web({ minSize: 8 }));
  expect((await stack.up(web())).warnings("web")).toContain("short of its desired capacity of 8");
  expect(group.describe()).toMatchObject({ MinSize: 1, DesiredCapacity: 8 });
  await expectSettled();

  await stack.fails.up(web({ minSize: 9 }));
  expect((await stack.fails.up(web({ minSize: 2 }))).errors("web")).toContain("vCPU limit");
  await stack.up(web());
});

test("capacity is weighted", async () => {
  const { stack, group } = setUp();
  await stack.up(web({ ...mixed([{ instanceType: "m5.xlarge", weightedCapacity: 4 }]), desiredCapacity: 7 }));
  expect(group.instanceIds).toHaveLength(2);
});

test.each([1, 6])("the wait follows a desired capacity that auto scaling moves to %i", async (desired) => {
  const { stack, group } = setUp({ launchMs: MINUTE });
  stack.after(30 * SECOND, () => group.scale(desired));
  await stack.up(web({ desiredCapacity: 3 }));
  expect(versionsIn(group)).toHaveLength(desired);
});

test("a timeout says how far it got and why, and the next run waits again", async () => {
  const { sim, stack, group } = setUp();
  sim.autoScaling.failLaunches({ message: "Something new went wrong.", forMs: 3 * MINUTE });
  const result = await stack.fails.up(web({ waitForCapacityTimeout: "2m" }));
  expect(result.errors("web")).toMatch(/after 2m \(waitForCapacityTimeout\): 0 of 1 in service.*Something new/);
  expect(result.elapsedMs).toBeLessThan(2 * MINUTE + SECOND);
  await stack.up();
  expect(versionsIn(group)).toHaveLength(1);
});

test("instances that never turn healthy are no success", async () => {
  const { sim, stack } = setUp();
  sim.autoScaling.neverHealthy({});
  expect((await stack.fails.up(web())).errors("web")).toContain("Not ready after 10m");
});

test.each([undefined, {}])(
  "a group that never got healthy is repaired, with instanceRefresh %j",
  async (instanceRefresh) => {
    const { sim, stack } = setUp({ launchRetryMs: 30 * SECOND });
    sim.autoScaling.neverHealthy({ version: 1 });
    await stack.fails.up(web({ name: undefined, instanceRefresh }));
    await stack.up(web({ name: undefined, instanceRefresh, ...version(2) }));
    expect(sim.autoScaling.groupNames().map((name) => versionsIn(sim.autoScaling.group(name)))).toEqual([["2"]]);
  },
);

test("a launch hook that abandons every instance is named at the timeout", async () => {
  const { stack } = setUp();
  const initialLifecycleHooks = [hook("boot", "LAUNCHING", { heartbeatTimeout: 120 })];
  const result = await stack.fails.up(web({ initialLifecycleHooks, operationPreferences: { stallTimeout: "1m" } }));
  expect(result.errors("web")).toMatch(/Not ready after 10m.*abandoned/);
});

test("customTimeouts bounds the wait", async () => {
  const { stack } = setUp({ launchMs: 5 * MINUTE });
  const result = await stack.fails.up(web({}, { customTimeouts: { create: "1m" } }));
  expect(result.errors("web")).toMatch(/Timed out after 1m.*0 of 1 in service/);
});

test('waitForCapacityTimeout "0" does not wait', async () => {
  const { stack } = setUp({ launchMs: MINUTE });
  expect((await stack.up(web({ waitForCapacityTimeout: "0" }))).elapsedMs).toBeLessThan(SECOND);
  expect(stack.state().web.outputs.arn).toMatch(/^arn:/);
});

test("ignoreFailedScalingActivities waits through any failure", async () => {
  const { sim, stack, group } = setUp();
  sim.autoScaling.failLaunches({ message: launchErrors.missingImage, forMs: MINUTE });
  await stack.up(web({ ignoreFailedScalingActivities: true }));
  expect(versionsIn(group)).toHaveLength(1);
});

test("a suspended Launch fails a scale-out at once, and leaves other changes alone", async () => {
  const { stack, group } = setUp();
  await stack.up(web());
  group.suspend("Launch");
  group.removeInstance();
  await stack.up(web({ tags: [tag("a")], minSize: 0, maxSize: 20 }));
  const result = await stack.fails.up(web({ minSize: 2 }));
  expect(result.errors("web")).toMatch(/the Launch process is suspended \(User suspended at .*Resume it/);
  expect(result.elapsedMs).toBeLessThan(SECOND);
});

test("Launch is resumed before the wait that needs it, and suspended after", async () => {
  const { stack, group } = setUp();
  await stack.up(web({ suspendedProcesses: ["Launch"] }));
  await stack.up(web({ minSize: 2 }));
  await stack.up(web({ minSize: 3, suspendedProcesses: ["Launch"] }));
  expect(versionsIn(group)).toHaveLength(3);
  expect(group.describe().SuspendedProcesses).toHaveLength(1);
});

test("a suspension that a failed wait put off is made by the next run", async () => {
  const { sim, stack, group } = setUp();
  const lift = sim.autoScaling.failLaunches({ message: launchErrors.missingImage });
  await stack.fails.up(web({ suspendedProcesses: ["Launch"] }));
  lift();
  await stack.up();
  expect(group.describe().SuspendedProcesses).toHaveLength(1);
});

test("a group that is deleted during the wait is reported", async () => {
  const { stack, group } = setUp({ launchMs: MINUTE });
  stack.after(20 * SECOND, () => group.call("DeleteAutoScalingGroup", { ForceDelete: true }));
  expect((await stack.fails.up(web())).errors("web")).toContain("deleted meanwhile");
});

test("expired credentials say what was last seen, and keep the group", async () => {
  const { sim, stack } = setUp({ launchMs: MINUTE });
  const fault = new AwsError("ExpiredToken", "The token is expired", 403);
  stack.after(20 * SECOND, () => sim.inject({ action: "DescribeAutoScalingGroups", fault, times: Infinity }));
  expect((await stack.fails.up(web())).errors("web")).toMatch(/token is expired.*0 of 1 in service/);
  sim.clearFaults();
  expect((await stack.up()).changes).toEqual({ web: "update" });
});

test.each([-2, 2])("a clock that is %i minutes off AWS's tells old failures from new", async (minutes) => {
  const { sim, stack, group } = setUp();
  // Every time that AWS states is shifted.
  const receive = sim.receive.bind(sim);
  const shift = (text: string, sign: number) =>
    text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) =>
      new Date(Date.parse(time) + sign * minutes * MINUTE).toISOString(),
    );
  sim.receive = ({ headers, body }) => {
    const reply: any = receive({ headers, body: shift(body.replaceAll("%3A", ":"), -1) });
    const date = new Date(Date.now() + minutes * MINUTE).toUTCString();
    return { ...reply, body: shift(reply.body, 1), headers: { ...reply.headers, date } };
  };
  await stack.up(web());
  group.addHistory(1, { ageMs: 30 * SECOND, message: "The key pair 'old' does not exist" });
  sim.autoScaling.configure({ launchFailureMs: 15 * SECOND });
  sim.autoScaling.failLaunches({ message: launchErrors.missingImage });
  const result = await stack.fails.up(web({ minSize: 2 }));
  expect(result.errors("web")).toContain(launchErrors.missingImage);
  expect(result.elapsedMs).toBeLessThanOrEqual(30 * SECOND);
});

describe("load-balancer health", () => {
  const balanced = { minSize: 2, targetGroupArns: [targetGroup("a")], loadBalancers: ["classic"] };

  test("is not read unless asked for", async () => {
    const { sim, stack } = setUp();
    await stack.up(web(balanced));
    expect(sim.count((call) => call.service === "elasticloadbalancing")).toBe(0);
  });

  test("minElbCapacity holds up a create, and waitForElbCapacity an update too", async () => {
    const { stack } = setUp({ healthyAfterMs: MINUTE });
    expect((await stack.up(web({ ...balanced, minElbCapacity: 2 }))).elapsedMs).toBeGreaterThan(MINUTE);
    expect((await stack.up(web({ ...balanced, minSize: 3, minElbCapacity: 3 }))).elapsedMs).toBeLessThan(5 * SECOND);
    expect((await stack.up(web({ ...balanced, minSize: 4, waitForElbCapacity: 4 }))).elapsedMs).toBeGreaterThan(MINUTE);
  });

  test("counts only the group's own instances, and only those healthy everywhere", async () => {
    const { sim, stack, group } = setUp({ healthyAfterMs: 10 * SECOND });
    sim.loadBalancing.setTarget("classic", "i-stranger");
    stack.after(5 * SECOND, () => sim.loadBalancing.setTarget("classic", group.instanceIds[0], "unhealthy"));
    const result = await stack.fails.up(web({ ...balanced, minElbCapacity: 2 }));
    expect(result.errors("web")).toMatch(/1 of 2 healthy in every load balancer: Instance has failed/);
  });

  test("waits for a listener that is still being made", async () => {
    const { sim, stack } = setUp();
    sim.loadBalancing.markUnused(targetGroup("a"));
    stack.after(3 * MINUTE, () => sim.loadBalancing.restore(targetGroup("a")));
    const result = await stack.up(web({ ...balanced, minElbCapacity: 2 }));
    expect(result.statuses("web").join()).toContain("not configured to receive traffic");
  });

  test("fails at once when the target group is gone", async () => {
    const { sim, stack } = setUp({ healthyAfterMs: MINUTE });
    stack.after(5 * SECOND, () => sim.loadBalancing.delete(targetGroup("a")));
    const result = await stack.fails.up(web({ ...balanced, minElbCapacity: 2 }));
    expect(result.errors("web")).toMatch(/targetgroup\/a.*not found/);
    expect(result.elapsedMs).toBeLessThan(10 * SECOND);
  });

  test("fails at once when AddToLoadBalancer is suspended", async () => {
    const { stack, group } = setUp();
    await stack.up(web(balanced));
    group.suspend("AddToLoadBalancer");
    await pass(SECOND);
    const result = await stack.fails.up(web({ ...balanced, minSize: 3, waitForElbCapacity: 3 }));
    expect(result.errors("web")).toContain("the AddToLoadBalancer process is suspended");
    expect(result.elapsedMs).toBeLessThan(5 * SECOND);
  });
});

test.each([
  [launchErrors.capacity, false, false],
  [launchErrors.spot, false, false],
  ["Your Spot request price of 0.01 is lower than the minimum required Spot request fulfillment price.", false, false],
  ["Your requested instance type (c7g.large) is not supported in your requested Availability Zone.", false, false],
  ["Something that nobody has seen before.", false, false],
  [launchErrors.instanceProfile, false, true],
  ["AMI ami-1 is pending, and cannot be run.", false, true],
  [launchErrors.missingImage, true, true],
  [launchErrors.missingTargetGroup, true, true],
  ["The security group 'sg-1' does not exist.", true, true],
  ["The architecture 'arm64' of the specified instance type does not match the AMI.", true, true],
  ["Client.InternalError: Client error on launch.", true, true],
  ["You have requested more vCPU capacity than your current vCPU limit of 32 allows.", true, true],
])("%s is hopeless at first: %s; after minutes: %s", (message, atFirst, later) => {
  expect([isHopeless(message, 0), isHopeless(message, 3 * MINUTE)]).toEqual([atFirst, later]);
});
