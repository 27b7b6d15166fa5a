import { DeleteWarmPoolCommand, PutWarmPoolCommand, type PutWarmPoolType } from "@aws-sdk/client-auto-scaling";
import type { Pending } from "../../../provider";
import { isAwsError } from "../../../provider/aws";
import { isRefusal, type GroupApi } from "./api";
import { suspension } from "./instances";
import type { Group } from "./members";
import type { Inputs } from "./schema";
import { fromAws, holds, same, toAws, withDifferences } from "./shapes";

type WarmPool = NonNullable<Inputs["warmPool"]>;

/** PutWarmPool keeps what a request leaves out, so every field is sent. */
function complete(pool: WarmPool): WarmPool {
  const instanceReusePolicy = { reuseOnScaleIn: false, ...pool.instanceReusePolicy };
  return { minSize: 0, maxGroupPreparedCapacity: -1, poolState: "Stopped", ...pool, instanceReusePolicy };
}

export function reportedWarmPool({ WarmPoolConfiguration: pool }: Group): WarmPool | undefined {
  return pool && !pool.Status ? complete(fromAws(pool)) : undefined;
}

export function sameWarmPool(a: WarmPool | undefined, b: WarmPool | undefined): boolean {
  return a && b ? same(complete(a), complete(b)) : a === b;
}

export function hasWarmPool(group: Group, wanted: WarmPool | undefined): boolean {
  return wanted ? holds(reportedWarmPool(group), complete(wanted)) : !group.WarmPoolConfiguration;
}

export function warmPoolWithDrift(group: Group, declared: WarmPool | undefined): unknown {
  return declared && withDifferences(declared, complete(declared), reportedWarmPool(group));
}

export async function putWarmPool(api: GroupApi, pool: WarmPool): Promise<void> {
  await api.write(new PutWarmPoolCommand({ ...toAws<PutWarmPoolType>(complete(pool)), ...api.id }));
}

/** The removal of a warm pool: empty it, delete it, see it go. */
export class WarmPoolRemoval {
  private emptying = false;
  private deleted = false;

  /** @param force Terminate its instances at once, without their hooks. */
  constructor(
    private readonly api: GroupApi,
    private readonly force: boolean,
  ) {}

  /** Takes the next step, given a fresh look at the group. Returns `undefined` once the pool is gone. */
  async advance({ WarmPoolConfiguration: pool, WarmPoolSize: size = 0 }: Group): Promise<Pending | undefined> {
    if (!pool) return undefined;
    const pending = { status: `removing the warm pool, ${size} left in it` };
    if (pool.Status || this.deleted) return pending;
    if (!this.force && !this.emptying) {
      await putWarmPool(this.api, { poolState: pool.PoolState, maxGroupPreparedCapacity: 0 });
      this.emptying = true;
    }
    if (!this.force && size > 0) return pending;
    try {
      await this.api.attempt(new DeleteWarmPoolCommand({ ...this.api.id, ForceDelete: this.force }));
    } catch (error) {
      if (isAwsError(error, "ResourceInUseFault", "ScalingActivityInProgressFault")) return pending;
      if (!isRefusal(error, /No warm pool found/i)) throw error;
    }
    this.deleted = true;
    return pending;
  }
}

/** Removes the pool from a group that stays. */
export function removeWarmPool(api: GroupApi, { forceDeleteWarmPool, forceDelete }: Inputs): Promise<void> {
  const force = forceDeleteWarmPool ?? forceDelete ?? false;
  const removal = new WarmPoolRemoval(api, force);
  return api.until(async (group) => {
    const suspended = !force && group.WarmPoolSize && !api.mayBeStale() && suspension(group, ["Terminate"]);
    if (suspended) throw new Error(`Its warm pool cannot empty: ${suspended}. Resume it, or set forceDeleteWarmPool.`);
    return (await removal.advance(group)) ?? { done: undefined };
  });
}
