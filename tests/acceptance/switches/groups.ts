import { AutoScaling } from "@aws-sdk/client-auto-scaling";
import type { Settings } from "../settings";
import { isRefused, type Probes, until } from "./probe";

/** Its groups are empty unless a probe gives sizes. */
export function openGroups(settings: Settings, name: string) {
  const { regions, launchTemplate, subnet } = settings;
  const api = new AutoScaling({ region: regions[0] });
  const template = { LaunchTemplateName: launchTemplate, Version: "1" };
  const made: string[] = [];
  const list = async (input: object) => (await api.describeAutoScalingGroups(input)).AutoScalingGroups!;
  const named = (...AutoScalingGroupNames: string[]) => list({ AutoScalingGroupNames });
  return {
    api,
    name,
    settings,
    template,
    list,
    named,
    async create(more = {}, AutoScalingGroupName = name) {
      const source = "MixedInstancesPolicy" in more ? {} : { LaunchTemplate: template };
      const sizes = { MinSize: 0, MaxSize: 0 };
      await api.createAutoScalingGroup({
        AutoScalingGroupName,
        VPCZoneIdentifier: subnet,
        ...sizes,
        ...source,
        ...more,
      });
      made.push(AutoScalingGroupName);
      return until(async () => (await named(AutoScalingGroupName))[0]);
    },
    async close() {
      for (const AutoScalingGroupName of made) {
        const [group] = await named(AutoScalingGroupName);
        if (group && !group.Status) await api.deleteAutoScalingGroup({ AutoScalingGroupName, ForceDelete: true });
        await until(async () => (await named(AutoScalingGroupName)).length === 0);
      }
    },
  };
}

export type Bench = ReturnType<typeof openGroups>;
export const mixed = ({ template }: Bench, Overrides?: object[]) => ({
  MixedInstancesPolicy: { LaunchTemplate: { LaunchTemplateSpecification: template, Overrides } },
});

export const groupProbes: Probes<Bench> = {
  async nameCapFollowsMaxRecords(b) {
    const AutoScalingGroupNames = Array.from({ length: 60 }, (_, n) => `${b.name}-${n}`);
    return !(await isRefused(b.list({ AutoScalingGroupNames, MaxRecords: 60 })));
  },
  emptyNameListMeansAll: async (b) => (await b.create(), (await b.named()).length > 0),
  namesAreCaseSensitive: async (b) => (await b.create(), (await b.named(b.name.toUpperCase())).length === 0),
  duplicateNamesRefused: (b) => isRefused(b.named(b.name, b.name)),
  async groupsListedByName(b) {
    const names = ["ba", "ab", "cc"].map((ending) => `${b.name}-${ending}`);
    for (const name of names) await b.create({}, name);
    return String((await b.named(...names)).map((group) => group.AutoScalingGroupName)) === String(names.toSorted());
  },
  async defaultsReported(b) {
    return (await b.create()).AvailabilityZoneDistribution !== undefined;
  },
  async secondDeleteRefused(b) {
    await b.create();
    await b.api.deleteAutoScalingGroup({ AutoScalingGroupName: b.name });
    return isRefused(b.api.deleteAutoScalingGroup({ AutoScalingGroupName: b.name }));
  },
  async emptyWarmPoolBlocksDelete(b) {
    await b.create();
    await b.api.putWarmPool({ AutoScalingGroupName: b.name, MinSize: 0 });
    return isRefused(b.api.deleteAutoScalingGroup({ AutoScalingGroupName: b.name }));
  },
  async mixedPolicyUpdateMerges(b) {
    await b.create(mixed(b, [{ InstanceType: "t3.micro" }]));
    await b.api.updateAutoScalingGroup({ AutoScalingGroupName: b.name, ...mixed(b) });
    return Boolean((await b.named(b.name))[0].MixedInstancesPolicy!.LaunchTemplate!.Overrides?.length);
  },
  async attributesRuleOutMatching(b) {
    await b.create(mixed(b, [{ InstanceRequirements: { VCpuCount: { Min: 1 }, MemoryMiB: { Min: 512 } } }]));
    return isRefused(b.api.startInstanceRefresh({ AutoScalingGroupName: b.name, Preferences: { SkipMatching: true } }));
  },
};
