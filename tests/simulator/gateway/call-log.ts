import type { Call } from "../service";
import type { Fault } from "./faults";

export interface LoggedCall extends Call {
  /** The signing name. */
  service: string;
  accessKeyId: string;
  time: number;
  /** The HTTP status; 0 when no reply was sent. */
  status: number;
  /** The error code, if the call was refused. */
  error?: string;
  fault?: Fault;
  /** Whether the service accepted the call, whatever became of the reply. */
  applied: boolean;
}

/** An action's name, or a predicate. */
export type CallFilter = string | ((call: LoggedCall) => boolean);

export function matches(call: LoggedCall, filter: CallFilter): boolean {
  return typeof filter === "string" ? call.action === filter : filter(call);
}

export function isWrite(call: LoggedCall): boolean {
  return call.service !== "sts" && !/^(Describe|List|Get|Head)/.test(call.action);
}
