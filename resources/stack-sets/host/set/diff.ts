// Whether a set has work that no changed input shows, and what a preview says of its update.
import { listed, messageOf, Stopped, UNKNOWN, type NamedDiffContext, type SavedOf } from "../../../../provider";
import { StackSetApi } from "../operations/api";
import { valuesOf } from "../operations/parameters";
import { wavesInWords } from "../operations/waves";
import { stacksIn } from "../operations/wording";
import type { Definition } from "../template/diff";
import { Refused } from "../template/plan";
import { estimateInWords } from "./estimate";
import { fields, type Inputs } from "./fields";
import type { SetChange, SetTypes } from "./types";
import { lastDefinedAt } from "./unfinished-work";
import { obstacleToRollback, planUpdate } from "./update-plan";

type DiffContext = NamedDiffContext<SetTypes>;

export async function diff(saved: SavedOf<SetTypes>, inputs: Partial<Inputs>, context: DiffContext) {
  if (context.changed.includes("description") && context.isKnown("description") && inputs.description === undefined) {
    context.warn("description: AWS cannot clear a set's description, so the present one stays.");
  }
  if (context.isReplaced) return {};
  const { needsRepair, attempted } = saved.notes ?? {};
  const cause =
    context.resuming || attempted
      ? "The last update failed or was stopped."
      : needsRepair
        ? "Some stacks lack its definition, or the last refresh found work left to do."
        : (await wasRedefined(saved, context))
          ? "A run that was killed sent it a definition that state does not have."
          : undefined;
  const changed = context.changed.filter((name) => fields[name].kind !== "option" || name === "__tagging");
  if (context.isPreview && (cause || changed.length > 0)) {
    const lines = await planInWords(inputs, changed, context).catch((error: unknown) => {
      if (error instanceof Refused) throw error;
      return [`has a change whose effect is not known: ${messageOf(error)}`];
    });
    context.inform(`StackSet "${context.name}" ${[...lines, ...(cause ? [cause] : [])].join("\n  ")}`);
  }
  return { repair: cause !== undefined };
}

/** A read that fails must not fail the preview of a set that has not changed. */
async function wasRedefined({ inputs, notes }: SavedOf<SetTypes>, context: DiffContext): Promise<boolean> {
  try {
    const aws = (await context.connect()) as SetTypes["session"] | undefined;
    return (
      !!aws && (await lastDefinedAt(StackSetApi.of(aws, inputs.name ?? "", inputs.callAs))) > (notes?.definedAt ?? 0)
    );
  } catch (error) {
    if (error instanceof Stopped) throw error;
    context.inform(
      `StackSet "${context.name}" could not be checked for a rollout that was cut short: ${messageOf(error)}`,
    );
    return false;
  }
}

async function planInWords(
  inputs: Partial<Inputs>,
  changed: (keyof Inputs)[],
  context: DiffContext,
): Promise<string[]> {
  const change = await context.observe();
  if (!change) return ["was not found, so what it will do is not known."];
  const unknown = changed.filter((name) => !context.isKnown(name));
  const instances = await change.remote.api.set.instances.readAsFirstListed();
  const plan = await planUpdate(change, instances, {
    unknown: unknown.length > 0 ? unknownParts(change, inputs, unknown) : undefined,
  });
  const stacks = (plan.settings ?? plan.role) ? instances : plan.stacks;
  const isGuarded = plan.request && context.preferences.rollbackOnFailure && !context.isRevert;
  const obstacle = isGuarded && (await obstacleToRollback(change, plan));
  const label = (name: string) => (name === "__tagging" ? "defaultTags" : name);
  return [
    stacks.length > 0
      ? `${unknown.length > 0 && !plan.request ? "may" : "will"} update ${stacksIn(stacks)}.`
      : "will change no stack.",
    ...(context.isRevert && plan.request
      ? ["This undoes a halted change, with no bakes or alarms. The stacks that it reached go first."]
      : wavesInWords(plan.rollout.stages.map((stage) => ({ ...stage, members: stage.due })))),
    ...estimateInWords(plan, change.notes.stackMs),
    ...(obstacle ? [`If it halts it cannot be rolled back, since ${obstacle}.`] : []),
    ...(changed.includes("__tagging") ? ["The provider's defaultTags or ignoreTags have changed."] : []),
    ...(unknown.length > 0 ? [`Not known until the update: ${listed(unknown.map(label))}.`] : []),
    ...plan.template.lines,
  ];
}

function unknownParts({ live }: SetChange, inputs: Partial<Inputs>, unknown: (keyof Inputs)[]): Definition {
  const allUnknown = Object.fromEntries(Object.keys(valuesOf(live.Parameters)).map((name) => [name, UNKNOWN]));
  return {
    ...(unknown.includes("templateBody") && { templateBody: UNKNOWN }),
    ...(unknown.includes("templateUrl") && { templateBody: undefined }),
    ...(unknown.includes("parameters") && { parameters: inputs.parameters ?? allUnknown }),
  };
}
