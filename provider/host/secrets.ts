import { leavesOf, mapLeaves, UNKNOWN, valueAt, type Path, type Properties } from "../wire";

const MASK = "[secret]";

// One list for the whole run: AWS can quote one resource's secret in another's error.
const known = new Set<string>();
let pattern: RegExp | undefined;

function secretsIn(properties: Properties, paths: readonly Path[]): string[] {
  return paths
    .flatMap((path) => leavesOf(valueAt(properties, path)))
    .flatMap((leaf) => (typeof leaf === "string" || typeof leaf === "number" ? [String(leaf)] : []))
    .filter((text) => text.trim() !== "" && text !== UNKNOWN);
}

export function learnSecrets(properties: Properties, paths: readonly Path[]): void {
  const before = known.size;
  for (const secret of secretsIn(properties, paths)) known.add(secret).add(JSON.stringify(secret).slice(1, -1));
  if (known.size > before) pattern = undefined;
}

export function redact(text: string): string {
  let masked = text;
  // A very short secret is masked only as a whole word, or it would shred every message.
  const bySize = [...known].sort((a, b) => b.length - a.length);
  for (const secret of bySize) if (secret.length > 3) masked = masked.replaceAll(secret, MASK);
  pattern ??= wholeWords(bySize.filter((secret) => secret.length <= 3));
  return masked.replace(pattern, MASK);
}

function wholeWords(words: string[]): RegExp {
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<![\\w-])(?:${escaped.join("|") || "(?!)"})(?![\\w-])`, "g");
}

interface Marked {
  properties: Properties;
  secrets: readonly Path[];
}

/**
 * The engine encrypts only what the new inputs mark. A secret of the old state that has lost its mark, and that a
 * failed update hands back, would be stored in the clear; the next update replaces the mask like any other value.
 */
export function maskFormerSecrets(state: Properties, old: Marked, current: Marked): Properties {
  const stillMarked = (path: Path) => current.secrets.some((mark) => mark.every((key, index) => path[index] === key));
  const unmarked = old.secrets.filter((path) => !stillMarked(path));
  const former = new Set<unknown>(secretsIn(old.properties, unmarked));
  for (const leaf of leavesOf(current.properties)) former.delete(leaf);
  return mapLeaves(state, (leaf) => (former.has(leaf) ? MASK : leaf)) as Properties;
}
