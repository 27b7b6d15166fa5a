// The plan: a pure three-way merge of history, the program and the live thing.
import { isPlainObject, type Properties } from "../../shared/values";
import { holds, holdsValue, isBlank, liveValue, meantMember, meantValue, membersByKey, membersLike } from "./compare";
import { propertiesOf, sameDeclared, sameMember } from "./compare";
import { UNRECORDED, type AnyHistory } from "./history";
import { declaredValue, remoteFields } from "./table";
import type { AnyMembersField, AnyRemoteField, AnyTable, AnyValueField } from "./table";

type NameIn<Inputs> = keyof Inputs & string;

/** What must be sent to the service. */
export interface Changes<Inputs> {
  /** Every input that the rest of this mentions, in the table's order. */
  fields: NameIn<Inputs>[];
  /** The values to send, with their defaults filled in. A removed input has its `reset` here. */
  set: Partial<Inputs>;
  /** The values to take away. */
  unset: NameIn<Inputs>[];
  /** The members to add or rewrite. */
  put: Partial<Inputs>;
  /** The keys of the members to remove. */
  remove: { [Name in keyof Inputs]?: string[] };
}

export type AnyChanges = Changes<Properties>;

/** Narrows or widens a plan. */
export interface PlanOptions<Name = string> {
  /** Plan only these inputs. */
  only?: readonly Name[];
  /** Bring these to their declared values although the program has not changed them. */
  force?: readonly Name[];
}

/**
 * Touches only what the program has changed since `history`, or what an attempt has left in doubt, and only where
 * the live thing differs. Drift counts as a change once a refresh has laid it over `history.applied`.
 */
export function plan(
  table: AnyTable,
  history: AnyHistory,
  wanted: Properties,
  live: unknown,
  { only, force = [] }: PlanOptions = {},
): AnyChanges {
  const changes: AnyChanges = { fields: [], set: {}, unset: [], put: {}, remove: {} };
  for (const [name, field] of remoteFields(table)) {
    if (only && !only.includes(name)) continue;
    const attempts = (history.attempted[name] ?? []).filter((sent) => mayHaveArrived(field, sent, live, history));
    const former = [declaredValue(name, field, history.applied), ...attempts];
    const declared = declaredValue(name, field, wanted);
    const isForced = force.includes(name);
    if (!isForced && former.every((earlier) => sameDeclared(field, earlier, declared))) continue;

    if (field.kind === "value") {
      const actual = liveValue(field, live, history.applied);
      const value = valueToSend(field, former, declared, actual, live);
      if (value === undefined) continue;
      if (value === null) changes.unset.push(name);
      else changes.set[name] = value;
    } else {
      const { put, remove } = planMembers(name, field, isForced ? [...former, null] : former, wanted, live, table);
      if (put.length + remove.length === 0) continue;
      if (put.length > 0) changes.put[name] = membersLike(declared, put);
      if (remove.length > 0) changes.remove[name] = remove;
    }
    changes.fields.push(name);
  }
  return changes;
}

/** A value is sent whole, so one that the thing does not have never arrived, or someone has changed it since. */
function mayHaveArrived(field: AnyRemoteField, sent: unknown, live: unknown, { applied }: AnyHistory): boolean {
  if (field.kind !== "value" || !field.read || sent === null || sent === UNRECORDED) return true;
  return holdsValue(field, liveValue(field, live, applied), meantValue(field, sent, live));
}

/** `null` to unset it, and `undefined` to leave it. */
function valueToSend(field: AnyValueField, former: unknown[], declared: unknown, actual: unknown, live: unknown) {
  const meant = meantValue(field, declared, live);
  if (meant === undefined || (field.read && holdsValue(field, actual, meant, former))) return undefined;
  if (!field.shared || !isPlainObject(meant)) return meant;
  const isOthers = ([key, part]: [string, unknown]) =>
    !isBlank(part) && former.every((earlier) => propertiesOf(earlier)[key] === undefined);
  return { ...Object.fromEntries(Object.entries(propertiesOf(actual)).filter(isOthers)), ...meant };
}

function planMembers(
  name: string,
  field: AnyMembersField,
  former: unknown[],
  wanted: Properties,
  live: unknown,
  table: AnyTable,
) {
  const actual = membersByKey(field, field.read(live, wanted));
  const declared = membersByKey(field, declaredValue(name, field, wanted));
  const earlier = former.map((members) => membersByKey(field, members));
  const isManaged = (key: string) => !field.isIgnored?.(key, wanted);

  const needsPut = ([key, member]: [string, unknown]) => {
    const versions = earlier.map((members) => members.get(key));
    if (versions.every((version) => sameMember(field, version, member))) return false;
    const has = (version: unknown) => holds(actual.get(key), meantMember(field, member), version);
    return !actual.has(key) || !versions.every(has);
  };
  const moved = (field.movesTo ?? []).flatMap((other) => [
    ...membersByKey(table[other] as AnyMembersField, wanted[other]).keys(),
  ]);
  const onceDeclared = new Set(earlier.flatMap((members) => [...members.keys()]));
  return {
    put: [...declared].filter((entry) => isManaged(entry[0]) && needsPut(entry)),
    remove: [...onceDeclared].filter(
      (key) => isManaged(key) && actual.has(key) && !declared.has(key) && !moved.includes(key),
    ),
  };
}
