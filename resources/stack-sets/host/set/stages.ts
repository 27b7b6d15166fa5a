// Which of a set's instances a rollout deploys to, and in what order. Pure: no AWS, no clock.
import { partition } from "es-toolkit/array/partition";
import type { Preferences } from "../../../../provider";
import { heldBack } from "../operations/halted-rollout";
import { atWidth, setsTolerance } from "../operations/preferences";
import { keyOf } from "../operations/rectangles";
import {
  holdsUpChange,
  isBehind,
  isBroken,
  isInoperable,
  isSuspended,
  isTolerated,
  isUnderway,
  type StackInstance,
} from "../operations/stack-instance";
import { intoWaves, stagesOf, type AccountsOfWaves, type Stage, type Wave } from "../operations/waves";

export interface SetStage extends Stage<StackInstance> {
  /** The members to deploy to. */
  due: StackInstance[];
}

export interface RolloutPlan {
  /** With none, a new definition goes to every instance in one call. */
  stages: SetStage[];
  /** Instances that were already failing within a tolerance. They say nothing about the change, so they go last. */
  tolerated: StackInstance[];
  /** For a definition that goes to every instance in one call. */
  preferences: Preferences;
}

/** Where a set stands before a rollout. */
export interface Situation {
  /** The set's `rollout`, or else the default ones. */
  waves: readonly Wave[];
  preferences: Preferences;
  /** As AWS lists them. */
  instances: readonly StackInstance[];
  /** Those that are listed as PENDING but had failed, as they were listed then. */
  erasedFailures: readonly StackInstance[];
  /** An earlier run began a rollout and did not finish it, perhaps in a bake that left no instance behind. */
  wasCutShort: boolean;
  /** The new definition is the last good one, after a change that halted. */
  isRevert: boolean;
}

/** The instances that an update of the set can reach, with their failures. Others are for their own resource to make. */
export function updatable({ instances, erasedFailures }: Situation): StackInstance[] {
  const failures = new Map(erasedFailures.map((instance) => [keyOf(instance), instance]));
  return instances
    .filter((instance) => instance.stackId && !isInoperable(instance))
    .map((instance) => failures.get(keyOf(instance)) ?? instance);
}

/** Whether a new definition must go out in several calls. */
function needsStages(situation: Situation): boolean {
  const { waves, preferences } = situation;
  const instances = updatable(situation);
  if (waves.length > 0 || situation.isRevert || preferences.bakeTime) return instances.length > 0;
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
  const unstaged = { stages: [], tolerated: [], warnings: [], preferences };
  if (isNewDefinition && !needsStages(situation)) return unstaged;
  const instances = updatable(situation);
  const behind = new Set(situation.instances.filter((one) => isBehind(one) && !isUnderway(one)).map(keyOf));
  const isDue = (instance: StackInstance) => isNewDefinition || behind.has(keyOf(instance));
  const tolerated = instances.filter((instance) => isTolerated(instance) && isDue(instance));
  if (!carriesChange(situation, isNewDefinition)) return { ...unstaged, tolerated };

  if (situation.isRevert && isNewDefinition) return { ...unstaged, stages: stagesOfRevert(instances, situation) };

  const isSound = (one: StackInstance) => !isSuspended(one) && !isTolerated(one) && !isBroken(one);
  const groups = intoWaves(waves, instances, accountsOfWaves, isSound);
  const isEmpty = (index: number) => groups[index]?.every(isSuspended);
  if (waves.length > 0 && isEmpty(0)) {
    // Where every create has failed there is nothing to protect, and the change may be the cure.
    if (instances.every((one) => isBroken(one) || isSuspended(one))) return unstaged;
    throw new Error(
      "rollout[0] matches none of the set's instances, so nothing would try the change first. Nothing was changed. " +
        "Correct the wave, or deploy its instances before this change.",
    );
  }

  const sound = groups.map((group, index) => {
    const others = group.filter((instance) => !isTolerated(instance));
    // Something must try the change first, even if it was failing already.
    return waves.length > 0 && index === 0 && others.every(isSuspended) ? group : others;
  });
  const stages = stagesOf(waves, sound, preferences).map((stage, index) => ({
    ...stage,
    ...(situation.isRevert && { bakeTime: undefined }),
    // A canary that has failed for any reason has not shown that the change works.
    due: stage.members.filter((instance) => isDue(instance) || (index < waves.length && isBroken(instance))),
  }));
  const canaries = new Set(stages[0]?.members);
  return {
    stages,
    preferences,
    tolerated: tolerated.filter((instance) => !canaries.has(instance)),
    warnings: waves.flatMap(({ accountCount, accountPercentage }, index) =>
      isEmpty(index) && !accountCount && !accountPercentage
        ? `rollout[${index}] matches none of the instances that earlier waves leave.`
        : [],
    ),
  };
}

/** What the halted change reached goes first. The rest has the old definition, and is only marked CURRENT again. */
function stagesOfRevert(instances: StackInstance[], { waves, preferences }: Situation): SetStage[] {
  const groups = partition(instances, ({ status, detail }) => status === "CURRENT" || detail === "FAILED");
  return groups.map((members, index) => ({
    name: index === 0 ? "undoing the change" : "marking the other stacks current",
    label: index === 0 ? "undoing" : "marking current",
    members,
    due: members,
    preferences: waves.length > 0 ? atWidth(preferences, "all") : preferences,
  }));
}
