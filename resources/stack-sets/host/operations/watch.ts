// Polls running operations, at a cost that does not grow with their size.
import {
  digest,
  wait,
  WaitCutShort,
  type Pause,
  type Pending as Waiting,
  type Source,
  type Task,
} from "../../../../provider";
import { isLive, isUnfinished, type InstanceResult, type OperationSummary, type StackSetApi } from "./api";
import { keyOf } from "./rectangles";

/** AWS has no counts until it has resolved an operation's targets, so their absence says nothing at first. */
const FIRST_RESULTS_MS = 3_000;
const RESULTS_EVERY_MS = 5_000;
const PAGES_PER_POLL = 3;
/** An operation that is QUEUED for less than this is not worth explaining. */
const BRIEFLY_QUEUED_MS = 1_500;

const KINDS = { CREATE: "a create", UPDATE: "an update", DELETE: "a delete", DETECT_DRIFT: "a drift scan" };

export interface Pending extends Waiting {
  /** What is too long for the progress line, such as an operation's id. Only errors show it. */
  detail?: string;
}

/** Waits, and adds the last detail to the error if the wait is cut short. */
export async function waitWithDetail<State, Result>(
  task: Task,
  source: Source<State>,
  check: (state: State) => { done: Result } | Pending,
): Promise<Result> {
  let detail: string | undefined;
  const judge = (state: State) => {
    const result = check(state);
    if ("status" in result) detail = result.detail;
    return result;
  };
  try {
    return await wait<State, Result>(task, { read: source, judge });
  } catch (error) {
    if (error instanceof WaitCutShort && detail) error.message += `\nIt was waiting for ${detail}.`;
    throw error;
  }
}

export interface Progress {
  summary: OperationSummary;
  /** Where it stands, or where the operation ahead of it does. */
  pending: Pending;
}

export class OperationWatch {
  /** The results that polls have read, if any have. For a large operation they trail the truth. */
  readonly results = new Map<string, InstanceResult>();
  running: InstanceResult[] = [];
  /** Read the results at every poll, because a timeout depends on whose instances are running. */
  closely = false;
  private pages?: ReturnType<StackSetApi["results"]>;
  private seenAll = false;
  private firstPollAt?: number;
  private nextResultsAt?: number;
  private ahead?: Blocker;

  /** @param total How many instances it has, if that is known. */
  constructor(
    private readonly api: StackSetApi,
    readonly id: string,
    private readonly total?: number,
  ) {}

  async poll(pause?: Pause): Promise<Progress | undefined> {
    const summary = await this.api.operations.read(this.id, pause);
    if (!summary) return undefined;
    this.firstPollAt ??= Date.now();
    if (summary.Status === "QUEUED") return { summary, pending: await this.queued(Date.now() - this.firstPollAt) };
    const reported = this.reportedProgress(summary);
    const isDue = !reported && Date.now() >= (this.nextResultsAt ?? this.firstPollAt + FIRST_RESULTS_MS);
    if (isLive(summary) && this.total !== 1 && (isDue || this.closely)) {
      await this.readResults();
      this.nextResultsAt = Date.now() + RESULTS_EVERY_MS;
    }
    return { summary, pending: { ...(reported ?? this.countedProgress()), detail: `operation ${this.id}` } };
  }

  private async queued(forMs: number): Promise<Pending> {
    const ahead = (this.ahead ??= new Blocker(this.api));
    const blocker = forMs >= BRIEFLY_QUEUED_MS && (await ahead.find()) ? await ahead.poll() : undefined;
    const detail = `operation ${this.id}${blocker ? `, behind ${blocker.detail}` : ""}`;
    return { status: `queued ${blocker?.status ?? "at AWS"}`, detail, progress: blocker?.progress ?? 0, queued: true };
  }

  /** From the operation's own counts. Not every partition is known to give them. */
  private reportedProgress({ StatusDetails: details }: OperationSummary): Pending | undefined {
    const { RoleProvisioning: roles, StackInstancesDeployment: stacks } = details?.Stages ?? {};
    const [done, total] = [stacks?.CompletedStackInstancesCount, details?.TotalStackInstancesCount];
    const status =
      roles?.Status === "IN_PROGRESS"
        ? `${roles.CompletedAccountsCount ?? 0}/${details?.TotalAccountsCount ?? "?"} roles`
        : done !== undefined && total !== undefined && `${done}/${total} stacks`;
    return status ? { status, progress: `${this.id} ${status}` } : undefined;
  }

  /** From the results: in words, and as something that changes whenever any instance starts or ends. */
  private countedProgress(): Pending {
    let done = 0;
    for (const result of this.results.values()) if (!isUnfinished(result)) done++;
    const total = this.total ?? `${this.results.size}${this.seenAll ? "" : "+"}`;
    const status = this.total || this.results.size ? `${done}/${total} stacks` : "starting";
    return { status, progress: `${this.id} ${done} ${digest(this.running.map(keyOf))}` };
  }

  /** Carries on through the results by a few pages. Those of a small operation all fit in one. */
  private async readResults(): Promise<void> {
    const fromTheStart = !this.pages;
    this.pages ??= this.api.results(this.id);
    for (let count = 0; this.pages && count < PAGES_PER_POLL; count++) {
      const page = await this.pages.next();
      if (page.done || page.value.last) [this.pages, this.seenAll] = [undefined, true];
      if (!page.done) this.note(page.value.results);
    }
    if (fromTheStart && !this.pages) {
      this.running = [...this.results.values()].filter(({ status }) => status === "RUNNING");
      return;
    }
    // AWS runs at most a page of instances at once, so one that has left that page has ended.
    const running = await this.api.firstResults(this.id, "RUNNING");
    this.note(this.running.map((result) => ({ ...result, status: "ENDED" })));
    this.note((this.running = running));
  }

  private note(results: InstanceResult[]): void {
    for (const result of results) this.results.set(keyOf(result), result);
  }
}

/** Follows whichever operation is keeping a set busy. */
export class Blocker {
  private watch?: OperationWatch;

  constructor(private readonly api: StackSetApi) {}

  follow(id: string): void {
    this.watch = new OperationWatch(this.api, id);
  }

  /** Finds one to follow, if none is being followed, and says whether there is one. */
  async find(): Promise<boolean> {
    if (!this.watch) {
      const id = (await this.api.liveOperations()).find(({ Status }) => Status !== "QUEUED")?.OperationId;
      if (id) this.follow(id);
    }
    return this.watch !== undefined;
  }

  /** `undefined` once it has ended. */
  async poll(pause?: Pause): Promise<Pending | undefined> {
    const progress = await this.watch?.poll(pause);
    if (!progress || !isLive(progress.summary)) return (this.watch = undefined);
    const { summary, pending } = progress;
    const kind = (summary.Action && KINDS[summary.Action]) ?? "an operation";
    return { ...pending, status: `behind ${kind}: ${pending.status}`, queued: true };
  }
}
