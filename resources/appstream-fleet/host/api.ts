// Every call to AppStream.
import {
  AppStreamClient,
  AuthenticationType,
  CreateFleetCommand,
  DeleteFleetCommand,
  DescribeFleetsCommand,
  DescribeSessionsCommand,
  ListAssociatedStacksCommand,
  ListTagsForResourceCommand,
  StartFleetCommand,
  StopFleetCommand,
  TagResourceCommand,
  UntagResourceCommand,
  UpdateFleetCommand,
  type CreateFleetRequest,
  type DescribeFleetsRequest,
  type DescribeFleetsResult,
  type DescribeSessionsRequest,
  type DescribeSessionsResult,
  type Fleet,
  type ListAssociatedStacksRequest,
  type ListAssociatedStacksResult,
  type UpdateFleetRequest,
} from "@aws-sdk/client-appstream";
import { createPaginator } from "@smithy/core";
import type { PaginationConfiguration } from "@smithy/types";
import { chunks, collect, SharedReads, wait, type Task } from "../../../provider";
import {
  ignoring,
  isAwsError,
  OWNER_TAG,
  perConnection,
  sendPatiently,
  wasRefused,
  type Aws,
  type PassingRefusals,
  type Tags,
} from "../../../provider/aws";
import type { Live } from "./state";

const NOT_FOUND = "ResourceNotFoundException";
/** AWS states no limit on the names in one DescribeFleets; this is a cautious guess. */
const NAMES_PER_CALL = 25;

/** For this long after a write, a read may still show what was there before. */
export const STALE_READ_MS = 30_000;

const PASSING: PassingRefusals = {
  isBusy: (error) => isAwsError(error, "ConcurrentModificationException"),
  isNewRole: (error) => isAwsError(error, "InvalidRoleException"),
};

const clientOf = (aws: Aws) => aws.client("appstream", AppStreamClient);

/** The SDK ships no paginator for these calls, but it does export what it makes its own with. */
const paginator = <Input extends object, Output extends object>(Command: unknown) =>
  createPaginator<PaginationConfiguration, Input, Output>(AppStreamClient, Command, "NextToken", "NextToken");
const fleetPages = paginator<DescribeFleetsRequest, DescribeFleetsResult>(DescribeFleetsCommand);
const stackPages = paginator<ListAssociatedStacksRequest, ListAssociatedStacksResult>(ListAssociatedStacksCommand);
const sessionPages = paginator<DescribeSessionsRequest, DescribeSessionsResult>(DescribeSessionsCommand);

const sharedReads = perConnection((aws) => {
  const describe = (Names?: string[]) =>
    collect(fleetPages({ client: clientOf(aws) }, { Names }), (page) => [page.Fleets ?? []]);
  const byName = (fleets: Fleet[]) => new Map(fleets.map((fleet) => [fleet.Name ?? "", fleet]));

  /** One missing name fails the whole call; a listing then serves the rest. */
  const describeExisting = async (names: string[]): Promise<Fleet[]> => {
    const found = await describe(names).catch(ignoring(NOT_FOUND));
    if (found || names.length === 1) return found?.flat() ?? [];
    const pages = await describe();
    const listed = byName(pages.flat());
    // Between pages, a listing can skip a fleet as others go.
    const doubtful = pages.length > 1 ? names.filter((name) => !listed.has(name)) : [];
    const confirmed = await Promise.all(doubtful.map((name) => describeExisting([name])));
    return [...names.flatMap((name) => listed.get(name) ?? []), ...confirmed.flat()];
  };
  return new SharedReads<Fleet>({
    fetch: async (names) => byName((await Promise.all(chunks(names, NAMES_PER_CALL).map(describeExisting))).flat()),
    list: async () => byName((await describe()).flat()),
  });
});

/** Listed once for all the creates of a run. */
const allFleets = perConnection((aws) => collect(fleetPages({ client: clientOf(aws) }, {}), (page) => page.Fleets));

/** The calls about one fleet. A read gives `undefined` if the fleet does not exist. */
export class FleetApi {
  private readonly client: AppStreamClient;
  private readonly reads: SharedReads<Fleet>;

  constructor(
    private readonly aws: Aws,
    readonly name: string,
  ) {
    this.client = clientOf(aws);
    this.reads = sharedReads(aws);
  }

  read() {
    return this.reads.read(this.name);
  }

  readForRefresh() {
    return this.reads.readForRefresh(this.name);
  }

