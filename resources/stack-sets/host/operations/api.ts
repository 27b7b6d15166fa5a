import * as sdk from "@aws-sdk/client-cloudformation";
import { collect, SharedReads, sortedSet } from "../../../../provider";
import { ignoring, isAwsError, paginator, perConnection, type Aws } from "../../../../provider/aws";
import { InstanceReads, type Page, type Scope } from "./instance-reads";
import { hasFailed, instanceFrom, isListedUnfinished, isLiveStatus, type StackInstance } from "./stack-instance";
import { valuesOf, type Values } from "./parameters";
import type { Target } from "./rectangles";

export type LiveSet = sdk.StackSet;
export type OperationSummary = sdk.StackSetOperationSummary;

/** What one operation did to one instance. */
export interface InstanceResult extends Target {
  status: string;
  reason?: string;
}

const PAGE = { MaxResults: 100 };
const NOT_FOUND = "StackSetNotFoundException";

const autoDeploymentPages = paginator<
  sdk.ListStackSetAutoDeploymentTargetsInput,
  sdk.ListStackSetAutoDeploymentTargetsOutput
>(sdk.CloudFormationClient, sdk.ListStackSetAutoDeploymentTargetsCommand);

const apis = perConnection(() => new Map<string, StackSetApi>());

/** The reads on one stack set, shared by every resource that reaches it the same way. */
export class StackSetApi {
  readonly client: sdk.CloudFormationClient;
  /** The part of every request that names the set. */
  readonly ref: { StackSetName: string; CallAs?: sdk.CallAs };
  readonly operations = new SharedReads<OperationSummary>({ fetch: (ids) => this.fetchOperations(ids) });
  instances = this.newInstanceReads();
  private described?: Promise<LiveSet | undefined>;
  private readonly autoDeployments = new SharedReads<Set<string>>({ fetch: () => this.fetchAutoDeployments() });

  private constructor(
    readonly aws: Aws,
    readonly name: string,
    callAs: sdk.CallAs,
  ) {
    this.client = aws.client("cloudformation", sdk.CloudFormationClient);
    this.ref = { StackSetName: name, CallAs: callAs === "SELF" ? undefined : callAs };
  }

  static of(aws: Aws, name: string, callAs: sdk.CallAs): StackSetApi {
    return apis(aws).getOrInsertComputed(`${callAs} ${name}`, () => new StackSetApi(aws, name, callAs));
  }

  /** The set as it is now, or `undefined` if there is none of this name. */
  describe(): Promise<LiveSet | undefined> {
    return (this.described = this.client
      .send(new sdk.DescribeStackSetCommand(this.ref))
      .then(({ StackSet: set }) => (set?.Status === "DELETED" ? undefined : set), ignoring(NOT_FOUND)));
  }

  /** The set as this run last saw it, which is enough to know what kind of set it is. */
  async lastDescribed(): Promise<LiveSet | undefined> {
    const last = this.described;
    const set = await last?.catch(() => undefined);
    return set ?? (this.described === last ? this.describe() : this.described);
  }

  /** Whether managed execution is on. */
  async queuesOperations(): Promise<boolean> {
    return (await this.lastDescribed())?.ManagedExecution?.Active ?? false;
  }

  /** Call once the set is deleted: another may take its name. */
  forget(): void {
    this.described = undefined;
    this.instances = this.newInstanceReads();
  }

  async overridesOf({ account, region }: Target): Promise<Values | undefined> {
    const request = { ...this.ref, StackInstanceAccount: account, StackInstanceRegion: region };
    const reply = await this.client
      .send(new sdk.DescribeStackInstanceCommand(request))
      .catch(ignoring("StackInstanceNotFoundException"));
    return reply && valuesOf(reply.StackInstance?.ParameterOverrides);
  }

  /** Unlike the list of operations, this is never stale. */
  async describeOperation(OperationId: string): Promise<OperationSummary | undefined> {
    const reply = await this.client
      .send(new sdk.DescribeStackSetOperationCommand({ ...this.ref, OperationId }))
      .catch(ignoring("OperationNotFoundException"));
    return reply?.StackSetOperation;
  }

  /** Pages of operations, newest first. */
  async *history(): AsyncGenerator<OperationSummary[]> {
    const pages = sdk.paginateListStackSetOperations({ client: this.client }, { ...this.ref, ...PAGE });
    for await (const page of pages) yield page.Summaries ?? [];
  }

  /** The newest hundred operations, in one call. */
  async recentOperations(): Promise<OperationSummary[]> {
    for await (const page of this.history()) return page;
    return [];
  }

  /** The operations that have not ended, oldest first. */
  async liveOperations(): Promise<OperationSummary[]> {
    const live: OperationSummary[] = [];
    for await (const page of this.history()) {
      live.push(...page.filter(isLive));
      if (!page.some(isLive) || page.some(({ Status }) => Status === "RUNNING")) break;
    }
    return live.reverse();
  }

