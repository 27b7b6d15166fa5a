export type Selection = (name: string) => boolean;

/** Picks the names that start with one of the prefixes, or all names if there is none. */
export function selectionOf(prefixes: string[], names: string[]): Selection {
  const unknown = prefixes.find((prefix) => !names.some((name) => name.startsWith(prefix)));
  if (unknown) throw new Error(`No benchmark starts with "${unknown}". There are:\n  ${names.join("\n  ")}`);
  return (name) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix));
}
