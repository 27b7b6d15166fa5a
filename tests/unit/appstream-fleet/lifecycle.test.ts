import { desks, ELASTIC, MINUTE, ON_DEMAND, REAL_PACE, ROLE, SECOND, setUp, SLOW_PACE, WORLDS } from "./setup";

describe.each(WORLDS)("%s", (_, world) => {
  test("a fleet is created, restarted for a new role, and destroyed", async () => {
    const { stack, appStream, fleet, outputs, takeWrites, expectSettled } = setUp({ ...world, ...REAL_PACE });
    await stack.up(desks());
    expect(takeWrites()).toEqual(["CreateFleet", "StartFleet"]);
    expect(stack.state().desks.id).toBe("desks");
    expect(outputs()).toMatchObject({
      arn: "arn:aws:appstream:us-east-1:111111111111:fleet/desks",
      region: "us-east-1",
      state: "RUNNING",
      createdTime: fleet().describe().CreatedTime.toISOString(),
      computeCapacity: { desiredInstances: 1, running: 1, available: 1, inUse: 0 },
      streamView: "APP",
      fleetErrors: [],
    });
    await expectSettled();

    expect((await stack.preview(desks({ iamRoleArn: ROLE }))).information()).toContain("restart to change iamRoleArn");
    await stack.up();
    expect(takeWrites()).toEqual(["StopFleet", "UpdateFleet", "StartFleet"]);
    expect(fleet().describe()).toMatchObject({ State: "RUNNING", IamRoleArn: ROLE });
    expect(outputs().tagsAll).toEqual({});
    await expectSettled();

    await stack.destroy();
    expect(takeWrites()).toEqual(["StopFleet", "DeleteFleet"]);
    expect(appStream.fleetNames()).toEqual([]);
  });

  test("desiredState stops and starts a fleet, and its drift is found by a refresh", async () => {
    const { stack, fleet, takeWrites, expectSettled } = setUp({ ...world, stopMs: 10 * SECOND });
    await stack.up(desks({ desiredState: "STOPPED" }));
    expect(takeWrites()).toEqual(["CreateFleet"]);
    await expectSettled();
    await stack.up(desks({ desiredState: "RUNNING" }));
    expect([fleet().state, takeWrites()]).toEqual(["RUNNING", ["StartFleet"]]);

    fleet().stop();
    await jest.advanceTimersByTimeAsync(6 * SECOND);
    await stack.refresh();
    await stack.up();
    expect([fleet().state, takeWrites()]).toEqual(["RUNNING", ["StartFleet"]]);

    const stop = await stack.preview(desks({ desiredState: "STOPPED", iamRoleArn: ROLE }));
    expect(stop.information()).toContain("and stop, which is refused while users have sessions");
    await stack.up();
    expect([fleet().state, takeWrites()]).toEqual(["STOPPED", ["StopFleet", "UpdateFleet"]]);
    await stack.up(desks({ iamRoleArn: ROLE }));
    expect([fleet().state, takeWrites()]).toEqual(["STOPPED", []]);
  });

  test("without desiredState, a fleet that someone stopped stays stopped through an update", async () => {
    const { stack, fleet, takeWrites, expectSettled } = setUp(world);
    await stack.up(desks());
    fleet().stop();
    await expectSettled();
    await stack.up(desks({ iamRoleArn: ROLE }));
    expect([fleet().state, takeWrites()]).toEqual(["STOPPED", ["UpdateFleet"]]);
  });

  test("a fleet that someone is starting is updated and ends up running", async () => {
    const { stack, fleet } = setUp({ ...world, ...SLOW_PACE });
    await stack.up(desks({ desiredState: "STOPPED" }));
    fleet().start();
    await jest.advanceTimersByTimeAsync(10 * SECOND);
    await stack.up(desks({ displayName: "Desks" }));
    expect(fleet().describe()).toMatchObject({ State: "RUNNING", DisplayName: "Desks" });
  });

  test.each(["refresh", "destroy"] as const)("a %s right after the create finds the fleet", async (operation) => {
    const { stack, appStream } = setUp(world);
    await stack.up(desks({ desiredState: "STOPPED" }));
    await stack[operation]();
    const expected = operation === "refresh" ? ["desks"] : [];
    expect([Object.keys(stack.state()), appStream.fleetNames()]).toEqual([expected, expected]);
  });

  test("another type under the same name needs deleteBeforeReplace", async () => {
    const { stack, fleet, takeWrites, expectSettled } = setUp(world);
    await stack.up(desks());
    takeWrites();
    expect((await stack.fails.preview(desks(ELASTIC))).errors()).toMatch(/fleetType replaces it.*deleteBeforeReplace/);
    await stack.up(desks(ELASTIC, { deleteBeforeReplace: true }));
    expect(takeWrites()).toEqual(["StopFleet", "DeleteFleet", "CreateFleet", "StartFleet"]);
    expect(fleet().describe()).toMatchObject({ FleetType: "ELASTIC", State: "RUNNING" });
    await expectSettled();
  });
});

