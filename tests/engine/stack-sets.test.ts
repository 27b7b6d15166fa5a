import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { ensurePulumi } from "../../scripts/pulumi-cli";
import { Simulator } from "../simulator";
import type { CloudFormationOptions } from "../simulator/cloudformation";
import { type Libraries, Project, type ProjectOptions } from "../support";
import { inWaves } from "../support/project";
import { CHECKOUT } from "../support/sandbox";
import {
  A,
  at,
  B,
  C,
  inOus,
  keys,
  perRegion,
  r1,
  r2,
  r3,
  regions,
  SERVICE_MANAGED,
  template,
} from "../unit/stack-sets/setup";

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

async function setUp(options: Partial<ProjectOptions> = {}, world: CloudFormationOptions = {}) {
  const sim = new Simulator({ cloudFormation: { stackMs: 30, operationMs: 20, ...world } });
  simulators.push(sim);
  const endpoint = await sim.listen();
  const project = await Project.create({ endpoint, parallel: 64, ...options });
  const deploy = (set: object | null, instances: object = {}, on = project) =>
    on.program(declare, set && { name: "baseline", templateBody: template(), ...set }, instances);
  return {
    sim,
    endpoint,
    project,
    deploy,
    cfn: sim.cloudFormation,
    org: sim.organizations,
    set: () => sim.cloudFormation.stackSet(),
  };
}

/** With no set, the instances name one that is managed elsewhere. `secret` holds overrides to be made secret. */
function declare({ orderly, pulumi }: Libraries, set: any, instances: Record<string, any>) {
  const { options, ...setArgs } = set ?? {};
  const link = set ? { stackSet: new orderly.StackSet("set", setArgs, options) } : { stackSetName: "baseline" };
  for (const [name, { options, secret, ...args }] of Object.entries(instances)) {
    const Class = args.regions || args.accounts ? orderly.StackInstances : orderly.StackSetInstance;
    new Class(name, { ...link, ...(secret && { parameterOverrides: pulumi.secret(secret) }), ...args }, options);
  }
}

const overriding = (index: number) => ({ parameterOverrides: { Size: `size-${index}` } });

test.concurrent("the demo deploys 15 regions with no 409, shows a plan, and rolls a bad change back", async () => {
  // The demo passes on none of its environment, but takes the CLI from PATH. Two cores give it 8 slots.
  const { directory } = (await setUp()).project;
  const variables = Object.entries(inWaves(8, 7)).map(([name, value]) => `${name}='${value}'`);
  const cli = `#!/bin/sh\n${variables.join(" ")} exec '${await ensurePulumi()}' "$@" --parallel=8\n`;
  fs.writeFileSync(path.join(directory, "pulumi"), cli, { mode: 0o755 });
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/demo.ts"], {
    cwd: CHECKOUT,
    env: { ...process.env, PATH: [directory, process.env.PATH].join(path.delimiter) },
  });
  expect(stdout).toMatch(/\+ 17 created[^]*Stack-set operations: 2\n409 conflicts: 0/);
  expect(stdout).toMatch(
    /will update 15 stacks[^]*~ Marker[^]*halted in wave 1 of 1[^]*was rolled back[^]*release 1: 15 of 15/,
  );
});

test.concurrent(
  "15 single instances at --parallel 64 take one operation each way, and show no diff between",
  async () => {
    const { sim, project, deploy, set } = await setUp({ env: inWaves(15) });
    await deploy({}, perRegion(15)).up();
    const handle = set();
    expect(handle.stackInstanceKeys()).toEqual(keys([A], regions(15)));
    const { outputs, propertyDependencies } = project.state()[r1];
    expect(outputs.__provider.length).toBeLessThan(600);
    expect(Object.keys(propertyDependencies).filter((input) => propertyDependencies[input].length)).toEqual([
      "stackSetName",
    ]);
    sim.clearCalls();
    expect((await project.up("--refresh")).changes).toEqual({});
    expect(sim.writes()).toEqual([]);
    await project.destroy();
    expect(handle.operations().map(({ action }) => action)).toEqual(["CREATE", "DELETE"]);
  },
);

