// The instance refresh that a change calls for, if any: whether one is needed, and seeing it through.
import type { InstanceRefresh } from "@aws-sdk/client-auto-scaling";
import type { GroupApi } from "./api";
import { suspension } from "./instances";
import { memberChanges, type Group } from "./members";
import { describeSkipped, outdatedIds, skippedInstances } from "./protected-instances";
import { followRefresh, makeWay, readRefresh, startRefresh } from "./refresh";
import { hasSource, isRolling, REFRESH_PROCESSES, refreshCarriesSource } from "./refresh-rules";
import { refreshCauses, refreshRequest } from "./refresh-rules";
import type { Inputs, StoredField } from "./schema";
import { isSource } from "./settings";
import { showsChange, type Notes } from "./state";

export class Rollout {
  readonly isNeeded: boolean;
  /** The launch source goes in the refresh, and not in an update of the group. */
  readonly carriesSource: boolean;
  private readonly causes: StoredField[];
  /** A refresh that an earlier run left running or finished, and that does what this change needs. */
  private adopted?: InstanceRefresh;
  /** The latest refresh from before this change. */
  private earlierId?: string;

  /** @param notes Kept up to date with what the next run would have to know. */
  constructor(
    private readonly api: GroupApi,
    private readonly before: Inputs,
    private readonly after: Inputs,
    changed: readonly StoredField[],
    private readonly group: Group,
    private readonly notes: Notes,
  ) {
    // Naming the same template another way replaces nothing.
    const onlyRespelled = hasSource(group, before) && hasSource(group, after, before);
    this.causes = refreshCauses(after, changed).filter((field) => !(isSource(field) && onlyRespelled));
    const isEmpty = !group.Instances?.length && !group.WarmPoolSize && !notes.refreshId;
    this.isNeeded = Boolean(after.instanceRefresh && (this.causes.length > 0 || notes.owesRefresh)) && !isEmpty;
    this.carriesSource = this.isNeeded && refreshCarriesSource(before, after);
  }

  /** Deals with earlier refreshes before anything is changed. Returns whether it had to wait for one. */
  async prepare(): Promise<boolean> {
    const { api, before, after, group, notes } = this;
    if (!this.isNeeded) {
      const own = notes.refreshId ? await readRefresh(api, notes.refreshId) : undefined;
      const isObsolete = own?.DesiredConfiguration && !hasSource(own.DesiredConfiguration, after);
      return isObsolete ? makeWay(api, notes.refreshId, own) : false;
    }
    const resumed = memberChanges("suspendedProcesses", before, after, group).remove;
    const needed = REFRESH_PROCESSES.filter((process) => !resumed.includes(process));
    const suspended = suspension(group, needed);
    if (suspended) throw new Error(`The change needs an instance refresh, but ${suspended}. Resume it first.`);
    const template = group.LaunchTemplate ?? group.MixedInstancesPolicy?.LaunchTemplate?.LaunchTemplateSpecification;
    if (after.instanceRefresh?.preferences?.autoRollback && template?.Version?.startsWith("$")) {
      throw new Error(
        `AWS cannot roll back to the version ${template.Version}, which the group is on. Nothing was changed. ` +
          `Turn autoRollback off for this change.`,
      );
    }

    const outdated = outdatedIds(group, after);
    const skipped = skippedInstances(group, after, outdated);
    if (skipped.length > 0 && skipped.length === outdated.length)
      throw new Error(
        `Nothing was changed. An instance refresh would skip every outdated instance: ${describeSkipped(skipped)}`,
      );
    if (skipped.length > 0) api.context.warn(`The instance refresh skips ${describeSkipped(skipped)}`);

    const latest = await readRefresh(api);
    if (!latest) return false;
    this.earlierId = latest.InstanceRefreshId;
    if (!this.serves(latest)) return makeWay(api, notes.refreshId, latest);
    this.adopted = latest;
    return false;
  }

  /** Once these inputs may have reached the group, only the notes say that its instances lack them. */
  noteDebt(reached: readonly StoredField[]): void {
    if (this.isNeeded && this.writtenFirst.some((field) => reached.includes(field))) this.notes.owesRefresh = true;
  }

  /** Starts the refresh and, unless told not to wait, throws unless it succeeds. */
  async run(): Promise<void> {
    const { api, before, after, notes } = this;
    const owedAnyway = notes.owesRefresh;
    const since = Date.now();
    const isOurs = (found: InstanceRefresh) => found.InstanceRefreshId !== this.earlierId && this.rollsOutSource(found);
    const policyMin =
      (after.instanceMaintenancePolicy ?? before.instanceMaintenancePolicy)
        ? after.instanceMaintenancePolicy?.minHealthyPercentage
        : this.group.InstanceMaintenancePolicy?.MinHealthyPercentage;
    const request = refreshRequest(after, this.carriesSource, policyMin);
    const id = this.adopted?.InstanceRefreshId ?? (await startRefresh(api, request, isOurs));
    const waits = after.instanceRefresh?.wait !== false;
    Object.assign(notes, { refreshId: id, owesRefresh: waits });
    if (!waits) return;

    const tellsOfSuccess = this.carriesSource && !hasSource(this.group, after, before);
    const { Status, StatusReason = "AWS gave no reason." } = await followRefresh(api, {
      id,
      since,
      ignoreFailures: after.ignoreFailedScalingActivities ?? false,
      showsSuccess: tellsOfSuccess ? (group) => hasSource(group, after, before) : undefined,
    });
    const rolledBack = Status === "RollbackSuccessful";
    Object.assign(notes, { refreshId: undefined, owesRefresh: rolledBack ? owedAnyway : Status !== "Successful" });
    // AWS has just changed the group on our behalf.
    if (Status === "Successful") return void (api.wroteAt = Date.now());
    const outcome = rolledBack ? "was rolled back" : `ended as ${Status}`;
    throw new Error(`Its instance refresh ${id} ${outcome}: ${StatusReason} The next pulumi up tries again.`);
  }

  /** The causes that must reach the group before the refresh starts. */
  private get writtenFirst(): StoredField[] {
    return this.causes.filter((field) => !(isSource(field) && this.carriesSource));
  }

  private serves(refresh: InstanceRefresh): boolean {
    const { before, after, group, notes } = this;
    if (!this.rollsOutSource(refresh) || !this.writtenFirst.every((field) => showsChange(group, field, before, after)))
      return false;
    const isOwn = notes.owesRefresh && refresh.InstanceRefreshId === notes.refreshId;
    const broughtSource = this.carriesSource && this.causes.some(isSource);
    const didTheJob = refresh.Status === "Successful" && hasSource(group, after, before) && (isOwn || broughtSource);
    return isRolling(refresh) || didTheJob;
  }

  private rollsOutSource({ DesiredConfiguration: desired }: InstanceRefresh): boolean {
    return desired ? hasSource(desired, this.after, this.before) : !this.carriesSource;
  }
}
