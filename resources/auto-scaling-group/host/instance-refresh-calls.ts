// Starts, follows and stops instance refreshes.
import {
  CancelInstanceRefreshCommand,
  DescribeInstanceRefreshesCommand,
  RollbackInstanceRefreshCommand,
  StartInstanceRefreshCommand,
  type InstanceRefresh,
  type StartInstanceRefreshType,
} from "@aws-sdk/client-auto-scaling";
import { retry, wait } from "../../../provider";
import { ignoring, isAwsError, unlessAlreadyDone } from "../../../provider/aws";
import { isRefusal, write } from "./api";
import { idsOf, isShort, launching, suspension, waitsOnHook } from "./description";
import { LaunchFailure, LaunchFailures, unsharedGapMs } from "./launch-failures";
import type { Group, GroupRemote } from "./types";

/** How often a refresh is read while the shared describe can tell of its success. */
const STATUS_GAP_MS = 15_000;
/** How far our reckoning of AWS's clock may be out. */
const CLOCK_ERROR_MS = 5_000;
const NONE_ACTIVE = "ActiveInstanceRefreshNotFoundFault";

export type RefreshRequest = Omit<StartInstanceRefreshType, "AutoScalingGroupName">;

/** An instance refresh cannot move while one of these is suspended. */
export const REFRESH_PROCESSES = ["Launch", "Terminate", "InstanceRefresh"];

export function isRolling(refresh: InstanceRefresh | undefined): boolean {
  return ["Pending", "InProgress", "Baking"].includes(refresh?.Status ?? "");
}

function hasEnded({ Status }: InstanceRefresh): boolean {
  return ["Successful", "Failed", "Cancelled", "RollbackSuccessful", "RollbackFailed"].includes(Status ?? "");
}

/** The refresh with this id, or else the group's latest. */
export async function readRefresh(remote: GroupRemote, id?: string): Promise<InstanceRefresh | undefined> {
  const request = { ...remote.api.id, InstanceRefreshIds: id ? [id] : undefined, MaxRecords: 1 };
  return (await remote.api.client.send(new DescribeInstanceRefreshesCommand(request))).InstanceRefreshes?.[0];
}

export async function cancelRefresh(remote: GroupRemote): Promise<void> {
  await write(remote, new CancelInstanceRefreshCommand(remote.api.id)).catch(ignoring(NONE_ACTIVE));
}

function statusOf({ Status, PercentageComplete = 0, StatusReason }: InstanceRefresh): string {
  return `instance refresh ${Status}, ${PercentageComplete}%${StatusReason ? `: ${StatusReason}` : ""}`;
}

function isPlannedPause({ Status, StatusReason = "" }: InstanceRefresh): boolean {
  return Status === "Baking" || /checkpoint|warm/i.test(StatusReason);
}

/**
 * Waits until no refresh is running. Only the one that this resource started is cancelled to make way.
 * Returns whether there was one to wait for.
 */
export async function makeWay(
  remote: GroupRemote,
  ownId: string | undefined,
  active?: InstanceRefresh,
): Promise<boolean> {
  if (!active || hasEnded(active)) return false;
  const own = active.InstanceRefreshId === ownId;
  if (own && isRolling(active)) await cancelRefresh(remote);
  return wait<InstanceRefresh | undefined, boolean>(remote.task, {
    read: () => readRefresh(remote, active.InstanceRefreshId),
    judge(refresh) {
      if (!refresh || hasEnded(refresh)) return { done: true };
      const wayOut = own ? "" : ` (to go on now, cancel ${refresh.InstanceRefreshId})`;
      return {
        status: `behind an earlier ${statusOf(refresh)}${wayOut}`,
        queued: true,
        paused: isPlannedPause(refresh),
      };
    },
  });
}

export function isBlockedByRefresh(error: unknown): boolean {
  return isAwsError(error, "InstanceRefreshInProgressFault") || isRefusal(error, /active instance refresh/i);
}

/** Runs writes that AWS refuses during a refresh, and again once that is over. */
export function betweenRefreshes<Result>(remote: GroupRemote, work: () => Promise<Result>) {
  return retry(remote.task, { when: isBlockedByRefresh, queued: true }, () =>
    work().catch(async (error: unknown) => {
      if (isBlockedByRefresh(error)) await makeWay(remote, undefined, await readRefresh(remote));
      throw error;
    }),
  );
}

