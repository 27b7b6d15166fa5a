// Turns a template's text into values, forgiving what CloudFormation's own parser forgives. JSON is read as YAML,
// because JSON.parse would hide a repeated key and the difference between 3.10 and 3.1.
import {
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
  type ScalarEvent,
} from "js-yaml";
import { readUnquoted, Unquoted, type Mapping, type Value } from "./values";
import { withSameShape } from "./yaml-1-1";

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
const PASTED: [RegExp, string][] = [
  [/^```/m, "a Markdown code fence"],
  [/^[ \t]*\/[/*]/m, "a comment that neither JSON nor YAML allows"],
  [/(^ *|:)\u00a0/m, "a no-break space where a space belongs"],
  [/[:[{,] *[\u2018\u201c]/, "a typographic quote"],
];

/** YAML's own tags for what a node is anyway. */
const PLAIN_TAGS = ["", "!", "!!str", "!!seq", "!!map"];

/** Ends the reading early. */
class Unreadable extends Error {
  constructor(readonly parsed: Parsed) {
    super();
  }
}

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
    const isCertain = json ? json.errorAt !== undefined : CERTAIN.test(error.reason);
    return { [isCertain ? "fault" : "doubt"]: describe(error, text) };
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
  const events = eventsOf(text).values();
  let doubt: string | undefined;

  function* children(): Generator<Event> {
    for (let event = events.next().value; event && event.type !== EVENT_ID.POP; event = events.next().value)
      yield event;
  }

  const read = (event: Event | undefined, depth: number): Value => {
    if (depth > MAX_DEPTH) throw new Unreadable({ fault: TOO_DEEP });
    if (event?.type === EVENT_ID.ALIAS) {
      // A few lines of aliases can stand for gigabytes.
      const at = position(text, event.anchorStart - 1);
      throw new Unreadable({ doubt: `has an alias, which CloudFormation may refuse, at ${at}` });
    }
    if (!event || !("tagStart" in event)) return null;
    const tag = text.slice(event.tagStart, event.tagEnd);
    let value: Value;
    if (event.type === EVENT_ID.SCALAR) {
      // Under a tag a scalar stays as it was written: `!Base64 010` encodes "010".
      const written = scalarText(text, event);
      if (tag === "" ? event.style === SCALAR_STYLE.PLAIN : /^!!(bool|int)$/.test(tag)) return readUnquoted(written);
      value = written;
    } else if (event.type === EVENT_ID.SEQUENCE) value = Array.from(children(), (item) => read(item, depth + 1));
    else value = readMapping(depth + 1);
    return PLAIN_TAGS.includes(tag) ? value : Object.fromEntries([entry(longForm(tag), value)]);
  };

  const readMapping = (depth: number): Mapping => {
    const entries = new Map<string, Value>();
    for (const event of children()) {
      const key = read(event, depth);
      if (event.type !== EVENT_ID.SCALAR || !(typeof key === "string" || key === null || key instanceof Unquoted)) {
        throw new Unreadable({ doubt: "has a mapping as a key, as {{resolve:...}} does without quotes" });
      }
      const name = key instanceof Unquoted ? key.asKey : String(key);
      if (entries.has(name)) doubt ??= `has a key given twice at ${position(text, event.valueStart)}`;
      entries.set(...entry(name, read(events.next().value, depth)));
    }
    return Object.fromEntries(entries);
  };

  // The first event opens the document.
  const [value = null] = Array.from(events.next().done ? [] : children(), (event) => read(event, 0));
  if (events.next().done) return { value, doubt };
  const start = [...text.matchAll(/^(---|\.\.\.)(?!\S)/gm)].at(-1)?.index ?? 0;
  return { doubt: `has a second YAML document at ${position(text, start)}` };
}

function eventsOf(text: string): Event[] {
  // The parser counts levels a little differently, and `parseYaml` keeps the exact limit.
  const options = { maxDepth: MAX_DEPTH + 10 };
  try {
    return parseEvents(text, options);
  } catch {
    return parseEvents(withSameShape(text), options);
  }
}

function scalarText(text: string, event: ScalarEvent): string {
  // `fast` says that there is no line break to fold, which `withSameShape` may have hidden.
  const value = getScalarValue(text, { ...event, fast: false });
  // The parser ends a `|` block with a newline even where the text ends without one.
  return event.valueEnd === text.length && !text.endsWith("\n") ? value.replace(/\n$/, "") : value;
}

function entry(key: string, value: Value): [string, Value] {
  return [key, key === "Fn::GetAtt" && typeof value === "string" ? splitAttribute(value) : value];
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
  const hints = PASTED.filter(([pattern]) => pattern.test(text)).map(
    ([pattern, what]) => ` (there is ${what} at ${position(text, text.search(pattern))})`,
  );
  return `has a syntax error at ${position(text, mark?.position ?? 0)}: ${cause}${hints.join("")}`;
}
