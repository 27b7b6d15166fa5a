import type { Attachment, Group, Instance } from "./group";
import { QUIET_DEFAULTS, zoneId } from "./settings";

export function instanceView(group: Group, instance: Instance) {
  const byAttributes = (group.settings.DesiredCapacityType ?? "units") !== "units";
  const hidesWeight = byAttributes && !group.options.attributeWeightsReported;
  return {
    InstanceId: instance.id,
    InstanceType: instance.type,
    AvailabilityZone: instance.zone,
    AvailabilityZoneId: zoneId(instance.zone),
    LifecycleState: instance.state,
    HealthStatus: instance.unhealthyAt === undefined ? "Healthy" : "Unhealthy",
    ...instance.blueprint,
    ProtectedFromScaleIn: instance.protected,
    WeightedCapacity: hidesWeight ? undefined : instance.weight?.toString(),
  };
}

export const tagViews = (group: Group) =>
  [...group.tags].map(([Key, tag]) => ({ ResourceId: group.name, ResourceType: "auto-scaling-group", Key, ...tag }));

function attachmentViews(group: Group) {
  const { attachmentsListedInBothFamilies: both, groupListsRemovingAttachments } = group.options;
  const listed = [...group.attachments].filter(
    ([, { state }]) => state !== "Removed" && (state !== "Removing" || groupListsRemovingAttachments),
  );
  const older = (type: Attachment["type"]) =>
    listed.filter(([, each]) => each.type === type && (both || !each.asTrafficSource)).map(([id]) => id);
  return {
    LoadBalancerNames: older("elb"),
    TargetGroupARNs: older("elbv2"),
    TrafficSources: listed
      .filter(([, each]) => both || each.asTrafficSource)
      .map(([Identifier, { type }]) => ({ Identifier, Type: type })),
  };
}

/** The group as DescribeAutoScalingGroups shows it. */
export function groupView(group: Group): any {
  return {
    AutoScalingGroupName: group.name,
    AutoScalingGroupARN: group.arn,
    ...group.source,
    ...(group.options.defaultsReported && QUIET_DEFAULTS),
    ...group.settings,
    AvailabilityZoneIds: group.settings.AvailabilityZones.map(zoneId),
    ...attachmentViews(group),
    Instances: group.instances.map((instance) => instanceView(group, instance)),
    CreatedTime: new Date(group.createdAt),
    SuspendedProcesses: [...group.suspended].map(([ProcessName, SuspensionReason]) => ({
      ProcessName,
      SuspensionReason,
    })),
    EnabledMetrics: [...group.metrics].map((Metric) => ({ Metric, Granularity: "1Minute" })),
    Tags: tagViews(group),
    ...(group.warmPool && { WarmPoolConfiguration: { ...group.warmPool }, WarmPoolSize: group.warmInstances.length }),
    ...(group.deletion && { Status: "Delete in progress" }),
  };
}