  /** Pages of an operation's results. */
  async *results(OperationId: string, status?: string): AsyncGenerator<{ results: InstanceResult[]; last: boolean }> {
    const Filters = status ? [{ Name: "OPERATION_RESULT_STATUS" as const, Values: status }] : undefined;
    const request = { ...this.ref, ...PAGE, OperationId, Filters };
    for await (const page of sdk.paginateListStackSetOperationResults({ client: this.client }, request)) {
      yield { results: page.Summaries?.map(resultFrom) ?? [], last: !page.NextToken };
    }
  }

  async firstResults(operationId: string, status?: string): Promise<InstanceResult[]> {
    const page = await this.results(operationId, status).next();
    return page.done ? [] : page.value.results;
  }

  allResults(operationId: string, status?: string): Promise<InstanceResult[]> {
    return collect(this.results(operationId, status), ({ results }) => results);
  }

  /** Says whether AWS agreed. It refuses to stop an operation that has ended, and may refuse a QUEUED one. */
  async stopOperation(OperationId: string): Promise<boolean> {
    const reply = await this.client
      .send(new sdk.StopStackSetOperationCommand({ ...this.ref, OperationId }))
      .catch(ignoring("InvalidOperationException", "OperationNotFoundException"));
    return reply !== undefined;
  }

  /** Whether AWS deploys to accounts that join an OU, by OU and region. */
  async autoDeploymentTargets(): Promise<(ou: string, region: string) => boolean> {
    const targets = await this.autoDeployments.read("");
    return (ou, region) => targets?.has(`${ou}/${region}`) ?? false;
  }

  private async fetchAutoDeployments(): Promise<Map<string, Set<string>>> {
    const targets = await collect(autoDeploymentPages({ client: this.client }, { ...this.ref, ...PAGE }), (page) =>
      page.Summaries?.flatMap(({ OrganizationalUnitId: ou, Regions = [] }) =>
        Regions.map((region) => `${ou}/${region}`),
      ),
    );
    return new Map([["", new Set(targets)]]);
  }

  private async fetchOperations(ids: string[]): Promise<Map<string, OperationSummary>> {
    const found = new Map<string, OperationSummary>();
    if (ids.length > 2) {
      let pagesLeft = Math.ceil(ids.length / PAGE.MaxResults);
      for await (const page of this.history()) {
        for (const operation of page) found.set(operation.OperationId ?? "", operation);
        if (--pagesLeft === 0) break;
      }
    }
    const describeTheRest = ids
      .filter((id) => !found.has(id))
      .map(async (id) => {
        const operation = await this.describeOperation(id);
        if (operation) found.set(id, operation);
      });
    await Promise.all(describeTheRest);
    return found;
  }

  private newInstanceReads(): InstanceReads {
    return new InstanceReads((scope) => this.listInstances(scope));
  }

  private async *listInstances({ account, region }: Scope): AsyncGenerator<Page> {
    const request = { ...this.ref, ...PAGE, StackInstanceAccount: account, StackInstanceRegion: region };
    const operations = new Map<string, OperationSummary>();
    try {
      for await (const page of sdk.paginateListStackInstances({ client: this.client }, request)) {
        const instances = page.Summaries?.map(instanceFrom) ?? [];
        await this.addOperations(instances, operations);
        yield { instances, last: !page.NextToken };
      }
    } catch (error) {
      if (!isAwsError(error, NOT_FOUND)) throw error;
      yield { instances: [], last: true };
    }
  }

  /** Only its last operation shows whether an instance's failure was tolerated, or whether PENDING will ever end. */
  private async addOperations(instances: StackInstance[], known: Map<string, OperationSummary>): Promise<void> {
    const unclear = instances.filter((instance) => hasFailed(instance) || isListedUnfinished(instance));
    const ids = sortedSet(unclear.flatMap(({ operationId: id }) => (id && !known.has(id) ? id : [])));
    for (const [id, operation] of await this.fetchOperations(ids)) known.set(id, operation);
    for (const instance of unclear) {
      const { Action: action, Status: status = "" } = known.get(instance.operationId ?? "") ?? {};
      if (action) instance.operation = { action, status };
    }
  }
}

export function isLive({ Status }: OperationSummary): boolean {
  return isLiveStatus(Status);
}

export function isUnfinished({ status }: InstanceResult): boolean {
  return status === "PENDING" || status === "RUNNING";
}

function resultFrom(summary: sdk.StackSetOperationResultSummary): InstanceResult {
  const gate = summary.AccountGateResult;
  return {
    account: summary.Account ?? "",
    region: summary.Region ?? "",
    ou: summary.OrganizationalUnitId ?? "",
    status: summary.Status ?? "",
    reason: summary.StatusReason ?? (gate?.Status === "FAILED" ? gate.StatusReason : undefined),
  };
}

/** How AWS turns down a call that names a region, an OU or a file that it cannot find. */
export function isRejection(error: unknown): boolean {
  return isAwsError(error, "ValidationError", "InvalidOperationException");
}
