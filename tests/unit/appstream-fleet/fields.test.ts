import { fields } from "../../../resources/appstream-fleet/host/fields";
import { appStreamFlipped } from "../../simulator";
import { desks, ELASTIC, ROLE, setUp, WORLDS } from "./setup";

const IMAGES = "arn:aws:appstream:us-east-1:222222222222:image";
const RESTART = ["StopFleet", "UpdateFleet", "StartFleet"];
const IN_PLACE = ["UpdateFleet"];
const REQUIRED = Symbol("cannot be removed");

interface Row {
  field: string;
  /** The other inputs. */
  on?: object;
  /** Where DescribeFleets shows it. */
  at: string;
  /** Two values, each with what DescribeFleets then shows if that is not the same. */
  values: [input: unknown, described?: unknown][];
  /** What DescribeFleets shows once the input is removed. */
  removed: unknown;
  writes: string[];
}

const row = (field: string, at: string, writes: string[], values: Row["values"], removed: unknown, on?: object) =>
  ({ field, at, writes, values, removed, on }) as Row;

// prettier-ignore
const ROWS = [
  row("description", "Description", RESTART, [["Det finns ingen ko på isen."], ['"quoted" \\ <b>\n😀']], undefined),
  row("displayName", "DisplayName", IN_PLACE, [["Skrivbord"], ["Desks"]], undefined),
  row("disableImdsv1", "DisableIMDSV1", RESTART, [[false], [true]], false),
  row("enableDefaultInternetAccess", "EnableDefaultInternetAccess", RESTART, [[false], [true]], false),
  row("disconnectTimeoutInSeconds", "DisconnectTimeoutInSeconds", IN_PLACE, [[60], [36_000]], 900),
  row("idleDisconnectTimeoutInSeconds", "IdleDisconnectTimeoutInSeconds", IN_PLACE, [[70], [7_200]], 0),
  row("maxUserDurationInSeconds", "MaxUserDurationInSeconds", RESTART, [[432_000], [600]], 57_600),
  row("streamView", "StreamView", RESTART, [["APP"], ["DESKTOP"]], "APP"),
  row("iamRoleArn", "IamRoleArn", RESTART, [[ROLE], [`${ROLE}-2`]], undefined),
  row("instanceType", "InstanceType", RESTART, [["stream.standard.small"], ["stream.memory.large"]], REQUIRED),
  row("imageName", "ImageName", IN_PLACE, [["office-1"], ["office-2"]], REQUIRED),
  row("imageArn", "ImageArn", IN_PLACE, [[`${IMAGES}/a`], [`${IMAGES}/b`]], REQUIRED, { imageName: undefined }),
  row("computeCapacity", "ComputeCapacityStatus.Desired", IN_PLACE, [[{ desiredInstances: 3 }, 3], [{ desiredInstances: 0 }, 0]], REQUIRED),
  row("computeCapacity", "ComputeCapacityStatus.DesiredUserSessions", IN_PLACE, [[{ desiredSessions: 9 }, 9], [{ desiredSessions: 0 }, 0]], REQUIRED, { maxSessionsPerInstance: 4 }),
  row("maxSessionsPerInstance", "MaxSessionsPerInstance", RESTART, [[2], [5]], REQUIRED, { computeCapacity: { desiredSessions: 10 } }),
  row("rootVolumeConfig", "RootVolumeConfig.VolumeSizeInGb", RESTART, [[{ volumeSizeInGb: 200 }, 200], [{ volumeSizeInGb: 500 }, 500]], undefined),
  row("domainJoinInfo", "DomainJoinInfo", RESTART, [
    [{ directoryName: "a.example", organizationalUnitDistinguishedName: "OU=A" }, { DirectoryName: "a.example", OrganizationalUnitDistinguishedName: "OU=A" }],
    [{ directoryName: "b.example" }, { DirectoryName: "b.example" }],
  ], undefined),
  row("vpcConfig", "VpcConfig", RESTART, [
    [{ subnetIds: ["subnet-a"], securityGroupIds: ["sg-1"] }, { SubnetIds: ["subnet-a"], SecurityGroupIds: ["sg-1"] }],
    [{ subnetIds: ["subnet-b"], securityGroupIds: [] }, { SubnetIds: ["subnet-b"], SecurityGroupIds: [] }],
  ], undefined),
  row("usbDeviceFilterStrings", "UsbDeviceFilterStrings", RESTART, [[["a,,,,,,0,0"]], [["a,,,,,,0,0", "b,,,,,,1,1"]]], undefined),
  row("usbDeviceFilterStrings", "UsbDeviceFilterStrings", IN_PLACE, [[["a,,,,,,0,0"]], [["b,,,,,,1,1"]]], undefined, ELASTIC),
  row("maxConcurrentSessions", "MaxConcurrentSessions", IN_PLACE, [[1], [50]], REQUIRED, ELASTIC),
  row("platform", "Platform", RESTART, [["AMAZON_LINUX2"], ["UBUNTU_PRO_2404"]], REQUIRED, ELASTIC),
  row("sessionScriptS3Location", "SessionScriptS3Location", IN_PLACE, [
    [{ s3Bucket: "scripts", s3Key: "1.zip" }, { S3Bucket: "scripts", S3Key: "1.zip" }],
    [{ s3Bucket: "scripts", s3Key: "2.zip" }, { S3Bucket: "scripts", S3Key: "2.zip" }],
  ], undefined, ELASTIC),
];

