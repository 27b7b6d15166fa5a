import fs from "node:fs";
import path from "node:path";
import YAML from "yaml";
import { ensurePulumi } from "../../scripts/pulumi-cli";
import { isDeclared, nameOf, type Result } from "./result";
import { Run } from "./run";
import { CHECKOUT, link, Sandbox, writeFile } from "./sandbox";
import { decrypt, encrypt } from "./secrets";

export interface ProjectOptions {
  /** The simulator's address. */
  endpoint: string;
  config?: Record<string, unknown>;
  /** Added to the environment of every run; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** The `--parallel` of every run that names none. Pulumi's default depends on the machine. */
  parallel?: number;
  /** `false` spares the CLI its event log, and leaves a result only its code and output. */
  eventLog?: boolean;
  /** Each project has its own name unless given one. The stack is always "test". */
  name?: string;
  /** Overrides for Pulumi.yaml, such as `main`, or `runtime: "nodejs"` to turn TypeScript on. */
  manifest?: Record<string, unknown>;
}

/** What a program given as a function receives. `orderly` and `aws` load on first use. */
export interface Libraries {
  pulumi: any;
  orderly: any;
  aws: any;
  require: NodeJS.Require;
  /** Keeps the program running meanwhile, on either engine, even inside an `apply`. */
  sleep(ms: number): Promise<void>;
}

export interface StoredResource {
  urn: string;
  type: string;
  id?: string;
  inputs?: any;
  outputs?: any;
  /** A reference: the provider's URN and id. */
  provider?: string;
  initErrors?: string[];
  [field: string]: any;
}

type Operation = "up" | "preview" | "refresh" | "destroy";

const preloading = (...files: string[]) =>
  files.map((file) => `--require ${JSON.stringify(path.join(__dirname, file))}`).join(" ");

/** The environment in which a run's single stack instances reach the provider in waves of these sizes. */
export const inWaves = (...sizes: number[]) => ({
  NODE_OPTIONS: preloading("quick-start.js", "waves.js"),
  WAVES: JSON.stringify(sizes),
});

const STACK = "test";
const open = new Set<Project>();
let projectCount = 0;

// Outside jest, call `close` yourself.
globalThis.afterAll?.(() => Promise.all([...open].map((project) => project.close())));

/** A Pulumi project with one stack, in a temporary directory, run by the real CLI against this checkout's build. */
export class Project {
  readonly directory: string;
  /** The environment of the runs to come. Tests may change it. */
  readonly env: Record<string, string | undefined>;
  private readonly sandbox: Sandbox;
  private readonly runs: Run[] = [];

  static async create(options: ProjectOptions): Promise<Project> {
    return new Project(await ensurePulumi(), options);
  }

  private constructor(
    private readonly executable: string,
    private readonly options: ProjectOptions,
    readonly name = options.name ?? `project${++projectCount}`,
  ) {
    this.sandbox = new Sandbox(name, STACK, options.endpoint);
    open.add(this);
    this.directory = this.sandbox.path("project");
    this.env = {
      ...this.sandbox.env,
      PULUMI_DEBUG_COMMANDS: "true", // enables --event-log
      NODE_OPTIONS: preloading("quick-start.js"),
      ...options.env,
    };
    const runtime = { name: "nodejs", options: { typescript: false } };
    this.file("Pulumi.yaml", YAML.stringify({ name, runtime, ...options.manifest }));
    this.file("package.json", JSON.stringify({ name }));
    link(path.join(this.directory, "node_modules/pulumi-aws-orderly"), CHECKOUT);
    link(path.join(this.directory, "node_modules/@pulumi"), path.join(CHECKOUT, "node_modules/@pulumi"));
    this.config(options.config ?? {});
  }

  /** Writes a file, relative to the project. */
  file(name: string, text: string): this {
    writeFile(path.join(this.directory, name), text);
    return this;
  }

  /** Copies in a folder of examples/. If it has a Pulumi.yaml, give the project the name that is in there. */
  example(name: string): this {
    fs.cpSync(path.join(CHECKOUT, "examples", name), this.directory, { recursive: true });
    return this;
  }

