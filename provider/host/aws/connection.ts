import { GetCallerIdentityCommand, STSClient } from "@aws-sdk/client-sts";
import { loadConfig, NODE_REGION_CONFIG_FILE_OPTIONS, NODE_REGION_CONFIG_OPTIONS } from "@smithy/core/config";
import { rememberAnswer } from "../collections";
import { digest } from "../engine/identity";
import type { Task } from "../schedule/task";
import { NEW_ROLE_MS } from "../named/remote";
import { retry } from "../schedule/wait";
import { RequestBudget } from "./budget";
import { clientConfig, underBudget, type ClientConfig, type Credentials, type SdkClient } from "./clients";
import { credentialsFor } from "./credentials";
import { mappedVariable, profileOf } from "./environment";
import { isAwsError } from "./errors";
import type { ConnectionSettings } from "./settings";

const budgets = new Map<string, RequestBudget>();

/** A verified way into one account and region. Resources with the same settings get the same object. */
export class Aws {
  private readonly clients = new Map<string, SdkClient>();
  private readonly elsewhere = new Map<string, Aws>();

  constructor(
    readonly account: string,
    readonly region: string,
    private readonly settings: ConnectionSettings,
    private readonly credentials: Credentials,
  ) {}

  /** @param service The service's key under the aws provider's `endpoints`, such as `"autoscaling"`. */
  client<Client extends SdkClient>(service: string, Client: new (config: ClientConfig) => Client): Client {
    return this.clients.getOrInsertComputed(service, () => {
      const budget = budgets.getOrInsertComputed(
        `${service} ${this.account} ${this.region}`,
        () => new RequestBudget(),
      );
      return underBudget(new Client(clientConfig(service, this.settings, this.region, this.credentials)), budget);
    }) as Client;
  }

  /** A way into another account, with the credentials of a role there. It is not verified, or shared. */
  as(account: string, region: string, credentials: Credentials): Aws {
    return new Aws(account, region, this.settings, credentials);
  }

  /** The same account, in another region. */
  inRegion(region: string): Aws {
    if (region === this.region) return this;
    return this.elsewhere.getOrInsertComputed(
      region,
      () => new Aws(this.account, region, this.settings, this.credentials),
    );
  }
}

/** Makes something once per connection, such as a service's shared reads. */
export function perConnection<Value>(make: (aws: Aws) => Value): (aws: Aws) => Value {
  const made = new WeakMap<Aws, Value>();
  return (aws) => made.getOrInsertComputed(aws, () => make(aws));
}

const ambientRegions = new Map<string | undefined, Promise<string | undefined>>();

/** The region of the settings, or else of the environment or the profile. */
export async function defaultRegion(settings: ConnectionSettings): Promise<string | undefined> {
  const profile = profileOf(settings);
  const region =
    settings.region ??
    (mappedVariable(settings, "AWS_REGION") || mappedVariable(settings, "AWS_DEFAULT_REGION") || undefined);
  const ambient = () =>
    loadConfig<string | undefined>(
      { ...NODE_REGION_CONFIG_OPTIONS, default: () => process.env.AWS_DEFAULT_REGION },
      { ...NODE_REGION_CONFIG_FILE_OPTIONS, profile },
    )();
  return region ?? ambientRegions.getOrInsertComputed(profile, ambient);
}

const connections = new Map<string, Promise<Aws>>();

/** Connects, with one call to learn the account however many resources ask. */
function connectOnce(settings: ConnectionSettings, region: string): Promise<Aws> {
  return rememberAnswer(connections, digest([settings, region]), async () => {
    const credentials = credentialsFor(settings, region);
    const sts = new STSClient(clientConfig("sts", settings, settings.stsRegion ?? region, credentials));
    const { Account: account = "" } = await underBudget(sts, new RequestBudget()).send(new GetCallerIdentityCommand());
    const { allowedAccountIds = [], forbiddenAccountIds = [] } = settings;
    if (allowedAccountIds.length > 0 && !allowedAccountIds.includes(account)) {
      throw new Error(
        `The credentials are for account ${account}, which is not in allowedAccountIds. Switch credentials.`,
      );
    }
    if (forbiddenAccountIds.includes(account)) {
      throw new Error(
        `The credentials are for account ${account}, which is in forbiddenAccountIds. Switch credentials.`,
      );
    }
    // Handing on the resolved provider saves every later client its own walk down the chain.
    return new Aws(account, region, settings, () => sts.config.credentials());
  });
}

/** By settings, so that a wrong role costs the run one wait, and not one for each resource. */
const firstDeniedAt = new Map<string, number>();

/** @param task With one, a role that STS refuses is waited for, since the run may have just made it. */
export function connect(settings: ConnectionSettings, region: string, task?: Task): Promise<Aws> {
  const attempt = () => connectOnce(settings, region);
  const mayBeNew = (error: Error) =>
    isAwsError(error, "AccessDenied") &&
    Date.now() < firstDeniedAt.getOrInsertComputed(digest(settings), () => Date.now()) + NEW_ROLE_MS;
  return task ? retry(task, { when: mayBeNew, forMs: NEW_ROLE_MS, queued: true }, attempt) : attempt();
}

/** The account in which state has the resources that use each set of settings. */
const accountsInState = new Map<string, string>();

export function noteAccountInState(settings: ConnectionSettings, account: string): void {
  accountsInState.set(digest(settings), account);
}

/** Connects, and refuses any account but the resource's own or, for a new resource, that of others with its settings. */
export async function connectTo(
  settings: ConnectionSettings,
  region: string,
  recordedAccount?: string,
  task?: Task,
): Promise<Aws> {
  const aws = await connect(settings, region, task);
  const expected = recordedAccount ?? accountsInState.get(digest(settings)) ?? aws.account;
  if (aws.account === expected) return aws;
  throw new Error(
    `The credentials are for account ${aws.account}, but ${recordedAccount ? "this resource is" : "this stack's resources are"} ` +
      `in account ${expected}. Nothing was changed. Switch credentials; to move a resource between accounts, ` +
      `declare a new one with its own profile or role.`,
  );
}
