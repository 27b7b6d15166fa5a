import { randomUUID } from "node:crypto";
import { AwsError } from "../service";
import { refuseDuringRefresh } from "./attachments";
import { type Group, nextSerial } from "./group";
import { check, descending, inRange, oneOf, page } from "./input";
import { type LaunchSource, overridesOf, selectsByAttributes, templateOf } from "./launch-source";
import { beginRollback, percentDone, type Refresh } from "./refresh";
import type { Actions } from "./region";
import { checkHealthyRange } from "./settings";

const TWO_DAYS = 172_800;

function readPreferences(group: Group, given: any = {}) {
  inRange(given, "InstanceWarmup", 0);
  inRange(given, "CheckpointDelay", 0, TWO_DAYS);
  inRange(given, "BakeTime", 0, TWO_DAYS);
  oneOf(given, "ScaleInProtectedInstances", ["Refresh", "Ignore", "Wait"]);
  oneOf(given, "StandbyInstances", ["Terminate", "Ignore", "Wait"]);
  const checkpoints: number[] = given.CheckpointPercentages ?? [];
  check(
    checkpoints.every((each, index) => each > (checkpoints[index - 1] ?? 0) && each <= 100),
    "CheckpointPercentages must be unique, ascending and between 1 and 100.",
  );
  check(
    given.CheckpointDelay === undefined || checkpoints.length > 0,
    "CheckpointDelay can be given only with CheckpointPercentages.",
  );
  check(
    given.MaxHealthyPercentage === undefined || given.MinHealthyPercentage !== undefined,
    "If you specify MaxHealthyPercentage, you must also specify MinHealthyPercentage.",
  );
  const preferences = {
    MinHealthyPercentage: 90,
    ...group.settings.InstanceMaintenancePolicy,
    SkipMatching: false,
    AutoRollback: false,
    ScaleInProtectedInstances: "Wait",
    StandbyInstances: "Wait",
    ...(checkpoints.length > 0 && { CheckpointDelay: 3600 }),
    ...given,
  };
  checkHealthyRange(preferences);
  return preferences;
}

function whyIrreversible(group: Group, desired?: LaunchSource): string | undefined {
  if (!desired) return "the instance refresh has no desired configuration";
  const spec = templateOf(group.source);
  if (spec?.Version.startsWith("$")) return `the group uses the launch template version ${spec.Version}`;
  const usesSsm = spec && group.world.templates.declare({ id: spec.LaunchTemplateId }).ssmImage;
  return usesSsm ? "the launch template takes its AMI from a Systems Manager parameter" : undefined;
}

function active(group: Group): Refresh {
  if (group.activeRefresh) return group.activeRefresh;
  throw new AwsError(
    "ActiveInstanceRefreshNotFound",
    `No in progress or pending Instance Refresh found for Auto Scaling group ${group.name}`,
  );
}

export function refreshView(group: Group, refresh: Refresh) {
  const { sweep, rollback } = refresh;
  // A rollback counts the refresh's own progress back down to zero.
  const percent = sweep && (rollback ? (rollback.percent * (100 - percentDone(sweep))) / 100 : percentDone(sweep));
  const progress = sweep && { PercentageComplete: Math.round(percent!), InstancesToUpdate: sweep.remaining.size };
  return {
    InstanceRefreshId: refresh.id,
    AutoScalingGroupName: group.name,
    Status: refresh.status,
    StatusReason: refresh.reason,
    Strategy: refresh.strategy,
    StartTime: sweep && new Date(refresh.startAt),
    EndTime: refresh.endAt === undefined ? undefined : new Date(refresh.endAt),
    ...progress,
    ProgressDetails: group.warmPool && progress && { LivePoolProgress: progress },
    Preferences: refresh.preferences,
    DesiredConfiguration: refresh.desired,
    RollbackDetails: rollback && {
      RollbackReason: rollback.reason,
      RollbackStartTime: new Date(rollback.at),
      PercentageCompleteOnRollback: rollback.percent,
      InstancesToUpdateOnRollback: rollback.instancesLeft,
    },
  };
}

export const refreshActions: Actions = {
  StartInstanceRefresh(input, region) {
    const group = region.edit(input);
    oneOf(input, "Strategy", ["Rolling", "ReplaceRootVolume"]);
    const preferences = readPreferences(group, input.Preferences);
    const desired = region.world.templates.readSource(input.DesiredConfiguration ?? {});
    check(
      !(group.options.attributesRuleOutMatching && selectsByAttributes(group.source)) ||
        !(desired || preferences.SkipMatching),
      "DesiredConfiguration and SkipMatching are not supported with attribute-based instance type selection.",
    );
    const overrides = desired ? overridesOf(desired) : [];
    check(
      input.Strategy !== "ReplaceRootVolume" || (overrides.length > 0 && overrides.every((each) => each.ImageId)),
      "ReplaceRootVolume needs a desired configuration whose mixed instances policy has an ImageId in every override.",
    );
    const obstacle = preferences.AutoRollback && whyIrreversible(group, desired);
    check(!obstacle, `The request isn't valid. AutoRollback cannot be used because ${obstacle}.`);
    refuseDuringRefresh(group);
    const id = randomUUID();
    group.nextLaunchAt = 0;
    group.refreshes.push({
      id,
      serial: nextSerial(),
      status: "Pending",
      strategy: input.Strategy ?? "Rolling",
      preferences,
      desired,
      startAt: group.now,
      checkpoints: [...(preferences.CheckpointPercentages ?? [])],
      pausedUntil: group.now + group.options.refreshPendingMs,
    });
    return { InstanceRefreshId: id };
  },

  CancelInstanceRefresh(input, region) {
    const group = region.edit(input);
    const refresh = active(group);
    refresh.awaitsTransitions = input.WaitForTransitioningInstances ?? true;
    if (refresh.status !== "Cancelling") refresh.pausedUntil = group.now + group.options.cancelMs;
    refresh.status = "Cancelling";
    return { InstanceRefreshId: refresh.id };
  },

  RollbackInstanceRefresh(input, region) {
    const group = region.edit(input);
    const refresh = active(group);
    const obstacle = whyIrreversible(group, refresh.desired);
    if (obstacle) throw new AwsError("IrreversibleInstanceRefresh", `Cannot roll back because ${obstacle}.`);
    check(refresh.status !== "Cancelling", "The instance refresh is being cancelled.");
    if (!refresh.rollback) beginRollback(group, refresh, "Rolled back due to user request.");
    return { InstanceRefreshId: refresh.id };
  },

  DescribeInstanceRefreshes(input, region) {
    const group = region.read(input);
    const ids: string[] = input.InstanceRefreshIds ?? [];
    const refreshes = group.refreshes.filter(({ id }) => ids.length === 0 || ids.includes(id));
    const { items, NextToken } = page(input, refreshes, ({ serial }) => descending(serial));
    return { InstanceRefreshes: items.map((refresh) => refreshView(group, refresh)), NextToken };
  },
};
