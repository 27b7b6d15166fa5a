// Gives a set its new definition, and brings its instances up to it.
import { isBlank, messageOf, newClock } from "../../../../provider";
import { AlarmStopped, gatedByAlarms } from "../../../../provider/aws";
import { isRejection } from "../operations/api";
import { OperationFailed } from "../operations/deployer";
import { instancesAtRest, waitForEarlierOperations } from "../operations/earlier-operations";
import { noteNotHalted } from "../operations/halted-rollout";
import { isBy } from "../operations/operation-ids";
import { atWidth } from "../operations/preferences";
import { withoutOverrides } from "../operations/reasons";
import { isBehind, isInoperable, isSuspended, isUnderway, type StackInstance } from "../operations/stack-instance";
import { named } from "../operations/wording";
import { stackMsOf } from "./estimate";
import { constantsOf, readBack } from "./definition";
import { keeping, SetDeployer } from "./deployer";
import { Rollout } from "./rollout";
import { withTemplateUploaded } from "./template-source";
import type { Live, SetChange } from "./types";
import { hiddenChangesOn, lastDefinedAt, setOperationsOn } from "./unfinished-work";
import { obstacleToRollback, planUpdate } from "./update-plan";

const WAY_OUT =
  "The next pulumi up tries what failed first, and carries on only if that passes. If you revert the change, it " +
  "undoes it.\nTo remove or override a failing instance first, run pulumi up with --target on its resource.";

export async function apply(change: SetChange): Promise<void> {
  if (change.purpose === "create" && change.due.length === 0) return;
  const managedExecution = change.live.ManagedExecution?.Active;
  await update(change);
  // The call that switches managed execution can take no parameters, and AWS does not say that it keeps them.
  if (managedExecution === change.live.ManagedExecution?.Active || isBlank(change.inputs.parameters)) return;
  change.markAttempted(["parameters"]);
  await update(change);
}

async function update(change: SetChange, isRollingBack = false): Promise<void> {
  const { context, remote, inputs, due } = change;
  const { set } = remote.api;
  if (await waitForEarlierOperations(context, set)) await describe(change);
  let instances: readonly StackInstance[] = await instancesAtRest(
    context,
    set,
    {},
    ({ operationId }) => !isBy("instances", operationId),
  );
  const plan = await planUpdate(change, instances, { isRollingBack });
  const { request, settings, isHidden, rollout } = plan;
  const mayRollBack = request && context.preferences.rollbackOnFailure && !isRollingBack && !context.isRevert;
  const obstacle = mayRollBack && (await obstacleToRollback(change, plan));
  for (const warning of rollout.warnings) context.warn(warning);

  const marks = change.purpose === "create" ? (["takeover"] as const) : [];
  const isRevert = isRollingBack || context.isRevert;
  const gated = (work: () => Promise<unknown>) => gatedByAlarms(set.aws, { ...context, isRevert }, work);
  const sendRole = async (role: NonNullable<typeof plan.role>) => {
    const update = { request: role, marks: ["settings" as const, ...marks] };
    change.markAttempted(["executionRoleTemplateBody"]);
    await new SetDeployer(context, set).deployEverywhere(update, atWidth(context.preferences, "all"), instances);
    change.markApplied(["executionRoleTemplateBody"]);
  };
  // The role takes the set's definition to every stack, so in a revert it waits until that is the old one again.
  const [firstRole, lastRole] = isRevert ? [undefined, plan.role] : [plan.role, undefined];
  if (firstRole) await gated(() => sendRole(firstRole));
  const deployer = new SetDeployer(context, set, inputs.memberRoleName);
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
  const startedAt = Date.now();
  try {
    instances = await new Rollout({ ...context, isRevert }, set, deployer, redeployment, instances).run(rollout);
    // This reaches every instance at once, so it waits until they all have the definition.
    if (settings) {
      const update = { request: settings, marks: ["settings" as const, ...marks] };
      await gated(() => deployer.deployEverywhere(update, context.preferences, instances));
      instances = await deployer.instancesAfterwards({}, instances);
    }
    if (lastRole) await sendRole(lastRole);
  } catch (error) {
    if (deployer.unsent) {
      if (deployer.hasSubmitted && !isRejection(error)) change.markAttempted(due);
      throw error;
    }
    // Once AWS has accepted a definition it keeps it, whatever becomes of the operation.
    change.markApplied();
    if (lastRole) change.markAttempted(["executionRoleTemplateBody"]);
    change.notes = {
      ...change.notes,
      ...(request && { template: undefined, filledIn: undefined }),
      operations: [...earlier, ...deployer.operationIds],
      rolledOut: change.notes.rolledOut ?? earlierRollouts,
      needsRepair: true,
    };
    if (isRollingBack || !(error instanceof OperationFailed || error instanceof AlarmStopped)) throw error;
    const outcome =
      mayRollBack && !obstacle
        ? await rollBack(change)
        : `${obstacle ? `It was not rolled back, since ${obstacle}. ` : ""}${WAY_OUT}`;
    throw new Error(`${error.message}\n${outcome}`, { cause: error });
  }

  change.markApplied();
  const live = request || settings || plan.role ? await describe(change) : change.live;
  const behind = await withoutOverrides(set, instances.filter(isBehind));
  remote.amend({ behind });
  change.notes = {
    ...readBack(inputs, live),
    operations: hiddenChangesOn(instances),
    // A list that lags can still show the earlier ones.
    rolledOut: [...earlierRollouts, ...deployer.operationIds],
    definedAt: deployer.lastCreatedAt ?? Math.max(change.notes.definedAt ?? 0, await lastDefinedAt(set)),
    needsRepair: behind.length > 0,
    stackMs: (request && !isRevert && stackMsOf(plan, Date.now() - startedAt)) || change.notes.stackMs,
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
  // The rollout has ended, though a list that lags may yet make it look halted.
  noteNotHalted(set);
}

async function rollBack(change: SetChange): Promise<string> {
  change.turnBack();
  Object.assign(change.context.clock, newClock());
  try {
    await describe(change);
    await update(change, true);
    return change.notes.needsRepair
      ? "The change was rolled back, except in the stacks that failed within the tolerance."
      : "The change was rolled back: every stack has the old definition.";
  } catch (error) {
    return `Rolling it back failed too: ${messageOf(error)}`;
  }
}

function describe({ remote }: SetChange): Promise<Live> {
  return remote.until((live) => ({ done: live }));
}
