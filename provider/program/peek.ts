import * as pulumi from "@pulumi/pulumi";
import { mapLeaves, UNKNOWN, type Path, type Properties } from "../shared/values";
import { valueWithUnknowns } from "./sdk";

export interface Peeked {
  value: unknown;
  secret: boolean;
}

export function isDeferred(value: unknown): boolean {
  return pulumi.Output.isInstance(value) || value instanceof Promise;
}

/** The SDK sends an instance of a class as its fields, so secrets must be looked for among those too. */
export function asPlainData(inputs: Properties): Properties {
  const { Resource, asset } = pulumi;
  const isOpaque = (value: object) =>
    // A Date or a Map has no fields to send, and is left for a class to refuse.
    Object.prototype.toString.call(value) !== "[object Object]" ||
    isDeferred(value) ||
    [Resource, asset.Asset, asset.Archive].some((Class) => Class.isInstance(value));
  return mapLeaves(inputs, (leaf) =>
    typeof leaf === "object" && leaf && !isOpaque(leaf) ? asPlainData({ ...leaf }) : leaf,
  ) as Properties;
}

/** Resolves an output as it is, without letting one unknown or secret part taint whatever is built from it. */
export async function peekOutput(output: pulumi.Output<unknown>): Promise<Peeked> {
  const value = await valueWithUnknowns(output);
  return {
    value: mapLeaves(value, (leaf) => (pulumi.isUnknown(leaf) ? UNKNOWN : leaf)),
    secret: await pulumi.isSecret(output),
  };
}

/** A set's outputs are peeked at by each of its instances. */
const peeked = new WeakMap<object, Promise<Peeked>>();

export function peek(input: unknown): Promise<Peeked> {
  const result = peeked.get(input as object) ?? peekOutput(pulumi.output(input));
  if (isDeferred(input)) peeked.set(input as object, result);
  return result;
}

/** An output's value, unknown or secret as it may be, without the resources that it depends on. */
export function detached(output: pulumi.Output<unknown>): pulumi.Output<unknown> {
  return pulumi.output(peek(output)).apply(({ value, secret }) => (secret ? pulumi.secret(value) : value));
}

/** An Output is secret as a whole. For those made by `partlySecret`, these are the keys that make it so. */
const secretKeys = new WeakMap<object, Promise<string[]>>();

export interface PartlySecret {
  value: unknown;
  secretKeys: string[];
}

/** An output that is encrypted whole, while only the values under its secret keys are masked in ids and messages. */
export function partlySecret(parts: Promise<PartlySecret>): pulumi.Output<unknown> {
  const output = pulumi
    .output(parts)
    .apply(({ value, secretKeys }) => (secretKeys.length ? pulumi.secret(value) : value));
  // The output reports the failure.
  secretKeys.set(
    output,
    parts.then(
      (resolved) => resolved.secretKeys,
      () => [],
    ),
  );
  return output;
}

/** The paths at which inputs hold secrets. */
export async function findSecrets(inputs: unknown): Promise<Path[]> {
  const candidates: Promise<Path[]>[] = [];
  mapLeaves(inputs, (leaf, path) => {
    if (!isDeferred(leaf)) return;
    const parts = secretKeys.get(leaf as object)?.then((keys) => keys.map((key) => [...path, key]));
    candidates.push(parts ?? peek(leaf).then(({ secret }) => (secret ? [path] : [])));
  });
  return (await Promise.all(candidates)).flat();
}

/** Resolves a map, and tells which of its keys hold secrets. */
export async function peekParts(input: unknown): Promise<PartlySecret> {
  const [{ value }, paths] = await Promise.all([peek(input), findSecrets(input)]);
  const whole = paths.some((path) => path.length === 0);
  return { value, secretKeys: whole ? Object.keys(value ?? {}) : paths.map(([key]) => String(key)) };
}
