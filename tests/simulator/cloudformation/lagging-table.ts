import { Table } from "./table";
import type { Timeline } from "./timeline";

/** A table with a replica that each write reaches late. */
export class LaggingTable<Row> extends Table<Row> {
  private replica?: Table<Row>;
  private lastArrival = 0;

  constructor(
    indexed: (keyof Row)[],
    private readonly timeline: Timeline,
    private readonly lagMs: () => number,
  ) {
    super(indexed);
  }

  /** What an eventually consistent read sees. */
  get stale(): Table<Row> {
    return this.replica ?? this;
  }

  override put(key: string, row: Row | undefined): void {
    if (this.lagMs() > 0) this.replica ??= this.copy();
    super.put(key, row);
    if (!this.replica) return;
    // Writes arrive in order even if the lag has just been shortened.
    this.lastArrival = Math.max(this.lastArrival, this.timeline.now + this.lagMs());
    this.timeline.after(this.lastArrival - this.timeline.now, () => this.replica!.put(key, row));
  }
}
