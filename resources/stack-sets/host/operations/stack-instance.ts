// An instance is one stack instance. These say whose job it is to put one right.
import type { StackInstanceSummary } from "@aws-sdk/client-cloudformation";
import { isBy } from "./operation-ids";
import type { Target } from "./rectangles";

export interface StackInstance extends Target {
  status: string;
  detail: string;
  drift: string;
  reason?: string;
  stackId?: string;
  /** The last operation that touched it. */
  operationId?: string;
}

export function instanceFrom(summary: StackInstanceSummary): StackInstance {
  return {
    account: summary.Account ?? "",
    region: summary.Region ?? "",
    ou: summary.OrganizationalUnitId ?? "",
    status: summary.Status ?? "",
    detail: summary.StackInstanceStatus?.DetailedStatus ?? "",
    drift: summary.DriftStatus ?? "",
    reason: summary.StatusReason,
    stackId: summary.StackId,
    operationId: summary.LastOperationId,
  };
}

export function isUnderway({ detail }: StackInstance): boolean {
  return detail === "PENDING" || detail === "RUNNING";
}

export function isSuspended({ detail }: StackInstance): boolean {
  return detail === "SKIPPED_SUSPENDED_ACCOUNT";
}

/** AWS leaves it out of every update. */
export function isInoperable({ status }: StackInstance): boolean {
  return status === "INOPERABLE";
}

export function hasFailed({ detail }: StackInstance): boolean {
  return ["FAILED", "CANCELLED", "FAILED_IMPORT"].includes(detail);
}

/** The resource that covers it must repair it. */
export function isBroken(instance: StackInstance): boolean {
  if (isInoperable(instance)) return true;
  return (
    instance.status !== "CURRENT" &&
    hasFailed(instance) &&
    (!instance.stackId || isBy("instances", instance.operationId))
  );
}

/** An update of the set has not reached it, and only the set may carry that on. */
export function isBehind(instance: StackInstance): boolean {
  if (instance.status !== "OUTDATED" || !instance.stackId || isSuspended(instance) || isBroken(instance)) return false;
  return !isUnderway(instance) || isBy("set", instance.operationId);
}
