import type { Parameter } from "@aws-sdk/client-cloudformation";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

export type Values = Record<string, string>;

/** How AWS shows the value of a NoEcho parameter. */
export const MASKED = "****";

export const parameterValues = z
  .record(
    z.string().min(1).max(255),
    z
      .union([z.string(), z.number(), z.boolean()], "must be a string, a number or a boolean; join a list with commas")
      .transform(String)
      .refine((value) => Buffer.byteLength(value) <= 4_096, "is longer than AWS's limit of 4,096 bytes")
      .refine((value) => value !== MASKED, "is how AWS hides a NoEcho value. Give the real value"),
  )
  .refine((values) => Object.keys(values).length <= 200, "has more than AWS's limit of 200 parameters");

export function valuesOf(parameters: Parameter[] = []): Values {
  return Object.fromEntries(
    parameters.map(({ ParameterKey = "", ParameterValue = "" }) => [ParameterKey, ParameterValue]),
  );
}

/** Sent as a value, a mask that was read back would be stored as one. */
export function parameterList(values: Values): Parameter[] {
  return Object.entries(values).map(([ParameterKey, ParameterValue]) =>
    ParameterValue === MASKED ? { ParameterKey, UsePreviousValue: true } : { ParameterKey, ParameterValue },
  );
}

/** Live values, taking those that AWS hides to be the ones last sent. */
export function unmasked(live: Values, sent: Values = {}): Values {
  return Object.fromEntries(
    Object.entries(live).map(([key, value]) => [key, value === MASKED && Object.hasOwn(sent, key) ? sent[key] : value]),
  ) as Values;
}

export function sameValues(a: Values = {}, b: Values = {}): boolean {
  return isDeepStrictEqual({ ...a }, { ...b });
}
