// An operation's own progress counts, in the shapes of the API's replies.
import type { OperationSummary, Result } from "./operation";

/** How many results have each status. */
export type Tally = Record<Result["status"], number>;

export function emptyTally(): Tally {
  return { PENDING: 0, RUNNING: 0, SUCCEEDED: 0, FAILED: 0, CANCELLED: 0 };
}

export function describeProgress({ operation, tally, resolved }: OperationSummary): object {
  const failures = { FailedStackInstancesCount: tally.FAILED };
  if (operation.set.world.settings.switches.progressCountsOmitted) return failures;
  const deploys = operation.plan.action !== "DETECT_DRIFT";
  return {
    ...failures,
    TotalAccountsCount: resolved ? operation.accountCount : undefined,
    TotalStackInstancesCount: resolved ? totalOf(tally) : undefined,
    Stages: {
      RoleProvisioning: { Status: "NOT_APPLICABLE" },
      StackInstancesDeployment:
        deploys && resolved ? describeStage(tally) : { Status: deploys ? "NOT_STARTED" : "NOT_APPLICABLE" },
    },
  };
}

export function describeRegionalProgress({ operation, resolved }: OperationSummary): Map<string, object> | undefined {
  const { set, plan, tallies } = operation;
  if (set.world.settings.switches.progressCountsOmitted || !resolved || plan.action === "DETECT_DRIFT")
    return undefined;
  return new Map(
    [...tallies].map(([region, tally]) => [
      region,
      {
        Stages: {
          RegionalStackInstancesDeployment: { ...describeStage(tally), TotalStackInstancesCount: totalOf(tally) },
        },
      },
    ]),
  );
}

function describeStage(tally: Tally): object {
  const total = totalOf(tally);
  const pending = tally.PENDING + tally.RUNNING;
  return {
    Status: stageStatus(tally),
    SucceededStackInstancesCount: tally.SUCCEEDED,
    FailedStackInstancesCount: tally.FAILED,
    CancelledStackInstancesCount: tally.CANCELLED,
    SkippedStackInstancesCount: 0,
    CompletedStackInstancesCount: total - pending,
    PendingStackInstancesCount: pending,
    PercentageCompleted: total === 0 ? 100 : Math.floor((100 * (total - pending)) / total),
  };
}

function stageStatus(tally: Tally): string {
  const total = totalOf(tally);
  if (tally.SUCCEEDED === total) return "SUCCEEDED";
  if (tally.PENDING === total) return "NOT_STARTED";
  if (tally.PENDING + tally.RUNNING > 0) return "IN_PROGRESS";
  return tally.SUCCEEDED > 0 ? "PARTIAL_SUCCESS" : "FAILED";
}

function totalOf(tally: Tally): number {
  return Object.values(tally).reduce((sum, count) => sum + count);
}
