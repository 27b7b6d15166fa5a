// `npm start`: three real Pulumi runs of the root Pulumi.yaml, against the simulator.
// `npm start -- --picture` draws the last two into docs/run.svg instead of showing them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Simulator } from "../tests/simulator";
import { CHECKOUT, Sandbox, writeFile } from "../tests/support/sandbox";
import { pictureOf } from "./picture";
import { ensurePulumi } from "./pulumi-cli";

const drawsPicture = process.argv.includes("--picture");

async function pulumi(
  sandbox: Sandbox,
  release: number,
  ...command: string[]
): Promise<{ code: number; output: string }> {
  const { TERM, COLORTERM, NO_COLOR } = process.env;
  const settings = ["--stack=demo", `--config-file=${sandbox.configFile}`, `--config=release=${release}`];
  const cli = spawn(await ensurePulumi(), [...command, ...settings], {
    cwd: CHECKOUT,
    env: { ...sandbox.env, TERM, COLORTERM, NO_COLOR },
    stdio: drawsPicture ? "pipe" : "inherit",
  });
  let output = "";
  cli.stdout?.on("data", (text) => (output += text));
  const [code] = await once(cli, "close");
  return { code: code ?? 1, output };
}

/** Returns whether each run ended as it should. */
async function tellStory(simulator: Simulator, sandbox: Sandbox): Promise<boolean> {
  const up = ["up", "--yes", "--skip-preview"];
  console.log("\n1. One stack set is deployed to 15 regions, as 15 resources.\n");
  if ((await pulumi(sandbox, 1, ...up)).code !== 0) return false;
  console.log(
    `Stack-set operations: ${simulator.count((call) => call.action === "CreateStackInstances" && call.applied)}`,
  );
  console.log(`409 conflicts: ${simulator.count((call) => call.status === 409)}`);

  console.log("\n2. The template is edited, and a preview says what that will do.\n");
  const preview = await pulumi(sandbox, 2, "preview");
  if (preview.code !== 0) return false;

  console.log("\n3. The edit turns out to be bad. It fails at its canary, and is rolled back.\n");
  simulator.cloudFormation.fail({ template: "release-2", reason: "Marker: the value is not allowed by a policy" });
  const failed = await pulumi(sandbox, 2, ...up);
  const stacks = simulator.cloudFormation.stackSet().stackInstances();
  const restored = stacks.filter(({ template, status }) => template?.includes("release-1") && status === "CURRENT");
  console.log(`Stacks on release 1: ${restored.length} of ${stacks.length}`);

  if (drawsPicture)
    writeFile(`${CHECKOUT}/docs/run.svg`, pictureOf({ "pulumi preview": preview.output, "pulumi up": failed.output }));
  return failed.code !== 0 && restored.length === stacks.length;
}

async function main(): Promise<void> {
  const simulator = new Simulator({ cloudFormation: { stackMs: 2_000, operationMs: 500 } });
  const sandbox = new Sandbox("fifteen-regions", "demo", await simulator.listen());
  // Ctrl-C reaches Pulumi too. Outlive it, to serve its last calls and clean up.
  process.on("SIGINT", () => {});
  try {
    console.log(`This runs examples/fifteen-regions against simulated AWS at ${simulator.endpoint}.`);
    process.exitCode = (await tellStory(simulator, sandbox)) ? 0 : 1;
  } finally {
    sandbox.remove();
    await simulator.close();
  }
}

main();
