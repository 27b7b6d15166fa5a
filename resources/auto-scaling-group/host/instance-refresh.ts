// Sees the instance refresh of one change through, and keeps the notes that the next run would need.
import type { InstanceRefresh } from "@aws-sdk/client-auto-scaling";
import { suspension } from "./description";
import { cancelRefresh, followRefresh, isRolling, makeWay, readRefresh } from "./instance-refresh-calls";
import { REFRESH_PROCESSES, refreshSince, startRefresh } from "./instance-refresh-calls";
import { hasSource, refreshRequest, type RefreshPlan } from "./instance-refresh-plan";
import { isSource, SOURCES } from "./launch-source";
import { describeSkipped, outdatedIds, skippedInstances } from "./protected-instances";
import type { Field, Group, GroupChange } from "./types";

/** Why the instance refresh could not succeed, and the way out. */
export function obstacleToRefresh(change: GroupChange, { target }: RefreshPlan): string | undefined {
  const group = change.live;
  const { suspendedProcesses: resumed = [] } = change.plan().remove;
  const suspended = suspension(
    group,
    REFRESH_PROCESSES.filter((process) => !resumed.includes(process)),
  );
  if (suspended) return `The change needs an instance refresh, but ${suspended}. Resume it first.`;

  const template = group.LaunchTemplate ?? group.MixedInstancesPolicy?.LaunchTemplate?.LaunchTemplateSpecification;
  if (target.instanceRefresh?.preferences?.autoRollback && template?.Version?.startsWith("$"))
    return `AWS cannot roll back to the version ${template.Version}, which the group is on. Turn autoRollback off for this change.`;

  const outdated = outdatedIds(group, target);
  const skipped = skippedInstances(group, target, outdated);
  if (skipped.length > 0 && skipped.length === outdated.length)
    return `An instance refresh would skip every outdated instance: ${describeSkipped(skipped)}`;
  return undefined;
}

/** For a change that needs no instance refresh: cancels one of ours that would bring another launch source. */
export async function cancelObsoleteRefresh({ remote, notes, inputs }: GroupChange): Promise<void> {
  const own = notes.refreshId ? await readRefresh(remote, notes.refreshId) : undefined;
  const isObsolete = own?.DesiredConfiguration && !hasSource(own.DesiredConfiguration, inputs);
  if (isObsolete && (await makeWay(remote, notes.refreshId, own))) await remote.until(() => ({ done: undefined }));
  notes.owesRefresh = undefined;
  if (isObsolete || !isRolling(own)) notes.refreshId = undefined;
}

export class PlannedRefresh {
  /** The group as it was before the change. */
  private readonly group: Group;
  /** The causes that must reach the group before the refresh starts. */
  private readonly writtenFirst: Field[];
  /** The latest refresh from before this change. */
  private earlier?: InstanceRefresh;
  /** That one is running or has finished, and does what this change needs. */
  private adoptsEarlier = false;
  private startedId?: string;

  constructor(
    private readonly change: GroupChange,
    private readonly plan: RefreshPlan,
  ) {
    this.group = change.live;
    this.writtenFirst = plan.causes.filter((field) => !(isSource(field) && plan.carriesSource));
  }

  /** Before anything is changed: refuses what cannot succeed, and waits for an earlier refresh. */
  async prepare(): Promise<void> {
    const { change, plan, group } = this;
    const { remote, notes } = change;
    const obstacle = obstacleToRefresh(change, plan);
    if (obstacle) throw new Error(`Nothing was changed. ${obstacle}`);
    const skipped = skippedInstances(group, plan.target, outdatedIds(group, plan.target));
    if (skipped.length > 0) change.context.warn(`The instance refresh skips ${describeSkipped(skipped)}`);

    this.earlier = await readRefresh(remote);
    this.adoptsEarlier = this.earlier !== undefined && this.serves(this.earlier);
    if (!this.adoptsEarlier && (await makeWay(remote, notes.refreshId, this.earlier)))
      await remote.until(() => ({ done: undefined }));
  }

  /** Once a cause may have reached the group, only the notes say that its instances lack it. */
  noteIfOwed(): void {
    const { change } = this;
    const mayHaveArrived = (field: Field) => !change.due.includes(field) || change.isInDoubt(field);
    if (this.writtenFirst.some(mayHaveArrived)) change.notes.owesRefresh = true;
  }

