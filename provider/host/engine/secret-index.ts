import { standsAsName } from "./arns";
import { partsOf, SHORTEST_PART, type Part } from "./secret-parts";

/** A place in a text where a secret, or a part of one, stands. */
export interface Match {
  start: number;
  end: number;
  counts: Part["counts"];
  /** The secrets that have this part. */
  secrets: ReadonlySet<string>;
}

const SHORT_LENGTHS = Array.from({ length: SHORTEST_PART - 1 }, (_, index) => index + 1);
/** How much of the text around a match is needed to tell whether it stands as a name. */
const CONTEXT = 16;

/** Finds secrets in a text by looking up each position, so a search does not take longer as secrets are added. */
export class SecretIndex {
  private readonly secrets = new Set<string>();
  private readonly parts = new Map<string, Map<Part["counts"], Set<string>>>();
  private readonly lengthsByPrefix = new Map<string, Set<number>>();

  add(secret: string): void {
    if (this.secrets.has(secret)) return;
    this.secrets.add(secret);
    for (const { text, counts } of partsOf(secret)) {
      const uses = this.parts.getOrInsertComputed(text, () => new Map<Part["counts"], Set<string>>());
      uses.getOrInsertComputed(counts, () => new Set()).add(secret);
      this.lengthsByPrefix.getOrInsertComputed(text.slice(0, SHORTEST_PART), () => new Set()).add(text.length);
    }
  }

  /** In the order in which they start. They may overlap. */
  find(text: string): Match[] {
    const matches: Match[] = [];
    for (let start = 0; start < text.length && this.secrets.size > 0; start++) {
      const lengths = this.lengthsByPrefix.get(text.slice(start, start + SHORTEST_PART)) ?? [];
      for (const length of [...SHORT_LENGTHS, ...lengths]) {
        const end = start + length;
        if (end > text.length) continue;
        for (const [counts, secrets] of this.parts.get(text.slice(start, end)) ?? []) {
          if (countsAt(counts, text, start, end)) matches.push({ start, end, counts, secrets });
        }
      }
    }
    return matches;
  }
}

function countsAt(counts: Part["counts"], text: string, start: number, end: number): boolean {
  if (counts === "anywhere") return true;
  // A hyphen ends a word, since a set's stacks are named StackSet-<name>-<uuid>.
  const inWord = counts === "lone word" ? /[\w-]/ : /[a-zA-Z\d]/;
  if (inWord.test(text.charAt(start - 1) + text.charAt(end))) return false;
  return (
    counts !== "name" || standsAsName(text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT))
  );
}
