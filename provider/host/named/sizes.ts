// A size that auto scaling has moved changes only when its declared value does.
import { canonicalJson, type Properties } from "../../shared/values";
import { isLarger, liveValue, sameDeclared } from "../fields/compare";
import { isAutoScaled, remoteFields, type AnyTable, type AnyValueField } from "../fields/table";
import type { AnyChange } from "./find";

/** The live values of the sizes that meet a condition. */
function liveSizes(
  table: AnyTable,
  live: object,
  inputs: Properties,
  where: (name: string, size: unknown, field: AnyValueField) => boolean,
): Properties {
  return Object.fromEntries(
    remoteFields(table).flatMap(([name, field]) => {
      if (field.kind !== "value" || !isAutoScaled(field, live, inputs)) return [];
      const size = liveValue(field, live, inputs);
      return size !== undefined && where(name, size, field) ? [[name, size]] : [];
    }),
  );
}

/** The sizes that a replacement takes over: those that the program leaves out, or declares as it did for the old thing. */
export function sizesToInherit(table: AnyTable, old: AnyChange, inputs: Properties): Properties {
  const isKept = (name: string, _: unknown, field: AnyValueField) =>
    !old.mayBeUnsent(name) && (inputs[name] === undefined || sameDeclared(field, old.before[name], inputs[name]));
  return liveSizes(table, old.live, inputs, isKept);
}

/** The live sizes that are above the declared ones, for when nothing says whether those have changed. */
export function largerSizes(table: AnyTable, live: object, inputs: Properties): Properties {
  return liveSizes(table, live, inputs, (name, size) => isLarger(size, inputs[name] ?? 0));
}

/** The live sizes that are below the declared ones. */
export function smallerSizes(table: AnyTable, live: object, inputs: Properties): Properties {
  return liveSizes(table, live, inputs, (name, size) => isLarger(inputs[name], size));
}

/** Has a change keep these sizes in place of the declared ones. */
export function keepSizes(change: AnyChange, sizes: Properties): void {
  change.sizes = { ...change.sizes, ...sizes };
  change.inputs = { ...change.inputs, ...sizes };
}

/** Says why sizes differ from the declared ones, and how to change that. */
export function warnOfKeptSizes({ context }: AnyChange, declared: Properties, sizes: Properties): void {
  const kept = Object.entries(sizes).filter(([name]) => declared[name] !== undefined);
  if (kept.length === 0) return;
  const values = kept.map(([name, size]) => `${name} ${canonicalJson(size)}`).join(" and ");
  context.warn(`It keeps its live ${values}, not the smaller declared size. Change the declared size to scale it in.`);
}
