import type { LiveSet, StackSetApi } from "../operations/api";
import { isBehind, isInoperable, isSuspended, isUnderway, type StackInstance } from "../operations/stack-instance";
import { Deployer } from "../operations/deployer";
import { reportTolerated } from "../operations/failures";
import { instancesAtRest, outwaitLeftovers } from "../operations/leftovers";
import { isBy } from "../operations/operation-ids";
import { keyOf } from "../operations/rectangles";
import { withoutOverrides } from "../operations/reasons";
import { exclusively } from "../operations/set-queue";
import { counted, named, withReasons } from "../operations/wording";
import { readBack } from "./definition";
import { plan } from "./plan";
import { Rollout } from "./rollout";
import type { Inputs } from "./schema";
import { updateStackSet } from "./set-operation";
import {
  apiFor,
  HIDDEN_CHANGE,
  record,
  hiddenChangesOn,
  owesBake,
  setOperationsOn,
  type SavedSet,
  type SetContext,
} from "./state";

export function update(saved: SavedSet, inputs: Inputs, context: SetContext): Promise<SavedSet> {
  const api = apiFor(saved.inputs, context);
  return exclusively(context, api, () => updateInTurn(api, saved, inputs, context));
}

async function updateInTurn(api: StackSetApi, saved: SavedSet, inputs: Inputs, context: SetContext): Promise<SavedSet> {
  await outwaitLeftovers(context, api);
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

  const deployer = new Deployer(context, api, "set", isHidden ? HIDDEN_CHANGE : "");
  const updater = { context, api, deployer };
  const earlier = hiddenChangesOn(instances);
  const earlierRollouts = setOperationsOn(instances);
  const wasCutShort = owesBake(inputs, saved.notes ?? {}, instances);
  try {
    instances = await new Rollout(updater, inputs.rollout ?? [], instances, request).run(wasCutShort);
    // This reaches every instance at once, so it waits until they all have the definition.
    if (settings) {
      await updateStackSet(updater, settings, context.preferences, { all: instances });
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
  reportTolerated(context, toleratedOrThrow(deployer, behind), instances.filter(isSuspended));
  return result;
}

async function describe(api: StackSetApi, saved: SavedSet): Promise<LiveSet> {
  const live = await api.describe();
  if (live && live.StackSetId === saved.outputs.stackSetId) return live;
  throw new Error("The stack set no longer exists. Run pulumi refresh, then pulumi up to make it again.");
}

/** An operation can succeed although an instance did not. */
function toleratedOrThrow({ tolerated, operationIds }: Deployer, behind: readonly StackInstance[]): StackInstance[] {
  const excused = new Set(tolerated.map(keyOf));
  const missed = behind.filter((instance) => !isUnderway(instance) && operationIds.has(instance.operationId ?? ""));
  const unexplained = missed.filter((instance) => !excused.has(keyOf(instance)));
  if (unexplained.length === 0) return missed;
  throw new Error(
    `${counted(unexplained.length)} did not get the update:${withReasons(unexplained)}Run pulumi up again.`,
  );
}
