// The texts by which a secret can show in a service's message.
// Pulumi marks a whole template as secret when one value in it is, and does not say which. So every value counts,
// except for the words that all templates and messages share.
import { namesInArn } from "./arns";

export interface Part {
  text: string;
  /**
   * Where the text counts as the secret. The more it looks like prose, the fewer the places.
   * A `word` has no letter or digit beside it, a `lone word` no hyphen either, and a `name` stands where AWS writes one.
   */
  counts: "anywhere" | "word" | "lone word" | "name";
}

export const SHORTEST_PART = 4;
/** A template may hold a policy as text, which may hold a script. */
const MAX_NESTING = 3;

const COMMON_WORDS = new Set(
  `true false null none default enabled disabled allow deny string number commadelimitedlist delete retain snapshot
  create update name type value tags account accounts region regions stack stacks stackset instance instances resource
  resources template parameter parameters role policy group fleet status error failed secret`.split(/\s+/),
);
/** A resource type or a pseudo parameter, a function, a region, and the versions of the template and policy formats. */
const AWS_VOCABULARY = /^(?:(?:AWS|Alexa|Fn)(?:::\w+)+|[a-z]{2}(?:-gov)?-[a-z]+-\d|2010-09-09|2012-10-17)$/;
const isPlainWord = (text: string) => /^[A-Z]?[a-z]+$|^[A-Z]+$/.test(text);

export function partsOf(secret: string): Part[] {
  if (secret.length < SHORTEST_PART) return [{ text: secret, counts: "lone word" }];
  const { values, keys } = contentsOf(secret);
  const pieces = new Set([...values].flatMap(piecesOf));
  // Logical ids and property names say where a failure is. They are keys, and values too wherever `Ref` names them.
  const isPublic = (text: string) =>
    keys.has(text) || COMMON_WORDS.has(text.toLowerCase()) || AWS_VOCABULARY.test(text);
  const telling = [...pieces].filter((piece) => piece.length >= SHORTEST_PART && !isPublic(piece));
  return [
    ...spellingsOf(secret).map((text): Part => ({ text, counts: "anywhere" })),
    ...telling.flatMap((piece) => {
      const counts = isPlainWord(piece) || /^\d+$/.test(piece) ? "word" : "anywhere";
      return spellingsOf(piece).map((text): Part => ({ text, counts }));
    }),
    ...[...pieces].flatMap(namesInArn).map((text): Part => ({ text, counts: isPlainWord(text) ? "name" : "word" })),
  ];
}

/** As services escape, encode or fold a value. */
function spellingsOf(text: string): string[] {
  const inJson = (raw: string) => JSON.stringify(raw).slice(1, -1);
  const bytes = Buffer.from(text);
  // By way of the bytes, because a lone surrogate cannot be URL-encoded.
  const encoded = [inJson(text), inJson(inJson(text)), encodeURIComponent(bytes.toString()), bytes.toString("base64")];
  return [...new Set([text, ...encoded, isPlainWord(text) ? text : text.toLowerCase()])];
}

/** A value, its text between the variables of `Fn::Sub`, and whatever in it does not read as prose. */
function piecesOf(value: string): string[] {
  const literals = value.split(/\$\{[^${}]*\}/);
  const tokens = literals.flatMap((literal) => literal.split(/[\s"'`,;=&?@()[\]{}<>]+/)).map(withoutPunctuation);
  return [
    value,
    ...literals.map(withoutPunctuation),
    ...tokens.filter((token) => !isPlainWord(token)),
    ...tokens.flatMap((token) => token.split(/[^a-z\d]+/i)).filter((word) => word.length >= 6 && /\d/.test(word)),
    // The value in `password=swordfish`, and the password in a URL.
    ...(value.match(/(?<==["']?)[^\s"'=;&,]+/g) ?? []),
    ...(/(?<=:\/\/[^\s:/@]{0,256}:)[^\s/@]+(?=@)/.exec(value) ?? []),
  ];
}

function withoutPunctuation(text: string): string {
  return /[\p{L}\d](?:.*[\p{L}\d])?/su.exec(text)?.[0] ?? "";
}

/** The values of a JSON or YAML document, and those of its keys that are identifiers. Other text is its own one value. */
function contentsOf(secret: string): { values: Set<string>; keys: Set<string> } {
  const [values, keys] = [new Set<string>(), new Set<string>()];
  const add = (text: string, depth: number) => {
    const document = depth < MAX_NESTING ? scalarsOf(text) : undefined;
    // Text within a document may be a script that only looks like YAML.
    if (depth > 0 || !document?.isValid) values.add(text);
    for (const { scalar, isKey } of document?.scalars ?? []) {
      if (isKey && /^[a-z][a-z\d]*$/i.test(scalar)) keys.add(scalar);
      else if (!values.has(scalar)) add(scalar, depth + 1);
    }
  };
  add(secret, 0);
  return { values, keys };
}

function scalarsOf(text: string) {
  if (!/^\s*[[{]|:\s|\n/.test(text)) return undefined;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs have no secret document
  const { parseDocument, isCollection, visit } = require("yaml") as typeof import("yaml");
  // The failsafe schema keeps a number as it was written. The check for unique keys takes quadratic time.
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  if (!isCollection(document.contents)) return undefined;
  const scalars: { scalar: string; isKey: boolean }[] = [];
  visit(document, {
    Scalar: (place, { source = "" }) => void scalars.push({ scalar: source, isKey: place === "key" }),
  });
  return { scalars, isValid: document.errors.length === 0 };
}
