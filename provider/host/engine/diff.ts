import { isDeepStrictEqual } from "node:util";
import { hasUnknown, pick, type Properties } from "../../shared/values";
import { isHidden, type Declaration } from "../../shared/protocol";
import type { Call } from "./call";
import { withoutUnknown } from "./check";
import { keepIgnored } from "./ignore-changes";
import type { AnyLifecycle } from "./lifecycle";
import { stateOnlyFields, type Stored } from "./state";
import { parseFields } from "./validation";

export function changedFields(lifecycle: AnyLifecycle, before: Properties, after: Properties): string[] {
  return Object.keys(lifecycle.fields).filter((field) => {
    if (isDeepStrictEqual(before[field], after[field])) return false;
    return hasUnknown(after[field]) || !lifecycle.equivalent?.[field]?.(before[field], after[field]);
  });
}

export interface Difference {
  changed: string[];
  replaces: string[];
  /** The lifecycle has something to do. */
  needsWork: boolean;
  /** State must be written again, if only because `delete` and `read` see nothing else. */
  needsUpdate: boolean;
}

const lasting = ({ urn, secrets, timeouts, inheritedPreferences, ignoreChanges }: Declaration) => [
  urn,
  secrets.map((path) => JSON.stringify(path)).sort(),
  timeouts,
  inheritedPreferences,
  // The hidden paths follow from the others.
  ignoreChanges?.filter((path) => !isHidden(path)).sort(),
];

/** @param warn Whether the lifecycle's warnings are shown; `update` compares again after `diff` has shown them. */
export async function compare(lifecycle: AnyLifecycle, call: Call, stored: Stored, warn: boolean): Promise<Difference> {
  const { inputs, declaration } = call;
  const changed = changedFields(lifecycle, stored.saved.inputs, inputs);
  // The engine applies replaceOnChanges to the changed keys that a provider names, and the dynamic host names none.
  const unforced = keepIgnored(inputs, stored.saved.inputs, declaration.replaceOnChanges);
  const forced = changedFields(lifecycle, unforced, inputs).filter(
    (field) => changed.includes(field) && !isHidden(field),
  );
  const usable = hasUnknown(inputs) ? parseFields(lifecycle.fields, inputs).known : inputs;
  const extra = await lifecycle.diff?.(stored.saved, withoutUnknown(usable), {
    ...call.task(),
    ...(!warn && { warn: () => {}, inform: () => {}, isPreview: false }),
    connect: () => call.connectToRead({ ...stored.saved.inputs, ...pick(inputs, lifecycle.connection?.fields ?? []) }),
    place: stored.place,
    changed,
    forced,
    deleteBeforeReplace: declaration.deleteBeforeReplace ?? false,
    isKnown: (field) => !hasUnknown(inputs[field]),
  });
  const replaces = [
    ...changed.filter((field) => lifecycle.replaceOn?.includes(field) || forced.includes(field)),
    ...(extra?.replace ?? []),
  ];
  const stateOnly = stateOnlyFields(lifecycle);
  const needsWork =
    Boolean(stored.incomplete || extra?.repair) ||
    replaces.length > 0 ||
    changed.some((field) => !stateOnly.includes(field));
  const needsUpdate =
    needsWork || changed.length > 0 || !isDeepStrictEqual(lasting(stored.declaration), lasting(declaration));
  return { changed, replaces, needsWork, needsUpdate };
}
