// What a stack instance's status means, and whose job it is to put one right.
import type { StackInstanceSummary } from "@aws-sdk/client-cloudformation";
import { hasMark, isBy } from "./operation-ids";
import type { Target } from "./rectangles";

export interface StackInstance extends Target {
  status: string;
  detail: string;
  drift: string;
  reason?: string;
  stackId?: string;
  /** The last operation that touched it. */
  operationId?: string;
  /** That operation, for an instance whose status cannot be understood without it. */
  operation?: { action: string; status: string };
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

export function isLiveStatus(operationStatus: string | undefined): boolean {
  return operationStatus === "QUEUED" || operationStatus === "RUNNING" || operationStatus === "STOPPING";
}

/** AWS lists it as waiting or running. It may be neither: see `isUnderway`. */
export function isListedUnfinished({ detail }: StackInstance): boolean {
  return detail === "PENDING" || detail === "RUNNING";
}

/** An operation is at work on it. One that a targeted update of the set left out reads PENDING for good. */
export function isUnderway({ detail, operation }: StackInstance): boolean {
  return detail === "RUNNING" || (detail === "PENDING" && isLiveStatus(operation?.status));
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

/** It failed, and the user's tolerance let that pass. */
export function isTolerated({ detail, operation, operationId }: StackInstance): boolean {
  const succeeded = operation?.status === "SUCCEEDED" && operation.action !== "DETECT_DRIFT";
  return detail === "FAILED" && succeeded && !hasMark("merged", operationId);
}

/** It failed and nothing let that pass, so it must succeed before the change goes anywhere else. */
export function holdsUpChange(instance: StackInstance): boolean {
  const { detail, operationId } = instance;
  return detail === "FAILED" ? !isTolerated(instance) : detail === "CANCELLED" && hasMark("retry", operationId);
}

/** The resource that covers it must repair it. A failed create keeps a StackId, so only the lack of one says anything. */
export function isBroken(instance: StackInstance): boolean {
  const { status, stackId, operation, operationId } = instance;
  if (isInoperable(instance)) return true;
  if (status === "CURRENT" || isUnderway(instance) || isSuspended(instance)) return false;
  const isInstanceWork = isBy("instances", operationId) || ["CREATE", "DELETE"].includes(operation?.action ?? "");
  return !stackId || (hasFailed(instance) && isInstanceWork);
}

/** An update of the set has not reached it, and only the set may carry that on. */
export function isBehind(instance: StackInstance): boolean {
  if (instance.status !== "OUTDATED" || !instance.stackId || isSuspended(instance) || isBroken(instance)) return false;
  return !isUnderway(instance) || isBy("set", instance.operationId);
}
