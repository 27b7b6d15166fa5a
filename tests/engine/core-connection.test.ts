// Connections through the real CLI and the real @pulumi/aws classes. tests/unit/core has the rest of the rules.
import { DEFAULT_ACCOUNT as HOME, Simulator } from "../simulator";
import { Project } from "../support";
import { MARKER, ToyBox } from "../support/toy-box";

const OTHER = "222222222222";
/** Not OTHER, which messages mask: a secret external id makes the whole of `assumeRoles` secret. */
const STRANGER = "333333333333";
const simulator = new Simulator();
afterAll(() => simulator.close());

function program({ pulumi, aws, require }, markerModule: string, connection: object) {
  const { Marker } = require(markerModule);
  const provider = new aws.Provider("far", {
    region: "eu-west-2",
    assumeRoles: [{ roleArn: "arn:aws:iam::222222222222:role/deploy", externalId: pulumi.secret("hunter2") }],
    allowedAccountIds: ["222222222222"],
    defaultTags: { tags: { team: "far" } },
  });
  const parent = new pulumi.ComponentResource("test:index:Team", "team", {}, { providers: [provider] });
  const explicit = new Marker("explicit", { name: "explicit" }, { provider });
  new aws.sns.Topic("topic", {}, { parent: explicit });
  new Marker("inherited", { name: "inherited" }, { parent });
  new Marker("ambient", { name: "ambient", aws: connection });
}

let created, previewed, misdirected, rerouted, refused;

beforeAll(async () => {
  simulator.sts.addCredentials("home", HOME);
  simulator.sts.addCredentials("other", STRANGER);
  const box = new ToyBox();
  const project = await Project.create({
    endpoint: await simulator.listen(),
    config: { "aws:region": "eu-west-1", "aws:defaultTags": { tags: { team: "near" } } },
    env: box.env,
  });
  project.file("aws-config", "[profile home]\naws_access_key_id = home\naws_secret_access_key = dummy\n");
  project.env.AWS_CONFIG_FILE = `${project.directory}/aws-config`;
  const report = (result) => ({ result, writes: box.takeWrites(), state: project.state(), text: project.stateText() });

  created = report(await project.program(program, MARKER, undefined).up());
  previewed = report(await project.preview());
  project.env.AWS_ACCESS_KEY_ID = "other";
  misdirected = report(await project.fails.refresh());
  rerouted = report(await project.program(program, MARKER, { profile: "home" }).up());
  project.program(({ aws, require }, markerModule) => {
    const provider = new aws.Provider("keyed", { accessKey: "other", secretKey: "hunter2" });
    new (require(markerModule).Marker)("keyed", {}, { provider });
  }, MARKER);
  refused = report(await project.fails.preview());
});

test("each resource goes where its provider, or else the stack's config, says", () => {
  expect(created.state).toMatchObject({
    explicit: { id: `explicit,${OTHER},eu-west-2`, outputs: { tagsAll: { team: "far" } } },
    inherited: { id: `inherited,${OTHER},eu-west-2` },
    ambient: { id: `ambient,${HOME},eu-west-1`, outputs: { tagsAll: { team: "near" } } },
    topic: { outputs: { providerConfig: { region: "eu-west-2" } } },
  });
});

test("a provider's secret and the session's keys are not in the clear", () => {
  expect(created.text + created.result.output).not.toMatch(/hunter2|simulated-(session|secret|token)/);
});

test("a second preview shows no diff", () => {
  expect(previewed.result.changes).toEqual({});
});

test("a refresh in the wrong account is refused, and forgets nothing", () => {
  expect(misdirected.result.errors("ambient")).toContain(
    `account ${STRANGER}, but this resource is in account ${HOME}`,
  );
  expect(misdirected.state.ambient.outputs).toEqual(created.state.ambient.outputs);
});

test("a profile wins over the environment's keys, as an update with no write and no noise", () => {
  expect([rerouted.result.changes, rerouted.writes]).toEqual([{ ambient: "update" }, []]);
  expect(rerouted.result.diagnostics).toEqual([]);
});

test("keys on a provider are refused at preview", () => {
  expect(refused.result.errors("keyed")).toContain("cannot use accessKey, secretKey or token from an aws.Provider");
  expect(refused.result.output).not.toContain("hunter2");
});