test.each([
  ["type, with a generated name", { name: undefined }, { name: undefined, ...ELASTIC }],
  ["type, by leaving it out", { name: undefined, ...ELASTIC }, { name: undefined }],
  ["name", {}, { name: "other" }],
  ["region", {}, { region: "eu-west-1" }],
])("a change of %s starts the new fleet before the old one goes", async (_, before, after) => {
  const { stack, appStream, takeWrites, expectSettled } = setUp();
  await stack.up(desks(before));
  takeWrites();
  expect((await stack.up(desks(after))).changes).toEqual({ desks: "replace" });
  expect(takeWrites()).toEqual(["CreateFleet", "StartFleet", "StopFleet", "DeleteFleet"]);
  const { id, outputs } = stack.state().desks;
  expect([appStream.fleetNames(), appStream.fleetNames({ region: outputs.region })]).toEqual([[id], [id]]);
  await expectSettled();
});

test.each([
  ["RUNNING", "stop"],
  ["STOPPED", "start"],
] as const)(
  "a restarting change leaves a fleet declared %s so, although someone made it %s",
  async (desiredState, act) => {
    const { stack, fleet } = setUp();
    await stack.up(desks({ desiredState }));
    fleet()[act]();
    await jest.advanceTimersByTimeAsync(15 * MINUTE);
    await stack.up(desks({ desiredState, iamRoleArn: ROLE }));
    expect(fleet().describe()).toMatchObject({ State: desiredState, IamRoleArn: ROLE });
  },
);

test("a restart is announced for a fleet that was created stopped and left to others to start", async () => {
  const { stack, fleet, takeWrites } = setUp();
  const program = (args = {}) => desks({ desiredState: "STOPPED", ...args }, { ignoreChanges: ["desiredState"] });
  await stack.up(program());
  fleet().start();
  await jest.advanceTimersByTimeAsync(MINUTE);
  takeWrites();
  expect((await stack.preview(program({ iamRoleArn: ROLE }))).information()).toContain("restart to change iamRoleArn");
  await stack.up();
  expect(takeWrites()).toEqual(["StopFleet", "UpdateFleet", "StartFleet"]);
});

test("no longer declaring the type keeps the fleet", async () => {
  const { stack, takeWrites } = setUp();
  await stack.up(desks({ fleetType: "ALWAYS_ON" }));
  takeWrites();
  expect([(await stack.up(desks())).changes, takeWrites()]).toEqual([{ desks: "update" }, []]);
});

test("a renamed resource keeps its fleet with an alias, and is refused without one", async () => {
  const { stack, takeWrites } = setUp();
  const renamed =
    (options: object) =>
    ({ orderly }) =>
      void new orderly.AppStreamFleet("renamed", { name: "desks", ...ON_DEMAND }, options);
  await stack.up(desks());
  takeWrites();
  expect((await stack.fails.up(renamed({}))).errors()).toContain("aliases");
  await stack.up(renamed({ aliases: [{ name: "desks" }] }));
  expect([Object.keys(stack.state()), takeWrites()]).toEqual([["renamed"], []]);
});

