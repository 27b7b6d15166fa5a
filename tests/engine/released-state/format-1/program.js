// The program that wrote recording.json. Both are frozen: if their test fails, mend the package.
const pulumi = require("@pulumi/pulumi");
const orderly = require("pulumi-aws-orderly");

const templateBody = `
Parameters:
  Size: { Type: String, Default: small }
  Password: { Type: String, NoEcho: true, Default: none }
Resources:
  Handle: { Type: AWS::CloudFormation::WaitConditionHandle }
`;

const stackSet = new orderly.StackSet(
  "selfManaged",
  {
    templateBody,
    parameters: { Size: "medium", Password: pulumi.secret("hush-parameter") },
    tags: { purpose: "audit" },
    operationPreferences: { failureToleranceCount: 1, maxConcurrentCount: 2, regionConcurrencyType: "PARALLEL" },
  },
  { customTimeouts: { create: "10m", delete: "20m" } },
);
new orderly.StackSetInstance("single", {
  stackSet,
  accountId: "222222222222",
  stackSetInstanceRegion: "eu-west-1",
  parameterOverrides: { Password: pulumi.secret("hush-override") },
});
new orderly.StackInstances("grid", {
  stackSetName: stackSet.name,
  accounts: ["333333333333", "444444444444"],
  regions: ["eu-west-1", "us-west-2"],
  parameterOverrides: { Size: "large" },
});

new orderly.StackSetDeployment("serviceManaged", {
  name: "baseline",
  templateBody,
  permissionModel: "SERVICE_MANAGED",
  autoDeployment: { enabled: true },
  groups: { workloads: { deploymentTargets: { organizationalUnitIds: ["ou-root-workload"] }, regions: ["eu-west-1"] } },
});

new orderly.AutoScalingGroup(
  "web",
  {
    minSize: 1,
    maxSize: 3,
    launchTemplate: { name: "app", version: 1 },
    vpcZoneIdentifiers: ["subnet-a"],
    targetGroupArns: ["arn:aws:elasticloadbalancing:us-east-1:111111111111:targetgroup/web/0123456789abcdef"],
    suspendedProcesses: ["AZRebalance"],
    tags: [{ key: "token", value: pulumi.secret("hush-tag"), propagateAtLaunch: true }],
    instanceRefresh: { preferences: { minHealthyPercentage: 50 } },
    operationPreferences: { queue: "cells", maxConcurrentCount: 2 },
  },
  { ignoreChanges: ["maxSize"], customTimeouts: { update: "1h" } },
);

// Its launches fail, so its create fails after the group is made.
new orderly.AutoScalingGroup("incomplete", {
  name: "broken",
  minSize: 1,
  maxSize: 1,
  launchTemplate: { name: "app", version: 1 },
  vpcZoneIdentifiers: ["subnet-a"],
});

new orderly.AppStreamFleet("desks", {
  region: "eu-west-1",
  imageName: "office",
  instanceType: "stream.standard.small",
  computeCapacity: { desiredInstances: 1 },
  vpcConfig: { subnetIds: ["subnet-b"] },
  tags: { floor: "2" },
});
