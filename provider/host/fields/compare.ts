// Compares declared values with each other and with live ones.
import { isPlainObject, type Properties } from "../../shared/values";
import { sortedSet } from "../collections";
import type { AnyMembersField, AnyRemoteField, AnyTable, AnyValueField } from "./table";

/** Whether a value says nothing: it is absent, empty, or made only of such values. */
export function isBlank(value: unknown): boolean {
  if (isPlainObject(value)) return Object.values(value).every(isBlank);
  return value === undefined || value === null || value === "" || (Array.isArray(value) && value.length === 0);
}

export const propertiesOf = (value: unknown): Properties => (isPlainObject(value) ? value : {});
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const isTextList = (value: unknown): value is string[] => Array.isArray(value) && typeof value[0] === "string";

/**
 * Whether `actual` has all that `wanted` sets, and none of what only `former` set. It may have more, since services
 * report fields that nobody sent. Lists of text are sets; other lists keep their order.
 */
export function holds(actual: unknown, wanted: unknown, former?: unknown, alwaysReported?: readonly string[]): boolean {
  if (isPlainObject(wanted)) {
    const dropped = Object.keys(propertiesOf(former)).filter((key) => !alwaysReported?.includes(key));
    return [...Object.keys(wanted), ...dropped].every((key) =>
      holds(propertiesOf(actual)[key], wanted[key], propertiesOf(former)[key], alwaysReported),
    );
  }
  if (isBlank(wanted)) return isBlank(actual);
  if (isTextList(wanted)) return isTextList(actual) && sortedSet(actual).join("\n") === sortedSet(wanted).join("\n");
  if (!Array.isArray(wanted)) return actual === wanted;
  const items = itemsOf(actual);
  return (
    items.length === wanted.length &&
    wanted.every((item, at) => holds(items[at], item, itemsOf(former)[at], alwaysReported))
  );
}

/** Equality that ignores the order of a list of text, and the difference between empty and absent. */
export function same(a: unknown, b: unknown): boolean {
  return holds(a, b) && holds(b, a);
}

function resetValue({ reset }: AnyValueField, live: unknown): unknown {
  return typeof reset === "function" ? (reset as (live: unknown) => unknown)(live) : reset;
}

/** A declared value with its defaults filled in, or `undefined` if it says nothing even then. */
function completed(field: AnyValueField, declared: unknown): unknown {
  const value = declared === undefined || declared === null ? undefined : (field.complete?.(declared) ?? declared);
  return isBlank(value) ? undefined : value;
}

/** What a declared value, or the lack of one, asks for: a value, `null` for none, or `undefined` for whatever is there. */
export function meantValue(field: AnyValueField, declared: unknown, live: unknown): unknown {
  return completed(field, declared) ?? resetValue(field, live);
}

export function liveValue(field: AnyValueField, live: unknown, inputs: Properties): unknown {
  const reported = field.read?.(live, inputs);
  return isBlank(reported) ? (resetValue(field, live) ?? undefined) : reported;
}

const comparable = (field: AnyValueField, value: unknown) =>
  isBlank(value) ? value : (field.compareAs?.(value) ?? value);

/** Whether the live value is as it should be once the input has gone from each of `former` to `meant`. */
export function holdsValue(field: AnyValueField, actual: unknown, meant: unknown, former: unknown[] = []): boolean {
  if (field.holds) return field.holds(actual, meant);
  return [undefined, ...former].every((earlier) =>
    holds(comparable(field, actual), comparable(field, meant), earlier, field.alwaysReported),
  );
}

/** The members of a list or map by key, as they were given. */
export function membersByKey(field: AnyMembersField, value: unknown): Map<string, unknown> {
  if (isPlainObject(value)) return new Map(Object.entries(value));
  return new Map(itemsOf(value).map((member) => [field.key?.(member) ?? String(member), member]));
}

/** Members in the form of `like`, a list or a map. */
export function membersLike(like: unknown, members: [string, unknown][]): unknown {
  return isPlainObject(like) ? Object.fromEntries(members) : members.map(([, member]) => member);
}

export const meantMember = (field: AnyMembersField, member: unknown) => field.complete?.(member) ?? member;

export function sameMember(field: AnyMembersField, a: unknown, b: unknown): boolean {
  return a !== undefined && b !== undefined && same(meantMember(field, a), meantMember(field, b));
}

/** Whether two declarations of an input mean the same. */
export function sameDeclared(field: AnyRemoteField, a: unknown, b: unknown): boolean {
  if (field.same) return field.same(a ?? undefined, b ?? undefined);
  if (field.kind === "members") {
    const [first, second] = [membersByKey(field, a), membersByKey(field, b)];
    return first.size === second.size && [...first].every(([key, one]) => sameMember(field, one, second.get(key)));
  }
  return same(comparable(field, completed(field, a)), comparable(field, completed(field, b)));
}

/** Whether two values of an input that is no setting, such as the name, mean the same thing. */
export function sameIdentity(table: AnyTable, name: string, a: unknown, b: unknown): boolean {
  const field = table[name];
  return a === b || Boolean(field?.same?.(a, b));
}

/** Whether one size is above another in the same unit. A size is a number, or an object with one for its unit. */
export function isLarger(a: unknown, b: unknown): boolean {
  if (isPlainObject(a)) return Object.entries(a).some(([unit, size]) => isLarger(size, propertiesOf(b)[unit]));
  return typeof a === "number" && typeof b === "number" && a > b;
}
