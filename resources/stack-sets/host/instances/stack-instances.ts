import { sortedSet } from "../../../../provider";
import { defineInstances } from "./lifecycle";
import { nameOfSet, regionsOf } from "./schema";

export const lifecycle = defineInstances("bulk", {
  idOf: ({ stackSetName, callAs, deploymentTargets }) =>
    [nameOfSet(stackSetName), callAs, deploymentTargets?.organizationalUnitIds ? "OU" : ""].join(),
  idFields: ["stackSetName", "callAs"],

  outputsOf: (inputs, cells, context, { StackSetId: stackSetId }) => ({
    stackSetId,
    // As outputs, declared ones would be stored twice.
    ...(!inputs.regions && { regions: regionsOf(inputs, context.session) }),
    ...(!inputs.accounts && { accounts: sortedSet(cells.map(({ account }) => account)) }),
    stackInstanceSummaries: cells.map((cell) => ({
      accountId: cell.account,
      region: cell.region,
      organizationalUnitId: cell.ou,
      stackId: cell.stackId ?? "",
      stackSetId,
      status: cell.status,
      detailedStatus: cell.detail,
      statusReason: cell.reason ? context.redact(cell.reason) : "",
      driftStatus: cell.drift,
    })),
  }),

  targetsInId: (_, set, cells) => ({
    regions: sortedSet(cells.map(({ region }) => region)),
    ...(set.PermissionModel === "SERVICE_MANAGED"
      ? {
          deploymentTargets: {
            organizationalUnitIds: sortedSet([...(set.OrganizationalUnitIds ?? []), ...cells.map(({ ou }) => ou)]),
          },
        }
      : { accounts: sortedSet(cells.map(({ account }) => account)) }),
  }),
});