/** The latest refresh, if it began after this moment. */
export async function refreshSince(remote: GroupRemote, time: number): Promise<InstanceRefresh | undefined> {
  const found = await readRefresh(remote);
  return Number(found?.StartTime) >= Number(remote.api.atAws(time - CLOCK_ERROR_MS)) ? found : undefined;
}

/**
 * Returns the new refresh's id. The call takes no token, and AWS accepts a repeat once the first refresh has ended.
 * @param isOurs Whether a refresh is the one asked for.
 */
export async function startRefresh(
  remote: GroupRemote,
  request: RefreshRequest,
  isOurs: (found: InstanceRefresh) => boolean,
): Promise<string> {
  const start = unlessAlreadyDone(new StartInstanceRefreshCommand({ ...request, ...remote.api.id }), async (sentAt) => {
    const found = await refreshSince(remote, sentAt);
    return found && isOurs(found) ? { InstanceRefreshId: found.InstanceRefreshId } : undefined;
  });
  return (await betweenRefreshes(remote, () => write(remote, start)))?.InstanceRefreshId as string;
}

export interface Following {
  id: string;
  since: number;
  ignoreFailures: boolean;
  /** Whether the group's description shows that the refresh has succeeded, where it can. */
  showsSuccess?: (group: Group) => boolean;
}

/** Follows a refresh to its end, and returns it. One whose instances can never launch is stopped, not left to time out. */
export function followRefresh(remote: GroupRemote, { id, since, ignoreFailures, showsSuccess }: Following) {
  const launches = new LaunchFailures(remote, since, ignoreFailures);
  const gapMs = unsharedGapMs(remote.task, STATUS_GAP_MS);
  let last: { refresh: InstanceRefresh; at: number } | undefined;
  let stoppedFor: string | undefined;

  const current = async (group: Group) => {
    if (last && showsSuccess && !stoppedFor && !showsSuccess(group) && Date.now() - last.at < gapMs)
      return last.refresh;
    const refresh = await readRefresh(remote, id);
    last = refresh && { refresh, at: Date.now() };
    return refresh;
  };
  const stopIfHopeless = async (group: Group, refresh: InstanceRefresh, isFresh: boolean) => {
    const idle = refresh.Status === "InProgress" && launching(group).length === 0;
    // A refresh that launches before it terminates never leaves the group short.
    const cause = isShort(group) ? "short" : isFresh && !isPlannedPause(refresh) ? "idle" : undefined;
    try {
      await launches.check(group, idle ? cause : undefined);
    } catch (error) {
      if (!(error instanceof LaunchFailure)) throw error;
      stoppedFor = error.message;
      if (!refresh.Preferences?.AutoRollback) return cancelRefresh(remote);
      await write(remote, new RollbackInstanceRefreshCommand(remote.api.id)).catch(ignoring(NONE_ACTIVE));
    }
  };

  return remote.until<InstanceRefresh>(async (group) => {
    const earlier = last;
    const refresh = await current(group);
    if (!refresh) return { status: "instance refresh starting" };
    if (hasEnded(refresh)) return { done: { ...refresh, StatusReason: stoppedFor ?? refresh.StatusReason } };
    const suspended = !remote.mayLag() && refresh.Status !== "Baking" && suspension(group, REFRESH_PROCESSES);
    if (suspended)
      throw new Error(`Its instance refresh ${id} cannot go on: ${suspended}. Resume it and run pulumi up again.`);
    if (isRolling(refresh) && !stoppedFor) await stopIfHopeless(group, refresh, last !== earlier);
    return {
      status: [statusOf(refresh), isShort(group) && launches.failure].filter(Boolean).join("; "),
      // While instances come and go, AWS is at work, and gives its own verdict within the hour.
      progress: [statusOf(refresh), ...idsOf(group.Instances ?? []).sort()].join(),
      paused: isPlannedPause(refresh) || waitsOnHook(group),
      withinMs: isShort(group) ? launches.dueInMs : undefined,
    };
  });
}
