// The wait for a group to have the instances that it wants.
import type { Instance } from "@aws-sdk/client-auto-scaling";
import { formatDuration, parseDuration, type Pending } from "../../../provider";
import {
  attachedIds,
  healthy,
  instancesIn,
  isShort,
  launching,
  suspension,
  waitsOnHook,
  weightOf,
} from "./description";
import { LaunchFailure, LaunchFailures } from "./launch-failures";
import { unhealthyReasonsIn } from "./target-health";
import type { Group, GroupRemote, Inputs } from "./types";

const NO_WAIT = 'set waitForCapacityTimeout to "0"';

export function capacityTimeoutMs(inputs: Inputs): number {
  return parseDuration(inputs.waitForCapacityTimeout ?? "10m");
}

/** AWS does not promise to say how many vCPUs or MiB each instance counts for. */
function hidesWeights(group: Group): boolean {
  const byAttributes = (group.DesiredCapacityType ?? "units") !== "units";
  return byAttributes && healthy(group).some(({ WeightedCapacity }) => WeightedCapacity === undefined);
}

export class CapacityWait {
  private readonly launches: LaunchFailures;
  private readonly startedAt = Date.now();
  private readonly inBalancers: number;
  private launchesEnded = false;

  /**
   * @param since When the change that is being waited for began.
   * @param enough The capacity that ends the wait even if the desired capacity is higher.
   */
  constructor(
    private readonly remote: GroupRemote,
    private readonly inputs: Inputs,
    verb: "create" | "update",
    since: number,
    private readonly enough = Infinity,
  ) {
    this.launches = new LaunchFailures(remote, since, inputs.ignoreFailedScalingActivities ?? false);
    this.inBalancers = inputs.waitForElbCapacity ?? (verb === "create" ? inputs.minElbCapacity : 0) ?? 0;
  }

  /** Returns `undefined` once the group is ready. Throws if it cannot be, or the time is up. */
  async check(group: Group): Promise<Pending | undefined> {
    const pending = (await this.inService(group)) ?? (await this.behindBalancers(group));
    if (!pending) return undefined;
    const timeoutMs = capacityTimeoutMs(this.inputs);
    const leftMs = this.startedAt + timeoutMs - Date.now();
    if (leftMs > 0) return { ...pending, withinMs: Math.min(leftMs, pending.withinMs ?? Infinity) };

    await this.launches.readActivities();
    const { failure } = this.launches;
    const cause = failure && !pending.status.includes(failure) ? ` The last launch failed: ${failure}` : "";
    throw new Error(
      `Not ready after ${formatDuration(timeoutMs)} (waitForCapacityTimeout): ${pending.status}.${cause} ` +
        `The group is kept, and the next run waits for it again.`,
    );
  }

  private async inService(group: Group): Promise<Pending | undefined> {
    const [ready, desired] = [weightOf(healthy(group)), group.DesiredCapacity ?? 0];
    if (ready >= Math.min(desired, Math.max(this.enough, this.inBalancers)) || this.launchesEnded) return undefined;

    const idle = launching(group).length === 0;
    const short = hidesWeights(group)
      ? idle
      : isShort(group) && (idle || (group.DesiredCapacityType ?? "units") === "units");
    const suspended = short && suspension(group, ["Launch"]);
    if (suspended)
      throw new Error(`It has ${ready} of ${desired} in service, and ${suspended}. Resume it, or ${NO_WAIT}.`);

    const hasRead = await this.launches.check(group, short ? "short" : undefined).catch((error: unknown) => {
      if (error instanceof LaunchFailure) error.message += " The group is kept; fix that and run pulumi up again.";
      throw error;
    });
    const unhealthy = instancesIn(group, /^InService$/).length - healthy(group).length;
    // With no weights to add up, a group that has stopped launching without a failure has what it wants.
    this.launchesEnded = hidesWeights(group) && idle && hasRead && unhealthy === 0 && !this.launches.failure;
    if (this.launchesEnded) return undefined;

    const details = [
      !idle && `${launching(group).length} ${waitsOnHook(group) ? "waiting on a lifecycle hook" : "launching"}`,
      unhealthy > 0 && `${unhealthy} unhealthy`,
      short && this.launches.failure,
    ];
    return {
      status: [`${ready} of ${desired} in service`, ...details].filter(Boolean).join("; "),
      progress: ready,
      paused: waitsOnHook(group),
      withinMs: short ? this.launches.dueInMs : undefined,
    };
  }

  private async behindBalancers(group: Group): Promise<Pending | undefined> {
    const instances = healthy(group);
    // Auto scaling may have taken the group below what was asked for, and it will launch no more.
    const wanted = Math.min(this.inBalancers, weightOf(instances));
    if (wanted === 0) return undefined;
    const balancers = attachedIds(group).filter((id) => !id.includes(":vpc-lattice:"));
    const reports = await Promise.all(balancers.map((id) => unhealthyReasonsIn(this.remote.api.aws, id)));
    const isRegistered = ({ InstanceId = "" }: Instance) => reports.every((each) => each.has(InstanceId));
    const reasonOf = (instance: Instance) =>
      isRegistered(instance)
        ? reports.map((each) => each.get(instance.InstanceId ?? "")).find(Boolean)
        : "not registered yet";

    const ready = weightOf(instances.filter((instance) => !reasonOf(instance)));
    if (ready >= wanted) return undefined;
    const status = `${ready} of ${wanted} healthy in every load balancer`;
    const suspended = weightOf(instances.filter(isRegistered)) < wanted && suspension(group, ["AddToLoadBalancer"]);
    if (suspended)
      throw new Error(`It has ${status}, and ${suspended}. Resume it and register the instances, or ${NO_WAIT}.`);
    return { status: `${status}: ${instances.map(reasonOf).find(Boolean)}`, progress: `${ready} behind` };
  }
}
