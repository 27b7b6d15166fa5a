import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { killTree } from "../../support/process-tree";
import { CHECKOUT, simulatedAwsEnvironment } from "../../support/sandbox";
import type { Command, Contender, Deployment, Verb } from "./tool";
import { edited } from "./tool";

export const PEER_VERSIONS = { opentofu: "1.11.5", "terraform-provider-aws": "6.46.0" };

const PREFIX = path.join(CHECKOUT, ".cache", "peers");
const TOFU = path.join(PREFIX, "bin", "tofu");

export function installPeer(): void {
  if (fs.existsSync(TOFU)) return;
  console.log(`Installing the peer (1.4 GB) in ${PREFIX}. This needs micromamba on PATH.`);
  const packages = Object.entries(PEER_VERSIONS).map(([name, version]) => `${name}=${version}`);
  const create = ["create", "--yes", "--quiet", "--prefix", PREFIX, "--override-channels", "--channel", "conda-forge"];
  execFileSync("micromamba", [...create, ...packages], { stdio: "inherit" });
}

/** terraform-provider-aws under OpenTofu. Each of `runs` is the `resource` block of one configuration. */
export function peer(settings: string, { parallel, runs }: { parallel?: number; runs: object[] }): Contender {
  return { settings, open: async (endpoint) => runs.map((resource) => new Tofu(endpoint, resource, parallel)) };
}

class Tofu implements Deployment {
  private readonly directory = fs.mkdtempSync(path.join(os.tmpdir(), "orderly-peer-"));
  private readonly commands = new Set<Command>();

  constructor(
    private readonly endpoint: string,
    resource: object,
    private readonly parallel?: number,
  ) {
    const aws = { source: "registry.terraform.io/hashicorp/aws", version: PEER_VERSIONS["terraform-provider-aws"] };
    this.write("main.tf.json", JSON.stringify({ terraform: { required_providers: { aws } }, resource }));
    // With a mirror as the only source of providers, OpenTofu asks no registry.
    const mirror = JSON.stringify(path.join(PREFIX, "plugins"));
    this.write("tofurc", `provider_installation {\n  filesystem_mirror {\n    path = ${mirror}\n  }\n}\n`);
  }

  /** Planning is not timed, just as Pulumi's preview is skipped. */
  async prepare(verb: Verb): Promise<() => Command> {
    if (verb === "create") await this.succeed("init");
    if (verb === "update")
      this.write("main.tf.json", edited(fs.readFileSync(path.join(this.directory, "main.tf.json"), "utf8")));
    await this.succeed("plan", "-out=plan", `-destroy=${verb === "destroy"}`);
    return () => this.start("apply", ...(this.parallel ? [`-parallelism=${this.parallel}`] : []), "plan");
  }

  async close(): Promise<void> {
    for (const command of this.commands) command.kill();
    await Promise.all([...this.commands].map(({ done }) => done));
    fs.rmSync(this.directory, { recursive: true, force: true });
  }

  private async succeed(subcommand: string, ...args: string[]): Promise<void> {
    const { code, output } = await this.start(subcommand, ...args).done;
    if (code !== 0) throw new Error(`\`tofu ${subcommand}\` exited with ${code}:\n${output}`);
  }

  private start(subcommand: string, ...args: string[]): Command {
    const cli = spawn(TOFU, [subcommand, "-no-color", "-input=false", ...args], {
      cwd: this.directory,
      stdio: ["ignore", "pipe", "pipe"],
      // Nothing is inherited, so the user's credentials, profiles and proxies cannot reach a run.
      env: {
        HOME: this.directory,
        TMPDIR: this.directory,
        TF_CLI_CONFIG_FILE: path.join(this.directory, "tofurc"),
        CHECKPOINT_DISABLE: "1",
        ...simulatedAwsEnvironment(this.endpoint),
      },
    });
    let output = "";
    for (const stream of [cli.stdout, cli.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
    const command = {
      done: once(cli, "close").then(([code]) => ({ code, output })),
      kill: () => void (cli.exitCode === null && cli.signalCode === null && killTree(cli.pid!)),
    };
    this.commands.add(command);
    return command;
  }

  private write(name: string, text: string): void {
    fs.writeFileSync(path.join(this.directory, name), text);
  }
}
