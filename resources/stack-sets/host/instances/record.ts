import { sortBy } from "es-toolkit/array/sortBy";
import { packLongLists } from "../../long-lists";
import type { LiveSet } from "../operations/api";
import { exactly, intoCalls, keyOf, type Selection, type Target } from "../operations/rectangles";
import { isBroken, type StackInstance } from "../operations/stack-instance";
import { failedInstances } from "../operations/wording";
import { coverageOf } from "./account-file";
import { isCertainlyCovered } from "./coverage";
import type { Inputs } from "./schema";
import type { InstancesContext, Notes, SavedInstances, InstanceClass } from "./state";

/** What AWS lists, and the part of it that the resource covers. */
export interface Listed {
  instances: readonly StackInstance[];
  own: readonly StackInstance[];
}

/** The resource as state is to hold it. */
export function record(
  instanceClass: InstanceClass,
  context: InstancesContext,
  inputs: Inputs,
  set: LiveSet,
  { instances, own }: Listed,
  notes: Notes,
): SavedInstances {
  // AWS promises no order, and a new one would look like a change.
  const sorted = sortBy(own, [keyOf]);
  const broken = sorted.filter(isBroken);
  const coverage = coverageOf(inputs, notes, context.session);
  const underOtherOus = [
    ...own.filter((instance) => !isCertainlyCovered(coverage, instance)),
    ...instances.filter((instance) => isCertainlyCovered(notes.underOtherOus ?? [], instance)),
  ];
  return {
    id: instanceClass.idOf(inputs, context.session),
    inputs,
    outputs: packLongLists({
      ...instanceClass.outputsOf(inputs, sorted, context, set),
      failedInstances: failedInstances(broken, (text) => context.redact(text)),
    }),
    notes: withoutEmpty({
      ...notes,
      stackSetId: set.StackSetId,
      underOtherOus: compact(underOtherOus, true),
      needsRepair: notes.needsRepair || broken.length > 0,
    }),
  };
}

/** Thousands of instances as a few products. */
export function compact(targets: readonly Target[], withOus = false): Selection[] {
  return intoCalls(sortBy(exactly(targets, withOus), [({ regions }) => String(regions)]));
}

/** State is kept small, since the engine writes all of state twice for every step of a run. */
function withoutEmpty(notes: Notes): Notes {
  const entries = Object.entries({ ...notes, applied: notes.applied?.filter(({ ous }) => ous.length > 0) });
  return Object.fromEntries(entries.filter(([, note]) => (Array.isArray(note) ? note.length > 0 : note)));
}
