import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { AwsError, DEFAULT_ACCOUNT as HOME, Simulator } from "../../simulator";
import { ModelStack, type ModelStackOptions } from "../../support/model-engine";
import { MARKER, TOY, ToyBox } from "../../support/toy-box";

const OTHER = "222222222222";
const role = (account: string, more = {}) => ({ roleArn: `arn:aws:iam::${account}:role/deploy`, ...more });

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "orderly-profiles-"));
const AWS_CONFIG_FILE = path.join(folder, "config");
const profile = (name: string, more = "") =>
  `[profile ${name}]\naws_access_key_id = ${name}\naws_secret_access_key = dummy\n${more}\n`;
fs.writeFileSync(AWS_CONFIG_FILE, profile("home") + profile("other", "region = ap-south-1"));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function setUp({ env, ...options }: ModelStackOptions = {}) {
  const [simulator, box] = [new Simulator(), new ToyBox()];
  simulator.sts.addCredentials("home", HOME);
  simulator.sts.addCredentials("other", OTHER);
  const stack = new ModelStack(simulator, { ...options, env: { ...box.env, AWS_CONFIG_FILE, ...env } });
  return { simulator, box, stack };
}

/** A program whose `declare(name, args, options)` makes a marker of that name. */
const markers = (body: (declare, libraries) => unknown) => (libraries) => {
  const { Marker } = libraries.require(MARKER);
  body((name, args, options) => new Marker(name, { name, ...args }, options), libraries);
};
const one = (args = {}, options = {}) => markers((declare) => declare("m", args, options));
const onProvider = (settings: object, args = {}) =>
  markers((declare, { aws }) => declare("m", args, { provider: new aws.Provider("p", settings) }));

describe("first match wins", () => {
  test("the aws input, an explicit provider, an inherited one, then the stack's config", async () => {
    const { stack } = setUp({ config: { "aws:region": "eu-west-1", "aws:assumeRoles": [role("444444444444")] } });
    await stack.up(
      markers((declare, { aws, pulumi }) => {
        const provider = new aws.Provider("near", { region: "eu-west-2" });
        const far = new aws.Provider("far", { region: "eu-west-3", assumeRoles: [role("333333333333")] });
        const parent = new pulumi.ComponentResource("test:index:Team", "team", {}, { providers: [far] });
        declare("input", { aws: { region: "us-west-2", profile: "other" } }, { provider, parent });
        const explicit = declare("explicit", {}, { provider, parent });
        declare("child", {}, { parent: explicit });
        declare("inherited", {}, { parent });
        declare("config");
        declare("ownRegion", { region: "sa-east-1" });
      }),
    );
    expect(stack.state()).toMatchObject({
      input: { id: `input,${OTHER},us-west-2` },
      explicit: { id: `explicit,${HOME},eu-west-2` },
      child: { id: `child,${HOME},eu-west-2` },
      inherited: { id: "inherited,333333333333,eu-west-3" },
      config: { id: "config,444444444444,eu-west-1" },
      ownRegion: { id: "ownRegion,444444444444,sa-east-1" },
    });
    expect((await stack.preview()).changes).toEqual({});
  });

  test.each([
    ["the environment", {}, `${HOME},us-east-1`],
    ["AWS_DEFAULT_REGION", { AWS_REGION: undefined, AWS_DEFAULT_REGION: "us-west-1" }, `${HOME},us-west-1`],
    [
      "AWS_PROFILE",
      { AWS_REGION: undefined, AWS_ACCESS_KEY_ID: undefined, AWS_PROFILE: "other" },
      `${OTHER},ap-south-1`,
    ],
  ])("and last, %s", async (_, env, place) => {
    const { stack } = setUp({ env });
    await stack.up(one());
    expect(stack.state().m.id).toBe(`m,${place}`);
  });

  test("a null in the aws input, as JSON config may have, is not set", async () => {
    const { stack } = setUp();
    await stack.up(onProvider({ region: "eu-west-1", assumeRoles: [role(OTHER)] }, { aws: { assumeRoles: null } }));
    expect(stack.state().m.outputs.account).toBe(OTHER);
  });

  test("config that the program changes applies from there on", async () => {
    const { stack } = setUp();
    await stack.up(
      markers((declare, { pulumi }) => {
        declare("before");
        pulumi.runtime.setConfig("aws:region", "eu-north-1");
        declare("after");
      }),
    );
    expect(["before", "after"].map((name) => stack.state()[name].outputs.region)).toEqual(["us-east-1", "eu-north-1"]);
  });

  test("no region anywhere is refused at preview", async () => {
    const { stack } = setUp({ env: { AWS_REGION: undefined } });
    expect((await stack.fails.preview(one())).errors("m")).toContain("aws.region: is not set");
  });
});

