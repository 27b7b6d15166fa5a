import { desks, ELASTIC, ON_DEMAND, ROLE, setUp } from "./setup";

const manyTags = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`t${index}`, ""]));

test.each<[object, RegExp]>([
  [{ name: "Mitt-namn-är-Simon" }, /name: .*a-z, A-Z, 0-9, "_", "." and "-"/],
  [{ name: "-desks" }, /name: .*start with a letter or digit/],
  [{ name: "d".repeat(102) }, /name: must be 1 to 101/],
  [{ instanceType: undefined }, /instanceType: is required/],
  [{ imageName: undefined }, /imageName: is required, unless imageArn/],
  [{ imageArn: "arn:aws:appstream:us-east-1::image/other" }, /imageArn: names another image/],
  [{ computeCapacity: undefined }, /computeCapacity: must have exactly one/],
  [{ computeCapacity: { desiredInstances: 1, desiredSessions: 2 } }, /computeCapacity: must have exactly one/],
  [{ computeCapacity: { desiredInstances: 1.5 } }, /computeCapacity.desiredInstances: /],
  [{ computeCapacity: { desiredSessions: 2 } }, /maxSessionsPerInstance: must be above 1/],
  [{ maxSessionsPerInstance: 2 }, /maxSessionsPerInstance: .*left out with desiredInstances/],
  [{ maxConcurrentSessions: 2 }, /maxConcurrentSessions: needs fleetType: "ELASTIC"/],
  [{ sessionScriptS3Location: { s3Bucket: "b", s3Key: "k" } }, /sessionScriptS3Location: needs fleetType/],
  [{ ...ELASTIC, platform: undefined }, /platform: is required for an ELASTIC fleet/],
  [{ ...ELASTIC, imageName: "office" }, /imageName: does not apply/],
  [{ ...ELASTIC, computeCapacity: { desiredInstances: 1 } }, /computeCapacity: does not apply/],
  [{ ...ELASTIC, vpcConfig: { subnetIds: ["subnet-a", "subnet-a"] } }, /vpcConfig.subnetIds: must name two/],
  [{ vpcConfig: { subnetIds: [] } }, /vpcConfig.subnetIds: must name a subnet/],
  [{ vpcConfig: { subnetIds: ["subnet-a"], securityGroups: [] } }, /vpcConfig: has no field securityGroups/],
  [{ fleetType: "elastic" }, /fleetType: .*"ELASTIC"/],
  [{ desiredState: "STARTED" }, /desiredState: .*"RUNNING"/],
  [{ iamRoleArn: "streaming" }, /iamRoleArn: must be an ARN/],
  [{ idleDisconnectTimeoutInSeconds: 30 }, /idleDisconnectTimeoutInSeconds: must be 0, for no limit, or at least 60/],
  [{ maxUserDurationInSeconds: 432_001 }, /maxUserDurationInSeconds: .*432000/],
  [{ rootVolumeConfig: { volumeSizeInGb: 100 } }, /rootVolumeConfig.volumeSizeInGb: .*200/],
  [{ description: "x".repeat(257) }, /description: .*256/],
  [{ tags: { "aws:team": "it" } }, /tags.aws:team: has a reserved prefix/],
  [{ tags: { "pulumi-aws-orderly:owner": "me" } }, /has a reserved prefix/],
  [{ tags: { team: "R&D" } }, /tags.team: may hold only/],
  [{ tags: manyTags(49) }, /tags: has 49 entries/],
  [{ operationPreferences: { regionOrders: [] } }, /operationPreferences: has no field regionOrders/],
  [{ imageId: "x" }, /imageId: is not an input/],
])("bad input %# is refused at preview, before any call", async (args, message) => {
  const { sim, stack } = setUp();
  expect((await stack.fails.preview(desks(args))).errors("desks")).toMatch(message);
  expect(sim.calls).toEqual([]);
});

test("a fleet with the most tags and the longest name can still be restarted", async () => {
  const { stack, appStream } = setUp();
  const largest = { name: "d".repeat(101), tags: manyTags(48) };
  await stack.up(desks(largest));
  await stack.up(desks({ ...largest, iamRoleArn: ROLE }));
  expect(appStream.fleet(largest.name).describe()).toMatchObject({ State: "RUNNING", IamRoleArn: ROLE });
});

test.each(["Mitt namn är Simon", "åäö", "x".repeat(300)])("a valid name is generated and kept (%#)", async (name) => {
  const { stack, appStream } = setUp();
  const program =
    (args: object) =>
    ({ orderly }) =>
      void new orderly.AppStreamFleet(name, { ...ON_DEMAND, desiredState: "STOPPED", ...args });
  await stack.up(program({}));
  const { id } = stack.state()[name];
  await stack.up(program({ displayName: "changed" }));
  expect(appStream.fleetNames()).toEqual([id]);
});

test("unknown inputs pass the preview, which still tells of a restart", async () => {
  const { stack, fleet } = setUp();
  const program = ({ orderly }) => {
    const { arn } = new orderly.AppStreamFleet("first", { ...ON_DEMAND, desiredState: "STOPPED" });
    const later = (value: unknown) => arn.apply(() => value);
    desks({
      imageName: later("office"),
      computeCapacity: { desiredInstances: later(2) },
      vpcConfig: { subnetIds: [later("subnet-a")] },
      iamRoleArn: later(ROLE),
      tags: { peer: arn },
    })({ orderly });
  };
  expect((await stack.preview(program)).changes).toEqual({ first: "create", desks: "create" });
  await stack.up(desks());
  const preview = await stack.preview(program);
  expect(preview.changes).toEqual({ first: "create", desks: "update" });
  expect(preview.information("desks")).toMatch(/Not known until the update: .*iamRoleArn.*may take a restart/);
  await stack.up();
  expect(fleet().describe()).toMatchObject({ IamRoleArn: ROLE, ComputeCapacityStatus: { Desired: 2 } });
});