  /**
   * Sets the program: CommonJS source, or a function whose result becomes the stack's outputs.
   * The function runs in another process, so it sees only its arguments, which travel as JSON.
   */
  program<Args extends unknown[]>(
    program: string | ((libraries: Libraries, ...args: Args) => unknown),
    ...args: Args
  ): this {
    if (typeof program === "string") return this.file("index.js", program);
    const argumentList = args.map((value) => JSON.stringify(value) ?? "undefined").join(", ");
    return this.file(
      "index.js",
      `const __name = (named) => named; // tsx wraps the functions that it compiles in calls to this
      const libraries = {
        pulumi: require("@pulumi/pulumi"),
        get orderly() { return require("pulumi-aws-orderly"); },
        get aws() { return require("@pulumi/aws"); },
        require,
        sleep: require("node:timers/promises").setTimeout,
      };
      module.exports = async () => (${program})(libraries, ${argumentList});`,
    );
  }

  /** Changes stack config, by full key. `{ secret: "text" }` is stored encrypted, and `undefined` removes a key. */
  config(values: Record<string, any>): this {
    const stack = YAML.parse(fs.readFileSync(this.sandbox.configFile, "utf8"));
    stack.config = JSON.parse(JSON.stringify({ ...stack.config, ...values }), (_, value) =>
      typeof value?.secret === "string" ? { secure: encrypt(value.secret) } : value,
    );
    writeFile(this.sandbox.configFile, YAML.stringify(stack));
    return this;
  }

  // These throw, with the CLI's output, unless it exits with 0. `up`, `refresh` and `destroy` skip their preview
  // unless given `--skip-preview=false`.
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

  /** Starts a run without waiting for it, to watch, interrupt or kill it. */
  start(operation: Operation, ...flags: string[]): Run {
    const eventLog = this.sandbox.path(`events-${this.runs.length}.jsonl`);
    const { parallel } = this.options;
    const args = [
      operation,
      `--stack=${STACK}`,
      ...(this.options.eventLog === false ? [] : [`--event-log=${eventLog}`]),
      "--non-interactive",
      "--color=never",
      ...(operation === "preview" ? [] : ["--yes", "--skip-preview"]),
      ...(parallel ? [`--parallel=${parallel}`] : []),
      ...flags,
    ];
    const locks = this.sandbox.path("backend/.pulumi/locks");
    const run = new Run(this.executable, args, { cwd: this.directory, env: this.env, eventLog, locks });
    this.runs.push(run);
    return run;
  }

  /** The declared resources in state, by name. A secret reads as `{ secret: value }`. */
  state(): Record<string, StoredResource> {
    const declared = this.resources().filter(isDeclared);
    return Object.fromEntries(declared.map((resource) => [nameOf(resource.urn), resource]));
  }

  /** Everything in state, in order: the stack, default providers and resources awaiting deletion too. */
  resources(): StoredResource[] {
    const stored = JSON.parse(this.stateText(), (_, value) =>
      typeof value?.ciphertext === "string" ? { secret: JSON.parse(decrypt(value.ciphertext)) } : value,
    );
    return stored.checkpoint.latest?.resources ?? [];
  }

  /** The stack's outputs. */
  outputs(): any {
    return this.resources().find(({ type }) => type === "pulumi:pulumi:Stack")?.outputs ?? {};
  }

  /** The state file as stored, to search for leaks. */
  stateText(): string {
    return fs.readFileSync(this.sandbox.stateFile, "utf8");
  }

  /** Replaces the state file, as another version of the package might have written it. */
  setStateText(text: string): this {
    writeFile(this.sandbox.stateFile, text);
    return this;
  }

  /** Kills whatever still runs and deletes the project. Under jest, this happens at the end of the test file. */
  async close(): Promise<void> {
    open.delete(this);
    await Promise.all(this.runs.filter((run) => run.running).map((run) => run.kill()));
    this.sandbox.remove();
  }

  private expecting(expected: "success" | "failure", operation: Operation) {
    return async (...flags: string[]): Promise<Result> => {
      const result = await this.start(operation, ...flags).done;
      if ((result.code === 0) === (expected === "success")) return result;
      const command = ["pulumi", operation, ...flags].join(" ");
      throw new Error(`Expected ${expected}, but \`${command}\` exited with ${result.code}:\n${result.output}`);
    };
  }
}
