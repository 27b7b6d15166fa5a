// A cell is one stack instance. These say whose job it is to put one right.
import type { StackInstanceSummary } from "@aws-sdk/client-cloudformation";
import { isBy } from "./operation-ids";
import type { Target } from "./rectangles";

export interface Cell extends Target {
  status: string;
  detail: string;
  drift: string;
  reason?: string;
  stackId?: string;
  /** The last operation that touched it. */
  operationId?: string;
}

export function cellFrom(summary: StackInstanceSummary): Cell {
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

export function isUnderway({ detail }: Cell): boolean {
  return detail === "PENDING" || detail === "RUNNING";
}

export function isSuspended({ detail }: Cell): boolean {
  return detail === "SKIPPED_SUSPENDED_ACCOUNT";
}

/** AWS leaves it out of every update. */
export function isInoperable({ status }: Cell): boolean {
  return status === "INOPERABLE";
}

export function hasFailed({ detail }: Cell): boolean {
  return ["FAILED", "CANCELLED", "FAILED_IMPORT"].includes(detail);
}

/** The resource that covers it must repair it. */
export function isBroken(cell: Cell): boolean {
  if (isInoperable(cell)) return true;
  return cell.status !== "CURRENT" && hasFailed(cell) && (!cell.stackId || isBy("instances", cell.operationId));
}

/** An update of the set has not reached it, and only the set may carry that on. */
export function isBehind(cell: Cell): boolean {
  if (cell.status !== "OUTDATED" || !cell.stackId || isSuspended(cell) || isBroken(cell)) return false;
  return !isUnderway(cell) || isBy("set", cell.operationId);
}
