import type { Simulator } from "../../simulator";
import { FLEET } from "../fixtures";
import { failsWithin, readsAtMost } from "./floors";
import { ours } from "./pulumi";
import { type Scenario, SECONDS } from "./scenario";
import { peer } from "./tofu";

/** The peer has no setting that bears on a fleet's wait. */
function contenders(count: number) {
  const main = {
    count,
    name: "fleet-${count.index}",
    instance_type: FLEET.instanceType,
    image_name: FLEET.imageName,
    compute_capacity: { desired_instances: FLEET.computeCapacity.desiredInstances },
    vpc_config: { subnet_ids: FLEET.vpcConfig.subnetIds },
  };
  return {
    ours: ours("defaults", { parallel: 10, runs: [{ count, args: FLEET }] }, ({ orderly }, { count, args }) => {
      for (let index = 0; index < count; index++) {
        new orderly.AppStreamFleet(`fleet-${index}`, { name: `fleet-${index}`, ...args });
      }
    }),
    peers: [peer("defaults", { parallel: 10, runs: [{ aws_appstream_fleet: { main } }] })],
  };
}

const tenRunning = ({ appStream }: Simulator) =>
  appStream.fleetNames().filter((name) => appStream.fleet(name).describe().State === "RUNNING").length === 10;

export const fleetScenarios: Scenario[] = [
  {
    name: "fleet-bad-subnet",
    title: "A fleet with a bad subnet",
    arrange: ({ appStream }) => appStream.removeSubnet(FLEET.vpcConfig.subnetIds[0]),
    phases: [
      {
        verb: "create",
        leastSeconds: SECONDS.fleetErrors,
        patienceSeconds: 240,
        outcome: { error: "SUBNET_NOT_FOUND", secondsAfter: SECONDS.fleetErrors, action: "StartFleet" },
        floor: failsWithin(5),
      },
    ],
    ...contenders(1),
  },
  {
    name: "fleets",
    title: "10 fleets at parallelism 10",
    phases: [{ verb: "create", leastSeconds: SECONDS.launch, outcome: tenRunning, floor: readsAtMost(45) }],
    ...contenders(10),
  },
];
