// A group's outputs: the live values, with whatever others have added.
import { sortBy } from "es-toolkit/array/sortBy";
import { isIgnoredTag } from "../../../provider/aws";
import { fromAws } from "./aws-spelling";
import { reported, SETTINGS } from "./fields";
import type { Field, Group, GroupChange, GroupTypes } from "./types";

export function outputs(group: Group, { inputs }: GroupChange): GroupTypes["outputs"] {
  const live = <Name extends Field>(name: Name) => reported(name, group, inputs);
  return {
    ...Object.fromEntries(SETTINGS.map((name) => [name, live(name)])),
    arn: group.AutoScalingGroupARN,
    enabledMetrics: live("enabledMetrics")?.toSorted(),
    instances: sortBy(group.Instances ?? [], ["InstanceId"]).map((instance) => ({
      id: instance.InstanceId ?? "",
      availabilityZone: instance.AvailabilityZone ?? "",
      lifecycleState: instance.LifecycleState ?? "",
      launchTemplateVersion: instance.LaunchTemplate?.Version,
    })),
    loadBalancers: group.LoadBalancerNames?.toSorted() ?? [],
    namePrefix: inputs.namePrefix ?? "",
    predictedCapacity: group.PredictedCapacity ?? 0,
    suspendedProcesses: live("suspendedProcesses")?.toSorted(),
    tags: live("tags")
      ?.filter(({ key }) => !isIgnoredTag(key, inputs.__tagging))
      .sort((a, b) => (a.key < b.key ? -1 : 1)),
    targetGroupArns: group.TargetGroupARNs?.toSorted() ?? [],
    trafficSources: fromAws(group.TrafficSources ?? []),
    warmPool: live("warmPool"),
    warmPoolSize: group.WarmPoolSize ?? 0,
  };
}
