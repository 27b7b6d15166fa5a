import path from "node:path";
import type { Simulator } from "../../simulator";
import type { StoredResource } from "../project";
import { isDeclared, nameOf } from "../result";
import { ensureFakeTimers } from "./clock";
import type { Operation, RunOptions } from "./deployment";
import { type ModelResult, ModelRun } from "./model-run";
import type { Program } from "./program";
import { reveal } from "./properties";
import { Snapshot } from "./snapshot";

export { settle } from "./clock";
export type { ModelResult, ModelRun, Program, RunOptions };

export interface ModelStackOptions extends RunOptions {
  /** The project's name. Each stack has its own unless given one. The stack is always "test". */
  name?: string;
  /** The URL of the backend that keeps the stack. */
  backend?: string;
  config?: Record<string, unknown>;
  /** Added to the environment of every run; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** What the stack starts with, from `exportState`. */
  state?: StoredResource[];
}

let stackCount = 0;

/** A stack on a stand-in for the Pulumi engine, which runs the product's source in this process on fake timers. */
export class ModelStack {
  readonly name: string;
  /** The environment of the runs to come. Tests may change it. */
  readonly env: Record<string, string | undefined>;
  private settings: Record<string, any> = {};
  private lastProgram?: Program;
  private readonly snapshot: Snapshot;

  constructor(
    private readonly simulator: Simulator,
    private readonly options: ModelStackOptions = {},
  ) {
    ensureFakeTimers();
    this.snapshot = new Snapshot(options.state);
    this.name = options.name ?? `model${++stackCount}`;
    this.env = {
      PULUMI_BACKEND_URL: options.backend ?? "file:///backend",
      AWS_ACCESS_KEY_ID: "test",
      AWS_SECRET_ACCESS_KEY: "test",
      AWS_REGION: "us-east-1",
      AWS_ENDPOINT_URL: "http://127.0.0.1:9",
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_CONFIG_FILE: path.join(__dirname, "no-such-file"),
      AWS_SHARED_CREDENTIALS_FILE: path.join(__dirname, "no-such-file"),
      ...options.env,
    };
    this.config(options.config ?? {});
  }

  /** Changes stack config, by full key. `{ secret: "text" }` is a secret, and `undefined` removes a key. */
  config(values: Record<string, unknown>): this {
    this.settings = JSON.parse(JSON.stringify({ ...this.settings, ...values }));
    return this;
  }

  /** Sets the program of the runs that name none. */
  program(program: Program): this {
    this.lastProgram = program;
    return this;
  }

  // Each takes a program (by default the last one given), options, or both, and throws unless the run succeeds.
  readonly up = this.expecting("success", "up");
  readonly preview = this.expecting("success", "preview");
  readonly refresh = this.expecting("success", "refresh");
  readonly destroy = this.expecting("success", "destroy");

  /** The same, for runs that must fail. */
  readonly fails = {
    up: this.expecting("failure", "up"),
    preview: this.expecting("failure", "preview"),
    refresh: this.expecting("failure", "refresh"),
    destroy: this.expecting("failure", "destroy"),
  };

  /** Starts a run without waiting for it, to watch, interrupt or kill it, or to run it beside others. */
  start(operation: Operation, program?: Program | RunOptions, given?: RunOptions): ModelRun {
    ensureFakeTimers();
    if (typeof program === "function") this.program(program);
    const options = { parallel: 8, ...this.options, ...(typeof program === "function" ? {} : program), ...given };
    const isSecret = (key: string) => typeof this.settings[key]?.secret === "string";
    const keys = Object.keys(this.settings);
    const text = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
    const config = Object.fromEntries(
      keys.map((key) => [key, isSecret(key) ? this.settings[key].secret : text(this.settings[key])]),
    );
    const env = {
      ...this.env,
      PULUMI_NODEJS_ORGANIZATION: "organization",
      PULUMI_NODEJS_PROJECT: this.name,
      PULUMI_NODEJS_STACK: "test",
      PULUMI_NODEJS_DRY_RUN: String(operation === "preview"),
      PULUMI_NODEJS_PARALLEL: String(options.parallel),
      PULUMI_CONFIG: JSON.stringify(config),
      PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(keys.filter(isSecret)),
    };
    const state = operation === "preview" ? new Snapshot(this.snapshot.all()) : this.snapshot;
    return new ModelRun(
      operation,
      { simulator: this.simulator, state, env, config, program: this.lastProgram },
      options,
    );
  }

  /** Schedules an action this much fake time from now. */
  after(ms: number, action: () => unknown): void {
    setTimeout(action, ms);
  }

  /** The declared resources in state, by name. A secret reads as `{ secret: value }`. */
  state(): Record<string, StoredResource> {
    const declared = this.resources().filter((resource) => isDeclared(resource) && !resource.delete);
    return Object.fromEntries(declared.map((resource) => [nameOf(resource.urn), resource]));
  }

  /** Everything in state: the stack and resources awaiting deletion too. */
  resources(): StoredResource[] {
    return reveal(this.snapshot.all(), (secret) => ({ secret }));
  }

  /** State as the engine holds it, secrets included. */
  exportState(): StoredResource[] {
    return new Snapshot(this.snapshot.all()).all();
  }

  /** The stack's outputs. */
  outputs(): any {
    return this.resources().find(({ type }) => type === "pulumi:pulumi:Stack")?.outputs ?? {};
  }

  /** What the state file would show in the clear, to search for leaks. */
  stateText(): string {
    return JSON.stringify(reveal(this.snapshot.all(), () => "[ciphertext]"));
  }

  private expecting(expected: "success" | "failure", operation: Operation) {
    return async (program?: Program | RunOptions, options?: RunOptions): Promise<ModelResult> => {
      const result = await this.start(operation, program, options).done;
      if ((result.code === 0) === (expected === "success")) return result;
      throw new Error(`Expected ${expected}, but ${operation} exited with ${result.code}:\n${result.output}`);
    };
  }
}
