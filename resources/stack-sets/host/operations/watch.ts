// Looks at running operations, at a cost that does not grow with their size.
import { digest, type Pause, type Pending } from "../../../../provider";
import { isLive, type OperationSummary, type Row, type StackSetApi } from "./api";
import { keyOf } from "./rectangles";

const FIRST_DETAIL_MS = 1_000;
const DETAIL_EVERY_MS = 5_000;
const PAGES_PER_LOOK = 3;
/** An operation that is QUEUED for less than this is not worth explaining. */
const BRIEFLY_QUEUED_MS = 1_500;

export const isUnfinished = ({ status }: Row) => status === "PENDING" || status === "RUNNING";

export interface View {
  summary: OperationSummary;
  /** Where it stands, or where the operation ahead of it does. */
  pending: Pending;
}

export class OperationWatch {
  /** Every result seen so far. For a large operation they trail the truth. */
  readonly rows = new Map<string, Row>();
  running: Row[] = [];
  /** Read the results at every look, because a timeout depends on whose instances are running. */
  closely = false;
  private pages?: ReturnType<StackSetApi["results"]>;
  private seenAll = false;
  private firstLookAt?: number;
  private nextDetailAt?: number;
  private ahead?: Blocker;

  /** @param total How many instances it has, if that is known. */
  constructor(
    private readonly api: StackSetApi,
    readonly id: string,
    private readonly total?: number,
  ) {}

  async look(pause?: Pause): Promise<View | undefined> {
    const summary = await this.api.operations.read(this.id, pause);
    if (!summary) return undefined;
    this.firstLookAt ??= Date.now();
    if (summary.Status === "QUEUED") return { summary, pending: await this.queued(Date.now() - this.firstLookAt) };
    const isDue = this.closely || Date.now() >= (this.nextDetailAt ?? this.firstLookAt + FIRST_DETAIL_MS);
    if (isLive(summary) && this.total !== 1 && isDue) {
      await this.readResults();
      this.nextDetailAt = Date.now() + DETAIL_EVERY_MS;
    }
    return { summary, pending: this.progress() };
  }

  private async queued(forMs: number): Promise<Pending> {
    const ahead = (this.ahead ??= new Blocker(this.api));
    const blocker = forMs >= BRIEFLY_QUEUED_MS && (await ahead.find()) ? await ahead.look() : undefined;
    return {
      status: `queued at AWS${blocker ? `, ${blocker.status}` : ""}`,
      progress: blocker?.progress ?? 0,
      queued: true,
    };
  }

  /** In words, and as something that changes whenever any instance starts or ends. */
  private progress(): Pending {
    let done = 0;
    for (const row of this.rows.values()) if (!isUnfinished(row)) done++;
    const total = this.total ?? `${this.seenAll ? "" : "at least "}${this.rows.size}`;
    const status = this.total || this.rows.size ? `${done} of ${total} instances done` : "starting";
    return { status, progress: `${this.id} ${done} ${digest(this.running.map(keyOf))}` };
  }

  /** Carries on through the results by a few pages. Those of a small operation all fit in one. */
  private async readResults(): Promise<void> {
    const fromTheStart = !this.pages;
    this.pages ??= this.api.results(this.id);
    for (let count = 0; this.pages && count < PAGES_PER_LOOK; count++) {
      const page = await this.pages.next();
      if (page.done || page.value.last) [this.pages, this.seenAll] = [undefined, true];
      if (!page.done) this.note(page.value.rows);
    }
    if (fromTheStart && !this.pages) {
      this.running = [...this.rows.values()].filter(({ status }) => status === "RUNNING");
      return;
    }
    // AWS runs at most a page of instances at once, so one that has left that page has ended.
    const running = await this.api.firstResults(this.id, "RUNNING");
    this.note(this.running.map((row) => ({ ...row, status: "ENDED" })));
    this.note((this.running = running));
  }

  private note(rows: Row[]): void {
    for (const row of rows) this.rows.set(keyOf(row), row);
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
  async look(pause?: Pause): Promise<Pending | undefined> {
    const view = await this.watch?.look(pause);
    if (!view || !isLive(view.summary)) return (this.watch = undefined);
    const { summary, pending } = view;
    const status = `waiting for ${summary.Action} operation ${summary.OperationId} (${pending.status})`;
    return { ...pending, status, queued: true };
  }
}
