import * as fc from "fast-check";

export const SAMPLE = `AWSTemplateFormatVersion: 2010-09-09
Parameters:
  Name: { Type: String, Default: logs }
Conditions:
  InEurope: !Equals [!Ref "AWS::Region", eu-west-1]
Resources:
  Logs:
    Type: AWS::S3::Bucket
    Condition: InEurope
    Properties:
      BucketName: !Join [-, [!Ref Name, !Sub '\${AWS::AccountId}']]
      Tags:
        - Key: note # a comment
          Value: |
            one
            two
  Alerts: {
    "Type": "AWS::SNS::Topic", "Properties": { "TopicName": { "Fn::GetAtt": ["Logs", "Arn"] } }
  }
`;

export const YAML_SYNTAX = [
  ..."[]{}\"'\n\t ,\\|>#%",
  ": ",
  "- ",
  "? ",
  "\n  ",
  "!Sub ",
  "!!",
  "&a ",
  "*a",
  "\n---\n",
  "0",
];

/** `SAMPLE` with pieces of syntax typed into it, over what was there. */
export const damagedTemplates = fc
  .array(fc.tuple(fc.nat(SAMPLE.length), fc.nat(3), fc.constantFrom(...YAML_SYNTAX)), { minLength: 1, maxLength: 4 })
  .map((edits) => edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), SAMPLE));
