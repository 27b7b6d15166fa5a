// Gives a set its new definition, and brings its instances up to it.
import { isBlank } from "../../../../provider";
import { isRejection } from "../operations/api";
import { instancesAtRest, waitForEarlierRuns } from "../operations/earlier-operations";
import { isBy } from "../operations/operation-ids";
import { withoutOverrides } from "../operations/reasons";
import { isBehind, isInoperable, isSuspended, isUnderway, type StackInstance } from "../operations/stack-instance";
import { named } from "../operations/wording";
import { constantsOf, readBack } from "./definition";
import { keeping, SetDeployer } from "./deployer";
import { Rollout } from "./rollout";
import { withTemplateUploaded } from "./template-source";
import type { Live, SetChange } from "./types";
import { hiddenChangesOn, lastDefinedAt, setOperationsOn } from "./unfinished-work";
import { planUpdate } from "./update-plan";

export async function apply(change: SetChange): Promise<void> {
  if (change.purpose === "create" && change.due.length === 0) return;
  const managedExecution = change.live.ManagedExecution?.Active;
  await update(change);
  // The call that switches managed execution can take no parameters, and AWS does not say that it keeps them.
  if (managedExecution === change.live.ManagedExecution?.Active || isBlank(change.inputs.parameters)) return;
  change.markAttempted(["parameters"]);
  await update(change);
}

async function update(change: SetChange): Promise<void> {
  const { context, remote, inputs, due } = change;
  const { set } = remote.api;
  if (await waitForEarlierRuns(context, set)) await describe(change);
  let instances: readonly StackInstance[] = await instancesAtRest(context, set, {}, ({ operationId }) =>
    isBy("set", operationId),
  );
  const { request, settings, isHidden, rollout } = await planUpdate(change, instances);
  for (const warning of rollout.warnings) context.warn(warning);

  const marks = change.purpose === "create" ? (["takeover"] as const) : [];
  const deployer = new SetDeployer(context, set);
  deployer.unsent = request && {
    request: await withTemplateUploaded(set.aws, inputs.templateBucket, request),
    marks: ["definition", ...marks, ...(isHidden ? (["noecho"] as const) : [])],
  };
  const [earlier, earlierRollouts] = [hiddenChangesOn(instances), setOperationsOn(instances)];
  const redeployment = async () => {
    const live = await describe(change);
    const same = { UsePreviousTemplate: true, Parameters: keeping(live.Parameters) };
    return { request: { ...constantsOf(inputs, inputs, live), ...same }, marks: [] };
  };
  try {
    instances = await new Rollout(context, set, deployer, redeployment, instances).run(rollout);
    // This reaches every instance at once, so it waits until they all have the definition.
    if (settings) {
      await deployer.deployEverywhere(
        { request: settings, marks: ["settings", ...marks] },
        context.preferences,
        instances,
      );
      instances = await deployer.instancesAfterwards({}, instances);
    }
  } catch (error) {
    if (deployer.unsent) {
      if (!isRejection(error)) change.markAttempted(due);
      throw error;
    }
    // Once AWS has accepted a definition it keeps it, whatever becomes of the operation.
    change.markApplied();
    change.notes = {
      ...change.notes,
      ...(request && { template: undefined, filledIn: undefined }),
      operations: [...earlier, ...deployer.operationIds],
      rolledOut: change.notes.rolledOut ?? earlierRollouts,
      needsRepair: true,
    };
    throw error;
  }

  change.markApplied();
  const live = request || settings ? await describe(change) : change.live;
  const behind = await withoutOverrides(set, instances.filter(isBehind));
  remote.amend({ behind });
  change.notes = {
    ...readBack(inputs, live),
    operations: hiddenChangesOn(instances),
    // A list that lags can still show the earlier ones.
    rolledOut: [...earlierRollouts, ...deployer.operationIds],
    definedAt: deployer.lastCreatedAt ?? Math.max(change.notes.definedAt ?? 0, await lastDefinedAt(set)),
    needsRepair: behind.length > 0,
  };
  const skipped = instances.filter(isInoperable);
  if (request && skipped.length > 0) {
    context.warn(
      `AWS skips what is INOPERABLE, so the update did not reach ${named(skipped)}. ` +
        "Remove each with retainStacks, delete its stack, and declare it again.",
    );
  }
  const missed = behind.filter((one) => !isUnderway(one) && deployer.operationIds.has(one.operationId ?? ""));
  deployer.report(missed, instances.filter(isSuspended));
}

function describe({ remote }: SetChange): Promise<Live> {
  return remote.until((live) => ({ done: live }));
}
