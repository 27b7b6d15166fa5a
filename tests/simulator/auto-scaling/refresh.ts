import { currentSource, discardWarm } from "./capacity";
import { type Group, type Instance, isHealthy, isLeaving, weightOf } from "./group";
import { isDoomed } from "./health";
import { type LaunchSource, overridesOf } from "./launch-source";
import { enter, putInService, terminate } from "./lifecycle";

/** One sweep over the group: the refresh itself, or its rollback. */
interface Sweep {
  total: number;
  /** Instances whose replacement is not yet complete. */
  remaining: Set<Instance>;
  batch?: { instances: Instance[]; since: number };
  blockedSince?: number;
}

export interface Refresh {
  id: string;
  serial: number;
  status: string;
  reason?: string;
  strategy: string;
  /** As the caller gave them, plus the defaults that AWS reports. */
  preferences: any;
  desired?: LaunchSource;
  startAt: number;
  endAt?: number;
  sweep?: Sweep;
  /** Checkpoints not yet passed. */
  checkpoints: number[];
  /** The end of a checkpoint's delay, the bake time or a cancellation. */
  pausedUntil: number;
  awaitsTransitions?: boolean;
  rollback?: { reason: string; at: number; percent: number; instancesLeft: number };
}

export const percentDone = ({ total, remaining }: Sweep) =>
  total === 0 ? 100 : Math.floor((100 * (total - remaining.size)) / total);

function matches(group: Group, instance: Instance): boolean {
  const source = currentSource(group);
  const overrides = overridesOf(source);
  return (overrides.length > 0 ? overrides : [undefined]).some(
    (override) =>
      (override?.InstanceType ?? instance.type) === instance.type &&
      JSON.stringify(group.world.templates.blueprint(source, override)) === JSON.stringify(instance.blueprint),
  );
}

/** What the refresh was told to do about an instance that it cannot simply replace. */
function treatment({ preferences }: Refresh, instance: Instance): string {
  if (instance.state === "Standby") return preferences.StandbyInstances;
  return instance.protected ? preferences.ScaleInProtectedInstances : "Refresh";
}

function planSweep(group: Group, refresh: Refresh, skipMatching: boolean): Sweep {
  const stale = group.instances.filter(
    (each) => !isLeaving(each) && treatment(refresh, each) !== "Ignore" && !(skipMatching && matches(group, each)),
  );
  return { total: stale.length, remaining: new Set(stale) };
}

function setStatus(group: Group, refresh: Refresh, status: string, reason?: string): void {
  Object.assign(refresh, { status, reason });
  for (const instance of group.instances) instance.outgoing = false;
  group.touch();
}

export function finishRefresh(group: Group, refresh: Refresh, status: string, reason?: string): void {
  setStatus(group, refresh, status, reason);
  refresh.endAt = group.now;
  if (status !== "Successful") return;
  group.source = refresh.desired ?? group.source;
  for (const warm of group.warmInstances) if (!isLeaving(warm) && !matches(group, warm)) discardWarm(group, warm);
}

export function beginRollback(group: Group, refresh: Refresh, reason: string): void {
  const { sweep } = refresh;
  refresh.rollback = {
    reason,
    at: group.now,
    percent: sweep ? percentDone(sweep) : 0,
    instancesLeft: sweep?.remaining.size ?? 0,
  };
  setStatus(group, refresh, "RollbackInProgress", reason);
  // The empty first batch waits for the capacity that the failed one took away.
  const batch = { instances: [], since: group.now };
  Object.assign(refresh, { checkpoints: [], pausedUntil: 0, sweep: { ...planSweep(group, refresh, true), batch } });
}

export function failRefresh(group: Group, refresh: Refresh, reason: string): void {
  if (refresh.rollback) finishRefresh(group, refresh, "RollbackFailed", reason);
  else if (refresh.preferences.AutoRollback) beginRollback(group, refresh, reason);
  else finishRefresh(group, refresh, "Failed", reason);
}

