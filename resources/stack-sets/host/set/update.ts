import type { LiveSet, StackSetApi } from "../operations/api";
import { isBehind, isInoperable, isSuspended, isUnderway, type StackInstance } from "../operations/stack-instance";
import { erasedFailures } from "../operations/erased-failures";
import { instancesAtRest, waitForEarlierRuns } from "../operations/earlier-operations";
import { isBy } from "../operations/operation-ids";
import { withoutOverrides } from "../operations/reasons";
import { exclusively } from "../operations/set-queue";
import { named } from "../operations/wording";
import { constantsOf, readBack } from "./definition";
import { plan } from "./plan";
import { accountsOfWaves, Rollout } from "./rollout";
import type { Inputs } from "./schema";
import { keeping, SetDeployer } from "./deployer";
import { carriesChange, planRollout } from "./stages";
import { apiFor, record, hiddenChangesOn, owesBake, setOperationsOn, type SavedSet, type SetContext } from "./state";

export function update(saved: SavedSet, inputs: Inputs, context: SetContext): Promise<SavedSet> {
  const api = apiFor(saved.inputs, context);
  return exclusively(context, api, () => updateInTurn(api, saved, inputs, context));
}

async function updateInTurn(api: StackSetApi, saved: SavedSet, inputs: Inputs, context: SetContext): Promise<SavedSet> {
  await waitForEarlierRuns(context, api);
  let instances: readonly StackInstance[] = await instancesAtRest(context, api, {}, ({ operationId }) =>
    isBy("set", operationId),
  );
  const before = await describe(api, saved);
  const { request, settings, isHidden } = plan(saved, inputs, before, instances, context);
  if (request?.PermissionModel && instances.length > 0) {
    throw new Error(
      `permissionModel can change only while the set is empty, and it has ${named(instances)}. Remove its instances first.`,
    );
  }

  const deployer = new SetDeployer(context, api);
  deployer.unsent = request && { request, marks: isHidden ? ["definition", "noecho"] : ["definition"] };
  const earlier = hiddenChangesOn(instances);
  const earlierRollouts = setOperationsOn(instances);
  const situation = {
    waves: inputs.rollout ?? [],
    preferences: context.preferences,
    instances,
    erasedFailures: await erasedFailures(api, instances),
    wasCutShort: owesBake(inputs, saved.notes ?? {}, instances),
  };
  const isNew = request !== undefined;
  const waves = carriesChange(situation, isNew) ? situation.waves : [];
  const rollout = planRollout(situation, isNew, await accountsOfWaves(api, waves, instances, true));
  for (const warning of rollout.warnings) context.warn(warning);
  const redeployment = async () => {
    const live = await describe(api, saved);
    const same = { UsePreviousTemplate: true, Parameters: keeping(live.Parameters) };
    return { request: { ...constantsOf(inputs, inputs, live), ...same }, marks: [] };
  };
  try {
    instances = await new Rollout(context, api, deployer, redeployment, instances).run(rollout);
    // This reaches every instance at once, so it waits until they all have the definition.
    if (settings) {
      await deployer.deployEverywhere({ request: settings, marks: ["settings"] }, context.preferences, instances);
      instances = await deployer.instancesAfterwards({}, instances);
    }
  } finally {
    // Once AWS has accepted a definition it keeps it, whatever becomes of the operation.
    if (!request || deployer.operationIds.size > 0) {
      const notes = {
        ...(!request && saved.notes),
        operations: [...earlier, ...deployer.operationIds],
        rolledOut: saved.notes?.rolledOut ?? earlierRollouts,
      };
      context.checkpoint(record(context, inputs, before, [], notes));
    }
  }

  const live = request || settings ? await describe(api, saved) : before;
  const behind = await withoutOverrides(api, instances.filter(isBehind));
  const result = record(context, inputs, live, behind, {
    ...readBack(inputs, live),
    operations: hiddenChangesOn(instances),
    // A list that lags can still show the earlier ones.
    rolledOut: [...earlierRollouts, ...deployer.operationIds],
  });
  context.checkpoint(result);
  const skipped = instances.filter(isInoperable);
  if (request && skipped.length > 0) {
    context.warn(
      `AWS skips what is INOPERABLE, so the update did not reach ${named(skipped)}. ` +
        "Remove each with retainStacks, delete its stack, and declare it again.",
    );
  }
  const missed = behind.filter((one) => !isUnderway(one) && deployer.operationIds.has(one.operationId ?? ""));
  deployer.report(missed, instances.filter(isSuspended));
  return result;
}

async function describe(api: StackSetApi, saved: SavedSet): Promise<LiveSet> {
  const live = await api.describe();
  if (live && live.StackSetId === saved.outputs.stackSetId) return live;
  throw new Error("The stack set no longer exists. Run pulumi refresh, then pulumi up to make it again.");
}
