import { type Group, type Instance, isLeaving } from "./group";

export const LAUNCHING = "autoscaling:EC2_INSTANCE_LAUNCHING";
export const TERMINATING = "autoscaling:EC2_INSTANCE_TERMINATING";

export function enter(group: Group, instance: Instance, state: string, next?: { afterMs: number; run: () => void }) {
  instance.state = state;
  instance.next = next && { at: group.now + next.afterMs, run: next.run };
  instance.hooks.clear();
  instance.afterHooks = undefined;
  group.touch();
}

/** Holds the instance until every hook on the transition has an answer. */
function passHooks(group: Group, instance: Instance, transition: string, then: (abandoned: boolean) => void): void {
  const hooks = [...group.hooks.values()].filter((hook) => hook.LifecycleTransition === transition);
  if (hooks.length === 0) return then(false);
  enter(group, instance, transition === LAUNCHING ? "Pending:Wait" : "Terminating:Wait");
  for (const hook of hooks) {
    instance.hooks.set(hook.LifecycleHookName, group.now + group.seconds(hook.HeartbeatTimeout));
  }
  instance.afterHooks = then;
  instance.activity!.status = "MidLifecycleAction";
}

export function answerHook(group: Group, instance: Instance, hook: string, result: string): void {
  if (!instance.hooks.delete(hook)) return;
  if (result === "ABANDON") instance.hooks.clear();
  if (instance.hooks.size === 0) instance.afterHooks!(result === "ABANDON");
  group.touch();
}

export function boot(group: Group, instance: Instance): void {
  instance.activity = group.begin(
    `Launching a new EC2 instance: ${instance.id}`,
    "an instance was started in response to a difference between desired and actual capacity",
    "PreInService",
  );
  const run = () =>
    passHooks(group, instance, LAUNCHING, (abandoned) => {
      if (!abandoned) return putInService(group, instance);
      group.nextLaunchAt = group.now + group.options.launchRetryMs;
      terminate(group, instance, "a launch was abandoned", {
        launchMessage: `Instance failed to complete user's Lifecycle Action: Lifecycle Action was abandoned: Heartbeat Timeout`,
      });
    });
  enter(group, instance, "Pending", { afterMs: group.options.launchMs, run });
}

export function putInService(group: Group, instance: Instance): void {
  enter(group, instance, "InService");
  instance.inServiceAt = group.now;
  instance.protected ||= group.settings.NewInstancesProtectedFromScaleIn;
  instance.registered = !group.suspended.has("AddToLoadBalancer");
  group.end(instance.activity, "Successful");
  instance.activity = undefined;
  group.failingSince = undefined;
}

export function terminate(
  group: Group,
  instance: Instance,
  reason: string,
  { force = false, launchMessage = "The instance was terminated before it came into service." } = {},
): void {
  const { drainMs, drainPrecedesTerminationHook, forceDeleteDrains } = group.options;
  const wasRetained = instance.state === "Terminating:Retained";
  if (!isLeaving(instance) || wasRetained) {
    group.end(instance.activity, "Cancelled", { message: launchMessage });
    instance.activity = group.begin(
      `Terminating EC2 instance: ${instance.id}`,
      `an instance was taken out of service because ${reason}`,
    );
  }
  const leave = () => remove(group, instance);
  const drain = (state: string, run: () => void, afterMs = drainMs) => {
    instance.activity!.status = group.attachments.size > 0 ? "WaitingForELBConnectionDraining" : "InProgress";
    enter(group, instance, state, { afterMs, run });
  };
  const hooks = (then: () => void) =>
    passHooks(group, instance, TERMINATING, (abandoned) => {
      const retains = group.settings.InstanceLifecyclePolicy?.RetentionTriggers?.TerminateHookAbandon === "retain";
      if (abandoned && retains) retain(group, instance);
      else then();
    });

  if (wasRetained) drain("Terminating", leave);
  else if (force) drain("Terminating", leave, forceDeleteDrains ? drainMs : 0);
  else if (drainPrecedesTerminationHook) drain("Terminating", () => hooks(leave));
  else hooks(() => drain(instance.state === "Terminating:Wait" ? "Terminating:Proceed" : "Terminating", leave));
}

export function retain(group: Group, instance: Instance): void {
  enter(group, instance, "Terminating:Retained");
  group.end(instance.activity, "Cancelled", { message: "The instance was retained by the lifecycle policy." });
  instance.activity = undefined;
}

export function remove(group: Group, instance: Instance): void {
  group.instances = group.instances.filter((each) => each !== instance);
  group.warmInstances = group.warmInstances.filter((each) => each !== instance);
  group.end(instance.activity, "Successful", { afterMs: group.options.activityLagMs });
}

/** Applies whatever has fallen due for the group's instances. */
export function stepInstances(group: Group): void {
  for (const instance of [...group.instances, ...group.warmInstances]) {
    if (instance.next && group.reached(instance.next.at)) instance.next.run();
    for (const [hook, timeoutAt] of instance.hooks) {
      if (group.reached(timeoutAt)) answerHook(group, instance, hook, group.hooks.get(hook).DefaultResult);
    }
  }
}
