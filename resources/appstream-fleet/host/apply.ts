// The order of a fleet's writes.
import { listed, messageOf, type Changes } from "../../../provider";
import { declaredTags, isAwsError, unfinishedTag } from "../../../provider/aws";
import { SETTINGS, type Inputs } from "./fields";
import { planFleet, RESTART_TAG } from "./plan";
import { createRequest, updateRequest } from "./requests";
import { start, stop, whileStopped } from "./start-and-stop";
import { warnOfErrors } from "./start-watch";
import { changeTags } from "./tags";
import type { FleetChange } from "./types";
import { refuseIfInUse } from "./users";

export async function create(change: FleetChange): Promise<void> {
  const { remote, inputs, context } = change;
  const tags = { ...declaredTags(inputs), ...unfinishedTag(context) };
  change.notes.owesStart = inputs.desiredState !== "STOPPED";
  remote.see(await remote.write(() => remote.api.create({ ...createRequest(inputs), Tags: tags })));
  remote.amend({ tags });
  change.markApplied([...SETTINGS, "tags"]);
}

export async function apply(change: FleetChange): Promise<void> {
  const { force, desired, stops, restarts, starts, wasServing, cause } = planFleet(change);
  const action = desired === "STOPPED" ? "Stopping it" : `Restarting it${cause}`;
  if (stops) await refuseIfInUse(change, action);

  change.notes.owesStart = starts;
  if (desired && stops) change.markAttempted(["desiredState"]);
  await change.step(["tags"], ({ put, remove }) => changeTags(change, put.tags, remove.tags));
  if (restarts) await changeTags(change, { [RESTART_TAG]: "pending" });
  const update = async () => {
    if (stops) await stop(change, action);
    await change.step(SETTINGS, (changes) => updateSettings(change, changes), { force });
  };
  await whileStopped(change, wasServing, update, () => start(change, starts));
  warnOfErrors(change.context, change.live);
}

async function updateSettings({ remote, inputs, live }: FleetChange, changes: Changes<Inputs>): Promise<void> {
  try {
    remote.see(await remote.write(() => remote.api.update(updateRequest(changes, inputs, live))));
  } catch (error) {
    if (live.State !== "RUNNING" || !isAwsError(error, "IncompatibleImageException")) throw error;
    throw new Error(
      `${messageOf(error)} For an image with another operating system, deploy it with desiredState: "STOPPED", ` +
        `then with "RUNNING".`,
      { cause: error },
    );
  }
}

/** Finds what would block the delete before it stops anything. */
export async function deleteFleet(change: FleetChange): Promise<void> {
  const { remote } = change;
  const stacks = await remote.api.stacks();
  if (stacks.length > 0) {
    throw new Error(
      `It is associated with the AppStream ${stacks.length === 1 ? "stack" : "stacks"} ${listed(stacks)}, and AWS ` +
        `deletes no fleet that is. Nothing was stopped. Disassociate it, then run again.`,
    );
  }
  await refuseIfInUse(change, "Deleting it");
  await whileStopped(change, change.live.State === "RUNNING", async () => {
    await stop(change, "Deleting it");
    await remote.write(() => remote.api.delete());
  });
}
