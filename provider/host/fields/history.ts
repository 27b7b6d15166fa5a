// What state remembers of a resource's writes.
import { isDeepStrictEqual } from "node:util";
import { pick, type Properties } from "../../shared/values";
import { sameDeclared } from "./compare";
import { declaredValue, fieldNames, inputsOfField, remoteFields, type AnyRemoteField, type AnyTable } from "./table";

/** For each input in doubt, the other values that the service may have. `null` stands for "not set". */
export type Attempts<Inputs> = { [Name in keyof Inputs]?: (Inputs[Name] | null)[] };

/** What a plan knows of the past. */
export interface History<Inputs> {
  /** Each input as of its last finished write. */
  applied: Inputs;
  /** What has been sent since, with no word that it all arrived. */
  attempted: Attempts<Inputs>;
}

export type AnyHistory = History<Properties>;

/** Among attempts, a value that nobody kept: state of format 1 says only which inputs were sent. */
export const UNRECORDED = "(unrecorded)";

/** A program that keeps failing with new values must not grow state for ever. */
const MOST_ATTEMPTS = 20;

/** The history of a thing that is being created: it may have any input, or not have it yet. */
export function historyOfCreate(table: AnyTable, inputs: Properties): AnyHistory {
  const declared = remoteFields(table).filter(
    ([name, field]) => declaredValue(name, field, inputs) !== undefined || (field.kind === "value" && field.autoScaled),
  );
  return { applied: inputs, attempted: Object.fromEntries(declared.map(([name]) => [name, [null]])) };
}

/** The inputs that the program has changed, or that an attempt has left in doubt. */
export function dueFields(table: AnyTable, { applied, attempted }: AnyHistory, wanted: Properties): string[] {
  const isChanged = (field: AnyRemoteField, name: string) =>
    !sameDeclared(field, declaredValue(name, field, applied), declaredValue(name, field, wanted));
  return fieldNames(table, (field, name) => attempted[name] ?? isChanged(field, name));
}

/** Whether the input may never have reached the service, so that its live value says nothing of drift. */
export function mayBeUnsent({ attempted }: AnyHistory, name: string): boolean {
  return attempted[name]?.includes(null) ?? false;
}

const rowsOf = (table: AnyTable, names: readonly string[]) =>
  remoteFields(table).filter(([name]) => names.includes(name));

/** The history after a write of these inputs that may have arrived in whole, in part or not at all. */
export function withAttempt(
  table: AnyTable,
  history: AnyHistory,
  sent: Properties,
  names: readonly string[],
): AnyHistory {
  const attempted = { ...history.attempted };
  for (const [name, field] of rowsOf(table, names)) {
    const value = declaredValue(name, field, sent) ?? null;
    const earlier = (attempted[name] ?? []).filter((other) => !isDeepStrictEqual(other, value));
    attempted[name] = [...earlier, value].slice(-MOST_ATTEMPTS);
  }
  return { ...history, attempted };
}

/** The history once the service has these inputs. */
export function withApplied(
  table: AnyTable,
  history: AnyHistory,
  inputs: Properties,
  names: readonly string[],
): AnyHistory {
  const declaring = rowsOf(table, names).flatMap(([name, field]) => inputsOfField(name, field));
  return {
    applied: { ...history.applied, ...pick(inputs, declaring) },
    attempted: Object.fromEntries(Object.entries(history.attempted).filter(([name]) => !names.includes(name))),
  };
}
