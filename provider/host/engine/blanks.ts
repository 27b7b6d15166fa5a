// Modules and config files pass "" for what they leave unset.
import { z } from "zod";
import { isPlainObject, leavesOf, type Properties } from "../../shared/values";
import type { Fields } from "./lifecycle";

const meaningfulBlanks = z.registry<{ keepsBlank: true }>();

/**
 * Marks an optional input, or a part of one, where `""` is a value. Elsewhere it means "not set".
 * Required strings, items of lists and values of maps need no mark.
 */
export function keepsBlank<Schema extends z.ZodType>(schema: Schema): Schema {
  const marked = schema.clone();
  meaningfulBlanks.add(marked, { keepsBlank: true });
  return marked;
}

/** The inputs without the empty strings that stand for "not set", at any depth. */
export function withoutBlanks(fields: Fields, inputs: Properties): Properties {
  return Object.fromEntries(
    Object.entries(inputs).flatMap(([name, value]) => {
      const schema = Object.hasOwn(fields, name) ? fields[name] : undefined;
      if (!schema || !leavesOf(value).includes("")) return [[name, value]];
      const kept = strip(schema, value);
      return kept === undefined && schema.safeParse(undefined).success ? [] : [[name, kept ?? value]];
    }),
  );
}

/** Returns `undefined` for a blank that the schema gives no meaning. */
function strip(schema: z.core.$ZodType, value: unknown): unknown {
  if (meaningfulBlanks.get(schema)) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return strip(def.innerType, value);
  if (def.type === "lazy") return strip(def.getter(), value);
  if (def.type === "pipe") return strip(def.in._zod.def.type === "transform" ? def.out : def.in, value);
  if (value === "") return undefined;
  if (def.type === "array" && Array.isArray(value))
    return value.map((item: unknown) => strip(def.element, item) ?? item);
  if (def.type === "object" && isPlainObject(value)) return withoutBlanks(def.shape as Fields, value);
  if (def.type === "record" && isPlainObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, strip(def.valueType, item) ?? item]));
  }
  if (def.type !== "union") return value;
  const fitting = def.options.find((option) => z.safeParse(option, strip(option, value)).success);
  return fitting ? strip(fitting, value) : value;
}
