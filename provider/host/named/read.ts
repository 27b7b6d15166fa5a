// A refresh, an import and a `get`: each lays what was observed over what was declared.
import type { Properties } from "../../shared/values";
import { liveMembers, withDrift } from "../fields/drift";
import { declaredValue, fieldNames, type AnyTable } from "../fields/table";
import { findRecorded, newChange, type AnyChange } from "./find";
import { largerSizes, smallerSizes, warnOfKeptSizes } from "./sizes";
import type { AnyContext, AnyResource, AnyTypes, SavedOf } from "./spec";

export async function refresh(resource: AnyResource, saved: SavedOf<AnyTypes>, context: AnyContext) {
  const change = newChange(resource, "refresh", context, saved.inputs, saved);
  return asObserved(resource, change, await findRecorded(resource, change, saved));
}

export async function adopt(resource: AnyResource, inputs: Properties, context: AnyContext & { lookup: boolean }) {
  const change = newChange(resource, context.lookup ? "get" : "import", context, inputs);
  const live = await change.remote.readForRefresh();
  if (!live) return undefined;
  // State records a size that the next update should raise, and hides one that it would lower.
  const table = resource.fields as AnyTable;
  change.history = { ...change.history, applied: { ...inputs, ...smallerSizes(table, live, inputs) } };
  warnOfKeptSizes(change, inputs, largerSizes(table, live, inputs));
  return asObserved(resource, change, live);
}

async function asObserved(resource: AnyResource, change: AnyChange, found: object | undefined) {
  const table = resource.fields as AnyTable;
  const { remote, inputs, purpose } = change;
  const needed = fieldNames(
    table,
    (field, name) => purpose === "get" || declaredValue(name, field, inputs) !== undefined || change.isInDoubt(name),
  );
  // State keeps a thing that is still being deleted, so that a destroy waits for it.
  const live = await remote.withDetails(found, needed);
  if (!live) return undefined;
  change.inputs = {
    ...withDrift(table, change.history, live),
    ...(purpose === "get" && liveMembers(table, live, inputs)),
  };
  await resource.refresh?.(change);
  return { ...change.record(), inputs: change.inputs };
}
