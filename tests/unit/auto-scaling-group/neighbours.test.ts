// Others write to the same group, and other groups share its name.
import { AwsError, launchErrors } from "../../simulator";
import { BASE, hook, MINUTE, OWNER_TAG, pass, SECOND, setUp, tag, tagsOf, targetGroup, times } from "./support";
import { version, versionsIn, web, WORLDS } from "./support";

const ours = {
  desiredCapacity: 1,
  tags: [tag("ours")],
  targetGroupArns: [targetGroup("ours")],
  loadBalancers: ["ours"],
  enabledMetrics: ["GroupMinSize"],
  suspendedProcesses: ["AZRebalance"],
  initialLifecycleHooks: [hook("ours", "TERMINATING")],
};

describe.each(WORLDS)("%s", (_, world) => {
  test("what others did survives refresh, up, and the removal of all that we declared", async () => {
    const { stack, group, expectSettled } = setUp(world);
    await stack.up(web(ours));
    group.scale(4, { MinSize: 3, MaxSize: 6 });
    group.tag("AmazonECSManaged");
    group.attach(targetGroup("theirs"));
    group.attach("theirs");
    group.suspend("ScheduledActions");
    group.call("EnableMetricsCollection", { Granularity: "1Minute", Metrics: ["GroupMaxSize"] });
    group.call("PutLifecycleHook", {
      LifecycleHookName: "theirs",
      LifecycleTransition: hook("", "TERMINATING").lifecycleTransition,
    });
    group.call("PutWarmPool", { MinSize: 1 });
    group.call("UpdateAutoScalingGroup", { DefaultCooldown: 7 });
    await pass(10 * SECOND);
    await expectSettled();

    await stack.up(web({ desiredCapacity: 1, ...version(2) }));
    expect(group.describe()).toMatchObject({
      ...{ MinSize: 3, MaxSize: 6, DesiredCapacity: 4, DefaultCooldown: 7 },
      TargetGroupARNs: [targetGroup("theirs")],
      LoadBalancerNames: ["theirs"],
      SuspendedProcesses: [{ ProcessName: "ScheduledActions" }],
      EnabledMetrics: [{ Metric: "GroupMaxSize" }],
      WarmPoolConfiguration: { MinSize: 1 },
    });
    expect(tagsOf(group)).toEqual({ AmazonECSManaged: "" });
    expect(group.hooks).toMatchObject([{ LifecycleHookName: "theirs" }]);
  });

  test("12 target groups give way to 12 others in settled batches, the new ones first", async () => {
    const { sim, stack, group } = setUp({ ...world, attachMs: 10 * SECOND, detachMs: MINUTE, removedMs: MINUTE });
    const [before, after] = ["old", "new"].map((age) => times(12, (index) => targetGroup(age + index)));
    await stack.up(web({ targetGroupArns: before }));
    sim.clearCalls();
    await stack.up(web({ targetGroupArns: after }));
    const writes = sim.writes();
    expect(writes.map(({ action, input }) => `${action.slice(0, 6)} ${input.TargetGroupARNs.length}`)).toEqual([
      "Attach 10",
      "Attach 2",
      "Detach 10",
      "Detach 2",
    ]);
    expect(writes[1].time - writes[0].time).toBeGreaterThanOrEqual(10 * SECOND);
    expect(writes[3].time - writes[2].time).toBeGreaterThanOrEqual(MINUTE);
    expect(group.describe().TargetGroupARNs).toEqual(after);
  });

  test("an attachment that moves between inputs stays attached, and can be removed from there", async () => {
    const { stack, group, takeWrites, expectSettled } = setUp(world);
    const forms = [{ trafficSources: [{ identifier: targetGroup("a") }] }, { targetGroupArns: [targetGroup("a")] }];
    for (const [from, to] of [forms, forms.toReversed()]) {
      await stack.up(web(from));
      await pass(MINUTE);
      takeWrites();
      await stack.up(web(to));
      expect(takeWrites()).toEqual([]);
      await expectSettled();
      await stack.up(web());
      expect(group.describe()).toMatchObject({ TargetGroupARNs: [], TrafficSources: [] });
    }
  });

  test("a target group that a failed update was draining is attached again when the program goes back", async () => {
    const { stack, group, expectSettled } = setUp({ ...world, detachMs: 5 * MINUTE });
    const behind = (name: string, options = {}) => web({ targetGroupArns: [targetGroup(name)] }, options);
    await stack.up(behind("old"));
    await stack.fails.up(behind("new", { customTimeouts: { update: "1m" } }));
    await stack.up(behind("old"));
    await pass(10 * MINUTE);
    expect(group.describe().TargetGroupARNs).toEqual([targetGroup("old")]);
    await expectSettled();
  });

  test("a stranger's group is never adopted, changed or deleted", async () => {
    const { sim, stack } = setUp(world);
    sim.autoScaling.createGroup("web");
    expect((await stack.fails.up(web())).errors("web")).toMatch(/already exists.*import: "web"/);
    await stack.destroy();
    expect([sim.writes().filter(({ applied }) => applied), sim.autoScaling.groupNames()]).toEqual([[], ["web"]]);
  });

  test("a name that is still being deleted is waited for", async () => {
    const { sim, stack, group } = setUp({ ...world, deleteMs: 2 * MINUTE });
    sim.autoScaling.createGroup("web");
    await pass(MINUTE);
    group.call("DeleteAutoScalingGroup");
    await stack.up(web());
    expect(versionsIn(group)).toEqual(["1"]);
  });
});

