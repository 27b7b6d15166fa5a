import { isPlainObject, type Properties } from "../../shared/values";

const SEGMENT = /\["((?:[^"\\]|\\.)*)"\]|\[([^\]]*)\]|([^.[]+)/g;

/**
 * Keeps the saved value at each `ignoreChanges` path. The engine does the same with its own copy of the old inputs,
 * but that copy is the program's, not the live one, after an import or a failed update.
 */
export function keepIgnored(inputs: Properties, saved: Properties, paths: readonly string[] = []): Properties {
  return paths.reduce((kept, path) => graft(kept, saved, segmentsOf(path)) as Properties, inputs);
}

export function isIgnored(field: string, paths: readonly string[] = []): boolean {
  return paths.some((path) => [field, "*"].includes(segmentsOf(path)[0] ?? ""));
}

function segmentsOf(path: string): string[] {
  return [...path.matchAll(SEGMENT)].map(
    ([, quoted, index, key]) => quoted?.replaceAll('\\"', '"') ?? index ?? key ?? "",
  );
}

function graft(target: unknown, source: unknown, [segment, ...rest]: string[]): unknown {
  if (segment === undefined) return source;
  if (Array.isArray(target) && Array.isArray(source)) {
    const chosen = (index: number) => index < source.length && (segment === "*" || segment === String(index));
    return target.map((item: unknown, index) => (chosen(index) ? graft(item, source[index], rest) : item));
  }
  const [into, from] = [target ?? {}, source ?? {}];
  if (!isPlainObject(into) || !isPlainObject(from)) return target;
  const result = { ...into };
  for (const key of segment === "*" ? Object.keys({ ...into, ...from }) : [segment]) {
    result[key] = graft(into[key], from[key], rest);
    if (result[key] === undefined) delete result[key];
  }
  return target === undefined && Object.keys(result).length === 0 ? undefined : result;
}
