import { listed } from "../../../../provider";
import { scopeOf } from "../operations/instance-reads";
import { Deployer } from "../operations/deployer";
import type { Selection } from "../operations/rectangles";
import { gapsIn } from "./additions";
import { inheritedFromSet } from "./claims";
import { withOrganization } from "./organization-reads";
import type { Inputs } from "./schema";
import { apiFor, type InstancesContext } from "./state";

/** AWS does not say what deleting some of an OU's accounts does to auto-deployment, so look, and put it right. */
export async function settleAutoDeployment(
  context: InstancesContext,
  inputs: Inputs,
  leaving: readonly Selection[],
  kept: readonly Selection[],
): Promise<void> {
  const api = apiFor(inputs, context.session);
  const isTarget = await api.autoDeploymentTargets();
  const lingering = new Set<string>();
  const lost: Selection[] = [];
  for (const { ous, regions } of leaving) {
    for (const [ou, region] of ous.flatMap((ou) => regions.map((region) => [ou, region] as const))) {
      const keepers = kept.filter((other) => other.ous.includes(ou) && other.regions.includes(region));
      const keeper = keepers.find(({ except }) => except);
      if (keeper && !isTarget(ou, region)) lost.push({ ...keeper, ous: [ou], regions: [region] });
      if (keepers.length === 0 && isTarget(ou, region)) lingering.add(ou);
    }
  }
  if (lingering.size > 0) {
    context.warn(
      `Unless the set is deleted too, AWS still auto-deploys it to accounts that join ${listed([...lingering])}. It ` +
        `forgets an OU only when all the instances in it are deleted at once, which this removal could not do.`,
    );
  }
  if (lost.length === 0) return;
  const instances = await api.instances.read(scopeOf(lost));
  const gaps = await withOrganization(api.aws, (organization) =>
    lost.flatMap((selection) => gapsIn(organization, selection, instances)),
  );
  const change = {
    verb: "create",
    preferences: context.preferences,
    guarded: inheritedFromSet(context, inputs).isSetDeclared,
  } as const;
  await new Deployer(context, api, "instances").deploy(change, gaps);
}