test("50 target groups give way to 50 others, although the quota has no room for both", async () => {
  const { stack, group } = setUp();
  const [before, after] = ["old", "new"].map((age) => times(50, (index) => targetGroup(age + index)));
  await stack.up(web({ targetGroupArns: before }));
  await stack.up(web({ targetGroupArns: after }));
  expect(group.describe().TargetGroupARNs).toEqual(after);
});

test("attachments that a failed update made are removed when the program goes back", async () => {
  const { sim, stack, group, expectSettled } = setUp();
  await stack.up(web({ targetGroupArns: [targetGroup("old")] }));
  sim.loadBalancing.delete(targetGroup(11));
  await stack.fails.up(web({ targetGroupArns: times(12, targetGroup) }));
  expect(group.describe().TargetGroupARNs).toHaveLength(11);
  await stack.up(web({ targetGroupArns: [targetGroup("old")] }));
  expect(group.describe().TargetGroupARNs).toEqual([targetGroup("old")]);
  await expectSettled();
});

test("49 tags, and hooks with different targets, are all there before the first launch", async () => {
  const { sim, stack, group, expectSettled } = setUp();
  const notifying = (name: string) =>
    hook(name, "TERMINATING", { notificationTargetArn: `arn:aws:sns:${name}`, roleArn: "arn:aws:iam::r" });
  const tags = (prefix: string) => times(49, (index) => tag(prefix + index));
  const initialLifecycleHooks = [notifying("a"), notifying("b")];
  await stack.up(web({ desiredCapacity: 2, tags: tags("a"), initialLifecycleHooks }));
  expect(sim.writes()[0].input).toMatchObject({ MinSize: "0", DesiredCapacity: "0" });
  expect(sim.writes().at(-2)!.input).toMatchObject({ MinSize: "1", DesiredCapacity: "2" });
  expect([Object.keys(tagsOf(group)).length, group.hooks.length, versionsIn(group).length]).toEqual([49, 2, 2]);
  await stack.up(web({ desiredCapacity: 2, tags: tags("b"), initialLifecycleHooks }));
  expect(Object.keys(tagsOf(group))).toEqual(tags("b").map(({ key }) => key));
  await expectSettled();
});

