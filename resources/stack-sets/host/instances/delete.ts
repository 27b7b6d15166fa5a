// The only place where instances are removed. Pulumi runs it after the whole program, and not under `protect`.
import { listed } from "../../../../provider";
import { isRejection } from "../operations/api";
import { Deployer, OperationFailed } from "../operations/deployer";
import { waitForEarlierOperations } from "../operations/earlier-operations";
import { scopeOf } from "../operations/instance-reads";
import { keyOf, type Selection } from "../operations/rectangles";
import { whileGathering } from "../operations/set-queue";
import { isSuspended, type StackInstance } from "../operations/stack-instance";
import { counted, named, withReasons } from "../operations/wording";
import { reachOf } from "./account-file";
import { settleAutoDeployment } from "./auto-deployment";
import { declaredBeside, inheritedFromSet } from "./claims";
import { factsOf } from "./observe";
import { withOrganization } from "./organization-reads";
import { keptBy, planRemoval, type Removal } from "./removal-plan";
import { retainsStacks, type Inputs } from "./schema";
import { apiFor, type InstancesContext, type SavedInstances, type InstanceClass } from "./state";
import type { InstanceChange } from "../operations/merging";
import { deployInWaves } from "./in-waves";

const RUN_IN_FULL = "Run pulumi up without --target or --exclude.";

export async function deleteInstances(
  instanceClass: InstanceClass,
  { inputs, notes = {} }: SavedInstances,
  context: InstancesContext,
): Promise<void> {
  const api = apiFor(inputs, context.session);
  const leaving = reachOf(inputs, notes, context.session);
  if (leaving.length === 0) return;
  const scope = scopeOf(leaving);
  const namesOus = leaving.some(({ ous }) => ous.length > 0);
  const planned = await whileGathering(api, async () => {
    if ((await api.lastDescribed())?.StackSetId !== notes.stackSetId) return undefined;
    await waitForEarlierOperations(context, api);
    // An old listing could miss one of several instances, or have an account in an OU that it has left.
    const isOneInstance = scope.account && scope.region && !namesOus;
    const instances = await (isOneInstance ? api.instances.readAsFirstListed(scope) : api.instances.read(scope));
    const set = await (namesOus ? api.describe() : api.lastDescribed());
    if (!set) return undefined;
    const observed = { ...factsOf(set), instances };
    const others = await declaredBeside(context, instanceClass, inputs, leaving, context.replacement);
    const removal = await withOrganization(api.aws, (organization) =>
      planRemoval(leaving, others, observed, organization),
    );
    return { observed, others, removal };
  });
  if (!planned) return;
  const { observed, others, removal } = planned;
  const { unknown, unheld } = removal;
  if (unknown.length > 0) {
    throw new Error(
      `Not deleted: this run cannot tell whether ${listed(unknown)} declares the same instances. ${RUN_IN_FULL}`,
    );
  }
  await remove(instanceClass, context, inputs, removal, { leaving, before: observed.instances });
  if (namesOus && observed.autoDeploys) await settleAutoDeployment(context, inputs, leaving, keptBy(others));
  if (unheld.instances.length > 0) {
    throw new Error(
      `Kept ${counted(unheld.instances.length)} (${named(unheld.instances)}) for ${listed(unheld.declaredBy)}, which ` +
        `this run left out or could not deploy. This resource stays in state until they are taken over. ${RUN_IN_FULL}`,
    );
  }
}

async function remove(
  instanceClass: InstanceClass,
  context: InstancesContext,
  inputs: Inputs,
  { toDelete, selections, ofEmptyOus }: Removal,
  { leaving, before }: { leaving: readonly Selection[]; before: readonly StackInstance[] },
): Promise<void> {
  if (selections.length === 0) return;
  const api = apiFor(inputs, context.session);
  const retainStacks = retainsStacks(inputs, context.replacement);
  const option = instanceClass.className === "StackSetInstance" ? "retainStack" : "retainStacks";
  const wayOut = context.replacement
    ? `To let go of a stack without deleting it, set ${option}: true and run pulumi up again.`
    : `To let go of a stack without deleting it, set ${option}: true, run pulumi up, then remove it again.`;
  const deployer = new Deployer(context, api, "instances", inputs.memberRoleName);
  const empties = api.instances.noteRemoval(toDelete);
  const change: InstanceChange = { verb: "delete", preferences: context.preferences, retainStacks, empties };
  const send = (some: readonly Selection[]) => deployer.deploy(change, some);
  const { rollout } = inheritedFromSet(context, inputs);
  try {
    await deployInWaves(api.aws, context, deployer, rollout, { change, selections, targets: toDelete }).catch(
      async (error: unknown) => {
        if (ofEmptyOus.length === 0 || !isRejection(error)) throw error;
        // State also holds targets that AWS rejected at their creation, and one of those spoils a whole call.
        await send(selections.filter((selection) => !ofEmptyOus.includes(selection)));
        for (const selection of ofEmptyOus) await send([selection]).catch(ifRejected);
      },
    );
  } catch (error) {
    throw error instanceof OperationFailed && !retainStacks ? new Error(`${error.message} ${wayOut}`) : error;
  }
  const keys = new Set(toDelete.map(keyOf));
  const after = await deployer.instancesAfterwards(scopeOf(leaving), before, toDelete);
  const left = after
    .filter((instance) => keys.has(keyOf(instance)))
    .map((instance) => (isSuspended(instance) ? { ...instance, reason: "the account is suspended" } : instance));
  if (left.length > 0) throw new Error(`AWS did not delete ${counted(left.length)}:${withReasons(left)}${wayOut}`);
}

function ifRejected(error: unknown): void {
  if (!isRejection(error)) throw error;
}
