import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { descendantsOf, killTree } from "./process-tree";
import { Result } from "./result";

export interface RunOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  eventLog: string;
  /** Where the backend keeps its locks. */
  locks: string;
}

/** A CLI run in progress. */
export class Run {
  /** Resolves when the run ends, whatever its exit code. */
  readonly done: Promise<Result>;
  private readonly cli: ChildProcess;
  private output = "";

  constructor(
    executable: string,
    args: string[],
    private readonly options: RunOptions,
  ) {
    this.cli = spawn(executable, args, { cwd: options.cwd, env: options.env, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.cli.stdout, this.cli.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => (this.output += text));
    }
    this.done = once(this.cli, "close").then(() => this.soFar());
  }

  get running(): boolean {
    return this.cli.exitCode === null && this.cli.signalCode === null;
  }

  soFar(): Result {
    const { eventLog } = this.options;
    // The text after the last newline is empty, or an event that is still being written.
    const lines = fs.existsSync(eventLog) ? fs.readFileSync(eventLog, "utf8").split("\n").slice(0, -1) : [];
    const events = lines.map((line) => JSON.parse(line));
    return new Result(this.cli.exitCode, this.output, events);
  }

  /** Waits for a condition, on the simulator or on the run so far. Throws if the run ends first. */
  async until(condition: (soFar: Result) => unknown): Promise<void> {
    while (!condition(this.soFar())) {
      if (!this.running) throw new Error(`The run ended before ${condition}:\n${this.output}`);
      await sleep(50);
    }
  }

  /** One Ctrl-C. */
  interrupt(signal: NodeJS.Signals = "SIGINT"): void {
    this.cli.kill(signal);
  }

  /** The ids of the processes that the CLI has started, at any depth. */
  get descendants(): number[] {
    return descendantsOf(this.cli.pid);
  }

  /** `kill -9` for the CLI and all that it started, then the equivalent of `pulumi cancel`, to unlock the stack. */
  async kill(): Promise<Result> {
    if (this.running) killTree(this.cli.pid);
    const result = await this.done;
    fs.rmSync(this.options.locks, { recursive: true, force: true });
    return result;
  }
}
