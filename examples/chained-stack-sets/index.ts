import * as pulumi from "@pulumi/pulumi";
import { StackInstances, StackSet, StackSetInstance } from "pulumi-aws-orderly";

const config = new pulumi.Config();
const securityAccount = config.require("securityAccount");
const region = "eu-west-1";

const alerts = new StackSet("alerts", {
  templateBody: `
Resources:
  Topic:
    Type: AWS::SNS::Topic
    Properties: { TopicName: alerts }
Outputs:
  TopicArn:
    Value: !Sub "arn:aws:sns:\${AWS::Region}:\${AWS::AccountId}:alerts"
`,
  // A role in the security account that may describe its stacks.
  memberRoleName: "ReadStacks",
});

const topic = new StackSetInstance("alerts", {
  stackSet: alerts,
  accountId: securityAccount,
  stackSetInstanceRegion: region,
  readOutputs: true,
});

const settings = new StackSet("settings", {
  templateBody: `
Parameters:
  TopicArn: { Type: String }
Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties: { Type: String, Value: !Ref TopicArn }
`,
  parameters: { TopicArn: topic.stackOutputs[securityAccount][region].TopicArn },
  // A refresh scans for stacks that someone has edited, at most twice a day.
  driftDetection: { maxAge: "12h" },
});

new StackInstances("settings", { stackSet: settings, accounts: config.requireObject("accounts"), regions: [region] });