describe("roles", () => {
  test("are assumed in order, from the profile, once for all resources", async () => {
    const { stack, simulator } = setUp();
    const last = role("444444444444", { externalId: "x1", sessionName: "ci", duration: "30m", tags: { a: "b" } });
    const aws = { profile: "other", assumeRoles: [role("333333333333"), last] };
    await stack.up(markers((declare) => ["a", "b", "c"].map((name) => declare(name, { aws }))));
    expect(simulator.callsTo("AssumeRole")).toMatchObject([
      { account: OTHER, input: { RoleSessionName: "pulumi-aws-orderly" } },
      { account: "333333333333", input: { ExternalId: "x1", RoleSessionName: "ci", Tags: [{ Key: "a", Value: "b" }] } },
    ]);
    expect(stack.state().c.outputs.account).toBe("444444444444");
    expect(stack.stateText()).not.toMatch(/simulated-(session|secret|token)/);
  });

  test("are renewed during a long wait", async () => {
    const { stack, simulator } = setUp();
    await stack.up(({ require }) => {
      const { Caller } = require(`${__dirname}/../../support/model-engine/caller`);
      new Caller("long", { calls: 40, aws: { assumeRoles: [role(OTHER, { duration: "15m" })] } });
    });
    expect(simulator.count("AssumeRole")).toBeGreaterThan(2);
    expect(simulator.count((call) => Boolean(call.error))).toBe(0);
  });

  test("outlast throttling", async () => {
    const { stack, simulator } = setUp();
    simulator.inject({ action: "AssumeRole", fault: "throttle", times: 25 });
    await stack.up(one({ aws: { assumeRoles: [role(OTHER)] } }));
    expect(stack.state().m.outputs.account).toBe(OTHER);
  });

  test.each([
    ["input", (declare, _, assumeRoles) => declare("m", { aws: { region: "eu-west-1", assumeRoles } })],
    [
      "provider",
      (declare, aws, assumeRoles) =>
        declare("m", {}, { provider: new aws.Provider("p", { region: "eu-west-1", assumeRoles }) }),
    ],
  ])("a secret external id on the %s stays secret, and the region stays readable", async (_, declareWith) => {
    const { stack } = setUp();
    await stack.up(
      markers((declare, { aws, pulumi }) =>
        declareWith(declare, aws, [role(OTHER, { externalId: pulumi.secret("hunter2") })]),
      ),
    );
    await stack.refresh();
    expect(stack.stateText()).not.toContain("hunter2");
    expect(stack.state().m.id).toBe(`m,${OTHER},eu-west-1`);
  });
});

