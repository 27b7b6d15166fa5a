// Brings a group to its inputs: the order of the writes, and the waits. A create ends here too.
import { messageOf, newClock, Stopped } from "../../../provider";
import { UpdateAutoScalingGroupCommand } from "@aws-sdk/client-auto-scaling";
import { write } from "./api";
import { changeAttachments } from "./attachments";
import { capacityTimeoutMs, CapacityWait } from "./capacity";
import { DRAINING_TAG, isShort, tagsOf } from "./description";
import { ATTACHMENTS, SETTINGS, settingsRequest, SIZES } from "./fields";
import { cancelObsoleteRefresh, PlannedRefresh } from "./instance-refresh";
import { betweenRefreshes, REFRESH_PROCESSES } from "./instance-refresh-calls";
import { planRefresh } from "./instance-refresh-plan";
import { isSource } from "./launch-source";
import { changeHooks, changeMetrics, changeSuspensions, changeTags } from "./list-writes";
import { describeLeftRunning } from "./protected-instances";
import { forcedSizes, obstacleToSizes, withFittingSizes } from "./sizes";
import type { Field, GroupChange, GroupChanges } from "./types";
import { putWarmPool, removeWarmPool } from "./warm-pool";

/** Our own waits need these processes, so they are suspended last. */
const NEEDED_PROCESSES = [...REFRESH_PROCESSES, "AddToLoadBalancer", "HealthCheck", "ReplaceUnhealthy"];

export async function apply(change: GroupChange, isRollingBack = false): Promise<void> {
  const { remote, notes } = change;
  // Launches begun before this moment are not held against the change.
  let since = remote.sentAt ?? Date.now();
  if (!remote.latest) {
    if (change.due.length === 0) return awaitCapacity(change, since);
    await remote.until(() => ({ done: undefined }));
  }
  change.inputs = withFittingSizes(change);
  const obstacle = obstacleToSizes(change);
  if (obstacle) throw new Error(`Nothing was changed. ${obstacle}`);
  const plan = planRefresh(change);
  const refresh = plan && new PlannedRefresh(change, plan);
  await (refresh ? refresh.prepare() : cancelObsoleteRefresh(change));

  noteCapacityOwed(change, plan !== undefined);
  const resizes = SIZES.some((size) => change.due.includes(size));
  try {
    await changeLists(change);
    const sent = await changeSettings(
      change,
      SETTINGS.filter((field) => !(isSource(field) && plan?.carriesSource)),
    );
    // Until now, AWS was launching from the source that this change may be repairing.
    if (sent.some(isSource)) since = remote.sentAt ?? since;
  } finally {
    refresh?.noteIfOwed();
  }
  if (DRAINING_TAG in tagsOf(change.live)) await changeTags(remote, { remove: [DRAINING_TAG] });
  notes.drained = undefined;
  await refresh?.run();
  const mayRollBack =
    refresh && change.inputs.instanceRefresh?.preferences?.autoRollback && change.inputs.waitForElbCapacity;
  await awaitCapacity(change, since).catch((error: unknown) =>
    mayRollBack && !isRollingBack && !(error instanceof Stopped)
      ? rollBack(change, error)
      : Promise.reject(error as Error),
  );

  const leftRunning = resizes && describeLeftRunning(change.live);
  if (leftRunning) change.context.warn(leftRunning);
  const suspended = await change.step(["suspendedProcesses"], ({ put }) =>
    changeSuspensions(remote, { put: put.suspendedProcesses }),
  );
  if (suspended.length > 0) await remote.catchUp();
}

/** AWS has judged the instance refresh a success, and rolls back none that has ended, so another one undoes it. */
async function rollBack(change: GroupChange, error: unknown): Promise<never> {
  const { instanceRefresh } = change.inputs;
  change.markApplied();
  change.turnBack();
  change.inputs = { ...change.inputs, instanceRefresh };
  Object.assign(change.context.clock, newClock());
  const outcome = await apply(change, true).then(
    () => (change.markApplied(), "The group was rolled back."),
    (cause: unknown) => `Rolling it back failed too: ${messageOf(cause)}`,
  );
  throw new Error(`${messageOf(error)}\n${outcome}`);
}

const membersOf = <Name extends Field>(field: Name, { put, remove }: GroupChanges) => ({
  put: put[field],
  remove: remove[field],
});

