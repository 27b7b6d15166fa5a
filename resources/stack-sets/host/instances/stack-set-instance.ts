import { defineInstances } from "./lifecycle";
import { nameOfSet, regionsOf, type Home, type Inputs } from "./schema";
import { ouId } from "../schema";

function accountOf({ accountId, deploymentTargets }: Inputs, home: Home): string {
  return accountId ?? deploymentTargets?.accounts?.[0] ?? home.account;
}

export const lifecycle = defineInstances({
  className: "StackSetInstance",
  idOf(inputs, home) {
    const target = inputs.deploymentTargets?.organizationalUnitIds?.join("/") ?? accountOf(inputs, home);
    return [nameOfSet(inputs.stackSetName), target, ...regionsOf(inputs, home)].join();
  },
  idFields: ["stackSetName", "accountId", "deploymentTargets", "stackSetInstanceRegion", "region", "__region"],

  outputsOf(inputs, instances, { session }) {
    const [region] = regionsOf(inputs, session);
    const ous = inputs.deploymentTargets?.organizationalUnitIds;
    return {
      region,
      stackSetInstanceRegion: region,
      accountId: ous ? "" : accountOf(inputs, session),
      organizationalUnitId: ous?.[0] ?? "",
      stackId: (instances.length === 1 && instances[0]?.stackId) || "",
      stackInstanceSummaries: instances.map(({ account, ou, stackId = "" }) => ({
        accountId: account,
        organizationalUnitId: ou,
        stackId,
      })),
    };
  },

  targetsInId([, target = "", stackSetInstanceRegion]) {
    const ous = target.split("/");
    return ouId.safeParse(ous[0]).success
      ? { stackSetInstanceRegion, deploymentTargets: { organizationalUnitIds: ous } }
      : { stackSetInstanceRegion, accountId: target };
  },
});
