import { isPlainObject, leavesOf, UNKNOWN, valueAt, type Path, type Properties } from "../../shared/values";
import type { Declaration } from "../../shared/protocol";
import { groupBy } from "../collections";
import { asWholeWords, literally } from "./patterns";

export const MASK = "[secret]";

// One list for the whole run: AWS can quote one resource's secret in another's error.
const known = new Set<string>();
let maskKnown: ((text: string) => string) | undefined;

/** A kind of value that a service repeats in pieces. */
export interface CompoundKind {
  /** What the value calls its subject, which an id may take over. Nothing, if it is of another kind. */
  namesIn(value: string): string[];
  /** Matches, in this message, the telling pieces of those values that are of this kind. */
  piecesOf(values: Iterable<string>, message: string): RegExp;
}

const compoundKinds: CompoundKind[] = [];

export function maskPiecesOf(kind: CompoundKind): void {
  compoundKinds.push(kind);
}

export function secretsIn(value: unknown, paths: readonly Path[]): string[] {
  return paths
    .flatMap((path) => leavesOf(valueAt(value, path)))
    .flatMap((leaf) => (typeof leaf === "string" || typeof leaf === "number" ? [String(leaf)] : []))
    .filter((text) => text.trim() !== "" && text !== UNKNOWN);
}

/** @param paths Where the value is secret. Default: all through. */
export function learnSecrets(value: unknown, paths: readonly Path[] = [[]]): void {
  const before = known.size;
  for (const secret of secretsIn(value, paths)) known.add(secret).add(JSON.stringify(secret).slice(1, -1));
  if (known.size > before) maskKnown = undefined;
}

export function redact(text: string): string {
  const maskPieces = (message: string, kind: CompoundKind) => {
    const pieces = kind.piecesOf(known, message);
    // Between the masks only, since a piece may be the mask's own word.
    const between = message.split(MASK).map((part) => part.replace(pieces, MASK));
    return between.join(MASK);
  };
  return compoundKinds.reduce(maskPieces, (maskKnown ??= masking([...known]))(text));
}

/**
 * Masks only these secrets. An id is used as well as shown, so another's secret that it happens to hold must not spoil it.
 * @param isMadeOfThem The id is known to be made of these properties, so a name that it shares with one came from there.
 */
export function redactId(id: string, properties: Properties, paths: readonly Path[], isMadeOfThem: boolean): string {
  if (paths.length === 0) return id;
  const secrets = secretsIn(properties, paths);
  const names = isMadeOfThem ? compoundKinds.flatMap((kind) => secrets.flatMap((secret) => kind.namesIn(secret))) : [];
  return masking([...secrets, ...names])(id);
}

function masking(secrets: string[]): (text: string) => string {
  const long = secrets.filter((secret) => secret.length > 3).sort((a, b) => b.length - a.length);
  // A very short secret is masked only as a whole word, or it would shred every message.
  const short = asWholeWords(secrets.filter((secret) => secret.length <= 3).map(literally), "[\\w-]");
  return (text) => long.reduce((masked, secret) => masked.replaceAll(secret, MASK), text).replace(short, MASK);
}

/** Where some values are old and some new, as after a failed update, what either declaration calls secret stays secret. */
export function withSecretsOf(former: Declaration | undefined, declaration: Declaration): Declaration {
  if (!former) return declaration;
  const paths = [...former.secrets, ...declaration.secrets];
  return {
    ...declaration,
    secrets: [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()],
    secretOutputs: [...new Set([...(former.secretOutputs ?? []), ...(declaration.secretOutputs ?? [])])],
  };
}

/** Pulumi's wire form of a secret. The engine honours it in any answer. */
const SECRET_SIGNATURE = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };

/**
 * Marks the secrets in an answer to the engine. Left to itself the engine copies the marks of the properties that it
 * sent, which miss whatever a failed update has kept from before.
 */
export function markSecrets(properties: Properties, { secrets, secretOutputs = [] }: Declaration): Properties {
  const mark = (value: unknown, paths: Path[]): unknown => {
    // A list is secret as a whole, since the service may hand it back in another order.
    if (!isPlainObject(value) || paths.some((path) => path.length === 0)) return { ...SECRET_SIGNATURE, value };
    const byKey = groupBy(paths, ([key]) => key);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => {
        const inside = byKey.get(key)?.map((path) => path.slice(1));
        return [key, inside ? mark(item, inside) : item];
      }),
    );
  };
  return mark(properties, [...secrets, ...secretOutputs.map((output) => [output])]) as Properties;
}
