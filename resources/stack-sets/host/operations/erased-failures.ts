// A targeted update of a set turns every other instance to PENDING, even one that had failed. Results keep the failure.
import type { StackSetApi } from "./api";
import { keyOf } from "./rectangles";
import type { StackInstance } from "./stack-instance";

type Failure = Pick<StackInstance, "detail" | "reason" | "operationId" | "operation">;

/** The instances that read PENDING although their last deployment failed, each as it was listed then. */
export async function erasedFailures(api: StackSetApi, instances: readonly StackInstance[]): Promise<StackInstance[]> {
  const pending = instances.filter(({ detail }) => detail === "PENDING");
  if (pending.length === 0) return [];
  const wanted = new Set(pending.map(keyOf));
  const failures = new Map<string, Failure>();
  for (const summary of (await api.recentOperations()).toReversed()) {
    const { OperationId: operationId = "", Action: action = "", Status: status = "", StatusDetails } = summary;
    if (action === "DETECT_DRIFT") continue;
    if (failures.size > 0) {
      for (const result of await api.allResults(operationId, "SUCCEEDED")) failures.delete(keyOf(result));
    }
    if (StatusDetails?.FailedStackInstancesCount === 0) continue;
    for (const { reason, ...target } of await api.allResults(operationId, "FAILED")) {
      if (!wanted.has(keyOf(target))) continue;
      failures.set(keyOf(target), { detail: "FAILED", reason, operationId, operation: { action, status } });
    }
  }
  return pending.flatMap((instance) => {
    const failure = failures.get(keyOf(instance));
    return failure ? { ...instance, ...failure } : [];
  });
}
