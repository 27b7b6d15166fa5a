// Whether a change replaces the thing, and what a preview says of it.
import { once } from "es-toolkit/function/once";
import { pick, type Properties } from "../../shared/values";
import type { DiffContext } from "../engine/lifecycle";
import { holdsValue, isBlank, meantValue } from "../fields/compare";
import { fieldNames, identityNames, optionNames, type AnyTable } from "../fields/table";
import { contextAt, isUnconfirmed, newChange } from "./find";
import { informOfPlan } from "./preview";
import type { AnyResource, AnyTypes, SavedOf } from "./spec";
import { observe } from "./update";

export async function diff(
  resource: AnyResource,
  saved: SavedOf<AnyTypes>,
  inputs: Properties,
  context: DiffContext<Properties>,
) {
  const table = resource.fields as AnyTable;
  const certain = context.changed.filter((name) => context.isKnown(name));
  const isRenamed = identityNames(table).some((name) => context.changed.includes(name));
  const unchangeable = fieldNames(table, (field, name) => {
    const isDue = certain.includes(name) || saved.notes?.attempted?.[name] !== undefined;
    if (field.effect !== "replace" || field.kind !== "value" || !isDue || isUnconfirmed(saved)) return false;
    return (
      !isBlank(inputs[name]) && !holdsValue(field, saved.outputs[name], meantValue(field, inputs[name], undefined))
    );
  });
  const causes = [...certain.filter((name) => context.forced.includes(name)), ...unchangeable];
  const observeOnce = once(() => observeForPreview(resource, saved, inputs, context));
  const isReplaced = causes.length > 0 || identityNames(table).some((name) => certain.includes(name));
  const own = await resource.diff?.(saved, inputs, { ...context, isReplaced, observe: observeOnce });

  causes.push(...(own?.replace ?? []));
  if (causes.length > 0 && !isRenamed && !context.nameGenerated && !context.deleteBeforeReplace) {
    throw new Error(
      `Changing ${causes.join(", ")} replaces it, and the old and the new cannot share a name. It was left as it ` +
        `is. Give it another name, or set the option deleteBeforeReplace: true.`,
    );
  }
  const repair = Boolean(own?.repair) || saved.notes?.attempted !== undefined;
  const options = optionNames(table);
  const hasWork = repair || context.resuming || context.changed.some((name) => !options.includes(name));
  if (context.isPreview && hasWork && resource.describe) {
    await informOfPlan(resource, { ...context, isReplaced: isReplaced || causes.length > 0, observe: observeOnce });
  }
  return { repair, replace: [...unchangeable, ...(own?.replace ?? [])] };
}

async function observeForPreview(
  resource: AnyResource,
  saved: SavedOf<AnyTypes>,
  known: Properties,
  context: DiffContext<Properties>,
) {
  const table = resource.fields as AnyTable;
  const unknown = context.changed.filter((name) => !context.isKnown(name));
  if (unknown.some((name) => resource.connection?.fields.includes(name))) {
    throw new Error("Its connection is not known yet.");
  }
  const inputs = { ...known, ...pick(saved.inputs, [...unknown, ...identityNames(table)]) };
  const reading = await contextAt(resource, saved.inputs, inputs, context);
  const change = newChange(resource, "preview", reading, inputs, saved);
  return (await observe(resource, change, saved, context)) ? change : undefined;
}
