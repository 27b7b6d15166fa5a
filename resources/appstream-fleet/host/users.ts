import type { Fleet } from "@aws-sdk/client-appstream";
import { formatDuration, parseDuration } from "../../../provider";
import type { FleetApi } from "./api";
import type { FleetChange } from "./types";

async function countUsers(api: FleetApi, { State, FleetType, ComputeCapacityStatus: status }: Fleet): Promise<number> {
  if (State !== "RUNNING") return 0;
  const reported = Math.max(
    status?.InUse ?? 0,
    status?.ActiveUserSessions ?? 0,
    status?.DrainModeActiveUserSessions ?? 0,
  );
  // AWS does not say that an Elastic fleet fills in those counts.
  return reported === 0 && FleetType === "ELASTIC" ? api.countSessions() : reported;
}

const counted = (users: number) => (users === 1 ? "1 user" : `${users} users`);

/**
 * Waits for the sessions to end, if that is asked for, and refuses to end those that nobody agreed to end.
 * @param action What would end them, such as "Deleting it".
 */
export async function refuseIfInUse({ remote, live, inputs }: FleetChange, action: string): Promise<void> {
  const limitMs = parseDuration(inputs.waitForUsers ?? "0s");
  if (inputs.disconnectUsers && limitMs === 0) return;
  const users = await remote.watch<number>(async (fleet, waitedMs) => {
    const left = fleet ? await countUsers(remote.api, fleet) : 0;
    const withinMs = limitMs - waitedMs;
    if (left === 0 || withinMs <= 0) return { done: left };
    const status = `waiting for ${counted(left)}, ${formatDuration(withinMs)} left`;
    return { status, progress: left, queued: true, paused: true, withinMs };
  }, live);
  if (users === 0 || inputs.disconnectUsers) return;
  throw new Error(
    `${action} would disconnect ${counted(users)}, so the fleet was left running. Try again when they have left, ` +
      `give them time with waitForUsers, or set disconnectUsers: true and run pulumi up.`,
  );
}
