// Reads a template far enough to check it and to compare it. What AWS is sent is always the user's own text.
import { parse, position } from "./parse";
import { entriesOf, entryOf, hasKey, isMapping, textOf, Unquoted, type Mapping, type Value } from "./values";

export interface Template {
  /** Equal for two texts only if they certainly mean the same. */
  meaning: string;
  /** A reason that CloudFormation is sure to refuse it. */
  fault?: string;
  /** A reason that it might. */
  doubt?: string;
  /** Its sections. Absent, like what follows, if it could not be read. */
  content?: Mapping;
  /** Each parameter's default, if it has one. */
  parameters?: Map<string, string | undefined>;
  /** A macro may rewrite anything, parameters included. */
  hasTransform?: boolean;
}

/** The most that CloudFormation takes, from S3. */
export const MAX_TEMPLATE_BYTES = 1024 * 1024;

/** A run reads the same few templates again and again, and a policy pack may read thousands once. */
const MOST_REMEMBERED = 32;
const recent = new Map<string, Template>();

/** Never throws: what is wrong with a text is its `fault` or its `doubt`. */
export function readTemplate(text: string): Template {
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_TEMPLATE_BYTES) {
    return { meaning: `text ${text}`, fault: `is ${bytes} bytes, over AWS's limit of ${MAX_TEMPLATE_BYTES}. Split it` };
  }
  const template = recent.get(text) ?? read(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
  recent.delete(text);
  recent.set(text, template);
  const [oldest = ""] = recent.keys();
  if (recent.size > MOST_REMEMBERED) recent.delete(oldest);
  return template;
}

export function sameTemplate(a: string | undefined, b: string | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && readTemplate(a).meaning === readTemplate(b).meaning);
}

/** Whether AWS's copy is the template that was sent. It may have gained a final newline, or lost characters. */
export function isCopyOf(copy: string | undefined, sent: string | undefined): boolean {
  if (copy === undefined || sent === undefined) return copy === sent;
  const original = sent.replace(/^\uFEFF/, "");
  return [original, inAscii(original)].some((form) => sameTemplate(copy, form) || sameTemplate(copy, `${form}\n`));
}

/** CloudFormation can hand a template back with "?" for each character outside ASCII. */
export function inAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/gu, "?");
}

function read(text: string): Template {
  const asText = { meaning: `text ${text}` };
  if (text.includes("\0"))
    return { ...asText, fault: "has NUL characters, as UTF-16 read as UTF-8 does. Save it as UTF-8" };

  const { value: content, fault, doubt = lostCharacter(text) } = parse(text);
  if (fault) return { ...asText, fault };
  if (content === undefined) return { ...asText, doubt };
  const hasTransform = entryOf(content, "Transform") !== undefined || hasKey(content, (key) => key === "Fn::Transform");
  if (!isMapping(content) || !(Object.hasOwn(content, "Resources") || hasTransform)) {
    return { ...asText, fault: "has no Resources section. Give the template itself, not its file name or a Buffer" };
  }
  // A directive can change how all after it is read, and YAML 1.1 has three more characters that end a line.
  const isSure = doubt === undefined && !/^%|[\x85\u2028\u2029]/m.test(text);
  const meaning = isSure ? meaningOf(content, hasTransform) : asText.meaning;
  return { meaning, doubt, content, parameters: defaultsOf(content), hasTransform };
}

function lostCharacter(text: string): string | undefined {
  const offset = text.indexOf("\uFFFD");
  return offset < 0 ? undefined : `has a character that was not UTF-8 in its file, at ${position(text, offset)}`;
}

/** A macro sees the template as JSON, with the order of its keys and the type of every scalar. */
function meaningOf(content: Mapping, hasTransform: boolean): string {
  const spell = (value: Value, isAllText: boolean): unknown => {
    if (value instanceof Unquoted) {
      if (!value.isExact) return { number: value.written };
      return isAllText ? value.text : { exactly: value.text };
    }
    if (Array.isArray(value)) return value.map((item) => spell(item, isAllText));
    if (!isMapping(value)) return value;
    const entries = entriesOf(value);
    if (!hasTransform) entries.sort(([a], [b]) => (a < b ? -1 : 1));
    // Elsewhere 80 and "80" can differ, as in an event pattern.
    const holdsOnlyText = (key: string) => value === content && key === "Parameters" && !hasTransform;
    return { entries: entries.map(([key, item]) => [key, spell(item, isAllText || holdsOnlyText(key))]) };
  };
  return JSON.stringify(spell(content, false));
}

function defaultsOf(content: Mapping): Template["parameters"] {
  const section = entryOf(content, "Parameters");
  if (Array.isArray(section)) return undefined;
  const defaults = new Map<string, string | undefined>();
  for (const [name, declaration] of entriesOf(section)) {
    // Through a merge or a macro, a default could be anywhere.
    if (name === "<<" || name === "Fn::Transform") return undefined;
    if (!isMapping(declaration) || Object.hasOwn(declaration, "<<")) return undefined;
    const fallback = entryOf(declaration, "Default");
    defaults.set(name, fallback === undefined ? undefined : (textOf(fallback) ?? ""));
  }
  return defaults;
}
