// `npm start`: a real `pulumi up` of the root Pulumi.yaml, against the simulator.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Simulator } from "../tests/simulator";
import { CHECKOUT, Sandbox } from "../tests/support/sandbox";
import { ensurePulumi } from "./pulumi-cli";

async function deploy(pulumi: string, sandbox: Sandbox): Promise<number> {
  const { TERM, COLORTERM, NO_COLOR } = process.env;
  const cli = spawn(pulumi, ["up", "--yes", "--skip-preview", "--stack=demo", `--config-file=${sandbox.configFile}`], {
    cwd: CHECKOUT,
    env: { ...sandbox.env, TERM, COLORTERM, NO_COLOR },
    stdio: "inherit",
  });
  // Ctrl-C reaches Pulumi too. Outlive it, to serve its last calls and clean up.
  process.on("SIGINT", () => {});
  const [code] = await once(cli, "exit");
  return code ?? 1;
}

function report(simulator: Simulator): void {
  const operations = simulator.count((call) => call.action === "CreateStackInstances" && call.applied);
  const conflicts = simulator.count((call) => call.status === 409);
  console.log(`Stack-set operations: ${operations}`);
  console.log(`409 conflicts: ${conflicts}`);
}

async function main(): Promise<void> {
  const pulumi = await ensurePulumi();
  const simulator = new Simulator();
  const sandbox = new Sandbox("fifteen-regions", "demo", await simulator.listen());
  try {
    console.log(`Deploying examples/fifteen-regions to simulated AWS at ${simulator.endpoint}\n`);
    process.exitCode = await deploy(pulumi, sandbox);
    report(simulator);
  } finally {
    sandbox.remove();
    await simulator.close();
  }
}

main();
