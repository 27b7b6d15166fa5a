import { pauseFor, type BaseContext, type Batch, type Task } from "../../../../provider";
import { isAwsError, NEW_ROLE_MS } from "../../../../provider/aws";
import type { Row, StackSetApi } from "./api";
import type { Scope } from "./instance-reads";
import type { StackInstance } from "./stack-instance";
import { RolloutHalted } from "./halted-rollout";
import { operationFor } from "./instance-operation";
import type { Change, InstanceRequest } from "./merging";
import type { Outcome } from "./operation";
import { newOperationId, type Author } from "./operation-ids";
import {
  covers,
  exactly,
  inDistinctRegions,
  intoCalls,
  isPlain,
  productOf,
  type Selection,
  type Target,
} from "./rectangles";
import { forRetry, isParallel, regionOrderOf } from "./preferences";
import { withoutOverrides } from "./reasons";
import { inBatch } from "./set-queue";
import { instancesOnceListed, type Trace } from "./stale-lists";
import { whatNext } from "./verdict";

const ROLE_RETRY_MS = 10_000;

/** An operation ended without doing what was asked. */
export class OperationFailed extends Error {}

interface Attempt {
  outcome: Outcome;
  isOwn?: (row: Row) => boolean;
  selection?: Selection;
  /** The instances that the operation was for, where no selection says. */
  reached?: readonly Target[];
}

/** When a role first failed a deployment. Its calls and their retries share one wait. */
interface RoleTrouble {
  since?: number;
}

/** Sees one resource's changes through to their end, and remembers what it did. */
export class Deployer {
  readonly operationIds = new Set<string>();
  /** Instances that failed within the user's tolerance. */
  readonly tolerated: Row[] = [];
  /** The instances that operations are known to have reached, and that no listing has confirmed yet. */
  readonly unconfirmed: Trace[] = [];
  private first?: Outcome;

  /** @param author The set deploys only while it holds the queue, so its changes do not queue again. */
  constructor(
    private readonly task: Task & BaseContext,
    private readonly api: StackSetApi,
    private readonly author: Author,
    private readonly idSuffix = "",
  ) {}

  newOperationId(): string {
    return newOperationId(this.author, this.task.stackOwner) + this.idSuffix;
  }

  /** Makes the fewest calls that name the selections, and starts no more after a failure. */
  async deploy(
    change: Change,
    selections: readonly Selection[],
    task = this.task,
    roleTrouble: RoleTrouble = {},
  ): Promise<void> {
    const calls = intoCalls(selections, regionOrderOf(change.preferences));
    const mayOverlap = calls.length > 1 && isParallel(change.preferences) && (await this.api.queuesOperations());
    for (const round of mayOverlap ? inDistinctRegions(calls) : calls.map((call) => [call])) {
      await sideBySide(task, round, async (selection, strand) => {
        const attempt = await this.attempt(strand, change, selection, "");
        if (attempt) await this.conclude(change, { ...attempt, selection }, strand, roleTrouble);
      });
    }
  }

  /** Acts on an outcome: carries on, sends what is unfinished again, or throws. */
  async conclude(
    change: Change,
    { outcome, isOwn, selection, reached }: Attempt,
    task = this.task,
    roleTrouble: RoleTrouble = {},
  ): Promise<void> {
    this.first ??= outcome;
    if (change.verb !== "delete") {
      const known = reached ?? (selection && isPlain(selection) ? productOf(selection) : undefined);
      this.unconfirmed.push({ outcome, targets: known ?? outcome.rows.filter((row) => isOwn?.(row) ?? true) });
    }
    const rows = this.author === "set" ? await withoutOverrides(this.api, outcome.rows) : outcome.rows;
    const mayWaitForRoles = Date.now() - (roleTrouble.since ?? Infinity) < NEW_ROLE_MS;
    const next = whatNext({ ...outcome, rows }, { change, isOwn, mayWaitForRoles });
    if (next.step === "fail") throw new OperationFailed(next.message);
    if (next.step === "done") {
      for (const row of next.tolerated) this.tolerated.push(row);
      return;
    }
    if (next.step === "wait for roles") {
      roleTrouble.since ??= Date.now();
      await pauseFor(task, ROLE_RETRY_MS, "a role may be too new to use; trying again");
    }
    const { failed, cancelled } = next;
    // Deleting what is gone does nothing, and only the whole selection stops the set targeting an OU.
    if (selection && (change.verb === "delete" || failed.length + cancelled.length === 0)) {
      return this.deploy(change, [selection], task, roleTrouble);
    }
    const again = outcome.status === "SUCCEEDED" ? { ...change, preferences: forRetry(change.preferences) } : change;
    // Sent together, each retry would carry an update to a few more accounts before failing again.
    for (const targets of change.verb === "update" ? [failed, cancelled] : [[...failed, ...cancelled]]) {
      await this.deploy(again, exactly(targets, change.verb !== "update"), task, roleTrouble);
    }
  }

