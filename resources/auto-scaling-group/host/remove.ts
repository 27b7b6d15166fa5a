// Deletes a group: find what would block that, drain it, delete it, see it go.
import {
  CreateOrUpdateTagsCommand,
  DeleteAutoScalingGroupCommand,
  SetInstanceProtectionCommand,
  UpdateAutoScalingGroupCommand,
  type Tag,
} from "@aws-sdk/client-auto-scaling";
import { chunks, Queue, remember, type Batch, type Pending } from "../../../provider";
import { isAwsError, perConnection } from "../../../provider/aws";
import { ignoringRefusal, isRefusal, STALE_READ_MS, type GroupApi } from "./api";
import { idsOf, instancesIn, named, suspension, waitsOnHook } from "./instances";
import { changeSuspensions, tagRequest, TAGS_PER_CALL } from "./list-writes";
import type { Group } from "./members";
import { protectedIn } from "./protected-instances";
import { cancelRefresh, isBlockedByRefresh } from "./refresh";
import type { Inputs } from "./schema";
import { DRAINING_TAG, tagValue } from "./state";
import { WarmPoolRemoval } from "./warm-pool";

const MAX_TAGS = 50;
const IDS_PER_CALL = 50;
/** How AWS refuses a write to a group that is gone, or being deleted. */
const GOING = /not found|pending delete/i;

const shared = perConnection(() => ({
  /** One call can tag many groups. They come together, from one round of the shared describe. */
  markers: new Queue<Tag>({
    gather: { quietMs: 10, maxAgeMs: 500 },
    plan: (tags) => chunks(tags, TAGS_PER_CALL),
    mayStart: () => true,
  }),
  sent: new WeakMap<Batch<Tag>, Promise<unknown>>(),
  mayDelete: undefined as Promise<boolean> | undefined,
}));

export function forbidsDelete(protection: string | undefined, force: boolean): boolean {
  return protection === "prevent-all-deletion" || (force && protection === "prevent-force-deletion");
}

/** Why the delete could not finish, and the way out. */
function obstacleTo(group: Group, force: boolean, ownsSuspension: boolean): string | undefined {
  const protection = group.DeletionProtection;
  if (forbidsDelete(protection, force))
    return `its deletionProtection is "${protection}". Set that to "none" and run pulumi up first`;
  if (force) return undefined;

  const orForce = "or set forceDelete: true and run pulumi up first";
  const hasInstances = Boolean(group.Instances?.length || group.WarmPoolSize);
  const suspended = hasInstances && !ownsSuspension && suspension(group, ["Terminate"]);
  if (suspended) return `${suspended}. Resume it, ${orForce}`;
  const parked = instancesIn(group, /Standby$|:Retained$/);
  if (parked.length > 0)
    return `it has instances in ${parked[0]?.LifecycleState}, which scale-in leaves alone: ${named(parked)}. Terminate or detach them, ${orForce}`;
  return undefined;
}

export class GroupRemoval {
  private readonly force: boolean;
  private readonly warmPool: WarmPoolRemoval;
  private zeroedAt?: number;
  private started = false;
  private deleted = false;

  /** @param conduct The latest word on `forceDelete`, which in a replacement is the new group's. */
  constructor(
    private readonly api: GroupApi,
    private readonly inputs: Inputs,
    conduct: Partial<Inputs>,
  ) {
    this.force = conduct.forceDelete === true;
    this.warmPool = new WarmPoolRemoval(api, conduct.forceDeleteWarmPool === true);
  }

  /** Takes the next step, given a fresh look at the group. */
  async advance(group: Group): Promise<Pending> {
    const left = group.Instances?.length ?? 0;
    const deleting = { status: left > 0 ? `deleting, ${left} left` : "deleting" };
    if (group.Status || this.deleted) return deleting;

    const ownsSuspension = this.inputs.suspendedProcesses?.includes("Terminate") ?? false;
    const obstacle = obstacleTo(group, this.force, ownsSuspension);
    if (obstacle) throw new Error(`Not deleted${this.started ? "" : ", and nothing was changed"}: ${obstacle}.`);

    if (!this.force && (left > 0 || group.DesiredCapacity || group.WarmPoolConfiguration)) {
      const isFirstStep = !this.started;
      if (isFirstStep) await this.prepare(group, ownsSuspension);
      const pending = this.deleted ? undefined : await this.drain(group);
      if (pending) return { ...pending, acted: isFirstStep };
    }
    const refusal = this.deleted ? undefined : await this.tryDelete();
    if (refusal) return { status: `waiting to delete: ${refusal}` };
    const withinMs = this.api.context.preferences.pollInterval === undefined ? 500 : undefined;
    return { ...deleting, withinMs, acted: true };
  }

