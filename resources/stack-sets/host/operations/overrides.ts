// AWS shows overrides one instance a call. Instances with the same history have the same ones, so one speaks for all.
import { groupBy, rememberAnswer } from "../../../../provider";
import type { StackSetApi } from "./api";
import type { StackInstance } from "./stack-instance";
import { isBy } from "./operation-ids";
import type { Values } from "./parameters";
import { keyOf } from "./rectangles";

/** Up to this many instances, asking each is cheaper than reading the history. */
const FEW = 20;

interface Overridden {
  instances: StackInstance[];
  live: Values;
}

/** @param verified Operations after which the overrides were known. Instances untouched since then are left out. */
export async function readOverrides(
  api: StackSetApi,
  instances: readonly StackInstance[],
  verified: readonly string[] = [],
): Promise<Overridden[]> {
  const known = new Set(verified);
  const doubtful = instances.filter(({ operationId = "" }) => !known.has(operationId));
  const historyOf = doubtful.length > FEW ? await histories(api, known, Math.max(FEW, doubtful.length / 4)) : keyOf;
  const readings = [...groupBy(doubtful, historyOf).values()].map(async (alike) => {
    const live = await api.overridesOf(alike[0]);
    return live ? [{ instances: alike, live }] : [];
  });
  return (await Promise.all(readings)).flat();
}

const touchedBy = new Map<string, Promise<Set<string>>>();

/** Gives instances the same key only if every operation that could have set their overrides was the same. */
async function histories(
  api: StackSetApi,
  verified: Set<string>,
  mostOperations: number,
): Promise<(instance: StackInstance) => string> {
  const suspects: { id: string; creates: boolean }[] = [];
  let reachedVerified = false;
  for await (const page of api.history()) {
    for (const { OperationId: id = "", Action: action } of page) {
      if ((reachedVerified ||= verified.has(id))) break;
      const maySetOverrides = action === "CREATE" || (action === "UPDATE" && !isBy("set", id));
      if (maySetOverrides) suspects.push({ id, creates: action === "CREATE" });
    }
    if (suspects.length > mostOperations) return keyOf;
    if (reachedVerified) break;
  }
  const touched = await Promise.all(
    suspects.map(({ id }) => rememberAnswer(touchedBy, id, async () => new Set((await api.allResults(id)).map(keyOf)))),
  );
  return (instance) => {
    const own = suspects.filter((_, index) => touched[index]?.has(keyOf(instance)));
    const startIsKnown = reachedVerified || own.some(({ creates }) => creates);
    return startIsKnown ? [instance.operationId, ...own.map(({ id }) => id)].join() : keyOf(instance);
  };
}
