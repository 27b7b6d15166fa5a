// What each step of an operation does to one cell.
import { randomUUID } from "node:crypto";
import type { Operation, Result } from "./operation";
import { valuesOf } from "./parameters";
import type { Cell, Target } from "./stack-set";
import type { Failure, StackWork, Verb } from "./troubles";
import { arnOf, keyOf } from "./world";

export type Verdict = Pick<Result, "status" | "reason" | "gateReason">;

const VERBS = { CREATE: "create", UPDATE: "update", DELETE: "delete", DETECT_DRIFT: "detect-drift" } as const;
const DEFAULT_REASON = "ResourceLogicalId:Resource, ResourceStatusReason:Simulated failure.";
const NO_OVERRIDES = Object.freeze({});

export function enlistStack(operation: Operation, target: Target): void {
  const { set, plan } = operation;
  const cell = set.cell(target);
  if (cell && !tracksProgress(operation, target)) return set.editCell(target, { lastOperationId: operation.id });
  const overrides = cell?.overrides ?? NO_OVERRIDES;
  const reattributed = plan.action === "CREATE" && set.world.settings.switches.latestTargetTakesCell;
  set.cells.put(keyOf(target), {
    ...(cell ?? { ...target, driftStatus: "NOT_CHECKED" }),
    organizationalUnitId: (cell && !reattributed ? cell : target).organizationalUnitId,
    status: "OUTDATED",
    detailedStatus: "PENDING",
    reason: "User initiated operation",
    overrides: plan.overrides ? valuesOf(plan.overrides, overrides) : overrides,
    lastOperationId: operation.id,
  });
}

export function beginStack(operation: Operation, target: Target): void {
  if (!tracksProgress(operation, target)) return;
  const startedAt = operation.set.world.timeline.now;
  operation.set.editCell(target, { detailedStatus: "RUNNING", startedAt, endedAt: undefined });
}

export function cancelStack(operation: Operation, target: Target, reason: string): void {
  if (tracksProgress(operation, target)) operation.set.editCell(target, { detailedStatus: "CANCELLED", reason });
}

/** Drift detection leaves a cell's status alone, and nothing moves it from INOPERABLE. */
function tracksProgress({ set, plan }: Operation, target: Target): boolean {
  return plan.action !== "DETECT_DRIFT" && set.cell(target)?.status !== "INOPERABLE";
}

export function workOn({ set, id, plan, definition }: Operation, target: Target): StackWork {
  const overrides = Object.entries(set.cell(target)?.overrides ?? {}).filter(([key]) => key in definition.parameters);
  return {
    stackSet: set.name,
    operationId: id,
    verb: VERBS[plan.action] satisfies Verb,
    account: target.account,
    region: target.region,
    template: definition.template.body,
    parameters: overrides.length
      ? { ...definition.parameters, ...Object.fromEntries(overrides) }
      : definition.parameters,
  };
}

export function endStack(operation: Operation, work: StackWork): Verdict {
  const { set, plan, definition } = operation;
  const { organizations, settings, timeline } = set.world;
  const cell = set.cell(work);
  if (!cell) return { status: "SUCCEEDED" };
  const settle = (changes: Partial<Cell>) => {
    if (tracksProgress(operation, cell)) set.editCell(cell, { ...changes, endedAt: timeline.now });
  };

  if (plan.retainStacks) {
    if (cell.stackId) set.retainedStacks.push(cell);
    set.removeCell(cell);
    return { status: "SUCCEEDED" };
  }
  const skipsSuspended = definition.serviceManaged || !settings.switches.selfManagedFailsSuspended;
  if (skipsSuspended && organizations.isSuspended(cell.account)) {
    const reason = `Account ${cell.account} is suspended`;
    settle({ detailedStatus: "SKIPPED_SUSPENDED_ACCOUNT", reason });
    return { status: settings.switches.suspendedRowsAreCancelled ? "CANCELLED" : "SUCCEEDED", reason };
  }
  const failure = failureOf(operation, cell, work);
  if (failure) {
    const { reason: cause = DEFAULT_REASON, inoperable, accountGate } = failure;
    const reason = accountGate ? "AccountGate check failed" : cause;
    settle(
      inoperable
        ? { status: "INOPERABLE", detailedStatus: "INOPERABLE", reason }
        : { detailedStatus: "FAILED", reason },
    );
    return { status: "FAILED", reason, gateReason: accountGate ? cause : undefined };
  }

  if (plan.action === "DELETE") set.removeCell(cell);
  else if (plan.action === "DETECT_DRIFT") {
    set.editCell(cell, { driftStatus: cell.drifted ? "DRIFTED" : "IN_SYNC", driftCheckedAt: timeline.now });
  } else {
    settle({
      status: "CURRENT",
      detailedStatus: "SUCCEEDED",
      reason: undefined,
      stackId:
        cell.stackId ?? arnOf(cell, "cloudformation", `stack/StackSet-${set.name}-${randomUUID()}/${randomUUID()}`),
      template: work.template,
      parameters: work.parameters,
      tags: definition.tags,
    });
  }
  return { status: "SUCCEEDED" };
}

function failureOf({ set, plan }: Operation, cell: Cell, work: StackWork): Failure | undefined {
  if (cell.status === "INOPERABLE") {
    return { reason: `Stack:${cell.stackId} is in DELETE_FAILED state and can not be updated or deleted.` };
  }
  if (plan.action === "DELETE" && !cell.stackId) return undefined;
  if (set.world.organizations.isSuspended(cell.account)) {
    const role = set.definition.executionRoleName;
    return {
      reason: `Account ${cell.account} should have '${role}' role with trust relationship to the administrator.`,
    };
  }
  if (plan.action === "UPDATE" && cell.parameters) {
    const unknown = plan.overrides?.find(({ ParameterKey }) => !(ParameterKey in cell.parameters!));
    if (unknown) return { reason: `Parameters: [${unknown.ParameterKey}] do not exist in the template` };
  }
  return set.world.troubles.takeFailure(work);
}