test.concurrent(
  "a ragged grid is made exactly, and one bad account fails only its own resource, secret masked",
  async () => {
    const { cfn, project, deploy, set } = await setUp({ parallel: undefined });
    const repair = cfn.fail({ account: B, region: r3, reason: "Password swordfish is too weak" });
    const secret = { Password: "swordfish" };
    const grid = { a1: at(A, r1), a2: at(A, r2), b2: at(B, r2, { secret }), b3: at(B, r3, { secret }), c1: at(C, r1) };
    const result = await deploy({}, grid).fails.up("--continue-on-error");
    expect(result.failed).toEqual(["b3"]);
    expect(result.errors()).toContain(`${B}/${r3}: Password [secret] is too weak`);
    expect(result.output + project.stateText()).not.toContain("swordfish");

    repair();
    expect((await project.up()).changes).toEqual({ b3: "update" });
    expect(set().stackInstanceKeys()).toEqual([...keys([A], [r1, r2]), ...keys([B], [r2, r3]), `${C}/${r1}`]);
  },
);

test.concurrent("15 different overrides run side by side under managed execution", async () => {
  const { cfn, deploy, set, sim } = await setUp();
  const hold = cfn.hold();
  const run = deploy({}, perRegion(15, overriding)).start("up");
  await run.until(() => sim.count("CreateStackInstances") === 15);
  expect(
    set()
      .operations()
      .map(({ status }) => status),
  ).toEqual(Array(15).fill("RUNNING"));
  hold.release();
  expect((await run.done).code).toBe(0);
});

