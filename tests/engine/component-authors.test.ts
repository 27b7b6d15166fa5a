// The resource options that component libraries rely on, on the real engine and with the real @pulumi/aws classes.
import { Simulator } from "../simulator";
import { type Libraries, Project } from "../support";

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

async function setUp() {
  const sim = new Simulator({ appStream: { startMs: 0, stopMs: 0 } });
  simulators.push(sim);
  const project = await Project.create({ endpoint: await sim.listen() });
  const writes = () => sim.writes().flatMap(({ action, input }) => (input.Name ? `${action} ${input.Name}` : []));
  return { sim, appStream: sim.appStream, project, writes };
}

const FLEET = {
  imageName: "image",
  instanceType: "stream.standard.small",
  computeCapacity: { desiredInstances: 1 },
  desiredState: "STOPPED",
};

test.concurrent("parent, aliases, dependsOn, ignoreChanges, protect and retainOnDelete", async () => {
  const { sim, appStream, project, writes } = await setUp();
  const program = ({ pulumi, orderly }: Libraries, base: object, { wrapped = false, protect = false }) => {
    const parent = wrapped ? new pulumi.ComponentResource("acme:index:Desks", "team", {}, { protect }) : undefined;
    const fleet = (name: string, args: object, options: object) =>
      new orderly.AppStreamFleet(
        wrapped ? `team-${name}` : name,
        { ...base, ...args },
        { parent, aliases: wrapped ? [{ name, parent: pulumi.rootStackResource }] : [], ...options },
      );
    const first = fleet("first", { name: "first", desiredState: "RUNNING" }, {});
    fleet(
      "second",
      { name: "second", displayName: `${wrapped}` },
      { dependsOn: first, ignoreChanges: ["displayName"] },
    );
    fleet("kept", {}, { retainOnDelete: true });
  };

  await project.program(program, FLEET, {}).up();
  expect(writes().filter((write) => !write.includes("kept"))).toEqual([
    "CreateFleet first",
    "StartFleet first",
    "CreateFleet second",
  ]);
  const generatedName = project.state().kept.id;

  sim.clearCalls();
  await project.program(program, FLEET, { wrapped: true, protect: true }).up();
  expect(project.state()["team-kept"]).toMatchObject({ id: generatedName, parent: project.state().team.urn });
  expect((await project.fails.destroy()).output).toContain("protect");
  await project.program(program, FLEET, { wrapped: true }).up();
  expect(writes()).toEqual([]);

  await project.destroy();
  expect(writes()).toEqual(["DeleteFleet second", "StopFleet first", "DeleteFleet first"]);
  expect(appStream.fleetNames()).toEqual([generatedName]);
});

test.concurrent("aws providers reach our resources and their children, with default providers disabled", async () => {
  const { sim, appStream, project } = await setUp();
  appStream.createFleet("theirs", {}, { region: "eu-west-1" });
  const program = ({ pulumi, orderly, aws }: Libraries, base: object) => {
    const { AppStreamFleet } = orderly;
    const ireland = new aws.Provider("ireland", { region: "eu-west-1", defaultTags: { tags: { team: "it" } } });
    const sweden = new aws.Provider("sweden", { region: "eu-north-1" });
    const parent = new pulumi.ComponentResource("acme:index:Desks", "team", {}, { providers: [ireland] });
    const inherited = new AppStreamFleet("inherited", base, { parent });
    const explicit = new AppStreamFleet("explicit", { ...base, name: "explicit" }, { parent, provider: sweden });
    for (const [name, fleet] of Object.entries<any>({ inherited, explicit })) {
      const link = { fleetName: fleet.name, stackName: "portal" };
      new aws.appstream.FleetStackAssociation(`${name}-link`, link, { parent: fleet });
    }
    const found = AppStreamFleet.get("found", "theirs", {}, { parent });
    return { foundArn: found.arn, is: [explicit, found, parent].map(AppStreamFleet.isInstance) };
  };

  await project.program(program, FLEET).up();
  const generatedName = project.state().inherited.id;
  expect(appStream.fleetNames({ region: "eu-west-1" })).toEqual([generatedName, "theirs"]);
  expect(appStream.fleetNames({ region: "eu-north-1" })).toEqual(["explicit"]);
  expect(appStream.fleet(generatedName).tags.team).toBe("it");
  expect(project.outputs()).toEqual({ foundArn: appStream.fleet("theirs").describe().Arn, is: [true, true, false] });

  sim.clearCalls();
  await project.config({ "pulumi:disable-default-providers": ["*"] }).up();
  expect(sim.writes()).toEqual([]);
  const state = project.state();
  expect(state.explicit.provider).toContain(state.orderly.urn);
  expect(state["inherited-link"].outputs.providerConfig.region).toBe("eu-west-1");
  expect(state["explicit-link"].outputs.providerConfig.region).toBe("eu-north-1");

  await project.destroy();
  expect(appStream.fleetNames()).toEqual(["theirs"]);
});

