// Asks AWS each question that the simulator has a switch for.
import { UNCONFIRMED } from "../../simulator";
import type { Part, Settings } from "../settings";
import { fleetProbes, openFleet } from "./fleets";
import { groupProbes, openGroups } from "./groups";
import type { Open, Probes } from "./probe";
import { openStackSet, stackSetProbes } from "./stack-sets";

const SERVICES: Record<string, { part: Part; open: Open<any>; probes: Probes<any> }> = {
  cloudFormation: { part: "stack-sets", open: openStackSet, probes: stackSetProbes },
  autoScaling: { part: "group", open: openGroups, probes: groupProbes },
  appStream: { part: "fleet", open: openFleet, probes: fleetProbes },
};

/** The switches that have no probe, by what one would need. */
export const OUT_OF_REACH = {
  "an organization": `latestTargetTakesStackInstance deleteFollowsAttribution filteredDeleteUntargets
    autoDeploymentOffHidesTargets`,
  "a suspended account": "suspendedRowsAreCancelled selfManagedFailsSuspended",
  "several accounts": "strictDropsToOneOnFailure operationsShareConcurrency",
  "a stack, launch or fleet that fails on demand": `leftOutKeepFailure parallelFailureSparesOtherRegions
    failedOperationGivesReason activityFiltersWork startsWithOneGoodSubnet oldErrorsOutliveStart errorsShownWhileRunning`,
  "a race that cannot be forced": "instanceReadsLag queuedUntilDrain concurrencySpansFleets",
  "load balancers": `unusedTargetGroupsStayUnused createCapsAttachmentsAtTen attachmentsListedInBothFamilies
    olderCallsReachTrafficSources groupListsRemovingAttachments`,
  "instances that it can watch as they run and drain": `attributeWeightsReported openActivityOutranksInstances
    forceDeleteDrains protectionIsAllOrNothing drainPrecedesTerminationHook`,
  "a user's session": "elasticReportsUsage",
};

/** The value of the switch that matches what AWS does, or `undefined` if it has no probe. */
export async function observe(settings: Settings, service: string, name: string): Promise<unknown> {
  const { open, probes } = SERVICES[service];
  if (!probes[name]) return undefined;
  const bench = open(settings, `${settings.name}-${Object.keys(probes).indexOf(name)}`);
  try {
    return await probes[name](bench);
  } finally {
    await bench.close();
  }
}

/** Prints a line for each switch. Returns whether every probe ran to its end. */
export async function checkSwitches(settings: Settings, interrupted: AbortSignal): Promise<boolean> {
  let isWhole = true;
  for (const { service, name, flipped } of UNCONFIRMED) {
    if (!settings.parts.includes(SERVICES[service].part)) continue;
    interrupted.throwIfAborted();
    const need = Object.entries(OUT_OF_REACH).find(([, names]) => names.split(/\s+/).includes(name))?.[0];
    const verdict = need
      ? `not checked, since that needs ${need}`
      : await observe(settings, service, name).then(
          (value) => `${value}${value === flipped ? ", which is not the simulator's default" : ""}`,
          (error) => ((isWhole = false), `FAILED: ${error.message}`),
        );
    console.log(`${service}.${name}: ${verdict}`);
  }
  return isWhole;
}
