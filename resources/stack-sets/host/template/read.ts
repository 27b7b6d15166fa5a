// Reads a template far enough to check it and to compare it. What AWS is sent is always the user's own text.
import { isMap, isScalar, isSeq, LineCounter, parseDocument, type YAMLError, type YAMLMap } from "yaml";
import { remember } from "../../../../provider";

export interface Template {
  /** Equal for two texts only if they certainly mean the same. */
  meaning: string;
  /** A reason that CloudFormation is sure to refuse it. */
  fault?: string;
  /** A reason that it might. */
  doubt?: string;
  /** Each parameter's default, if it has one. Absent if the template could not be read that far. */
  parameters?: Map<string, string | undefined>;
  /** A macro may rewrite anything, parameters included. */
  hasTransform?: boolean;
}

const MAX_DEPTH = 200;
const TOO_DEEP = `is nested more than ${MAX_DEPTH} levels deep. Flatten it`;

/** Unquoted text that some version of YAML reads as other than a string. */
const MAYBE_NOT_TEXT = /^([-+]?\.?\d.*|[-+]?\.(inf|nan)|~|null|true|false|yes|no|on|off|y|n|<<|=|)$/is;

/** Errors that no YAML parser forgives. This one is stricter than CloudFormation's about the rest. */
const CERTAIN = ["TAB_AS_INDENT", "BLOCK_AS_IMPLICIT_KEY", "BAD_DQ_ESCAPE"];

/** What pasted text brings along, and a parser's message would not name. */
const STOWAWAYS: [RegExp, string][] = [
  [/^```/m, "a Markdown code fence"],
  [/^[ \t]*\/[/*]/m, "a comment that neither JSON nor YAML allows"],
  [/(^ *|:)\u00a0/m, "a no-break space where a space belongs"],
];

class TooDeep extends Error {}

const templates = new Map<string, Template>();

export function readTemplate(text: string): Template {
  return remember(templates, text, () => read(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")));
}

export function sameTemplate(a: string | undefined, b: string | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && readTemplate(a).meaning === readTemplate(b).meaning);
}

function read(text: string): Template {
  const asText = { meaning: `text ${text}` };
  if (text.includes("\0"))
    return { ...asText, fault: "has NUL characters, as UTF-16 read as UTF-8 does. Save it as UTF-8" };

  const lineCounter = new LineCounter();
  const position = (offset: number) => {
    const { line, col } = lineCounter.linePos(offset);
    return `line ${line}, column ${col}`;
  };
  // The failsafe schema keeps every scalar as it was written: 3.10 is not 3.1.
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter });
  const isJson = /^\s*\{/.test(text);
  const jsonErrorAt = isJson ? findJsonError(text) : undefined;
  const [error] = document.errors;
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) return { ...asText, fault: TOO_DEEP };
  if (error) {
    if (isJson && jsonErrorAt === undefined) return asText;
    const hints = STOWAWAYS.filter(([pattern]) => pattern.test(text)).map(
      ([pattern, what]) => ` (there is ${what} at ${position(text.search(pattern))})`,
    );
    const problem = `has a syntax error at ${position(error.pos[0])}: ${describe(error)}${hints.join("")}`;
    const isCertain = isJson || CERTAIN.includes(error.code) || error.message.includes("start at the same column");
    return { ...asText, [isCertain ? "fault" : "doubt"]: problem };
  }

  const root = document.contents;
  const hasTransform = isMap(root) && root.has("Transform");
  if (!isMap(root) || !(root.has("Resources") || hasTransform)) {
    return { ...asText, fault: "has no Resources section. Give the template itself, not its file name or a Buffer" };
  }
  const doubts: string[] = [];
  if (jsonErrorAt !== undefined)
    doubts.push(`is not valid JSON${jsonErrorAt < 0 ? "" : ` at ${position(jsonErrorAt)}`}`);
  if (text.includes("\uFFFD")) {
    doubts.push(`has a character that was not UTF-8 in its file, at ${position(text.indexOf("\uFFFD"))}`);
  }
  try {
    const doubt = (what: string, offset = 0) => void doubts.push(`has ${what} at ${position(offset)}`);
    const meaning = JSON.stringify(canonical(root, { keepOrder: hasTransform, depth: 0, doubt }));
    // A directive can change how everything after it is read.
    const isSure = doubts.length === 0 && !/^%/m.test(text);
    return { ...(isSure ? { meaning } : asText), doubt: doubts[0], parameters: parametersOf(root), hasTransform };
  } catch (cause) {
    if (cause instanceof TooDeep) return { ...asText, fault: TOO_DEEP };
    throw cause;
  }
}

/** The offset of a JSON syntax error, or -1 if the parser does not say. */
function findJsonError(text: string): number | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return Number(/at position (\d+)/.exec((error as Error).message)?.[1] ?? -1);
  }
}

/** Without the text that the parser may quote, which could be secret. */
function describe({ code, message }: YAMLError): string {
  return code === "MULTIPLE_DOCS" ? "a second YAML document starts here" : message.replace(/: ".*$/s, "");
}

interface Walk {
  /** A macro can see the order of keys. */
  keepOrder: boolean;
  depth: number;
  doubt(what: string, offset?: number): void;
}

function canonical(node: unknown, outer: Walk): unknown {
  if (outer.depth > MAX_DEPTH) throw new TooDeep();
  const walk = { ...outer, depth: outer.depth + 1 };
  if (!isMap(node) && !isSeq(node) && !isScalar(node)) {
    if (node) walk.doubt("an alias, which CloudFormation may refuse,", (node as { range?: number[] }).range?.[0]);
    return null;
  }
  let value: unknown;
  if (isScalar(node)) {
    const text = textOf(node);
    value = node.type === "PLAIN" && MAYBE_NOT_TEXT.test(text) ? { unquoted: text } : text;
  } else value = isSeq(node) ? node.items.map((item) => canonical(item, walk)) : { entries: entriesOf(node, walk) };

  if (node.tag === undefined) return value;
  const name = /^!(\w+)$/.exec(node.tag)?.[1];
  if (name === undefined) return { tag: node.tag, value };
  return { entries: [[JSON.stringify(name === "Ref" || name === "Condition" ? name : `Fn::${name}`), value]] };
}

function entriesOf(map: YAMLMap, walk: Walk): [string, unknown][] {
  const entries = new Map<string, unknown>();
  for (const { key, value } of map.items) {
    const name = JSON.stringify(canonical(key, walk));
    if (entries.has(name)) walk.doubt("a key given twice", isScalar(key) ? key.range?.[0] : undefined);
    entries.set(name, canonical(value, walk));
  }
  return walk.keepOrder ? [...entries] : [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}

function parametersOf(root: YAMLMap): Template["parameters"] {
  const section = root.get("Parameters", true) as unknown;
  if (!isMap(section)) return section === undefined || isScalar(section) ? new Map() : undefined;
  const parameters = new Map<string, string | undefined>();
  for (const { key, value } of section.items) {
    // Through an alias or a merge, a default could be anywhere.
    if (!isScalar(key) || !isMap(value) || key.value === "<<" || value.has("<<")) return undefined;
    parameters.set(textOf(key), value.has("Default") ? textOf(value.get("Default", true)) : undefined);
  }
  return parameters;
}

function textOf(node: unknown): string {
  return isScalar(node) && typeof node.value === "string" ? node.value : "";
}
