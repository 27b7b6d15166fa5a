// Deletes a group: find what would block that, drain it, delete it, see it go.
import { chunk } from "es-toolkit/array/chunk";
import {
  DeleteAutoScalingGroupCommand,
  SetInstanceProtectionCommand,
  UpdateAutoScalingGroupCommand,
} from "@aws-sdk/client-auto-scaling";
import { type Pending } from "../../../provider";
import { isAwsError, perConnection } from "../../../provider/aws";
import { ignoringRefusal, isRefusal, write } from "./api";
import { DRAINING_TAG, idsOf, instancesIn, named, suspension, tagsOf, waitsOnHook } from "./description";
import { changeSuspensions, putOwnTag } from "./list-writes";
import { protectedIn } from "./protected-instances";
import { cancelRefresh, isBlockedByRefresh } from "./instance-refresh-calls";
import { WarmPoolRemoval } from "./warm-pool";
import type { Group, GroupChange, GroupRemote, Inputs } from "./types";

const MAX_TAGS = 50;
const IDS_PER_CALL = 50;
/** How AWS refuses a write to a group that is gone, or being deleted. */
const GOING = /not found|pending delete/i;

const permission = perConnection((): { mayDelete?: Promise<boolean> } => ({}));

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

export function deleteGroup({ remote, inputs }: GroupChange): Promise<void> {
  const removal = new GroupRemoval(remote, inputs);
  return remote.watch((group) => (group ? removal.advance(group) : { done: undefined }), remote.latest);
}

class GroupRemoval {
  private readonly force: boolean;
  private readonly warmPool: WarmPoolRemoval;
  private started = false;
  private deleted = false;

  constructor(
    private readonly remote: GroupRemote,
    private readonly inputs: Inputs,
  ) {
    this.force = inputs.forceDelete === true;
    this.warmPool = new WarmPoolRemoval(remote, inputs.forceDeleteWarmPool === true);
  }

  /** Takes the next step, given a fresh description. */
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
    const withinMs = this.remote.task.preferences.pollInterval === undefined ? 500 : undefined;
    return { ...deleting, withinMs, acted: true };
  }

  /** Returns AWS's reason if the group is not ready to go. */
  private async tryDelete(): Promise<string | undefined> {
    try {
      await write(this.remote, new DeleteAutoScalingGroupCommand({ ...this.remote.api.id, ForceDelete: this.force }), {
        once: true,
      });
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
    if (ownsSuspension) await changeSuspensions(this.remote, { remove: ["Terminate"] });
  }

  /**
   * AWS refuses to delete a group with instances only once it has authorized the call, so trying shows whether the
   * drain would be in vain. One group's success speaks for the rest.
   */
  private async checkPermission(): Promise<void> {
    const peers = permission(this.remote.api.aws);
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
    if (DRAINING_TAG in tagsOf(group) || (group.Tags?.length ?? 0) >= MAX_TAGS) return;
    await putOwnTag(this.remote, DRAINING_TAG, String(group.DesiredCapacity)).catch(ignoringRefusal(GOING));
  }

  /** Returns `undefined` once the group is empty. */
  private async drain(group: Group): Promise<Pending | undefined> {
    const { remote } = this;
    // The pool goes first, or it could take in the instances that leave the group.
    const pool = await this.warmPool.advance(group).catch(async (error: unknown): Promise<Pending> => {
      if (!isBlockedByRefresh(error)) throw error;
      await cancelRefresh(remote);
      return { status: "cancelling the instance refresh" };
    });
    // A schedule may raise the sizes again.
    if (group.MaxSize) {
      const toZero = new UpdateAutoScalingGroupCommand({
        ...remote.api.id,
        MinSize: 0,
        MaxSize: 0,
        DesiredCapacity: 0,
      });
      await write(remote, toZero, { shows: (live) => !live?.MaxSize }).catch(ignoringRefusal(GOING));
    }
    for (const InstanceIds of chunk(idsOf(protectedIn(group)), IDS_PER_CALL)) {
      // An instance that has left fails its whole batch, and the next read finds the rest still protected.
      await write(
        remote,
        new SetInstanceProtectionCommand({ ...remote.api.id, InstanceIds, ProtectedFromScaleIn: false }),
      ).catch(ignoringRefusal(/not part of|not in /i));
    }
    const left = group.Instances?.length ?? 0;
    if (left === 0) return pool;
    const paused = waitsOnHook(group);
    return { status: `draining, ${left} left${paused ? "; waiting on a lifecycle hook" : ""}`, paused };
  }
}
