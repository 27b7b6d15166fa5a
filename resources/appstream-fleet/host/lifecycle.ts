import type { Fleet } from "@aws-sdk/client-appstream";
import { defineAwsLifecycle, OWNER_TAG, warningOfStrays } from "../../../provider/aws";
import { FleetApi, STALE_READ_MS } from "./api";
import { FleetChange } from "./change";
import { check } from "./check";
import { createFleet } from "./create";
import { diff, hiddenChanges } from "./diff";
import { fields, generateName, type Inputs } from "./schema";
import { same } from "./settings";
import { warnOfErrors } from "./start-watch";
import { isNamesake, nameOf, record, RESTART_TAG, withConfirmed, withDrift } from "./state";
import type { FleetContext, Notes, Outputs, SavedFleet } from "./state";

export const lifecycle = defineAwsLifecycle<typeof fields, Outputs, Notes>({
  fields,
  stateOnly: ["disconnectUsers"],
  equivalent: { vpcConfig: same, usbDeviceFilterStrings: same },
  generateName,
  check,
  diff,

  create(inputs, context) {
    const api = new FleetApi(context.session, nameOf(inputs));
    return warningOfStrays(
      context,
      api.name,
      () => api.otherNamesOf(context.owner),
      () => createFleet(api, inputs, context),
    );
  },

  async adopt(id, inputs, context) {
    const api = new FleetApi(context.session, id);
    const live = await api.withTags(await api.readForRefresh());
    if (!live) return undefined;
    const saved = record(withDrift(inputs, live), live, context);
    return context.lookup ? { ...saved, inputs: { ...saved.inputs, tags: saved.outputs.tagsAll } } : saved;
  },

  async read(saved, context) {
    const api = new FleetApi(context.session, nameOf(saved.inputs));
    const live = await api.withTags(await recorded(api, await api.readForRefresh(), saved, context));
    if (!live) return undefined;
    warnOfErrors(context, live.fleet);
    const declared = withConfirmed(saved, live.fleet);
    // Capacity is auto scaling's to move, so it never drifts.
    const inputs: Inputs = { ...withDrift(declared, live), computeCapacity: declared.computeCapacity };
    const { leftovers, inDoubt, sentGroups } = saved.notes ?? {};
    const owesStart = RESTART_TAG in live.tags || (saved.notes?.owesStart && live.fleet.State !== "RUNNING");
    return record(inputs, live, context, { inDoubt, sentGroups, ...(owesStart && { leftovers, owesStart }) });
  },

  async update(saved, inputs, context) {
    const api = new FleetApi(context.session, nameOf(saved.inputs));
    // Whatever holds the name may come from a still earlier run, with other settings than state's.
    const { unansweredAt, ...notes } = saved.notes ?? {};
    if (unansweredAt) return createFleet(api, inputs, context, saved.inputs);
    const live = await api.withTags(await recorded(api, await api.read(), saved, context));
    if (!live) throw new Error("The fleet no longer exists. Run pulumi refresh, then pulumi up to make it again.");
    const declared = withConfirmed(saved, live.fleet);
    const drifted = withDrift(declared, live);
    // A fleet in the other session mode has no capacity in the declared unit for `ignoreChanges` to keep.
    if (same(drifted.computeCapacity, undefined)) drifted.computeCapacity = saved.inputs.computeCapacity;
    const wanted = context.keepIgnored(drifted);
    const changed = [...context.changed, ...hiddenChanges(saved, inputs, context)];
    return new FleetChange(api, context, live, declared, notes).apply(wanted, changed);
  },

  async delete(saved, context) {
    const api = new FleetApi(context.session, nameOf(saved.inputs));
    const fleet = await recorded(api, await api.read(), saved, context);
    if (!fleet) return;
    const { disconnectUsers } = context.replacement ?? saved.inputs;
    await new FleetChange(api, context, { fleet, tags: {} }, saved.inputs).delete(disconnectUsers === true);
  },
});

/** The fleet that state records, given a first look at its name. */
async function recorded(api: FleetApi, firstLook: Fleet | undefined, saved: SavedFleet, context: FleetContext) {
  // Taking a fleet that is too new to show for deleted would orphan it.
  const { unansweredAt } = saved.notes ?? {};
  const madeAt = unansweredAt ?? Date.parse(saved.outputs.createdTime);
  const lagMs = Math.min(STALE_READ_MS, madeAt + STALE_READ_MS - Date.now());
  const fleet = firstLook ?? (lagMs > 0 ? await api.readPastLag(context, Boolean, lagMs) : undefined);
  if (unansweredAt) return (await api.withTags(fleet))?.tags[OWNER_TAG] === context.owner ? fleet : undefined;
  if (!fleet || !isNamesake(fleet, saved)) return fleet;
  context.warn("The fleet was deleted, and another has been made under its name. That one is left alone.");
  return undefined;
}
