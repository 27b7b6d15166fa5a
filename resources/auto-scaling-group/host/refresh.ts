// Starts, follows and stops instance refreshes.
import {
  CancelInstanceRefreshCommand,
  DescribeInstanceRefreshesCommand,
  RollbackInstanceRefreshCommand,
  StartInstanceRefreshCommand,
  type InstanceRefresh,
} from "@aws-sdk/client-auto-scaling";
import type { FinalizeRequestMiddleware } from "@smithy/types";
import { retry, wait } from "../../../provider";
import { aroundEachTry, ignoring, isAwsError, wasRefused } from "../../../provider/aws";
import { isRefusal, type GroupApi } from "./api";
import { idsOf, isShort, launching, suspension, waitsOnHook } from "./instances";
import { LaunchFailure, LaunchWatch, unsharedGapMs } from "./launch-watch";
import type { Group } from "./members";
import { hasEnded, isRolling, REFRESH_PROCESSES, type RefreshRequest } from "./refresh-rules";

/** How often a refresh is read while the shared describe can tell of its success. */
const STATUS_GAP_MS = 15_000;
/** How far our reckoning of AWS's clock may be out. */
const CLOCK_ERROR_MS = 5_000;
const NONE_ACTIVE = "ActiveInstanceRefreshNotFoundFault";

/** The refresh with this id, or else the group's latest. */
export async function readRefresh(api: GroupApi, id?: string): Promise<InstanceRefresh | undefined> {
  const request = { ...api.id, InstanceRefreshIds: id ? [id] : undefined, MaxRecords: 1 };
  return (await api.client.send(new DescribeInstanceRefreshesCommand(request))).InstanceRefreshes?.[0];
}

export async function cancelRefresh(api: GroupApi): Promise<void> {
  await api.write(new CancelInstanceRefreshCommand(api.id)).catch(ignoring(NONE_ACTIVE));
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
export async function makeWay(api: GroupApi, ownId: string | undefined, active?: InstanceRefresh): Promise<boolean> {
  if (!active || hasEnded(active)) return false;
  const own = active.InstanceRefreshId === ownId;
  if (own && isRolling(active)) await cancelRefresh(api);
  return wait<InstanceRefresh | undefined, boolean>(api.context, {
    read: () => readRefresh(api, active.InstanceRefreshId),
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
export function betweenRefreshes<Result>(api: GroupApi, work: () => Promise<Result>) {
  return retry(api.context, { when: isBlockedByRefresh, queued: true }, () =>
    work().catch(async (error: unknown) => {
      if (isBlockedByRefresh(error)) await makeWay(api, undefined, await readRefresh(api));
      throw error;
    }),
  );
}

/**
 * Returns the new refresh's id. The call takes no token, and AWS accepts a repeat once the first refresh has ended.
 * So after a try that may have started one, each further try looks for it first.
 * @param isOurs Whether a refresh is the one asked for. A lost reply leaves no other sign.
 */
export function startRefresh(api: GroupApi, request: RefreshRequest, isOurs: (found: InstanceRefresh) => boolean) {
  let unansweredSince: number | undefined;
  const alreadyStarted = async () => {
    if (unansweredSince === undefined) return undefined;
    const found = await readRefresh(api);
    const isNew = Number(found?.StartTime) >= Number(api.atAws(unansweredSince - CLOCK_ERROR_MS));
    return found && isNew && isOurs(found) ? found.InstanceRefreshId : undefined;
  };
  const lookFirst: FinalizeRequestMiddleware<object, object> = (next) => async (args) => {
    const InstanceRefreshId = await alreadyStarted();
    if (InstanceRefreshId) return { output: { InstanceRefreshId, $metadata: {} }, response: undefined };
    const sentAt = Date.now();
    return next(args).catch((error: unknown) => {
      if (!wasRefused(error)) unansweredSince ??= sentAt;
      throw error;
    });
  };
  const command = aroundEachTry(new StartInstanceRefreshCommand({ ...request, ...api.id }), "lookFirst", lookFirst);

  return betweenRefreshes(api, async () => {
    try {
      return (await api.write(command)).InstanceRefreshId as string;
    } catch (error) {
      const id = isBlockedByRefresh(error) && (await alreadyStarted());
      if (id) return id;
      throw error;
    }
  });
}

export interface Following {
  id: string;
  since: number;
  ignoreFailures: boolean;
  /** Whether the group's description shows that the refresh has succeeded, where it can. */
  showsSuccess?: (group: Group) => boolean;
}

/** Follows a refresh to its end, and returns it. One whose instances can never launch is stopped, not left to time out. */
export function followRefresh(api: GroupApi, { id, since, ignoreFailures, showsSuccess }: Following) {
  const launches = new LaunchWatch(api, since, ignoreFailures);
  const gapMs = unsharedGapMs(api.context, STATUS_GAP_MS);
  let last: { refresh: InstanceRefresh; at: number } | undefined;
  let stoppedFor: string | undefined;

  const current = async (group: Group) => {
    if (last && showsSuccess && !stoppedFor && !showsSuccess(group) && Date.now() - last.at < gapMs)
      return last.refresh;
    const refresh = await readRefresh(api, id);
    last = refresh && { refresh, at: Date.now() };
    return refresh;
  };
  const stopIfHopeless = async (group: Group, refresh: InstanceRefresh, isFresh: boolean) => {
    const idle = refresh.Status === "InProgress" && launching(group).length === 0;
    // A refresh that launches before it terminates never leaves the group short.
    const cause = isShort(group) ? "short" : isFresh && !isPlannedPause(refresh) ? "hunch" : undefined;
    try {
      await launches.check(group, idle ? cause : undefined);
    } catch (error) {
      if (!(error instanceof LaunchFailure)) throw error;
      stoppedFor = error.message;
      if (!refresh.Preferences?.AutoRollback) return cancelRefresh(api);
      await api.write(new RollbackInstanceRefreshCommand(api.id)).catch(ignoring(NONE_ACTIVE));
    }
  };

  return api.until<InstanceRefresh>(async (group) => {
    const earlier = last;
    const refresh = await current(group);
    if (!refresh) return { status: "instance refresh starting" };
    if (hasEnded(refresh)) return { done: { ...refresh, StatusReason: stoppedFor ?? refresh.StatusReason } };
    const suspended = !api.mayBeStale() && refresh.Status !== "Baking" && suspension(group, REFRESH_PROCESSES);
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
