import { keyedPage } from "../keyed-pages";
import { AwsError } from "../service";

/** Throws `<code>Exception` if the condition holds. */
export function refuseIf(condition: unknown, code: string, message: string): void {
  if (condition) throw new AwsError(`${code}Exception`, message);
}

export const refuseCombinationIf = (condition: unknown, message: string) =>
  refuseIf(condition, "InvalidParameterCombination", message);

/** A constraint of the API model. Absent values pass. */
export function constrain(field: string, value: any, holds: (value: any) => boolean, rule: string): void {
  refuseIf(
    value !== undefined && !holds(value),
    "Validation",
    `1 validation error detected: Value '${value}' at '${field}' failed to satisfy constraint: Member must ${rule}`,
  );
}

export function required(input: any, ...fields: string[]): void {
  for (const field of fields) constrain(field, input[field] ?? null, (value) => value !== null, "not be null");
}

export const oneOf = (field: string, value: unknown, allowed: string[]) =>
  constrain(field, value, (each) => allowed.includes(each), `satisfy enum value set: [${allowed.join(", ")}]`);

export const lengthIn = (field: string, value: unknown, min: number, max: number) =>
  constrain(field, value, ({ length }) => length >= min && length <= max, `have length between ${min} and ${max}`);

export const matches = (field: string, value: unknown, pattern: RegExp) =>
  constrain(field, value, (text) => pattern.test(text), `satisfy regular expression pattern: ${pattern.source}`);

export const page = <T>(input: any, items: Iterable<T>, keyOf: (item: T) => string, size: number) =>
  keyedPage(items, keyOf, { token: input.NextToken, size, badTokenCode: "InvalidParameterCombinationException" });
