import { listed } from "../../../../provider";
import { scopeOf } from "../operations/instance-reads";
import { waitForEarlierRuns } from "../operations/earlier-operations";
import { removeUnlessBlocked } from "./removal";
import { apiFor, reachOf, withOwnFile, type InstancesContext, type SavedInstances } from "./state";

export async function deleteInstances(
  { inputs: saved, notes = {} }: SavedInstances,
  context: InstancesContext,
): Promise<void> {
  const api = apiFor(saved, context);
  const { retainStack, retainStacks } = context.replacement ?? {};
  const inputs = retainStack === true || retainStacks === true ? { ...saved, retainStack: true } : saved;
  const leaving = [...reachOf(inputs, notes, context.session), ...withOwnFile(notes.leaving ?? [], notes)];
  const readInstances = async () => {
    if ((await api.lastDescribed())?.StackSetId !== notes.stackSetId) return undefined;
    await waitForEarlierRuns(context, api);
    const scope = scopeOf(leaving);
    // An old listing could miss one of several instances, or have an account in an OU that it has left.
    const isOneInstance = scope.account && scope.region && !inputs.deploymentTargets?.organizationalUnitIds;
    return isOneInstance ? api.instances.readAsFirstListed(scope) : api.instances.read(scope);
  };
  const blocked = await removeUnlessBlocked({ context, api, inputs }, { leaving, readInstances });
  if (!blocked) return;
  throw new Error(
    `Not deleted: it is not yet known whether ${listed(blocked.blockedBy)} will declare the same instances. Run pulumi up again.`,
  );
}
