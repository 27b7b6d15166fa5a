import * as pulumi from "@pulumi/pulumi";
import { mapLeaves, UNKNOWN, type Path } from "../wire";

/** The part of an Output that tells "unknown" from "not set". The SDK leaves it out of its typings. */
interface OutputInternals {
  promise(withUnknowns: true): Promise<unknown>;
}

export interface Peeked {
  value: unknown;
  secret: boolean;
}

export function isDeferred(value: unknown): boolean {
  return pulumi.Output.isInstance(value) || value instanceof Promise;
}

/** Resolves an output as it is, without letting one unknown or secret part taint whatever is built from it. */
export async function peekOutput(output: pulumi.Output<unknown>): Promise<Peeked> {
  const value = await (output as unknown as OutputInternals).promise(true);
  return {
    value: mapLeaves(value, (leaf) => (pulumi.isUnknown(leaf) ? UNKNOWN : leaf)),
    secret: await pulumi.isSecret(output),
  };
}

export function peek(input: unknown): Promise<Peeked> {
  return peekOutput(pulumi.output(input));
}

export interface Secret {
  path: Path;
  value: unknown;
}

export async function findSecrets(inputs: unknown): Promise<Secret[]> {
  const candidates: Promise<Secret[]>[] = [];
  mapLeaves(inputs, (leaf, path) => {
    if (isDeferred(leaf)) candidates.push(peek(leaf).then(({ value, secret }) => (secret ? [{ path, value }] : [])));
  });
  return (await Promise.all(candidates)).flat();
}
