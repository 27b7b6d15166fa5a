// All that an update of a set will do. A preview tells it, and `apply` does it.
import { isDeepStrictEqual } from "node:util";
import { erasedFailures } from "../operations/erased-failures";
import { readOverrides } from "../operations/overrides";
import { MASKED, valuesOf, type Values } from "../operations/parameters";
import type { StackInstance } from "../operations/stack-instance";
import { named } from "../operations/wording";
import type { Definition } from "../template/diff";
import { planTemplateChange, type TemplatePlan } from "../template/plan";
import { readTemplate } from "../template/read";
import { withDrift } from "./definition";
import { planDefinition, type DefinitionPlan } from "./plan";
import { accountsOfWaves } from "./rollout";
import { carriesChange, planRollout, updatable, type RolloutPlan } from "./stages";
import type { SetChange } from "./types";
import { owesBake } from "./unfinished-work";

export interface UpdatePlan extends DefinitionPlan {
  rollout: RolloutPlan & { warnings: string[] };
  /** The instances that it reaches. */
  stacks: readonly StackInstance[];
  template: TemplatePlan;
}

/** A change that must not be made, as opposed to a failure to find out. */
export class Refused extends Error {}

/** @param unknown The parts of the new definition that a preview does not know. */
export async function planUpdate(
  change: SetChange,
  instances: readonly StackInstance[],
  unknown?: Definition,
): Promise<UpdatePlan> {
  const { inputs, context, remote } = change;
  const { set } = remote.api;
  const waves = inputs.rollout ?? [];
  const definition = planDefinition(change, instances, waves.length > 0);
  const { request } = definition;
  if (request?.PermissionModel && instances.length > 0) {
    throw new Error(
      `permissionModel can change only while the set is empty, and it has ${named(instances)}. Remove its instances first.`,
    );
  }
  const situation = {
    waves,
    preferences: context.preferences,
    instances,
    erasedFailures: await erasedFailures(set, instances),
    wasCutShort: owesBake(change, instances),
  };
  const isNew = request !== undefined || unknown !== undefined;
  const accounts = await accountsOfWaves(set, carriesChange(situation, isNew) ? waves : [], instances, true);
  const rollout = planRollout(situation, isNew, accounts);
  const stacks = isNew ? updatable(situation) : [...rollout.stages.flatMap(({ due }) => due), ...rollout.tolerated];
  const template = isNew
    ? await planResources(change, { ...sentBy(change, request), ...unknown }, stacks)
    : { lines: [] };
  if (template.refusal) throw new Refused(template.refusal);
  return { ...definition, rollout, stacks, template };
}

function sentBy({ live }: SetChange, request: DefinitionPlan["request"]): Definition {
  if (!request) return { templateBody: live.TemplateBody, parameters: valuesOf(live.Parameters) };
  const previous = valuesOf(live.Parameters);
  const parameters = (request.Parameters ?? []).map(
    ({ ParameterKey = "", ParameterValue }) =>
      [ParameterKey, ParameterValue ?? previous[ParameterKey] ?? MASKED] as const,
  );
  const templateBody = request.UsePreviousTemplate ? live.TemplateBody : request.TemplateBody;
  return { templateBody, parameters: Object.fromEntries(parameters) };
}

/** Overrides take many calls to read, so they are read only if they could alter the answer. */
async function planResources(change: SetChange, after: Definition, stacks: readonly StackInstance[]) {
  const before = deployed(change);
  const { allowDataLoss } = change.inputs;
  const withOverrides = (overridesOf: (stack: StackInstance) => Values | undefined) =>
    planTemplateChange({
      before,
      after,
      allowDataLoss,
      stacks: stacks.map((stack) => ({ account: stack.account, region: stack.region, overrides: overridesOf(stack) })),
    });
  const plain = withOverrides(() => undefined);
  const names = [...(readTemplate(change.live.TemplateBody ?? "").parameters?.keys() ?? [])];
  const anything = Object.fromEntries(names.map((name) => [name, MASKED]));
  if (
    names.length === 0 ||
    isDeepStrictEqual(
      plain,
      withOverrides(() => anything),
    )
  )
    return plain;

  const groups = await readOverrides(change.remote.api.set, stacks);
  const overrides = new Map(groups.flatMap(({ instances, live }) => instances.map((one) => [one, live] as const)));
  return withOverrides((stack) => overrides.get(stack));
}

/** AWS's copy can lack characters and NoEcho values, which state has. */
function deployed(change: SetChange): Definition {
  const { templateBody = change.live.TemplateBody, parameters } = withDrift(change.before, change.notes, change.live);
  return { templateBody, parameters: { ...valuesOf(change.live.Parameters), ...parameters } };
}
