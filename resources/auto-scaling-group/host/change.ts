// Takes an existing group from one set of inputs to another. A create ends here too.
import { UpdateAutoScalingGroupCommand, type InstanceRefresh } from "@aws-sdk/client-auto-scaling";
import type { GroupApi } from "./api";
import { changeAttachments } from "./attachments";
import { capacityTimeoutMs, CapacityWait } from "./capacity";
import { instancesIn, named, suspension } from "./instances";
import { changeHooks, changeMetrics, changeSuspensions, changeTags } from "./list-writes";
import { allMembers, ATTACHMENTS, memberChanges, type Group } from "./members";
import { betweenRefreshes, followRefresh, makeWay, readRefresh, startRefresh } from "./refresh";
import { hasSource, isRolling, REFRESH_PROCESSES, refreshCarriesSource } from "./refresh-rules";
import { refreshCauses, refreshRequest } from "./refresh-rules";
import type { Inputs, MemberField, SettingField, StoredField } from "./schema";
import { SETTINGS, settingsRequest, SIZES, SOURCES } from "./settings";
import { DRAINING_TAG, isList, record, sameInput, showsChange, STORED_FIELDS, tagValue } from "./state";
import type { Notes, SavedGroup } from "./state";
import { putWarmPool, WarmPoolRemoval } from "./warm-pool";

/** Our own waits need these processes, so they are suspended last. */
const NEEDED_PROCESSES = [...REFRESH_PROCESSES, "AddToLoadBalancer", "HealthCheck", "ReplaceUnhealthy"];

const isSource = (field: StoredField) => SOURCES.some((source) => source === field);

export class GroupChange {
  /** The inputs as state should have them if the change stops here. */
  private readonly applied: Inputs;
  private readonly changed: StoredField[];
  private readonly notes: Notes;
  private readonly startedAt = Date.now();
  /** A refresh that an earlier run left running or finished, and that does what this change needs. */
  private adopted?: InstanceRefresh;
  private sourceInRefresh = false;
  private wantsRefresh = false;

  /** @param group Absent if it was created just now, with `before`. */
  constructor(
    private readonly api: GroupApi,
    private readonly before: Inputs,
    private readonly after: Inputs,
    private group: Group | undefined,
    notes: Notes = {},
  ) {
    this.changed = STORED_FIELDS.filter((field) => !sameInput(field, before[field], after[field]));
    this.applied = { ...after, ...Object.fromEntries(this.changed.map((field) => [field, before[field]])) };
    this.notes = { ...notes, unsettled: [], drained: undefined };
  }

