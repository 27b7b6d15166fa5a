import { AppStream } from "@aws-sdk/client-appstream";
import { appStreamFlipped, Simulator } from "..";
import { connectInProcess } from "../in-process";

const api = new AppStream({
  endpoint: "http://127.0.0.1",
  region: "us-east-1",
  maxAttempts: 1,
  credentials: { accessKeyId: "test", secretAccessKey: "test" },
});
const desk = { Name: "desk" };
const role = "arn:aws:iam::111111111111:role/desk";

let sim: Simulator;
let disconnect: () => void;
beforeEach(() => {
  jest.useFakeTimers();
  sim = new Simulator({ appStream: { startMs: 60_000, stopMs: 30_000, errorDelayMs: 10_000 } });
  disconnect = connectInProcess(sim);
});
afterEach(() => {
  disconnect();
  jest.useRealTimers();
});

const pass = (seconds: number) => jest.advanceTimersByTime(seconds * 1000);
const create = (input = {}) =>
  api.createFleet({
    ...desk,
    InstanceType: "stream.standard.small",
    ImageName: "office",
    ComputeCapacity: { DesiredInstances: 2 },
    ...input,
  });
const launch = (input = {}) => create(input).then(() => api.startFleet(desk));
const update = (input: object) => api.updateFleet({ ...desk, ...input });
const read = async () => (await api.describeFleets({ Names: ["desk"] })).Fleets![0];
const codes = async () => (await read()).FleetErrors!.map((error) => error.ErrorCode);
const fleet = () => sim.appStream.fleet("desk");
const refused = (call: Promise<unknown>, code: string) =>
  expect(call).rejects.toMatchObject({ name: `${code}Exception` });

test("a fleet is created stopped, with defaults, and goes through its four states", async () => {
  const { Fleet } = await create({ Tags: { team: "a" }, VpcConfig: { SubnetIds: ["subnet-a"] } });
  expect(Fleet).toMatchObject({
    State: "STOPPED",
    ImageArn: expect.stringMatching(/image\/office$/),
    StreamView: "APP",
    DisconnectTimeoutInSeconds: 900,
    VpcConfig: { SecurityGroupIds: [] },
    CreatedTime: new Date(),
  });
  expect((await api.listTagsForResource({ ResourceArn: Fleet!.Arn })).Tags).toEqual({ team: "a" });
  await api.startFleet(desk);
  await refused(update({ DisplayName: "x" }), "OperationNotPermitted");
  pass(60);
  expect((await read()).ComputeCapacityStatus).toEqual({ Desired: 2, Running: 2, InUse: 0, Available: 2 });
  await refused(api.deleteFleet(desk), "ResourceInUse");
  await api.stopFleet(desk);
  pass(30);
  await api.deleteFleet(desk);
  await refused(read(), "ResourceNotFound");
  expect(fleet().history.map(({ state }) => state)).toEqual(["STOPPED", "STARTING", "RUNNING", "STOPPING", "STOPPED"]);
});

test.each([
  ["usual", {}, 0],
  ["flipped", { ...appStreamFlipped, createRejectsMissingSubnets: false }, 2],
])("a bad subnet holds the start until it is repaired (%s switches)", async (_name, switches, leftovers) => {
  sim.appStream.configure(switches);
  sim.appStream.removeSubnet("subnet-gone");
  const start = Date.now();
  await launch({ VpcConfig: { SubnetIds: ["subnet-gone"] } });
  expect(await codes()).toEqual([]);
  pass(86_400);
  expect(await codes()).toEqual(["SUBNET_NOT_FOUND", "INVALID_SUBNET_CONFIGURATION"]);
  expect([fleet().state, fleet().errorsAt]).toEqual(["STARTING", start + 10_000]);
  await api.stopFleet(desk);
  pass(30);
  await update({ VpcConfig: { SubnetIds: ["subnet-a"] } });
  await api.startFleet(desk);
  expect(await codes()).toHaveLength(leftovers);
  pass(60);
  expect(await read()).toMatchObject({ State: "RUNNING", FleetErrors: [] });
});

test("a passing error delays the start, and one on a running fleet leaves it running", async () => {
  const start = Date.now();
  sim.appStream.reportErrors({ errors: ["INTERNAL_SERVICE_ERROR"], forMs: 90_000 });
  await launch();
  pass(70);
  expect(await codes()).toEqual(["INTERNAL_SERVICE_ERROR"]);
  pass(600);
  expect(fleet().runningAt).toBe(start + 90_000);
  sim.appStream.reportErrors({ fleet: "desk", errors: ["NEW_CODE"] });
  expect(await read()).toMatchObject({ State: "RUNNING", FleetErrors: [{ ErrorCode: "NEW_CODE" }] });
});

