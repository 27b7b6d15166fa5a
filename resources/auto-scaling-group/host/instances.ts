// What a group's description says of its instances and processes.
import type { Instance } from "@aws-sdk/client-auto-scaling";
import { listed } from "../../../provider";
import type { Group } from "./members";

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
