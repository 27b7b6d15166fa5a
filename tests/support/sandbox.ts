import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ENCRYPTION_SALT, PASSPHRASE } from "./secrets";

export const CHECKOUT = path.resolve(__dirname, "../..");

/** The Pulumi CLI prefers the programs installed beside it, so the first two run only where those are missing. */
const PLUGINS = {
  "language-nodejs": "0.0.0",
  "resource-pulumi-nodejs": "0.0.0",
  "resource-aws": require("@pulumi/aws/package.json").version,
};

export function writeFile(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

export function link(file: string, target: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.symlinkSync(target, file);
}

/** Points any AWS client at the simulator. */
export function simulatedAwsEnvironment(endpoint: string): Record<string, string> {
  return {
    AWS_ACCESS_KEY_ID: "test",
    AWS_SECRET_ACCESS_KEY: "test",
    AWS_REGION: "us-east-1",
    AWS_ENDPOINT_URL: endpoint,
    AWS_EC2_METADATA_DISABLED: "true",
  };
}

/** A temporary directory with an empty stack, and an environment that keeps Pulumi and the AWS SDK inside it. */
export class Sandbox {
  readonly directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "orderly-")));
  readonly configFile: string;
  readonly stateFile: string;
  readonly env: Record<string, string | undefined>;

  constructor(project: string, stack: string, endpoint: string) {
    this.configFile = this.path("project", `Pulumi.${stack}.yaml`);
    this.stateFile = this.path("backend/.pulumi/stacks", project, `${stack}.json`);

    // The files that `pulumi stack init` would write.
    writeFile(this.configFile, `encryptionsalt: ${ENCRYPTION_SALT}\n`);
    writeFile(this.path("backend/.pulumi/meta.yaml"), "version: 1\n");
    writeFile(
      this.stateFile,
      JSON.stringify({ version: 3, checkpoint: { stack: `organization/${project}/${stack}` } }),
    );

    for (const [plugin, version] of Object.entries(PLUGINS)) {
      const program = `pulumi-${plugin}`;
      link(
        this.path("home/.pulumi/plugins", `${plugin}-v${version}`, program),
        path.join(__dirname, "plugins", program),
      );
    }
    fs.mkdirSync(this.path("tmp"));

    // Nothing else is inherited, so the user's credentials, profiles and proxies cannot reach a run.
    this.env = {
      PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
      HOME: this.path("home"),
      USER: "tester",
      TMPDIR: this.path("tmp"),
      PULUMI_HOME: this.path("home/.pulumi"),
      PULUMI_BACKEND_URL: `file://${this.path("backend")}`,
      PULUMI_CONFIG_PASSPHRASE: PASSPHRASE,
      PULUMI_SKIP_UPDATE_CHECK: "true",
      PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
      PULUMI_IGNORE_AMBIENT_PLUGINS: "true",
      PULUMI_DIY_BACKEND_DISABLE_CHECKPOINT_BACKUPS: "true",
      ...simulatedAwsEnvironment(endpoint),
    };
  }

  path(...parts: string[]): string {
    return path.join(this.directory, ...parts);
  }

  remove(): void {
    fs.rmSync(this.directory, { recursive: true, force: true, maxRetries: 3 });
  }
}
