// Turns a template's text into values, forgiving what CloudFormation's own parser forgives. JSON is read as YAML,
// because JSON.parse would hide a repeated key and the difference between 3.10 and 3.1.
import { FAILSAFE_SCHEMA, loadAll, Type, YAMLException, type LoadOptions, type State } from "js-yaml-4";
import { readUnquoted, Unquoted, type Mapping, type Value } from "./values";

const MAX_DEPTH = 200;

export interface Parsed {
  /** Absent if the text could not be read. */
  value?: Value;
  /** A reason that CloudFormation is sure to refuse it. */
  fault?: string;
  /** A reason that it might, or might read it otherwise. */
  doubt?: string;
}

const TOO_DEEP = `is nested more than ${MAX_DEPTH} levels deep. Flatten it`;

/** Errors that no YAML parser forgives. CloudFormation's may be more lenient about the rest. */
const CERTAIN = /^(tab characters|bad indentation|unknown escape|unexpected end of the stream)/;

/** What pasted text brings along, and a parser's message would not name. */
const STOWAWAYS: [RegExp, string][] = [
  [/^```/m, "a Markdown code fence"],
  [/^[ \t]*\/[/*]/m, "a comment that neither JSON nor YAML allows"],
  [/(^ *|:)\u00a0/m, "a no-break space where a space belongs"],
  [/[:[{,] *[\u2018\u201c]/, "a typographic quote"],
];

// YAML 1.1 allows a bare dash in a flow list, as in `!Join [-, [a, b]]`, and the parser does not. So such a dash is
// swapped for a code point that Unicode keeps for internal use, and swapped back in every string.
const BARE_DASH = /-(?=[,\]}])(?<=[[,:]\s*-)/g;
const DASH_STAND_IN = "\uFDD0";

/** What stands between the parser and the next node, if that is an alias. */
const UP_TO_ALIAS = /(?:\s|#.*\n)*\*/y;

class Tagged {
  constructor(
    readonly tag: string,
    public value: unknown,
  ) {}
}

/** Ends the reading early. */
class Unreadable extends Error {
  constructor(readonly parsed: Parsed) {
    super();
  }
}

const schema = FAILSAFE_SCHEMA.extend({
  implicit: [new Type("unquoted", { kind: "scalar", construct: readUnquoted })],
  explicit: (["scalar", "sequence", "mapping"] as const).map(
    (kind) =>
      new Type("", {
        kind,
        multi: true,
        // Under a tag a scalar stays as it was written: `!Base64 010` encodes "010".
        construct: (value: unknown, tag = "") =>
          new Tagged(tag, value instanceof Unquoted ? value.written : (value ?? "")),
      }),
  ),
});

/** @param text With LF line endings and no byte-order mark. */
export function parse(text: string): Parsed {
  const json = /^\s*\{/.test(text) ? parseJson(text) : undefined;
  try {
    const parsed = parseYaml(text);
    if (json?.errorAt === undefined) return parsed;
    return { ...parsed, doubt: `is not valid JSON${json.errorAt < 0 ? "" : ` at ${position(text, json.errorAt)}`}` };
  } catch (error) {
    if (error instanceof Unreadable) return error.parsed;
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.startsWith("nesting exceeded")) return { fault: TOO_DEEP };
    // Valid JSON that is not YAML, such as a colon on the line after its key.
    if (json && json.errorAt === undefined) return {};
    return { [json || CERTAIN.test(error.reason) ? "fault" : "doubt"]: describe(error, text) };
  }
}

/** "line 3, column 7" */
export function position(text: string, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** `errorAt` is -1 if the parser does not say where. */
function parseJson(text: string): { errorAt?: number } {
  try {
    JSON.parse(text);
    return {};
  } catch (error) {
    return { errorAt: Number(/at position (\d+)/.exec((error as Error).message)?.[1] ?? -1) };
  }
}

function parseYaml(text: string): Parsed {
  try {
    return { value: load(text, false) };
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== "duplicated mapping key") throw error;
    return { value: load(text, true), doubt: `has a key given twice at ${position(text, error.mark.position)}` };
  }
}

function load(text: string, allowRepeatedKeys: boolean): Value {
  const swapsDashes = !/\uFDD0|\\(u|U0000)fdd0/i.test(text);
  const options: LoadOptions & { maxDepth: number } = {
    schema,
    json: allowRepeatedKeys,
    // The parser counts a little differently. `toValue` keeps the exact limit.
    maxDepth: MAX_DEPTH + 10,
    listener: (event, state) => (event === "open" ? stopAtAlias(state, text) : dropAddedNewline(state, text)),
  };
  const [document, ...others] = loadAll(swapsDashes ? text.replace(BARE_DASH, DASH_STAND_IN) : text, null, options);
  if (others.length > 0) {
    const start = [...text.matchAll(/^(---|\.\.\.)(?!\S)/gm)].at(-1)?.index ?? 0;
    throw new Unreadable({ doubt: `has a second YAML document at ${position(text, start)}` });
  }
  return toValue(document ?? null, (string) => (swapsDashes ? string.replaceAll(DASH_STAND_IN, "-") : string), 0);
}

/** CloudFormation does not support aliases, and a few lines of them can stand for gigabytes. */
function stopAtAlias(state: State, text: string): void {
  UP_TO_ALIAS.lastIndex = state.position;
  if (!UP_TO_ALIAS.test(text)) return;
  const at = position(text, UP_TO_ALIAS.lastIndex - 1);
  throw new Unreadable({ doubt: `has an alias, which CloudFormation may refuse, at ${at}` });
}

/** The parser adds a newline to a text that ends without one, and it shows in a `|` block that runs to the end. */
function dropAddedNewline(state: State, text: string): void {
  if (state.kind !== "scalar" || state.position <= text.length) return;
  const lastLineIsBlank = (lines: string) => lines.slice(lines.lastIndexOf("\n") + 1).trim() === "";
  const mend = (value: unknown) =>
    typeof value === "string" && value.endsWith("\n") && lastLineIsBlank(value.slice(0, -1)) === lastLineIsBlank(text)
      ? value.slice(0, -1)
      : value;
  if (state.result instanceof Tagged) state.result.value = mend(state.result.value);
  else state.result = mend(state.result);
}

function toValue(node: unknown, restore: (text: string) => string, depth: number): Value {
  if (depth > MAX_DEPTH) throw new Unreadable({ fault: TOO_DEEP });
  if (typeof node === "string") return restore(node);
  if (node === null || node instanceof Unquoted) return node;
  if (Array.isArray(node)) return node.map((item) => toValue(item, restore, depth + 1));
  const entries =
    node instanceof Tagged ? [[longForm(node.tag), node.value] as const] : Object.entries(node as Mapping);
  return Object.fromEntries(
    entries.map(([key, item]) => {
      // How the parser spells a mapping that is used as a key.
      if (key.includes("[object Object]")) {
        throw new Unreadable({ doubt: "has a mapping as a key, as {{resolve:...}} does without quotes" });
      }
      const value = toValue(item, restore, depth + 1);
      return [restore(key), key === "Fn::GetAtt" && typeof value === "string" ? splitAttribute(value) : value];
    }),
  );
}

function longForm(tag: string): string {
  if (tag === "!Ref" || tag === "!Condition") return tag.slice(1);
  return /^!\w+$/.test(tag) ? `Fn::${tag.slice(1)}` : `!<${tag}>`;
}

/** "Db.Endpoint.Port" is the attribute "Endpoint.Port" of "Db". */
export function splitAttribute(text: string): string[] | string {
  const dot = text.indexOf(".");
  return dot < 0 ? text : [text.slice(0, dot), text.slice(dot + 1)];
}

function describe({ reason, mark }: YAMLException, text: string): string {
  // The parser may quote the template, which could be secret.
  const cause = reason.replace(/( "| !<|: ).*$/s, "");
  const hints = STOWAWAYS.filter(([pattern]) => pattern.test(text)).map(
    ([pattern, what]) => ` (there is ${what} at ${position(text, text.search(pattern))})`,
  );
  return `has a syntax error at ${position(text, mark.position)}: ${cause}${hints.join("")}`;
}
