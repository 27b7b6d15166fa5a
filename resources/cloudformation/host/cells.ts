// A cell is one stack instance. These say whose job it is to put one right.
import type { StackInstanceSummary } from "@aws-sdk/client-cloudformation";
import { randomBytes } from "node:crypto";
import { listed } from "../../../provider/host/collections";
import type { FailedInstance } from "../args";
import { keyOf, type Target } from "./planner";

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

/** Whose work an operation is: the set's rollout of its definition, or an instance resource's. */
export type Author = "set" | "instances";

/** AWS keeps nothing else that a later run could know its own operations by, so the id says who started it. */
export function newOperationId(author: Author, stackOwner: string): string {
  return `orderly-${author}-${stackOwner}-${randomBytes(8).toString("hex")}`;
}

export function isBy(author: Author, operationId: string | undefined): boolean {
  return operationId?.startsWith(`orderly-${author}-`) ?? false;
}

export function isFromStack(stackOwner: string, operationId: string): boolean {
  return operationId.startsWith("orderly-") && operationId.split("-")[2] === stackOwner;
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

export function failedInstances(cells: readonly Cell[], redact: (text: string) => string): FailedInstance[] {
  return cells.map(({ account, region, reason = "" }) => ({ accountId: account, region, reason: redact(reason) }));
}

export function named(targets: readonly Target[]): string {
  return listed(targets.map(keyOf));
}

export function counted(count: number): string {
  return `${count} instance${count === 1 ? "" : "s"}`;
}

/** One line for each target, with AWS's reason. */
export function withReasons(failures: readonly (Target & { reason?: string })[]): string {
  const lines = failures.map((failure) => `\n  ${keyOf(failure)}: ${failure.reason ?? "AWS gave no reason"}`);
  return `${listed(lines, 20, "")}\n`;
}
