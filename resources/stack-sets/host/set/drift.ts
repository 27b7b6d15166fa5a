// Drift inside a set's stacks. It is reported and causes no diff, since deploying again would not mend it.
import * as sdk from "@aws-sdk/client-cloudformation";
import { limitAsync } from "es-toolkit/promise/limitAsync";
import { sortBy } from "es-toolkit/array/sortBy";
import { collect, listed, messageOf, parseDuration, Stopped, unshared } from "../../../../provider";
import { paginator } from "../../../../provider/aws";
import type { DriftedInstance } from "../../args";
import type { StackSetApi } from "../operations/api";
import { readPastLag } from "../operations/lagging-lists";
import { Operation } from "../operations/operation";
import { newOperationId } from "../operations/operation-ids";
import { keyOf } from "../operations/rectangles";
import { exclusively } from "../operations/set-queue";
import { instanceFrom, type StackInstance } from "../operations/stack-instance";
import { counted } from "../operations/wording";
import type { SetChange } from "./types";

const MOST_LINES = 20;
const READS_AT_ONCE = 10;

const resourceDriftPages = paginator<
  sdk.ListStackInstanceResourceDriftsInput,
  sdk.ListStackInstanceResourceDriftsOutput
>(sdk.CloudFormationClient, sdk.ListStackInstanceResourceDriftsCommand);

/** A scan changes nothing, so nothing need hold it back. */
const FULL_WIDTH = {
  MaxConcurrentPercentage: 100,
  FailureTolerancePercentage: 100,
  ConcurrencyMode: "SOFT_FAILURE_TOLERANCE",
  RegionConcurrencyType: "PARALLEL",
} as const;

export async function findDrift(change: SetChange, instances: readonly StackInstance[]): Promise<DriftedInstance[]> {
  const { context, inputs, purpose } = change;
  const { driftDetection } = inputs;
  const ageMs = Date.now() - Number(change.live.StackSetDriftDetectionDetails?.LastDriftCheckTimestamp ?? 0);
  const scans =
    purpose === "refresh" &&
    driftDetection &&
    instances.length > 0 &&
    ageMs >= parseDuration(driftDetection.maxAge ?? "0s");
  const scanId = scans ? await scan(change) : undefined;
  const drifted = scans ? await listDrifted(change) : instances.filter(({ drift }) => drift === "DRIFTED");

  const { FailedStackInstancesCount: unchecked = 0, DriftDetectionStatus: status } =
    change.live.StackSetDriftDetectionDetails ?? {};
  if (unchecked > 0) context.warn(`The last drift scan could not check ${counted(unchecked)}.`);
  else if (status === "STOPPED" || status === "FAILED")
    context.warn(`The last drift scan ended as ${status}, so it may have missed some drift.`);
  if (drifted.length === 0) return [];

  const found = await withResources(change, sortBy(drifted, [keyOf]), scanId);
  const lines = found.map(({ accountId, region, resources }) => {
    const parts = resources.map(
      ({ logicalId, status, paths }) => `${logicalId} ${paths.length > 0 ? `(${listed(paths)})` : status}`,
    );
    return `\n  ${accountId}/${region}${parts.length > 0 ? `: ${listed(parts)}` : ""}`;
  });
  const message = `${counted(found.length)} drifted from the template:${listed(lines, MOST_LINES, "")}`;
  if (driftDetection?.failOnDrift && purpose === "refresh") throw new Error(`${message}\n(failOnDrift is set.)`);
  context.warn(message);
  return found;
}

/** Returns the operation's id. */
async function scan({ context, remote }: SetChange): Promise<string> {
  const { set } = remote.api;
  const id = newOperationId("drift", context.stackOwner);
  const send = () =>
    set.client.send(
      new sdk.DetectStackSetDriftCommand({ ...set.ref, OperationId: id, OperationPreferences: FULL_WIDTH }),
    );
  await exclusively(context, set, () =>
    new Operation(set, { id, send }).run(context, { doing: "scanning for drift", onAccepted() {} }),
  );
  await remote.read();
  return id;
}

function listDrifted({ context, remote, live }: SetChange): Promise<StackInstance[]> {
  const { client, ref } = remote.api.set;
  const request = { ...ref, MaxResults: 100, Filters: [{ Name: "DRIFT_STATUS" as const, Values: "DRIFTED" }] };
  const list = () =>
    collect(sdk.paginateListStackInstances({ client }, { ...request }), (page) => page.Summaries?.map(instanceFrom));
  const { DriftedStackInstancesCount: count = 0 } = live.StackSetDriftDetectionDetails ?? {};
  return readPastLag(context, unshared(context, list), ({ length }) => length !== count);
}

async function lastScanId(set: StackSetApi): Promise<string | undefined> {
  for await (const page of set.history()) {
    const found = page.find(({ Action, EndTimestamp }) => Action === "DETECT_DRIFT" && EndTimestamp);
    if (found) return found.OperationId;
  }
  return undefined;
}

/** Takes only the paths. AWS also gives the values, which may be secret. */
function resourceFrom(summary: sdk.StackInstanceResourceDriftsSummary): DriftedInstance["resources"][number] {
  return {
    logicalId: summary.LogicalResourceId ?? "",
    type: summary.ResourceType ?? "",
    status: summary.StackResourceDriftStatus ?? "",
    paths: summary.PropertyDifferences?.map(({ PropertyPath = "" }) => PropertyPath) ?? [],
  };
}

async function withResources(
  { remote, context }: SetChange,
  drifted: StackInstance[],
  scanId?: string,
): Promise<DriftedInstance[]> {
  const { set } = remote.api;
  const OperationId = scanId ?? (await lastScanId(set));
  let failure: unknown;
  const resourcesOf = limitAsync(async ({ account, region }: StackInstance) => {
    if (failure) return [];
    const pages = resourceDriftPages(
      { client: set.client },
      {
        ...set.ref,
        OperationId,
        StackInstanceAccount: account,
        StackInstanceRegion: region,
        StackInstanceResourceDriftStatuses: ["MODIFIED", "DELETED"],
      },
    );
    return collect(pages, (page) => page.Summaries?.map(resourceFrom)).catch((error: unknown) => {
      failure ??= error;
      return [];
    });
  }, READS_AT_ONCE);
  const found = await Promise.all(
    drifted.map(async (one) => ({ accountId: one.account, region: one.region, resources: await resourcesOf(one) })),
  );
  if (failure instanceof Stopped) throw failure;
  if (failure) context.warn(`The drifted resources could not all be read: ${messageOf(failure)}`);
  return found;
}
