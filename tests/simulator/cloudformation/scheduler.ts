import type { Operation } from "./operation";
import type { StackSet } from "./stack-set";

/** Decides when each of a set's operations runs, and shares out the set's room for running stacks. */
export class Scheduler {
  /** Unfinished operations, in request order. */
  live: Operation[] = [];
  private runningStacks = 0;
  private readonly runningByRegion = new Map<string, number>();
  private wakeScheduled = false;

  constructor(private readonly set: StackSet) {}

  add(operation: Operation): void {
    this.live.push(operation);
    this.promote();
  }

  remove(operation: Operation): void {
    this.live = this.live.filter((other) => other !== operation);
    this.promote();
  }

  hasRoom(): boolean {
    return this.runningStacks < this.set.world.settings.limits.runningStacksPerSet;
  }

  runningIn(region: string): number {
    return this.runningByRegion.get(region) ?? 0;
  }

  countRunning(region: string, change: 1 | -1): void {
    this.runningStacks += change;
    this.runningByRegion.set(region, this.runningIn(region) + change);
  }

  /** Lets running operations move on, once everything else due at this instant has happened. */
  wake(): void {
    if (this.wakeScheduled) return;
    this.wakeScheduled = true;
    this.set.world.timeline.after(0, () => {
      this.wakeScheduled = false;
      for (const operation of this.live) operation.proceed();
    });
  }

  /** Starts each queued operation that conflicts with nothing requested before it. */
  private promote(): void {
    const { definition, world } = this.set;
    if (world.settings.switches.queuedUntilDrain && this.live.some(({ status }) => status !== "QUEUED")) return;
    const [first, ...rest] = this.live;
    if (first?.status === "QUEUED") first.start();
    if (rest.length === 0 || !definition.managedExecution || first.plan.wholeSet) return;

    const claimed = new Set(first.footprint);
    for (const operation of rest) {
      if (operation.plan.wholeSet) return;
      if (operation.status === "QUEUED" && !operation.footprint.some((key) => claimed.has(key))) operation.start();
      for (const key of operation.footprint) claimed.add(key);
    }
  }
}
