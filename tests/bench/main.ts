// `npm run bench`. README.md has the options.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { ensurePulumi } from "../../scripts/pulumi-cli";
import { CHECKOUT, writeFile } from "../support/sandbox";
import { toSvg } from "./chart";
import { toMarkdown } from "./markdown";
import type { Results } from "./results";
import { loadTime } from "./scale/load-time";
import { ESTATE_NAMES, manyAccounts } from "./scale/many-accounts";
import { overhead, OVERHEAD_NAMES, OVERHEAD_STEPS } from "./scale/overhead";
import { SCENARIOS, sideBySide } from "./side-by-side";
import { PEER_VERSIONS } from "./side-by-side/tofu";
import { selectionOf } from "./selection";

const NAMES = [...SCENARIOS.map(({ name }) => name), ...OVERHEAD_NAMES, ...ESTATE_NAMES, "load-time"];

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      "time-scale": { type: "string", default: "1" },
      steps: { type: "string", default: OVERHEAD_STEPS.join() },
      only: { type: "string" },
      "reuse-peer": { type: "string" },
      out: { type: "string", default: path.join(CHECKOUT, ".cache", "bench") },
    },
  });
  const { only, out, "reuse-peer": file } = values;
  const timeScale = Number(values["time-scale"]);
  if (!(timeScale > 0 && timeScale <= 10)) throw new Error("--time-scale must be a number above 0 and up to 10");
  if (only && only !== "ours" && only !== "peer") throw new Error('--only must be "ours" or "peer"');
  const named = values.steps.split(",");
  const steps = OVERHEAD_STEPS.filter((step) => named.includes(step));
  if (steps.length < named.length) throw new Error(`--steps must be some of "${OVERHEAD_STEPS.join()}"`);
  const earlier: Results | undefined = file && JSON.parse(fs.readFileSync(file, "utf8"));
  if (earlier && earlier.timeScale !== timeScale) throw new Error(`${file} has --time-scale ${earlier.timeScale}`);
  return { selected: selectionOf(positionals, NAMES), steps, timeScale, only, out, earlier: earlier?.comparisons };
}

async function versions(): Promise<Record<string, string>> {
  const env = { PULUMI_SKIP_UPDATE_CHECK: "true" };
  const cli = execFileSync(await ensurePulumi(), ["version"], { encoding: "utf8", env });
  return {
    Node: process.versions.node,
    "Pulumi CLI": cli.trim().replace(/^v/, ""),
    "@pulumi/pulumi": require("@pulumi/pulumi/package.json").version,
    ...PEER_VERSIONS,
  };
}

async function main(): Promise<void> {
  const options = readOptions();
  const results: Results = {
    machine: `${os.availableParallelism()} cores (${os.cpus()[0]?.model}) and ${Math.round(os.totalmem() / 2 ** 30)} GiB`,
    versions: await versions(),
    timeScale: options.timeScale,
    peerReused: Boolean(options.earlier),
    comparisons: [],
    overhead: [],
    manyAccounts: [],
  };
  try {
    results.comparisons = await sideBySide(options);
    if (options.only !== "peer") {
      if (options.selected("load-time")) results.loadTime = loadTime();
      for await (const row of manyAccounts(options.selected)) results.manyAccounts.push(row);
      for await (const row of overhead(options.selected, options.steps)) results.overhead.push(row);
    }
  } finally {
    // A late failure must not cost the figures that are already in.
    writeFile(path.join(options.out, "results.json"), `${JSON.stringify(results, undefined, 2)}\n`);
    writeFile(path.join(options.out, "results.md"), toMarkdown(results));
    writeFile(path.join(options.out, "benchmarks.svg"), toSvg(results.comparisons));
  }
  console.log(`\n${toMarkdown(results)}\nWritten to ${options.out}`);
  const verdicts = [
    ...results.comparisons.map(({ floor }) => floor),
    ...results.overhead.map(({ alike }) => alike),
    results.loadTime,
  ];
  if (verdicts.some((verdict) => verdict?.met === false)) process.exitCode = 1;
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
