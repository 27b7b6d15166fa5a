import { hasUnknown, pauseFor, pick } from "../../../provider";
import { defineAwsLifecycle, warningOfStrays } from "../../../provider/aws";
import { GroupApi, STALE_READ_MS } from "./api";
import { withoutLeaving } from "./attachments";
import { GroupChange } from "./change";
import { check } from "./check";
import { createGroup } from "./create";
import { diff } from "./diff";
import { ATTACHMENTS, liveMembers, type Group } from "./members";
import { readRefresh } from "./refresh";
import { hasSource, isRolling } from "./refresh-rules";
import { GroupRemoval } from "./remove";
import { conductFields, fields, generateName, type Inputs, type StoredField } from "./schema";
import { isSource, reportedSetting, SETTINGS, SIZES } from "./settings";
import { same } from "./shapes";
import { DRAINING_TAG, driftingFields, isList, isOurs, nameOf, record, sameInput, STORED_FIELDS } from "./state";
import { tagValue, withConfirmed, withDrift } from "./state";
import type { GroupContext, Notes, Outputs, SavedGroup } from "./state";

const FORCES = ["forceDelete", "forceDeleteWarmPool"] as const;

export const lifecycle = defineAwsLifecycle<typeof fields, Outputs, Notes>({
  fields,
  replaceOn: ["namePrefix"],
  stateOnly: [...(Object.keys(conductFields) as (keyof typeof conductFields)[]), "__tagging"],
  equivalent: {
    ...Object.fromEntries(
      STORED_FIELDS.map((field) => [field, (a: unknown, b: unknown) => !hasUnknown(b) && sameInput(field, a, b)]),
    ),
    // As in @pulumi/aws, defaultTags do not apply to groups.
    __tagging: (a, b) => same(a?.ignoreTags, b?.ignoreTags),
  },
  generateName,
  check,
  diff,

  create(inputs, context) {
    const api = new GroupApi(context, nameOf(inputs));
    return warningOfStrays(
      context,
      api.name,
      () => api.ownNames(),
      () => createGroup(api, inputs),
    );
  },

  async adopt(id, inputs, context) {
    const api = new GroupApi(context, id);
    const found = await api.readForRefresh();
    if (!found || found.Status) return undefined;
    if (context.lookup) {
      const group = await api.withHooks(found);
      return record({ ...inputs, initialLifecycleHooks: liveMembers("initialLifecycleHooks", group) }, group);
    }
    const group = await api.withDeclaredHooks(found, inputs);
    return record(withDrift(inputs, group, STORED_FIELDS), group);
  },

  async read(saved, context) {
    const api = await apiFor(saved, context);
    const found = ifOurs(await api.readForRefresh(), saved, context);
    if (!found || found.Status) return undefined;
    const group = await api.withDeclaredHooks(found, saved.inputs);
    const { refreshId, unsent = [] } = saved.notes ?? {};
    // A group takes on a new launch source only when the refresh that was not waited for succeeds.
    const onItsWay = refreshId && !hasSource(group, saved.inputs) && isRolling(await readRefresh(api, refreshId));
    // State keeps what a drain has zeroed or a create has yet to send, or `ignoreChanges` would hold it so.
    const isKept = (field: StoredField) =>
      SIZES.includes(field) || unsent.includes(field) ? context.ignores(field) : onItsWay && isSource(field);
    const drifting = driftingFields(group).filter((field) => !isKept(field));
    const drained = tagValue(group, DRAINING_TAG) !== undefined || undefined;
    return record(
      withDrift(saved.inputs, group, drifting),
      group,
      (saved.notes ?? drained) && { ...saved.notes, drained },
    );
  },

  async update(saved, inputs, context) {
    // A delete goes by state, so withdrawn consent must get there even if this change is refused.
    const withdrawn = FORCES.filter((field) => saved.inputs[field] && !inputs[field]);
    if (withdrawn.length > 0) {
      context.checkpoint({ ...saved, inputs: { ...saved.inputs, ...pick(inputs, withdrawn) } });
    }
    const api = await apiFor(saved, context);
    const found = ifOurs(await api.read(), saved, context);
    if (!found && saved.outputs.arn === undefined) return createGroup(api, withinBounds(inputs));
    if (!found || found.Status)
      throw new Error("The group no longer exists. Run pulumi refresh, then pulumi up to make it again.");

    const { unsettled = [], unsent = [] } = saved.notes ?? {};
    const touched = [...context.changed, ...unsettled];
    let group = touched.includes("initialLifecycleHooks") ? await api.withHooks(found) : found;
    if (ATTACHMENTS.some((field) => unsettled.includes(field))) group = await withoutLeaving(api, group, inputs);
    const isDoubted = (field: StoredField) => {
      // After a drain, an ignored desired capacity comes back from the draining tag.
      if (SIZES.includes(field)) return field !== "desiredCapacity" || !context.ignores(field);
      return unsettled.includes(field) || (isSource(field) && saved.notes?.owesRefresh);
    };
    // An unsettled size that is no longer zero was sent after all, or is someone else's by now.
    const unsized = SETTINGS.filter(
      (size) => SIZES.includes(size) && unsettled.includes(size) && reportedSetting(size, found) === 0,
    );
    const declared = withConfirmed(saved, group);
    const before = withDrift(declared, group, [...driftingFields(group).filter(isDoubted), ...unsized]);
    // A nested setting is sent whole, so its ignored parts must be the live ones even without a refresh.
    const wholes = STORED_FIELDS.filter((field) => !isList(field) && !SIZES.includes(field) && !unsent.includes(field));
    const after = context.keepIgnored(withDrift(declared, group, wholes));
    for (const field of wholes.filter((each) => !sameInput(each, inputs[each], after[each]))) {
      if (!touched.includes(field)) Object.assign(before, { [field]: after[field] });
    }
    const wanted = unsized.includes("desiredCapacity") ? withinBounds(after) : after;
    return new GroupChange(api, before, wanted, group, saved.notes).apply();
  },

  async delete(saved, context) {
    const api = await apiFor(saved, context);
    const removal = new GroupRemoval(api, saved.inputs, context.replacement ?? saved.inputs);
    await api.watch((found) => {
      const group = ifOurs(found, saved, context);
      return group ? removal.advance(group) : { done: undefined };
    });
  },
});

/** After a failure moments ago, a describe might not show what that run wrote, or even the group. */
async function apiFor({ inputs, notes }: SavedGroup, context: GroupContext): Promise<GroupApi> {
  const staleForMs = Math.min(STALE_READ_MS, (notes?.wroteAt ?? 0) + STALE_READ_MS - Date.now());
  if (staleForMs > 0) await pauseFor(context, staleForMs, "waiting for AWS to show the last run's changes");
  return new GroupApi(context, nameOf(inputs));
}

/** An ignored desired capacity is an earlier run's, and the program may have moved the bounds past it. */
function withinBounds(inputs: Inputs): Inputs {
  const { minSize, maxSize, desiredCapacity } = inputs;
  if (desiredCapacity === undefined) return inputs;
  return { ...inputs, desiredCapacity: Math.min(Math.max(desiredCapacity, minSize), maxSize) };
}

function ifOurs(group: Group | undefined, saved: SavedGroup, context: GroupContext): Group | undefined {
  if (!group || isOurs(group, saved.outputs, context)) return group;
  context.warn("Another group has taken this one's name. That one is left alone.");
  return undefined;
}
