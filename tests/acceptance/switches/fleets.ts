import { AppStream } from "@aws-sdk/client-appstream";
import type { Settings } from "../settings";
import { answerTo, isRefused, type Probes, until } from "./probe";

export const MISSING_SUBNET = "subnet-00000000000000000";

export function openFleet({ regions, image, subnet }: Settings, Name: string) {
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
    run: async () => (await start(), reach("RUNNING")),
    async close() {
      if ((await answerTo(describe())) === "ResourceNotFoundException") return;
      await until(async () => {
        const { State } = await describe();
        if (State === "RUNNING" || State === "STARTING") await answerTo(api.stopFleet(fleet));
        return State === "STOPPED";
      });
      await api.deleteFleet(fleet);
    },
  };
}

export const fleetProbes: Probes<ReturnType<typeof openFleet>> = {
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
