import { AwsError } from "../service";
import { attachAtCreation } from "./attachments";
import { Group } from "./group";
import { putInitialHooks } from "./hooks";
import { check, invalid, lengthIn, page, required } from "./input";
import { type LaunchSource, ONE_SOURCE } from "./launch-source";
import { terminate } from "./lifecycle";
import { finishRefresh } from "./refresh";
import type { Actions, Region } from "./region";
import { initialSettings, patchSettings } from "./settings";
import { matchesTagFilters, putTags } from "./tags";
import { groupView } from "./views";

/** Create and update make a dry run of the launch. */
function dryRun({ world }: Region, stage: "create" | "update", name: string, source: LaunchSource): void {
  const refusal = world.rules.take(stage, name, world.templates.blueprint(source), Date.now());
  if (refusal) throw invalid(refusal.message!);
}

function checkNameIsFree(region: Region, name: string): void {
  const existing = region.find(name);
  if (existing) {
    const detail = existing.deletion ? " and is pending delete" : "";
    throw new AwsError(
      "AlreadyExists",
      `AutoScalingGroup by this name already exists - A group with the name ${name} already exists${detail}`,
    );
  }
  if (region.groups.size >= region.world.options.groupQuota) {
    throw new AwsError("LimitExceeded", "You have reached the limit of Auto Scaling groups for this region.");
  }
}

function checkDeletable(group: Group, force: boolean): void {
  const protection = group.settings.DeletionProtection;
  check(
    protection !== "prevent-all-deletion" && !(force && protection === "prevent-force-deletion"),
    `The Auto Scaling group cannot be deleted because its deletion protection is set to ${protection}.`,
  );
  if (force) return;
  const { openActivityOutranksInstances, emptyWarmPoolBlocksDelete } = group.options;
  const hasInstances = group.instances.length > 0;
  const isBusy = group.endings.length > 0 || group.instances.some((instance) => instance.activity);
  const refuse = (code: string, why: string) =>
    new AwsError(code, `You cannot delete an AutoScalingGroup while ${why}.`);
  if (isBusy && (openActivityOutranksInstances || !hasInstances)) {
    throw refuse("ScalingActivityInProgress", "there are scaling activities in progress for that group");
  }
  if (hasInstances) {
    throw refuse("ResourceInUse", "there are instances or pending Spot instance request(s) still in the group");
  }
  if (group.warmInstances.length > 0 || (group.warmPool && emptyWarmPoolBlocksDelete)) {
    throw refuse("ResourceInUse", "it has a warm pool");
  }
}

function requestedNames(input: any, region: Region): string[] {
  const { options } = region.world;
  const names: string[] | undefined = input.AutoScalingGroupNames;
  if (!names || (names.length === 0 && options.emptyNameListMeansAll)) return region.stale.names(region.groups.keys());
  const { MaxRecords = 50 } = input;
  const cap = options.nameCapFollowsMaxRecords || MaxRecords === 100 ? Math.max(50, MaxRecords) : 50;
  check(names.length <= cap, `The number of group names that may be passed in is limited to ${cap}`);
  const distinct = new Set(names.map((name) => region.keyOf(name)));
  check(!options.duplicateNamesRefused || distinct.size === names.length, "Group names must be unique.");
  return [...distinct];
}

export const groupActions: Actions = {
  CreateAutoScalingGroup(input, region) {
    required(input, "AutoScalingGroupName", "MinSize", "MaxSize");
    lengthIn(input, "AutoScalingGroupName", 1, 255);
    const name = input.AutoScalingGroupName;
    check(/^[!-9;-~]+$/.test(name), "AutoScalingGroup name may hold only ASCII characters 33 to 126, and no colon.");
    const { world } = region;
    const source = world.templates.readSource(input) ?? (input.InstanceId && { LaunchConfigurationName: name });
    check(source, ONE_SOURCE);
    const settings = patchSettings(initialSettings(region.account), input, source, region.name);
    if (input.Operator) settings.Operator = input.Operator;
    checkNameIsFree(region, name);

    const group = new Group(world, region.account, region.name, name, settings, source);
    putTags(group, input.Tags ?? []);
    putInitialHooks(group, input.LifecycleHookSpecificationList ?? []);
    attachAtCreation(group, input);
    dryRun(region, "create", name, source);
    region.stale.remember(region.keyOf(name), world.options.staleReadMs, () => undefined);
    region.groups.set(region.keyOf(name), group);
  },

  UpdateAutoScalingGroup(input, region) {
    const group = region.edit(input);
    const { templates, options } = region.world;
    const source = templates.readSource(input, options.mixedPolicyUpdateMerges ? group.source : undefined);
    const settings = patchSettings(group.settings, input, source ?? group.source, region.name);
    if (source) {
      check(
        !group.activeRefresh?.desired,
        "You cannot update the launch template, launch configuration or mixed instances policy while there is an active instance refresh with a desired configuration.",
      );
      dryRun(region, "update", group.name, source);
      Object.assign(group, { source, nextLaunchAt: 0 });
    }
    group.settings = settings;
  },

  SetDesiredCapacity(input, region) {
    required(input, "DesiredCapacity");
    const group = region.edit(input);
    group.settings = patchSettings(group.settings, input, group.source, region.name);
  },

  DeleteAutoScalingGroup(input, region) {
    const group = region.edit(input, { evenIfDeleting: !region.world.options.secondDeleteRefused });
    if (group.deletion) return;
    checkDeletable(group, input.ForceDelete);
    group.deletion = {};
    group.settings = { ...group.settings, MinSize: 0, MaxSize: 0, DesiredCapacity: 0 };
    if (group.activeRefresh) finishRefresh(group, group.activeRefresh, "Cancelled", "The group was deleted.");
    if (group.warmPool) group.warmPool.Status = "PendingDelete";
    for (const instance of group.instances) {
      const isAlreadyOnItsWay = instance.state === "Terminating" && group.hooks.size === 0;
      if (!isAlreadyOnItsWay) terminate(group, instance, "the group was deleted by force", { force: true });
    }
  },

  DescribeAutoScalingGroups(input, region) {
    const { groupPageSize: cap, groupsListedByName } = region.world.options;
    const views = requestedNames(input, region)
      .map((name) => region.stale.read(name, () => region.find(name) && groupView(region.find(name)!)))
      .filter((view) => view && matchesTagFilters(view.Tags, input.Filters ?? []))
      .filter((view) => input.IncludeManagedResources !== false || !view.Operator);
    const keyOf = ({ AutoScalingGroupName: name }: any) => (groupsListedByName ? name : [...name].reverse().join(""));
    const { items, NextToken } = page(input, views, keyOf, { cap });
    return {
      AutoScalingGroups: input.IncludeInstances === false ? items.map((view) => ({ ...view, Instances: [] })) : items,
      NextToken,
    };
  },
};
