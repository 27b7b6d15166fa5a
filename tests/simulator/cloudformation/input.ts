import { AwsError } from "../service";

export function invalid(message: string): AwsError {
  return new AwsError("ValidationError", message);
}

export function violation(field: string, value: unknown, constraint: string): AwsError {
  const subject = value === undefined ? "Value null" : `Value '${value}'`;
  return invalid(
    `1 validation error detected: ${subject} at '${field}' failed to satisfy constraint: Member must ${constraint}`,
  );
}

/** An empty list arrives as `""`, and differs from an omitted one. */
export function list<Item = string>(value: Item[] | "" | undefined): Item[] | undefined {
  return value === "" ? [] : value;
}

export function isTrue(value: unknown): boolean {
  return String(value) === "true";
}

export function required<Value>(field: string, value: Value | undefined): Value {
  if (value === undefined) throw violation(field, value, "not be null");
  return value;
}

// Each of these checks lets an omitted value through.

export function matching<Value extends string | undefined>(field: string, value: Value, pattern: RegExp): Value {
  if (value === undefined || pattern.test(value)) return value;
  throw violation(field, value, `satisfy regular expression pattern: ${pattern.source}`);
}

export function sized<Value extends { length: number } | undefined>(
  field: string,
  value: Value,
  min: number,
  max: number,
): Value {
  if (value === undefined || (value.length >= min && value.length <= max)) return value;
  const bound = value.length < min ? `greater than or equal to ${min}` : `less than or equal to ${max}`;
  throw violation(field, typeof value === "string" ? value : "[...]", `have length ${bound}`);
}

export function oneOf(field: string, value: string | undefined, ...allowed: string[]): string | undefined {
  if (value === undefined || allowed.includes(value)) return value;
  throw violation(field, value, `satisfy enum value set: [${allowed.join(", ")}]`);
}

export function integer(field: string, value: unknown, min: number, max = 2 ** 31 - 1): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d+$/.test(String(value)) && Number(value) >= min && Number(value) <= max) return Number(value);
  throw violation(field, value, `be a whole number from ${min} to ${max}`);
}

export function token(field: string, value: string | undefined): string | undefined {
  return matching(field, value, /^[a-zA-Z0-9][-a-zA-Z0-9]{0,127}$/);
}
