// Where the stack's state is kept. A URN does not say, so two people's stacks can have the same ones.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir, hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { valueAt } from "../../shared/values";

const PROJECT_FILES = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

let identity: string | undefined;

/** The same for every run on one backend, and different for any other. It holds no password. */
export function backendIdentity(): string {
  return (identity ??= identify());
}

function identify(): string {
  const project = projectFile(process.cwd());
  const url = process.env.PULUMI_BACKEND_URL || urlInProject(project) || urlOfLogin();
  if (!url.startsWith("file://")) return url.replace(/(?<=:\/\/)[^/]*@|(?<=[?&]password=)[^&]*|\/$/g, "");
  const path = url.slice("file://".length).replace(/\?.*/, "");
  const folder = resolve(
    dirname(project ?? "."),
    path.replace(/^~/, () => homedir()),
  );
  return `file://${hostname()}${existsSync(folder) ? realpathSync(folder) : folder}`;
}

function projectFile(folder: string): string | undefined {
  const found = PROJECT_FILES.map((name) => join(folder, name)).find((file) => existsSync(file));
  return found ?? (dirname(folder) === folder ? undefined : projectFile(dirname(folder)));
}

function urlInProject(file: string | undefined): string | undefined {
  if (!file) return undefined;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs never need it
  const { parse } = require("yaml") as typeof import("yaml");
  return valueAt(parse(readFileSync(file, "utf8"), { logLevel: "silent" }), ["backend", "url"]) as string | undefined;
}

/** With no login, Pulumi uses its own cloud. */
function urlOfLogin(): string {
  const { PULUMI_CREDENTIALS_PATH, PULUMI_HOME } = process.env;
  const file = join(PULUMI_CREDENTIALS_PATH || PULUMI_HOME || join(homedir(), ".pulumi"), "credentials.json");
  const login = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8") || "{}") as { current?: string }) : {};
  return login.current || "https://api.pulumi.com";
}
