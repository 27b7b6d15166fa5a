import * as fc from "fast-check";
import YAML from "yaml";
import { isCopyOf, readTemplate, sameTemplate } from "../../../../resources/stack-sets/host/template/read";
import { damagedTemplates } from "./arbitraries";

const withValue = (value: string) => `Resources:\n  R:\n    Type: T\n    Properties:\n      V: ${value}\n`;
const withDefault = (value: string) => `Parameters:\n  P:\n    Default: ${value}\n${withValue("x")}`;
const valueIn = (text: string) => (readTemplate(text).content as any).Resources.R.Properties.V;

describe("a template's meaning", () => {
  const base =
    "AWSTemplateFormatVersion: 2010-09-09\nResources:\n  R:\n    Type: T\n    Properties:\n      A: !GetAtt X.Arn\n      B: |\n        one\n        two\n      C: [1, true, 10.0.0.0/16]\n";
  const Properties = { C: [1, true, "10.0.0.0/16"], B: "one\ntwo\n", A: { "Fn::GetAtt": ["X", "Arn"] } };
  const asObject = { Resources: { R: { Properties, Type: "T" } }, AWSTemplateFormatVersion: "2010-09-09" };

  test.each([
    ["CRLF", base.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\uFEFF${base}`],
    ["no final newline", base.trimEnd()],
    ["comments and markers", `---\n# Baseline * 2\n${base.replace("Type: T", "Type: 'T'  # kind")}\n\n...\n`],
    ["wider indents", base.replace(/^ +/gm, (indent) => indent + indent)],
    ["compact JSON", JSON.stringify(asObject)],
    ["JSON with tabs and CRLF", `\uFEFF${JSON.stringify(asObject, null, "\t").replaceAll("\n", "\r\n")}`],
    ["YAML written by a library", YAML.stringify(asObject, { version: "1.1" })],
  ])("survives %s", (_, saved) => {
    expect(readTemplate(saved).doubt).toBeUndefined();
    expect(sameTemplate(base, saved)).toBe(true);
  });

  test.each([
    ["!GetAtt Db.Endpoint.Port", "!GetAtt [Db, Endpoint.Port]"],
    ["{ 'Fn::GetAtt': A.Arn }", "!GetAtt A.Arn"],
    ["!Ref X", "{ Ref: X }"],
    ["!GetAZs", "{ 'Fn::GetAZs': '' }"],
    ["2012-10-17", "'2012-10-17'"],
    ["10.0.0.0/16", "'10.0.0.0/16'"],
    ["1.2.3", "'1.2.3'"],
    ["7d", "'7d'"],
    ["y", "'y'"],
    ["Yes", "true"],
    ["~", ""],
    ["{ 80: a, true: b }", "{ '80': a, 'true': b }"],
    ["!Base64 012345670123", "{ 'Fn::Base64': '012345670123' }"],
    ["!Base64\n        012345670123", "{ 'Fn::Base64': '012345670123' }"],
    ["!!bool 'true'", "true"],
    ["!!str 010", "'010'"],
    ["!Join [-, [a, -]]", "!Join ['-', [a, '-']]"],
    ["[\n  a,\n  b\n]", "[a, b]"],
    ['"one\n  two"', "one two"],
    ["{ # it's [\na: 'b''\n\nc', d: e\nf,\ng: \"h\\\ni\"\n}", `{ a: "b'\\nc", d: e f, g: hi }`],
    ["\t[a,\tb]", "[a, b]"],
    ["\n      - |\n        [-,\n        \"\n      - it's\n        [\n      - [-]", `["[-,\\n\\"\\n", "it's [", ["-"]]`],
  ])("is the same for %j and %j", (one, other) => {
    expect(readTemplate(withValue(one))).toMatchObject({ doubt: undefined });
    expect(sameTemplate(withValue(one), withValue(other))).toBe(true);
  });

  test.each([
    ["!Ref X", "!Sub X"],
    ["!Ref X", "X"],
    ["3.10", "3.1"],
    ["012345678901", "12345678901"],
    ["012345670123", "'012345670123'"],
    ["!Base64 012345670123", "{ 'Fn::Base64': 012345670123 }"],
    ["{ 012345670123: a }", "{ '012345670123': a }"],
    ["1:30", "'1:30'"],
    ["1e3", "'1e3'"],
    ["'true'", "true"],
    ["'on'", "on"],
    ["''", ""],
    ["[a, b]", "[b, a]"],
    ["!!binary YQ==", "YQ=="],
    ["|\n        a", "|-\n        a"],
    ["{ a: 1, a: 2 }", "{ a: 3, a: 2 }"],
    ["[&x a, &y b, *x]", "[&x a, &y b, *y]"],
    ["{{resolve:ssm:a}}", "{{resolve:ssm:b}}"],
    ["{ __proto__: a }", "{ __proto__: b }"],
    ["[-]", "[x]"],
    ["['a\n\nb']", "['a\nb']"],
  ])("differs between %j and %j", (one, other) => {
    expect(sameTemplate(withValue(one), withValue(other))).toBe(false);
  });

  test.each([
    ["|\n        a", "a"],
    ["|\n        a\n", "a\n"],
    ["|\n        a\n    ", "a\n"],
    ["|\n        a\n    # end", "a\n"],
    ["|+\n        a\n    ", "a\n"],
    [">\n        a\n        b", "a b"],
    ['"a\\n"', "a\n"],
    ["!Sub |\n        a", { "Fn::Sub": "a" }],
  ])("of a text that ends in %j is %j", (ending, value) => {
    expect(valueIn(withValue(ending).slice(0, -1))).toEqual(value);
  });

  test("keeps a dash that only looks like an item of a list", () => {
    expect(valueIn(withValue("|\n        [-, x]"))).toBe("[-, x]\n");
  });

  test("includes a parameter that nothing references, but not the quotes of its default", () => {
    expect(sameTemplate(withDefault("1"), withDefault("2"))).toBe(false);
    expect(sameTemplate(withDefault("1"), withDefault("'1'"))).toBe(true);
    expect(sameTemplate(withDefault("No"), withDefault("'No'"))).toBe(false);
  });

  test.each(["Transform: M\n", "Metadata: !Transform { Name: M }\n"])("includes key order under %j", (macro) => {
    expect(sameTemplate(macro + withValue("{ a: x, b: z }"), macro + withValue("{ b: z, a: x }"))).toBe(false);
  });
});

test.each([
  ["No", "false"],
  ["On", "true"],
  ["'No'", "No"],
  ["''", ""],
  ["30", "30"],
  ["3.10", "3.1"],
  ["012345670123", "1402433619"],
  ["2012-10-17", "2012-10-17"],
])("the default %s is %j", (written, text) => {
  expect(readTemplate(withDefault(written)).parameters).toEqual(new Map([["P", text]]));
});

test("AWS's copy may have gained a final newline and lost characters, and nothing else", () => {
  const sent = withValue("|\n        Malmö").trimEnd();
  expect([`${sent}\n`, `${sent.replace("ö", "?")}\n`].map((copy) => isCopyOf(copy, sent))).toEqual([true, true]);
  expect(isCopyOf(sent.replace("ö", "o"), sent)).toBe(false);
  expect(isCopyOf(sent, `${sent}\n`)).toBe(false);
  expect(isCopyOf(undefined, sent)).toBe(false);
});

test.each([
  ["over 1 MB", withValue("x".repeat(1024 * 1024)), /is 10486\d\d bytes, over AWS's limit of 1048576/],
  ["201 levels", withValue("[".repeat(198) + "]".repeat(198)), /nested more than 200 levels/],
  ["half a million levels", withValue("{".repeat(500_000)), /nested more than 200 levels/],
  ["an open quote", withValue("'x"), /syntax error at line \d, column \d+: unexpected end/],
  ["a stray indent", withValue("a\n       W: b"), /syntax error at line 6, column \d+: bad indentation/],
])("a template of %s is refused", (_, text, fault) => {
  expect(readTemplate(text).fault).toMatch(fault);
});

test("200 levels are read", () => {
  expect(readTemplate(withValue("[".repeat(197) + "]".repeat(197))).content).toBeDefined();
});

test.each([
  ["mappings as keys", withValue("{".repeat(26) + "}".repeat(26)), /a mapping as a key/],
  ["two documents", `${withValue("x")}---\n${withValue("y")}`, /a second YAML document at line 6/],
  [
    "aliases that double at each level",
    `Resources:\n  L0: &l0 x\n${Array.from({ length: 40 }, (_, n) => `  L${n + 1}: &l${n + 1} [*l${n}, *l${n}]\n`).join("")}`,
    /an alias.* line 3, column 12/,
  ],
])("a template with %s is in doubt", (_, text, doubt) => {
  expect(readTemplate(text).doubt).toMatch(doubt);
});

test("a syntax error quotes nothing of the template", () => {
  const { fault, doubt } = readTemplate(withValue("!hunter2!x y"));
  expect(fault ?? doubt).toMatch(/syntax error at line 5/);
  expect(fault ?? doubt).not.toContain("hunter2");
});

test("any text gives a template, a fault or a doubt", async () => {
  const isAnswered = (text: string) => {
    const { content, fault, doubt } = readTemplate(text);
    return (content ?? fault ?? doubt) !== undefined;
  };
  await fc.assert(fc.property(damagedTemplates, isAnswered), { seed: 1, numRuns: 1000 });
});

test("any JSON value means the same in each style of YAML", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab01 -:#,[]{}'\"!|.\n") });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.nat(),
      fc.boolean(),
      fc.array(tie("value"), { minLength: 1 }),
      fc.record({ a: tie("value"), b: tie("value") }),
    ),
  }));
  const style = fc.record({
    collectionStyle: fc.constantFrom("block", "flow"),
    defaultStringType: fc.constantFrom("QUOTE_SINGLE", "QUOTE_DOUBLE"),
    indentSeq: fc.boolean(),
  });
  await fc.assert(
    fc.property(value, style, (Resources, options) => {
      // The bare dash makes the reader take the whole text as YAML 1.1.
      const yaml = `Metadata: [-]\nResources:\n${YAML.stringify(Resources, options).replace(/^(?=.)/gm, "  ")}`;
      return sameTemplate(yaml, JSON.stringify({ Resources, Metadata: ["-"] }));
    }),
    { seed: 1, numRuns: 300 },
  );
});
