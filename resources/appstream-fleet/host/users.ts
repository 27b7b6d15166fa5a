import type { Fleet } from "@aws-sdk/client-appstream";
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

/**
 * Refuses to end sessions that nobody agreed to end.
 * @param action What would end them, such as "Deleting it".
 */
export async function refuseIfInUse({ remote, live, inputs }: FleetChange, action: string): Promise<void> {
  const users = inputs.disconnectUsers ? 0 : await countUsers(remote.api, live);
  if (users === 0) return;
  throw new Error(
    `${action} would disconnect ${users === 1 ? "1 user" : `${users} users`}, so the fleet was left running. ` +
      `Try again when they have left, or set disconnectUsers: true and run pulumi up.`,
  );
}
