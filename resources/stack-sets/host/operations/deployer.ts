import { NEW_ROLE_MS, pauseFor, Stopped, type BaseContext, type Batch, type Task } from "../../../../provider";
import { isAwsError } from "../../../../provider/aws";
import type { InstanceResult, StackSetApi } from "./api";
import { RolloutHalted } from "./halted-rollout";
import { DOING, operationFor } from "./instance-operation";
import type { Scope } from "./instance-reads";
import { instancesOnceListed, type Reached } from "./lagging-lists";
import type { InstanceChange, InstanceRequest } from "./merging";
import type { Follower, Operation, Outcome } from "./operation";
import { newOperationId, type Author, type Mark } from "./operation-ids";
import { whatNext } from "./outcome";
import { forPartOf, isParallel, regionOrderOf, toleratingAll } from "./preferences";
import { covers, exactly, inDistinctRegions, intoCalls, isPlain, keyOf, productOf } from "./rectangles";
import type { Selection, Target } from "./rectangles";
import { inBatch } from "./set-queue";
import { holdsUpChange, isTolerated, type StackInstance } from "./stack-instance";
import { counted, named, withReasons } from "./wording";
import { rootCauses } from "./root-causes";

const ROLE_RETRY_MS = 10_000;

/** An operation ended without doing what was asked. */
export class OperationFailed extends Error {}

/** One operation that was made for a change. */
export interface Attempt {
  outcome: Outcome;
  isOwn?: Follower["isOwn"];
  selection?: Selection;
  /** The instances that the operation was for, where no selection says. */
  targets?: readonly Target[];
}

/** When a role first failed a deployment. Its calls and their retries share one wait. */
interface RoleTrouble {
  since?: number;
}

type DeployerTask = Task & BaseContext;

/** Sees one resource's changes through to their end, and remembers what it did. */
export class Deployer {
  /** The operations that AWS has accepted. */
  readonly operationIds = new Set<string>();
  /** The instances that operations are known to have reached, and that no listing has confirmed yet. */
  readonly reached: Reached[] = [];
  /** The instances that failed within the user's tolerance, by `keyOf`. */
  private readonly tolerated = new Set<string>();
  private firstCreatedAt?: number;
  private isRetrying = false;

  constructor(
    protected readonly task: DeployerTask,
    protected readonly api: StackSetApi,
    private readonly author: Author,
    private readonly memberRoleName?: string,
  ) {}

  /** Makes the fewest calls that name the selections, and starts no more after a failure. */
  async deploy(
    change: InstanceChange,
    selections: readonly Selection[],
    task = this.task,
    roleTrouble: RoleTrouble = {},
  ): Promise<void> {
    const calls = intoCalls(selections, regionOrderOf(change.preferences));
    const mayOverlap = calls.length > 1 && isParallel(change.preferences) && (await this.mayOverlap());
    for (const round of mayOverlap ? inDistinctRegions(calls) : calls.map((call) => [call])) {
      await sideBySide(task, round, async (selection, part) => {
        const attempt = await this.attempt(part, change, selection);
        if (attempt) await this.conclude(change, { ...attempt, selection }, part, roleTrouble);
      });
    }
  }

  /**
   * Tries again, alone, those of the instances that failed, so that a change which still fails spreads no further.
   * A failure that a tolerance once let pass halts nothing.
   * @param accountCount How many accounts the whole change is for, of which a tolerance may be a share.
   */
  async retryFailed(change: InstanceChange, instances: readonly StackInstance[], accountCount: number): Promise<void> {
    const { verb, preferences } = change;
    const [failed, tolerated] = [instances.filter(holdsUpChange), instances.filter(isTolerated)];
    this.isRetrying = true;
    await this.deploy({ ...change, preferences: forPartOf(preferences, accountCount) }, selecting(verb, failed));
    this.isRetrying = false;
    const lenient = toleratingAll(preferences, tolerated.length);
    await this.deploy({ ...change, preferences: lenient }, selecting(verb, tolerated));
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
    const reached = this.reached.splice(0);
    if (reached.length + deleted.length === 0) return before;
    const expectation = { reached, before, deleted, ours: this.operationIds, since: this.firstCreatedAt };
    return instancesOnceListed(this.task, this.api, scope, expectation);
  }

  /**
   * The last step of a create or update, once state is safe. An operation can succeed although an instance did not:
   * that fails the resource, unless the user's tolerance let it pass.
   */
  report(notDone: readonly StackInstance[], suspended: readonly StackInstance[]): void {
    const { task } = this;
    if (suspended.length > 0) task.warn(`AWS skips ${named(suspended)}, because the account is suspended.`);
    this.requireTolerated(notDone);
    if (notDone.length === 0) return;
    const message = `${counted(notDone.length)} failed within the tolerance:${withReasons(notDone)}The next pulumi up tries again.`;
    if (task.preferences.failOnToleratedFailures) throw new Error(`${message} (failOnToleratedFailures is set.)`);
    task.warn(message);
  }

  /** Throws unless the user's tolerance let each of these failures pass. */
  private requireTolerated(notDone: readonly StackInstance[]): void {
    const failed = notDone.filter((instance) => !this.tolerated.has(keyOf(instance)));
    if (failed.length > 0) {
      throw new Error(`${counted(failed.length)} failed:${withReasons(failed)}Fix that and run again.`);
    }
  }

  protected newOperationId(marks: readonly Mark[]): string {
    return newOperationId(this.author, this.task.stackOwner, this.isRetrying ? [...marks, "retry"] : marks);
  }