test("editing a hook keeps a notification target that the program never declared", async () => {
  const { stack, group } = setUp();
  const saving = (heartbeatTimeout: number) =>
    web({ initialLifecycleHooks: [hook("save", "TERMINATING", { heartbeatTimeout })] });
  await stack.up(saving(30));
  const theirs = { NotificationTargetARN: "arn:aws:sns:theirs", RoleARN: "arn:aws:iam::theirs" };
  group.call("PutLifecycleHook", { LifecycleHookName: "save", ...theirs });
  await stack.up(saving(60));
  expect(group.hooks).toMatchObject([{ HeartbeatTimeout: 60, ...theirs }]);
});

test("removing a hook's metadata keeps a notification target that the program never declared", async () => {
  const { stack, group, expectSettled } = setUp();
  const saving = (more = {}) => web({ initialLifecycleHooks: [hook("save", "TERMINATING", more)] });
  await stack.up(saving({ notificationMetadata: "ours" }));
  const theirs = { NotificationTargetARN: "arn:aws:sns:theirs", RoleARN: "arn:aws:iam::theirs" };
  group.call("PutLifecycleHook", { LifecycleHookName: "save", ...theirs });
  await stack.up(saving());
  expect(group.hooks).toMatchObject([theirs]);
  expect(group.hooks[0].NotificationMetadata).toBeUndefined();
  await expectSettled();
});

test.each([{}, { notificationMetadata: "ours" }])(
  "a hook that also loses %j keeps its role while someone else's target needs it",
  async (more) => {
    const { stack, group, expectSettled } = setUp();
    const saving = (args = {}) => web({ initialLifecycleHooks: [hook("save", "TERMINATING", args)] });
    await stack.up(saving({ roleArn: "arn:aws:iam::ours", ...more }));
    group.call("PutLifecycleHook", { LifecycleHookName: "save", NotificationTargetARN: "arn:aws:sns:theirs" });
    expect((await stack.up(saving())).warnings("web")).toContain('The hook "save" keeps its role');
    expect(group.hooks).toMatchObject([{ NotificationTargetARN: "arn:aws:sns:theirs", RoleARN: "arn:aws:iam::ours" }]);
    expect(group.hooks[0].NotificationMetadata).toBeUndefined();
    await expectSettled();
  },
);

test("a hook with someone else's target is not dropped if AWS would refuse to make it again", async () => {
  const { sim, stack, group } = setUp();
  const saving = (args = {}) => web({ initialLifecycleHooks: [hook("save", "TERMINATING", args)] });
  await stack.up(saving({ notificationMetadata: "ours" }));
  const theirs = { NotificationTargetARN: "arn:aws:sns:theirs", RoleARN: "arn:aws:iam::theirs" };
  group.call("PutLifecycleHook", { LifecycleHookName: "save", ...theirs });
  sim.inject({ action: "PutLifecycleHook", fault: new AwsError("AccessDenied", "May not pass the role", 403) });
  await stack.fails.up(saving());
  await stack.up();
  expect(group.hooks).toMatchObject([theirs]);
  expect(group.hooks[0].NotificationMetadata).toBeUndefined();
});

test("a draining target group is attached again although the first try at going back fails early", async () => {
  const { sim, stack, group } = setUp({ groupListsRemovingAttachments: true, detachMs: 5 * MINUTE });
  const behind = (name: string, options = {}) =>
    web({ targetGroupArns: [targetGroup(name)], tags: [tag("colour", name)] }, options);
  await stack.up(behind("old"));
  await stack.fails.up(behind("new", { customTimeouts: { update: "1m" } }));
  sim.inject({ action: "CreateOrUpdateTags", fault: new AwsError("AccessDenied", "Access denied", 403) });
  await stack.fails.up(behind("old"));
  await stack.up();
  await pass(10 * MINUTE);
  expect(group.describe().TargetGroupARNs).toEqual([targetGroup("old")]);
});

