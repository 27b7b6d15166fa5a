import { chosen } from "./input";
import type { Actions } from "./region";

const PROCESSES = `Launch Terminate AddToLoadBalancer AlarmNotification AZRebalance HealthCheck InstanceRefresh
  ReplaceUnhealthy ScheduledActions`.split(/\s+/);

/** Suspending everything also reports this legacy process. */
const ALL = [...PROCESSES, "RemoveFromLoadBalancerLowPriority"];

export const processActions: Actions = {
  SuspendProcesses(input, region) {
    const group = region.edit(input);
    for (const process of chosen(input.ScalingProcesses, ALL)) {
      group.suspended.set(process, `User suspended at ${new Date(group.now).toISOString()}`);
    }
  },

  ResumeProcesses(input, region) {
    const group = region.edit(input);
    for (const process of chosen(input.ScalingProcesses, ALL)) group.suspended.delete(process);
    group.failingSince = undefined;
  },
};
