// All that an update of a set will do. A preview tells it, and `apply` does it.
import { isDeepStrictEqual } from "node:util";
import { accountsOfWaves } from "../operations/accounts-of-waves";
import { erasedFailures } from "../operations/erased-failures";
import { heldBack } from "../operations/halted-rollout";
import { readOverrides } from "../operations/overrides";
import { MASKED, valuesOf, type Values } from "../operations/parameters";
import { atWidth, WIDTH_WITHOUT_WAVES } from "../operations/preferences";
import { isBehind, isSuspended, type StackInstance } from "../operations/stack-instance";
import { defaultWaves } from "../operations/waves";
import { named } from "../operations/wording";
import type { Definition } from "../template/diff";
import { planTemplateChange, Refused, type TemplatePlan } from "../template/plan";
import { readTemplate } from "../template/read";
import { withDrift } from "./definition";
import { CannotStage, planDefinition, type DefinitionPlan } from "./plan";
import { carriesChange, planRollout, updatable, type RolloutPlan } from "./stages";
import type { SetChange } from "./types";
import { owesBake, wasNeverDeployed } from "./unfinished-work";

export interface UpdatePlan extends DefinitionPlan {
  rollout: RolloutPlan & { warnings: string[] };
  /** The instances that it reaches. */
  stacks: readonly StackInstance[];
  template: TemplatePlan;
}

/** @param options `unknown` has the parts of the new definition that a preview does not know. */
export async function planUpdate(
  change: SetChange,
  instances: readonly StackInstance[],
  { unknown, isRollingBack = false }: { unknown?: Definition; isRollingBack?: boolean } = {},
): Promise<UpdatePlan> {
  const { context, remote } = change;
  const { set } = remote.api;
  const isRevert = isRollingBack || context.isRevert;
  const { waves, preferences, definition, notice } = planWaves(
    change,
    instances,
    isRevert,
    context.resuming && (await wasNeverDeployed(set, instances)),
  );
  const { request } = definition;
  if (request?.PermissionModel && instances.length > 0) {
    throw new Error(
      `permissionModel can change only while the set is empty, and it has ${named(instances)}. Remove its instances first.`,
    );
  }
  if (definition.role && !isRevert && heldBack(instances).length > 0) {
    throw new Error(
      "executionRoleTemplateBody: its change reaches every stack, and would carry a halted rollout with it. Finish or revert that first.",
    );
  }
  const situation = {
    waves,
    preferences,
    isRevert,
    instances,
    erasedFailures: await erasedFailures(set, instances),
    wasCutShort: owesBake(change, instances),
  };
  const isNew = request !== undefined || unknown !== undefined;
  const accounts = await accountsOfWaves(set.aws, carriesChange(situation, isNew) ? waves : [], instances, (members) =>
    members.every(isSuspended),
  );
  const rollout = planRollout(situation, isNew, accounts);
  const stacks = isNew ? updatable(situation) : [...rollout.stages.flatMap(({ due }) => due), ...rollout.tolerated];
  // What a revert finds behind has the very template that it goes back to.
  const behind = isRevert ? 0 : stacks.filter(isBehind).length;
  const template = isNew
    ? await planResources(change, deployed(change), { ...sentBy(change, request), ...unknown }, stacks, behind)
    : { lines: [] };
  if (template.refusal) throw new Refused(template.refusal);
  if (notice) rollout.warnings.push(notice);
  return { ...definition, rollout, stacks, template };
}

/** A default never causes a refusal, so a definition that cannot be staged goes without the default waves. */
function planWaves(change: SetChange, instances: readonly StackInstance[], isRevert: boolean, resends: boolean) {
  const { preferences } = change.context;
  const { rollout = [] } = change.inputs;
  const waves = rollout.length > 0 ? rollout : defaultWaves(preferences, instances);
  try {
    return {
      waves,
      preferences,
      definition: planDefinition(change, instances, { hasWaves: waves.length > 0 || isRevert, resends }),
    };
  } catch (error) {
    if (!(error instanceof CannotStage) || rollout.length > 0) throw error;
    return {
      waves: [],
      preferences: atWidth(preferences, WIDTH_WITHOUT_WAVES),
      definition: planDefinition(change, instances, { hasWaves: false, resends }),
      notice: `AWS stages this change only with the template, which cannot be sent again. So it has no waves, and goes to ${WIDTH_WITHOUT_WAVES} accounts at a time.`,
    };
  }
}

/** Why `rollbackOnFailure` could not undo this update, if it could not. */
export async function obstacleToRollback(
  change: SetChange,
  { request, stacks }: UpdatePlan,
): Promise<string | undefined> {
  const { before, inputs, context } = change;
  if (!context.hasGoodState) return "the last update did not finish, so state has no good definition";
  if (before.templateUrl !== undefined && before.templateUrl === inputs.templateUrl && request?.TemplateURL) {
    return "templateUrl no longer holds the old template";
  }
  const { refusal } = await planResources(change, sentBy(change, request), deployed(change), stacks);
  return refusal && "undoing it would delete or replace a resource that holds data";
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
async function planResources(
  change: SetChange,
  before: Definition,
  after: Definition,
  stacks: readonly StackInstance[],
  behind = 0,
) {
  const { allowDataLoss } = change.inputs;
  const withOverrides = (overridesOf: (stack: StackInstance) => Values | undefined) =>
    planTemplateChange({
      before,
      after,
      allowDataLoss,
      behind,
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