describe("a role that STS refuses", () => {
  const REASON = "User: simulated is not authorized to perform: sts:AssumeRole";
  const DENIED = { action: "AssumeRole", fault: new AwsError("AccessDenied", REASON, 403), times: Infinity };
  const aws = { assumeRoles: [role(HOME)] };

  function denyForHalfAMinute(simulator: Simulator) {
    let firstAt: number | undefined;
    simulator.inject({ ...DENIED, match: () => Date.now() - (firstAt ??= Date.now()) < 30_000 });
  }

  test.each([
    ["a new resource", markers(() => {}), "create"],
    ["a resource that moves to it", one(), "update"],
  ])("is waited for by %s, since it may be new", async (_, before, change) => {
    const { stack, simulator } = setUp();
    await stack.up(before);
    denyForHalfAMinute(simulator);
    const result = await stack.up(one({ aws }));
    expect(result.changes).toEqual({ m: change });
    expect(result.statuses("m")).toContain(`will try again: ${REASON}`);
    expect(result.elapsedMs).toBeLessThan(35_000);
  });

  test("is waited for by a removal that must know where another resource's claim is", async () => {
    const { stack, simulator } = setUp();
    await stack.up(one());
    denyForHalfAMinute(simulator);
    const successor = markers((declare) => declare("successor", { name: "m", aws }));
    expect((await stack.up(successor, { target: ["m"] })).warnings("m")).toContain('Kept, because "successor"');
  });

  test("fails with the reason after two minutes, however many resources use it", async () => {
    const { stack, simulator } = setUp();
    simulator.inject(DENIED);
    const program = markers((declare) => ["a", "b", "c"].map((name) => declare(name, { aws })));
    const result = await stack.fails.up(program, { parallel: 1, continueOnError: true });
    for (const name of ["a", "b", "c"]) expect(result.errors(name)).toContain(REASON);
    expect(Math.round(result.elapsedMs / 10_000)).toBe(12);
  });

  test.each(["preview", "up", "refresh", "destroy"])("fails %s at once if state already has it", async (operation) => {
    const { stack, simulator } = setUp();
    await stack.up(one({ aws }));
    simulator.inject(DENIED);
    simulator.clearCalls();
    expect((await stack.fails[operation](one({ aws, tags: { a: "b" } }))).errors("m")).toContain(REASON);
    expect(simulator.count("AssumeRole")).toBe(1);
  });

  test("fails at once for a reason that does not pass", async () => {
    const { stack, simulator } = setUp();
    const result = await stack.fails.up(one({ aws: { assumeRoles: [role(HOME, { duration: "13h" })] } }));
    expect(result.errors("m")).toContain("out of range");
    expect(simulator.count("AssumeRole")).toBe(1);
  });
});

describe("what cannot be honoured is refused by name, with no call", () => {
  test.each([
    ["accessKey, secretKey or token", onProvider({ accessKey: "other", secretKey: "hunter2" })],
    ["assumeRoleWithWebIdentity", onProvider({ assumeRoleWithWebIdentity: { ...role(OTHER), webIdentityToken: "t" } })],
    ["sharedCredentialsFiles", onProvider({ sharedCredentialsFiles: ["elsewhere"] })],
    ["httpsProxy or HTTPS_PROXY", onProvider({ httpsProxy: "ftp://127.0.0.1:9" })],
    ["aws: has no field accessKey", one({ aws: { accessKey: "other" } })],
    ["aws.allowedAccountIds[0]: must be a string", one({ aws: { allowedAccountIds: [12345678901] } })],
    ["profile: [typo]", one({ aws: { profile: "typo" } })],
  ])("%s", async (named, program) => {
    const { stack, simulator } = setUp();
    const result = await stack.fails.up(program);
    expect(result.errors("m")).toContain(named);
    expect(result.output + stack.stateText()).not.toContain("hunter2");
    expect(simulator.count()).toBe(0);
  });

  test("a proxy that is no URL, without its password", async () => {
    const { stack } = setUp({ env: { HTTP_PROXY: "http://me:hunter2/x@127.0.0.1:9" } });
    const result = await stack.fails.preview(one());
    expect(result.errors("m")).toContain("httpProxy or HTTP_PROXY");
    expect(result.output).not.toContain("hunter2");
  });

  test("keys in the stack's config are used, and never stored", async () => {
    const { stack } = setUp({ config: { "aws:accessKey": "other", "aws:secretKey": { secret: "hunter2" } } });
    await stack.up(one());
    expect(stack.state().m.outputs.account).toBe(OTHER);
    expect(JSON.stringify(stack.resources())).not.toMatch(/hunter2|"other"/);
    stack.config({ "aws:secretKey": undefined });
    expect((await stack.fails.destroy()).errors("m")).toContain("did not receive aws:accessKey and aws:secretKey");
  });
});

