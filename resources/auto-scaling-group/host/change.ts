// Takes an existing group from one set of inputs to another. A create ends here too.
import { UpdateAutoScalingGroupCommand } from "@aws-sdk/client-auto-scaling";
import { pick } from "../../../provider";
import type { GroupApi } from "./api";
import { changeAttachments } from "./attachments";
import { capacityTimeoutMs, CapacityWait } from "./capacity";
import { isShort } from "./instances";
import { changeHooks, changeMetrics, changeSuspensions, changeTags } from "./list-writes";
import { allMembers, ATTACHMENTS, memberChanges, type Group } from "./members";
import { describeLeftRunning } from "./protected-instances";
import { betweenRefreshes } from "./refresh";
import { REFRESH_PROCESSES } from "./refresh-rules";
import { Rollout } from "./rollout";
import type { Inputs, MemberField, SettingField, StoredField } from "./schema";
import { isSource, SETTINGS, settingsRequest, SIZES, SOURCES } from "./settings";
import { DRAINING_TAG, isList, record, recordUnfinished, sameInput, showsChange, STORED_FIELDS } from "./state";
import { tagValue, type Notes, type SavedGroup } from "./state";
import { putWarmPool, removeWarmPool } from "./warm-pool";

/** Our own waits need these processes, so they are suspended last. */
const NEEDED_PROCESSES = [...REFRESH_PROCESSES, "AddToLoadBalancer", "HealthCheck", "ReplaceUnhealthy"];

export class GroupChange {
  /** The inputs as state should have them if the change stops here. */
  private readonly applied: Inputs;
  private readonly changed: StoredField[];
  private readonly notes: Notes;
  private readonly rollout: Rollout;
  /** The processes to suspend once the waits are over. */
  private readonly suspendLast: string[];
  /** Launches begun before this moment are not held against the change. */
  private since = Date.now();

  /** @param group Absent if it was created just now, with `before`. */
  constructor(
    private readonly api: GroupApi,
    private readonly before: Inputs,
    private readonly after: Inputs,
    private group: Group | undefined,
    notes: Notes = {},
  ) {
    this.changed = STORED_FIELDS.filter((field) => !sameInput(field, before[field], after[field]));
    this.applied = { ...after, ...pick(before, this.changed) };
    // A list stays in doubt until its step has run, and this change may stop before that.
    const unsettled = (notes.unsettled ?? []).filter((field) => this.changed.includes(field) && isList(field));
    const unsent = notes.unsent?.filter((field) => this.changed.includes(field));
    this.notes = { ...notes, unsettled, unsent, unconfirmed: undefined, drained: undefined };
    this.suspendLast = this.changesOf("suspendedProcesses").put.filter((process) => NEEDED_PROCESSES.includes(process));
    this.rollout = new Rollout(api, before, after, this.changed, this.live, this.notes);
  }

  /** @param since When the change began, if that was earlier. */
  async apply(since = this.since): Promise<SavedGroup> {
    this.since = since;
    const { api, after, notes, rollout, suspendLast } = this;
    if (this.group) this.refuseSizesOutOfBounds(this.group);
    if (await rollout.prepare()) await this.awaitShown([]);
    try {
      const verifiesRollout = rollout.isNeeded && after.instanceRefresh?.wait !== false && after.waitForElbCapacity;
      if (verifiesRollout || this.changesCapacity()) notes.owesCapacity ??= "update";
      notes.backsDown = notes.owesCapacity && !this.changesCapacity() && (notes.backsDown || this.asksForLess());
      await this.write(SETTINGS.filter((field) => !(isSource(field) && rollout.carriesSource)));
      if (rollout.isNeeded) {
        notes.unsettled?.push(...SOURCES);
        await rollout.run();
        this.markApplied(SOURCES);
      }
      // A describe shows no hooks, and no launch source whose refresh is still running.
      const unseen: StoredField[] = [
        "initialLifecycleHooks",
        ...(rollout.carriesSource && notes.refreshId ? SOURCES : []),
      ];
      if (suspendLast.length > 0) unseen.push("suspendedProcesses");
      await this.awaitResult(this.changed.filter((field) => !unseen.includes(field)));
      if (suspendLast.length > 0) {
        await changeSuspensions(api, { put: suspendLast });
        await this.awaitShown(["suspendedProcesses"]);
      }
      const { refreshId } = this.notes;
      return record(this.after, this.group, refreshId ? { refreshId } : undefined);
    } catch (error) {
      const wroteAt = this.api.wroteAt ?? this.notes.wroteAt;
      api.context.checkpoint(recordUnfinished(api.context, this.applied, after, this.group, { ...notes, wroteAt }));
      throw error;
    }
  }