  /** Reads until the fleet shows a write that is thought to have happened, or for as long as reads can lag. */
  readPastLag(task: Task, shows: (fleet?: Fleet) => boolean, lagMs = STALE_READ_MS) {
    return wait(task, {
      read: this.source(),
      judge: (fleet, waitedMs) =>
        shows(fleet) || waitedMs >= lagMs ? { done: fleet } : { status: "waiting for AWS to show the last change" },
    });
  }

  /** The fleet as something to wait on. */
  source() {
    return this.reads.source(this.name);
  }

  async withTags(fleet: Fleet | undefined): Promise<Live | undefined> {
    const tags = fleet && (await this.tags(fleet));
    return fleet && tags && { fleet, tags };
  }

  private async tags({ Arn }: Fleet): Promise<Tags | undefined> {
    const reply = await this.client
      .send(new ListTagsForResourceCommand({ ResourceArn: Arn }))
      .catch(ignoring(NOT_FOUND));
    return reply && (reply.Tags ?? {});
  }

  /** The owner's fleets under other generated names. Tags take a call for each fleet, so the names narrow it down. */
  async otherNamesOf(owner: string): Promise<string[]> {
    const stem = (name = "") => name.slice(0, name.lastIndexOf("-"));
    const alike = (await allFleets(this.aws)).filter(
      ({ Name }) => Name !== this.name && stem(Name) === stem(this.name),
    );
    const tags = await Promise.all(alike.map((fleet) => this.tags(fleet)));
    return alike.filter((_, index) => tags[index]?.[OWNER_TAG] === owner).map(({ Name = "" }) => Name);
  }

  stacks(): Promise<string[]> {
    return collect(stackPages({ client: this.client }, { FleetName: this.name }), (page) => page.Names);
  }

  /** Counts sessions the long way: AWS lists them only by stack and by kind of sign-in. */
  async countSessions(): Promise<number> {
    const queries = (await this.stacks()).flatMap((StackName) =>
      Object.values(AuthenticationType).map((AuthenticationType) => ({ StackName, AuthenticationType, Limit: 50 })),
    );
    const sessions = await Promise.all(
      queries.map((query) =>
        collect(sessionPages({ client: this.client }, { ...query, FleetName: this.name }), (page) => page.Sessions),
      ),
    );
    return sessions.flat().filter(({ State }) => State !== "EXPIRED").length;
  }

  async create(task: Task, request: CreateFleetRequest, onDoubt: () => void): Promise<Fleet> {
    const send = () => this.client.send(new CreateFleetCommand({ ...request, Name: this.name }));
    return (await this.write(task, send, onDoubt)).Fleet as Fleet;
  }

  async update(task: Task, request: UpdateFleetRequest, onDoubt: () => void): Promise<Fleet> {
    const send = () => this.client.send(new UpdateFleetCommand({ ...request, Name: this.name }));
    return (await this.write(task, send, onDoubt)).Fleet as Fleet;
  }

  async start(task: Task): Promise<void> {
    await this.write(task, () => this.client.send(new StartFleetCommand({ Name: this.name })));
  }

  /** @param beforeRetry Runs before each try but the first, and may throw to call the stop off. */
  async stop(task: Task, beforeRetry: () => Promise<void>): Promise<void> {
    let tries = 0;
    await this.write(task, async () => {
      if (tries++ > 0) await beforeRetry();
      await this.client.send(new StopFleetCommand({ Name: this.name }));
    });
  }

  async delete(task: Task): Promise<void> {
    await this.write(task, () => this.client.send(new DeleteFleetCommand({ Name: this.name }))).catch(
      ignoring(NOT_FOUND),
    );
  }

  /** Removes first, to make room. */
  async changeTags({ Arn: ResourceArn }: Fleet, { set = {}, remove = [] }: { set?: Tags; remove?: string[] }) {
    if (remove.length > 0) await this.client.send(new UntagResourceCommand({ ResourceArn, TagKeys: remove }));
    if (Object.keys(set).length > 0) await this.client.send(new TagResourceCommand({ ResourceArn, Tags: set }));
  }

  /** @param onDoubt Runs after each failure that may have taken effect all the same. */
  private write<Reply>(task: Task, send: () => Promise<Reply>, onDoubt?: () => void): Promise<Reply> {
    this.reads.noteWrite();
    return sendPatiently(task, PASSING, () =>
      send().catch((error: unknown) => {
        if (!wasRefused(error)) onDoubt?.();
        throw error;
      }),
    );
  }
}