describe("a provider's envVarMappings", () => {
  const KEYS = { FAR_ID: "AWS_ACCESS_KEY_ID", FAR_KEY: "AWS_SECRET_ACCESS_KEY" };
  const FAR = { FAR_ID: "other", FAR_KEY: "hunter2" };
  const PROFILE = { FAR_PROFILE: "AWS_PROFILE" };
  const mapping = (envVarMappings: object, settings = {}) =>
    markers((declare, { aws }) => {
      declare("m", {}, { provider: new aws.Provider("p", settings, { envVarMappings }) });
    });

  test.each([
    ["keys", mapping(KEYS), FAR, OTHER],
    ["a profile", mapping(PROFILE), { FAR_PROFILE: "other", AWS_ACCESS_KEY_ID: undefined }, OTHER],
    ["nothing from variables that are not set, as in Pulumi", mapping(KEYS), {}, HOME],
    ["keys that give way to the provider's profile", mapping(KEYS, { profile: "home" }), FAR, HOME],
  ])("supply %s", async (_, program, env, account) => {
    const { stack } = setUp({ env });
    await stack.up(program);
    expect(stack.state().m.outputs.account).toBe(account);
    expect(JSON.stringify(stack.resources())).not.toContain("hunter2");
  });

  test("supply the keys that assume its role", async () => {
    const { stack, simulator } = setUp({ env: FAR });
    await stack.up(mapping(KEYS, { assumeRoles: [role("333333333333")] }));
    expect(simulator.callsTo("AssumeRole")).toMatchObject([{ accessKeyId: "other" }]);
  });

  test("hold in a destroy, which is refused if the variables are gone", async () => {
    const { stack, box } = setUp({ env: FAR });
    await stack.up(mapping(KEYS));
    Object.assign(stack.env, { FAR_ID: undefined, FAR_KEY: undefined });
    expect((await stack.fails.destroy()).errors("m")).toContain(`this resource is in account ${OTHER}`);
    Object.assign(stack.env, FAR);
    await stack.destroy();
    expect(box.takeWrites().at(-1)).toBe(`delete m,${OTHER},us-east-1`);
  });

  test.each([
    ["envVarMappings to AWS_ROLE_ARN", mapping({ FAR_ROLE: "AWS_ROLE_ARN" }), {}],
    ["AWS_SECRET_ACCESS_KEY unset", mapping(KEYS), { FAR_ID: "other", AWS_SECRET_ACCESS_KEY: undefined }],
    ["AWS_PROFILE while AWS_ACCESS_KEY_ID is set", mapping(PROFILE), { FAR_PROFILE: "other" }],
    [
      "Import the package at the top",
      async (libraries) => {
        const provider = new libraries.aws.Provider("p", {}, { envVarMappings: KEYS });
        await provider.urn.promise();
        one({}, { provider })(libraries);
      },
      FAR,
    ],
  ])("are refused at preview with %j", async (named, program, env) => {
    const { stack, simulator } = setUp({ env });
    expect((await stack.fails.preview(program)).errors("m")).toContain(named);
    expect(simulator.count()).toBe(0);
  });
});