test("a stranger's fleet is adopted only through import, which writes nothing", async () => {
  const { stack, appStream, takeWrites, expectSettled } = setUp();
  const theirs = appStream.createFleet("desks", { IamRoleArn: ROLE, Tags: { theirs: "x" } });
  expect((await stack.fails.up(desks())).errors()).toContain('import: "desks"');
  expect(stack.state()).toEqual({});

  const imported = await stack.up(desks({ name: undefined }, { import: "desks" }));
  expect(imported.warnings()).toContain("differs from the program in imageName, instanceType");
  expect([stack.state().desks.id, takeWrites()]).toEqual(["desks", []]);
  await stack.up();
  expect(theirs.describe()).toMatchObject({ State: "STOPPED", ImageName: "office", IamRoleArn: ROLE });
  expect(theirs.tags).toEqual({ theirs: "x" });
  await expectSettled();
});

test("importing a missing fleet is an error", async () => {
  const { sim, stack } = setUp();
  expect((await stack.fails.up(desks({}, { import: "desks" }))).errors()).toContain('Cannot find "desks"');
  expect(sim.writes()).toEqual([]);
});

test("get reads a fleet in any region, and never changes it", async () => {
  const { sim, stack, appStream } = setUp();
  appStream.createFleet("theirs", { Tags: { team: "it" } }, { region: "eu-west-1" });
  await stack.up(({ orderly }) => {
    const found = orderly.AppStreamFleet.get("found", "theirs", { region: "eu-west-1" });
    const { name, state, instanceType, tags } = found;
    return { name, state, instanceType, tags, is: [found, {}, undefined].map(orderly.AppStreamFleet.isInstance) };
  });
  expect(stack.outputs()).toEqual({
    name: "theirs",
    state: "STOPPED",
    instanceType: "stream.standard.small",
    tags: { team: "it" },
    is: [true, false, false],
  });
  await stack.refresh();
  await stack.destroy();
  expect(sim.writes()).toEqual([]);
});

describe.each(["deleted", "deleted and made again by someone else"])("a fleet that was %s", (fate) => {
  async function lose() {
    const setting = setUp();
    await setting.stack.up(desks({ desiredState: "STOPPED" }));
    await jest.advanceTimersByTimeAsync(MINUTE);
    setting.fleet().call("DeleteFleet");
    if (fate !== "deleted") setting.appStream.createFleet("desks");
    setting.sim.clearCalls();
    return setting;
  }

  test("is not updated, and leaves state at a refresh", async () => {
    const { sim, stack } = await lose();
    expect((await stack.fails.up(desks({ displayName: "Desks" }))).errors()).toContain("pulumi refresh");
    await stack.refresh();
    expect([stack.state(), sim.writes()]).toEqual([{}, []]);
  });

  test("is destroyed without a write", async () => {
    const { sim, stack } = await lose();
    await stack.destroy();
    expect([stack.state(), sim.writes()]).toEqual([{}, []]);
  });
});

test("the wrong account is refused, and never read as a deletion", async () => {
  const { sim, stack } = setUp();
  await stack.up(desks());
  sim.sts.addCredentials("other", "222222222222");
  stack.env.AWS_ACCESS_KEY_ID = "other";
  sim.clearCalls();
  const runs = [
    await stack.fails.refresh(),
    await stack.fails.up(desks({ displayName: "Desks" })),
    await stack.fails.up(desks({ name: "other" })),
    await stack.fails.destroy(),
  ];
  for (const run of runs) expect(run.errors()).toMatch(/account 222222222222, but .* account 111111111111/);
  expect([Object.keys(stack.state()), sim.writes()]).toEqual([["desks"], []]);
});

test("preferences and disconnectUsers change without a call to AppStream", async () => {
  const { sim, stack } = setUp();
  await stack.up(desks());
  sim.clearCalls();
  const result = await stack.up(desks({ disconnectUsers: true, operationPreferences: { pollInterval: "1m" } }));
  expect([result.changes, sim.count(({ service }) => service === "appstream")]).toEqual([{ desks: "update" }, 0]);
});

