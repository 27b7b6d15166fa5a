// What a group's description says of its instances, processes, load balancers and tags.
import type { Instance } from "@aws-sdk/client-auto-scaling";
import { listed } from "../../../provider";
import type { Tags } from "../../../provider/aws";
import type { Group } from "./types";

/** On a group that a delete has begun to drain. Its value is the desired capacity that the group had. */
export const DRAINING_TAG = "pulumi-aws-orderly:draining";

export function tagsOf({ Tags = [] }: Group): Tags {
  return Object.fromEntries(Tags.map(({ Key = "", Value = "" }) => [Key, Value]));
}

/** Whether a delete has set the sizes to 0. Without the tag, that is a schedule's doing. */
export function isDrained(group: Group): boolean {
  return group.MaxSize === 0 && DRAINING_TAG in tagsOf(group);
}

/** AWS may list an attachment as a traffic source, under its older name, or as both. */
export function attachedIds(group: Group): string[] {
  const sources = (group.TrafficSources ?? []).map(({ Identifier = "" }) => Identifier);
  return [...new Set([...(group.TargetGroupARNs ?? []), ...(group.LoadBalancerNames ?? []), ...sources])];
}

export function instancesIn(group: Group, state: RegExp): Instance[] {
  return (group.Instances ?? []).filter(({ LifecycleState = "" }) => state.test(LifecycleState));
}

export function launching(group: Group): Instance[] {
  return instancesIn(group, /^(Pending|ReplacingRootVolume|RootVolumeReplaced)/);
}

export function healthy(group: Group): Instance[] {
  return instancesIn(group, /^InService$/).filter(({ HealthStatus }) => HealthStatus?.toLowerCase() === "healthy");
}

/** A lifecycle hook is a planned pause. */
export function waitsOnHook(group: Group): boolean {
  return instancesIn(group, /:Wait$/).length > 0;
}

export function weightOf(instances: Instance[]): number {
  return instances.reduce((sum, { WeightedCapacity = 1 }) => sum + Number(WeightedCapacity), 0);
}

export function idsOf(instances: Instance[]): string[] {
  return instances.map(({ InstanceId = "" }) => InstanceId);
}

export function named(instances: Instance[]): string {
  return listed(idsOf(instances), 5);
}

/** Whether the group needs more instances than it has running or on their way. */
export function isShort(group: Group): boolean {
  return weightOf([...healthy(group), ...launching(group)]) < (group.DesiredCapacity ?? 0);
}

/** Says that the first of these processes is suspended, and AWS's reason, if one is. */
export function suspension(group: Group, processes: readonly string[]): string | undefined {
  const found = group.SuspendedProcesses?.find(({ ProcessName = "" }) => processes.includes(ProcessName));
  return found && `the ${found.ProcessName} process is suspended (${found.SuspensionReason})`;
}