describe("the wrong account", () => {
  test.each([
    ["allowedAccountIds", one({ aws: { allowedAccountIds: [OTHER] } })],
    ["allowedAccountIds", onProvider({ allowedAccountIds: [OTHER] })],
    ["forbiddenAccountIds", onProvider({ forbiddenAccountIds: [HOME] })],
  ])("is refused by %s", async (named, program) => {
    const { stack, box } = setUp();
    expect((await stack.fails.up(program)).errors("m")).toMatch(new RegExp(`account ${HOME}.*${named}`));
    expect(box.takeWrites()).toEqual([]);
  });

  test.each([
    ["a refresh", "refresh", one()],
    ["a destroy", "destroy", one()],
    ["the preview of an update", "preview", one({ tags: { a: "b" } })],
    ["a replacement", "up", one({ name: "renamed" })],
    ["a new neighbour", "up", markers((declare) => [declare("m"), declare("new")])],
    ["a new neighbour that is declared first", "up", markers((declare) => [declare("new"), declare("m")])],
  ])("is refused in %s, and state stays", async (_, operation, program) => {
    const { stack, box } = setUp();
    await stack.up(one());
    const before = stack.state().m.outputs;
    box.takeWrites();
    stack.env.AWS_ACCESS_KEY_ID = "other";
    const result = await stack.fails[operation](program);
    expect(result.errors()).toMatch(new RegExp(`credentials are for account ${OTHER}, but .* in account ${HOME}`));
    expect(box.takeWrites()).toEqual([]);
    expect(stack.state().m.outputs).toEqual(before);
  });

  test("is not what a new resource uses, once the old ones name their own", async () => {
    const { stack } = setUp();
    await stack.up(one());
    stack.env.AWS_ACCESS_KEY_ID = "other";
    await stack.up(
      markers((declare) => {
        declare("m", { aws: { assumeRoles: [role(HOME)] } });
        declare("new");
      }),
    );
    expect(["m", "new"].map((name) => stack.state()[name].outputs.account)).toEqual([HOME, OTHER]);
  });

  test("is asked about again after a check that failed", async () => {
    const { stack, simulator } = setUp();
    simulator.inject({ action: "GetCallerIdentity", fault: "500", times: 10 });
    const program = markers((declare, { require }) => {
      declare("early");
      declare("late", {}, { dependsOn: new (require(TOY).Toy)("slow", { takes: "30m" }) });
    });
    expect((await stack.fails.up(program, { continueOnError: true })).failed).toEqual(["early"]);
  });

  test("is refused when a changed profile leads there", async () => {
    const { stack } = setUp();
    await stack.up(one());
    expect((await stack.fails.preview(one({ aws: { profile: "other" } }))).errors("m")).toContain(`account ${OTHER}`);
  });
});

describe("changes", () => {
  test("a new profile or role is an update with no write, and later calls use it", async () => {
    const { stack, box, simulator } = setUp();
    await stack.up(one());
    box.takeWrites();
    for (const aws of [{ assumeRoles: [role(HOME)] }, { profile: "home" }]) {
      expect((await stack.up(one({ aws }))).changes).toEqual({ m: "update" });
    }
    expect(box.takeWrites()).toEqual([]);
    await stack.destroy();
    expect(simulator.calls.at(-1).accessKeyId).toBe("home");
  });

  test("an unchanged program makes no call at all", async () => {
    const { stack, simulator } = setUp();
    await stack.up(one());
    simulator.clearCalls();
    expect((await stack.up()).changes).toEqual({});
    expect(simulator.count()).toBe(0);
  });

  test("a declared region moves the resource, and the environment's does not", async () => {
    const { stack, box } = setUp();
    await stack.up(one());
    box.takeWrites();
    stack.env.AWS_REGION = "eu-north-1";
    expect((await stack.up()).changes).toEqual({});
    await stack.config({ "aws:region": "eu-west-1" }).up();
    expect(box.takeWrites()).toEqual([`create m,${HOME},eu-west-1`, `delete m,${HOME},us-east-1`]);
  });

  test.each(["aws", "aws.region"])("ignoreChanges on %s holds the region", async (path) => {
    const { stack } = setUp();
    await stack.up(one({ aws: { region: "eu-west-1" } }, { ignoreChanges: [path] }));
    expect((await stack.up(one({ aws: { region: "eu-west-2" } }, { ignoreChanges: [path] }))).changes).toEqual({});
  });

  test("a replacement stays in its region when only the environment's has changed", async () => {
    const { stack } = setUp();
    await stack.up(one());
    stack.env.AWS_REGION = "eu-north-1";
    await stack.up(one({ name: "renamed" }));
    expect(stack.state().m.id).toBe(`renamed,${HOME},us-east-1`);
  });

  test("a role that is unknown at preview is neither refused nor a replacement", async () => {
    const { stack } = setUp();
    await stack.up(one());
    const program = markers((declare, { pulumi }) => {
      const roleArn = pulumi.interpolate`arn:aws:iam::${declare("first").account}:role/deploy`;
      declare("m", { aws: { assumeRoles: [{ roleArn }] } });
    });
    expect((await stack.preview(program)).changes).toEqual({ first: "create", m: "update" });
  });
});

