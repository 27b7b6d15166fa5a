/** Behaviour that AWS does not document. Each switch is off by default; its text says what turning it on does. */
export const SWITCHES = {
  smallDefaultPages: "A list call without MaxResults returns 5 rows, not 100.",
  instanceReadsLag: "ListStackInstances and DescribeStackInstance also trail by `lagMs`.",
  busyCheckedFirst: "A busy set answers 409 before it looks at the request or its operation id.",
  requestCheckedBeforeId: "A resent request is validated against the set as it is now, before its id is looked up.",
  busyMessageOmitsId: "The 409's message does not name the blocking operation.",
  replaySucceeds: "Resending an operation id returns 200, not OperationIdAlreadyExistsException.",
  oldReplayIsStale: "Resending an operation id after a later operation gives StaleRequestException.",
  raceIsStale: "The first submission within `operationMs` of an accepted one gives StaleRequestException.",
  modifiedReplayIsNameTaken: "Resending CreateStackSet after an update gives NameAlreadyExistsException.",
  unknownRegionIsInvalidOperation: "An unknown region gives InvalidOperationException, not ValidationError.",
  omittedUpdateFieldsReset:
    "UpdateStackSet clears an omitted description and capabilities, and omitted parameters if it has a template.",
  previousTemplateResetsParameters:
    "UpdateStackSet with UsePreviousTemplate and no parameters returns them to their defaults.",
  unlistedParametersKeepValues: "A parameter that UpdateStackSet's list leaves out keeps its value, not its default.",
  instanceUpdateKeepsTemplate:
    "UpdateStackInstances applies overrides to what the stack already runs, so one that is behind stays OUTDATED.",
  leftOutTakeOperationId: "Stack instances that a targeted update leaves out get its id as their LastOperationId.",
  leftOutKeepFailure: "Of those left out, one that was already OUTDATED keeps its detailed status and reason.",
  managedExecutionToggleDeploys: "An update that only switches ManagedExecution deploys to every stack instance.",
  progressCountsOmitted: "An operation reports its number of failures, but no totals, stages or regions.",
  driftDetectionQueues: "Under managed execution, drift detection on a busy set is queued, not refused.",
  driftDetectionKeepsOperationId: "Drift detection leaves each LastOperationId as it was.",
  stoppingFinishedSucceeds: "Stopping an operation that is stopping or over returns 200.",
  templateGainsFinalNewline: "DescribeStackSet adds a final newline to a template that has none.",
  numbersKeepSpelling: "An unquoted 010 or 1.10 in a template stays as written, not 8 or 1.1.",
  deletingMissingSetIs404: "DeleteStackSet on a missing set is a 404, not a 200.",
  deletingAbsentStackInstancesIs404: "DeleteStackInstances with nothing to delete is a 404, not an empty operation.",
  updateSkipsAbsentStackInstances:
    "An update that names present and absent stack instances runs on the present ones, not a 404.",
  stoppingQueuedIsRefused: "Stopping a QUEUED operation gives InvalidOperationException.",
  strictDropsToOneOnFailure: "Strict concurrency falls to 1 at the first failure, not by 1 for each.",
  parallelFailureSparesOtherRegions:
    "Under PARALLEL, a region over its tolerance cancels only its own stack instances.",
  regionOrderMustMatch: "RegionOrder is refused under PARALLEL, and unless it lists exactly the call's regions.",
  queuedUntilDrain: "Under managed execution, nothing leaves the queue while any operation runs.",
  operationsShareConcurrency: "Stacks of other running operations in a region count against the concurrency.",
  failedOperationGivesReason: "A FAILED operation has a StatusReason of its own, which names no cause.",
  suspendedRowsAreCancelled: "A skipped suspended account's result row is CANCELLED, not SUCCEEDED.",
  selfManagedFailsSuspended: "On a self-managed set a suspended account fails and is not skipped.",
  noEchoOverridesVisible: "Overrides of NoEcho parameters read back unmasked.",
  latestTargetTakesStackInstance:
    "A create through an overlapping OU changes the stack instance's OrganizationalUnitId.",
  deleteFollowsAttribution: "A delete by OU spares stack instances whose OrganizationalUnitId it does not name.",
  filteredDeleteUntargets: "A delete with INTERSECTION or DIFFERENCE also stops the set targeting the OU.",
  autoDeploymentOffHidesTargets: "ListStackSetAutoDeploymentTargets is empty while auto-deployment is off.",
} as const;

export type SwitchName = keyof typeof SWITCHES;
export type Switches = Partial<Record<SwitchName, boolean>>;

export const SWITCH_NAMES = Object.keys(SWITCHES) as SwitchName[];
export const ALL_FLIPPED: Switches = Object.fromEntries(SWITCH_NAMES.map((name) => [name, true]));
