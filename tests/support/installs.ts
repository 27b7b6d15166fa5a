// Builds and installs the package as its users do. Only these installs reach beyond loopback, to the package registry.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import manifest from "../../package.json";
import { CHECKOUT, link } from "./sandbox";

const CACHE = path.join(CHECKOUT, ".cache");

/** Runs a program, or one of the checkout's tools, and returns its standard output. */
export async function run(cwd: string, program: string, args: string[]) {
  const env = {
    ...process.env,
    PATH: [path.dirname(process.execPath), path.join(CHECKOUT, "node_modules/.bin"), process.env.PATH].join(
      path.delimiter,
    ),
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    npm_config_prefer_offline: "true",
  };
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** A git repository with the checkout's present files and no build, so that packing leaves the checkout's alone. */
export async function cleanCopy(): Promise<{ directory: string; remove(): void }> {
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "orderly-source-")));
  const directory = path.join(parent, "pulumi-aws-orderly");
  const isSource = (file: string) => ![".git", ".cache", "node_modules", "dist"].includes(path.basename(file));
  fs.cpSync(CHECKOUT, directory, { recursive: true, filter: isSource });
  link(path.join(parent, "node_modules"), path.join(CHECKOUT, "node_modules"));
  // An install from git fetches every devDependency, and all but these would only cost minutes.
  const { "@types/node": types, "@typescript/native": compiler } = manifest.devDependencies;
  editManifest(directory, { devDependencies: { "@types/node": types, "@typescript/native": compiler } });
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "--message=Release"]]) {
    await run(directory, "git", [...settings.flatMap((setting) => ["-c", setting]), ...args]);
  }
  return { directory, remove: () => fs.rmSync(parent, { recursive: true }) };
}

export function editManifest(directory: string, changes: object): void {
  const file = path.join(directory, "package.json");
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, "utf8")), ...changes }));
}

export async function pack(directory: string): Promise<{ tarball: string; files: string[] }> {
  const [{ filename, files }] = JSON.parse(
    await run(directory, "npm", ["pack", "--json", "--foreground-scripts=false"]),
  );
  return { tarball: path.join(directory, filename), files: files.map((file) => file.path) };
}

export function pnpmAdd(directory: string, packages: string[]): Promise<string> {
  // Without prefer-offline, "latest" is asked of the registry each time.
  const flags = [`--store-dir=${path.join(CACHE, "pnpm")}`, "--no-prefer-offline", "--ignore-scripts"];
  return run(directory, "pnpm", ["add", ...flags, ...packages]);
}
