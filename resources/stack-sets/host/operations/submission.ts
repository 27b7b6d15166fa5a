import {
  messageOf,
  refuseWriteIfStopped,
  sleep,
  type Pause,
  type Source,
  type Task,
  withoutFullStop,
} from "../../../../provider";
import { isAwsError, wasRefused, wasResent } from "../../../../provider/aws";
import type { StackSetApi } from "./api";
import { Blocker, waitWithDetail, type Pending } from "./watch";

/** Keeps runs that waited for the same operation from colliding again. */
const JITTER_MS = 200;

/** The quotas on work under way, which waiting clears. Only the first wording has been reported from AWS. */
const PASSING_QUOTA = /operations cannot involve more than|concurren|queued|in progress/i;

interface Rejected {
  rejection: unknown;
}

/** Lets the tasks of one batch, which poll at the same times, share each poll. */
export function sharedPoll<State>(poll: (pause?: Pause) => Promise<State>): Source<State> {
  let polling: Promise<State> | undefined;
  return { next: (pause) => (polling ??= poll(pause).finally(() => (polling = undefined))) };
}

/** A write that a busy set refuses. It is sent again as soon as whatever blocks it has ended. */
export class Submission {
  private readonly blocker: Blocker;
  private readonly source = sharedPoll((pause) => this.poll(pause));
  private blocked = false;
  private accepted = false;
  private lastSend?: Promise<unknown>;

  /** @param operationId The id that `send` gives its operation, if it starts one. */
  constructor(
    private readonly api: StackSetApi,
    private readonly send: () => Promise<unknown>,
    private readonly operationId?: string,
  ) {
    this.blocker = new Blocker(api);
  }

  untilAccepted(task: Task): Promise<void> {
    return waitWithDetail(task, this.source, (pending) => {
      // Thrown by the read, it would pass for having lost sight of the work.
      if (pending && "rejection" in pending) throw pending.rejection;
      return pending ?? { done: undefined };
    });
  }

  /** Waits for the answer to a request that is on its way. Only a refusal proves that AWS does not have it. */
  async mayBeAccepted(): Promise<boolean> {
    const orRefused = (error: unknown) => !wasRefused(error);
    return this.accepted || ((await this.lastSend?.then(() => true, orRefused)) ?? false);
  }

  private async poll(pause?: Pause): Promise<Pending | Rejected | undefined> {
    if (this.accepted) return undefined;
    if (this.blocked) {
      const pending = await this.blocker.poll(pause);
      if (pending) return pending;
      await sleep(Math.random() * JITTER_MS);
    } else if (pause) await sleep(pause.aloneMs);

    refuseWriteIfStopped();
    try {
      await (this.lastSend = this.send());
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
    const waitingFor = this.blocked ? await this.blocker.poll() : undefined;
    if (waitingFor) return waitingFor;

    const isPassingQuota = isAwsError(error, "LimitExceededException") && PASSING_QUOTA.test(message);
    if (!this.blocked && !isBusy && !isPassingQuota && !isAwsError(error, "StaleRequestException"))
      return { rejection: error };
    this.blocked = false;
    const status = isPassingQuota ? "waiting for room under AWS's quota" : "behind another operation on the set";
    return {
      status,
      detail: `AWS to take the call, which it refused with: ${withoutFullStop(message)}`,
      queued: true,
      progress: 0,
      withinMs: isPassingQuota ? undefined : 1_000,
    };
  }
}
