// The way to Auto Scaling: reads that all groups share, and writes that outlast passing refusals.
import {
  AutoScalingClient,
  DescribeLifecycleHooksCommand,
  paginateDescribeAutoScalingGroups,
  type $Command,
  type AutoScalingClientResolvedConfig,
  type ServiceInputTypes,
  type ServiceOutputTypes,
} from "@aws-sdk/client-auto-scaling";
import { chunks, collect, SharedReads, wait, type Verdict } from "../../../provider";
import {
  isAwsError,
  OWNER_TAG,
  perConnection,
  sendPatiently,
  wasRefused,
  type PassingRefusals,
} from "../../../provider/aws";
import type { Group } from "./members";
import type { Inputs } from "./schema";
import type { GroupContext } from "./state";

const NAMES_PER_CALL = 100;
/** For this long after a write, a describe that does not show it is taken to be behind. */
export const STALE_READ_MS = 10_000;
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
    fetch: async (names) => byName((await Promise.all(chunks(names, NAMES_PER_CALL).map(describe))).flat()),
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

const PASSING: PassingRefusals = {
  isBusy: (error) => isAwsError(error, "ResourceContentionFault", "ScalingActivityInProgressFault"),
  isNewRole: (error) => isAwsError(error, "ServiceLinkedRoleFailure") || isRefusal(error, NEW_ROLE),
};

/** For `.catch`: turns the refusals with this message into `undefined`. */
export function ignoringRefusal(message: RegExp): (error: unknown) => undefined {
  return (error) => {
    if (!isRefusal(error, message)) throw error;
    return undefined;
  };
}

/** One resource's calls about its group. */
export class GroupApi {
  readonly client: AutoScalingClient;
  /** Spread into a request, it names the group. */
  readonly id: { AutoScalingGroupName: string };
  /** When the last write was sent. */
  sentAt?: number;
  /** When it was answered. */
  wroteAt?: number;
  /** How many writes took effect, or may have. */
  effects = 0;
  private readonly service: ReturnType<typeof serviceOf>;

  constructor(
    readonly context: GroupContext,
    readonly name: string,
  ) {
    this.service = serviceOf(context.session);
    this.client = this.service.client;
    this.id = { AutoScalingGroupName: name };
  }

  /** A moment of this machine's clock, on AWS's. */
  atAws(time: number): Date {
    return new Date(time + this.service.clock.skewMs);
  }

  read(): Promise<Group | undefined> {
    return this.service.reads.read(this.name);
  }

  readForRefresh(): Promise<Group | undefined> {
    return this.service.reads.readForRefresh(this.name);
  }

  /** The names of all the groups that this resource has made. */
  async ownNames(): Promise<string[]> {
    const isOwn = ({ Tags, Status }: Group) =>
      !Status && Tags?.some(({ Key, Value }) => Key === OWNER_TAG && Value === this.context.owner);
    return (await ownedGroups(this.context.session)).filter(isOwn).map((group) => group.AutoScalingGroupName ?? "");
  }

  async withHooks(group: Group): Promise<Group> {
    const { LifecycleHooks } = await this.client.send(new DescribeLifecycleHooksCommand(this.id));
    return { ...group, Hooks: LifecycleHooks };
  }

  withDeclaredHooks(group: Group, inputs: Inputs): Promise<Group> | Group {
    return inputs.initialLifecycleHooks?.length ? this.withHooks(group) : group;
  }

  /** Whether a read may not show the last write yet. */
  mayBeStale(): boolean {
    return Date.now() - (this.wroteAt ?? -Infinity) < STALE_READ_MS;
  }

  /** Waits on the shared describe. The judge gets `undefined` while the group is not listed. */
  watch<Result>(judge: (group: Group | undefined) => Verdict<Result> | Promise<Verdict<Result>>): Promise<Result> {
    return wait(this.context, { read: this.service.reads.source(this.name), judge });
  }

  /** `watch`, for work that needs the group to be there. */
  until<Result>(judge: (group: Group) => Verdict<Result> | Promise<Verdict<Result>>): Promise<Result> {
    return this.watch((group) => {
      if (group && !group.Status) return judge(group);
      if (this.mayBeStale()) return { status: "waiting for AWS to list the group" };
      throw new Error("The group was deleted meanwhile. Run pulumi refresh, then pulumi up to make it again.");
    });
  }

  /** Sends a write once. */
  async attempt<Input extends ServiceInputTypes, Output extends ServiceOutputTypes>(
    command: Command<Input, Output>,
  ): Promise<Output> {
    this.service.reads.noteWrite();
    this.sentAt = Date.now();
    this.effects++;
    try {
      return await this.client.send(command);
    } catch (error) {
      if (wasRefused(error)) this.effects--;
      throw error;
    } finally {
      this.wroteAt = Date.now();
    }
  }

  /** Sends a write, and again while AWS is busy with the group or cannot see a new role yet. */
  write<Input extends ServiceInputTypes, Output extends ServiceOutputTypes>(
    command: Command<Input, Output>,
  ): Promise<Output> {
    return sendPatiently(this.context, PASSING, () => this.attempt(command));
  }
}
