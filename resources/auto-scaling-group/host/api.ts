// The way to Auto Scaling: the reads that all groups share, and how the service words its refusals.
import { chunk } from "es-toolkit/array/chunk";
import {
  AutoScalingClient,
  DescribeLifecycleHooksCommand,
  paginateDescribeAutoScalingGroups,
  type $Command,
  type AutoScalingClientResolvedConfig,
  type ServiceInputTypes,
  type ServiceOutputTypes,
} from "@aws-sdk/client-auto-scaling";
import { collect, SharedReads, type Api, type WriteOptions } from "../../../provider";
import { isAwsError, OWNER_TAG, perConnection, wasRefused, type Aws } from "../../../provider/aws";
import { tagsOf } from "./description";
import type { Group, GroupRemote } from "./types";

const NAMES_PER_CALL = 100;
export const NEW_ROLE = /Invalid IAM Instance Profile|when attempting to assume role|Unable to publish test message/i;
/** The Date header counts whole seconds and arrives late, so a smaller gap is not the clock's. */
const LEAST_SKEW_MS = 3_000;

type Command<Input extends ServiceInputTypes, Output extends ServiceOutputTypes> = $Command<
  Input,
  Output,
  AutoScalingClientResolvedConfig,
  ServiceInputTypes,
  ServiceOutputTypes
>;

const serviceOf = perConnection((aws) => {
  const client = aws.client("autoscaling", AutoScalingClient);
  const clock = { skewMs: 0 };
  client.middlewareStack.add(
    (next) => async (args) => {
      const result = await next(args);
      const skewMs = Date.parse((result.response as { headers: { date: string } }).headers.date) - Date.now();
      clock.skewMs = Math.abs(skewMs) > LEAST_SKEW_MS ? skewMs : 0;
      return result;
    },
    { step: "deserialize" },
  );

  const describe = (AutoScalingGroupNames?: string[]) =>
    collect(
      paginateDescribeAutoScalingGroups({ client, pageSize: NAMES_PER_CALL }, { AutoScalingGroupNames }),
      (page) => page.AutoScalingGroups,
    );
  const byName = (groups: Group[]) => new Map(groups.map((group) => [group.AutoScalingGroupName ?? "", group]));
  const reads = new SharedReads<Group>({
    fetch: async (names) => byName((await Promise.all(chunk(names, NAMES_PER_CALL).map(describe))).flat()),
    list: async () => byName(await describe()),
  });
  return { client, clock, reads };
});

/** The groups that this package has made, listed once for all the creates of a run. */
const ownedGroups = perConnection((aws) => {
  const request = { Filters: [{ Name: "tag-key", Values: [OWNER_TAG] }], IncludeInstances: false };
  const pages = paginateDescribeAutoScalingGroups({ client: serviceOf(aws).client, pageSize: NAMES_PER_CALL }, request);
  return collect(pages, (page) => page.AutoScalingGroups);
});

/** Auto Scaling has one code for most refusals, so only the message tells them apart. */
export function isRefusal(error: unknown, message: RegExp): boolean {
  return isAwsError(error, "ValidationError") && message.test((error as Error).message);
}

/** For `.catch`: turns the refusals with this message into `undefined`. */
export function ignoringRefusal(message: RegExp): (error: unknown) => undefined {
  return (error) => {
    if (!isRefusal(error, message)) throw error;
    return undefined;
  };
}

/** The calls about one group. */
export class GroupApi implements Api<Group> {
  readonly lagMs = 10_000;
  readonly wasRefused = wasRefused;
  readonly source: Api<Group>["source"];
  readonly client: AutoScalingClient;
  /** Spread into a request, it names the group. */
  readonly id: { AutoScalingGroupName: string };
  private readonly service: ReturnType<typeof serviceOf>;

  constructor(
    readonly aws: Aws,
    private readonly name: string,
  ) {
    this.service = serviceOf(aws);
    this.source = this.service.reads.source(name);
    this.client = this.service.client;
    this.id = { AutoScalingGroupName: name };
  }

  readForRefresh(): Promise<Group | undefined> {
    return this.service.reads.readForRefresh(this.name);
  }

  async details(group: Group, fields: readonly string[]): Promise<Partial<Group>> {
    if (group.Status || !fields.includes("initialLifecycleHooks")) return {};
    return { Hooks: (await this.client.send(new DescribeLifecycleHooksCommand(this.id))).LifecycleHooks };
  }

  async findOwners(): Promise<Map<string, string | undefined>> {
    const groups = (await ownedGroups(this.aws)).filter((group) => !this.isBeingDeleted(group));
    return new Map(groups.map((group) => [group.AutoScalingGroupName ?? "", tagsOf(group)[OWNER_TAG]]));
  }

  noteWrite(): void {
    this.service.reads.noteWrite();
  }

  isBeingDeleted(group: Group): boolean {
    return Boolean(group.Status);
  }

  isBusy(error: Error): boolean {
    const isNameBeingFreed = isAwsError(error, "AlreadyExistsFault") && /pending delete/i.test(error.message);
    return isNameBeingFreed || isAwsError(error, "ResourceContentionFault", "ScalingActivityInProgressFault");
  }

  isNewRole(error: Error): boolean {
    return isAwsError(error, "ServiceLinkedRoleFailure") || isRefusal(error, NEW_ROLE);
  }

  /** A moment of this machine's clock, on AWS's. */
  atAws(time: number): Date {
    return new Date(time + this.service.clock.skewMs);
  }
}

/** Sends a command as one of the remote's writes. */
export function write<Input extends ServiceInputTypes, Output extends ServiceOutputTypes>(
  remote: GroupRemote,
  command: Command<Input, Output>,
  options: WriteOptions<Group, Output> = {},
): Promise<Output | undefined> {
  return remote.write(() => remote.api.client.send(command), options);
}
