import {
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  FAILSAFE_SCHEMA,
  load,
  mapTag,
  NOT_RESOLVED,
  type Schema,
  seqTag,
  YAMLException,
} from "js-yaml";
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

function scalar(name: string, pattern: RegExp, construct: (text: string) => unknown) {
  return defineScalarTag(`tag:yaml.org,2002:${name}`, {
    implicit: true,
    resolve: (text) => (pattern.test(text) ? construct(text) : NOT_RESOLVED),
    identify: () => false,
  });
}

const SHORT_FORMS =
  "And Base64 Cidr Condition Equals FindInMap GetAtt GetAZs If ImportValue Join Not Or Ref Select Split Sub Transform"
    .split(" ")
    .flatMap((name) => {
      const long = (value: unknown): any => ({ [name === "Ref" ? name : `Fn::${name}`]: value });
      return [
        defineScalarTag(`!${name}`, { resolve: long, identify: () => false }),
        defineSequenceTag(`!${name}`, { ...seqTag, finalize: long }),
        defineMappingTag(`!${name}`, { ...mapTag, finalize: long }),
      ];
    });

/** In YAML 1.1, brackets and quotes may continue at any indent. js-yaml is stricter, so each such line is moved right. */
function loadLeniently(text: string, schema: Schema): unknown {
  for (;;) {
    try {
      return load(text, { schema, json: true, maxDepth: 1000 });
    } catch (error) {
      if (!(error instanceof YAMLException) || error.reason !== "deficient indentation") throw error;
      const lines = text.split("\n");
      const { line } = error.mark!;
      if (lines[line].startsWith(" ".repeat(1000))) throw error;
      text = lines.with(line, " ".repeat(1000) + lines[line]).join("\n");
    }
  }
}

/** Reads JSON or YAML 1.1, less its dates. Every scalar but null comes out as text, which is what parameter values are. */
export function readTemplateText(body: string, numbersKeepSpelling = false): any {
  const schema = FAILSAFE_SCHEMA.withTags(
    scalar("null", /^(~|null|Null|NULL|)$/, () => null),
    scalar("bool", new RegExp(`${TRUE.source}|${FALSE.source}`), (text) => String(TRUE.test(text))),
    scalar("int", INTEGER, numbersKeepSpelling ? String : integerText),
    scalar("float", FLOAT, numbersKeepSpelling ? String : floatText),
    SHORT_FORMS,
  );
  try {
    const content = loadLeniently(body.replace(LONE_DASH, STAND_IN), schema);
    return JSON.parse(JSON.stringify(content ?? {}).replaceAll(STAND_IN, "-"));
  } catch (error) {
    const { line = 0, column = 0 } = (error as YAMLException).mark ?? {};
    const format = body.trimStart().startsWith("{") ? "JSON" : "YAML";
    throw invalid(`Template format error: ${format} not well-formed. (line ${line + 1}, column ${column + 1})`);
  }
}