  /** A new group is taken to be empty until it is listed, which is all that its first writes need to know. */
  private get live(): Group {
    return this.group ?? ({} as Group);
  }

  /** Whether an input has changed and the group does not show it yet. */
  private isDue(field: StoredField): boolean {
    return this.changed.includes(field) && !showsChange(this.live, field, this.before, this.after);
  }

  private changesOf<Field extends MemberField>(field: Field) {
    return memberChanges(field, this.before, this.after, this.live);
  }

  private changesCapacity(): boolean {
    const { before, after } = this;
    const sizes = ["desiredCapacity", "desiredCapacityType"] as const;
    const isMoved = (field: StoredField) => this.changed.includes(field) && after[field] !== undefined;
    return (
      after.minSize > before.minSize ||
      [...sizes, ...(after.waitForElbCapacity ? ATTACHMENTS : [])].some(isMoved) ||
      this.changesOf("suspendedProcesses").remove.includes("Launch")
    );
  }

  /** Neither of these brings the desired capacity down, and it may be out of reach. */
  private asksForLess(): boolean {
    const { before, after } = this;
    return (
      after.minSize < before.minSize || (before.desiredCapacity !== undefined && after.desiredCapacity === undefined)
    );
  }

  /** A bound that a schedule has moved is not ours to move back, even to make room for another size. */
  private refuseSizesOutOfBounds(group: Group): void {
    const sent = (field: "minSize" | "maxSize" | "desiredCapacity") =>
      this.changed.includes(field) ? this.after[field] : undefined;
    const [min, max] = [sent("minSize") ?? group.MinSize ?? 0, sent("maxSize") ?? group.MaxSize ?? 0];
    const desired = sent("desiredCapacity") ?? min;
    if (min <= desired && desired <= max) return;
    throw new Error(
      `The new sizes do not fit the group's live bounds, ${group.MinSize} to ${group.MaxSize}, which something ` +
        `else has set. Nothing was changed. Change minSize and maxSize as well, or wait until the bounds move back.`,
    );
  }

  /** Sends everything but the refresh and `suspendLast`. */
  private async write(settings: SettingField[]): Promise<void> {
    const { api, before, after, live, suspendLast } = this;
    const unblocked = (work: () => Promise<void>) => betweenRefreshes(api, work);

    // Hooks, tags and load balancers come before the sizes, so that new instances get them.
    const { put: suspend, remove: resume } = this.changesOf("suspendedProcesses");
    await this.step(["suspendedProcesses"], () =>
      changeSuspensions(api, { put: suspend.filter((process) => !suspendLast.includes(process)), remove: resume }),
    );
    await this.step(["tags"], () => changeTags(api, this.changesOf("tags")));
    await this.step(["initialLifecycleHooks"], () =>
      changeHooks(api, this.changesOf("initialLifecycleHooks"), live, before.initialLifecycleHooks),
    );
    await this.step(["enabledMetrics"], () => changeMetrics(api, this.changesOf("enabledMetrics")));
    await this.step(ATTACHMENTS, () => unblocked(() => changeAttachments(api, before, after, live)));
    // A warm pool rules out some settings, so it goes before them and comes after them.
    if (!after.warmPool) await this.step(["warmPool"], () => unblocked(() => removeWarmPool(api, after)));
    await this.step(settings, () => unblocked(() => this.sendSettings(settings.filter((field) => this.isDue(field)))));
    if (after.warmPool) await this.step(["warmPool"], () => unblocked(() => this.putWarmPool()));
    if (tagValue(live, DRAINING_TAG) !== undefined) await this.endDrain();
  }