/** Hooks, tags and load balancers come before the sizes, so that new instances get them. */
async function changeLists(change: GroupChange): Promise<void> {
  const { remote, before } = change;
  const { put = [], remove } = membersOf("suspendedProcesses", change.plan());
  const first = put.filter((process) => !NEEDED_PROCESSES.includes(process));
  const suspendFirst = () => changeSuspensions(remote, { put: first, remove });
  if (first.length === put.length) await change.step(["suspendedProcesses"], suspendFirst);
  else {
    change.markAttempted(["suspendedProcesses"]);
    await suspendFirst();
  }
  await change.step(["tags"], (changes) => changeTags(remote, membersOf("tags", changes)));
  await change.step(["initialLifecycleHooks"], (changes) =>
    changeHooks(remote, membersOf("initialLifecycleHooks", changes), change.live, before.initialLifecycleHooks),
  );
  await change.step(["enabledMetrics"], (changes) => changeMetrics(remote, membersOf("enabledMetrics", changes)));
  await changeAttachments(change);
}

/** A warm pool rules out some settings, so it goes before them and comes after them. Returns the settings sent. */
async function changeSettings(change: GroupChange, settings: Field[]): Promise<Field[]> {
  const { remote, inputs } = change;
  const { warmPool } = inputs;
  const removePool = () => removeWarmPool(remote, inputs);
  if (!warmPool) await change.step(["warmPool"], () => betweenRefreshes(remote, removePool));

  const update = ({ set }: GroupChanges) => {
    const request = settingsRequest(set);
    // AWS wants a grace period along with a health check type.
    if (request.HealthCheckType) request.HealthCheckGracePeriod ??= change.live.HealthCheckGracePeriod;
    if (request.AvailabilityZoneImpairmentPolicy) request.SkipZonalShiftValidation = inputs.skipZonalShiftValidation;
    // Left out, the desired capacity would keep its number under another unit.
    if (request.DesiredCapacityType) request.DesiredCapacity ??= inputs.desiredCapacity;
    const command = new UpdateAutoScalingGroupCommand({ ...request, ...remote.api.id });
    return betweenRefreshes(remote, () => write(remote, command));
  };
  const sent = await change.step(settings, update, { force: forcedSizes(change) });

  if (warmPool) {
    await change.step(["warmPool"], () =>
      betweenRefreshes(remote, async () => {
        // AWS takes no new pool while it is deleting the last.
        if (change.live.WarmPoolConfiguration?.Status) await removePool();
        await putWarmPool(remote, warmPool);
      }),
    );
  }
  return sent;
}

function noteCapacityOwed(change: GroupChange, refreshes: boolean): void {
  const { before, inputs, notes, due } = change;
  const moving: Field[] = ["desiredCapacity", "desiredCapacityType", ...(inputs.waitForElbCapacity ? ATTACHMENTS : [])];
  const changesCapacity =
    inputs.minSize > before.minSize ||
    moving.some((field) => due.includes(field) && inputs[field] !== undefined) ||
    change.plan().remove.suspendedProcesses?.includes("Launch") ||
    DRAINING_TAG in tagsOf(change.live);
  const verifiesRefresh = refreshes && inputs.instanceRefresh?.wait !== false && inputs.waitForElbCapacity;
  if (changesCapacity || verifiesRefresh) notes.owesCapacity ??= "update";

  // Neither of these brings the desired capacity down, and it may be out of reach.
  const asksForLess =
    inputs.minSize < before.minSize || (before.desiredCapacity !== undefined && inputs.desiredCapacity === undefined);
  notes.backsDown = (notes.owesCapacity && !changesCapacity && (notes.backsDown ?? asksForLess)) || undefined;
}

/** Waits for the capacity that is owed, if any, and in any case for a read that shows the writes. */
async function awaitCapacity({ remote, inputs, notes, context }: GroupChange, since: number): Promise<void> {
  const verb = capacityTimeoutMs(inputs) > 0 ? notes.owesCapacity : undefined;
  const backsDown = verb && notes.backsDown;
  const enough = backsDown ? Math.max(inputs.minSize, inputs.desiredCapacity ?? 0) : undefined;
  const capacity = verb && new CapacityWait(remote, inputs, verb, since, enough);
  const group = await remote.until(async (live) => (await capacity?.check(live)) ?? { done: live });
  if (backsDown && isShort(group)) {
    context.warn(
      `It is short of its desired capacity of ${group.DesiredCapacity}, which stays when minSize is lowered ` +
        `or desiredCapacity removed. AWS keeps trying to launch the rest; set desiredCapacity to stop that.`,
    );
  }
  notes.owesCapacity = notes.backsDown = undefined;
}