  /** @param since Launches that failed before this moment are not held against the change. */
  async apply(since = this.startedAt): Promise<SavedGroup> {
    if (this.group) {
      this.refuseSizesOutOfBounds(this.group);
      await this.planRefresh(this.group);
    }
    try {
      if (this.changesCapacity()) this.notes.owesCapacity ??= "update";
      const suspendLast = await this.write();
      if (this.wantsRefresh) await this.refresh();
      await this.awaitResult(since);
      if (suspendLast.length > 0) {
        await changeSuspensions(this.api, { put: suspendLast });
        await this.awaitShown(["suspendedProcesses"]);
      }
      const { refreshId } = this.notes;
      return record(this.after, this.group, refreshId ? { refreshId } : undefined);
    } catch (error) {
      const wroteAt = this.api.wroteAt ?? this.notes.wroteAt;
      this.api.context.checkpoint(record(this.applied, this.group, { ...this.notes, wroteAt }));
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
    const affecting = [...SIZES, "desiredCapacityType", ...(this.after.waitForElbCapacity ? ATTACHMENTS : [])];
    return (
      this.changed.some(
        (field) => affecting.includes(field) && field !== "maxSize" && this.after[field] !== undefined,
      ) ||
      this.changesOf("suspendedProcesses").remove.includes("Launch") ||
      (this.wantsRefresh && this.after.instanceRefresh?.wait !== false && Boolean(this.after.waitForElbCapacity))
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

  /** Decides whether instances must be replaced, and clears the way before anything is changed. */
  private async planRefresh(group: Group): Promise<void> {
    const { api, before, after, notes } = this;
    // Naming the same template another way replaces nothing.
    const onlyRespelled = hasSource(group, before) && hasSource(group, after, before);
    const causes = refreshCauses(after, this.changed).filter((field) => !(isSource(field) && onlyRespelled));
    const isEmpty = !group.Instances?.length && !group.WarmPoolSize && !notes.refreshId;
    this.wantsRefresh = Boolean(after.instanceRefresh) && (causes.length > 0 || notes.owesRefresh === true) && !isEmpty;
    if (!this.wantsRefresh) return;

    const resumed = this.changesOf("suspendedProcesses").remove;
    const suspended = suspension(
      group,
      REFRESH_PROCESSES.filter((process) => !resumed.includes(process)),
    );
    if (suspended) throw new Error(`The change needs an instance refresh, but ${suspended}. Resume it first.`);

    this.sourceInRefresh = refreshCarriesSource(before, after);
    const latest = await readRefresh(api);
    if (!latest) return;
    const unapplied = causes.some((field) => this.isDue(field) && !(isSource(field) && this.sourceInRefresh));
    const isOwn = notes.owesRefresh && latest.InstanceRefreshId === notes.refreshId;
    const isFinished =
      latest.Status === "Successful" &&
      hasSource(group, after, before) &&
      (isOwn || (this.sourceInRefresh && causes.some(isSource)));
    if (!unapplied && this.rollsOutSource(latest) && (isRolling(latest) || isFinished)) this.adopted = latest;
    else await makeWay(api, notes.refreshId, latest);
  }

  private rollsOutSource({ DesiredConfiguration: desired }: InstanceRefresh): boolean {
    return desired ? hasSource(desired, this.after, this.before) : !this.sourceInRefresh;
  }

  /** Sends everything but the refresh. Returns the processes to suspend once the waits are over. */
  private async write(): Promise<string[]> {
    const { api, before, after, live } = this;
    const unblocked = (work: () => Promise<void>) => betweenRefreshes(api, this.notes.refreshId, work);
    if (
      this.wantsRefresh &&
      refreshCauses(after, this.changed).some((field) => !(isSource(field) && this.sourceInRefresh))
    )
      this.notes.owesRefresh = true;

    // Hooks, tags and load balancers come before the sizes, so that new instances get them.
    const { put: suspend, remove: resume } = this.changesOf("suspendedProcesses");
    const suspendLast = suspend.filter((process) => NEEDED_PROCESSES.includes(process));
    await this.step(["suspendedProcesses"], () =>
      changeSuspensions(api, { put: suspend.filter((process) => !suspendLast.includes(process)), remove: resume }),
    );
    await this.step(["tags"], () => changeTags(api, this.changesOf("tags")));
    await this.step(["initialLifecycleHooks"], () => changeHooks(api, this.changesOf("initialLifecycleHooks"), live));
    await this.step(["enabledMetrics"], () => changeMetrics(api, this.changesOf("enabledMetrics")));
    await this.step(ATTACHMENTS, () => unblocked(() => changeAttachments(api, before, after, live)));
    // A warm pool rules out some settings, so it goes before them and comes after them.
    if (!after.warmPool) await this.step(["warmPool"], () => unblocked(() => this.removeWarmPool()));
    const settings = SETTINGS.filter((field) => !(isSource(field) && this.sourceInRefresh));
    await this.step(settings, () => unblocked(() => this.sendSettings(settings.filter((field) => this.isDue(field)))));
    if (after.warmPool) await this.step(["warmPool"], () => unblocked(() => this.putWarmPool()));
    if (tagValue(live, DRAINING_TAG) !== undefined) await this.undoDrain();
    return suspendLast;
  }

  /** Runs the writes for some inputs, if any of them changed, and keeps the books in case they fail. */
  private async step(fields: readonly StoredField[], write: () => Promise<void>): Promise<void> {
    const changed = fields.filter((field) => this.changed.includes(field));
    if (changed.length === 0) return;
    this.notes.unsettled?.push(...changed.filter((field) => !SIZES.includes(field)));
    for (const field of changed.filter(isList))
      Object.assign(this.applied, { [field]: allMembers(field, this.before, this.after) });
    await write();
    this.markApplied(changed);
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
    await this.api.write(new UpdateAutoScalingGroupCommand({ ...request, ...this.api.id }));
  }

  private async putWarmPool(): Promise<void> {
    if (!this.after.warmPool || !this.isDue("warmPool")) return;
    if (this.live.WarmPoolConfiguration?.Status) await this.removeWarmPool();
    await putWarmPool(this.api, this.after.warmPool);
  }

  private removeWarmPool(): Promise<void> {
    const force = this.after.forceDeleteWarmPool ?? this.after.forceDelete ?? false;
    const removal = new WarmPoolRemoval(this.api, force);
    return this.api.until(async (group) => {
      const suspended = !force && group.WarmPoolSize && !this.api.mayBeStale() && suspension(group, ["Terminate"]);
      if (suspended)
        throw new Error(`Its warm pool cannot empty: ${suspended}. Resume it, or set forceDeleteWarmPool.`);
      return (await removal.advance(group)) ?? { done: undefined };
    });
  }

  /** A delete began and was given up. Where no desired capacity is declared, the group gets back the one it had. */
  private async undoDrain(): Promise<void> {
    const { api, after, live } = this;
    const had = Math.min(Number(tagValue(live, DRAINING_TAG)), after.maxSize);
    if (live.MaxSize === 0 && after.desiredCapacity === undefined && had > after.minSize)
      await api.write(new UpdateAutoScalingGroupCommand({ ...api.id, DesiredCapacity: had }));
    await changeTags(api, { remove: [DRAINING_TAG] });
    this.notes.owesCapacity ??= "update";
  }

  private async refresh(): Promise<void> {
    const { api, before, after, notes } = this;
    const owedAnyway = notes.owesRefresh;
    const request = refreshRequest(after, this.sourceInRefresh);
    const since = Date.now();
    notes.unsettled?.push(...SOURCES);
    const id =
      this.adopted?.InstanceRefreshId ?? (await startRefresh(api, request, (found) => this.rollsOutSource(found)));
    Object.assign(notes, { refreshId: id, owesRefresh: true });
    this.warnOfSkipped(request.Preferences ?? {});
    if (after.instanceRefresh?.wait === false) return void (notes.owesRefresh = undefined);

    const tellsOfSuccess = this.sourceInRefresh && !hasSource(this.live, after, before);
    const { Status, StatusReason = "AWS gave no reason." } = await followRefresh(api, {
      id,
      since,
      ignoreFailures: after.ignoreFailedScalingActivities ?? false,
      showsSuccess: tellsOfSuccess ? (group) => hasSource(group, after, before) : undefined,
    });
    notes.refreshId = undefined;
    if (Status === "Successful") {
      notes.owesRefresh = undefined;
      return this.markApplied(SOURCES);
    }
    if (Status === "RollbackSuccessful") notes.owesRefresh = owedAnyway;
    const outcome = Status === "RollbackSuccessful" ? "was rolled back" : `ended as ${Status}`;
    throw new Error(`Its instance refresh ${id} ${outcome}: ${StatusReason} The next pulumi up tries again.`);
  }

  private warnOfSkipped({ ScaleInProtectedInstances, StandbyInstances }: NonNullable<InstanceRefresh["Preferences"]>) {
    const chosen = this.after.instanceRefresh?.preferences;
    const skipped = [
      ...(ScaleInProtectedInstances === "Ignore" && !chosen?.scaleInProtectedInstances
        ? instancesIn(this.live, /^InService$/).filter((instance) => instance.ProtectedFromScaleIn)
        : []),
      ...(StandbyInstances === "Ignore" && !chosen?.standbyInstances ? instancesIn(this.live, /Standby$/) : []),
    ];
    if (skipped.length === 0) return;
    this.api.context.warn(
      `The instance refresh leaves ${named(skipped)} as they are, because they are protected from scale-in or in ` +
        `Standby. Set scaleInProtectedInstances and standbyInstances in instanceRefresh.preferences to choose.`,
    );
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

  private async awaitResult(since: number): Promise<void> {
    const { api, after, notes } = this;
    const verb = capacityTimeoutMs(after) > 0 ? notes.owesCapacity : undefined;
    const capacity = verb && new CapacityWait(api, after, verb, since);
    const suspendsLater = this.changesOf("suspendedProcesses").put.some((each) => NEEDED_PROCESSES.includes(each));
    const visible = this.changed.filter(
      (field) =>
        field !== "initialLifecycleHooks" &&
        !(field === "suspendedProcesses" && suspendsLater) &&
        !(isSource(field) && notes.refreshId && this.sourceInRefresh),
    );
    await this.awaitShown(visible, capacity && ((group) => capacity.judge(group)));
    notes.owesCapacity = undefined;
  }
}
