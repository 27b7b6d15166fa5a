import { messageOf, sleep, wait, type Pause, type Pending, type Source, type Task } from "../../../../provider";
import { isAwsError, wasResent } from "../../../../provider/aws";
import type { StackSetApi } from "./api";
import { Blocker } from "./watch";

/** Keeps runs that waited for the same operation from colliding again. */
const JITTER_MS = 200;

interface Rejected {
  rejection: unknown;
}

/** Lets the tasks of one batch, which look in step, share each look. */
export function inStep<State>(look: (pause?: Pause) => Promise<State>): Source<State> {
  let looking: Promise<State> | undefined;
  return { next: (pause) => (looking ??= look(pause).finally(() => (looking = undefined))) };
}

/** A write that a busy set refuses. It is sent again as soon as whatever blocks it has ended. */
export class Submission {
  private readonly blocker: Blocker;
  private readonly source = inStep((pause) => this.look(pause));
  private blocked = false;
  private accepted = false;

  /** @param operationId The id that `send` gives its operation, if it starts one. */
  constructor(
    private readonly api: StackSetApi,
    private readonly send: () => Promise<unknown>,
    private readonly operationId?: string,
  ) {
    this.blocker = new Blocker(api);
  }

  untilAccepted(task: Task): Promise<void> {
    return wait(task, {
      read: this.source,
      judge(pending) {
        // Thrown by the read, it would pass for having lost sight of the work.
        if (pending && "rejection" in pending) throw pending.rejection;
        return pending ?? { done: undefined };
      },
    });
  }

  private async look(pause?: Pause): Promise<Pending | Rejected | undefined> {
    if (this.accepted) return undefined;
    if (this.blocked) {
      const pending = await this.blocker.look(pause);
      if (pending) return pending;
      await sleep(Math.random() * JITTER_MS);
    } else if (pause) await sleep(pause.aloneMs);

    try {
      await this.send();
    } catch (error) {
      if (!(await this.tookEffect(error))) return this.refused(error);
    }
    this.accepted = true;
    return undefined;
  }

  /** AWS has several answers to a request that it has already accepted, so only the operation itself can tell. */
  private async tookEffect(error: unknown): Promise<boolean> {
    const ambiguous = wasResent(error) || isAwsError(error, "OperationIdAlreadyExistsException");
    return ambiguous && this.operationId !== undefined && !!(await this.api.describeOperation(this.operationId));
  }

  private async refused(error: unknown): Promise<Pending | Rejected> {
    const message = messageOf(error);
    const isBusy = isAwsError(error, "OperationInProgressException");
    const namedId = isBusy ? /in progress: ([a-zA-Z0-9-]+)\.?$/.exec(message)?.[1] : undefined;
    if (namedId) this.blocker.follow(namedId);
    // Switching managed execution on a busy set may be refused as invalid.
    this.blocked = (isBusy || isAwsError(error, "InvalidOperationException")) && (await this.blocker.find());
    const waitingFor = this.blocked ? await this.blocker.look() : undefined;
    if (waitingFor) return waitingFor;

    const isPassingQuota = isAwsError(error, "LimitExceededException") && /concurren|queued|in progress/i.test(message);
    if (!this.blocked && !isBusy && !isPassingQuota && !isAwsError(error, "StaleRequestException"))
      return { rejection: error };
    this.blocked = false;
    const status = isPassingQuota ? `waiting for room: ${message}` : "waiting for another operation on the set";
    return { status, queued: true, progress: 0, withinMs: isPassingQuota ? undefined : 1_000 };
  }
}
