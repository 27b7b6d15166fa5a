import { type LoggedCall, Simulator } from "../simulator";
import { ModelStack, type ModelStackOptions, type Program } from "../support/model-engine";
import type { Found, Kind, Wanted } from "./kind";

export const SECOND = 1_000;
export const HOUR = 3_600_000;
export const OTHER_ACCOUNT = "999999999999";

/** One resource of a program. Without `name`, its name at AWS is generated. */
export interface Declared extends Partial<Wanted> {
  /** Its name in the program. Default "it". */
  label?: string;
  name?: string;
  args?: object;
  options?: object;
}

/** For `describe.each` and `test.each`. */
export const NAMINGS: [string, Declared][] = [
  ["an explicit name", { name: "blue" }],
  ["a generated name", {}],
];

export const pass = (ms: number) => void jest.advanceTimersByTime(ms);
export const isMarkedUnfinished = ({ tags }: Found) => /^unfinished:/.test(tags["pulumi-aws-orderly:owner"]);
export const mentions = ({ input }: LoggedCall, name: string) => JSON.stringify(input).includes(name);

/** An empty stack and an empty AWS. Its checks read the simulator, never what the product says of it. */
export class Scene {
  readonly sim: Simulator;
  readonly stack: ModelStack;

  constructor(
    private readonly kind: Kind,
    { slowMs = 2 * SECOND, lagMs = 0 } = {},
  ) {
    this.sim = new Simulator(kind.world(slowMs, lagMs));
    this.sim.sts.addCredentials("other", OTHER_ACCOUNT);
    this.stack = this.newStack();
  }

  /** An empty stack of the same name, in the same project. */
  newStack(options: ModelStackOptions = {}): ModelStack {
    return new ModelStack(this.sim, { name: "contract", ...options });
  }

  program(...resources: Declared[]): Program {
    return ({ orderly }) => {
      for (const { label = "it", name, args, options, version = 1, ...wanted } of resources) {
        const inputs = { name, ...this.kind.args({ version, ...wanted }), ...args };
        new orderly[this.kind.className](label, inputs, options);
      }
    };
  }

  /** Deploys one resource, and returns its name at AWS. */
  async deploy(declared: Declared): Promise<string> {
    await this.stack.up(this.program(declared));
    return this.stack.state()[declared.label ?? "it"].id!;
  }

  names(): string[] {
    return this.kind.names(this.sim);
  }

  /** By default, the only one that exists. */
  find(name?: string) {
    if (name === undefined) expect(this.names()).toHaveLength(1);
    else expect(this.names()).toContain(name);
    return this.kind.find(this.sim, name ?? this.names()[0]);
  }

  /** The ids in state, with those that await deletion. */
  idsInState(stack = this.stack): string[] {
    const ours = stack.resources().filter(({ type }) => type.endsWith(`:${this.kind.className}`));
    return ours.map(({ id }) => id!).sort();
  }

  /** The writes that AWS accepts while `work` runs. */
  async writesOf(work: () => Promise<unknown>): Promise<string[]> {
    const before = this.sim.writes().length;
    await work();
    const writes = this.sim.writes().slice(before);
    return writes.filter(({ applied }) => applied).map(({ action }) => action);
  }

  /** AWS holds one thing, in service and as declared, and state holds just that. */
  expectOnly({ name, version = 1, seconds, tags = {} }: Declared): void {
    const found = this.find(name);
    const usersTags = Object.entries(found.tags).filter(([key]) => !key.startsWith("pulumi-aws-orderly:"));
    const { versions, serving, busy } = found;
    expect({ versions, seconds: found.seconds, tags: Object.fromEntries(usersTags), serving, busy }).toEqual({
      versions: [version],
      seconds,
      tags,
      serving: true,
      busy: false,
    });
    expect(this.names()).toHaveLength(1);
    expect(this.idsInState()).toEqual(this.names());
    // A stack set's tags change only by an update of all its stacks.
    if (this.kind.capacity) expect(isMarkedUnfinished(found)).toBe(false);
  }

  /** The last program shows no diff and writes nothing, before or after a refresh. */
  async expectSettled(): Promise<void> {
    const writes = this.sim.writes().length;
    expect((await this.stack.preview()).changes).toEqual({});
    await this.stack.refresh();
    expect((await this.stack.up()).changes).toEqual({});
    expect(this.sim.writes().slice(writes)).toEqual([]);
  }

  /** Runs a program until AWS has taken its create call, and kills it before the reply. */
  async killCreate(declared: Declared, stack = this.stack): Promise<void> {
    const run = stack.start("up", this.program(declared));
    this.sim.onCall = ({ action }) => void (action === this.kind.createAction && run.kill());
    expect((await run.done).code).toBeNull();
    this.sim.clearFaults();
  }
}
