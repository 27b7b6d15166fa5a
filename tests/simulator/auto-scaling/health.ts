import type { Group, Instance } from "./group";
import { terminate } from "./lifecycle";

/** Whether the group's own health checks will find fault with the instance. */
export function isDoomed(group: Group, { failsCheck }: Instance): boolean {
  if (failsCheck !== "ELB") return failsCheck === "EC2";
  return group.attachments.size > 0 && /ELB|VPC_LATTICE/.test(group.settings.HealthCheckType);
}

export function stepHealth(group: Group): void {
  for (const instance of group.instances.filter(({ state }) => state === "InService")) {
    if (instance.unhealthyAt === undefined && isDoomed(group, instance) && !group.suspended.has("HealthCheck")) {
      // An instance that is not running gets no grace.
      const grace = instance.failsCheck === "EC2" ? 0 : group.seconds(group.settings.HealthCheckGracePeriod);
      if (group.reached(instance.inServiceAt! + grace)) instance.unhealthyAt = group.now;
    }
    if (instance.unhealthyAt === undefined) continue;
    if (group.suspended.has("ReplaceUnhealthy") || group.suspended.has("Terminate")) continue;
    if (group.reached(instance.unhealthyAt + Math.max(1, group.options.launchRetryMs))) {
      terminate(group, instance, "it failed a health check");
    }
  }
}

export type TargetState = "initial" | "healthy" | "unhealthy" | "draining" | "unused";

/** How one load balancer sees the instance; `undefined` if it is not registered there. */
export function targetState(group: Group, balancer: string, instance: Instance): TargetState | undefined {
  const attachment = group.attachments.get(balancer);
  if (!attachment || !instance.registered || ["Adding", "Removed"].includes(attachment.state)) return undefined;
  if (instance.state === "Terminating") return "draining";
  if (instance.state !== "InService") return undefined;
  if (attachment.state === "Removing") return "draining";
  if (group.world.balancers.get(balancer) === "unused" && group.options.unusedTargetGroupsStayUnused) return "unused";
  if (group.now < Math.max(instance.inServiceAt!, attachment.since) + group.options.healthyAfterMs) return "initial";
  return instance.failsCheck ? "unhealthy" : "healthy";
}
