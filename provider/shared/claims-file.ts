// The files through which a run's program tells its provider processes what it declares.
import { appendFileSync, closeSync, constants, lstatSync, mkdirSync, openSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import type { Properties } from "./values";

/** What a resource has in state. A secret is `UNKNOWN` in the file. */
export interface Held {
  id: string;
  place?: Record<string, string>;
  inputs: Properties;
  /** The URN of the run that wrote it, which `pulumi state rename` leaves as it was. */
  writtenAs: string;
}

/** From the program, about one resource. Later lines with the same `key` fill in what has resolved since. */
export interface ResourceLine {
  key: string;
  type?: string;
  name?: string;
  urn?: string;
  inputs?: Properties;
  /** The engine has answered: the resource's step has ended, or was skipped. */
  answer?: { holds?: Held; failed?: boolean; isProtected?: boolean };
}

export type ClaimLine = ResourceLine | { renamed: string; to: string } | { checked: string } | { deleting: string };

export function claimsFolder(): string {
  const user = process.getuid?.();
  const path = join(tmpdir(), `pulumi-aws-orderly-${user ?? userInfo().username}`);
  mkdirSync(path, { recursive: true, mode: 0o700 });
  // Whoever can write there can keep a delete from happening.
  if (user !== undefined && lstatSync(path).uid !== user) {
    throw new Error(`${path} belongs to another user. Remove it, or set TMPDIR to a folder of your own.`);
  }
  return path;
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

/** Returns the file's path. */
export function createClaimsFile(engineAddress: string, pid: number): string {
  const path = join(claimsFolder(), claimsFileName(engineAddress, pid));
  appendFileSync(path, "");
  return path;
}

/** A file that has been removed is not made again, so that no reader takes its last lines for all of them. */
export function appendClaim(path: string, line: ClaimLine): void {
  const descriptor = openIfThere(path, constants.O_WRONLY | constants.O_APPEND);
  if (descriptor === undefined) return;
  try {
    appendFileSync(descriptor, JSON.stringify(line) + "\n");
  } finally {
    closeSync(descriptor);
  }
}

export function openIfThere(path: string, flags: number | string): number | undefined {
  try {
    return openSync(path, flags);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    return undefined;
  }
}
