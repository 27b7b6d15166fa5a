// What the program and the provider process must agree on. Both sides load this file, so it stays light.

/** A resource's inputs or outputs, by name. */
export type Properties = Record<string, unknown>;
export type Path = (string | number)[];
export type Verb = "create" | "update" | "delete";

/** How the engine spells a value that is not known until `pulumi up` runs. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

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
  /** Set by `check` when the program gave no name. */
  nameGenerated?: boolean;
}

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    isPlainObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

/** One string, without the empty fields, because the engine pays for every value in state at every step of a run. */
export function pack(declaration: Declaration): string {
  const isEmpty = (value: unknown) => typeof value === "object" && Object.keys(value ?? {}).length === 0;
  return canonicalJson(Object.fromEntries(Object.entries(declaration).filter(([, value]) => !isEmpty(value))));
}

export function unpack(packed: unknown): Declaration {
  return { secrets: [], timeouts: {}, inheritedPreferences: [], ...JSON.parse(packed as string) } as Declaration;
}

export function isPlainObject(value: unknown): value is Properties {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Copies nested lists and maps, passing everything else through `replace`. */
export function mapLeaves(value: unknown, replace: (leaf: unknown, path: Path) => unknown, path: Path = []): unknown {
  if (Array.isArray(value)) return value.map((item, index) => mapLeaves(item, replace, [...path, index]));
  if (!isPlainObject(value)) return replace(value, path);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapLeaves(item, replace, [...path, key])]),
  );
}

export function leavesOf(value: unknown): unknown[] {
  return Array.isArray(value) || isPlainObject(value) ? Object.values(value).flatMap(leavesOf) : [value];
}

export function valueAt(value: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | undefined)?.[key], value);
}

/** Whether any part of a value is still unknown, as happens during a preview. */
export function hasUnknown(value: unknown): boolean {
  return leavesOf(value).includes(UNKNOWN);
}