test("only the size that changed is sent", async () => {
  const { sim, stack, group } = setUp();
  await stack.up(web({ desiredCapacity: 1 }));
  group.scale(5);
  await stack.up(web({ desiredCapacity: 1, maxSize: 20 }));
  expect(sim.writes().at(-1)!.input).toEqual({ AutoScalingGroupName: "web", MaxSize: "20" });
  await stack.up(web({ desiredCapacity: 2, maxSize: 20 }));
  expect(group.describe().DesiredCapacity).toBe(2);
});

test("a size that a schedule's bounds rule out is refused with nothing changed", async () => {
  const { stack, group, takeWrites } = setUp();
  await stack.up(web());
  group.scale(1, { MaxSize: 2 });
  takeWrites();
  expect((await stack.fails.up(web({ desiredCapacity: 5, tags: [tag("a")] }))).errors("web")).toContain(
    "bounds, 1 to 2",
  );
  expect(takeWrites()).toEqual([]);
});

test("ignoreChanges on the desired capacity lets the bounds move past it", async () => {
  const { stack, group } = setUp();
  const options = { ignoreChanges: ["desiredCapacity"] };
  await stack.up(web({ desiredCapacity: 1 }, options));
  await stack.up(web({ minSize: 3, desiredCapacity: 5 }, options));
  expect(group.describe().DesiredCapacity).toBe(3);
});

test("ignoreChanges holds for a template version that a pipeline moves", async () => {
  const { stack, group } = setUp();
  const options = { ignoreChanges: ["launchTemplate.version"] };
  await stack.up(web({ instanceRefresh: {} }, options));
  group.call("UpdateAutoScalingGroup", { LaunchTemplate: { LaunchTemplateName: "app", Version: "9" } });
  await stack.up(web({ instanceRefresh: {}, maxSize: 11 }, options));
  await stack.refresh();
  expect((await stack.up()).changes).toEqual({});
  expect([group.describe().LaunchTemplate.Version, group.refreshes]).toEqual(["9", []]);
});

test("an ignored part of a setting keeps its live value when the rest changes, even without a refresh", async () => {
  const { stack, group } = setUp();
  const pool = (poolState: string) =>
    web({ warmPool: { minSize: 1, poolState } }, { ignoreChanges: ["warmPool.minSize"] });
  await stack.up(pool("Stopped"));
  group.call("PutWarmPool", { MinSize: 4 });
  await stack.up(pool("Running"));
  expect(group.describe().WarmPoolConfiguration).toMatchObject({ MinSize: 4, PoolState: "Running" });
});

test("a refresh for another cause rolls out the version that ignoreChanges leaves to a pipeline", async () => {
  const { stack, group } = setUp();
  const tagged = (key: string) =>
    web({ tags: [tag(key)], instanceRefresh: { triggers: ["tags"] } }, { ignoreChanges: ["launchTemplate"] });
  await stack.up(tagged("a"));
  group.call("UpdateAutoScalingGroup", { LaunchTemplate: { LaunchTemplateName: "app", Version: "9" } });
  await stack.up(tagged("b"));
  expect(versionsIn(group)).toEqual(["9"]);
});

test("ignoreTags is honoured, and defaultTags do not apply", async () => {
  const { stack, group, expectSettled } = setUp();
  stack.config({ "aws:ignoreTags": { keyPrefixes: ["x-"] }, "aws:defaultTags": { tags: { team: "a" } } });
  await stack.up(web({ tags: [tag("x-1")] }));
  group.tag("x-1", "theirs");
  await expectSettled();
  await stack.up(web());
  expect([tagsOf(group), stack.state().web.outputs.tags]).toEqual([{ "x-1": "theirs" }, []]);
});

test("refresh finds a deletion, and a namesake is not taken for ours", async () => {
  const { sim, stack, group, takeWrites } = setUp();
  await stack.up(web({ minSize: 0 }));
  group.call("DeleteAutoScalingGroup");
  sim.autoScaling.createGroup("web");
  takeWrites();
  expect((await stack.fails.up(web())).errors("web")).toContain("no longer exists");
  expect((await stack.destroy()).warnings("web")).toContain("left alone");
  expect([takeWrites(), sim.autoScaling.groupNames()]).toEqual([[], ["web"]]);

  await stack.up(web({ name: "other", minSize: 0 }));
  sim.autoScaling.group("other").call("DeleteAutoScalingGroup");
  await stack.refresh();
  expect(stack.state()).toEqual({});
});

