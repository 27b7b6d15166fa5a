import type { Simulator, SimulatorOptions } from "../simulator";

/** What a program asks of a resource, in terms that every kind has. */
export interface Wanted {
  /** A setting that is slow to change: it takes a restart, an instance refresh or a rollout. */
  version: number;
  /** An optional setting that changes in place. A multiple of 60. */
  seconds?: number;
  tags?: Record<string, string>;
  /** Only for kinds with a `capacity`. */
  size?: number;
}

/** What the simulator holds, in the same terms. */
export interface Found {
  /** Differs between two things that had the same name. */
  identity: string;
  /** Every version that it is set to or runs. */
  versions: number[];
  /** `undefined` while it has its default. */
  seconds?: number;
  /** The package's own included. */
  tags: Record<string, string>;
  /** Whether it is in service, at its full size. */
  serving: boolean;
  /** Whether an instance refresh or an operation is under way. */
  busy: boolean;
  size?: number;
}

export interface Place {
  account?: string;
  region?: string;
}

/** Fits one class to the contract. Whatever takes the simulator acts on it as an outsider. */
export interface Kind {
  className: string;
  createAction: string;
  /** @param slowMs How long a start, a launch or a stack takes. */
  world(slowMs: number, lagMs: number): SimulatorOptions;
  args(wanted: Wanted): object;
  /** Optional inputs, each set to "". */
  blanks: Record<string, "">;
  /** Inputs whose change needs a new thing, although the name and the region stay. */
  replacingArgs?: object;
  /** Whether a new version reaches its parts one after another, so that it can be stopped midway. */
  rollsOut: boolean;
  /** For a kind with no owner tag, which counts as unfinished until it has been used: uses it. */
  finish?(sim: Simulator, name: string): void;

  names(sim: Simulator, place?: Place): string[];
  find(sim: Simulator, name: string, place?: Place): Found;
  /** Makes one in service that is as `args({ version: 1 })` would have it. */
  create(sim: Simulator, name: string): void;
  delete(sim: Simulator, name: string): void;
  setSeconds(sim: Simulator, name: string, seconds: number): void;
  tag(sim: Simulator, name: string, key: string, value: string): void;
  /** Changes a setting that `args` never declares. Returns a test of whether that change still stands. */
  setUndeclared(sim: Simulator, name: string): () => boolean;
  /** Gives it something to lose, if a create alone does not. */
  putToUse?(sim: Simulator, name: string): void;

  /** For kinds that run machines, which auto scaling can add to. */
  capacity?: {
    /** The input that holds the size. */
    input: string;
    scale(sim: Simulator, name: string, size: number): void;
    /** Machines of this version never come into service. Returns a function that repairs that. */
    breakVersion(sim: Simulator, version: number): () => void;
  };
}
