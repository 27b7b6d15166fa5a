// One batch of requests as one call to AWS.
import * as sdk from "@aws-sdk/client-cloudformation";
import { type Batch } from "../../../../provider";
import type { StackSetApi } from "./api";
import { refuseIfHalted } from "./halted-rollout";
import { preferencesFor, type InstanceRequest } from "./merging";
import { Operation } from "./operation";
import type { Mark } from "./operation-ids";
import { parameterList } from "./parameters";
import { isPlain, union, type Selection } from "./rectangles";
import { setsTolerance, toSdk } from "./preferences";

export const DOING = { create: "creating", update: "updating", delete: "deleting" };

const operations = new WeakMap<Batch<InstanceRequest>, Operation>();

/** Every member of a batch gets the same operation. */
export function operationFor(batch: Batch<InstanceRequest>, newId: (marks: Mark[]) => string): Operation {
  return operations.getOrInsertComputed(batch, () => {
    const [first, ...others] = batch as readonly [InstanceRequest, ...InstanceRequest[]];
    const selection = union([first.selection, ...others.map((request) => request.selection)]);
    const merged = { ...first, selection, preferences: preferencesFor([first, ...others]) };
    const id = newId(setsTolerance(merged.preferences) && !setsTolerance(first.preferences) ? ["merged"] : []);
    const isKnown = isPlain(selection);
    return new Operation(first.api, {
      id,
      send: () => send(merged, id),
      total: isKnown ? selection.accounts.length * selection.regions.length : undefined,
      resultsWanted: selection.url !== undefined ? "all" : first.verb === "create" && !isKnown ? "some" : undefined,
    });
  });
}

async function send(request: InstanceRequest, OperationId: string): Promise<unknown> {
  const { api, verb, selection, overrides } = request;
  // Only now, with the turn held: the rollout may have halted while this request waited.
  if (request.guarded) await refuseIfHalted(api, verb, selection);
  const common = {
    ...api.ref,
    ...(await targetsFor(api, selection)),
    OperationId,
    OperationPreferences: toSdk(request.preferences, selection.regions),
  };
  if (verb === "delete") {
    return api.client.send(
      new sdk.DeleteStackInstancesCommand({ ...common, RetainStacks: request.retainStacks ?? false }),
    );
  }
  const input = { ...common, ParameterOverrides: overrides && parameterList(overrides) };
  return verb === "create"
    ? api.client.send(new sdk.CreateStackInstancesCommand(input))
    : api.client.send(new sdk.UpdateStackInstancesCommand(input));
}

export async function targetsFor(
  api: StackSetApi,
  { ous, accounts, except, url, regions }: Selection,
): Promise<{ Regions: string[]; Accounts?: string[]; DeploymentTargets?: sdk.DeploymentTargets }> {
  const listed = url !== undefined ? { AccountsUrl: url } : accounts.length > 0 ? { Accounts: accounts } : undefined;
  if (ous.length > 0) {
    // Left out, the filter would be UNION, and a delete of some accounts would take their whole OU.
    const AccountFilterType = listed && (except ? "DIFFERENCE" : "INTERSECTION");
    return { Regions: regions, DeploymentTargets: { OrganizationalUnitIds: ous, ...listed, AccountFilterType } };
  }
  const takesBareAccounts = url === undefined && (await api.lastDescribed())?.PermissionModel !== "SERVICE_MANAGED";
  return { Regions: regions, ...(takesBareAccounts ? listed : { DeploymentTargets: listed }) };
}
