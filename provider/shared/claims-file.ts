// The files through which a run's program tells its provider processes what it declares.
import { appendFileSync, lstatSync, mkdirSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import type { Properties } from "./values";

/** Later lines with the same `key` fill in what has resolved since. */
export interface ClaimLine {
  key: string;
  type?: string;
  name?: string;
  urn?: string;
  inputs?: Properties;
  /** From a provider process, with a URN as the key: that resource has been checked. */
  checked?: { awaitsDelete?: boolean; generatedName?: unknown };
  /** With a former URN as the key: the URN that the resource has now. */
  renamedTo?: string;
}

let folder: string | undefined;

export function claimsFolder(): string {
  if (folder) return folder;
  const user = process.getuid?.();
  const path = join(tmpdir(), `pulumi-aws-orderly-${user ?? userInfo().username}`);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  // Whoever can write there can keep a delete from happening.
  if (user !== undefined && lstatSync(path).uid !== user) {
    throw new Error(`${path} belongs to another user. Remove it, or set TMPDIR to a folder of your own.`);
  }
  return (folder = path);
}

/** The engine's port tells runs apart; the pid, of a process that lives as long as the run, exposes stale files. */
export function claimsFileName(engineAddress: string, pid: number | ""): string {
  return `${engineAddress.split(":").at(-1)}-${pid}`;
}

export function isLiveClaimsFile(fileName: string): boolean {
  try {
    return process.kill(Number(fileName.split("-")[1]), 0);
  } catch (error) {
    // It lives, but as another user: an inline program's parent may be systemd or sudo.
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

export function appendClaim(fileName: string, line: ClaimLine): void {
  appendFileSync(join(claimsFolder(), fileName), JSON.stringify(line) + "\n");
}
