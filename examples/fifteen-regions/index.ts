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

const templateBody = `
Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties:
      Type: String
      Value: !Ref AWS::Region
`;

const stackSet = new StackSet("baseline", { templateBody });

for (const region of regions) {
  new StackSetInstance(region, { stackSet, stackSetInstanceRegion: region });
}

export const stackSetName = stackSet.name;
