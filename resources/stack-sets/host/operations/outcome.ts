// What an operation's outcome means for one of the requests in it.
import { isUnfinished, type InstanceResult } from "./api";
import type { InstanceChange } from "./merging";
import type { Outcome } from "./operation";
import { haltsTogether, setsTolerance } from "./preferences";
import { counted, withReasons } from "./wording";

/** How AWS words a failure that a new role causes until IAM has spread it, and that a missing one causes for ever. */
const ROLE_FAILURE =
  /AccountGate check failed|is not authorized|role has insufficient|role with trust relationship|security token included in the request is invalid/;

/** Waiting never cures an explicit deny, such as a service control policy's. */
function mayBeNewRole({ reason = "" }: InstanceResult): boolean {
  return ROLE_FAILURE.test(reason) && !reason.includes("explicit deny");
}

type Next =
  | { step: "done"; tolerated: InstanceResult[] }
  | { step: "resubmit" | "wait for roles"; failed: InstanceResult[]; cancelled: InstanceResult[] }
  | { step: "fail"; message: string };

interface Circumstances {
  change: InstanceChange;
  /** Picks the request's results, where it shared the operation with others. */
  isOwn?: (result: InstanceResult) => boolean;
  /** There is still time for a new role to spread. */
  mayWaitForRoles: boolean;
}

export function whatNext(outcome: Outcome, { change, isOwn, mayWaitForRoles }: Circumstances): Next {
  const { status, results } = outcome;
  const own = isOwn ? results.filter(isOwn) : results;
  const causes = results.filter(hasFailed);
  const failed = own.filter(hasFailed);
  // In a SUCCEEDED operation, AWS has skipped what is not done; the instance's own status says why.
  const cancelled = own.filter(
    (result) => status !== "SUCCEEDED" && (result.status === "CANCELLED" || isUnfinished(result)),
  );
  if (failed.length + cancelled.length === 0 && (status === "SUCCEEDED" || (isOwn && own.length > 0))) {
    return { step: "done", tolerated: [] };
  }

  if (status !== "STOPPED") {
    const isBystander = failed.length === 0 && causes.length > 0;
    if (isBystander && !haltsTogether(change.preferences)) return { step: "resubmit", failed, cancelled };
    // An update that a failure has halted must not go on before that failure is mended.
    const blamed = failed.length > 0 || change.verb === "update" ? failed : causes;
    if (mayWaitForRoles && blamed.length > 0 && blamed.every(mayBeNewRole)) {
      return { step: "wait for roles", failed, cancelled };
    }
    if (status === "SUCCEEDED" && setsTolerance(change.preferences) && change.verb !== "delete") {
      return { step: "done", tolerated: failed };
    }
  }
  return { step: "fail", message: explain(outcome, own, failed, cancelled) };
}

function hasFailed({ status }: InstanceResult): boolean {
  return status === "FAILED";
}

function explain(
  { id, status, reason, results }: Outcome,
  own: InstanceResult[],
  failed: InstanceResult[],
  cancelled: InstanceResult[],
): string {
  const again = "Fix that and run again.";
  if (status === "STOPPED") {
    const failures = failed.length > 0 ? ` Before that, these failed:${withReasons(failed)}` : " ";
    return `Someone stopped operation ${id}, with ${counted(cancelled.length)} not started.${failures}Run again to finish.`;
  }
  if (failed.length > 0) {
    const notStarted = cancelled.length > 0 ? `, and so ${cancelled.length} more did not start` : "";
    return `${failed.length} of ${counted(own.length)} failed${notStarted} (operation ${id}):${withReasons(failed)}${again}`;
  }
  const causes = results.filter(hasFailed);
  if (causes.length === 0) return `Operation ${id} failed: ${reason ?? "AWS gave no reason"}. ${again}`;
  return `Not started, because operation ${id} went over its failure tolerance on:${withReasons(causes)}${again}`;
}
