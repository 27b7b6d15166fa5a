// Two installs outside the checkout cover the ways in which the package is used:
// - npm: a direct dependency, from git and then a tarball; TypeScript, CommonJS and ESM; the oldest @pulumi/pulumi.
// - pnpm: a dependency of a library only, from a tarball; ESM; the latest @pulumi/pulumi.
import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import ts from "typescript";
import manifest from "../../package.json";
import { Simulator } from "../simulator";
import { Project, type ProjectOptions } from "../support";
import { cleanCopy, editManifest, pack, pnpmAdd, run } from "../support/installs";
import { link } from "../support/sandbox";

// A first run downloads every dependency.
jest.setTimeout(600_000);

const NEXT_VERSION = "99.0.0";
const simulators: Simulator[] = [];
let source: Awaited<ReturnType<typeof cleanCopy>>;
let release: Awaited<ReturnType<typeof pack>>;

beforeAll(async () => {
  source = await cleanCopy();
  editManifest(source.directory, { version: NEXT_VERSION });
  fs.mkdirSync(path.join(source.directory, "dist"));
  fs.writeFileSync(path.join(source.directory, "dist/left-by-an-old-build.js"), "");
  release = await pack(source.directory);
});

afterAll(async () => {
  await Promise.all(simulators.map((sim) => sim.close()));
  source?.remove();
});

/** A project with nothing installed. */
async function emptyProject(options: Partial<ProjectOptions>) {
  const sim = new Simulator({ appStream: { startMs: 0, stopMs: 0 } });
  simulators.push(sim);
  const project = await Project.create({ endpoint: await sim.listen(), ...options });
  fs.rmSync(path.join(project.directory, "node_modules"), { recursive: true });
  const versionOf = (name: string) =>
    JSON.parse(fs.readFileSync(path.join(project.directory, "node_modules", name, "package.json"), "utf8")).version;
  return { sim, project, versionOf };
}

const RESOURCES = `
  const stackSet = new orderly.StackSet("set", { templateBody: "Resources: { Topic: { Type: 'AWS::SNS::Topic' } }" });
  new orderly.StackSetInstance("instance", { stackSet });
  new orderly.AutoScalingGroup("group", {
    minSize: 0,
    maxSize: 1,
    availabilityZones: ["us-east-1a"],
    launchTemplate: { id: "lt-0123456789abcdef0", version: "1" },
  });
  new orderly.AppStreamFleet("fleet", {
    imageName: "image",
    instanceType: "stream.standard.small",
    computeCapacity: { desiredInstances: 1 },
  });`;

/** Following a transform leans on the SDK's internals, which a new release could change. */
const PRELUDE = `
  import * as pulumi from "@pulumi/pulumi";
  pulumi.runtime.registerResourceTransform(({ type, props, opts }) =>
    type.endsWith(":StackSet") ? { props: { ...props, tags: { key: pulumi.secret("hush-hush") } }, opts } : undefined,
  );
  export const node = process.versions.node;
`;

/** As in the project that `pulumi new typescript` made for years, whose resolution ignores `exports`. */
const CLASSIC_TSCONFIG = {
  compilerOptions: { strict: true, target: "es2020", module: "commonjs", moduleResolution: "node" },
  files: ["index.ts"],
};