test("the table covers every input that is a setting", () => {
  const others = [
    "aws",
    "desiredState",
    "disconnectUsers",
    "waitForUsers",
    "fleetType",
    "name",
    "operationPreferences",
    "region",
    "tags",
  ];
  const inputs = Object.keys(fields).filter((field) => !field.startsWith("__"));
  expect(new Set([...ROWS.map(({ field }) => field), ...others])).toEqual(new Set(inputs));
});

describe.each([["as AWS likely behaves", {}], WORLDS[0]])("%s", (_, world) => {
  test.each(ROWS)("$field is set, changed, removed and added, at $at", async (row) => {
    const { stack, fleet, outputs, takeWrites, expectSettled } = setUp({ ...world, startMs: 0, stopMs: 0 });
    const { field, at, on, values, removed, writes } = row;
    const deploy = async ([input, described = input]: Row["values"][0], expected: string[], settles = true) => {
      const preview = await stack.preview(desks({ ...on, [field]: input }));
      await stack.up();
      expect(takeWrites()).toEqual(expected);
      expect(preview.information().includes(`restart to change ${field}`)).toBe(expected === RESTART);
      const shown = at.split(".").reduce((parent, key) => parent?.[key], fleet().describe());
      expect(shown === "" ? undefined : shown).toEqual(described);
      expect(fleet().state).toBe("RUNNING");
      // A false diff comes from how AWS shows a value or its absence, not from the way there.
      if (settles) await expectSettled();
      if (input !== undefined) expect(outputs()).toMatchObject({ [field]: input });
    };
    await deploy(values[0], ["CreateFleet", "StartFleet"]);
    await deploy(values[1], writes, removed === REQUIRED);
    if (removed === REQUIRED) return;
    await deploy([undefined, removed], writes);
    await deploy(values[1], writes, false);
  });
});

test.each(ROWS)(
  "$field changes on a stopped fleet, and its drift is put right, at $at",
  async ({ field, on, values }) => {
    const { sim, stack, fleet, takeWrites } = setUp();
    await stack.up(desks({ ...on, [field]: values[0][0], desiredState: "STOPPED" }));
    const created = sim.callsTo("CreateFleet")[0].input;
    await stack.up(desks({ ...on, [field]: values[1][0], desiredState: "STOPPED" }));
    const wanted = fleet().describe();
    expect(takeWrites()).toEqual(["CreateFleet", "UpdateFleet"]);

    fleet().call("UpdateFleet", created);
    await stack.refresh();
    await stack.up();
    // Capacity is auto scaling's to move.
    expect(takeWrites()).toEqual(field === "computeCapacity" ? [] : ["UpdateFleet"]);
    if (field !== "computeCapacity") expect(fleet().describe()).toEqual(wanted);
  },
);

test("an idle timeout of 0 and a capacity of 0 are sent, and an Elastic fleet gets no capacity", async () => {
  const { sim, stack } = setUp();
  await stack.up(desks({ idleDisconnectTimeoutInSeconds: 0, computeCapacity: { desiredInstances: 0 } }));
  await stack.up(desks({ ...ELASTIC, name: "elastic" }));
  const [onDemand, elastic] = sim.callsTo("CreateFleet").map(({ input }) => input);
  expect(onDemand).toMatchObject({ IdleDisconnectTimeoutInSeconds: 0, ComputeCapacity: { DesiredInstances: 0 } });
  expect(elastic).toMatchObject({ FleetType: "ELASTIC", MaxConcurrentSessions: 5 });
  expect(elastic).not.toHaveProperty("ComputeCapacity");
});

