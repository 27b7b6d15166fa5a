// What a change means for a fleet's users: whether it is stopped, and whether it is started. Pure.
import { listed } from "../../../provider";
import { OWN_TAG_PREFIX } from "../../../provider/aws";
import { isUp } from "./api";
import { needsStop, SETTINGS, type Inputs } from "./fields";
import { isStuck } from "./start-watch";
import type { FleetChange } from "./types";

/** On a fleet from just before it is stopped for an update until it runs again. Unlike state, it survives `kill -9`. */
export const RESTART_TAG = `${OWN_TAG_PREFIX}restart`;

export const hasRestartTag = ({ live }: FleetChange) => live.tags?.[RESTART_TAG] !== undefined;

export function planFleet(change: FleetChange) {
  const { live, inputs, notes, context, due } = change;
  const force = dependentSettings(change);
  const settings = change.plan({ only: SETTINGS, force }).fields;
  const needStop = settings.filter((name) => needsStop(name, live));
  const desired = context.ignores("desiredState") ? undefined : inputs.desiredState;
  const owesStart = desired ? desired === "RUNNING" : Boolean(notes.owesStart) || hasRestartTag(change);
  const stuck = isStuck(live, notes.oldErrors);
  // A stop that the preview did not announce waits for a refresh to find the drift.
  const isToldToStop = desired === "STOPPED" && due.includes("desiredState");
  const takesChange = live.State === "RUNNING" && needStop.length === 0;
  const stops = isToldToStop || (settings.length > 0 && !takesChange) || (stuck && owesStart);
  const restarts = stops && isUp(live) && desired !== "STOPPED";
  const starts = owesStart || restarts;
  return {
    force,
    desired,
    stops,
    restarts,
    starts,
    /** It was of use until this change, or one that was killed, stopped it. */
    wasServing: stops && starts && !stuck && (restarts || hasRestartTag(change)),
    cause: needStop.length > 0 ? ` to change ${listed(needStop)}` : "",
  };
}

/** The settings that must be checked because of another, although the program has not changed them. */
function dependentSettings(change: FleetChange): (keyof Inputs)[] {
  const { maxSessionsPerInstance = 1 } = change.inputs;
  const { MaxSessionsPerInstance = 1 } = change.live;
  // AWS takes a switch between single- and multi-session only with a capacity in the new unit.
  const switches =
    change.due.includes("maxSessionsPerInstance") && maxSessionsPerInstance > 1 !== MaxSessionsPerInstance > 1;
  // The program may go back to an image under the other of its two inputs.
  const images = ["imageName", "imageArn"] as const;
  return [
    ...(switches ? (["computeCapacity"] as const) : []),
    ...(images.some((name) => change.isInDoubt(name)) ? images : []),
  ];
}

/** The plan as a preview words it. */
export function describe(change: FleetChange): string[] {
  const { stops, restarts, starts, cause } = planFleet(change);
  if (!stops || !isUp(change.live)) return starts && !isUp(change.live) ? ["start"] : [];
  const users = change.inputs.disconnectUsers
    ? "which ends every user's session"
    : "which is refused while users have sessions, unless disconnectUsers is true";
  const { waitForUsers } = change.inputs;
  const wait = waitForUsers ? `wait up to ${waitForUsers} for its users to leave, then ` : "";
  return [`${wait}${restarts ? `restart${cause}` : "stop"}, ${users}`];
}
