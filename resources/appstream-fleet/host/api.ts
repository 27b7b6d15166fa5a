// Every call to AppStream.
import { chunk } from "es-toolkit/array/chunk";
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
import { collect, rememberAnswer, SharedReads, type Api } from "../../../provider";
import {
  ignoring,
  isAwsError,
  OWNER_TAG,
  paginator,
  perConnection,
  wasRefused,
  type Aws,
  type Tags,
} from "../../../provider/aws";

/** A fleet as AWS has it. Its tags take a call of their own. */
export type Live = Fleet & { tags?: Tags };

export const isUp = ({ State }: Fleet) => State === "STARTING" || State === "RUNNING";

const NOT_FOUND = "ResourceNotFoundException";
/** AWS states no limit on the names in one DescribeFleets; this is a cautious guess. */
const NAMES_PER_CALL = 25;

const clientOf = (aws: Aws) => aws.client("appstream", AppStreamClient);

const fleetPages = paginator<DescribeFleetsRequest, DescribeFleetsResult>(AppStreamClient, DescribeFleetsCommand);
const stackPages = paginator<ListAssociatedStacksRequest, ListAssociatedStacksResult>(
  AppStreamClient,
  ListAssociatedStacksCommand,
);
const sessionPages = paginator<DescribeSessionsRequest, DescribeSessionsResult>(
  AppStreamClient,
  DescribeSessionsCommand,
);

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
    fetch: async (names) => byName((await Promise.all(chunk(names, NAMES_PER_CALL).map(describeExisting))).flat()),
    list: async () => byName((await describe()).flat()),
  });
});

/** What the search for unfinished fleets has read. One listing, and one read of a fleet's tags, serve a whole run. */
const searches = perConnection(() => ({
  listing: new Map<"all", Promise<Fleet[]>>(),
  tags: new Map<string | undefined, Promise<Tags | undefined>>(),
}));

/** The calls about one fleet. A read gives `undefined` if the fleet does not exist. */
export class FleetApi implements Api<Live> {
  readonly lagMs = 30_000;
  readonly wasRefused = wasRefused;
  readonly source;
  private readonly client: AppStreamClient;
  private readonly reads: SharedReads<Fleet>;

  constructor(
    private readonly aws: Aws,
    private readonly name: string,
  ) {
    this.client = clientOf(aws);
    this.reads = sharedReads(aws);
    this.source = this.reads.source(name);
  }

  readForRefresh() {
    return this.reads.readForRefresh(this.name);
  }

  noteWrite() {
    this.reads.noteWrite();
  }

  isBusy(error: Error) {
    return isAwsError(error, "ConcurrentModificationException");
  }

  isNewRole(error: Error) {
    return isAwsError(error, "InvalidRoleException");
  }

  async details(fleet: Fleet) {
    const tags = await this.tags(fleet);
    return tags && { tags };
  }

  private async tags({ Arn }: Fleet): Promise<Tags | undefined> {
    const reply = await this.client
      .send(new ListTagsForResourceCommand({ ResourceArn: Arn }))
      .catch(ignoring(NOT_FOUND));
    return reply && (reply.Tags ?? {});
  }

  /** The owner tag of each wanted fleet, by name. */
  async findOwners(isWanted: (name: string) => boolean): Promise<Map<string, string | undefined>> {
    const { listing, tags } = searches(this.aws);
    const list = () => collect(fleetPages({ client: this.client }, {}), (page) => page.Fleets);
    const wanted = (await rememberAnswer(listing, "all", list)).filter(({ Name = "" }) => isWanted(Name));
    const ownerOf = async (fleet: Fleet) =>
      (await rememberAnswer(tags, fleet.Arn, () => this.tags(fleet)))?.[OWNER_TAG];
    return new Map(await Promise.all(wanted.map(async (fleet) => [fleet.Name ?? "", await ownerOf(fleet)] as const)));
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

  async create(request: CreateFleetRequest) {
    return (await this.client.send(new CreateFleetCommand({ ...request, Name: this.name }))).Fleet;
  }

  async update(request: UpdateFleetRequest) {
    return (await this.client.send(new UpdateFleetCommand({ ...request, Name: this.name }))).Fleet;
  }

  start() {
    return this.client.send(new StartFleetCommand({ Name: this.name }));
  }

  stop() {
    return this.client.send(new StopFleetCommand({ Name: this.name }));
  }

  delete() {
    return this.client.send(new DeleteFleetCommand({ Name: this.name })).catch(ignoring(NOT_FOUND));
  }

  tag({ Arn }: Fleet, Tags: Tags) {
    return this.client.send(new TagResourceCommand({ ResourceArn: Arn, Tags }));
  }

  untag({ Arn }: Fleet, TagKeys: string[]) {
    return this.client.send(new UntagResourceCommand({ ResourceArn: Arn, TagKeys }));
  }
}
