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

/** One stack instance. */
export interface Cell extends Target {
  status: "CURRENT" | "OUTDATED" | "INOPERABLE";
  detailedStatus: string;
  reason?: string;
  stackId?: string;
  overrides: Values;
  lastOperationId: string;
  /** What the stack really runs: its last successful deployment. */
  template?: string;
  parameters?: Values;
  tags?: Values;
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

  readonly cells: LaggingTable<Cell>;
  /** Cells that were removed with RetainStacks while they had a stack. */
  readonly retainedStacks: Cell[] = [];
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
    this.cells = new LaggingTable<Cell>(
      ["account", "region", "detailedStatus", "lastOperationId", "driftStatus"],
      world.timeline,
      () => (world.settings.switches.instanceReadsLag ? world.settings.lagMs : 0),
    );
    this.operationSummaries = new LaggingTable<OperationSummary>([], world.timeline, () => world.settings.lagMs);
  }

  cell(target: Home): Cell | undefined {
    return this.cells.get(keyOf(target));
  }

  /** Does nothing if the cell is gone. */
  editCell(target: Home, changes: Partial<Cell>): void {
    const cell = this.cell(target);
    if (cell) this.cells.put(keyOf(target), { ...cell, ...changes });
  }

  removeCell(target: Home): void {
    this.cells.put(keyOf(target), undefined);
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
    return [...new Set([...this.cells.distinct("region"), ...targeted])];
  }
}
