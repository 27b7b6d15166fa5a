// How long a rollout will take, at the pace of the last one.
import { sumBy } from "es-toolkit/math/sumBy";
import { parseDuration } from "../../../../provider";
import { stacksInSequence } from "../operations/waves";
import type { UpdatePlan } from "./update-plan";

function sizeOf({ rollout: { stages, preferences }, stacks }: UpdatePlan) {
  const deploying = stages.map((stage) => ({ ...stage, members: stage.due }));
  return {
    inSequence: stacksInSequence(stages.length > 0 ? deploying : [{ label: "", members: [...stacks], preferences }]),
    bakeMs: sumBy(stages, ({ bakeTime = "0s" }) => parseDuration(bakeTime)),
  };
}

export function stackMsOf(plan: UpdatePlan, tookMs: number): number | undefined {
  const { inSequence, bakeMs } = sizeOf(plan);
  return inSequence > 0 ? Math.round((tookMs - bakeMs) / inSequence) : undefined;
}

export function estimateInWords(plan: UpdatePlan, stackMs: number | undefined): string[] {
  const { inSequence, bakeMs } = sizeOf(plan);
  if (stackMs === undefined || inSequence === 0) return [];
  return [`About ${Math.ceil((inSequence * stackMs + bakeMs) / 60_000)} min at the pace of the last rollout.`];
}
