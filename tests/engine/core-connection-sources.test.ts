// Mapped variables, proxies, keys in config and parts of secrets, in one stack through the real CLI.
import { DEFAULT_ACCOUNT as HOME, Simulator } from "../simulator";
import { Project } from "../support";
import { proxiable, startProxy } from "../support/proxy";
import { MARKER, ToyBox } from "../support/toy-box";

const [MAPPED, CONFIGURED] = ["222222222222", "333333333333"];
const simulator = new Simulator({ cloudFormation: { stackMs: 0, operationMs: 0 } });
let proxy: Awaited<ReturnType<typeof startProxy>>;
afterAll(() => Promise.all([simulator.close(), proxy.close()]));

function program({ pulumi, aws, require }, markerModule: string, httpProxy: string) {
  // Made before the package is loaded, as in a module that is imported first.
  const envVarMappings = { FAR_ID: "AWS_ACCESS_KEY_ID", FAR_KEY: "AWS_SECRET_ACCESS_KEY" };
  const far = new aws.Provider("far", { httpProxy: pulumi.secret(httpProxy) }, { envVarMappings });
  const near = new aws.Provider("near", { noProxy: "*" });
  const { Marker } = require(markerModule);
  const { AutoScalingGroup, StackSet, StackSetInstance } = require("pulumi-aws-orderly");
  new Marker("mapped", { name: "mapped" }, { provider: far });
  new Marker("configured", { name: "configured" });

  const group = { minSize: 0, maxSize: 1, launchTemplate: { name: "app" }, vpcZoneIdentifiers: ["subnet-a"] };
  new AutoScalingGroup("group", { ...group, namePrefix: pulumi.secret("hunter-prefix") }, { provider: near });
  const Properties = { Type: "String", Value: pulumi.secret("hunter-template") };
  const templateBody = pulumi.jsonStringify({ Resources: { Marker: { Type: "AWS::SSM::Parameter", Properties } } });
  const stackSet = new StackSet("set", { templateBody }, { provider: near });
  new StackSetInstance("instance", { stackSet, accountId: "444444444444" });
}

const runs: Record<string, any> = {};

beforeAll(async () => {
  simulator.sts.addCredentials("mapped", MAPPED);
  for (const key of ["configured", "rotated"]) simulator.sts.addCredentials(key, CONFIGURED);
  simulator.cloudFormation.fail({ reason: "Marker: the value hunter-template is invalid", times: 1 });
  proxy = await startProxy(await simulator.listen());
  const box = new ToyBox();
  const project = await Project.create({
    endpoint: proxiable(simulator.endpoint),
    env: { ...box.env, FAR_ID: "mapped", FAR_KEY: "hunter-mapped", HTTP_PROXY: `http://all:x@${proxy.address}` },
    config: {
      "pulumi:disable-default-providers": ["*"],
      "aws:accessKey": "configured",
      "aws:secretKey": { secret: "hunter-config" },
      "orderly:operationPreferences": { pollInterval: "100ms" },
    },
  });
  project.program(program, MARKER, `http://far:hunter-proxy@${proxy.address}`);
  const report = (result) => ({ result, writes: box.takeWrites(), state: project.state(), text: project.stateText() });

  runs.failed = report(await project.fails.up("--continue-on-error"));
  runs.refreshed = report(await project.refresh());
  runs.rotated = report(await project.config({ "aws:accessKey": "rotated" }).up("--skip-preview=false", "--diff"));
  simulator.sts.expire("configured");
  runs.destroyed = report(await project.destroy());
});

const places = [`configured,${CONFIGURED},us-east-1`, `mapped,${MAPPED},us-east-1`];

test("mapped keys, and keys in config with default providers disabled, create and delete in their accounts", () => {
  expect(runs.failed.writes.sort()).toEqual(places.map((place) => `create ${place}`));
  expect(runs.destroyed.writes.sort()).toEqual(places.map((place) => `delete ${place}`));
  expect(runs.failed.state.set.outputs.arn).toContain(HOME);
});

test("new keys in config replace nothing", () => {
  expect(runs.rotated.result.changes).toEqual({ orderly: "update", instance: "update" });
});

test("calls go through the provider's proxy, or else the environment's, unless noProxy exempts them", () => {
  const callsWith = (...keys: string[]) => simulator.count((call) => keys.includes(call.accessKeyId));
  const proxiedAs = (login: string) => proxy.requests.filter((request) => request.login === login).length;
  expect(proxiedAs("far:hunter-proxy")).toBe(callsWith("mapped"));
  expect(proxiedAs("all:x")).toBe(callsWith("configured", "rotated"));
  expect(proxy.requests.length).toBe(simulator.count() - callsWith("test"));
});

test("AWS's reason is shown without the secret that it quotes from the template", () => {
  expect(runs.failed.result.errors("instance")).toContain("Marker: the value [secret] is invalid");
});

test.each(["failed", "refreshed", "rotated"])("secrets are in state encrypted, and only so, once %s", (name) => {
  const { state, text, result } = runs[name];
  const encrypted = (part: string) => ({ secret: expect.stringContaining(part) });
  expect(state.set.outputs.templateBody).toEqual(encrypted("hunter-template"));
  expect(state.group.inputs.name).toEqual(encrypted("hunter-prefix"));
  expect(state.orderly.inputs["aws:secretKey"]).toEqual(encrypted("hunter-config"));
  expect(JSON.stringify(state.mapped.inputs.__aws.secret)).toContain("hunter-proxy");
  expect(`${text} ${result.output}`.match(/.{0,60}hunter-.{0,20}/g)).toBeNull();
  expect(JSON.stringify(state)).not.toContain("hunter-mapped");
});
