// What AWS holds of each part, read with the plain SDK so that the package does not vouch for itself.
import { AppStream } from "@aws-sdk/client-appstream";
import { AutoScaling } from "@aws-sdk/client-auto-scaling";
import { CloudFormation } from "@aws-sdk/client-cloudformation";
import type { Version } from "./program";
import type { Part, Settings } from "./settings";

interface Observation {
  /** The part's resources in the program. */
  resources: string[];
  /** `undefined` if there is no such thing. */
  read(settings: Settings): Promise<unknown>;
  expected(version: Version, settings: Settings): unknown;
}

const unless = (name: string) => (error: Error) => (error.name === name ? undefined : Promise.reject(error));

async function describeGroup({ name, regions: [region] }: Settings) {
  const reply = await new AutoScaling({ region }).describeAutoScalingGroups({ AutoScalingGroupNames: [name] });
  return reply.AutoScalingGroups?.[0];
}

export const OBSERVATIONS: Record<Part, Observation> = {
  "stack-sets": {
    resources: ["set", "single", "bulk"],
    async read({ name: StackSetName, account, regions: [region] }) {
      const client = new CloudFormation({ region });
      const reply = await client.describeStackSet({ StackSetName }).catch(unless("StackSetNotFoundException"));
      if (reply?.StackSet?.Status !== "ACTIVE") return undefined;
      const instances = {};
      for (const { Region, Status } of (await client.listStackInstances({ StackSetName })).Summaries ?? []) {
        const where = { StackSetName, StackInstanceAccount: account, StackInstanceRegion: Region };
        const { StackInstance } = await client.describeStackInstance(where);
        instances[Region] = [Status, StackInstance?.ParameterOverrides?.[0]?.ParameterValue];
      }
      const { Description: description, TemplateBody = "" } = reply.StackSet;
      return { description, resources: Object.keys(JSON.parse(TemplateBody).Resources), instances };
    },
    expected: (version, { regions }) => ({
      description: `Version ${version}`,
      resources: [`Handle${version}`],
      instances: { [regions[0]]: ["CURRENT", `single ${version}`], [regions[version]]: ["CURRENT", "bulk"] },
    }),
  },

  group: {
    resources: ["group"],
    async read(settings) {
      const group = await describeGroup(settings);
      return (
        group && {
          inService: group.Instances?.filter(({ LifecycleState }) => LifecycleState === "InService").length,
          tag: group.Tags?.find(({ Key }) => Key === "version")?.Value,
        }
      );
    },
    expected: (version) => ({ inService: version, tag: String(version) }),
  },

  "instance-refresh": {
    resources: [],
    async read(settings) {
      if (!(await describeGroup(settings))) return undefined;
      const client = new AutoScaling({ region: settings.regions[0] });
      const { InstanceRefreshes = [] } = await client.describeInstanceRefreshes({
        AutoScalingGroupName: settings.name,
      });
      return InstanceRefreshes.map(({ Status }) => Status);
    },
    expected: (version) => (version === 1 ? [] : ["Successful"]),
  },

  fleet: {
    resources: ["fleet"],
    async read({ name, regions: [region] }) {
      const reply = await new AppStream({ region })
        .describeFleets({ Names: [name] })
        .catch(unless("ResourceNotFoundException"));
      const fleet = reply?.Fleets?.[0];
      return fleet && { state: fleet.State, description: fleet.Description };
    },
    expected: (version) => ({ state: "RUNNING", description: `Version ${version}` }),
  },
};
