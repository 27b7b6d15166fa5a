import { isAwsError } from "../../../provider/host/aws/clients";
import type { BaseContext } from "../../../provider/host/lifecycle";
import type { Batch } from "../../../provider/host/queue";
import type { Task } from "../../../provider/host/task";
import { pauseFor } from "../../../provider/host/wait";
import type { Row, StackSetApi } from "./api";
import type { Scope } from "./cell-reads";
import type { Author, Cell } from "./cells";
import { RolloutHalted } from "./halted-rollout";
import { operationFor } from "./instance-operation";
import { inBatch, type Change, type InstanceRequest } from "./merging";
import type { Outcome } from "./operation";
import { covers, exactly, intoCalls, isPlain, productOf, type Selection, type Target } from "./planner";
import { regionOrderOf } from "./preferences";
import { cellsOnceListed, type Trace } from "./stale-lists";
import { whatNext } from "./verdict";

const ROLE_SPREAD_MS = 120_000;
const ROLE_RETRY_MS = 10_000;

/** An operation ended without doing what was asked. */
export class OperationFailed extends Error {}

interface Attempt {
  outcome: Outcome;
  isOwn?: (row: Row) => boolean;
}

/** Sees one resource's changes through to their end, and remembers what it did. */
export class Deployer {
  readonly operationIds = new Set<string>();
  /** Instances that failed within the user's tolerance. */
  readonly tolerated: Row[] = [];
  /** The instances that operations are known to have reached, and that no listing has confirmed yet. */
  readonly unconfirmed: Trace[] = [];
  private first?: Outcome;
  private roleTroubleSince?: number;

  /** @param author The set deploys only while it holds the queue, so its changes do not queue again. */
  constructor(
    private readonly task: Task & BaseContext,
    private readonly api: StackSetApi,
    private readonly author: Author,
  ) {}

  /** Makes the fewest calls that name the selections, one after another, and stops at the first failure. */
  async deploy(change: Change, selections: readonly Selection[]): Promise<void> {
    for (const selection of intoCalls(selections, regionOrderOf(change.preferences))) {
      const attempt = await this.attempt(change, selection, "");
      if (!attempt) continue;
      await this.conclude(change, attempt, isPlain(selection) ? productOf(selection) : undefined, selection);
    }
  }

  /**
   * Acts on an outcome: carries on, sends what is unfinished again, or throws.
   * @param reached The instances that the operation was for, where that is known without its results.
   */
  async conclude(
    change: Change,
    { outcome, isOwn }: Attempt,
    reached?: readonly Target[],
    selection?: Selection,
  ): Promise<void> {
    this.operationIds.add(outcome.id);
    this.first ??= outcome;
    if (change.verb !== "delete") {
      this.unconfirmed.push({ outcome, targets: reached ?? outcome.rows.filter((row) => isOwn?.(row) ?? true) });
    }
    const mayWaitForRoles = Date.now() - (this.roleTroubleSince ?? Infinity) < ROLE_SPREAD_MS;
    const next = whatNext(outcome, { change, isOwn, mayWaitForRoles });
    if (next.step === "fail") throw new OperationFailed(next.message);
    if (next.step === "done") {
      for (const row of next.tolerated) this.tolerated.push(row);
      return;
    }
    if (next.step === "wait for roles") {
      this.roleTroubleSince ??= Date.now();
      await pauseFor(this.task, ROLE_RETRY_MS, "a role may be too new to use; trying again");
    }
    // Deleting what is gone does nothing, and only the whole selection stops the set targeting an OU.
    const whole = selection && (change.verb === "delete" || next.unfinished.length === 0);
    await this.deploy(change, whole ? [selection] : exactly(next.unfinished, change.verb !== "update"));
  }

  /**
   * The instances, once AWS's list has caught up with the operations.
   * @param deleted Those that should be gone.
   */
  async cellsAfterwards(
    scope: Scope,
    before: readonly Cell[],
    deleted: readonly Cell[] = [],
  ): Promise<readonly Cell[]> {
    const traces = this.unconfirmed.splice(0);
    if (traces.length + deleted.length === 0) return before;
    const expectation = { traces, before, deleted, ours: this.operationIds, since: this.first?.createdAt };
    return cellsOnceListed(this.task, this.api, scope, expectation);
  }

  /** `undefined` if there was nothing to do. */
  private async attempt(change: Change, selection: Selection, lane: string): Promise<Attempt | undefined> {
    const { api, task } = this;
    const managedExecution = (await api.lastDescribed())?.ManagedExecution?.Active ?? false;
    const request: InstanceRequest = { ...change, api, selection, managedExecution, lane };
    let half: string | undefined;
    const follow = async (batch: Batch<InstanceRequest>): Promise<Attempt> => {
      const operation = operationFor(batch, this.author, task.stackOwner);
      const isShared = batch.length > 1;
      if (isShared) half = batch.indexOf(request) < batch.length / 2 ? "a" : "b";
      await operation.untilAccepted(task);
      half = undefined;
      const isOwn = isShared ? (row: Row) => covers(selection, row) !== false : undefined;
      return { outcome: await operation.untilEnded(task, isOwn), isOwn };
    };
    try {
      return await (this.author === "set" ? follow([request]) : inBatch(task, request, follow));
    } catch (error) {
      if (half && couldBeOneMembersFault(error)) return this.attempt(change, selection, lane + half);
      if (change.verb === "delete" && isAwsError(error, "StackInstanceNotFoundException")) return undefined;
      throw error;
    }
  }
}

function couldBeOneMembersFault(error: unknown): boolean {
  const codes = ["ValidationError", "InvalidOperationException", "StackInstanceNotFoundException", "AccessDenied"];
  return error instanceof RolloutHalted || isAwsError(error, ...codes);
}
