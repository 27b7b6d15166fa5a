// Runs in the provider process.
import { isDeepStrictEqual } from "node:util";
import { defineLifecycle, hasUnknown, type Saved } from "pulumi-aws-orderly/provider";
import { deleteGroup, getGroup, inTurn, putGroup } from "./azure";
import { fields, type Inputs, type RuleCollection } from "./fields";
import { TYPE } from "./rule-collection-group";

type State = Saved<Inputs, { provisioningState?: string }>;

const stateOf = (inputs: Inputs, provisioningState?: string): State => ({
  id: `${inputs.firewallPolicyId}/ruleCollectionGroups/${inputs.name}`,
  inputs,
  outputs: { provisioningState },
});

const sameIgnoringCase = (a: unknown, b: unknown) => String(a).toLowerCase() === String(b).toLowerCase();

/** Azure reports each field that a rule leaves out as empty or false. */
function withoutBlanks(collections: unknown[] = []): RuleCollection[] {
  const isBlank = (value: unknown) => value === false || value === "" || isDeepStrictEqual(value, []);
  return JSON.parse(JSON.stringify(collections, (key, value) => (key && isBlank(value) ? undefined : value)));
}

const sameRules = (a: unknown[] | undefined, b: unknown[]) => isDeepStrictEqual(withoutBlanks(a), withoutBlanks(b));

export const lifecycle = defineLifecycle({
  fields,
  replaceOn: ["firewallPolicyId", "name"],
  stateOnly: ["endpoint"],
  equivalent: { firewallPolicyId: sameIgnoringCase, name: sameIgnoringCase, ruleCollections: sameRules },
  generateName: (name, suffix) =>
    `${
      name
        .replace(/[^a-z0-9]+/gi, "-")
        .replace(/^-/, "")
        .slice(0, 68) || "group"
    }-${suffix}`,
  diff: ({ outputs }: State) => ({ repair: outputs.provisioningState === "Failed" }),

  create: (inputs, context) =>
    inTurn(inputs, context, async () => {
      // Azure's create would overwrite. Under a generated name, what exists is the leftover of a run that crashed.
      if (!context.nameGenerated && (await getGroup(inputs))) {
        throw new Error(
          `The policy already has a group named ${inputs.name}. Choose another name, or delete that group.`,
        );
      }
      context.checkpoint(stateOf(inputs));
      await putGroup(inputs, context);
      return stateOf(inputs, "Succeeded");
    }),

  async read({ inputs }) {
    const live = await getGroup(inputs);
    if (!live) return undefined;
    const drifted = !sameRules(live.ruleCollections, inputs.ruleCollections);
    const ruleCollections = drifted ? withoutBlanks(live.ruleCollections) : inputs.ruleCollections;
    return stateOf({ ...inputs, priority: live.priority ?? inputs.priority, ruleCollections }, live.provisioningState);
  },

  update: (saved, inputs, context) =>
    inTurn(inputs, context, async () => {
      // Whatever a failure leaves behind, the next run sends the whole group again.
      context.checkpoint(saved);
      await putGroup(inputs, context);
      return stateOf(inputs, "Succeeded");
    }),

  async delete({ inputs }, context) {
    // Under `--replace`, Pulumi deletes the old resource after its successor has taken the same name.
    for (const claim of context.claims(TYPE)) {
      const mayMatch = (field: "firewallPolicyId" | "name") =>
        hasUnknown(claim.inputs[field]) || sameIgnoringCase(claim.inputs[field], inputs[field]);
      if (!mayMatch("firewallPolicyId") || !mayMatch("name")) continue;
      if (hasUnknown(claim.inputs)) throw new Error(`"${claim.name}" may declare the same group. Run pulumi up again.`);
      return context.warn(`Kept, because "${claim.name}" still declares it.`);
    }
    await inTurn(inputs, context, () => deleteGroup(inputs, context));
  },
});