test("a disputed upper limit is left to AWS", async () => {
  const program = desks({ disconnectTimeoutInSeconds: 100_000 });
  await setUp().stack.up(program);
  expect((await setUp(appStreamFlipped).stack.fails.up(program)).errors()).toContain("between 60 and 36000");
});

test("reordering lists, or declaring what the fleet has anyway, stops nothing", async () => {
  const { stack, takeWrites, expectSettled } = setUp();
  await stack.up(desks({ vpcConfig: { subnetIds: ["subnet-a", "subnet-b"], securityGroupIds: ["sg-1", "sg-2"] } }));
  const vpcConfig = { subnetIds: ["subnet-b", "subnet-a"], securityGroupIds: ["sg-2", "sg-1"] };
  expect((await stack.preview(desks({ vpcConfig }))).changes).toEqual({});

  takeWrites();
  const defaults = { fleetType: "ON_DEMAND", streamView: "APP", description: "", maxSessionsPerInstance: 1 };
  const result = await stack.up(desks({ vpcConfig, ...defaults, usbDeviceFilterStrings: [], disableImdsv1: false }));
  expect([result.changes, result.warnings(), takeWrites()]).toEqual([{ desks: "update" }, "", []]);
  await expectSettled();
});

test("security groups go when they are no longer declared, and stay if they never were", async () => {
  const { stack, fleet } = setUp();
  const stopped = (vpcConfig: object) => desks({ vpcConfig, desiredState: "STOPPED" });
  await stack.up(stopped({ subnetIds: ["subnet-a"], securityGroupIds: ["sg-1"] }));
  await stack.up(stopped({ subnetIds: ["subnet-a"] }));
  expect(fleet().describe().VpcConfig.SecurityGroupIds).toEqual([]);

  fleet().call("UpdateFleet", { VpcConfig: { SecurityGroupIds: ["sg-theirs"] }, IamRoleArn: ROLE });
  await stack.refresh();
  expect((await stack.preview()).changes).toEqual({});
  await stack.up(stopped({ subnetIds: ["subnet-b"] }));
  expect(fleet().describe()).toMatchObject({
    VpcConfig: { SubnetIds: ["subnet-b"], SecurityGroupIds: ["sg-theirs"] },
    IamRoleArn: ROLE,
  });
});

test.each([
  ["vpcConfig", { subnetIds: ["subnet-a"], securityGroupIds: [] }, { VpcConfig: { SecurityGroupIds: ["sg-theirs"] } }],
  ["usbDeviceFilterStrings", [], { UsbDeviceFilterStrings: ["theirs,,,,,,0,0"] }],
])("an empty list in %s clears what others had set", async (field, value, theirs) => {
  const { stack, fleet, expectSettled } = setUp();
  const vpcConfig = { subnetIds: ["subnet-a"] };
  await stack.up(desks({ vpcConfig, desiredState: "STOPPED" }));
  fleet().call("UpdateFleet", theirs);
  await stack.up(desks({ vpcConfig, desiredState: "RUNNING" }));
  const preview = await stack.preview(desks({ vpcConfig, desiredState: "RUNNING", [field]: value }));
  await stack.up();
  expect(JSON.stringify(fleet().describe())).not.toContain("theirs");
  expect(preview.information()).toContain(`restart to change ${field}`);
  await expectSettled();
});

test.each([[[]], [["computeCapacity"]]])(
  "a fleet that someone made single-session is put right, ignoring %j",
  async (ignoreChanges) => {
    const { stack, fleet, expectSettled } = setUp();
    await stack.up(
      desks(
        { computeCapacity: { desiredSessions: 8 }, maxSessionsPerInstance: 4, desiredState: "STOPPED" },
        { ignoreChanges },
      ),
    );
    const before = fleet().describe();
    fleet().call("UpdateFleet", {
      ComputeCapacity: { DesiredInstances: 1 },
      AttributesToDelete: ["MAX_SESSIONS_PER_INSTANCE"],
    });
    await stack.refresh();
    await stack.up();
    expect(fleet().describe()).toEqual(before);
    await expectSettled();
  },
);

