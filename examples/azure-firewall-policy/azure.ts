// The calls to Azure, each change in its turn.
import { NetworkManagementClient, type FirewallPolicyRuleCollectionGroup } from "@azure/arm-network";
import { DefaultAzureCredential } from "@azure/identity";
import { Queue, retry, wait, type Task } from "pulumi-aws-orderly/provider";
import { POLICY_ID, type Inputs } from "./fields";

type AzureError = Error & { statusCode?: number; code?: string };

/** The part of the SDK's poller that a wait needs. */
interface Operation {
  poll(): Promise<unknown>;
  isDone(): boolean;
}

const credential = new DefaultAzureCredential();
const clients = new Map<string, NetworkManagementClient>();

function locate({ firewallPolicyId, name = "", endpoint }: Inputs) {
  const [, subscription, resourceGroup, policy] = POLICY_ID.exec(firewallPolicyId) ?? [];
  const key = `${endpoint} ${subscription}`;
  const client = clients.get(key) ?? new NetworkManagementClient(credential, subscription, { endpoint });
  clients.set(key, client);
  return { groups: client.firewallPolicyRuleCollectionGroups, path: [resourceGroup, policy, name] as const };
}

export function getGroup(inputs: Inputs): Promise<FirewallPolicyRuleCollectionGroup | undefined> {
  const { groups, path } = locate(inputs);
  return groups.get(...path).catch((error: AzureError) => {
    // A subscription that cannot be found points to the wrong credentials, not to a deleted group.
    if (error.statusCode === 404 && error.code !== "SubscriptionNotFound") return undefined;
    throw error;
  });
}

export function putGroup(inputs: Inputs, task: Task): Promise<void> {
  const { groups, path } = locate(inputs);
  const { priority, ruleCollections } = inputs;
  return complete(task, () => groups.beginCreateOrUpdate(...path, { priority, ruleCollections }));
}

export function deleteGroup(inputs: Inputs, task: Task): Promise<void> {
  const { groups, path } = locate(inputs);
  return complete(task, () => groups.beginDelete(...path));
}

const policies = new Queue();

/** Azure allows one change at a time per policy. This lines up the changes of this run. */
export function inTurn<Result>(
  { firewallPolicyId }: Inputs,
  task: Task,
  change: () => Promise<Result>,
): Promise<Result> {
  const [, subscription, resourceGroup, policy] = POLICY_ID.exec(firewallPolicyId.toLowerCase()) ?? [];
  return policies.run(task, `policy ${policy} (${resourceGroup}, ${subscription})`, {}, change);
}

const isBusy = ({ code = "" }: AzureError) =>
  code === "AnotherOperationInProgress" || code.endsWith("NotAllowedWhenUpdatingOrDeleting");

async function complete(task: Task, begin: () => Promise<Operation>): Promise<void> {
  // Someone outside this run may hold the policy. `queued` keeps that time off the resource's timeout.
  const operation = await retry(task, { when: isBusy, queued: true }, begin);
  await wait(task, {
    read: () =>
      operation.poll().then(
        () => undefined,
        (error: AzureError) => error,
      ),
    judge(failure) {
      if (failure) throw failure;
      return operation.isDone() ? { done: undefined } : { status: "Azure is applying the change" };
    },
  });
}
