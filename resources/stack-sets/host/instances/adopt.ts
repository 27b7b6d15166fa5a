// The `import` option and `get`, which have no history to go by.
import { listed, sortedSet } from "../../../../provider";
import type { LiveSet, StackSetApi } from "../operations/api";
import { scopeOf } from "../operations/instance-reads";
import type { StackInstance } from "../operations/stack-instance";
import { ifUnreadable, organizationOf } from "../operations/organization";
import type { Selection } from "../operations/rectangles";
import { callAsInId } from "../schema";
import { coveredBy } from "./coverage";
import { inspect } from "./inspect";
import { withOrganization } from "./organization-reads";
import { unrequestedIn } from "./plan";
import { managementAccountOf, selectionsOf, type Inputs } from "./schema";
import { apiFor, type InstancesContext, type SavedInstances, type InstanceClass } from "./state";

export async function lookUp(
  instanceClass: InstanceClass,
  context: InstancesContext,
  id: string,
  given: Inputs,
): Promise<SavedInstances | undefined> {
  const parts = id.split(",");
  const named: Inputs = { ...given, stackSetName: parts[0] ?? "", callAs: callAsInId(id) ?? "SELF" };
  const api = apiFor(named, context.session);
  const set = await api.describe();
  if (!set) return undefined;
  const instances = await api.instances.read();
  const inputs = { ...named, ...instanceClass.targetsInId(parts, set, instances) };
  return inspect(instanceClass, context, { inputs, notes: { isLookup: true } }, set, instances);
}

/** Every account that is listed or has an instance is expected in every region. */
export async function adopt(
  instanceClass: InstanceClass,
  context: InstancesContext,
  inputs: Inputs,
): Promise<SavedInstances | undefined> {
  const api = apiFor(inputs, context.session);
  const set = await api.describe();
  if (!set) return undefined;
  const declared = selectionsOf(inputs, api.aws);
  if (declared.some(({ url }) => url !== undefined)) {
    throw new Error(
      "Only AWS can read accountsUrl, so there is no telling what to import. Leave the import option out: a create adopts what exists.",
    );
  }
  const instances = await api.instances.read(scopeOf(declared));
  const own = await withOrganization(api.aws, (organization) =>
    coveredBy(organization, declared, instances, "if readable"),
  );
  const present = sortedSet(own.map(({ account }) => account));
  const seen = declared.map((selection) => (selection.except ? { ...selection, accounts: present } : selection));
  const applied = await Promise.all(declared.map((selection) => targetedPart(api, set, selection, instances)));
  const saved = await inspect(instanceClass, context, { inputs, notes: { applied, seen } }, set, instances);
  if (!saved) return undefined;

  for (const { ous, regions } of unrequestedIn(declared, { applied })) {
    context.warn(
      `Adopted as it is. The set does not target ${listed(ous)} in ${listed(regions)} yet; the next preview shows the change.`,
    );
  }
  for (const selection of applied) await warnOfPassedOver(context, inputs, selection, present);
  return saved;
}

/** A selection less the OUs and regions that the set shows no sign of targeting. */
async function targetedPart(
  api: StackSetApi,
  set: LiveSet,
  selection: Selection,
  instances: readonly StackInstance[],
): Promise<Selection> {
  const ous = selection.ous.filter((ou) => set.OrganizationalUnitIds?.includes(ou));
  const filed = new Set(instances.map(({ ou, region }) => `${ou}/${region}`));
  const hasInstances = (ou: string, region: string) => filed.has(`${ou}/${region}`);
  if (ous.every((ou) => selection.regions.every((region) => hasInstances(ou, region)))) return { ...selection, ous };
  // Only this list pairs an empty OU with its regions.
  const isAutoTarget = await api.autoDeploymentTargets();
  const isTarget = (ou: string, region: string) => hasInstances(ou, region) || isAutoTarget(ou, region);
  return {
    ...selection,
    ous: ous.filter((ou) => selection.regions.some((region) => isTarget(ou, region))),
    regions: selection.regions.filter((region) => ous.some((ou) => isTarget(ou, region))),
  };
}

/** They are not made unasked: such an account may be closed, and its instance could then only be retained. */
async function warnOfPassedOver(
  context: InstancesContext,
  inputs: Inputs,
  { ous, accounts, except }: Selection,
  present: readonly string[],
): Promise<void> {
  if (!except || ous.length === 0) return;
  const members = await organizationOf(context.session).accountsIn(ous).catch(ifUnreadable);
  const accountedFor = new Set([...present, ...accounts, managementAccountOf(inputs, context.session)]);
  const passedOver = sortedSet(members ?? []).filter((account) => !accountedFor.has(account));
  if (passedOver.length === 0) return;
  context.warn(
    `The OUs hold accounts that have no instance, and an import makes none for them: ${listed(passedOver)}. To deploy ` +
      `to them, remove the import option and run pulumi up with --replace on this resource, which keeps its stacks.`,
  );
}
