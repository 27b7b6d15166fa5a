import { FAILSAFE_SCHEMA, load, Type, type YAMLException } from "js-yaml-4";
import { invalid } from "./input";

const TRUE = /^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^[-+]?(0b[01][01_]*|0[0-7_]*|[1-9][\d_]*|0x[\da-fA-F][\da-fA-F_]*)$/;
const FLOAT = /^[-+]?(\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]?\d+)?$/;

/** CloudFormation takes the dash of `[-, x]` as text, and js-yaml refuses it, so another character stands in for it. */
const LONE_DASH = /(?<=[[,]\s*)-(?=[,\]])/g;
const STAND_IN = "\uE000";

function integerText(text: string): string {
  const digits = text.replace(/^[-+]|_/g, "").replace(/^0(?=\d)/, "0o");
  return String(BigInt(digits) * (text.startsWith("-") ? -1n : 1n));
}

function floatText(text: string): string {
  const value = Number(text.replaceAll("_", ""));
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function scalar(name: string, pattern: RegExp, construct: (text: string) => unknown): Type {
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: "scalar",
    resolve: (text) => pattern.test(text ?? ""),
    construct,
  });
}

const SHORT_FORMS = (["scalar", "sequence", "mapping"] as const).map(
  (kind) =>
    new Type("!", {
      kind,
      multi: true,
      construct: (value, tag) => ({ [tag === "!Ref" ? "Ref" : `Fn::${tag!.slice(1)}`]: value ?? "" }),
    }),
);

/** Reads JSON or YAML 1.1, less its dates. Every scalar but null comes out as text, which is what parameter values are. */
export function readTemplateText(body: string, numbersKeepSpelling = false): any {
  const schema = FAILSAFE_SCHEMA.extend({
    implicit: [
      scalar("null", /^(~|null|Null|NULL|)$/, () => null),
      scalar("bool", new RegExp(`${TRUE.source}|${FALSE.source}`), (text) => String(TRUE.test(text))),
      scalar("int", INTEGER, numbersKeepSpelling ? String : integerText),
      scalar("float", FLOAT, numbersKeepSpelling ? String : floatText),
    ],
    explicit: SHORT_FORMS,
  });
  try {
    const content = load(body.replace(LONE_DASH, STAND_IN), { schema, json: true });
    return JSON.parse(JSON.stringify(content ?? {}).replaceAll(STAND_IN, "-"));
  } catch (error) {
    const { line = 0, column = 0 } = (error as YAMLException).mark ?? {};
    const format = body.trimStart().startsWith("{") ? "JSON" : "YAML";
    throw invalid(`Template format error: ${format} not well-formed. (line ${line + 1}, column ${column + 1})`);
  }
}