function startBatch(group: Group, refresh: Refresh, sweep: Sweep): void {
  const replaceable = [...sweep.remaining].filter((each) => treatment(refresh, each) !== "Wait");
  if (replaceable.length === 0) {
    const obstacle = "instances that are protected from scale in or in Standby";
    refresh.reason = `Waiting for remaining instances to be available: ${obstacle}.`;
    if (group.reached((sweep.blockedSince ??= group.now) + group.options.refreshPatienceMs)) {
      failRefresh(group, refresh, `The instance refresh timed out waiting for ${obstacle}.`);
    }
    return;
  }
  const policy = { ...group.settings.InstanceMaintenancePolicy, ...refresh.preferences };
  const { MinHealthyPercentage: min, MaxHealthyPercentage: max = 100 } = policy;
  const toCheckpoint = Math.ceil((sweep.total * (refresh.checkpoints[0] ?? 100)) / 100);
  const size = Math.min(
    Math.floor((sweep.total * (max - min)) / 100),
    toCheckpoint - sweep.total + sweep.remaining.size,
  );
  sweep.batch = { instances: replaceable.slice(0, Math.max(1, size)), since: group.now };
  sweep.blockedSince = undefined;
  for (const instance of sweep.batch.instances.filter((each) => group.instances.includes(each) && !isLeaving(each))) {
    if (refresh.strategy === "ReplaceRootVolume") replaceRootVolume(group, instance);
    else if (max > 100 || min === 100) instance.outgoing = true;
    else terminate(group, instance, "of an instance refresh");
  }
  group.touch();
}

function replaceRootVolume(group: Group, instance: Instance): void {
  instance.blueprint = group.world.templates.blueprint(currentSource(group));
  instance.failsCheck = group.world.rules.take("health", group.name, instance.blueprint, group.now)?.check;
  const run = () => putInService(group, instance);
  enter(group, instance, "ReplacingRootVolume", { afterMs: group.options.launchMs, run });
}

function awaitBatch(group: Group, refresh: Refresh, sweep: Sweep): void {
  const { instances, since } = sweep.batch!;
  const { DefaultInstanceWarmup, HealthCheckGracePeriod, DesiredCapacity } = group.settings;
  const warmup = group.seconds(refresh.preferences.InstanceWarmup ?? DefaultInstanceWarmup ?? HealthCheckGracePeriod);
  const serving = group.instances.filter((each) => each.state === "InService" && !each.outgoing);
  const isUntouched = (each: Instance) => sweep.remaining.has(each) && !instances.includes(each);
  const sound = serving.filter((each) => isUntouched(each) || (isHealthy(each) && !isDoomed(group, each)));

  if (weightOf(sound) < DesiredCapacity) {
    refresh.reason = "Waiting for new instances to pass health checks before continuing.";
    if (group.reached(since + group.options.refreshPatienceMs)) {
      failRefresh(
        group,
        refresh,
        "The instance refresh timed out: new instances failed to launch or to become healthy.",
      );
    }
    return;
  }
  refresh.reason = "Waiting for instances to warm up before continuing.";
  if (!sound.every((each) => each.inServiceAt! < since || group.reached(each.inServiceAt! + warmup))) return;
  if (!group.reached(since + group.options.refreshBatchMs)) return;
  for (const instance of instances) {
    if (instance.outgoing && !isLeaving(instance)) terminate(group, instance, "of an instance refresh");
    sweep.remaining.delete(instance);
  }
  sweep.batch = refresh.reason = undefined;
  group.touch();
}

function stepSweep(group: Group, refresh: Refresh, sweep: Sweep): void {
  const suspended = ["Launch", "Terminate", "InstanceRefresh"].find((process) => group.suspended.has(process));
  if (suspended) return void (refresh.reason = `Paused because the ${suspended} process is suspended.`);
  if (sweep.batch) return awaitBatch(group, refresh, sweep);

  const { checkpoints, preferences } = refresh;
  const passed = checkpoints.filter((checkpoint) => checkpoint <= percentDone(sweep));
  if (sweep.remaining.size === 0 || (passed.length > 0 && passed.length === checkpoints.length)) {
    if (refresh.rollback) return finishRefresh(group, refresh, "RollbackSuccessful", refresh.rollback.reason);
    refresh.pausedUntil = group.now + group.seconds(preferences.BakeTime ?? 0);
    return setStatus(group, refresh, "Baking", "Waiting for the bake time to end.");
  }
  if (passed.length === 0) return startBatch(group, refresh, sweep);
  checkpoints.splice(0, passed.length);
  refresh.pausedUntil = group.now + group.seconds(preferences.CheckpointDelay);
  setStatus(group, refresh, "InProgress", "Waiting for the checkpoint delay before continuing.");
}

export function stepRefresh(group: Group): void {
  const refresh = group.activeRefresh;
  if (!refresh || !group.reached(refresh.pausedUntil)) return;
  switch (refresh.status) {
    case "Pending":
      refresh.sweep = planSweep(group, refresh, refresh.preferences.SkipMatching);
      return setStatus(group, refresh, "InProgress");
    case "Baking":
      return finishRefresh(group, refresh, "Successful");
    case "Cancelling":
      if (refresh.awaitsTransitions && group.instances.some((each) => each.next || each.hooks.size > 0)) return;
      return finishRefresh(group, refresh, "Cancelled", "Cancelled due to user request.");
    default:
      return stepSweep(group, refresh, refresh.sweep!);
  }
}