  /**
   * The instances, once AWS's list has caught up with the operations.
   * @param deleted Those that should be gone.
   */
  async instancesAfterwards(
    scope: Scope,
    before: readonly StackInstance[],
    deleted: readonly StackInstance[] = [],
  ): Promise<readonly StackInstance[]> {
    const traces = this.unconfirmed.splice(0);
    if (traces.length + deleted.length === 0) return before;
    const expectation = { traces, before, deleted, ours: this.operationIds, since: this.first?.createdAt };
    return instancesOnceListed(this.task, this.api, scope, expectation);
  }

  /** `undefined` if there was nothing to do. */
  private async attempt(
    task: Task & BaseContext,
    change: Change,
    selection: Selection,
    lane: string,
  ): Promise<Attempt | undefined> {
    const { api } = this;
    const managedExecution = await api.queuesOperations();
    const request: InstanceRequest = { ...change, api, selection, managedExecution, lane };
    let half: string | undefined;
    const follow = async (batch: Batch<InstanceRequest>): Promise<Attempt> => {
      const operation = operationFor(batch, () => this.newOperationId());
      const isShared = batch.length > 1;
      if (isShared) half = batch.indexOf(request) < batch.length / 2 ? "a" : "b";
      await operation.untilAccepted(task);
      half = undefined;
      this.operationIds.add(operation.id);
      const isOwn = isShared ? (row: Row) => covers(selection, row) !== false : undefined;
      return { outcome: await operation.untilEnded(task, isOwn), isOwn };
    };
    try {
      return await (this.author === "set" ? follow([request]) : inBatch(task, request, follow));
    } catch (error) {
      if (half && couldBeOneMembersFault(error)) return this.attempt(task, change, selection, lane + half);
      if (change.verb === "delete" && isAwsError(error, "StackInstanceNotFoundException")) return undefined;
      throw error;
    }
  }
}

/** Runs parts of a task at once, each on its own clock, so that time is not counted once for each. */
async function sideBySide<Item, Whole extends Task>(
  task: Whole,
  items: readonly Item[],
  work: (item: Item, strand: Whole) => Promise<void>,
): Promise<void> {
  const strands = items.map((item) => ({
    item,
    strand: items.length > 1 ? { ...task, clock: { ...task.clock } } : task,
  }));
  const ends = await Promise.allSettled(strands.map(({ item, strand }) => work(item, strand)));
  task.clock.workedMs = Math.max(...strands.map(({ strand }) => strand.clock.workedMs));
  task.clock.movedAt = Math.max(...strands.map(({ strand }) => strand.clock.movedAt));
  const errors = ends.flatMap((end) => (end.status === "rejected" ? [end.reason as Error] : []));
  if (errors.length > 1 && errors.every((error) => error instanceof OperationFailed)) {
    throw new OperationFailed(errors.map(({ message }) => message).join("\n"));
  }
  if (errors[0]) throw errors[0];
}

function couldBeOneMembersFault(error: unknown): boolean {
  const codes = ["ValidationError", "InvalidOperationException", "StackInstanceNotFoundException", "AccessDenied"];
  return error instanceof RolloutHalted || isAwsError(error, ...codes);
}
