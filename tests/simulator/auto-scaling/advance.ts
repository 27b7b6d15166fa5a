import { stepAttachments } from "./attachments";
import { stepCapacity, stepWarmPool } from "./capacity";
import { type Group, isHealthy, weightOf } from "./group";
import { stepHealth } from "./health";
import { stepInstances } from "./lifecycle";
import { stepRefresh } from "./refresh";

/** Replays the group's events, each at its own moment, up to `now`. An idle group costs one comparison. */
export function advance(group: Group, now: number): void {
  while (group.nextEventAt <= now && group.goneAt === undefined) {
    group.now = group.nextEventAt;
    group.nextEventAt = Infinity;
    stepInstances(group);
    stepAttachments(group);
    stepHealth(group);
    stepRefresh(group);
    stepCapacity(group);
    stepWarmPool(group);
    stepActivities(group);
    stepMilestones(group);
  }
  group.now = now;
}

function stepActivities(group: Group): void {
  group.endings = group.endings.filter(({ at, activity, status, message }) => {
    if (!group.reached(at)) return true;
    Object.assign(activity, { status, message, endAt: at });
    return false;
  });
}

function stepMilestones(group: Group): void {
  const isReady = weightOf(group.instances.filter(isHealthy)) >= group.settings.DesiredCapacity;
  group.readyAt = isReady ? (group.readyAt ?? group.now) : undefined;
  if (!group.deletion || group.instances.length + group.warmInstances.length > 0) return;
  if (group.reached((group.deletion.emptyAt ??= group.now) + group.options.deleteMs)) group.goneAt = group.now;
}
