// What each step of an operation does to one stack instance.
import { randomUUID } from "node:crypto";
import type { Operation, Result } from "./operation";
import { valuesOf } from "./parameters";
import type { StackInstance, Target } from "./stack-set";
import type { Failure, StackWork, Verb } from "./troubles";
import { arnOf, keyOf } from "./world";

export type Verdict = Pick<Result, "status" | "reason" | "gateReason">;

const VERBS = { CREATE: "create", UPDATE: "update", DELETE: "delete", DETECT_DRIFT: "detect-drift" } as const;
const DEFAULT_REASON = "ResourceLogicalId:Resource, ResourceStatusReason:Simulated failure.";
const NO_OVERRIDES = Object.freeze({});

export function enlistStack(operation: Operation, target: Target): void {
  const { set, plan } = operation;
  const stackInstance = set.stackInstance(target);
  if (stackInstance && !tracksProgress(operation, target))
    return set.editStackInstance(target, { lastOperationId: operation.id });
  const overrides = stackInstance?.overrides ?? NO_OVERRIDES;
  const reattributed = plan.action === "CREATE" && set.world.settings.switches.latestTargetTakesStackInstance;
  set.stackInstances.put(keyOf(target), {
    ...(stackInstance ?? { ...target, driftStatus: "NOT_CHECKED" }),
    organizationalUnitId: (stackInstance && !reattributed ? stackInstance : target).organizationalUnitId,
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
  operation.set.editStackInstance(target, { detailedStatus: "RUNNING", startedAt, endedAt: undefined });
}

export function cancelStack(operation: Operation, target: Target, reason: string): void {
  if (tracksProgress(operation, target))
    operation.set.editStackInstance(target, { detailedStatus: "CANCELLED", reason });
}

/** Drift detection leaves a stack instance's status alone, and nothing moves it from INOPERABLE. */
function tracksProgress({ set, plan }: Operation, target: Target): boolean {
  return plan.action !== "DETECT_DRIFT" && set.stackInstance(target)?.status !== "INOPERABLE";
}

export function workOn({ set, id, plan, definition }: Operation, target: Target): StackWork {
  const overrides = Object.entries(set.stackInstance(target)?.overrides ?? {}).filter(
    ([key]) => key in definition.parameters,
  );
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
  const stackInstance = set.stackInstance(work);
  if (!stackInstance) return { status: "SUCCEEDED" };
  const settle = (changes: Partial<StackInstance>) => {
    if (tracksProgress(operation, stackInstance))
      set.editStackInstance(stackInstance, { ...changes, endedAt: timeline.now });
  };

  if (plan.retainStacks) {
    if (stackInstance.stackId) set.retainedStacks.push(stackInstance);
    set.removeStackInstance(stackInstance);
    return { status: "SUCCEEDED" };
  }
  const skipsSuspended = definition.serviceManaged || !settings.switches.selfManagedFailsSuspended;
  if (skipsSuspended && organizations.isSuspended(stackInstance.account)) {
    const reason = `Account ${stackInstance.account} is suspended`;
    settle({ detailedStatus: "SKIPPED_SUSPENDED_ACCOUNT", reason });
    return { status: settings.switches.suspendedRowsAreCancelled ? "CANCELLED" : "SUCCEEDED", reason };
  }
  const failure = failureOf(operation, stackInstance, work);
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

  if (plan.action === "DELETE") set.removeStackInstance(stackInstance);
  else if (plan.action === "DETECT_DRIFT") {
    set.editStackInstance(stackInstance, {
      driftStatus: stackInstance.drifted ? "DRIFTED" : "IN_SYNC",
      driftCheckedAt: timeline.now,
    });
  } else {
    settle({
      status: "CURRENT",
      detailedStatus: "SUCCEEDED",
      reason: undefined,
      stackId:
        stackInstance.stackId ??
        arnOf(stackInstance, "cloudformation", `stack/StackSet-${set.name}-${randomUUID()}/${randomUUID()}`),
      template: work.template,
      parameters: work.parameters,
      tags: definition.tags,
    });
  }
  return { status: "SUCCEEDED" };
}

function failureOf({ set, plan }: Operation, stackInstance: StackInstance, work: StackWork): Failure | undefined {
  if (stackInstance.status === "INOPERABLE") {
    return { reason: `Stack:${stackInstance.stackId} is in DELETE_FAILED state and can not be updated or deleted.` };
  }
  if (plan.action === "DELETE" && !stackInstance.stackId) return undefined;
  if (set.world.organizations.isSuspended(stackInstance.account)) {
    const role = set.definition.executionRoleName;
    return {
      reason: `Account ${stackInstance.account} should have '${role}' role with trust relationship to the administrator.`,
    };
  }
  if (plan.action === "UPDATE" && stackInstance.parameters) {
    const unknown = plan.overrides?.find(({ ParameterKey }) => !(ParameterKey in stackInstance.parameters!));
    if (unknown) return { reason: `Parameters: [${unknown.ParameterKey}] do not exist in the template` };
  }
  return set.world.troubles.takeFailure(work);
}