  /** Runs the writes for some inputs, if any of them changed, and keeps the books in case they fail. */
  private async step(fields: readonly StoredField[], write: () => Promise<void>): Promise<void> {
    const changed = fields.filter((field) => this.changed.includes(field));
    if (changed.length === 0) return;
    this.notes.unsettled?.push(...changed.filter((field) => !SIZES.includes(field)));
    for (const field of changed.filter(isList))
      Object.assign(this.applied, { [field]: allMembers(field, this.before, this.after) });
    const { effects } = this.api;
    await write().catch((error: unknown) => {
      const mayHaveArrived = this.api.effects > effects;
      const sent = changed.filter((field) => !isList(field) && this.isDue(field));
      if (mayHaveArrived && sent.length > 0) this.notes.unconfirmed = pick(this.after, sent);
      // A change that AWS refused must not cost the instances when the program takes it back.
      const wasThere = (field: StoredField) => this.after[field] !== undefined && !this.isDue(field);
      this.rollout.noteDebt(mayHaveArrived ? changed : changed.filter(wasThere));
      throw error;
    });
    this.rollout.noteDebt(changed);
    this.markApplied(changed);
    // The last processes are suspended only after the waits.
    const isOpen = (field: StoredField) =>
      !changed.includes(field) || (field === "suspendedProcesses" && this.suspendLast.length > 0);
    this.notes.unsettled = this.notes.unsettled?.filter((field) => isOpen(field) || !isList(field));
    this.notes.unsent = this.notes.unsent?.filter(isOpen);
  }

  private markApplied(fields: readonly StoredField[]): void {
    for (const field of fields) Object.assign(this.applied, { [field]: this.after[field] });
  }

  private async sendSettings(due: SettingField[]): Promise<void> {
    if (due.length === 0) return;
    const request = settingsRequest(this.after, due, this.group);
    // AWS wants a grace period along with a health check type.
    if (request.HealthCheckType) request.HealthCheckGracePeriod ??= this.live.HealthCheckGracePeriod;
    // Left out, the desired capacity would keep its number under another unit.
    if (request.DesiredCapacityType) request.DesiredCapacity ??= this.after.desiredCapacity;
    // Once the bounds are back, nothing tells a later run that the capacity is still owed.
    request.DesiredCapacity ??= this.capacityBeforeDrain();
    await this.api.write(new UpdateAutoScalingGroupCommand({ ...request, ...this.api.id }));
    // Until now, AWS was launching from the source that this change may be repairing.
    if (due.some(isSource)) this.since = this.api.sentAt ?? this.since;
  }

  private async putWarmPool(): Promise<void> {
    if (!this.after.warmPool || !this.isDue("warmPool")) return;
    if (this.live.WarmPoolConfiguration?.Status) await removeWarmPool(this.api, this.after);
    await putWarmPool(this.api, this.after.warmPool);
  }

  /** A delete began and was given up. Unless the program sets the desired capacity, the group gets back the one it had. */
  private capacityBeforeDrain(): number | undefined {
    const { api, after, live } = this;
    const had = Math.min(Number(tagValue(live, DRAINING_TAG) ?? 0), after.maxSize);
    const isLeftToOthers = after.desiredCapacity === undefined || api.context.ignores("desiredCapacity");
    return live.MaxSize === 0 && isLeftToOthers && had > after.minSize ? had : undefined;
  }

  private async endDrain(): Promise<void> {
    await changeTags(this.api, { remove: [DRAINING_TAG] });
    this.notes.owesCapacity ??= "update";
  }

  /** Whether a description is new enough to judge by. Others write too, so after a while any will do. */
  private isCurrent(group: Group, fields: readonly StoredField[]): boolean {
    return !this.api.mayBeStale() || fields.every((field) => showsChange(group, field, this.before, this.after));
  }

  private awaitShown(fields: readonly StoredField[], then?: (group: Group) => ReturnType<CapacityWait["judge"]>) {
    let current = false;
    return this.api.until(async (group) => {
      current ||= this.isCurrent(group, fields);
      if (!current) return { status: "waiting for AWS to show the change" };
      this.group = group;
      return (await then?.(group)) ?? { done: undefined };
    });
  }

  private async awaitResult(visible: StoredField[]): Promise<void> {
    const { api, after, notes } = this;
    const verb = capacityTimeoutMs(after) > 0 ? notes.owesCapacity : undefined;
    const backsDown = verb && notes.backsDown;
    const enough = backsDown ? Math.max(after.minSize, after.desiredCapacity ?? 0) : undefined;
    const capacity = verb && new CapacityWait(api, after, verb, this.since, enough);
    await this.awaitShown(visible, capacity && ((group) => capacity.judge(group)));
    if (backsDown && isShort(this.live)) {
      api.context.warn(
        `It is short of its desired capacity of ${this.live.DesiredCapacity}, which stays when minSize is lowered ` +
          `or desiredCapacity removed. AWS keeps trying to launch the rest; set desiredCapacity to stop that.`,
      );
    }
    const leftRunning = this.changed.some((field) => SIZES.includes(field)) && describeLeftRunning(this.live);
    if (leftRunning) api.context.warn(leftRunning);
    notes.owesCapacity = notes.backsDown = undefined;
  }
}
