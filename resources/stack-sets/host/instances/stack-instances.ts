import { sortedSet } from "../../../../provider";
import { defineInstances } from "./lifecycle";
import { nameOfSet, regionsOf } from "./schema";

export const lifecycle = defineInstances({
  className: "StackInstances",
  idOf: ({ stackSetName, callAs, deploymentTargets }) =>
    [nameOfSet(stackSetName), callAs, deploymentTargets?.organizationalUnitIds ? "OU" : ""].join(),
  idFields: ["stackSetName", "callAs"],

  outputsOf: (inputs, instances, context, { StackSetId: stackSetId }) => ({
    stackSetId,
    // As outputs, declared ones would be stored twice.
    ...(!inputs.regions && { regions: regionsOf(inputs, context.session) }),
    ...(!inputs.accounts && { accounts: sortedSet(instances.map(({ account }) => account)) }),
    stackInstanceSummaries: instances.map((instance) => ({
      accountId: instance.account,
      region: instance.region,
      organizationalUnitId: instance.ou,
      stackId: instance.stackId ?? "",
      stackSetId,
      status: instance.status,
      detailedStatus: instance.detail,
      statusReason: instance.reason ? context.redact(instance.reason) : "",
      driftStatus: instance.drift,
    })),
  }),

  targetsInId: (_, set, instances) => ({
    regions: sortedSet(instances.map(({ region }) => region)),
    ...(set.PermissionModel === "SERVICE_MANAGED"
      ? {
          deploymentTargets: {
            organizationalUnitIds: sortedSet([...(set.OrganizationalUnitIds ?? []), ...instances.map(({ ou }) => ou)]),
          },
        }
      : { accounts: sortedSet(instances.map(({ account }) => account)) }),
  }),
});
