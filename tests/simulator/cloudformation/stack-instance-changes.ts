// What each step of an operation does to one stack instance.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Definition } from "./definition";
import { stackFailures } from "./failures";
import type { Operation, Result } from "./operation";
import { valuesOf } from "./parameters";
import type { StackInstance, Target } from "./stack-set";
import type { Failure, StackWork, Verb } from "./troubles";
import { arnOf, type Home, keyOf } from "./world";

export type Verdict = Pick<Result, "status" | "reason" | "gateReason">;

const VERBS = { CREATE: "create", UPDATE: "update", DELETE: "delete", DETECT_DRIFT: "detect-drift" } as const;
const PENDING = { status: "OUTDATED", detailedStatus: "PENDING", reason: "User initiated operation" } as const;
const NO_OVERRIDES = Object.freeze({});

/** The first step of a targeted update that has a template or parameters. Those that it leaves out stay PENDING for good. */
export function outdateAll({ set, id }: Operation): void {
  const { leftOutTakeOperationId, leftOutKeepFailure } = set.world.settings.switches;
  for (const stackInstance of set.stackInstances.rows()) {
    const { status, lastOperationId } = stackInstance;
    if (status === "INOPERABLE" || (status === "OUTDATED" && leftOutKeepFailure)) continue;
    set.editStackInstance(stackInstance, {
      ...PENDING,
      lastOperationId: leftOutTakeOperationId ? id : lastOperationId,
    });
  }
}

export function enlistStack(operation: Operation, target: Target): void {
  const { set, plan } = operation;
  if (plan.action === "DETECT_DRIFT" && set.world.settings.switches.driftDetectionKeepsOperationId) return;
  const stackInstance = set.stackInstance(target);
  if (stackInstance && !tracksProgress(operation, target))
    return set.editStackInstance(target, { lastOperationId: operation.id });
  const overrides = stackInstance?.overrides ?? NO_OVERRIDES;
  const reattributed = plan.action === "CREATE" && set.world.settings.switches.latestTargetTakesStackInstance;
  set.stackInstances.put(keyOf(target), {
    ...(stackInstance ?? { ...target, driftStatus: "NOT_CHECKED" }),
    organizationalUnitId: (stackInstance && !reattributed ? stackInstance : target).organizationalUnitId,
    ...PENDING,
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

function definitionFor({ set, plan, definition }: Operation, target: Home): Definition {
  const keeps = plan.source === "UpdateStackInstances" && set.world.settings.switches.instanceUpdateKeepsTemplate;
  return (keeps && set.stackInstance(target)?.deployed) || definition;
}

export function workOn(operation: Operation, target: Target): StackWork {
  const { set, id, plan } = operation;
  const definition = definitionFor(operation, target);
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

  const stackId = stackInstance.deployed
    ? stackInstance.stackId
    : arnOf(stackInstance, "cloudformation", `stack/StackSet-${set.name}-${randomUUID()}/${randomUUID()}`);

  if (plan.retainStacks) {
    if (stackInstance.deployed) set.retainedStacks.push(stackInstance);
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
    const { reason: given = stackFailures.resource().reason!, inoperable, accountGate, beforeStack } = failure;
    const cause = typeof given === "string" ? given : given(work);
    const reason = accountGate ? "AccountGate check failed" : cause;
    settle(
      inoperable
        ? { status: "INOPERABLE", detailedStatus: "INOPERABLE", reason }
        : { detailedStatus: "FAILED", reason },
    );
    if (!accountGate && !beforeStack) settle({ stackId });
    return { status: "FAILED", reason, gateReason: accountGate ? cause : undefined };
  }

  if (plan.action === "DELETE") set.removeStackInstance(stackInstance);
  else if (plan.action === "DETECT_DRIFT") {
    set.editStackInstance(stackInstance, {
      driftStatus: stackInstance.drifted ? "DRIFTED" : "IN_SYNC",
      driftCheckedAt: timeline.now,
    });
  } else {
    const deployed = definitionFor(operation, stackInstance);
    settle({
      status: deploysTheSame(deployed, definition) ? "CURRENT" : "OUTDATED",
      detailedStatus: "SUCCEEDED",
      reason: undefined,
      stackId,
      deployed,
      template: work.template,
      parameters: work.parameters,
      tags: deployed.tags,
    });
  }
  return { status: "SUCCEEDED" };
}

function deploysTheSame(a: Definition, b: Definition): boolean {
  return a === b || isDeepStrictEqual([a.template.body, a.parameters, a.tags], [b.template.body, b.parameters, b.tags]);
}

function failureOf({ set, plan }: Operation, stackInstance: StackInstance, work: StackWork): Failure | undefined {
  if (stackInstance.status === "INOPERABLE") {
    return { reason: `Stack:${stackInstance.stackId} is in DELETE_FAILED state and can not be updated or deleted.` };
  }
  if (plan.action === "DELETE" && !stackInstance.deployed) return undefined;
  if (set.world.organizations.isSuspended(stackInstance.account)) {
    return stackFailures.missingRole(set.definition.executionRoleName);
  }
  if (plan.action === "UPDATE" && stackInstance.parameters) {
    const unknown = plan.overrides?.find(({ ParameterKey }) => !(ParameterKey in stackInstance.parameters!));
    if (unknown) return { reason: `Parameters: [${unknown.ParameterKey}] do not exist in the template` };
  }
  return set.world.troubles.takeFailure(work);
}
