// A class's outputs follow from its args, so that an input is declared once.
import type { Output, Unwrap } from "@pulumi/pulumi";

/** The inputs that are not repeated as outputs. */
const UNEXPOSED = ["aws", "operationPreferences"] as const;

/** The inputs that a class of args declares, for `properties`. Args are a class, so that their names exist at run time. */
export function inputNames(Args: new () => object): string[] {
  return Object.keys(new Args()).filter((name) => !UNEXPOSED.some((unexposed) => unexposed === name));
}

/**
 * An output for each input, and for each key of `Status`. Merge it into the class with an interface of the same name.
 * @typeParam AlwaysSet The optional inputs whose outputs always have a value.
 */
export type OutputsOf<Args, AlwaysSet extends keyof Args, Status> = {
  readonly [Name in keyof Omit<Args, keyof Status | (typeof UNEXPOSED)[number]>]-?: Output<
    Name extends AlwaysSet ? NonNullable<Unwrap<Args[Name]>> : Unwrap<Args[Name]>
  >;
} & { readonly [Name in keyof Status]-?: Output<Status[Name]> };

/** A block as @pulumi/aws types its output: as if each part were there. One that is not set is `undefined` all the same. */
export type AsIfComplete<Block> = string | number extends Block
  ? string // A number that may be given as text is kept as text.
  : Block extends readonly (infer Item)[]
    ? AsIfComplete<Item>[]
    : Block extends object
      ? { [Name in keyof Block]-?: AsIfComplete<NonNullable<Block[Name]>> }
      : Block;