describe("tags", () => {
  const settings = {
    defaultTags: { tags: { team: "core", stage: "dev", "scan:by": "x" } },
    ignoreTags: { keyPrefixes: ["scan:"] },
  };

  test.each([
    ["a provider", {}, onProvider(settings, { tags: { stage: "prod" } })],
    [
      "config",
      { "aws:defaultTags": settings.defaultTags, "aws:ignoreTags": settings.ignoreTags },
      one({ tags: { stage: "prod" } }),
    ],
  ])("defaultTags and ignoreTags come from %s", async (_, config, program) => {
    const { stack } = setUp({ config });
    await stack.up(program);
    expect(stack.state().m.outputs.tagsAll).toEqual({ team: "core", stage: "prod" });
  });

  test("a default tag that the config stores as a number or a boolean is text", async () => {
    const { stack } = setUp({ config: { "aws:defaultTags": { tags: { costCentre: 1234, managed: true } } } });
    await stack.up(one());
    expect(stack.state().m.outputs.tagsAll).toEqual({ costCentre: "1234", managed: "true" });
  });

  test("a secret one inside an instance of a class stays secret", async () => {
    const { stack } = setUp();
    await stack.up(
      markers((declare, { pulumi }) => {
        class StandardTags {
          licence = pulumi.secret("hunter2");
        }
        declare("m", { tags: new StandardTags() });
      }),
    );
    expect(stack.state().m.outputs.tagsAll).toEqual({ secret: { licence: "hunter2" } });
  });

  test("a new default tag is a real update, and a secret one stays secret", async () => {
    const { stack, box } = setUp();
    await stack.up(one());
    await stack.config({ "aws:defaultTags": { secret: '{"tags":{"code":"hunter2"}}' } }).up();
    expect(box.takeWrites().at(-1)).toMatch(/^update m/);
    expect(stack.state().m.outputs.tagsAll).toEqual({ secret: { code: "hunter2" } });
    expect(stack.stateText()).not.toContain("hunter2");
  });
});

describe("a resource that is known by its name", () => {
  const verbs = (box: ToyBox) => box.takeWrites().map((write) => write.split(",")[0]);

  test.each([
    ["the same place", {}, []],
    ["the same account by another route", { aws: { profile: "home" } }, []],
    ["another region", { region: "eu-west-1" }, ["delete m"]],
    ["another account", { aws: { profile: "other" } }, ["delete m"]],
  ])("against a claim on its name in %s", async (_, args, deletes) => {
    const { stack, box } = setUp();
    await stack.up(one());
    await stack.up(markers((declare) => declare("successor", { name: "m", ...args })));
    expect(verbs(box)).toEqual(["create m", "create m", ...deletes]);
  });

  test("keeps its id whole when that only happens to hold a secret", async () => {
    const { stack } = setUp();
    await stack.up(
      markers((declare, { pulumi, aws }) => {
        const assumeRoles = [role(HOME, { sessionName: "shop", externalId: pulumi.secret("hunter2") })];
        const provider = new aws.Provider("p", { region: "us-east-1", assumeRoles });
        declare("admin-shop", { tags: { user: pulumi.secret("admin") } }, { provider });
      }),
    );
    expect(stack.state()["admin-shop"].id).toBe(`admin-shop,${HOME},us-east-1`);
  });

  test("a secret name is masked in the id, and still deleted by its real name", async () => {
    const { stack, box } = setUp();
    await stack.up(markers((declare, { pulumi }) => declare("m", { name: pulumi.secret("hunter2") })));
    await stack.refresh();
    expect((await stack.preview()).changes).toEqual({});
    expect(stack.stateText()).not.toContain("hunter2");
    await stack.destroy();
    expect(verbs(box)).toEqual(["create hunter2", "delete hunter2"]);
  });
});