test("the wrong account is refused, never read as a deletion", async () => {
  const { sim, stack, takeWrites } = setUp();
  await stack.up(web());
  takeWrites();
  sim.sts.addCredentials("elsewhere", "222222222222");
  stack.env.AWS_ACCESS_KEY_ID = "elsewhere";
  for (const result of [
    await stack.fails.refresh(),
    await stack.fails.up(web(version(2))),
    await stack.fails.destroy(),
  ])
    expect(result.errors("web")).toContain("account 222222222222");
  expect([Object.keys(stack.state()), takeWrites()]).toEqual([["web"], []]);
});

describe("names", () => {
  const replaced = { replaceOnChanges: ["launchTemplate"] };

  test("a generated name is kept, and its replacement is in service before the old group drains", async () => {
    const { sim, stack } = setUp({ launchMs: MINUTE });
    await stack.up(web({ name: undefined }, replaced));
    await stack.up(web({ name: undefined, maxSize: 3 }, replaced));
    const [old] = sim.autoScaling.groupNames();
    expect(old).toMatch(/^web-[0-9a-f]{10}$/);
    sim.clearCalls();
    const result = await stack.up(web({ name: undefined, ...version(2) }, replaced));
    expect([result.changes, result.warnings()]).toEqual([{ web: "replace" }, ""]);
    const { id } = stack.state().web;
    expect([sim.autoScaling.groupNames(), id === old]).toEqual([[id], false]);
    expect(sim.callsTo("UpdateAutoScalingGroup")[0].time).toBeGreaterThanOrEqual(sim.autoScaling.group(id!).readyAt!);
  });

  test("a replacement that cannot launch leaves the old group serving", async () => {
    const { sim, stack } = setUp();
    await stack.up(web({ name: undefined }, replaced));
    const old = sim.autoScaling.group(stack.state().web.id!);
    sim.autoScaling.failLaunches({ version: 2, message: launchErrors.missingImage });
    await stack.fails.up(web({ name: undefined, ...version(2) }, replaced));
    expect(versionsIn(old)).toEqual(["1"]);
    await stack.destroy();
    expect(sim.autoScaling.groupNames()).toEqual([]);
  });

  test("replaceOnChanges under a fixed name is refused at preview", async () => {
    const { stack } = setUp();
    await stack.up(web({}, replaced));
    expect((await stack.fails.preview(web(version(2), replaced))).errors()).toContain("cannot share a name");
  });

  test("namePrefix starts the name, and changing it replaces the group", async () => {
    const { sim, stack } = setUp();
    await stack.up(web({ name: undefined, namePrefix: "blue-" }));
    await stack.up(web({ name: undefined, namePrefix: "green-" }));
    expect(sim.autoScaling.groupNames()).toEqual([expect.stringMatching(/^green-[0-9a-f]{10}$/)]);
  });

  test("a resource name that AWS would refuse is made fit", async () => {
    const { sim, stack } = setUp();
    await stack.up(({ orderly }) => void new orderly.AutoScalingGroup("a b:ü".repeat(100), BASE));
    expect(sim.autoScaling.groupNames()).toEqual([expect.stringMatching(/^(a-b-)+/)]);
  });

  test("a renamed resource keeps its group through an alias, and is refused without one", async () => {
    const { stack, takeWrites } = setUp();
    const renamed =
      (options: object) =>
      ({ orderly }) =>
        void new orderly.AutoScalingGroup("site", { name: "web", ...BASE }, options);
    await stack.up(web());
    expect((await stack.fails.up(renamed({}))).errors("site")).toContain("aliases");
    takeWrites();
    await stack.up(renamed({ aliases: [{ name: "web" }] }));
    expect([Object.keys(stack.state()), takeWrites()]).toEqual([["site"], []]);
  });
});

