import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";

/** Runs `action` on a process that may have just ended. */
function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error: any) {
    if (error.code !== "ESRCH" && error.code !== "ENOENT") throw error;
  }
}

function childrenOf(parent: number): number[] {
  // Small Linux images have no `ps`, and macOS has no /proc.
  if (process.platform === "linux") {
    const status = (pid: number) => unlessGone(() => fs.readFileSync(`/proc/${pid}/status`, "utf8"));
    const pids = fs.readdirSync("/proc").map(Number).filter(Boolean);
    return pids.filter((pid) => status(pid)?.includes(`\nPPid:\t${parent}\n`));
  }
  const table = execFileSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  return [...table.matchAll(/(\d+) +(\d+)/g)].filter((row) => Number(row[2]) === parent).map((row) => Number(row[1]));
}

export function descendantsOf(pid: number): number[] {
  return childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);
}

/** Empty once the process has ended. */
export function commandOf(pid: number): string {
  if (process.platform === "linux") return unlessGone(() => fs.readFileSync(`/proc/${pid}/cmdline`, "utf8")) ?? "";
  return spawnSync("ps", ["-o", "args=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
}

/**
 * `kill -9` for a process and its descendants, by id: Pulumi gives each plugin its own process group.
 * A parent is frozen first, so that it neither starts a new child nor records the death of one.
 */
export function killTree(pid: number): void {
  unlessGone(() => process.kill(pid, "SIGSTOP"));
  childrenOf(pid).forEach(killTree);
  unlessGone(() => process.kill(pid, "SIGKILL"));
}
