// The questions about stack sets that take more accounts than the caller's.
import { needs, NotChecked, type Probes, until } from "./probe";
import { type Bench, given, inOu, MANAGED } from "./stack-sets";

const ouOf = (b: Bench) => needs(b.settings.ou, "--ou");
const nestedOuOf = (b: Bench) => needs(b.settings.nestedOu, "--nested-ou");
const suspendedOf = (b: Bench) => needs(b.settings.suspendedAccount, "--suspended-account");

const at = (b: Bench, ou: string, accounts?: string[]) => ({
  ...b.set,
  DeploymentTargets: inOu(ou, accounts),
  Regions: [b.regions[0]],
});

const create = (b: Bench, more = {}) =>
  b.create({ PermissionModel: "SERVICE_MANAGED", AutoDeployment: { Enabled: false }, ...more });

/** Returns so many of the active accounts that it reached. */
async function deploy(b: Bench, ou: string, count = 1, more = {}): Promise<string[]> {
  await create(b, more);
  await b.finish(b.api.createStackInstances(at(b, ou)));
  const deployed = (await b.rows()).filter(({ Status }) => Status === "CURRENT");
  needs(deployed[count - 1], `${count} or more active accounts in ${ou}`);
  return deployed.slice(0, count).map(({ Account }) => Account!);
}

/** Makes stacks run for a minute and then fail, in the first region. */
const failing = (b: Bench) => ({ ParameterOverrides: given("FailIn", b.regions[0]) });

/** The most stacks of these operations that were seen running at once, from the moment when `counts` holds. */
async function mostAtOnce(b: Bench, ids: string[], counts = (_statuses: unknown[]) => true): Promise<number> {
  let most = 0;
  await until(async () => {
    const statuses = (await Promise.all(ids.map(b.results))).flat().map(({ Status }) => Status);
    if (counts(statuses)) most = Math.max(most, statuses.filter((status) => status === "RUNNING").length);
    return statuses.length > 0 && statuses.every((status) => status !== "RUNNING" && status !== "PENDING");
  });
  return most;
}

export const organizationProbes: Probes<Bench> = {
  async latestTargetTakesStackInstance(b) {
    const ou = ouOf(b);
    const [account] = await deploy(b, nestedOuOf(b));
    await b.finish(b.api.createStackInstances(at(b, ou)));
    return (await b.rows()).find(({ Account }) => Account === account)!.OrganizationalUnitId === ou;
  },
  async deleteFollowsAttribution(b) {
    const ou = ouOf(b);
    await deploy(b, nestedOuOf(b));
    await b.finish(b.api.deleteStackInstances({ ...at(b, ou), RetainStacks: false }));
    return (await b.rows()).some(({ Status }) => Status === "CURRENT");
  },
  async filteredDeleteUntargets(b) {
    const [account] = await deploy(b, ouOf(b));
    await b.finish(b.api.deleteStackInstances({ ...at(b, ouOf(b), [account]), RetainStacks: false }));
    return !(await b.describe()).OrganizationalUnitIds?.includes(ouOf(b));
  },
  async autoDeploymentOffHidesTargets(b) {
    await deploy(b, ouOf(b));
    return !(await b.api.listStackSetAutoDeploymentTargets(b.set)).Summaries?.length;
  },
  async strictDropsToOneOnFailure(b) {
    const accounts = await deploy(b, ouOf(b), 4);
    const OperationPreferences = { MaxConcurrentCount: 2, FailureToleranceCount: 4 };
    const request = { ...at(b, ouOf(b), accounts), ...failing(b), OperationPreferences };
    const id = await b.start(b.api.updateStackInstances(request));
    return (await mostAtOnce(b, [id], (statuses) => statuses.includes("FAILED"))) === 1;
  },
  async operationsShareConcurrency(b) {
    const ids: string[] = [];
    for (const account of await deploy(b, ouOf(b), 2, MANAGED)) {
      ids.push(await b.start(b.api.updateStackInstances({ ...at(b, ouOf(b), [account]), ...failing(b) })));
    }
    return (await mostAtOnce(b, ids)) === 1;
  },
  async parallelFailureSparesOtherRegions(b) {
    const where = { ...at(b, ouOf(b)), Regions: b.regions.slice(0, 2) };
    await create(b);
    // The failure must come while the second region still has stacks to start.
    const OperationPreferences = { RegionConcurrencyType: "PARALLEL" as const, MaxConcurrentCount: 1 };
    const ParameterOverrides = [...given("FailIn", b.regions[0]), ...given("FailAfter", "1")];
    const id = await b.finish(b.api.createStackInstances({ ...where, ParameterOverrides, OperationPreferences }));
    return !(await b.results(id)).some(({ Region, Status }) => Region === b.regions[1] && Status === "CANCELLED");
  },
  async suspendedRowsAreCancelled(b) {
    const where = at(b, ouOf(b), [suspendedOf(b)]);
    await create(b);
    return (await b.results(await b.finish(b.api.createStackInstances(where))))[0].Status === "CANCELLED";
  },
  async selfManagedFailsSuspended(b) {
    const where = { ...b.at(0), Accounts: [suspendedOf(b)] };
    await b.create();
    const id = await b.finish(b.api.createStackInstances(where));
    if ((await b.row(0)).Status === "CURRENT") throw new NotChecked("--suspended-account is not suspended");
    return (await b.results(id))[0].Status === "FAILED";
  },
};
