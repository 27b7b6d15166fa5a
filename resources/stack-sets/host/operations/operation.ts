import { sleep, undoIfStopped, type Pause, type Task } from "../../../../provider";
import { isLive, isUnfinished, type InstanceResult, type OperationSummary, type StackSetApi } from "./api";
import { noteLeftLive } from "./earlier-operations";
import { readPastLag, USUAL_LAG_MS } from "./lagging-lists";
import { sharedPoll, Submission } from "./submission";
import { OperationWatch, waitWithDetail, type Pending, type Progress } from "./watch";

export interface Outcome {
  id: string;
  createdAt: number;
  /** SUCCEEDED, FAILED or STOPPED. */
  status: string;
  reason?: string;
  /** All of them if anything went wrong, or if they were asked for. */
  results: InstanceResult[];
}

export interface OperationPlan {
  id: string;
  send(): Promise<unknown>;
  /** How many instances it has, if that is known. */
  total?: number;
  /** How many results to fetch even when all went well. */
  resultsWanted?: "some" | "all";
}

/** One task's part in an operation. */
export interface Follower {
  /** What leads the progress line: "creating", or "wave 2/3". */
  doing: string;
  /** In a merged operation, picks the task's instances. Only while one of them runs is the task at work. */
  isOwn?: (result: InstanceResult) => boolean;
  onAccepted(): void;
}

/** One operation, from submission to outcome. Several tasks may follow it, each on its own clock. */
export class Operation {
  private readonly submission: Submission;
  private readonly watch: OperationWatch;
  private readonly progress = sharedPoll((pause) => this.poll(pause));
  private readonly allResults = resultsFrom(() => this.api.allResults(this.id));
  private readonly firstResults = resultsFrom(() => this.api.firstResults(this.id));
  private stopping?: Promise<string | undefined>;

  constructor(
    private readonly api: StackSetApi,
    private readonly plan: OperationPlan,
  ) {
    this.submission = new Submission(api, () => plan.send(), plan.id);
    this.watch = new OperationWatch(api, plan.id, plan.total);
  }

  get id(): string {
    return this.plan.id;
  }

  /** Submits it and follows it to its end. If the run is stopped meanwhile, so is the operation. */
  async run(task: Task, follower: Follower): Promise<Outcome> {
    let listedBy = Infinity;
    const follow = async () => {
      await this.submission.untilAccepted(task);
      follower.onAccepted();
      listedBy = Date.now() + USUAL_LAG_MS;
      return this.untilEnded(task, follower);
    };
    const summary = await undoIfStopped(task, follow, () => (this.stopping ??= this.stop()));
    const { Status: status = "", StatusReason: reason } = summary;
    const results = await this.finalResults(task, summary, listedBy);
    return { id: this.id, createdAt: Number(summary.CreationTimestamp), status, reason, results };
  }

  private untilEnded(task: Task, { doing, isOwn }: Follower): Promise<OperationSummary> {
    if (isOwn && task.timeoutMs) this.watch.closely = true;
    const starting: Pending = { status: `${doing}: starting`, detail: `operation ${this.id}`, queued: Boolean(isOwn) };
    // An operation has hardly ended at the moment when it is accepted, so that poll is made only for many waiters.
    const polls = { next: async (pause?: Pause) => (pause || isOwn ? this.progress.next(pause) : undefined) };
    return waitWithDetail<Progress | undefined, OperationSummary>(task, polls, (progress) => {
      if (!progress) return starting;
      const { summary, pending } = progress;
      if (!isLive(summary)) return { done: summary };
      const status = `${summary.Status === "STOPPING" ? "being stopped" : doing}: ${pending.status}`;
      return { ...pending, status, queued: pending.queued || (isOwn && !this.watch.running.some(isOwn)) };
    });
  }

  private async poll(pause?: Pause): Promise<Progress> {
    const progress = await this.watch.poll(pause);
    if (!progress) throw new Error(`AWS accepted operation ${this.id}, but does not know of it`);
    return progress;
  }

  /** Returns a sentence on what became of the operation, if there was one. */
  private async stop(): Promise<string | undefined> {
    const { api, id } = this;
    if (!(await this.submission.mayBeAccepted())) return undefined;
    await noteLeftLive(api, id);
    if (await api.stopOperation(id)) return `Operation ${id} was stopped; stacks that had started will finish.`;
    if ((await api.describeOperation(id))?.Status !== "QUEUED") return undefined;
    return `AWS refused to stop operation ${id} while it is QUEUED. Stop it in the CloudFormation console once it runs.`;
  }

  /** @param listedBy Until then, no results at all may mean that the list lags, and not that an OU is empty. */
  private async finalResults(task: Task, summary: OperationSummary, listedBy: number): Promise<InstanceResult[]> {
    const { Status, StatusDetails } = summary;
    const failures = StatusDetails?.FailedStackInstancesCount;
    const { resultsWanted } = this.plan;
    const needsAll = Status !== "SUCCEEDED" || failures !== 0 || resultsWanted === "all";
    if (!needsAll && (!resultsWanted || this.watch.results.size > 0)) return [...this.watch.results.values()];
    const leastFailed = failures ?? (Status === "FAILED" ? 1 : 0);
    return readPastLag(
      task,
      needsAll ? this.allResults : this.firstResults,
      (results) =>
        (results.length === 0 && StatusDetails?.TotalStackInstancesCount !== 0 && Date.now() < listedBy) ||
        (needsAll && results.some(isUnfinished)) ||
        results.filter(({ status }) => status === "FAILED").length < leastFailed,
    );
  }
}

function resultsFrom(read: () => Promise<InstanceResult[]>) {
  return sharedPoll(async (pause) => {
    if (pause) await sleep(pause.aloneMs);
    return read();
  });
}