describe("import and get", () => {
  const theirs = {
    MinSize: 1,
    LaunchTemplate: { LaunchTemplateName: "app", Version: "1" },
    VPCZoneIdentifier: "subnet-a",
  };

  test("import writes nothing and warns of differences, which the next up applies", async () => {
    const { sim, stack, group, takeWrites, expectSettled } = setUp();
    sim.autoScaling.createGroup("web", theirs).tag("theirs");
    const result = await stack.up(web({ name: undefined, maxSize: 14, tags: [tag("a")] }, { import: "web" }));
    expect([result.warnings("web"), takeWrites()]).toEqual([expect.stringContaining("in maxSize, tags;"), []]);
    await stack.up();
    expect(group.describe()).toMatchObject({ MaxSize: 14, HealthCheckGracePeriod: 0 });
    expect(tagsOf(group)).toEqual({ theirs: "", a: "v" });
    await expectSettled();
    await stack.destroy();
    expect(sim.autoScaling.groupNames()).toEqual([]);
  });

  test("importing a group that does not exist is an error", async () => {
    expect((await setUp().stack.fails.up(web({}, { import: "web" }))).errors("web")).toContain('Cannot find "web"');
  });

  test("get reads a group and leaves it", async () => {
    const { sim, stack } = setUp();
    sim.autoScaling.createGroup("web", theirs).tag(OWNER_TAG);
    await stack.up(({ orderly }) => {
      const found = orderly.AutoScalingGroup.get("found", "web");
      return { max: found.maxSize, tags: found.tags, is: [found, {}].map(orderly.AutoScalingGroup.isInstance) };
    });
    expect(stack.outputs()).toEqual({ max: 10, tags: [], is: [true, false] });
    await stack.destroy();
    expect(sim.writes()).toEqual([]);
  });
});

test("secrets stay out of state and errors, through success, refresh and failure", async () => {
  const { sim, stack } = setUp();
  const secretive =
    (number: number, withTag = true) =>
    ({ orderly, pulumi }) =>
      void new orderly.AutoScalingGroup("web", {
        ...BASE,
        minSize: number,
        launchTemplate: { name: pulumi.secret("hush-template"), version: number },
        tags: withTag ? [tag("a", pulumi.secret("hush-tag"))] : [],
        loadBalancers: [pulumi.secret("hush-balancer")],
        initialLifecycleHooks: [hook("a", "TERMINATING", { notificationMetadata: pulumi.secret("hush-metadata") })],
      });
  await stack.up(secretive(1));
  expect(stack.stateText()).not.toContain("hush");
  await stack.refresh();
  expect(stack.stateText()).not.toContain("hush");
  sim.autoScaling.failLaunches({ message: "The launch template hush-template does not exist." });
  const result = await stack.fails.up(secretive(2, false));
  expect(result.errors("web")).toContain("template [secret] does not exist");
  expect(JSON.stringify(result.diagnostics) + stack.stateText()).not.toContain("hush");
});

test("a secret template stays secret while a refresh moves it to another input", async () => {
  const { stack } = setUp();
  const launching =
    (source: (name: unknown) => object) =>
    ({ orderly, pulumi }) =>
      void new orderly.AutoScalingGroup("web", {
        ...BASE,
        instanceRefresh: { wait: false },
        ...source(pulumi.secret("hush")),
      });
  await stack.up(launching((name) => ({ launchTemplate: { name, version: 1 } })));
  await stack.up(
    launching((launchTemplateName) => ({
      launchTemplate: undefined,
      mixedInstancesPolicy: { launchTemplate: { launchTemplateSpecification: { launchTemplateName, version: 1 } } },
    })),
  );
  expect(stack.stateText()).not.toContain("hush");
});