  /** Returns AWS's reason if the group is not ready to go. */
  private async tryDelete(): Promise<string | undefined> {
    try {
      await this.api.attempt(new DeleteAutoScalingGroupCommand({ ...this.api.id, ForceDelete: this.force }));
    } catch (error) {
      if (isAwsError(error, "ResourceInUseFault", "ScalingActivityInProgressFault", "ResourceContentionFault"))
        return (error as Error).message;
      if (!isRefusal(error, GOING)) throw error;
    }
    this.deleted = true;
    return undefined;
  }

  private async prepare(group: Group, ownsSuspension: boolean): Promise<void> {
    if (group.Instances?.length) await this.checkPermission();
    if (this.deleted) return;
    this.started = true;
    await this.markAsDraining(group);
    if (ownsSuspension) await changeSuspensions(this.api, { remove: ["Terminate"] });
  }

  /**
   * AWS refuses to delete a group with instances only once it has authorized the call, so trying shows whether the
   * drain would be in vain. One group's success speaks for the rest.
   */
  private async checkPermission(): Promise<void> {
    const peers = shared(this.api.context.session);
    if (peers.mayDelete && (await peers.mayDelete)) return;
    const attempt = this.tryDelete();
    peers.mayDelete = attempt.then(
      () => true,
      () => false,
    );
    await attempt;
  }

  /** Sizes of zero could be a schedule's doing. The tag tells a later `up` that they are ours to restore. */
  private async markAsDraining(group: Group): Promise<void> {
    if (tagValue(group, DRAINING_TAG) !== undefined || (group.Tags?.length ?? 0) >= MAX_TAGS) return;
    const { api } = this;
    const { markers, sent } = shared(api.context.session);
    const marker = { key: DRAINING_TAG, value: String(group.DesiredCapacity), propagateAtLaunch: false };
    const own = tagRequest(api.name, marker);
    const send = (tags: Batch<Tag>) => api.write(new CreateOrUpdateTagsCommand({ Tags: [...tags] }));
    await markers.run(api.context, "the groups' tags", own, (batch) =>
      // One group's refusal fails the whole call.
      remember(sent, batch, () => send(batch)).catch(() => send([own]).catch(ignoringRefusal(GOING))),
    );
  }

  /** Returns `undefined` once the group is empty. */
  private async drain(group: Group): Promise<Pending | undefined> {
    const { api } = this;
    // The pool goes first, or it could take in the instances that leave the group.
    const pool = await this.warmPool.advance(group).catch(async (error: unknown): Promise<Pending> => {
      if (!isBlockedByRefresh(error)) throw error;
      await cancelRefresh(api);
      return { status: "cancelling the instance refresh" };
    });
    // A schedule may raise the sizes again.
    if (group.MaxSize && Date.now() - (this.zeroedAt ?? -Infinity) > STALE_READ_MS) {
      await api
        .write(new UpdateAutoScalingGroupCommand({ ...api.id, MinSize: 0, MaxSize: 0, DesiredCapacity: 0 }))
        .catch(ignoringRefusal(GOING));
      this.zeroedAt = Date.now();
    }
    for (const InstanceIds of chunks(idsOf(protectedIn(group)), IDS_PER_CALL)) {
      // An instance that has left fails its whole batch, and the next look finds the rest still protected.
      await api
        .write(new SetInstanceProtectionCommand({ ...api.id, InstanceIds, ProtectedFromScaleIn: false }))
        .catch(ignoringRefusal(/not part of|not in /i));
    }
    const left = group.Instances?.length ?? 0;
    if (left === 0) return pool;
    const paused = waitsOnHook(group);
    return { status: `draining, ${left} left${paused ? "; waiting on a lifecycle hook" : ""}`, paused };
  }
}
