// Converts nested values between the inputs' spelling and AWS's.
import { invert } from "es-toolkit/object/invert";
import { lowerFirst } from "es-toolkit/string/lowerFirst";
import { upperFirst } from "es-toolkit/string/upperFirst";
import { isPlainObject } from "../../shared/values";

function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]));
}

/**
 * Converters for a service whose keys are the inputs' with a capital. Not for maps whose keys are the user's.
 * @param irregular AWS's key for each input key that differs in more than that.
 */
export function casing(irregular: Record<string, string> = {}) {
  const inputKeys: Record<string, string> = invert(irregular);
  return {
    toAws: <Shape>(value: unknown) => renameKeys(value, (key) => irregular[key] ?? upperFirst(key)) as Shape,
    fromAws: <Shape>(value: unknown) => renameKeys(value, (key) => inputKeys[key] ?? lowerFirst(key)) as Shape,
  };
}
