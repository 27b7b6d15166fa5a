// Finds out why a group is not launching. Activities take a call for each group, so they are read sparingly.
import { DescribeScalingActivitiesCommand, type Activity } from "@aws-sdk/client-auto-scaling";
import { NEW_ROLE_MS, parseDuration, type Task } from "../../../provider";
import { NEW_ROLE } from "./api";
import { healthy, idsOf, launching } from "./description";
import type { Group, GroupRemote } from "./types";

/** Also the time that AWS gets to launch its first instance before anyone asks why it has not. */
const READ_GAP_MS = 10_000;
/** A shortage is only waited out, and an idle group has seldom failed, so both are checked less often. */
const SLOW_FACTOR = 4;

const SHORTAGE = /do not have sufficient|insufficient.*capacity|no Spot capacity|Spot.*price|in your requested Avail/i;
const NEEDS_A_PERSON = new RegExp(
  [
    "does not exist",
    "not found",
    "architecture",
    "invalid device name",
    "placement groups? may not",
    "configuration is currently not supported",
    "Client\\.(InternalError|InvalidKMSKey)",
    "not authorized",
    "(vCPU|instance) limit",
    "quota",
  ].join("|"),
  "i",
);

/** AWS gives no code for a failed launch and never stops trying, so its words must say whether waiting can help. */
export function isHopeless(message: string, waitedMs: number): boolean {
  if (NEW_ROLE.test(message) || /is pending/i.test(message)) return waitedMs > NEW_ROLE_MS;
  return !SHORTAGE.test(message) && NEEDS_A_PERSON.test(message);
}

/** The pause between calls that groups cannot share: `usualMs`, unless `pollInterval` asks for another pace. */
export function unsharedGapMs({ preferences }: Task, usualMs: number): number {
  if (preferences.pollInterval === undefined) return usualMs;
  const interval = parseDuration(preferences.pollInterval);
  return Math.max(interval, Math.min(usualMs, 5 * interval));
}

export class LaunchFailure extends Error {}

export class LaunchFailures {
  /** AWS's words, if the latest launch failed at the last read. */
  failure?: string;
  private readAt = Date.now();
  private reads = 0;
  private onTheirWay: string[] = [];
  private lostOne = false;
  private readonly gapMs: number;

  /** @param since Launches begun before this moment say nothing of the present change. */
  constructor(
    private readonly remote: GroupRemote,
    private readonly since: number,
    private readonly ignoreFailures: boolean,
  ) {
    this.gapMs = unsharedGapMs(remote.task, READ_GAP_MS);
  }

  /**
   * Reads the activities if there is cause and it is time, and says whether it did.
   * @param cause The group is short of instances, or is idle in the middle of an instance refresh.
   * @throws LaunchFailure if waiting cannot help.
   */
  async check(group: Group, cause: "short" | "idle" | undefined): Promise<boolean> {
    // An instance that dies as it boots is replaced so soon that the group may never be seen short.
    const alive = new Set(idsOf([...launching(group), ...healthy(group)]));
    this.lostOne ||= this.onTheirWay.some((id) => !alive.has(id));
    this.onTheirWay = idsOf(launching(group));
    if (!cause && !this.lostOne) return false;

    const slow = this.reads > 0 && (SHORTAGE.test(this.failure ?? "") || this.ignoreFailures || cause === "idle");
    if (Date.now() - this.readAt < this.gapMs * (slow ? SLOW_FACTOR : 1)) return false;
    await this.readActivities();
    if (this.failure && !this.ignoreFailures && isHopeless(this.failure, Date.now() - this.since))
      throw new LaunchFailure(`It cannot launch instances. AWS says: ${this.failure}`);
    return true;
  }

  /** How soon the next read is due, for a wait whose pace is not the user's. */
  get dueInMs(): number | undefined {
    const left = this.readAt + this.gapMs - Date.now();
    return this.remote.task.preferences.pollInterval === undefined && left > 0 ? left : undefined;
  }

  async readActivities(): Promise<void> {
    const since = this.remote.api.atAws(this.since);
    const Filters = [{ Name: "StartTimeLowerBound", Values: [since.toISOString()] }];
    // One page will do, since the newest come first.
    const { Activities = [] } = await this.remote.api.client.send(
      new DescribeScalingActivitiesCommand({ ...this.remote.api.id, Filters, MaxRecords: 100 }),
    );
    const startOf = ({ StartTime }: Activity) => StartTime?.getTime() ?? 0;
    const [latest] = Activities.filter(
      (activity) =>
        activity.EndTime && startOf(activity) >= since.getTime() && /^Launch/.test(activity.Description ?? ""),
    ).sort((a, b) => startOf(b) - startOf(a));
    this.failure =
      latest && latest.StatusCode !== "Successful" ? (latest.StatusMessage ?? latest.StatusCode) : undefined;
    this.readAt = Date.now();
    this.lostOne = false;
    this.reads++;
  }
}
