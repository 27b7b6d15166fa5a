import { isPlainObject, leavesOf, UNKNOWN, valueAt, type Path, type Properties } from "../../shared/values";
import type { Declaration } from "../../shared/protocol";
import { namesInArn } from "./arns";
import { groupBy } from "../collections";
import { SecretIndex, type Match } from "./secret-index";

export const MASK = "[secret]";

// One for the whole run: AWS can quote one resource's secret in another's error.
const known = new SecretIndex();

export function secretsIn(value: unknown, paths: readonly Path[]): string[] {
  return paths
    .flatMap((path) => leavesOf(valueAt(value, path)))
    .flatMap((leaf) => (typeof leaf === "string" || typeof leaf === "number" ? [String(leaf)] : []))
    .filter((text) => text.trim() !== "" && text !== UNKNOWN);
}

/** @param paths Where the value is secret. Default: all through. */
export function learnSecrets(value: unknown, paths: readonly Path[] = [[]]): void {
  for (const secret of secretsIn(value, paths)) known.add(secret);
}

/** Masks every secret that the run has seen, and its parts. */
export function redact(text: string): string {
  return masked(text, secretsFoundIn(text));
}

/**
 * Masks values and their parts, where they may be secrets of a resource that the run has not seen yet.
 * @param masks What to show in place of each value.
 */
export function maskValues(text: string, masks: ReadonlyMap<string, string>): string {
  const index = new SecretIndex();
  for (const value of masks.keys()) index.add(value);
  return masked(text, index.find(text), ({ secrets: [value = ""] }) => masks.get(value) ?? MASK);
}

/** Leaves out what lies within a mask, since a secret may hold the mask's own word. */
function secretsFoundIn(text: string): Match[] {
  const isInMask = ({ start, end }: Match) =>
    text.slice(Math.max(0, end - MASK.length), start + MASK.length).includes(MASK);
  return known.find(text).filter((match) => !isInMask(match));
}

/** Matches that overlap become one mask. */
function masked(text: string, matches: readonly Match[], maskFor: (match: Match) => string = () => MASK): string {
  let [result, copiedTo] = ["", 0];
  for (const match of matches) {
    const { start, end } = match;
    if (start >= copiedTo) result += text.slice(copiedTo, start) + maskFor(match);
    copiedTo = Math.max(copiedTo, end);
  }
  return result + text.slice(copiedTo);
}

function isOneOf(secrets: readonly string[]): (match: Match) => boolean {
  for (const secret of secrets) known.add(secret);
  return (match) => secrets.some((secret) => match.secrets.has(secret));
}

/**
 * Masks only these secrets. An id is used as well as shown, so another's secret that it happens to hold must not spoil
 * it, and nor must a word or an account id that it shares with a secret document.
 * @param isMadeOfThem The id is known to be made of these properties, so a name that it shares with one came from there.
 */
export function redactId(id: string, properties: Properties, paths: readonly Path[], isMadeOfThem: boolean): string {
  if (paths.length === 0) return id;
  const secrets = secretsIn(properties, paths);
  const isOwn = isOneOf(secrets);
  const ofNames = new SecretIndex();
  if (isMadeOfThem) for (const name of secrets.flatMap(namesInArn)) ofNames.add(name);
  const matches = known.find(id).filter((match) => isOwn(match) && match.counts !== "word" && match.counts !== "name");
  return masked(
    id,
    [...matches, ...ofNames.find(id)].sort((a, b) => a.start - b.start),
  );
}

/**
 * The outputs in which the service has repeated a secret input or a part of one, such as a stack's output that shows a
 * value of a secret template. A text that state holds in the clear anyway does not count.
 * @param alsoPublic What state holds in the clear besides the other inputs.
 */
export function outputsWithSecrets(
  inputs: Properties,
  outputs: object,
  paths: readonly Path[],
  alsoPublic?: unknown,
): string[] {
  if (paths.length === 0) return [];
  const secrets = secretsIn(inputs, paths);
  const isOwn = isOneOf(secrets);
  const ownPartsIn = (value: unknown) =>
    secretsIn(value, [[]]).flatMap((text) =>
      secretsFoundIn(text)
        .filter(isOwn)
        .map(({ start, end }) => text.slice(start, end)),
    );
  const secretFields = new Set(paths.map(([field]) => field));
  const plainInputs = Object.entries(inputs).flatMap(([field, value]) => (secretFields.has(field) ? [] : [value]));
  const isPublic = new Set(ownPartsIn([plainInputs, alsoPublic]));
  return Object.entries(outputs).flatMap(([name, value]) =>
    !secretFields.has(name) && ownPartsIn(value).some((part) => !isPublic.has(part)) ? name : [],
  );
}

/** Declares secret the inputs that `check` has filled in from secret ones, such as a name made of a secret prefix. */
export function withDerivedSecrets(declaration: Declaration, given: Properties, checked: Properties): Declaration {
  const { secrets, secretOutputs = [] } = declaration;
  const added = Object.entries(checked).filter(([field]) => given[field] === undefined);
  const repeating = outputsWithSecrets(given, Object.fromEntries(added), secrets);
  const derived = added
    .map(([field]) => field)
    .filter((field) => repeating.includes(field) || secretOutputs.includes(field));
  return { ...declaration, secrets: [...secrets, ...derived.map((field) => [field])] };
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
  if (secrets.length + secretOutputs.length === 0) return properties;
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
