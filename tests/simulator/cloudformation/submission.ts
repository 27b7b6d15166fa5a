import { randomUUID } from "node:crypto";
import { AwsError } from "../service";
import type { Definition } from "./definition";
import { token } from "./input";
import { Operation, type Plan } from "./operation";
import type { StackSet } from "./stack-set";
import type { Request } from "./world";

export interface Proposal extends Omit<Plan, "source" | "input"> {
  /** Refused on a busy set even under managed execution. */
  needsIdleSet?: boolean;
  /** Becomes the set's on acceptance. */
  definition?: Definition;
}

/** The steps shared by every call that starts an operation. `propose` validates the request and changes nothing. */
export function submit(request: Request, propose: (set: StackSet) => Proposal): object {
  const { world, input, action } = request;
  const { switches, limits, operationMs } = world.settings;
  const set = world.sets.writable(request);
  const id = token("operationId", input.OperationId) ?? randomUUID();
  const queues = set.definition.managedExecution;

  if (switches.busyCheckedFirst && !queues) requireIdle(set);
  if (set.operations.has(id)) {
    if (switches.requestCheckedBeforeId) propose(set);
    return replay(set, id);
  }
  const { needsIdleSet, definition, ...plan } = propose(set);
  if (switches.raceIsStale && world.timeline.now < set.racesUntil) {
    set.racesUntil = 0;
    throw stale(set);
  }
  if (needsIdleSet || !queues) requireIdle(set);
  if (set.scheduler.live.filter(({ status }) => status === "QUEUED").length >= limits.queuedOperationsPerSet) {
    throw limitExceeded(`${limits.queuedOperationsPerSet} queued operations`);
  }
  if (action === "CreateStackInstances" || action === "UpdateStackSet") requireRoomBesideOtherSets(set);

  if (definition) Object.assign(set, { definition, modified: true });
  set.racesUntil = world.timeline.now + operationMs;
  return { OperationId: new Operation(set, id, { ...plan, source: action, input }).id };
}

export function requireIdle(set: StackSet): void {
  const [blocker] = set.scheduler.live;
  if (!blocker) return;
  const suffix = set.world.settings.switches.busyMessageOmitsId ? "" : `: ${blocker.id}`;
  const message = `Another Operation on StackSet ${set.arn} is in progress${suffix}`;
  throw new AwsError("OperationInProgressException", message, 409);
}

export function limitExceeded(quota: string): AwsError {
  return new AwsError("LimitExceededException", `The limit of ${quota} has been reached`);
}

function replay(set: StackSet, id: string): object {
  const { switches } = set.world.settings;
  if (switches.oldReplayIsStale && set.latestOperation!.id !== id) throw stale(set);
  if (switches.replaySucceeds) return { OperationId: id };
  throw new AwsError("OperationIdAlreadyExistsException", `Operation ${id} already exists on StackSet ${set.id}`, 409);
}

function stale(set: StackSet): AwsError {
  const message = `Another operation has been performed on StackSet ${set.id} since this request was made`;
  return new AwsError("StaleRequestException", message, 409);
}

function requireRoomBesideOtherSets(set: StackSet): void {
  const { sets, settings } = set.world;
  const others = sets.of(set.home).flatMap((other) => (other === set ? [] : other.scheduler.live));
  const stackInstances = others.reduce((sum, operation) => sum + operation.unfinishedStackInstances, 0);
  const limit = settings.limits.stackInstancesUnderOperation;
  if (stackInstances >= limit) throw limitExceeded(`${limit} concurrent stack instance operations`);
}
