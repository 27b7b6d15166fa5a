import { STS } from "@aws-sdk/client-sts";
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { ensurePulumi } from "../../scripts/pulumi-cli";
import { Project } from "../support";
import { simulatedAwsEnvironment } from "../support/sandbox";
import { OBSERVATIONS } from "./observations";
import { program, type Version } from "./program";
import type { Settings } from "./settings";
import { checkSwitches } from "./switches";

/** AWS's reads can trail its writes. */
const LOOKS = 10;

/** Takes the resources through their lives, in the account that this process's environment leads to. */
export async function runSuite(settings: Settings, interrupted: AbortSignal): Promise<void> {
  const { Account } = await new STS({ region: settings.regions[0] }).getCallerIdentity({});
  if (Account !== settings.account) {
    throw new Error(`The credentials are for account ${Account}, not ${settings.account}. Nothing was made.`);
  }
  if (settings.switches) {
    console.log(`Every name starts with ${settings.name}.`);
    if (await checkSwitches(settings, interrupted)) return;
    throw new Error(
      `Some probes failed. Look in ${settings.regions[0]} for anything whose name starts ${settings.name}.`,
    );
  }
  const project = await Project.create({ endpoint: "", env: callersAwsEnvironment(), parallel: 8 });
  console.log(`Everything is named ${settings.name}. The Pulumi project is in ${project.directory}.`);

  const resources = settings.parts.flatMap((part) => OBSERVATIONS[part].resources);
  const deploy = async (version: Version, change: string) => {
    const { changes } = await project.program(program, settings, version).up();
    assert.deepEqual(
      changes,
      Object.fromEntries(resources.map((name) => [name, name === "bulk" && version === 2 ? "replace" : change])),
    );
    await expectInAws(settings, version);
  };
  const expectNoDiff = async () => assert.deepEqual((await project.preview()).changes, {});
  const steps = {
    create: () => deploy(1, "create"),
    "preview shows no diff": expectNoDiff,
    update: () => deploy(2, "update"),
    refresh: () => project.refresh(),
    "preview after the refresh shows no diff": expectNoDiff,
  };
  try {
    for (const [name, step] of Object.entries(steps)) {
      interrupted.throwIfAborted();
      await report(name, step);
    }
  } finally {
    await cleanUp(project, settings);
  }
}

/** The harness's dummy credentials give way to the caller's own, profiles included. */
function callersAwsEnvironment(): Record<string, string | undefined> {
  const dummies = Object.keys(simulatedAwsEnvironment("")).map((name) => [name, undefined]);
  const own = Object.entries(process.env).filter(([name]) => /^(AWS_.*|HOME|NODE_EXTRA_CA_CERTS)$/.test(name));
  return Object.fromEntries([...dummies, ...own]);
}

async function report(name: string, step: () => Promise<unknown>): Promise<void> {
  try {
    await step();
    console.log(`ok: ${name}`);
  } catch (error) {
    console.error(`FAILED: ${name}\n${(error as Error).message}`);
    throw new Error(`The acceptance suite failed at: ${name}.`, { cause: error });
  }
}

/** @param version Without one, nothing may exist. */
async function expectInAws(settings: Settings, version?: Version): Promise<void> {
  for (const part of settings.parts) {
    const { read, expected } = OBSERVATIONS[part];
    const wanted = version && expected(version, settings);
    let found = await read(settings);
    for (let look = 1; look < LOOKS && !isDeepStrictEqual(found, wanted); look++) {
      await sleep(1_000);
      found = await read(settings);
    }
    assert.deepEqual({ [part]: found }, { [part]: wanted });
  }
}

async function cleanUp(project: Project, settings: Settings): Promise<void> {
  try {
    await report("destroy leaves nothing", async () => {
      await project.destroy("--continue-on-error");
      await expectInAws(settings);
    });
  } catch {
    const variables = ["PULUMI_HOME", "PULUMI_BACKEND_URL", "PULUMI_CONFIG_PASSPHRASE"];
    const pulumi = [...variables.map((name) => `${name}="${project.env[name]}"`), `"${await ensurePulumi()}"`].join(
      " ",
    );
    throw new Error(
      `Resources named ${settings.name} may be left in ${settings.regions[0]}, and billed. Their state is kept:\n` +
        `  ${pulumi} destroy --stack test --cwd "${project.directory}"`,
    );
  }
  await project.close();
}