test("a fleet goes from single-session to multi-session and back", async () => {
  const { stack, outputs, expectSettled } = setUp();
  await stack.up(desks());
  await stack.up(desks({ computeCapacity: { desiredSessions: 10 }, maxSessionsPerInstance: 4 }));
  expect(outputs().computeCapacity).toEqual({ desiredSessions: 10, running: 3, available: 3, inUse: 0 });
  await stack.up(desks());
  expect(outputs().computeCapacity).toEqual({ desiredInstances: 1, running: 1, available: 1, inUse: 0 });
  await expectSettled();
});

test("an image can be named by name, by ARN or by both", async () => {
  const { stack, fleet, expectSettled } = setUp();
  await stack.up(desks());
  await stack.up(desks({ imageName: "shared", imageArn: `${IMAGES}/shared` }));
  expect(fleet().describe().ImageArn).toBe(`${IMAGES}/shared`);
  await stack.up(desks({ imageName: undefined, imageArn: `${IMAGES}/other` }));
  await stack.up(desks());
  expect(fleet().describe().ImageName).toBe("office");
  await expectSettled();
});

test("a change undone at once is sent, although reads still show the first value", async () => {
  const { stack, fleet } = setUp({ staleReadMs: 10_000 });
  for (const displayName of ["first", "second", "first"]) await stack.up(desks({ displayName }));
  await jest.advanceTimersByTimeAsync(10_000);
  expect(fleet().describe().DisplayName).toBe("first");
});

test("capacity moved by auto scaling is sent again only when the declared value changes", async () => {
  const { stack, fleet, outputs, expectSettled } = setUp();
  await stack.up(desks());
  fleet().scale(7);
  await expectSettled();
  await stack.up(desks({ iamRoleArn: ROLE, displayName: "Desks" }));
  expect(outputs().computeCapacity.desiredInstances).toBe(7);
  await stack.up(desks({ computeCapacity: { desiredInstances: 2 } }));
  expect(fleet().describe().ComputeCapacityStatus.Desired).toBe(2);
});

test("ignoreChanges holds against the program and against drift", async () => {
  const { stack, fleet } = setUp();
  const options = { ignoreChanges: ["imageName", "desiredState"] };
  await stack.up(desks({ desiredState: "RUNNING" }, options));
  fleet().call("UpdateFleet", { ImageName: "patched" });
  fleet().stop();
  for (const displayName of ["before a refresh", "after one"]) {
    await stack.up(desks({ desiredState: "RUNNING", imageName: "other", displayName }, options));
    expect(fleet().describe()).toMatchObject({ ImageName: "patched", State: "STOPPED", DisplayName: displayName });
    await stack.refresh();
  }
});

test("an ignored part of an input keeps its live value when another part changes", async () => {
  const { stack, fleet, expectSettled } = setUp();
  const inSubnet = (subnet: string) =>
    desks(
      { vpcConfig: { subnetIds: [subnet], securityGroupIds: ["sg-1"] }, desiredState: "STOPPED" },
      { ignoreChanges: ["vpcConfig.securityGroupIds"] },
    );
  await stack.up(inSubnet("subnet-a"));
  fleet().call("UpdateFleet", { VpcConfig: { SecurityGroupIds: ["sg-2"] } });
  await stack.up(inSubnet("subnet-b"));
  expect(fleet().describe().VpcConfig).toEqual({ SubnetIds: ["subnet-b"], SecurityGroupIds: ["sg-2"] });
  await expectSettled();
});

test("tags change without a stop, and only declared ones are removed", async () => {
  const config = { "aws:defaultTags": { tags: { team: "it", env: "dev" } }, "aws:ignoreTags": { keys: ["scanned"] } };
  const { stack, fleet, outputs, takeWrites, expectSettled } = setUp({}, { config });
  await stack.up(desks({ tags: { env: "prod", ägare: "Simon", empty: "" } }));
  fleet().tag("theirs", "x");
  fleet().tag("scanned", "today");
  await expectSettled();

  await stack.up(desks({ tags: { ägare: "Sam" } }));
  expect(takeWrites()).toEqual(["UntagResource", "TagResource"]);
  expect(outputs().tagsAll).toEqual({ team: "it", env: "dev", ägare: "Sam", theirs: "x" });

  fleet().tag("team", "other");
  await stack.refresh();
  await stack.up(desks());
  expect(fleet().tags).toEqual({
    team: "it",
    env: "dev",
    theirs: "x",
    scanned: "today",
    "pulumi-aws-orderly:owner": expect.any(String),
  });
  await expectSettled();
});
