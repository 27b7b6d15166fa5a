import { beginStack, cancelStack, endStack, enlistStack, type Verdict, workOn } from "./stack-instance-changes";
import type { Definition } from "./definition";
import { LaggingTable } from "./lagging-table";
import type { Parameter } from "./parameters";
import { concurrencyOf, isParallel, type Preferences, toleranceOf } from "./preferences";
import { emptyTally, type Tally } from "./progress";
import type { StackSet, Target } from "./stack-set";
import { keyOf } from "./world";

export type OperationStatus = "QUEUED" | "RUNNING" | "STOPPING" | "SUCCEEDED" | "FAILED" | "STOPPED";

/** What an operation is to do. */
export interface Plan {
  action: "CREATE" | "UPDATE" | "DELETE" | "DETECT_DRIFT";
  /** The API call behind it, or "AutoDeployment". */
  source: string;
  input?: any;
  preferences: Preferences;
  /** Conflicts with every other operation. */
  wholeSet?: boolean;
  /** Asked again at the start, as stack instances and OUs may have changed in the queue. Only a create acts on absent stack instances. */
  targets(): Target[];
  overrides?: Parameter[];
  retainStacks?: boolean;
  /** Replaces `operationMs`. */
  overheadMs?: number;
  onStart?(operation: Operation): void;
  onEnd?(operation: Operation): void;
}

export interface OperationSummary {
  operation: Operation;
  status: OperationStatus;
  endedAt?: number;
  tally: Tally;
  /** Whether the operation knows its targets yet. */
  resolved: boolean;
}

export interface Result extends Target {
  status: "PENDING" | "RUNNING" | "SUCCEEDED" | "FAILED" | "CANCELLED";
  reason?: string;
  gateReason?: string;
  startedAt?: number;
  endedAt?: number;
}

/** An operation's progress through one region. */
interface Lane {
  region: string;
  targets: Target[];
  next: number;
  running: number;
  failures: number;
}

/** Rolls a plan out over its stack instances, as its preferences allow. */
export class Operation {
  status: OperationStatus = "QUEUED";
  readonly createdAt: number;
  startedAt?: number;
  endedAt?: number;
  /** The set as it stood when the operation was accepted. */
  readonly definition: Definition;
  readonly results: LaggingTable<Result>;
  /** By region. */
  readonly tallies = new Map<string, Tally>();
  accountCount = 0;

  private lanes: Lane[] = [];
  private inOverhead = true;
  private overTolerance = false;
  private stackInstanceKeys?: string[];

  /** Accepts the plan: the operation joins the set's history and its queue. */
  constructor(
    readonly set: StackSet,
    readonly id: string,
    readonly plan: Plan,
  ) {
    const { world } = set;
    this.createdAt = world.timeline.now;
    this.definition = set.definition;
    this.results = new LaggingTable<Result>(["status"], world.timeline, () => world.settings.lagMs);
    set.operations.set(id, this);
    set.latestOperation = this;
    this.become("QUEUED");
    set.scheduler.add(this);
  }

  get footprint(): string[] {
    return (this.stackInstanceKeys ??= this.plan.targets().map(keyOf));
  }

  get unfinishedStackInstances(): number {
    return this.results.count("status", "PENDING") + this.results.count("status", "RUNNING");
  }

  get summary(): OperationSummary {
    const { status, endedAt } = this;
    const tally = emptyTally();
    for (const status of this.results.distinct("status")) tally[status] = this.results.count("status", status);
    return { operation: this, status, endedAt, tally, resolved: !this.inOverhead };
  }

  start(): void {
    const { set, plan } = this;
    this.startedAt = set.world.timeline.now;
    this.become("RUNNING");
    plan.onStart?.(this);
    const lanes = new Map((plan.preferences.RegionOrder ?? []).map((region) => [region, [] as Target[]]));
    for (const { account, region, organizationalUnitId } of plan.targets()) {
      const stackInstance = set.stackInstance({ account, region });
      if (!stackInstance && plan.action !== "CREATE") continue;
      const target = {
        account,
        region,
        organizationalUnitId: organizationalUnitId || (stackInstance?.organizationalUnitId ?? ""),
      };
      if (!lanes.has(region)) lanes.set(region, []);
      lanes.get(region)!.push(target);
      this.record(target, { ...target, status: "PENDING" });
      enlistStack(this, target);
    }
    this.accountCount = new Set(this.results.rows().map(({ account }) => account)).size;
    this.lanes = [...lanes].map(([region, targets]) => ({ region, targets, next: 0, running: 0, failures: 0 }));
    set.world.timeline.after(plan.overheadMs ?? set.world.settings.operationMs, () => this.endOverhead());
  }

