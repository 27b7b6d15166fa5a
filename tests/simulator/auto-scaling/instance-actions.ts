import { activityView } from "./activities";
import { type Group, type Instance, isLeaving, weightOf } from "./group";
import { check, lengthIn, oneOf, page, required } from "./input";
import { enter, putInService, terminate } from "./lifecycle";
import type { Actions, Region } from "./region";
import { instanceView } from "./views";

function member(group: Group, id: string, states?: string[]): Instance {
  const instance = group.instances.find((each) => each.id === id);
  check(instance, `The instance ${id} is not part of Auto Scaling group ${group.name}.`);
  check(!states || states.includes(instance.state), `The instance ${id} is not in ${states?.join(" or ")}.`);
  return instance;
}

function ownerOf(region: Region, id: string): Group {
  const owner = [...region.groups.values()].find((group) => group.instances.some((each) => each.id === id));
  check(owner, `Instance Id not found - No managed instance found for instance ID: ${id}`);
  return region.edit({ AutoScalingGroupName: owner.name }, { evenIfDeleting: true });
}

function shiftDesired(group: Group, by: number): void {
  const { MinSize, MaxSize, DesiredCapacity } = group.settings;
  const desired = DesiredCapacity + by;
  check(
    desired >= MinSize && desired <= MaxSize,
    `AutoScalingGroup ${group.name} has min-size=${MinSize}, max-size=${MaxSize}, and desired-size=${DesiredCapacity}. The request would violate those bounds.`,
  );
  group.settings.DesiredCapacity = desired;
}

export const instanceActions: Actions = {
  SetInstanceProtection(input, region) {
    required(input, "InstanceIds", "ProtectedFromScaleIn");
    lengthIn(input, "InstanceIds", 1, 50);
    const group = region.edit(input);
    const find = (id: string) => member(group, id, ["InService", "EnteringStandby", "Standby"]);
    if (group.options.protectionIsAllOrNothing) input.InstanceIds.forEach(find);
    for (const id of input.InstanceIds) find(id).protected = input.ProtectedFromScaleIn;
  },

  EnterStandby(input, region) {
    required(input, "InstanceIds", "ShouldDecrementDesiredCapacity");
    lengthIn(input, "InstanceIds", 1, 20);
    const group = region.edit(input);
    const instances: Instance[] = input.InstanceIds.map((id: string) => member(group, id, ["InService"]));
    if (input.ShouldDecrementDesiredCapacity) shiftDesired(group, -weightOf(instances));
    const Activities = instances.map((instance) => {
      const activity = group.begin(`Moving EC2 instance to Standby: ${instance.id}`, "a user asked for standby");
      enter(group, instance, "Standby");
      group.end(activity, "Successful");
      return activityView(group, activity);
    });
    return { Activities };
  },

  ExitStandby(input, region) {
    required(input, "InstanceIds");
    lengthIn(input, "InstanceIds", 1, 20);
    const group = region.edit(input);
    const instances: Instance[] = input.InstanceIds.map((id: string) => member(group, id, ["Standby"]));
    shiftDesired(group, weightOf(instances));
    const Activities = instances.map((instance) => {
      instance.activity = group.begin(`Moving EC2 instance out of Standby: ${instance.id}`, "a user ended standby");
      enter(group, instance, "Pending", { afterMs: group.options.launchMs, run: () => putInService(group, instance) });
      return activityView(group, instance.activity);
    });
    return { Activities };
  },

  TerminateInstanceInAutoScalingGroup(input, region) {
    required(input, "ShouldDecrementDesiredCapacity");
    check(!input.InstanceId !== !input.InstanceIds, "Specify either InstanceId or InstanceIds.");
    lengthIn(input, "InstanceIds", 1, 100);
    const group = input.InstanceId ? ownerOf(region, input.InstanceId) : region.edit(input, { evenIfDeleting: true });
    const instances: Instance[] = (input.InstanceIds ?? [input.InstanceId]).map((id: string) => member(group, id));
    if (input.ShouldDecrementDesiredCapacity) {
      shiftDesired(group, -weightOf(instances.filter((each) => !isLeaving(each) && each.state !== "Standby")));
    }
    const Activities = instances.map((instance) => {
      if (!isLeaving(instance) || instance.state === "Terminating:Retained") {
        terminate(group, instance, "of a user request");
      }
      return activityView(group, instance.activity!);
    });
    return input.InstanceId ? { Activity: Activities[0] } : { Activities };
  },

  SetInstanceHealth(input, region) {
    required(input, "InstanceId", "HealthStatus");
    oneOf(input, "HealthStatus", ["Healthy", "Unhealthy"]);
    const group = ownerOf(region, input.InstanceId);
    member(group, input.InstanceId).unhealthyAt = input.HealthStatus === "Healthy" ? undefined : group.now;
  },

  DescribeAutoScalingInstances(input, region) {
    lengthIn(input, "InstanceIds", 0, 50);
    const views = [...region.groups.values()].flatMap((group) =>
      group.instances
        .filter(({ id }) => !input.InstanceIds?.length || input.InstanceIds.includes(id))
        .map((instance) => instanceView(group, instance))
        .map((view) => ({ ...view, AutoScalingGroupName: group.name, HealthStatus: view.HealthStatus.toUpperCase() })),
    );
    const { items, NextToken } = page(input, views, (view) => view.InstanceId, { most: 50 });
    return { AutoScalingInstances: items, NextToken };
  },
};