test.concurrent("npm: installed from git, removed too early, upgraded from a tarball and destroyed", async () => {
  const { sim, project, versionOf } = await emptyProject({ manifest: { runtime: "nodejs" } });
  const npm = (...args: string[]) => run(project.directory, "npm", args);
  const oldestPulumi = manifest.peerDependencies["@pulumi/pulumi"].replace("^", "");
  const tools = [`@pulumi/pulumi@${oldestPulumi}`, "typescript@5", "@types/node@20"];
  await npm("install", "--save-exact", `git+file://${source.directory}`, ...tools);
  expect(versionOf("pulumi-aws-orderly")).toBe(manifest.version);

  project.file("tsconfig.json", JSON.stringify(CLASSIC_TSCONFIG)).file(
    "index.ts",
    `import * as orderly from "pulumi-aws-orderly";
    import type { WaitPreferences } from "pulumi-aws-orderly/provider";
    // @ts-expect-error The types are checked, and are not "any".
    const wrong: WaitPreferences = { pollInterval: 5 };
    ${RESOURCES}`,
  );
  await project.up();
  expect(sim.cloudFormation.stackSet().stackInstanceKeys()).toHaveLength(1);
  expect(sim.appStream.fleetNames()).toEqual([project.state().fleet.id]);

  sim.clearCalls();
  // `npm uninstall` would take the AWS SDK too, only for the next step to unpack it again.
  const installed = path.join(project.directory, "node_modules/pulumi-aws-orderly");
  fs.rmSync(installed, { recursive: true });
  expect((await project.fails.destroy()).errors()).toMatch(/Cannot find pulumi-aws-orderly.*Install it again/);

  await npm("install", release.tarball);
  expect([versionOf("pulumi-aws-orderly"), versionOf("@pulumi/pulumi")]).toEqual([NEXT_VERSION, oldestPulumi]);
  for (const file of ["index.ts", "tsconfig.json"]) fs.rmSync(path.join(project.directory, file));
  const untyped = `name: ${project.name}\nruntime: { name: nodejs, options: { typescript: false } }`;
  project.file("Pulumi.yaml", untyped);
  project.program(`const orderly = require("pulumi-aws-orderly"); ${RESOURCES}`);
  expect((await project.up("--refresh")).changes).toEqual({});

  project.file("Pulumi.yaml", `${untyped}\nmain: index.mjs`);
  project.file("index.mjs", `import * as orderly from "pulumi-aws-orderly"; ${RESOURCES}`);
  expect((await project.preview()).changes).toEqual({});

  const state = project.stateText();
  project.setStateText(state.replaceAll(/(?<=\\"format\\":)\d+/g, "999"));
  expect((await project.fails.destroy()).errors()).toMatch(/newer pulumi-aws-orderly.*Upgrade the package/);
  expect(sim.writes()).toEqual([]);

  await project.setStateText(state).destroy();
  expect([sim.cloudFormation.stackSets(), sim.appStream.fleetNames()]).toEqual([[], []]);
});

test.concurrent(
  "pnpm: the example library passes its test, and deploys from ESM on the latest Pulumi SDK",
  async () => {
    const library = path.join(source.directory, "examples/component-library");
    link(path.join(library, "node_modules/pulumi-aws-orderly"), source.directory);
    await run(library, "npm", ["run", "build"]);
    expect(JSON.parse(await run(library, "npm", ["test", "--silent", "--", "--json"])).numPassedTests).toBe(4);
    editManifest(library, { dependencies: { "pulumi-aws-orderly": `file:${release.tarball}` } });

    const { sim, project } = await emptyProject({ name: "component-library" });
    await pnpmAdd(project.directory, [(await pack(library)).tarball, "@pulumi/pulumi@latest"]);
    expect(fs.readdirSync(path.join(project.directory, "node_modules"))).not.toContain("pulumi-aws-orderly");

    const read = (file: string) => fs.readFileSync(path.join(library, file), "utf8");
    project.file("Pulumi.yaml", read("Pulumi.yaml"));
    project.file("program.mjs", PRELUDE + read("program.mjs"));
    const result = await project.up();
    expect(parseInt(project.outputs().node)).toBeGreaterThanOrEqual(26);
    const cellCounts = project
      .outputs()
      .stackSetNames.map((name) => sim.cloudFormation.stackSet(name).stackInstances().length);
    expect(cellCounts).toEqual([2, 3, 6]);
    expect(sim.callsTo("CreateStackSet")[0].input.Tags).toEqual([{ Key: "key", Value: "hush-hush" }]);
    expect(project.stateText()).not.toContain("hush-hush");
    // Progress takes a line of its own to the engine, through the installed SDK.
    expect(result.statuses()).not.toEqual([]);

    expect((await project.preview()).changes).toEqual({});
    await project.destroy();
    expect(sim.cloudFormation.stackSets()).toEqual([]);
  },
);

test("the tarball holds the build and the licence, and nothing of the tests", () => {
  const isExpected = /^(dist\/(index|host|(provider|resources)\/.+)\.(js|d\.ts)|package\.json|LICENSE|[A-Z]+\.md)$/;
  expect(release.files.filter((file) => !isExpected.test(file))).toEqual([]);
  expect(release.files).toEqual(expect.arrayContaining(["LICENSE", "dist/index.js", "dist/index.d.ts"]));
});

test("the dependencies are exactly the packages that the tarball imports", () => {
  const imported = release.files
    .filter((file) => file.startsWith("dist/"))
    .map((file) => fs.readFileSync(path.join(source.directory, file), "utf8"))
    .flatMap((text) => ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => fileName))
    .filter((name) => !name.startsWith(".") && !isBuiltin(name))
    .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)![0]);
  expect(new Set(imported)).toEqual(new Set(Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })));
});

test("publint and attw find nothing wrong", async () => {
  expect(await run(source.directory, "publint", ["--strict", "--level=warning", release.tarball])).toContain(
    "All good",
  );
  const attw = await run(source.directory, "attw", ["--no-definitely-typed", release.tarball]);
  expect(attw).toContain("No problems found");
});
