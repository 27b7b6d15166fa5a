// What the program and the provider process must agree on. Both sides load this file, so it stays light.
import { canonicalJson, type Path } from "./values";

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
  /** The engine's `--parallel`. */
  parallel?: number;
  /** The run is a preview. Like `parallel`, it never reaches state: `check` takes it out. */
  isPreview?: boolean;
  /** Set by `check` when the program gave no name. */
  nameGenerated?: boolean;
}

/** One string, without the empty fields, because the engine pays for every value in state at every step of a run. */
export function pack(declaration: Declaration): string {
  const isEmpty = (value: unknown) => typeof value === "object" && Object.keys(value ?? {}).length === 0;
  return canonicalJson(Object.fromEntries(Object.entries(declaration).filter(([, value]) => !isEmpty(value))));
}

export function unpack(packed: unknown): Declaration {
  return { secrets: [], timeouts: {}, inheritedPreferences: [], ...JSON.parse(packed as string) } as Declaration;
}
