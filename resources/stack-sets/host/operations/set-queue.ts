// The queue in which all of a run's work on one stack set waits.
import { Queue, type Batch, type Task } from "../../../../provider";
import type { Aws } from "../../../../provider/aws";
import type { StackSetApi } from "./api";
import { mergingPolicy, type InstanceRequest, type Request } from "./merging";

const queues = new Map<string, Queue<Request>>();

function queueOf({ account, region }: Aws): Queue<Request> {
  return queues.getOrInsertComputed(`${account} ${region}`, () => new Queue(mergingPolicy));
}

const queueKey = ({ name }: StackSetApi) => `stack set ${name}`;

export function inBatch<Result>(
  task: Task,
  request: InstanceRequest,
  work: (batch: Batch<InstanceRequest>) => Promise<Result>,
): Promise<Result> {
  const { api } = request;
  return queueOf(api.aws).run(task, queueKey(api), request, (batch) => work(batch as Batch<InstanceRequest>));
}

export function exclusively<Result>(task: Task, api: StackSetApi, work: () => Promise<Result>): Promise<Result> {
  return queueOf(api.aws).run(task, queueKey(api), {}, work);
}

/** Holds the next batch open while a resource finds out what it will ask for. */
export function whileGathering<Result>(api: StackSetApi, prepare: () => Promise<Result>): Promise<Result> {
  return queueOf(api.aws).expect(queueKey(api), prepare);
}
