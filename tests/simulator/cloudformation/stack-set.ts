import { randomUUID } from "node:crypto";
import type { Definition } from "./definition";
import { LaggingTable } from "./lagging-table";
import type { Operation, OperationSummary } from "./operation";
import type { Values } from "./parameters";
import { Scheduler } from "./scheduler";
import { arnOf, type Home, keyOf, type World } from "./world";

export interface Target extends Home {
  /** The OU that the request named, or `""`. */
  organizationalUnitId: string;
}

/** One account and region of a set. */
export interface StackInstance extends Target {
  status: "CURRENT" | "OUTDATED" | "INOPERABLE";
  detailedStatus: string;
  reason?: string;
  /** After a failed create, that of a stack which is gone. */
  stackId?: string;
  overrides: Values;
  lastOperationId: string;
  /** What the stack really runs: its last successful deployment. Absent if there is no stack. */
  template?: string;
  parameters?: Values;
  tags?: Values;
  /** The set as that deployment had it. */
  deployed?: Definition;
  /** When the latest work on the stack began and ended. */
  startedAt?: number;
  endedAt?: number;
  /** Whether the stack's resources have been changed by hand, and what drift detection last made of that. */
  drifted?: boolean;
  driftStatus: string;
  driftCheckedAt?: number;
}

export class StackSet {
  readonly id: string;
  readonly arn: string;
  deleted = false;
  modified = false;

  readonly stackInstances: LaggingTable<StackInstance>;
  /** Stack instances that were removed with RetainStacks while they had a stack. */
  readonly retainedStacks: StackInstance[] = [];
  /** The regions in which each OU is a target. */
  readonly targetedOus = new Map<string, Set<string>>();

  readonly operations = new Map<string, Operation>();
  readonly operationSummaries: LaggingTable<OperationSummary>;
  readonly scheduler = new Scheduler(this);
  latestOperation?: Operation;
  lastDriftDetection?: Operation;
  /** Until when a submission counts as racing the one accepted before it. */
  racesUntil = 0;

  constructor(
    readonly world: World,
    readonly home: Home,
    readonly name: string,
    public definition: Definition,
    readonly clientRequestToken?: string,
  ) {
    this.id = `${name}:${randomUUID()}`;
    this.arn = arnOf(home, "cloudformation", `stackset/${this.id}`);
    this.stackInstances = new LaggingTable<StackInstance>(
      ["account", "region", "detailedStatus", "lastOperationId", "driftStatus"],
      world.timeline,
      () => (world.settings.switches.instanceReadsLag ? world.settings.lagMs : 0),
    );
    this.operationSummaries = new LaggingTable<OperationSummary>([], world.timeline, () => world.settings.lagMs);
  }

  stackInstance(target: Home): StackInstance | undefined {
    return this.stackInstances.get(keyOf(target));
  }

  /** Does nothing if the stack instance is gone. */
  editStackInstance(target: Home, changes: Partial<StackInstance>): void {
    const stackInstance = this.stackInstance(target);
    if (stackInstance) this.stackInstances.put(keyOf(target), { ...stackInstance, ...changes });
  }

  removeStackInstance(target: Home): void {
    this.stackInstances.put(keyOf(target), undefined);
  }

  targetOu(ou: string, regions: string[]): void {
    this.targetedOus.set(ou, new Set([...(this.targetedOus.get(ou) ?? []), ...regions]));
  }

  untargetOu(ou: string, regions: string[]): void {
    for (const region of regions) this.targetedOus.get(ou)?.delete(region);
    if (this.targetedOus.get(ou)?.size === 0) this.targetedOus.delete(ou);
  }

  regions(): string[] {
    const targeted = [...this.targetedOus.values()].flatMap((regions) => [...regions]);
    return [...new Set([...this.stackInstances.distinct("region"), ...targeted])];
  }
}
