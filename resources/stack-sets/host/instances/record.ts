import { packLongLists } from "../../long-lists";
import type { LiveSet } from "../operations/api";
import { isBroken, type StackInstance } from "../operations/stack-instance";
import { keyOf } from "../operations/rectangles";
import { failedInstances } from "../operations/wording";
import type { Inputs } from "./schema";
import type { InstancesContext, Notes, SavedInstances, Shape } from "./state";

/** The resource as state is to hold it. */
export function record(
  shape: Shape,
  context: InstancesContext,
  inputs: Inputs,
  set: LiveSet,
  own: readonly StackInstance[],
  notes: Notes,
): SavedInstances {
  // AWS promises no order, and a new one would look like a change.
  const instances = own.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const broken = instances.filter(isBroken);
  return {
    id: shape.idOf(inputs, context.session),
    inputs,
    outputs: packLongLists({
      ...shape.outputsOf(inputs, instances, context, set),
      failedInstances: failedInstances(broken, (text) => context.redact(text)),
    }),
    notes: lean({ ...notes, stackSetId: set.StackSetId, needsRepair: notes.needsRepair || broken.length > 0 }),
  };
}

/** Without what says nothing, since the engine writes all of state twice for every step of a run. */
function lean(notes: Notes): Notes {
  const entries = Object.entries({ ...notes, applied: notes.applied?.filter(({ ous }) => ous.length > 0) });
  return Object.fromEntries(entries.filter(([, note]) => (Array.isArray(note) ? note.length > 0 : note)));
}
