// What is at AWS that the program does not own.
import type { Simulator } from "../simulator";
import { STRANGER } from "./judges/pools";
import { GUEST, ORGANIZATION } from "./programs/stack-set";

/** Longer than an outsider's operation and all that is queued ahead of it. */
const UNTIL_QUIET_MS = 3_600_000;

export function populate({ organizations, autoScaling, appStream, cloudWatch }: Simulator): void {
  cloudWatch.setAlarm("errors", "OK");
  for (const { ou, parent, accounts } of ORGANIZATION) {
    organizations.addOu(parent, ou);
    for (const account of accounts) organizations.addAccount(account, ou);
  }
  autoScaling.createGroup(STRANGER);
  appStream.createFleet(STRANGER);
}

/** Someone else adds an instance to each set that lacks it, or takes it away again. */
export function moveGuest(sim: Simulator, present: boolean): void {
  for (const set of sim.cloudFormation.stackSets()) {
    if (Boolean(set.stackInstance(GUEST.account, GUEST.region)) === present) continue;
    const where = set.definition().serviceManaged
      ? { DeploymentTargets: { OrganizationalUnitIds: [GUEST.ou] } }
      : { Accounts: [GUEST.account] };
    const request = { ...where, Regions: [GUEST.region] };
    jest.advanceTimersByTime(UNTIL_QUIET_MS);
    if (present) set.call("CreateStackInstances", request);
    else set.call("DeleteStackInstances", { ...request, RetainStacks: "false" });
    jest.advanceTimersByTime(UNTIL_QUIET_MS);
  }
}
