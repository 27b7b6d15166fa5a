import type { Libraries } from "../support";
import type { Settings } from "./settings";

export type Version = 1 | 2;

/** The Pulumi program. Version 2 changes every resource in place. It runs in another process, so it imports nothing. */
export function program({ orderly }: Libraries, settings: Settings, version: Version): void {
  const { account, regions, parts, name } = settings;
  const aws = { region: regions[0], allowedAccountIds: [account] };

  if (parts.includes("stack-sets")) {
    const stackSet = new orderly.StackSet("set", {
      aws,
      name,
      description: `Version ${version}`,
      templateBody: {
        Parameters: { Label: { Type: "String", Default: "none" } },
        // A wait condition handle costs nothing, and needs no permission beyond CloudFormation's.
        Resources: { [`Handle${version}`]: { Type: "AWS::CloudFormation::WaitConditionHandle" } },
      },
    });
    new orderly.StackSetInstance("single", {
      stackSet,
      stackSetInstanceRegion: regions[0],
      parameterOverrides: { Label: `single ${version}` },
    });
    new orderly.StackInstances("bulk", {
      stackSet,
      regions: [regions[version]],
      parameterOverrides: { Label: "bulk" },
    });
  }

  if (parts.includes("group")) {
    new orderly.AutoScalingGroup("group", {
      aws,
      name,
      minSize: 1,
      maxSize: 3,
      desiredCapacity: version,
      launchTemplate: { name: settings.launchTemplate, version: 1 },
      vpcZoneIdentifiers: [settings.subnet],
      tags: [{ key: "version", value: String(version), propagateAtLaunch: true }],
      instanceRefresh: parts.includes("instance-refresh")
        ? { triggers: ["tags"], preferences: { instanceWarmup: 0, minHealthyPercentage: 0 } }
        : undefined,
    });
  }

  if (parts.includes("fleet")) {
    new orderly.AppStreamFleet("fleet", {
      aws,
      name,
      fleetType: "ON_DEMAND",
      imageName: settings.image,
      instanceType: "stream.standard.small",
      computeCapacity: { desiredInstances: 1 },
      vpcConfig: { subnetIds: [settings.subnet] },
      // A change of description takes a stop and a start.
      description: `Version ${version}`,
    });
  }
}
