// Converts nested values between the inputs' spelling and AWS's, and compares declared values with live ones.
import { isPlainObject, sortedSet, type Properties } from "../../../provider";

/** AWS's other keys are the inputs' with a capital. */
const IRREGULAR_KEYS = [
  ["acceleratorTotalMemoryMib", "AcceleratorTotalMemoryMiB"],
  ["memoryGibPerVcpu", "MemoryGiBPerVCpu"],
  ["memoryMib", "MemoryMiB"],
  ["notificationTargetArn", "NotificationTargetARN"],
  ["roleArn", "RoleARN"],
  ["totalLocalStorageGb", "TotalLocalStorageGB"],
  ["vcpuCount", "VCpuCount"],
] as const;
const AWS_KEYS = new Map<string, string>(IRREGULAR_KEYS);
const INPUT_KEYS = new Map<string, string>(IRREGULAR_KEYS.map(([input, aws]) => [aws, input]));

/** A launch template goes by either of these, and AWS reports both. */
const TEMPLATE_KEYS = ["id", "name", "launchTemplateId", "launchTemplateName"];

function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]));
}

export function toAws<Shape>(value: unknown): Shape {
  return renameKeys(value, (key) => AWS_KEYS.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1)) as Shape;
}

export function fromAws<Shape>(value: unknown): Shape {
  return renameKeys(value, (key) => INPUT_KEYS.get(key) ?? key.charAt(0).toLowerCase() + key.slice(1)) as Shape;
}

export function isBlank(value: unknown): boolean {
  if (isPlainObject(value)) return Object.values(value).every(isBlank);
  return value === undefined || value === "" || (Array.isArray(value) && value.length === 0);
}

const propertiesOf = (value: unknown): Properties => (isPlainObject(value) ? value : {});
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isTextList = (value: unknown): value is string[] => Array.isArray(value) && typeof value[0] === "string";

/**
 * Whether `actual` has all that `wanted` sets, and none of what only `former` set. It may have more, since AWS
 * reports fields that nobody sent. Lists of text are sets; other lists keep their order.
 */
export function holds(actual: unknown, wanted: unknown, former?: unknown): boolean {
  if (isPlainObject(wanted)) {
    const dropped = Object.keys(propertiesOf(former)).filter((key) => !TEMPLATE_KEYS.includes(key));
    return [...Object.keys(wanted), ...dropped].every((key) =>
      holds(propertiesOf(actual)[key], wanted[key], propertiesOf(former)[key]),
    );
  }
  if (isBlank(wanted)) return isBlank(actual);
  if (isTextList(wanted)) return isTextList(actual) && sortedSet(actual).join("\n") === sortedSet(wanted).join("\n");
  if (!Array.isArray(wanted)) return actual === wanted;
  const items = itemsOf(actual);
  return items.length === wanted.length && wanted.every((item, at) => holds(items[at], item, itemsOf(former)[at]));
}

export function same(a: unknown, b: unknown): boolean {
  return holds(a, b) && holds(b, a);
}

/**
 * A declared value with the live one laid over just the parts that differ, so that a diff shows only those.
 * @param meant The declared value with its defaults filled in.
 */
export function withDifferences(declared: unknown, meant: unknown, actual: unknown): unknown {
  if (holds(actual, meant)) return declared;
  if (isPlainObject(meant) && isPlainObject(actual)) {
    const partOf = (key: string) => withDifferences(propertiesOf(declared)[key], meant[key], actual[key]);
    const parts = Object.keys({ ...propertiesOf(declared), ...meant }).map((key) => [key, partOf(key)]);
    return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
  }
  if (Array.isArray(meant) && Array.isArray(actual) && meant.length === actual.length && !isTextList(meant))
    return meant.map((item, at) => withDifferences(itemsOf(declared)[at], item, actual[at]));
  return actual;
}
