// Asks AWS each question that the simulator has a switch for.
import { UNCONFIRMED } from "../../simulator";
import type { Part, Settings } from "../settings";
import { fleetProbes, openFleet } from "./fleets";
import { groupProbes, openGroups } from "./groups";
import { organizationProbes } from "./organization";
import { interruption, NotChecked, type Open, type Probes } from "./probe";
import { runningGroupProbes } from "./running-groups";
import { openStackSet, stackSetProbes } from "./stack-sets";

const SERVICES: Record<string, { part: Part; open: Open<any>; probes: Probes<any> }> = {
  cloudFormation: { part: "stack-sets", open: openStackSet, probes: { ...stackSetProbes, ...organizationProbes } },
  autoScaling: { part: "group", open: openGroups, probes: { ...groupProbes, ...runningGroupProbes } },
  appStream: { part: "fleet", open: openFleet, probes: fleetProbes },
};

/** The value of the switch that matches what AWS does. */
export async function observe(
  settings: Settings,
  service: string,
  name: string,
  interrupted?: AbortSignal,
): Promise<unknown> {
  const { open, probes } = SERVICES[service];
  const bench = open(settings, `${settings.name}-${Object.keys(probes).indexOf(name)}`);
  try {
    return await interruption.run(interrupted, () => probes[name](bench));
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
    const verdict = await observe(settings, service, name, interrupted).then(
      (value) => `${value}${value === flipped ? ", which is not the simulator's default" : ""}`,
      (error) =>
        error instanceof NotChecked
          ? `not checked, since ${error.message}`
          : ((isWhole = false), `FAILED: ${error.message}`),
    );
    console.log(`${service}.${name}: ${verdict}`);
  }
  return isWhole;
}
