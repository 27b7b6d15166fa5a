import type { Fleet } from "@aws-sdk/client-appstream";
import { declaredTags, isAwsError, NameTaken, OWNER_TAG } from "../../../provider/aws";
import type { FleetApi } from "./api";
import { FleetChange } from "./change";
import type { Inputs } from "./schema";
import { createRequest, isOtherType, liveSettings, SETTINGS } from "./settings";
import { record, unconfirmed, withDrift, type FleetContext, type Live, type SavedFleet } from "./state";

/** @param earlier The inputs of a create that went unanswered, whose tags a leftover may carry. */
export async function createFleet(
  api: FleetApi,
  inputs: Inputs,
  context: FleetContext,
  earlier = inputs,
): Promise<SavedFleet> {
  const notes = { owesStart: inputs.desiredState !== "STOPPED" };
  const tags = { ...declaredTags(inputs), [OWNER_TAG]: context.owner };
  let fleet: Fleet;
  try {
    fleet = await api.create(context, { ...createRequest(inputs), Tags: tags }, () =>
      context.checkpoint(unconfirmed(inputs, notes)),
    );
  } catch (error) {
    const live = await ownLeftover(api, context, error);
    const found = {
      ...withDrift({ ...inputs, tags: earlier.tags, __tagging: earlier.__tagging }, live),
      ...liveSettings(live.fleet),
    };
    context.checkpoint(record(found, live, context, notes));
    if (isOtherType(inputs, found)) {
      throw new Error(`An earlier run made this fleet as ${found.fleetType}. Run pulumi up again to replace it.`);
    }
    // Under `--replace`, what looks like a leftover is the fleet in service.
    const wanted = context.keepIgnored(withDrift(inputs, live));
    return new FleetChange(api, context, live, found, notes).apply(wanted, [...SETTINGS, "desiredState"]);
  }
  return new FleetChange(api, context, { fleet, tags }, inputs, notes).apply(inputs, ["desiredState"]);
}

/**
 * The fleet behind a failed CreateFleet, if this resource made it: in a run that crashed, or just now with the reply
 * lost. Any error may hide one, since a leftover also counts against the quota.
 */
async function ownLeftover(api: FleetApi, context: FleetContext, error: unknown): Promise<Live> {
  const exists = isAwsError(error, "ResourceAlreadyExistsException");
  const fleet = await (exists ? api.readPastLag(context, Boolean) : api.read().catch(() => undefined));
  const live = await api.withTags(fleet);
  if (live?.tags[OWNER_TAG] === context.owner) return live;
  throw exists ? new NameTaken("fleet", api.name) : error;
}