  endOverhead(): void {
    this.inOverhead = false;
    this.set.scheduler.wake();
  }

  stop(): void {
    if (this.status === "QUEUED") return this.end("STOPPED");
    this.become("STOPPING");
    this.cancel(this.lanes, "Cancelled since the operation was stopped");
    this.endOverhead();
  }

  /** Starts the stacks that may start now, or ends the operation if none is left. */
  proceed(): void {
    if (this.inOverhead) return;
    const open = this.lanes.filter((lane) => lane.running > 0 || lane.next < lane.targets.length);
    if (open.length === 0) {
      return this.end(this.status === "STOPPING" ? "STOPPED" : this.overTolerance ? "FAILED" : "SUCCEEDED");
    }
    // One stack for each region in turn, so that regions share the set's room evenly.
    let lanes = isParallel(this.plan.preferences) ? open : [open[0]];
    while (lanes.length > 0) lanes = lanes.filter((lane) => this.tryToStartStack(lane));
  }

  private tryToStartStack(lane: Lane): boolean {
    const { scheduler, world } = this.set;
    const { switches, stackMs } = world.settings;
    const running = switches.operationsShareConcurrency ? scheduler.runningIn(lane.region) : lane.running;
    const allowed = concurrencyOf(this.plan.preferences, lane.targets.length, lane.failures, switches);
    if (lane.next === lane.targets.length || running >= allowed || !scheduler.hasRoom()) return false;

    const target = lane.targets[lane.next++];
    lane.running++;
    scheduler.countRunning(lane.region, 1);
    this.record(target, { status: "RUNNING", startedAt: world.timeline.now });
    beginStack(this, target);
    const work = workOn(this, target);
    world.timeline.after(typeof stackMs === "number" ? stackMs : stackMs(work), () =>
      world.troubles.whenNotHeld(work, () => this.stackEnded(lane, target, endStack(this, work))),
    );
    return true;
  }

  private stackEnded(lane: Lane, target: Target, verdict: Verdict): void {
    const { scheduler, world } = this.set;
    const { preferences } = this.plan;
    lane.running--;
    scheduler.countRunning(lane.region, -1);
    this.record(target, { ...verdict, endedAt: world.timeline.now });
    if (verdict.status === "FAILED" && ++lane.failures > toleranceOf(preferences, lane.targets.length)) {
      this.overTolerance = true;
      const alone = isParallel(preferences) && world.settings.switches.parallelFailureSparesOtherRegions;
      this.cancel(alone ? [lane] : this.lanes, "Cancelled since failure tolerance has exceeded");
    }
    scheduler.wake();
  }

  private cancel(lanes: Lane[], reason: string): void {
    for (const lane of lanes) {
      for (; lane.next < lane.targets.length; lane.next++) {
        this.record(lane.targets[lane.next], { status: "CANCELLED", reason });
        cancelStack(this, lane.targets[lane.next], reason);
      }
    }
  }

  private record(target: Target, changes: Partial<Result> & Pick<Result, "status">): void {
    const key = keyOf(target);
    const previous = this.results.get(key);
    const tally = this.tallies.get(target.region) ?? emptyTally();
    if (previous) tally[previous.status]--;
    tally[changes.status]++;
    this.tallies.set(target.region, tally);
    this.results.put(key, { ...previous!, ...changes });
  }

  private end(status: OperationStatus): void {
    this.endedAt = this.set.world.timeline.now;
    this.lanes = [];
    this.stackInstanceKeys = undefined;
    this.become(status);
    this.plan.onEnd?.(this);
    this.set.scheduler.remove(this);
  }

  private become(status: OperationStatus): void {
    this.status = status;
    this.set.operationSummaries.put(this.id, this.summary);
  }
}
