import type { Fleet } from "@aws-sdk/client-appstream";
import { isAwsError } from "../../../provider/host/aws/clients";
import { defineAwsLifecycle } from "../../../provider/host/aws/lifecycle";
import { declaredTags, OWNER_TAG } from "../../../provider/host/aws/tags";
import { FleetApi, STALE_READ_MS } from "./api";
import { FleetChange } from "./change";
import { diff } from "./diff";
import { check, fields, generateName, type Inputs } from "./schema";
import { createRequest, isOtherType, liveSettings, same, SETTINGS } from "./settings";
import { warnOfErrors } from "./start-watch";
import { isNamesake, nameOf, record, RESTART_TAG, withDrift } from "./state";
import type { FleetContext, Live, Notes, Outputs, SavedFleet } from "./state";

export const lifecycle = defineAwsLifecycle<typeof fields, Outputs, Notes>({
  fields,
  stateOnly: ["disconnectUsers"],
  equivalent: { vpcConfig: same, usbDeviceFilterStrings: same },
  generateName,
  check,
  diff,

  async create(inputs, context) {
    const api = new FleetApi(context.session, nameOf(inputs));
    const notes = { owesStart: inputs.desiredState !== "STOPPED" };
    const tags = { ...declaredTags(inputs), [OWNER_TAG]: context.owner };
    let fleet: Fleet;
    try {
      fleet = await api.create(context, { ...createRequest(inputs), Tags: tags });
    } catch (error) {
      const live = await ownLeftover(api, context, error);
      const found = { ...withDrift(inputs, live), ...liveSettings(live.fleet) };
      context.checkpoint(record(found, live, context, notes));
      if (isOtherType(inputs, found)) {
        throw new Error(`An earlier run made this fleet as ${found.fleetType}. Run pulumi up again to replace it.`);
      }
      return new FleetChange(api, context, live, found, notes).apply(inputs, [...SETTINGS, "desiredState"]);
    }
    return new FleetChange(api, context, { fleet, tags }, inputs, notes).apply(inputs, ["desiredState"]);
  },

  async adopt(id, inputs, context) {
    const api = new FleetApi(context.session, id);
    const live = await withTags(api, await api.readForRefresh());
    if (!live) return undefined;
    const saved = record(withDrift(inputs, live), live, context);
    return context.lookup ? { ...saved, inputs: { ...saved.inputs, tags: saved.outputs.tagsAll } } : saved;
  },

  async read(saved, context) {
    const api = new FleetApi(context.session, nameOf(saved.inputs));
    const live = await withTags(api, await recorded(api, await api.readForRefresh(), saved, context));
    if (!live) return undefined;
    warnOfErrors(context, live.fleet);
    // Capacity is auto scaling's to move, so it never drifts.
    const inputs: Inputs = { ...withDrift(saved.inputs, live), computeCapacity: saved.inputs.computeCapacity };
    const owesStart = RESTART_TAG in live.tags || (saved.notes?.owesStart && live.fleet.State !== "RUNNING");
    return record(inputs, live, context, owesStart ? { ...saved.notes, owesStart } : {});
  },

  async update(saved, _, context) {
    const api = new FleetApi(context.session, nameOf(saved.inputs));
    const live = await withTags(api, await recorded(api, await api.read(), saved, context));
    if (!live) throw new Error("The fleet no longer exists. Run pulumi refresh, then pulumi up to make it again.");
    const wanted = context.keepIgnored(withDrift(saved.inputs, live));
    return new FleetChange(api, context, live, saved.inputs, saved.notes).apply(wanted, context.changed);
  },

  async delete(saved, context) {
    const api = new FleetApi(context.session, nameOf(saved.inputs));
    const fleet = await recorded(api, await api.read(), saved, context);
    if (!fleet) return;
    const { disconnectUsers } = context.replacement ?? saved.inputs;
    await new FleetChange(api, context, { fleet, tags: {} }, saved.inputs).delete(disconnectUsers === true);
  },
});

async function withTags(api: FleetApi, fleet: Fleet | undefined): Promise<Live | undefined> {
  const tags = fleet && (await api.tags(fleet));
  return fleet && tags && { fleet, tags };
}

/** The fleet that state records, given a first look at its name. */
async function recorded(api: FleetApi, firstLook: Fleet | undefined, saved: SavedFleet, context: FleetContext) {
  // Taking a fleet that is too new to show for deleted would orphan it.
  const lagMs = Math.min(STALE_READ_MS, Date.parse(saved.outputs.createdTime) + STALE_READ_MS - Date.now());
  const fleet = firstLook ?? (lagMs > 0 ? await api.readPastLag(context, Boolean, lagMs) : undefined);
  if (!fleet || !isNamesake(fleet, saved)) return fleet;
  context.warn("The fleet was deleted, and another has been made under its name. That one is left alone.");
  return undefined;
}

/**
 * The fleet behind a failed CreateFleet, if this resource made it: in a run that crashed, or just now with the reply
 * lost. Any error may hide one, since a leftover also counts against the quota.
 */
async function ownLeftover(api: FleetApi, context: FleetContext, error: unknown): Promise<Live> {
  const exists = isAwsError(error, "ResourceAlreadyExistsException");
  const fleet = await (exists ? api.readPastLag(context, Boolean) : api.read().catch(() => undefined));
  const live = await withTags(api, fleet);
  if (live?.tags[OWNER_TAG] === context.owner) return live;
  if (!exists) throw error;
  throw new Error(
    `A fleet named "${api.name}" already exists, and this resource did not make it. Choose another name, ` +
      `adopt it with the option import: "${api.name}" or, if the resource was renamed, give its old name in aliases.`,
  );
}
