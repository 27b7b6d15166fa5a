import { launchErrors, type Simulator } from "../simulator";
import { describeContract } from ".";

const DEFAULT_COOLDOWN = 300;
const group = (sim: Simulator, name: string) => sim.autoScaling.group(name);

describeContract({
  className: "AutoScalingGroup",
  createAction: "CreateAutoScalingGroup",
  world: (launchMs, staleReadMs) => ({ autoScaling: { launchMs, staleReadMs } }),
  args: ({ version, seconds, tags, size = 1 }) => ({
    minSize: 1,
    maxSize: 10,
    desiredCapacity: size,
    launchTemplate: { name: "app", version: String(version) },
    vpcZoneIdentifiers: ["subnet-a"],
    defaultCooldown: seconds,
    tags: tags && Object.entries(tags).map(([key, value]) => ({ key, value, propagateAtLaunch: true })),
    instanceRefresh: { preferences: { instanceWarmup: 1 } },
  }),
  blanks: {
    serviceLinkedRoleArn: "",
    placementGroup: "",
    healthCheckType: "",
    launchConfiguration: "",
    namePrefix: "",
  },
  rollsOut: true,

  names: (sim, place) => sim.autoScaling.groupNames(place),
  find(sim, name, place) {
    const found = sim.autoScaling.group(name, place);
    const live = found.describe();
    const inService = live.Instances.filter(({ LifecycleState }) => LifecycleState === "InService");
    const versions = [live, ...inService].map(({ LaunchTemplate }) => Number(LaunchTemplate.Version));
    return {
      identity: live.AutoScalingGroupARN,
      versions: [...new Set(versions)].sort(),
      seconds: live.DefaultCooldown === DEFAULT_COOLDOWN ? undefined : live.DefaultCooldown,
      tags: Object.fromEntries(live.Tags.map(({ Key, Value }) => [Key, Value])),
      serving: inService.length >= Math.max(1, live.DesiredCapacity),
      busy: found.refreshes.some(({ EndTime }) => !EndTime),
      size: live.DesiredCapacity,
    };
  },
  create: (sim, name) =>
    sim.autoScaling.createGroup(name, {
      MinSize: 1,
      VPCZoneIdentifier: "subnet-a",
      LaunchTemplate: { LaunchTemplateName: "app", Version: "1" },
    }),
  delete: (sim, name) => group(sim, name).call("DeleteAutoScalingGroup", { ForceDelete: true }),
  setSeconds: (sim, name, DefaultCooldown) => group(sim, name).call("UpdateAutoScalingGroup", { DefaultCooldown }),
  tag: (sim, name, key, value) => group(sim, name).tag(key, value),
  setUndeclared(sim, name) {
    group(sim, name).call("UpdateAutoScalingGroup", { CapacityRebalance: true });
    return () => group(sim, name).describe().CapacityRebalance;
  },

  capacity: {
    input: "desiredCapacity",
    scale: (sim, name, size) => group(sim, name).scale(size),
    breakVersion: (sim, version) => sim.autoScaling.failLaunches({ version, message: launchErrors.missingImage }),
  },
});
