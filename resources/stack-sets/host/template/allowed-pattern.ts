// Matches a parameter's AllowedPattern, which is a Java regular expression, where JavaScript is sure to agree.
import { createContext, Script } from "node:vm";

/** A pattern can take years to fail on a short value, so all the matches of one check share this much time. */
export const PATTERN_TIME_MS = 500;

/** The escapes that mean the same in both languages. */
const SHARED_ESCAPE = /^\\([dDwWsSbBtnrf]|u[\da-fA-F]{4}|x[\da-fA-F]{2}|[pP]\{[LMNPSZC][a-z]?\})$/;
const ESCAPE = /\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[pP]\{\w+\}|.)/gs;
/** Java has classes within classes, and lets one begin with its closing bracket. */
const JAVA_CLASS = /&&|\[\^?\]|\[[^[\]]*\[/;

const match = new Script("new RegExp(source, flags).test(value)");
let context: object | undefined;

/** Undefined if only AWS can tell. */
export function matchesPattern(pattern: string, value: string, deadline: number): boolean | undefined {
  const source = translate(pattern);
  const timeout = Math.ceil(deadline - performance.now());
  // The two languages disagree on what ends a line and on what is a space.
  if (source === undefined || timeout <= 0 || /[^\S \t]|\x85/.test(value)) return undefined;
  const flags = /\\p/i.test(source) || /[^\0-\x7f]/.test(value) ? "u" : "";
  try {
    context = Object.assign(context ?? createContext(), { source: `^(?:${source})$`, flags, value });
    return match.runInContext(context, { timeout }) as boolean;
  } catch {
    // It ran out of time, or its syntax is Java's alone.
    return undefined;
  }
}

function translate(pattern: string): string | undefined {
  let isShared = true;
  const source = pattern.replace(ESCAPE, (escape, character: string) => {
    if (/^[ -/:-@[-`{-~]$/.test(character)) return `\\x${character.charCodeAt(0).toString(16)}`;
    isShared &&= SHARED_ESCAPE.test(escape);
    return escape;
  });
  return isShared && !JAVA_CLASS.test(source) ? source : undefined;
}
