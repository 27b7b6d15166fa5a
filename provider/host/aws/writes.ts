import { NEW_ROLE_MS } from "../named/remote";
import type { Task } from "../schedule/task";
import { retry } from "../schedule/wait";

/** How a service words the refusals that pass. */
export interface PassingRefusals {
  /** Another change is ahead. Waited out until the task stalls. */
  isBusy: (error: Error) => boolean;
  /** A role is not usable, perhaps only because it is new. Waited out for `NEW_ROLE_MS`. */
  isNewRole: (error: Error) => boolean;
}

/** Sends a write, and again while the refusal is one that passes. */
export function sendPatiently<Reply>(task: Task, refusals: PassingRefusals, send: () => Promise<Reply>) {
  return retry(task, { when: refusals.isNewRole, forMs: NEW_ROLE_MS }, () =>
    retry(task, { when: refusals.isBusy, queued: true }, send),
  );
}
