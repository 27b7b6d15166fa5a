import { AppStream } from "@aws-sdk/client-appstream";
import type { Settings } from "../settings";
import { answerTo, isRefused, NotChecked, type Probes, until } from "./probe";

export const MISSING_SUBNET = "subnet-00000000000000000";

/** Longer than the slowest start that AWS documents. */
const LONGEST_START_MS = 40 * 60_000;

export function openFleet(settings: Settings, Name: string) {
  const { regions, image, subnet } = settings;
  const api = new AppStream({ region: regions[0] });
  const fleet = { Name };
  const describe = async () => (await api.describeFleets({ Names: [Name] })).Fleets![0];
  const reach = (...states: string[]) => until(async () => states.includes((await describe()).State!));
  const create = async (more = {}) => {
    const size = { InstanceType: "stream.standard.small", ComputeCapacity: { DesiredInstances: 1 } };
    return (await api.createFleet({ Name, ImageName: image, VpcConfig: { SubnetIds: [subnet!] }, ...size, ...more }))
      .Fleet!;
  };
  const start = async () => (await create(), api.startFleet(fleet));
  return {
    api,
    fleet,
    describe,
    create,
    start,
    reach,
    settings,
    run: async () => (await start(), reach("RUNNING")),
    async close() {
      if ((await answerTo(describe())) === "ResourceNotFoundException") return;
      await until(async () => {
        const { State } = await describe();
        if (State === "RUNNING" || State === "STARTING") await answerTo(api.stopFleet(fleet));
        return State === "STOPPED";
      });
      await until(() =>
        api.deleteFleet(fleet).catch((error) => {
          if (error.name !== "ConcurrentModificationException") throw error;
        }),
      );
    },
  };
}

type Bench = ReturnType<typeof openFleet>;

async function startIn(b: Bench, ...SubnetIds: string[]): Promise<void> {
  if (await isRefused(b.create({ VpcConfig: { SubnetIds } }))) throw new NotChecked("AWS refuses a missing subnet");
  await b.api.startFleet(b.fleet);
}

/** Returns whether it runs. */
async function runWithOneGoodSubnet(b: Bench): Promise<boolean> {
  await startIn(b, b.settings.subnet!, MISSING_SUBNET);
  const deadline = Date.now() + LONGEST_START_MS;
  await until(async () => (await b.describe()).State !== "STARTING" || Date.now() > deadline);
  return (await b.describe()).State === "RUNNING";
}

export const fleetProbes: Probes<Bench> = {
  startsWithOneGoodSubnet: runWithOneGoodSubnet,
  async errorsShownWhileRunning(b) {
    if (!(await runWithOneGoodSubnet(b))) throw new NotChecked("a fleet with a missing subnet does not run");
    return Boolean((await b.describe()).FleetErrors?.length);
  },
  async oldErrorsOutliveStart(b) {
    await startIn(b, MISSING_SUBNET);
    await until(async () => (await b.describe()).FleetErrors?.length);
    await answerTo(b.api.stopFleet(b.fleet));
    await b.reach("STOPPED");
    await b.api.updateFleet({ ...b.fleet, VpcConfig: { SubnetIds: [b.settings.subnet!] } });
    await b.api.startFleet(b.fleet);
    return Boolean((await b.describe()).FleetErrors?.length);
  },
  async concurrencySpansFleets(b) {
    const other = openFleet(b.settings, `${b.fleet.Name}-other`);
    const answers = [b, other].map((each) => answerTo(each.create()));
    await Promise.allSettled(answers);
    await other.close();
    return (await Promise.all(answers)).includes("ConcurrentModificationException");
  },
  elasticReportsUsage() {
    throw new NotChecked(
      "it takes a person. Stream from an Elastic fleet, and see whether DescribeFleets counts InUse",
    );
  },
  createRejectsMissingSubnets: (b) => isRefused(b.create({ VpcConfig: { SubnetIds: [MISSING_SUBNET] } })),
  stopAcceptedWhileStarting: async (b) => (await b.start(), !(await isRefused(b.api.stopFleet(b.fleet)))),
  stopAcceptedWhenStopped: async (b) => (await b.create(), !(await isRefused(b.api.stopFleet(b.fleet)))),
  startAcceptedWhenStarted: async (b) => (await b.start(), !(await isRefused(b.api.startFleet(b.fleet)))),
  async startWhileStoppingIsConcurrent(b) {
    await b.run();
    await b.api.stopFleet(b.fleet);
    return (await answerTo(b.api.startFleet(b.fleet))) === "ConcurrentModificationException";
  },
  async earlyDeleteIsInUse(b) {
    await b.start();
    return (await answerTo(b.api.deleteFleet(b.fleet))) === "ResourceInUseException";
  },
  async unknownNameFailsBatch(b) {
    await b.create();
    return isRefused(b.api.describeFleets({ Names: [b.fleet.Name, `${b.fleet.Name}-unknown`] }));
  },
  descriptionNeedsStop: async (b) => (await b.run(), isRefused(b.api.updateFleet({ ...b.fleet, Description: "new" }))),
  async unchangedStopOnlyFieldRefused(b) {
    await b.run();
    return isRefused(b.api.updateFleet({ ...b.fleet, InstanceType: (await b.describe()).InstanceType }));
  },
  async emptyTextRemovesField(b) {
    await b.create({ Description: "old" });
    return (await b.api.updateFleet({ ...b.fleet, Description: "" })).Fleet!.Description === undefined;
  },
  async canSwitchSessionMode(b) {
    await b.create();
    const multiSession = { MaxSessionsPerInstance: 2, ComputeCapacity: { DesiredSessions: 2 } };
    return !(await isRefused(b.api.updateFleet({ ...b.fleet, ...multiSession })));
  },
  defaultFleetType: async (b) => (await b.create()).FleetType,
  defaultMaxUserDurationInSeconds: async (b) => (await b.create()).MaxUserDurationInSeconds,
  maxDisconnectTimeoutInSeconds: async (b) =>
    (await isRefused(b.create({ DisconnectTimeoutInSeconds: 360_000 }))) ? 36_000 : 360_000,
};
