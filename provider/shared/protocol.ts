// What the program and the provider process must agree on. Both sides load this file, so it stays light.
import { canonicalJson, type Path, type Properties } from "./values";

export type Verb = "create" | "update" | "delete";

/** The engine's name for the `"<module>:<Class>"` of a dynamic resource. */
export function typeToken(type: string): string {
  return `pulumi-nodejs:dynamic/${type}`;
}

/** Whether a property, or a path that starts with it, is one that the package adds. */
export function isHidden(name: string): boolean {
  return name.startsWith("__");
}

/** What the class knows and the engine does not pass on. Travels, packed, as the input `__orderly`. */
export interface Declaration {
  urn: string;
  organization: string;
  /** Where the inputs hold secrets, which reach the provider process unmarked. */
  secrets: Path[];
  /** The outputs that may repeat those secrets. */
  secretOutputs?: string[];
  timeouts: Partial<Record<Verb, string>>;
  /** Preferences to fall back on, nearest first. */
  inheritedPreferences: unknown[];
  ignoreChanges?: string[];
  replaceOnChanges?: string[];
  deleteBeforeReplace?: boolean;
  importId?: string;
  /** Set by `check` when the program gave no name. */
  nameGenerated?: boolean;

  // The rest hold for one run only, so `check` takes them out.
  /** The engine's `--parallel`. */
  parallel?: number;
  isPreview?: boolean;
  /** Where the program lists what it declares. */
  claimsFile?: string;
  /** The outputs that no update can change, and the file in which `diff` is to leave them. */
  stableOutputs?: { names: readonly string[]; file: string };
}

/** The output `__state`, as JSON text. Inputs and outputs are stored under their own names, where the engine keeps them secret. */
export interface Bookkeeping {
  format: number;
  /** The id, where it holds a secret. The engine never encrypts ids, so it was given a masked one. */
  id?: string;
  /** Which properties are inputs. The rest are outputs. */
  inputs: string[];
  /** Inputs whose name an output has taken, and the hidden ones, which no program reads. */
  shadowed: Properties;
  notes?: unknown;
  place?: Record<string, string>;
  /** The last create or update failed part-way. */
  incomplete?: boolean;
  /** A digest of the inputs from before it. */
  lastGood?: string;
  /** The `context.owner` of that unfinished work. */
  owner?: string;
  /** Its `context.creator`. */
  creator?: string;
  /** Secrets that have left the inputs, while a failure may still quote them. */
  formerSecrets?: string[];
}

/** One string, without the empty fields, because the engine pays for every value in state at every step of a run. */
export function pack(declaration: Declaration): string {
  const isEmpty = (value: unknown) => typeof value === "object" && Object.keys(value ?? {}).length === 0;
  return canonicalJson(Object.fromEntries(Object.entries(declaration).filter(([, value]) => !isEmpty(value))));
}

export function unpack(packed: unknown): Declaration {
  return { secrets: [], timeouts: {}, inheritedPreferences: [], ...JSON.parse(packed as string) } as Declaration;
}
