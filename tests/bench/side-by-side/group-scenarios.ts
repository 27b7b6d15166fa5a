import type { Simulator } from "../../simulator";
import { GROUP } from "../fixtures";
import { faster, fewerReads } from "./floors";
import { ours } from "./pulumi";
import { type Floor, type Phase, type Scenario, SECONDS } from "./scenario";
import { peer } from "./tofu";

const COUNT = 50;
const RATE = { perSecond: 5, burst: 20 };

function phases(leastSeconds: number, create: Floor, destroy: Floor): Phase[] {
  const ready = ({ autoScaling }: Simulator) =>
    autoScaling.groupNames().filter((name) => autoScaling.group(name).readyAt !== undefined).length === COUNT;
  const gone = ({ autoScaling }: Simulator) => autoScaling.groupNames().length === 0;
  return [
    { verb: "create", leastSeconds, outcome: ready, floor: create },
    { verb: "destroy", leastSeconds, outcome: gone, floor: destroy },
  ];
}

function peerGroups(label: string, settings = {}) {
  const main = {
    count: COUNT,
    name: "group-${count.index}",
    min_size: GROUP.minSize,
    max_size: GROUP.maxSize,
    launch_template: GROUP.launchTemplate,
    vpc_zone_identifier: GROUP.vpcZoneIdentifiers,
    ...settings,
  };
  return peer(label, { parallel: COUNT, runs: [{ aws_autoscaling_group: { main } }] });
}

const contenders = {
  ours: ours("defaults", { parallel: COUNT, runs: [{ count: COUNT, args: GROUP }] }, ({ orderly }, { count, args }) => {
    for (let index = 0; index < count; index++) {
      new orderly.AutoScalingGroup(`group-${index}`, { name: `group-${index}`, ...args });
    }
  }),
  peers: [peerGroups("defaults"), peerGroups("failed launches ignored", { ignore_failed_scaling_activities: true })],
};

export const groupScenarios: Scenario[] = [
  {
    name: "groups",
    title: "50 groups at parallelism 50",
    phases: phases(SECONDS.launch, fewerReads(20), fewerReads(10)),
    ...contenders,
  },
  {
    name: "groups-throttled",
    title: "50 groups at 5 requests a second, burst 20",
    arrange: (simulator, timeScale) => simulator.limitRate("autoscaling", RATE.perSecond / timeScale, RATE.burst),
    // Each group needs one write before its minute can start.
    phases: phases((COUNT - RATE.burst) / RATE.perSecond + SECONDS.launch, faster(2), faster(2)),
    ...contenders,
  },
];
