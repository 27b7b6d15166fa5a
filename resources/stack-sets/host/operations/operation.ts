import { sleep, wait, type Pause, type Source, type Task, type Verdict } from "../../../../provider";
import { isLive, type OperationSummary, type Row, type StackSetApi } from "./api";
import { inStep, Submission } from "./submission";
import { isUnfinished, OperationWatch, type View } from "./watch";

/** How long AWS's lists may trail an operation's end before we go by what they show. */
export const STALE_READ_MS = 60_000;

/** No results at all may mean an empty OU, or that the list has yet to show a young operation. */
export const YOUNG_MS = 10_000;

export interface Outcome {
  id: string;
  createdAt: number;
  /** SUCCEEDED, FAILED or STOPPED. */
  status: string;
  reason?: string;
  /** All of them if anything went wrong, or if they were asked for. */
  rows: Row[];
}

export interface OperationPlan {
  id: string;
  /** As shown on a resource's row: "creating". */
  doing: string;
  send(): Promise<unknown>;
  /** How many instances it has, if that is known. */
  total?: number;
  /** How many results to fetch even when all went well. */
  rowsWanted?: "some" | "all";
}

/** The operations that this run has submitted. */
export const startedHere = new Set<string>();

/** One operation, from submission to outcome. Several tasks may follow it, each on its own clock. */
export class Operation {
  private readonly submission: Submission;
  private readonly watch: OperationWatch;
  private readonly views = inStep((pause) => this.look(pause));
  private readonly allRows = this.rowsFrom(() => this.api.allResults(this.plan.id));
  private readonly firstRows = this.rowsFrom(() => this.api.firstResults(this.plan.id));

  constructor(
    private readonly api: StackSetApi,
    private readonly plan: OperationPlan,
  ) {
    this.submission = new Submission(api, () => plan.send(), plan.id);
    this.watch = new OperationWatch(api, plan.id, plan.total);
    startedHere.add(plan.id);
  }

  get id(): string {
    return this.plan.id;
  }

  untilAccepted(task: Task): Promise<void> {
    return this.submission.untilAccepted(task);
  }

  /** @param isOwn In a merged operation, picks the task's instances. Only while one of them runs is it at work. */
  async untilEnded(task: Task, isOwn?: (row: Row) => boolean): Promise<Outcome> {
    if (isOwn && task.timeoutMs) this.watch.closely = true;
    const youngUntil = Date.now() + YOUNG_MS;
    const summary = await wait(task, {
      read: this.views,
      judge: ({ summary, pending }): Verdict<OperationSummary> => {
        if (!isLive(summary)) return { done: summary };
        return isOwn && !this.watch.running.some(isOwn) ? { ...pending, queued: true } : pending;
      },
    });
    const { Status: status = "", StatusReason: reason } = summary;
    const rows = await this.finalRows(task, summary, youngUntil);
    return { id: this.plan.id, createdAt: Number(summary.CreationTimestamp), status, reason, rows };
  }

  private async look(pause?: Pause): Promise<View> {
    const { id, doing } = this.plan;
    const view = await this.watch.look(pause);
    if (!view) throw new Error(`AWS accepted operation ${id}, but does not know of it`);
    const { summary, pending } = view;
    const verb = summary.Status === "STOPPING" ? "being stopped" : doing;
    return { summary, pending: { ...pending, status: `${verb}: ${pending.status} (operation ${id})` } };
  }

  private async finalRows(task: Task, { Status, StatusDetails }: OperationSummary, youngUntil: number): Promise<Row[]> {
    const failures = StatusDetails?.FailedStackInstancesCount;
    const { rowsWanted } = this.plan;
    const needsAll = Status !== "SUCCEEDED" || failures !== 0 || rowsWanted === "all";
    if (!needsAll && (!rowsWanted || this.watch.rows.size > 0)) return [...this.watch.rows.values()];
    const leastFailed = failures ?? (Status === "FAILED" ? 1 : 0);
    return wait(task, {
      read: needsAll ? this.allRows : this.firstRows,
      judge(rows, waitedMs): Verdict<Row[]> {
        const isStale =
          (rows.length === 0 && Date.now() < youngUntil) ||
          (needsAll && rows.some(isUnfinished)) ||
          rows.filter(({ status }) => status === "FAILED").length < leastFailed;
        if (!isStale || waitedMs >= STALE_READ_MS) return { done: rows };
        return { status: "reading the results", paused: true, queued: true };
      },
    });
  }

  private rowsFrom(read: () => Promise<Row[]>): Source<Row[]> {
    return inStep(async (pause) => {
      if (pause) await sleep(pause.aloneMs);
      return read();
    });
  }
}
