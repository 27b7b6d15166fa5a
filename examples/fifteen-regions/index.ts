import * as pulumi from "@pulumi/pulumi";
import { StackSet, StackSetInstance } from "pulumi-aws-orderly";

const regions = [
  "us-east-1",
  "us-east-2",
  "us-west-1",
  "us-west-2",
  "ca-central-1",
  "sa-east-1",
  "eu-west-1",
  "eu-west-2",
  "eu-west-3",
  "eu-central-1",
  "eu-north-1",
  "ap-south-1",
  "ap-northeast-1",
  "ap-southeast-1",
  "ap-southeast-2",
];

const release = new pulumi.Config().get("release") ?? "1";

const templateBody = `
Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties:
      Type: String
      Value: release-${release}
`;

const stackSet = new StackSet("baseline", {
  templateBody,
  // A change goes to one region first. If it fails there, it is undone.
  rollout: [{ accountCount: 1, regions: ["us-east-1"] }],
  operationPreferences: { regionConcurrencyType: "PARALLEL", rollbackOnFailure: true },
});

for (const region of regions) {
  new StackSetInstance(region, { stackSet, stackSetInstanceRegion: region });
}

export const stackSetName = stackSet.name;
