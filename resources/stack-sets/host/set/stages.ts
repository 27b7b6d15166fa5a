// Which of a set's instances a rollout deploys to, and in what order. Pure: no AWS, no clock.
import type { Preferences } from "../../../../provider";
import { heldBack } from "../operations/halted-rollout";
import { setsTolerance } from "../operations/preferences";
import { keyOf } from "../operations/rectangles";
import { holdsUpChange, isBehind, isBroken, isInoperable, isSuspended } from "../operations/stack-instance";
import { isTolerated, isUnderway, type StackInstance } from "../operations/stack-instance";
import { intoWaves, preferencesOfWave, type AccountsOfWaves, type Wave } from "../operations/waves";

/** A wave, or everything after the waves. */
export interface Stage {
  /** For messages. Absent if the set has no waves. */
  name?: string;
  /** For the progress line. */
  label: string;
  members: StackInstance[];
  /** The members to deploy to. */
  due: StackInstance[];
  preferences: Preferences;
  bakeTime?: string;
}

export interface RolloutPlan {
  /** With none, a new definition goes to every instance in one call. */
  stages: Stage[];
  /** Instances that were already failing within a tolerance. They say nothing about the change, so they go last. */
  tolerated: StackInstance[];
}

/** Where a set stands before a rollout. */
export interface Situation {
  waves: readonly Wave[];
  preferences: Preferences;
  /** As AWS lists them. */
  instances: readonly StackInstance[];
  /** Those that are listed as PENDING but had failed, as they were listed then. */
  erasedFailures: readonly StackInstance[];
  /** An earlier run began a rollout and did not finish it, perhaps in a bake that left no instance behind. */
  wasCutShort: boolean;
}

/** The instances that an update of the set can reach, with their failures. Others are for their own resource to make. */
export function updatable({ instances, erasedFailures }: Situation): StackInstance[] {
  const failures = new Map(erasedFailures.map((instance) => [keyOf(instance), instance]));
  return instances
    .filter((instance) => instance.stackId && !isInoperable(instance))
    .map((instance) => failures.get(keyOf(instance)) ?? instance);
}

/** Whether a new definition must go out in several calls. */
export function needsStages(situation: Situation): boolean {
  const { waves, preferences } = situation;
  const instances = updatable(situation);
  if (waves.length > 0) return instances.length > 0;
  return instances.some((one) => holdsUpChange(one) || (isTolerated(one) && !setsTolerance(preferences)));
}

/** Whether there is more to do than to try tolerated failures again, which needs no canary and no bake. */
export function carriesChange(situation: Situation, isNewDefinition: boolean): boolean {
  const hasInstances = updatable(situation).length > 0;
  return hasInstances && (isNewDefinition || situation.wasCutShort || heldBack(situation.instances).length > 0);
}

export function planRollout(
  situation: Situation,
  isNewDefinition: boolean,
  accountsOfWaves: AccountsOfWaves,
): RolloutPlan & { warnings: string[] } {
  const { waves, preferences } = situation;
  const unstaged = { stages: [], tolerated: [], warnings: [] };
  if (isNewDefinition && !needsStages(situation)) return unstaged;
  const instances = updatable(situation);
  const behind = new Set(situation.instances.filter((one) => isBehind(one) && !isUnderway(one)).map(keyOf));
  const isDue = (instance: StackInstance) => isNewDefinition || behind.has(keyOf(instance));
  const tolerated = instances.filter((instance) => isTolerated(instance) && isDue(instance));
  if (!carriesChange(situation, isNewDefinition)) return { ...unstaged, tolerated };

  const groups = intoWaves(waves, instances, accountsOfWaves);
  const isEmpty = (index: number) => groups[index]?.every(isSuspended);
  if (waves.length > 0 && isEmpty(0)) {
    // Where every create has failed there is nothing to protect, and the change may be the cure.
    if (instances.every(isBroken)) return unstaged;
    throw new Error(
      "rollout[0] matches none of the set's instances, so nothing would try the change first. Nothing was changed. " +
        "Correct the wave, or deploy its instances before this change.",
    );
  }

  const stages = groups.map((group, index): Stage => {
    const wave = waves[index];
    const others = group.filter((instance) => !isTolerated(instance));
    // Something must try the change first, even if it was failing already.
    const members = wave && index === 0 && others.every(isSuspended) ? group : others;
    if (!wave) {
      const name = waves.length > 0 ? "the last stage, after every wave" : undefined;
      return { name, label: name ? "after the waves" : "updating", members, due: members.filter(isDue), preferences };
    }
    return {
      name: `wave ${index + 1} of ${waves.length}`,
      label: `wave ${index + 1}/${waves.length}`,
      members,
      // A canary that has failed for any reason has not shown that the change works.
      due: members.filter((instance) => isDue(instance) || isBroken(instance)),
      preferences: preferencesOfWave(wave, preferences),
      bakeTime: members.length > 0 ? wave.bakeTime : undefined,
    };
  });
  const canaries = new Set(stages[0]?.members);
  return {
    stages,
    tolerated: tolerated.filter((instance) => !canaries.has(instance)),
    warnings: waves.flatMap((_, index) =>
      isEmpty(index) ? `rollout[${index}] matches none of the instances that earlier waves leave.` : [],
    ),
  };
}
