// The values that a template is made of. CloudFormation reads YAML 1.1, and then treats nearly every scalar as text.

/** A boolean or a number, written without quotes. */
export class Unquoted {
  constructor(
    readonly written: string,
    /** What CloudFormation makes of it: `No` is "false", `3.10` is "3.1" and `010` is "8". */
    readonly text: string,
  ) {}

  /** Whether `text` is beyond doubt. How AWS rounds and spells other numbers is not documented. */
  get isExact(): boolean {
    return this.text === "true" || this.text === "false" || /^(0|-?[1-9]\d*)$/.test(this.written);
  }

  /** Its name as the key of a mapping, which is that of the same word in quotes only if the two surely agree. */
  get asKey(): string {
    return this.isExact && this.text === this.written ? this.text : `${this.written} (unquoted)`;
  }
}

/** Functions are in their long form, as in JSON. */
export type Value = string | Unquoted | null | Value[] | Mapping;
export interface Mapping {
  [key: string]: Value;
}

const TRUE = /^(true|True|TRUE|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(false|False|FALSE|no|No|NO|off|Off|OFF)$/;
const NUMBER = /^[-+]?(0x[\da-fA-F_]+|0b[01_]+|0o[0-7_]+|(\d[\d_]*(:[0-5]?\d)*(\.[\d_]*)?|\.\d[\d_]*)([eE][-+]?\d+)?)$/;
const NOT_FINITE = /^[-+]?\.(inf|Inf|INF|nan|NaN|NAN)$/;

/** What a scalar without quotes stands for. Dates and addresses are text. */
export function readUnquoted(written: string): Value {
  if (/^(~|null|Null|NULL|)$/.test(written)) return null;
  if (TRUE.test(written)) return new Unquoted(written, "true");
  if (FALSE.test(written)) return new Unquoted(written, "false");
  return NUMBER.test(written) || NOT_FINITE.test(written) ? new Unquoted(written, spellNumber(written)) : written;
}

function spellNumber(written: string): string {
  if (/^0[0-7]{1,17}$/.test(written)) return String(parseInt(written, 8));
  if (/^-?\d+\.\d{1,20}$/.test(written)) return written.replace(/(\.\d+?)0+$/, "$1");
  return written;
}

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Unquoted);
}

/** A mapping's own entry. Keys are the user's, so "constructor" must find nothing. */
export function entryOf(mapping: Value | undefined, key: string): Value | undefined {
  return isMapping(mapping) && Object.hasOwn(mapping, key) ? mapping[key] : undefined;
}

export function entriesOf(mapping: Value | undefined): [string, Value][] {
  return isMapping(mapping) ? Object.entries(mapping) : [];
}

export function textOf(value: Value | undefined): string | undefined {
  return value instanceof Unquoted ? value.text : typeof value === "string" ? value : undefined;
}

/** Whether a key is used at any depth. */
export function hasKey(value: Value | undefined, matches: (key: string) => boolean): boolean {
  if (Array.isArray(value)) return value.some((item) => hasKey(item, matches));
  return entriesOf(value).some(([key, item]) => matches(key) || hasKey(item, matches));
}
