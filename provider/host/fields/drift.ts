// Lays what was observed over what was declared.
import { isPlainObject, type Properties } from "../../shared/values";
import { holds, holdsValue, isTextList, itemsOf, liveValue, meantMember, meantValue, membersByKey } from "./compare";
import { membersLike, propertiesOf } from "./compare";
import { mayBeUnsent, type AnyHistory } from "./history";
import { isAutoScaled, remoteFields } from "./table";
import type { AnyMembersField, AnyTable, AnyValueField, FieldTable } from "./table";

/** The applied inputs, each with its live value. What was never declared is no drift, at any depth. */
export function withDrift(table: AnyTable, history: AnyHistory, live: unknown): Properties {
  const { applied } = history;
  const drifted = { ...applied };
  for (const [name, field] of remoteFields(table)) {
    if (mayBeUnsent(history, name) || isAutoScaled(field, live, applied)) continue;
    const row = field;
    if (row.drift) Object.assign(drifted, row.drift(applied, live));
    else if (applied[name] === undefined) continue;
    else if (row.kind === "value") drifted[name] = valueWithDrift(row, applied[name], live, applied);
    else drifted[name] = membersWithDrift(row, applied[name], live, applied);
  }
  return drifted;
}

/** Some inputs, each with its live value where that differs. */
export function withLiveValues<Inputs, Live>(table: FieldTable<Inputs, Live>, live: Live, inputs: Inputs): Inputs {
  return withDrift(table as unknown as AnyTable, { applied: inputs as Properties, attempted: {} }, live) as Inputs;
}

/** The live value of each input that is a setting, declared or not, as outputs show them. */
export function liveValues<Inputs, Live>(table: FieldTable<Inputs, Live>, live: Live, inputs: Inputs): Partial<Inputs> {
  return Object.fromEntries(
    remoteFields(table as unknown as AnyTable).flatMap(([name, field]) =>
      field.kind === "value" && field.read ? [[name, liveValue(field, live, inputs as Properties)]] : [],
    ),
  ) as Partial<Inputs>;
}

/** The live members of each list or map, for a `get`, which declares none. */
export function liveMembers(table: AnyTable, live: unknown, inputs: Properties): Properties {
  return Object.fromEntries(
    remoteFields(table).flatMap(([name, field]) => {
      if (field.kind !== "members") return [];
      const all = field.read(live, inputs);
      const members = [...membersByKey(field, all)].filter(([key]) => !field.isIgnored?.(key, inputs));
      return [[name, membersLike(all, members)]];
    }),
  );
}

function valueWithDrift(field: AnyValueField, declared: unknown, live: unknown, inputs: Properties): unknown {
  const [meant, actual] = [meantValue(field, declared, live), liveValue(field, live, inputs)];
  if (!field.read || meant === undefined || holdsValue(field, actual, meant)) return declared;
  return field.compareAs || field.holds ? actual : withDifferences(declared, meant, actual);
}

function membersWithDrift(field: AnyMembersField, declared: unknown, live: unknown, inputs: Properties): unknown {
  const actual = membersByKey(field, field.read(live, inputs));
  const members = [...membersByKey(field, declared)].flatMap(([key, member]): [string, unknown][] => {
    if (field.isIgnored?.(key, inputs)) return [[key, member]];
    return actual.has(key) ? [[key, withDifferences(member, meantMember(field, member), actual.get(key))]] : [];
  });
  return membersLike(declared, members);
}

/**
 * A declared value with the live one laid over just the parts that differ, so that a diff shows only those.
 * @param meant The declared value with its defaults filled in.
 */
function withDifferences(declared: unknown, meant: unknown, actual: unknown): unknown {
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
