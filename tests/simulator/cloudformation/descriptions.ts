// Simulated state in the shapes of the API's replies.
import type { Operation, OperationSummary, Result } from "./operation";
import { describeValues } from "./parameters";
import { describeProgress, describeRegionalProgress } from "./progress";
import type { StackInstance, StackSet } from "./stack-set";
import { isNoEcho, type Template } from "./template";

export function summarizeSet(set: StackSet): object {
  const { DriftStatus, LastDriftCheckTimestamp } = describeDrift(set);
  return { ...setBasics(set), DriftStatus, LastDriftCheckTimestamp };
}

export function describeSet(set: StackSet): object {
  const { definition } = set;
  const { body } = definition.template;
  const gainsNewline = set.world.settings.switches.templateGainsFinalNewline && !body.endsWith("\n");
  return {
    ...setBasics(set),
    StackSetARN: set.arn,
    TemplateBody: gainsNewline ? `${body}\n` : body,
    Parameters: describeValues(definition.parameters, definition.template),
    Capabilities: definition.capabilities,
    Tags: Object.entries(definition.tags).map(([Key, Value]) => ({ Key, Value })),
    AdministrationRoleARN: definition.administrationRoleArn,
    ExecutionRoleName: definition.executionRoleName,
    StackSetDriftDetectionDetails: describeDrift(set),
    OrganizationalUnitIds: [...set.targetedOus.keys()],
    // AWS promises no order, so clients must not get back the one they sent.
    Regions: set.regions().reverse(),
  };
}

function setBasics({ name, id, deleted, definition }: StackSet): object {
  const { autoDeployment } = definition;
  return {
    StackSetName: name,
    StackSetId: id,
    Description: definition.description,
    Status: deleted ? "DELETED" : "ACTIVE",
    PermissionModel: definition.serviceManaged ? "SERVICE_MANAGED" : "SELF_MANAGED",
    ManagedExecution: { Active: definition.managedExecution },
    AutoDeployment: autoDeployment && {
      Enabled: autoDeployment.enabled,
      RetainStacksOnAccountRemoval: autoDeployment.enabled ? autoDeployment.retainStacks : undefined,
      DependsOn: autoDeployment.dependsOn,
    },
  };
}

function describeDrift({ stackInstances, lastDriftDetection: detection }: StackSet) {
  const drifted = stackInstances.count("driftStatus", "DRIFTED");
  const failed = detection?.results.count("status", "FAILED") ?? 0;
  const ended = { SUCCEEDED: failed ? "PARTIAL_SUCCESS" : "COMPLETED", FAILED: "FAILED", STOPPED: "STOPPED" } as any;
  return {
    DriftStatus: !detection ? "NOT_CHECKED" : drifted ? "DRIFTED" : "IN_SYNC",
    DriftDetectionStatus: detection && (ended[detection.status] ?? "IN_PROGRESS"),
    LastDriftCheckTimestamp: dateOf(detection?.endedAt),
    TotalStackInstancesCount: detection?.results.size ?? 0,
    DriftedStackInstancesCount: drifted,
    InSyncStackInstancesCount: stackInstances.count("driftStatus", "IN_SYNC"),
    InProgressStackInstancesCount: detection?.unfinishedStackInstances ?? 0,
    FailedStackInstancesCount: failed,
  };
}

export function summarizeStackInstance(set: StackSet, stackInstance: StackInstance): object {
  return {
    StackSetId: set.id,
    Region: stackInstance.region,
    Account: stackInstance.account,
    StackId: stackInstance.stackId,
    Status: stackInstance.status,
    StatusReason: stackInstance.reason,
    StackInstanceStatus: { DetailedStatus: stackInstance.detailedStatus },
    OrganizationalUnitId: stackInstance.organizationalUnitId,
    DriftStatus: stackInstance.driftStatus,
    LastDriftCheckTimestamp: dateOf(stackInstance.driftCheckedAt),
    LastOperationId: stackInstance.lastOperationId,
  };
}

export function summarizeOperation(summary: OperationSummary): object {
  const { operation, status, endedAt } = summary;
  const explained = status === "FAILED" && operation.set.world.settings.switches.failedOperationGivesReason;
  return {
    OperationId: operation.id,
    Action: operation.plan.action,
    Status: status,
    StatusReason: explained ? "The operation exceeded its failure tolerance" : undefined,
    CreationTimestamp: new Date(operation.createdAt),
    EndTimestamp: dateOf(endedAt),
    StatusDetails: describeProgress(summary),
    OperationPreferences: { RegionOrder: [], ...operation.plan.preferences },
  };
}

export function describeOperation(operation: Operation): object {
  const { set, plan, definition } = operation;
  return {
    ...summarizeOperation(operation.summary),
    StackSetId: set.id,
    RegionalStatusDetails: describeRegionalProgress(operation.summary),
    RetainStacks: plan.retainStacks,
    AdministrationRoleARN: definition.administrationRoleArn,
    ExecutionRoleName: definition.executionRoleName,
    DeploymentTargets: definition.serviceManaged ? plan.input?.DeploymentTargets : undefined,
    StackSetDriftDetectionDetails: operation === set.lastDriftDetection ? describeDrift(set) : undefined,
  };
}

export function describeResult(result: Result): object {
  const gate = result.gateReason
    ? { Status: "FAILED", StatusReason: result.gateReason }
    : { Status: "SKIPPED", StatusReason: "Function not found: AWSCloudFormationStackSetAccountGate" };
  return {
    Account: result.account,
    Region: result.region,
    Status: result.status,
    StatusReason: result.reason,
    AccountGateResult: result.startedAt === undefined ? undefined : gate,
    OrganizationalUnitId: result.organizationalUnitId,
  };
}

export function summarizeTemplate(template: Template): object {
  return {
    Version: "2010-09-09",
    Description: template.description,
    Parameters: [...template.parameters].map(([key, declared]) => ({
      ParameterKey: key,
      ParameterType: declared.Type,
      DefaultValue: declared.Default,
      Description: declared.Description,
      NoEcho: isNoEcho(template, key),
      ParameterConstraints: { AllowedValues: declared.AllowedValues },
    })),
    Capabilities: template.capability && [template.capability],
    ResourceTypes: template.resourceTypes,
    DeclaredTransforms: template.transforms,
  };
}

function dateOf(time?: number): Date | undefined {
  return time === undefined ? undefined : new Date(time);
}