test.concurrent("without it they take turns, each on its own clock, and show their place in line", async () => {
  const { deploy, sim, set } = await setUp({ env: inWaves(10) }, { stackMs: 900, operationMs: 0 });
  const timed = (index: number) => ({ ...overriding(index), options: { customTimeouts: { create: "2.5s" } } });
  // An operation is always over by the second look, so a busy machine cannot time one out.
  const unmanaged = { managedExecution: { active: false }, operationPreferences: { pollInterval: "1s" } };
  const result = await deploy(unmanaged, perRegion(10, timed)).up();
  expect(set().operations()).toHaveLength(10);
  expect(sim.count(({ status }) => status === 409)).toBe(0);
  expect(result.statuses().join("\n")).toMatch(/number 5 in line for stack set baseline, behind [\w-]+ \(creating/);
});

test.concurrent.each([true, false])(
  "three runs add instances while a fourth updates the template (managed: %s)",
  async (active) => {
    const { endpoint, deploy, set } = await setUp();
    const managed = { managedExecution: { active } };
    await deploy(managed).up();
    const blocker = set().occupy();
    const others = await Promise.all([A, B, C].map(() => Project.create({ endpoint })));
    const runs = [
      deploy({ ...managed, templateBody: template(2) }).start("up"),
      ...[A, B, C].map((account, index) =>
        deploy(null, { one: at(account, r1), two: at(account, r2) }, others[index]).start("up"),
      ),
    ];
    await Promise.all(runs.map((run) => run.until((soFar) => soFar.statuses().join().includes("behind an update"))));
    blocker.release();
    for (const run of runs) expect(await run.done).toMatchObject({ code: 0 });
    expect(set().stackInstanceKeys()).toEqual(keys([A, B, C], [r1, r2]));
    expect(
      set()
        .stackInstances()
        .every((cell) => cell.template === template(2)),
    ).toBe(true);
  },
);

test.concurrent("the set's preferences reach every operation, and a blocker that never moves is named", async () => {
  const { org, cfn, project, deploy, set } = await setUp();
  const ou = org.addOu();
  org.addAccounts(2, ou);
  cfn.fail({ region: r2, verb: "create", reason: "Region is disabled" });
  const operationPreferences = {
    failureToleranceCount: 999,
    maxConcurrentCount: 100,
    regionConcurrencyType: "PARALLEL",
  };
  const instances = Object.fromEntries(regions(14).map((region) => [region, { ...inOus([ou]), region }]));
  // A 409 names the blocker at once. In AWS's own queue it is looked up later, which would race a stall this short.
  const args = { ...SERVICE_MANAGED, managedExecution: { active: false }, operationPreferences };
  const result = await deploy(args, instances).up();
  expect(result.warnings(r2)).toContain("Region is disabled");
  expect(project.state()[r2].outputs.failedInstances).toHaveLength(2);
  const handle = set();
  expect(handle.stackInstances().filter(({ status }) => status === "CURRENT")).toHaveLength(26);

  const blocker = handle.occupy();
  instances[r2]["operationPreferences"] = { stallTimeout: "3s" };
  const stalled = await deploy(args, instances).fails.up();
  expect(stalled.errors(r2)).toMatch(new RegExp(`Nothing has moved for 3s.*${blocker.id}`, "s"));
  blocker.release();
  await project.destroy();
  const sent = handle
    .operations()
    .filter(({ id }) => id !== blocker.id)
    .map(({ preferences }) => JSON.stringify(preferences));
  expect([...new Set(sent)].map((text) => JSON.parse(text))).toEqual([
    { FailureToleranceCount: 999, MaxConcurrentCount: 100, RegionConcurrencyType: "PARALLEL" },
  ]);
});

test.concurrent("imported instances are edited, renamed, moved and repaired without losing a stack", async () => {
  const { sim, cfn, project, deploy, set } = await setUp({}, { stackMs: 0, operationMs: 0 });
  cfn.call("CreateStackSet", { StackSetName: "baseline", TemplateBody: template() });
  set().call("CreateStackInstances", { Accounts: [A, B, C], Regions: [r1] });
  const stackIds = () => [A, B].map((account) => set().stackInstance(account, r1)?.stackId);
  const before = stackIds();
  const crlf = { templateBody: `\uFEFF${template().replaceAll("\n", "\r\n")}` };
  await deploy(
    { ...crlf, options: { import: "baseline" } },
    { old: { accounts: [A, B, C], options: { import: "baseline,SELF" } } },
  ).up();
  expect(sim.writes()).toEqual([]);

  const result = await deploy(crlf, { renamed: { accounts: [A], regions: [r1, r2] }, moved: at(B, r1) }).up();
  expect(result.changes).toEqual({ old: "delete", renamed: "create", moved: "create" });
  expect(stackIds()).toEqual(before);

  set().deleteStackInstance(A, r2);
  set().outdateStackInstance(B, r1, "SUCCEEDED");
  expect((await project.up("--refresh")).changes).toEqual({ set: "update", renamed: "update" });
  expect(
    set()
      .stackInstances()
      .map(({ status }) => status),
  ).toEqual(Array(3).fill("CURRENT"));
});

test.concurrent("a dropped target is a replacement, which keeps what a dependent declares", async () => {
  const { project, deploy, set } = await setUp();
  await deploy({}, { giver: { accounts: [A, B, C] } }).up();
  const { stackId } = set().stackInstance(B, r1)!;
  project.program(
    ({ orderly }, templateBody, kept, moved) => {
      const stackSet = new orderly.StackSet("set", { name: "baseline", templateBody });
      const giver = new orderly.StackInstances("giver", { stackSet, accounts: [kept] });
      new orderly.StackSetInstance("taker", { stackSet, accountId: giver.stackSetId.apply(() => moved) });
    },
    template(),
    A,
    B,
  );
  expect((await project.up()).changes).toEqual({ giver: "replace", taker: "create" });
  expect([set().stackInstanceKeys(), set().stackInstance(B, r1)!.stackId]).toEqual([keys([A, B], [r1]), stackId]);
});

test.concurrent("a preview refuses an edit that would lose data, until allowDataLoss names the resource", async () => {
  const { sim, deploy } = await setUp();
  const withBucket = (name: string) => ({ templateBody: `Resources: { ${name}: { Type: "AWS::S3::Bucket" } }` });
  const instances = { all: { accounts: [A, B] } };
  await deploy(withBucket("Logs"), instances).up();
  sim.clearCalls();
  const refused = await deploy(withBucket("Renamed"), instances).fails.preview();
  expect(refused.errors()).toMatch(/Logs[^]*deleted in 2 stacks[^]*allowDataLoss/);
  const allowed = await deploy({ ...withBucket("Renamed"), allowDataLoss: ["Logs"] }, instances).preview();
  expect(allowed.changes.set).toBe("update");
  expect(sim.writes()).toEqual([]);
});

test.concurrent("a preview refuses a bad template and warns of misleading preferences, with no AWS call", async () => {
  const { sim, deploy } = await setUp();
  const result = await deploy({
    parameters: { Sise: 1 },
    operationPreferences: { maxConcurrentPercentage: 100 },
  }).fails.preview();
  expect(result.output).toContain("parameters: has Sise, which the template lacks");
  expect(result.warnings("set")).toContain("the effective concurrency is 1");
  expect(sim.calls).toEqual([]);
});

test.concurrent(
  "the organization baseline halts at its canary, rolls back, succeeds, shows no diff and is destroyed",
  async () => {
    const { sim, org, cfn, project, set } = await setUp({ name: "organization-baseline" });
    sim.cloudWatch.setAlarm("errors", "OK");
    const [canaryOu, productionOu] = [org.addOu(), org.addOu()];
    org.addAccount(A, canaryOu);
    org.addAccounts(4, org.addOu(productionOu));
    project.example("organization-baseline");
    const configure = (values: object) =>
      project.config(
        Object.fromEntries(Object.entries(values).map(([key, value]) => [`organization-baseline:${key}`, value])),
      );
    const retentions = () =>
      new Set(
        set()
          .stackInstances()
          .map(({ parameters }) => parameters!.RetentionDays),
      );

    await configure({ canaryOu, productionOu, alarm: "errors", bakeTime: "1s" }).up("--skip-preview=false");
    expect(set().stackInstances()).toHaveLength(13);
    cfn.fail({ account: A, times: 1, reason: "Bad retention" });
    const halted = await configure({ retentionDays: "7" }).fails.up();
    expect(halted.errors()).toMatch(
      /halted in wave 1 of 1[^]*Bad retention[^]*On an earlier version: 13 instances[^]*rolled back/,
    );
    expect(retentions()).toEqual(new Set(["90"]));

    const resumed = await project.up();
    expect(resumed.statuses().join()).toContain("wave 1/1: baking");
    expect(retentions()).toEqual(new Set(["7"]));
    expect((await project.preview("--refresh")).changes).toEqual({});
    await project.destroy();
    expect(cfn.stackSets()).toEqual([]);
  },
);

test.concurrent("the README's program deploys, shows no diff and is destroyed in one operation", async () => {
  const { project, set } = await setUp({ parallel: 8, env: inWaves(3), manifest: { runtime: "nodejs" } });
  const readme = fs.readFileSync(path.join(CHECKOUT, "README.md"), "utf8");
  project.example("fifteen-regions").file("index.ts", /```ts\n([^]*?)\n```\n/.exec(readme)![1]);
  await project.up();
  const handle = set();
  expect(handle.stackInstances()).toHaveLength(3);
  expect((await project.preview()).changes).toEqual({});
  await project.destroy();
  expect(handle.stackInstances()).toEqual([]);
  expect(handle.operations().filter(({ action }) => action === "DELETE")).toHaveLength(1);
});
