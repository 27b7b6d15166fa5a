import { DeleteWarmPoolCommand, PutWarmPoolCommand, type PutWarmPoolType } from "@aws-sdk/client-auto-scaling";
import type { Pending } from "../../../provider";
import { isAwsError } from "../../../provider/aws";
import { isRefusal, write } from "./api";
import { suspension } from "./description";
import { toAws } from "./aws-spelling";
import { completeWarmPool } from "./fields";
import type { Group, GroupRemote, Inputs, Value } from "./types";

export async function putWarmPool(remote: GroupRemote, pool: Value<"warmPool">): Promise<void> {
  await write(remote, new PutWarmPoolCommand({ ...toAws<PutWarmPoolType>(completeWarmPool(pool)), ...remote.api.id }));
}

/** The removal of a warm pool: empty it, delete it, see it go. */
export class WarmPoolRemoval {
  private emptying = false;
  private deleted = false;

  /** @param force Terminate its instances at once, without their hooks. */
  constructor(
    private readonly remote: GroupRemote,
    private readonly force: boolean,
  ) {}

  /** Takes the next step, given a fresh description. Returns `undefined` once the pool is gone. */
  async advance({ WarmPoolConfiguration: pool, WarmPoolSize: size = 0 }: Group): Promise<Pending | undefined> {
    if (!pool) return undefined;
    const pending = { status: `removing the warm pool, ${size} left in it` };
    if (pool.Status || this.deleted) return pending;
    if (!this.force && !this.emptying) {
      await putWarmPool(this.remote, { poolState: pool.PoolState, maxGroupPreparedCapacity: 0 });
      this.emptying = true;
    }
    if (!this.force && size > 0) return pending;
    try {
      await write(this.remote, new DeleteWarmPoolCommand({ ...this.remote.api.id, ForceDelete: this.force }), {
        once: true,
      });
    } catch (error) {
      if (isAwsError(error, "ResourceInUseFault", "ScalingActivityInProgressFault")) return pending;
      if (!isRefusal(error, /No warm pool found/i)) throw error;
    }
    this.deleted = true;
    return pending;
  }
}

/** Removes the pool from a group that stays. */
export function removeWarmPool(remote: GroupRemote, { forceDeleteWarmPool, forceDelete }: Inputs): Promise<void> {
  const force = forceDeleteWarmPool ?? forceDelete ?? false;
  const removal = new WarmPoolRemoval(remote, force);
  return remote.until(async (group) => {
    const suspended = !force && group.WarmPoolSize && !remote.mayLag() && suspension(group, ["Terminate"]);
    if (suspended) throw new Error(`Its warm pool cannot empty: ${suspended}. Resume it, or set forceDeleteWarmPool.`);
    return (await removal.advance(group)) ?? { done: undefined };
  });
}