test.concurrent("transforms set inputs, secrets and options, but cannot change the account unnoticed", async () => {
  const { sim, appStream, project } = await setUp();
  const program = ({ pulumi, orderly, aws }: Libraries, base: object, reroute?: "aws" | "provider") => {
    const onFleets = (change) => (args) => (args.type.endsWith(":AppStreamFleet") ? change(args) : undefined);
    const tagged = (tags: object) =>
      onFleets(({ props, opts }) => ({ props: { ...props, tags: { ...props.tags, ...tags } }, opts }));
    const provider = reroute === "provider" && new aws.Provider("sweden", { region: "eu-north-1" });
    pulumi.runtime.registerResourceTransform(tagged({ stack: pulumi.secret("hush-hush") }));
    const transforms = [
      tagged({ parent: "yes" }),
      onFleets(({ props, opts }) => ({
        props: { ...props, ...(reroute === "aws" && { aws: { region: "eu-north-1" } }) },
        opts: { ...opts, customTimeouts: { create: "1s" }, ...(provider && { provider }) },
      })),
    ];
    // Engine 3.125 deadlocks if a transform names a provider that is still registering (pulumi/pulumi#19904).
    const dependsOn = provider ? [provider] : [];
    const parent = new pulumi.ComponentResource("acme:index:Desks", "team", {}, { transforms, dependsOn });
    const args = { ...base, name: "desks", desiredState: "RUNNING", aws: { region: "us-east-1" } };
    const desks = new orderly.AppStreamFleet("desks", args, { parent, transforms: [tagged({ own: "yes" })] });
    const later = { ...base, displayName: desks.state, aws: { region: desks.arn.apply((arn) => arn.split(":")[3]) } };
    new orderly.AppStreamFleet("later", later);
    new orderly.AppStreamFleet("first", base);
  };

  const letStart = appStream.reportErrors({ errors: [] });
  const timedOut = await project.program(program, FLEET).fails.up("--skip-preview=false");
  expect(timedOut.errors()).toContain("of its own work (customTimeouts)");
  expect(appStream.fleet("desks").tags).toMatchObject({ own: "yes", parent: "yes", stack: "hush-hush" });
  expect(project.stateText()).not.toContain("hush-hush");

  letStart();
  await project.up();
  expect(project.state().later.outputs.tagsAll).toEqual({ secret: { stack: "hush-hush" } });
  expect(project.stateText()).not.toContain("hush-hush");
  expect((await project.preview()).changes).toEqual({});

  sim.clearCalls();
  for (const reroute of ["aws", "provider"] as const) {
    const refused = await project.program(program, FLEET, reroute).fails.up();
    expect(refused.output).toContain('"desks": a transform cannot change its aws input or its provider');
  }
  expect(sim.writes()).toEqual([]);
});

test.concurrent("a transform's import option adopts without a write, and is ignored from then on", async () => {
  const { sim, appStream, project } = await setUp();
  const names = ["own", "inherited", "stack"];
  for (const name of names) appStream.createFleet(`their-${name}`);
  const program = ({ pulumi, orderly }: Libraries, base: object) => {
    const importing = (wanted: string) => (args) =>
      args.name === wanted ? { props: args.props, opts: { ...args.opts, import: `their-${wanted}` } } : undefined;
    pulumi.runtime.registerResourceTransform(importing("stack"));
    const parent = new pulumi.ComponentResource(
      "acme:index:Desks",
      "team",
      {},
      { transforms: [importing("inherited")] },
    );
    new orderly.AppStreamFleet("own", base, { transforms: [importing("own")] });
    new orderly.AppStreamFleet("inherited", base, { parent });
    new orderly.AppStreamFleet("stack", base);
  };

  await project.program(program, FLEET).up("--skip-preview=false");
  expect(names.map((name) => project.state()[name].id)).toEqual(["their-own", "their-inherited", "their-stack"]);
  expect((await project.up("--refresh")).changes).toEqual({});
  expect(sim.writes()).toEqual([]);

  await project.destroy();
  expect(appStream.fleetNames()).toEqual([]);
});

test.concurrent("a rename without an alias keeps the resource in state, even with --continue-on-error", async () => {
  const { appStream, project } = await setUp();
  const program = ({ orderly }: Libraries, base: object, logicalName: string) =>
    void new orderly.AppStreamFleet(logicalName, { ...base, name: "desks" });
  await project.program(program, FLEET, "old").up();
  const failed = await project.program(program, FLEET, "new").fails.up("--continue-on-error");
  expect(failed.errors("old")).toContain('"new" declares the same name, and has not taken the fleet over');
  await project.destroy();
  expect(appStream.fleetNames()).toEqual([]);
});

test.concurrent("a child depends on its provider, keeps secrets, and is named right under any parent", async () => {
  const { project } = await setUp();
  const program = ({ pulumi, orderly, aws }: Libraries, base: object) => {
    class StandardTags {
      licence = pulumi.secret("hunter2");
    }
    const provider = new aws.Provider("member", { region: "eu-west-1" });
    const parent = new pulumi.ComponentResource("acme:index:Desks", "team::web", {}, { providers: [provider] });
    const inherited = new orderly.AppStreamFleet("inherited", { ...base, tags: new StandardTags() }, { parent });
    new orderly.AppStreamFleet("explicit", base, { provider, dependsOn: Promise.resolve([inherited]) });
  };
  await project.program(program, FLEET).up();
  const { inherited, explicit, member } = project.state();
  expect(inherited.dependencies).toEqual([member.urn]);
  expect(explicit.dependencies.sort()).toEqual([member.urn, inherited.urn].sort());
  expect(inherited.id).toMatch(/^inherited-/);
  expect(project.stateText()).not.toContain("hunter2");
});

test.concurrent("a refresh records drift that only a refused replacement could undo", async () => {
  const { appStream, project } = await setUp();
  const program = ({ orderly }: Libraries, base: object) => {
    const args = { ...base, name: "desks", displayName: "ours" };
    new orderly.AppStreamFleet("desks", args, { replaceOnChanges: ["displayName"] });
  };
  await project.program(program, FLEET).up();
  appStream.fleet("desks").call("UpdateFleet", { DisplayName: "theirs" });
  expect((await project.fails.up("--refresh")).errors()).toContain("cannot share a name");
  await project.refresh();
  expect(project.state().desks.outputs.displayName).toBe("theirs");
});