test("the service can give up and stop the fleet", async () => {
  sim.appStream.reportErrors({ errors: ["IGW_NOT_ATTACHED"], givesUpAfterMs: 5000 });
  await launch();
  pass(45);
  expect([fleet().state, ...(await codes())]).toEqual(["STOPPED", "IGW_NOT_ATTACHED", "FLEET_STOPPED"]);
});

test("a running fleet takes only live changes; removal needs AttributesToDelete", async () => {
  sim.appStream.setImage("linux", { platform: "RHEL8" });
  await launch({ IamRoleArn: role });
  pass(60);
  await update({ DisplayName: "Desk", ImageName: "office-2" });
  await refused(update({ ImageName: "linux" }), "IncompatibleImage");
  await refused(update({ AttributesToDelete: ["IAM_ROLE_ARN"] }), "ResourceInUse");
  expect((await api.describeImages({ Names: ["linux"] })).Images![0].Platform).toBe("RHEL8");
  fleet().stop();
  pass(30);
  expect((await update({ ImageName: "linux" })).Fleet).toMatchObject({ DisplayName: "Desk", IamRoleArn: role });
  expect((await update({ AttributesToDelete: ["IAM_ROLE_ARN"] })).Fleet).not.toHaveProperty("IamRoleArn");
});

test("an Elastic fleet takes no capacity, and changes its script while running", async () => {
  const elastic = {
    FleetType: "ELASTIC",
    ImageName: undefined,
    Platform: "WINDOWS_SERVER_2019",
    MaxConcurrentSessions: 5,
    VpcConfig: { SubnetIds: ["subnet-a", "subnet-b"] },
  };
  await refused(create(elastic), "InvalidParameterCombination");
  await launch({ ...elastic, ComputeCapacity: undefined });
  pass(60);
  await update({ SessionScriptS3Location: { S3Bucket: "b", S3Key: "k" } });
  expect((await read()).SessionScriptS3Location).toEqual({ S3Bucket: "b", S3Key: "k" });
});

test("sessions are listed by authentication type, a stop ends them, and a stack blocks the delete", async () => {
  await launch({ ComputeCapacity: { DesiredSessions: 4 }, MaxSessionsPerInstance: 2 });
  pass(60);
  fleet().associate("portal");
  fleet().connectUsers(3, { authenticationType: "SAML" });
  fleet().scale(6);
  const where = { FleetName: "desk", StackName: "portal" };
  expect((await api.describeSessions(where)).Sessions).toEqual([]);
  expect((await api.describeSessions({ ...where, AuthenticationType: "SAML" })).Sessions).toHaveLength(3);
  expect((await read()).ComputeCapacityStatus).toMatchObject({ Desired: 3, DesiredUserSessions: 6, InUse: 2 });
  await api.stopFleet(desk);
  pass(30);
  expect(fleet().sessionsEnded).toBe(3);
  expect((await api.listAssociatedStacks(where)).Names).toEqual(["portal"]);
  await refused(api.deleteFleet(desk), "ResourceInUse");
});

test("creates are refused for images, new roles and concurrent changes", async () => {
  sim.appStream.setImage("gone", { status: "missing" });
  sim.appStream.setImage("old", { status: "deprecated" });
  sim.appStream.hideRole(role, { forMs: 20_000 });
  await refused(create({ ImageName: "gone" }), "ResourceNotFound");
  await refused(create({ ImageName: "old" }), "ResourceNotAvailable");
  await expect(create({ IamRoleArn: role })).rejects.toThrow("because your IAM role");
  pass(20);
  sim.appStream.contend({ times: 1 });
  await refused(create({ IamRoleArn: role }), "ConcurrentModification");
  await create({ IamRoleArn: role });
  await refused(create(), "ResourceAlreadyExists");
});

test("listings page, one unknown name fails a batch, and reads can be stale", async () => {
  sim.appStream.configure({ pageSize: 2 });
  for (const name of ["a", "b", "desk"]) sim.appStream.createFleet(name);
  const { NextToken } = await api.describeFleets();
  expect((await api.describeFleets({ NextToken })).Fleets).toMatchObject([desk]);
  await refused(api.describeFleets({ Names: ["a", "z"] }), "ResourceNotFound");
  sim.appStream.configure({ staleReadMs: 5000 });
  await api.startFleet(desk);
  expect((await read()).State).toBe("STOPPED");
  pass(5);
  expect((await read()).State).toBe("STARTING");
});
