import type { z } from "zod";
import { hasUnknown, UNKNOWN, valueAt, type Properties } from "../../shared/values";
import { isHidden } from "../../shared/protocol";
import { withoutBlanks } from "./blanks";
import type { Fields } from "./lifecycle";

export interface Failure {
  property: string;
  reason: string;
}

export interface Parsed {
  /** The fields that parsed, in their normal form. A nested string may be unknown. */
  known: Properties;
  failures: Failure[];
}

/** Parses field by field, so that one unknown value at preview does not put off checking the others. */
export function parseFields(fields: Fields, given: Properties): Parsed {
  const inputs = withoutBlanks(fields, given);
  const known: Properties = {};
  const failures: Failure[] = [];
  for (const field of Object.keys(inputs)) {
    if (Object.hasOwn(fields, field)) continue;
    const accepted = Object.keys(fields).filter((name) => !isHidden(name));
    failures.push({
      property: field,
      reason: `is not an input of this resource. Its inputs are ${accepted.sort().join(", ")}`,
    });
  }
  for (const [field, schema] of Object.entries(fields)) {
    const value = inputs[field];
    if (value === UNKNOWN) continue;
    const result = schema.safeParse(value, { error: explain });
    if (result.data !== undefined) known[field] = result.data;
    for (const issue of result.error?.issues ?? []) {
      if (issue.code !== "unrecognized_keys" && hasUnknown(valueAt(value, issue.path))) continue;
      const reason = issue.code === "invalid_key" ? `as a key, ${issue.issues[0]?.message}` : issue.message;
      failures.push({ property: pathText([field.replace(/^__/, ""), ...issue.path]), reason });
    }
  }
  return { known, failures };
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type" && issue.input === undefined) return "is required";
  if (issue.code === "unrecognized_keys")
    return `has no field ${issue.keys.join(" or ")}; check the spelling or remove it`;
  return undefined;
}

function pathText(path: PropertyKey[]): string {
  return path
    .map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`))
    .join("");
}
