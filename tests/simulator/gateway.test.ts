import { AssumeRoleCommand, GetCallerIdentityCommand, STSClient } from "@aws-sdk/client-sts";
import { connectInProcess } from "./in-process";
import { AwsError, DEFAULT_ACCOUNT, Simulator } from "./index";

let sim: Simulator;
let endpoint: string;

const client = (accessKeyId = "test", config = {}) =>
  new STSClient({
    endpoint,
    region: "us-east-1",
    maxAttempts: 1,
    credentials: { accessKeyId, secretAccessKey: "test" },
    ...config,
  });
const whoAmI = (sts = client(), options = {}) => sts.send(new GetCallerIdentityCommand(), options);

describe.each(["over HTTP", "in process"])("%s", (transport) => {
  let disconnect: () => unknown;
  beforeEach(async () => {
    sim = new Simulator();
    endpoint = transport === "over HTTP" ? await sim.listen() : "http://127.0.0.1";
    disconnect = transport === "over HTTP" ? () => sim.close() : connectInProcess(sim);
  });
  afterEach(() => {
    jest.useRealTimers();
    return disconnect();
  });

  test("the access key decides the account, and each call is logged", async () => {
    sim.sts.addCredentials("other", "222222222222");
    expect((await whoAmI()).Account).toBe(DEFAULT_ACCOUNT);
    expect((await whoAmI(client("other"))).Account).toBe("222222222222");
    await expect(whoAmI(client("stranger"))).rejects.toMatchObject({ name: "InvalidClientTokenId" });
    expect(sim.calls.map(({ status, error }) => error ?? status)).toEqual([200, 200, "InvalidClientTokenId"]);
    expect(sim.writes()).toEqual([]);
  });

  test("an assumed role acts in its own account until it expires", async () => {
    const role = { RoleArn: "arn:aws:iam::333333333333:role/deploy", RoleSessionName: "run" };
    const session = client((await client().send(new AssumeRoleCommand(role))).Credentials!.AccessKeyId);
    expect((await whoAmI(session)).Arn).toBe("arn:aws:sts::333333333333:assumed-role/deploy/run");
    sim.sts.expire();
    await expect(whoAmI(session)).rejects.toMatchObject({ name: "ExpiredToken" });
  });

  test.each([
    ["throttle", { name: "Throttling" }, false],
    ["500", { name: "InternalFailure" }, false],
    ["reset", { message: expect.stringContaining("ECONNRESET") }, false],
    ["hang", { name: "TimeoutError" }, false],
    ["lost-reply", { message: expect.stringContaining("ECONNRESET") }, true],
    ["500-after-effect", { name: "InternalFailure" }, true],
    ["hang-after-effect", { name: "TimeoutError" }, true],
    [new AwsError("AccessDenied", "<no> & no", 403), { name: "AccessDenied", message: "<no> & no" }, false],
  ] as const)("the fault %s strikes once", async (fault, error, applied) => {
    sim.inject({ action: "GetCallerIdentity", fault });
    // On a real clock, the caller could give up before its call had arrived, and the fault would strike the next.
    jest.useFakeTimers({ doNotFake: ["nextTick", "setImmediate", "queueMicrotask"] });
    const hangs = String(fault).startsWith("hang");
    if (hangs) sim.onCall = () => void setImmediate(() => jest.advanceTimersByTime(50));
    const impatient = { requestHandler: { requestTimeout: 50, throwOnRequestTimeout: true } };
    await expect(whoAmI(client("test", hangs ? impatient : {}))).rejects.toMatchObject(error);
    sim.onCall = undefined;
    await whoAmI();
    expect(sim.calls.map((call) => call.applied)).toEqual([applied, true]);
  });

  test("a caller can abort a call that hangs", async () => {
    const controller = new AbortController();
    sim.onCall = () => (setTimeout(() => controller.abort()), "hang");
    await expect(whoAmI(client(), { abortSignal: controller.signal })).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("on fake timers", () => {
  let disconnect: () => void;
  beforeEach(() => {
    jest.useFakeTimers({ doNotFake: ["nextTick", "setImmediate", "queueMicrotask"] });
    sim = new Simulator();
    endpoint = "http://127.0.0.1";
    disconnect = connectInProcess(sim);
  });
  afterEach(() => {
    disconnect();
    jest.useRealTimers();
  });

  test("a hung call times out and is retried on the fake clock", async () => {
    sim.inject({ fault: "hang" });
    const start = Date.now();
    const reply = whoAmI(client("test", { maxAttempts: 2, requestHandler: { socketTimeout: 30_000 } }));
    await jest.advanceTimersByTimeAsync(31_000);
    expect(sim.calls.map((call) => Math.floor((call.time - start) / 1000))).toEqual([0, 30]);
    expect((await reply).Account).toBe(DEFAULT_ACCOUNT);
  });

  test("a rate limit allows its burst, refills with time, and is kept per region", async () => {
    sim.limitRate("sts", 2, 3);
    const admitted = async (sts = client()) => {
      const results = await Promise.allSettled(Array.from({ length: 5 }, () => whoAmI(sts)));
      return results.filter(({ status }) => status === "fulfilled").length;
    };
    expect(await admitted()).toBe(3);
    expect(await admitted(client("test", { region: "eu-west-1" }))).toBe(3);
    jest.advanceTimersByTime(1000);
    expect(await admitted()).toBe(2);
  });
});
