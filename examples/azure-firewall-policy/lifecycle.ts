// Runs in the provider process. The core supplies names, import, drift, recovery and the rules for deleting.
import type { FirewallPolicyRuleCollectionGroup } from "@azure/arm-network";
import { defineNamedResource, type Change, type NamedTypes } from "pulumi-aws-orderly/provider";
import { deleteGroup, getGroup, inTurn, putGroup } from "./azure";
import { fields, type Inputs } from "./fields";

interface Types extends NamedTypes {
  inputs: Inputs;
  live: FirewallPolicyRuleCollectionGroup;
  outputs: { provisioningState?: string };
}

/** Azure takes the whole group, in a create and an update alike. */
async function put(change: Change<Types>): Promise<void> {
  change.markAttempted(change.due);
  await change.remote.write(() => putGroup(change.inputs, change.context));
  change.markApplied();
  await change.remote.read();
}

export const lifecycle = defineNamedResource<Types>({
  kind: "group",
  fields,
  generateName: (name, suffix) => `${name.replace(/^[^a-z0-9]+|[^\w.-]+/gi, "").slice(0, 68) || "group"}-${suffix}`,
  idOf: ({ firewallPolicyId, name }) => `${firewallPolicyId}/ruleCollectionGroups/${name}`,
  api: (name, inputs) => ({ source: () => getGroup({ ...inputs, name }) }),
  outputs: ({ provisioningState }) => ({ provisioningState }),
  diff: ({ outputs }) => ({ repair: outputs.provisioningState === "Failed" }),
  inTurn,
  create: put,
  apply: async (change) =>
    change.due.length > 0 || change.live.provisioningState === "Failed" ? put(change) : undefined,
  delete: ({ inputs, context }) => deleteGroup(inputs, context),
});
