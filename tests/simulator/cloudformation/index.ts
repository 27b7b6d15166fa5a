import type { Organizations } from "../organizations";
import type { S3 } from "../s3";
import { AwsError, type Call, type Service } from "../service";
import { DEFAULT_ACCOUNT } from "../sts";
import { autoDeploy } from "./auto-deployment";
import { invalid, oneOf } from "./input";
import { CreateStackInstances, DeleteStackInstances, UpdateStackInstances } from "./instance-calls";
import * as readCalls from "./read-calls";
import { Registry } from "./registry";
import * as setCalls from "./set-calls";
import { type CloudFormationOptions, DEFAULT_SETTINGS, withOptions } from "./settings";
import { StackSetHandle } from "./stack-set-handle";
import { Timeline } from "./timeline";
import { type Failure, type Hold, type StackFilter, Troubles } from "./troubles";
import type { Home, Request, World } from "./world";
import { DescribeEvents, DescribeStacks, type FailedEvent } from "./member-calls";

export { stackFailures } from "./failures";
export { type CloudFormationOptions, cloudFormationFlipped, REGIONS } from "./settings";
export { SWITCH_NAMES } from "./switches";

const ACTIONS = new Map<string, (request: Request) => object>(
  Object.entries({
    ...setCalls,
    ...readCalls,
    DescribeStacks,
    DescribeEvents,
    CreateStackInstances,
    UpdateStackInstances,
    DeleteStackInstances,
  }),
);

/** CloudFormation's stack sets. */
export class CloudFormation implements Service {
  readonly signingName = "cloudformation";
  readonly wire = {
    protocol: "query",
    version: "2010-05-15",
    namespace: "http://cloudformation.amazonaws.com/doc/2010-05-15/",
  } as const;

  private readonly world: World;

  constructor(organizations: Organizations, s3: S3, options: CloudFormationOptions = {}) {
    const timeline = new Timeline();
    const sets = new Registry();
    const settings = withOptions(DEFAULT_SETTINGS, options);
    this.world = { settings, timeline, sets, organizations, s3, troubles: new Troubles(timeline), objects: new Map() };
    organizations.watcher = {
      beforeChange: () => timeline.catchUp(),
      accountMoved: (account, from, to) => sets.all.forEach((set) => autoDeploy(set, account, from, to)),
    };
  }

  handle({ action, input, account, region }: Call): object {
    const { world } = this;
    const { organizations } = world;
    const perform = ACTIONS.get(action);
    if (!perform) throw new AwsError("InvalidAction", `${action} is not simulated`);
    const delegated = oneOf("callAs", input.CallAs, "SELF", "DELEGATED_ADMIN") === "DELEGATED_ADMIN";
    if (delegated && !organizations.isDelegatedAdministrator(account)) {
      throw invalid("Account used is not a delegated administrator");
    }
    world.timeline.catchUp();
    const administrator = delegated ? organizations.managementAccount : account;
    return perform({ action, input, account: administrator, region, delegated, world });
  }

  /** Calls the API as an outsider: unlogged, and free of faults. */
  call(action: string, input: object, { account = DEFAULT_ACCOUNT, region = "us-east-1" }: Partial<Home> = {}): any {
    return this.handle({ action, input, account, region });
  }

  /** Changes settings from now on. */
  configure(options: CloudFormationOptions): void {
    this.world.timeline.catchUp();
    this.world.settings = withOptions(this.world.settings, options);
  }

  /** Sets the content behind a TemplateURL or AccountsUrl, for a test that needs no bucket. */
  putObject(url: string, content: string): string {
    this.world.objects.set(url, content);
    return url;
  }

  /** The sets that exist, in any account and region unless narrowed. */
  stackSets({ account, region }: Partial<Home> = {}): StackSetHandle[] {
    return this.world.sets.all
      .filter(({ deleted, home }) => !deleted && (account ?? home.account) === home.account)
      .filter(({ home }) => (region ?? home.region) === home.region)
      .map((set) => new StackSetHandle(set, (action, input) => this.call(action, input, set.home)));
  }

  /** The one set with this name or id, or with no argument the only set. The handle outlives the set's deletion. */
  stackSet(nameOrId?: string, where?: Partial<Home>): StackSetHandle {
    const found = this.stackSets(where).filter(({ name, id }) => !nameOrId || nameOrId === name || nameOrId === id);
    if (found.length !== 1) throw new Error(`Expected one stack set ${nameOrId ?? "in all"}, found ${found.length}`);
    return found[0];
  }

  /** Makes stacks fail. Returns a function that repairs the cause. */
  fail(failure: Failure = {}): () => void {
    return this.world.troubles.fail(failure);
  }

  /** Sets what the events of a failed stack show, oldest first. */
  setFailedEvents(events: FailedEvent[]): void {
    this.world.failedEvents = events;
  }

  clearFailures(): void {
    this.world.troubles.clearFailures();
  }

  /** Keeps stacks RUNNING until released. */
  hold(filter: StackFilter = {}): Hold {
    return this.world.troubles.hold(filter);
  }

  /** Releases every hold. */
  release(): void {
    this.world.troubles.release();
  }
}
