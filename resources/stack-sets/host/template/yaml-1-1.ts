// CloudFormation reads YAML 1.1. The parser reads 1.2, and refuses things that real templates have: a bare dash in
// brackets, as in `!Join [-, [a, b]]`, brackets or quotes that continue to the left of their key, and a tab among them.

const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"?|'[^']*(?:''[^']*)*'?/.source;
const KEY = /(?:[!&]\S* +)*(?:(?:"[^"\n]*"|'[^'\n]*') *|[^\s"'[{#|>!&](?:(?! #).)*?):(?!\S)/.source;
const PLAIN_IN_BRACKETS = /[^\s,[\]{}:](?:[^,[\]{}:#]|:(?![\s,[\]{}])|(?<!\s)#)*/.source;

/** What comes before a line's value: dashes, a key and tags. */
const LEAD = new RegExp(`((?: *[-?:](?!\\S))*)([ \\t]*)(${KEY})?(?:[ \\t]*[!&]\\S*)*[ \\t]*`, "y");
const TOKEN = new RegExp(`${QUOTED}|#.*|[!&][^\\s,[\\]{}]*|${PLAIN_IN_BRACKETS}|[^]`, "y");
const LINE = /[^\n]*\n?/y;

/**
 * A YAML 1.2 text with each node at the same offsets, so that the values can be read from the original.
 * Whatever is in brackets or quotes is put on one line, and a bare dash becomes a letter.
 */
export function withSameShape(text: string): string {
  const pieces: string[] = [];
  let offset = 0;
  const take = (pattern: RegExp, mask = (piece: string) => piece) => {
    pattern.lastIndex = offset;
    const match = pattern.exec(text) ?? [""];
    offset += match[0].length;
    pieces.push(mask(match[0]));
    return match;
  };
  const onOneLine = (token: string) =>
    token === "-" ? "x" : token.startsWith("#") ? " ".repeat(token.length) : token.replace(/[\n\t]/g, " ");
  const tabsOnlyInIndent = (lead: string) => lead.replace(/\S.*/, (rest) => rest.replaceAll("\t", " "));

  /** The column of the latest key or dash. */
  let parent = Infinity;
  while (offset < text.length) {
    const [, dashes = "", gap = "", key] = take(LEAD, tabsOnlyInIndent);
    if (key) parent = dashes.length + gap.length;
    else if (dashes) parent = dashes.length - 1;

    const first = text.charAt(offset);
    if (/["'[{]/.test(first)) {
      let depth = 0;
      do {
        const [token] = take(TOKEN, onOneLine);
        depth += token === "[" || token === "{" ? 1 : token === "]" || token === "}" ? -1 : 0;
      } while (depth > 0 && offset < text.length);
    }
    take(LINE);
    // Plain text and `|` blocks go on for as long as they are indented, and brackets mean nothing in them.
    if (/[^"'[{#\n]/.test(first)) while (offset < text.length && indentAt(text, offset) > parent) take(LINE);
  }
  return pieces.join("");
}

/** Infinite for a blank line. */
function indentAt(text: string, start: number): number {
  let end = start;
  while (text[end] === " ") end++;
  return text[end] === "\n" ? Infinity : end - start;
}
