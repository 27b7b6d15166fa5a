import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CHECKOUT, simulatedAwsEnvironment } from "../support/sandbox";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "orderly-acceptance-"));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

/** Dummy credentials and this endpoint, and nothing of the caller's that could lead to AWS. */
export const environmentFor = (endpoint: string) => ({
  PATH: process.env.PATH,
  HOME: scratch,
  TMPDIR: scratch,
  USER: "tester",
  PULUMI_SKIP_UPDATE_CHECK: "true",
  ...simulatedAwsEnvironment(endpoint),
});

/** Starts the same entry as `npm run acceptance`. */
export function startSuite(endpoint: string, args: string[]) {
  const child = spawn(process.execPath, ["--import", "tsx", path.join(__dirname, "main.ts"), ...args], {
    cwd: CHECKOUT,
    env: environmentFor(endpoint),
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  return { child, done: once(child, "close").then(([code]) => ({ code, output })) };
}
