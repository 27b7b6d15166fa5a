// Nested plain values, as inputs and outputs hold them. Both sides load this file, so it stays light.

/** A resource's inputs or outputs, by name. */
export type Properties = Record<string, unknown>;
export type Path = (string | number)[];

/** How the engine spells a value that is not known until `pulumi up` runs. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(withSortedKeys(value));
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isPlainObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}

/** Whether this is a map of values, and no list or instance of a class. */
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

/** A field that the value lacks is there as `undefined`, so spreading the result clears it. */
export function pick<Whole extends object, Field extends keyof Whole>(
  whole: Whole,
  fields: readonly Field[],
): Partial<Pick<Whole, Field>> {
  return Object.fromEntries(fields.map((field) => [field, whole[field]])) as Pick<Whole, Field>;
}

/** The value at a path, or `undefined` if the path leads nowhere. */
export function valueAt(value: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | undefined)?.[key], value);
}

/** Whether any part of a value is still unknown, as happens during a preview. */
export function hasUnknown(value: unknown): boolean {
  return Array.isArray(value) || isPlainObject(value) ? Object.values(value).some(hasUnknown) : value === UNKNOWN;
}