  /** Starts the refresh and, unless told not to wait, throws unless it succeeds. */
  run(): Promise<void> {
    const { remote } = this.change;
    const since = Date.now();
    const cancelOwn = async () => {
      const found = this.adoptsEarlier ? undefined : await refreshSince(remote, since);
      if (!found || !this.isOurs(found) || !isRolling(found)) return undefined;
      Object.assign(this.change.notes, { refreshId: found.InstanceRefreshId, owesRefresh: true });
      await cancelRefresh(remote);
      return `Its instance refresh was cancelled at ${found.PercentageComplete ?? 0}%.`;
    };
    return remote.undoIfStopped(() => this.startAndFollow(since), cancelOwn);
  }

  private async startAndFollow(since: number): Promise<void> {
    const { change, plan, group } = this;
    const { remote, notes, before, inputs } = change;
    const owedAnyway = notes.owesRefresh;
    const sources = change.due.filter(isSource);
    const { effects } = remote;
    const id = await this.start().catch((error: unknown) => {
      if (remote.effects > effects) {
        change.markAttempted(sources);
        notes.owesRefresh = true;
      }
      throw error;
    });
    const waits = inputs.instanceRefresh?.wait !== false;
    Object.assign(notes, { refreshId: id, owesRefresh: waits || undefined });
    if (!waits) return change.markApplied(SOURCES);

    change.markAttempted(sources);
    const showsSuccess = (live: Group) => hasSource(live, plan.target, before);
    const { Status, StatusReason = "AWS gave no reason." } = await followRefresh(remote, {
      id,
      since,
      ignoreFailures: inputs.ignoreFailedScalingActivities ?? false,
      showsSuccess: plan.carriesSource && !showsSuccess(group) ? showsSuccess : undefined,
    });
    notes.refreshId = undefined;
    if (Status === "Successful") {
      notes.owesRefresh = undefined;
      change.markApplied(SOURCES);
      // AWS has just changed the group on our behalf.
      remote.wroteAt = Date.now();
      return remote.expect((live) => !live || showsSuccess(live));
    }
    const rolledBack = Status === "RollbackSuccessful";
    if (rolledBack) notes.owesRefresh = owedAnyway;
    const outcome = rolledBack ? "was rolled back" : `ended as ${Status}`;
    throw new Error(`Its instance refresh ${id} ${outcome}: ${StatusReason} The next pulumi up tries again.`);
  }

  private async start(): Promise<string> {
    const { remote, before, inputs } = this.change;
    if (this.adoptsEarlier) return this.earlier?.InstanceRefreshId as string;
    const policyMin =
      (inputs.instanceMaintenancePolicy ?? before.instanceMaintenancePolicy)
        ? inputs.instanceMaintenancePolicy?.minHealthyPercentage
        : this.group.InstanceMaintenancePolicy?.MinHealthyPercentage;
    return (this.startedId = await startRefresh(remote, refreshRequest(this.plan, policyMin), (found) =>
      this.isOurs(found),
    ));
  }

  /** Whether a refresh is the one that this change started. Until its id is known, only its launch source tells. */
  private isOurs(found: InstanceRefresh): boolean {
    if (this.startedId !== undefined) return found.InstanceRefreshId === this.startedId;
    return found.InstanceRefreshId !== this.earlier?.InstanceRefreshId && this.rollsOutSource(found);
  }

  private serves(refresh: InstanceRefresh): boolean {
    const { change, plan, group } = this;
    const { notes, before } = change;
    if (!this.rollsOutSource(refresh) || change.plan({ only: this.writtenFirst }).fields.length > 0) return false;
    const isOwn = notes.owesRefresh && refresh.InstanceRefreshId === notes.refreshId;
    const bringsSource = plan.carriesSource && plan.causes.some(isSource);
    const didTheJob =
      refresh.Status === "Successful" && hasSource(group, plan.target, before) && (isOwn || bringsSource);
    return isRolling(refresh) || Boolean(didTheJob);
  }

  private rollsOutSource({ DesiredConfiguration: desired }: InstanceRefresh): boolean {
    return desired ? hasSource(desired, this.plan.target, this.change.before) : !this.plan.carriesSource;
  }
}