test("secrets stay out of state, progress and errors, even when AWS repeats them", async () => {
  const { stack, appStream } = setUp();
  appStream.removeSubnet("subnet-hush-1");
  const program =
    (subnet: string, image: string) =>
    ({ pulumi, orderly }) =>
      desks({
        name: pulumi.secret("hush-name"),
        imageName: pulumi.secret(image),
        description: pulumi.secret("hush-description"),
        vpcConfig: { subnetIds: [pulumi.secret(subnet)] },
        tags: { key: pulumi.secret("hush-tag") },
      })({ orderly });
  appStream.setImage("hush-missing", { status: "missing" });
  for (const run of [
    () => stack.fails.up(program("subnet-hush-1", "hush-image")),
    () => stack.refresh(),
    () => stack.fails.up(program("subnet-hush-2", "hush-missing")),
    () => stack.up(program("subnet-hush-2", "hush-image")),
    () => stack.refresh(),
  ]) {
    const { diagnostics } = await run();
    expect(JSON.stringify(diagnostics) + stack.stateText()).not.toContain("hush");
  }
  expect(appStream.fleet("hush-name").state).toBe("RUNNING");
  await stack.destroy();
  expect(appStream.fleetNames()).toEqual([]);
});

test("an old error stays masked once no input is secret, and a new one like it is not masked", async () => {
  const { stack, appStream } = setUp({ oldErrorsOutliveStart: true });
  appStream.removeSubnet("subnet-hush");
  appStream.removeSubnet("subnet-gone");
  const inSubnet = (subnet: unknown, desiredState: string) =>
    desks({ vpcConfig: { subnetIds: [subnet] }, desiredState });
  await stack.fails.up((sdk) => inSubnet(sdk.pulumi.secret("subnet-hush"), "RUNNING")(sdk));
  for (const run of [
    () => stack.up(inSubnet("subnet-gone", "STOPPED")),
    () => stack.refresh(),
    () => stack.fails.up(inSubnet("subnet-gone", "RUNNING")),
    () => stack.refresh(),
  ]) {
    const { diagnostics } = await run();
    expect(JSON.stringify(diagnostics) + stack.stateText()).not.toContain("hush");
  }
  expect(stack.state().desks.outputs.fleetErrors).toEqual(
    expect.arrayContaining(
      ["[secret]", "subnet-gone"].map((subnet) => ({
        errorCode: "SUBNET_NOT_FOUND",
        errorMessage: `The subnet ${subnet} could not be found.`,
      })),
    ),
  );
});

test("a refresh leaves an error as it is, where a secret role's name is also one of its words", async () => {
  const { stack, appStream, outputs } = setUp();
  const ErrorMessage = "Cannot stream, since role/stream is denied.";
  appStream.reportErrors({ errors: [{ ErrorCode: "STS_DISABLED_IN_REGION", ErrorMessage }] });
  await stack.fails.up((sdk) => desks({ iamRoleArn: sdk.pulumi.secret("arn:aws:iam::111111111111:role/stream") })(sdk));
  for (let round = 0; round < 2; round++) {
    await stack.refresh();
    expect(outputs().fleetErrors.secret).toMatchObject([
      { errorMessage: "Cannot stream, since role/[secret] is denied." },
    ]);
  }
});

test("an old error that names a former secret stays secret in state", async () => {
  const { stack, appStream } = setUp();
  appStream.removeSubnet("subnet-hush-1");
  const inSubnet =
    (subnet: string, desiredState: string) =>
    ({ pulumi, orderly }) =>
      desks({ vpcConfig: { subnetIds: [pulumi.secret(subnet)] }, desiredState })({ orderly });
  await stack.fails.up(inSubnet("subnet-hush-1", "RUNNING"));
  await stack.up(inSubnet("subnet-hush-2", "STOPPED"));
  await stack.refresh();
  expect(JSON.stringify(stack.state().desks.outputs.fleetErrors)).toContain("SUBNET_NOT_FOUND");
  expect(stack.stateText()).not.toContain("hush");
});

test.each([
  ["its inputs", ELASTIC, {}],
  ["--replace", {}, { replace: ["renamed"] }],
])("a rename with an alias can come with a replacement for %s", async (_, args, flags) => {
  const { stack, takeWrites, expectSettled } = setUp();
  await stack.up(desks());
  takeWrites();
  const options = { aliases: [{ name: "desks" }], deleteBeforeReplace: true };
  await stack.up(
    ({ orderly }) => void new orderly.AppStreamFleet("renamed", { name: "desks", ...ON_DEMAND, ...args }, options),
    flags,
  );
  expect(takeWrites()).toEqual(["StopFleet", "DeleteFleet", "CreateFleet", "StartFleet"]);
  await expectSettled();
});