  /** Whether calls for different regions can run side by side. */
  protected mayOverlap(): Promise<boolean> {
    return this.api.queuesOperations();
  }

  /** Submits an operation, records its id, and follows it. */
  protected follow(task: Task, operation: Operation, follower: Follower): Promise<Outcome> {
    const onAccepted = () => {
      this.operationIds.add(operation.id);
      follower.onAccepted();
    };
    return operation.run(task, { ...follower, onAccepted });
  }

  /** Makes one call in its turn, merged with others where it can be. `undefined` if there was nothing to do. */
  protected async attempt(
    task: DeployerTask,
    change: InstanceChange,
    selection: Selection,
    splitKey = "",
  ): Promise<Attempt | undefined> {
    const { api } = this;
    const managedExecution = await api.queuesOperations();
    const request: InstanceRequest = { ...change, api, selection, managedExecution, splitKey };
    let half: string | undefined;
    const work = async (batch: Batch<InstanceRequest>): Promise<Attempt> => {
      const operation = operationFor(batch, (marks) => this.newOperationId(marks));
      const isMerged = batch.length > 1;
      if (isMerged) half = batch.indexOf(request) < batch.length / 2 ? "a" : "b";
      const isOwn = isMerged ? (result: InstanceResult) => covers(selection, result) !== false : undefined;
      const follower = { doing: change.label ?? DOING[change.verb], isOwn, onAccepted: () => (half = undefined) };
      return { outcome: await this.follow(task, operation, follower), isOwn };
    };
    try {
      return await inBatch(task, request, work);
    } catch (error) {
      if (half && couldBeOneMembersFault(error)) return this.attempt(task, change, selection, splitKey + half);
      if (change.verb === "delete" && isAwsError(error, "StackInstanceNotFoundException")) return undefined;
      throw error;
    }
  }

  /** Acts on an outcome: carries on, sends what is unfinished again, or throws. */
  protected async conclude(
    change: InstanceChange,
    { outcome, isOwn, selection, targets }: Attempt,
    task = this.task,
    roleTrouble: RoleTrouble = {},
  ): Promise<void> {
    const { verb, preferences } = change;
    this.firstCreatedAt ??= outcome.createdAt;
    if (verb !== "delete") {
      const known = targets ?? (selection && isPlain(selection) ? productOf(selection) : undefined);
      const own = known ?? outcome.results.filter((result) => isOwn?.(result) ?? true);
      this.reached.push({ operation: outcome, targets: own });
    }
    const mayWaitForRoles = Date.now() - (roleTrouble.since ?? Infinity) < NEW_ROLE_MS;
    const next = whatNext(outcome, { change, isOwn, mayWaitForRoles });
    if (next.step === "fail") {
      const failed = outcome.results.filter((result) => result.status === "FAILED" && (isOwn?.(result) ?? true));
      throw new OperationFailed(next.message + (await rootCauses(this.api, this.memberRoleName, failed)));
    }
    if (next.step === "done") {
      for (const result of next.tolerated) this.tolerated.add(keyOf(result));
      return;
    }
    if (next.step === "wait for roles") {
      roleTrouble.since ??= Date.now();
      await pauseFor(task, ROLE_RETRY_MS, "a role may be too new; trying again");
    }
    const { failed, cancelled } = next;
    // Deleting what is gone does nothing, and only the whole selection stops the set targeting an OU.
    if (selection && (verb === "delete" || failed.length + cancelled.length === 0)) {
      return this.deploy(change, [selection], task, roleTrouble);
    }
    const accountCount = new Set(outcome.results.map(({ account }) => account)).size;
    const again = { ...change, preferences: forPartOf(preferences, accountCount) };
    // Sent together, each retry would carry an update to a few more accounts before failing again.
    for (const some of verb === "update" ? [failed, cancelled] : [[...failed, ...cancelled]]) {
      await this.deploy(again, selecting(verb, some), task, roleTrouble);
    }
  }
}

/** A service-managed set creates and deletes only through OUs. */
function selecting(verb: InstanceChange["verb"], targets: readonly Target[]): Selection[] {
  return exactly(targets, verb !== "update");
}

/** Runs parts of a task at once, each on its own clock, so that time is not counted once for each. */
async function sideBySide<Item, Whole extends Task>(
  task: Whole,
  items: readonly Item[],
  work: (item: Item, part: Whole) => Promise<void>,
): Promise<void> {
  const parts = items.map((item) => ({ item, part: items.length > 1 ? { ...task, clock: { ...task.clock } } : task }));
  const ends = await Promise.allSettled(parts.map(({ item, part }) => work(item, part)));
  task.clock.workedMs = Math.max(...parts.map(({ part }) => part.clock.workedMs));
  task.clock.movedAt = Math.max(...parts.map(({ part }) => part.clock.movedAt));
  const errors = ends.flatMap((end) => (end.status === "rejected" ? [end.reason as Error] : []));
  const [first] = errors;
  if (!first) return;
  if (first instanceof Stopped) {
    const undone = errors.flatMap((error) => (error instanceof Stopped ? error.undone : []));
    throw new Stopped(first.status, undone);
  }
  if (!errors.every((error) => error instanceof OperationFailed)) throw first;
  throw new OperationFailed(errors.map(({ message }) => message).join("\n"));
}

function couldBeOneMembersFault(error: unknown): boolean {
  const codes = ["ValidationError", "InvalidOperationException", "StackInstanceNotFoundException", "AccessDenied"];
  return error instanceof RolloutHalted || isAwsError(error, ...codes);
}
