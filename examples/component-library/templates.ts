export const alertTopic = {
  Resources: { Alerts: { Type: "AWS::SNS::Topic", Properties: { TopicName: "security-alerts" } } },
};

export const auditRole = {
  Parameters: { SecurityAccount: { Type: "String" } },
  Resources: {
    Auditor: {
      Type: "AWS::IAM::Role",
      Properties: {
        ManagedPolicyArns: [{ "Fn::Sub": "arn:${AWS::Partition}:iam::aws:policy/SecurityAudit" }],
        AssumeRolePolicyDocument: {
          Version: "2012-10-17",
          Statement: [{ Effect: "Allow", Action: "sts:AssumeRole", Principal: { AWS: { Ref: "SecurityAccount" } } }],
        },
      },
    },
  },
};

export const auditLog = {
  Parameters: { RetentionDays: { Type: "Number", Default: 365 } },
  Resources: { Log: { Type: "AWS::Logs::LogGroup", Properties: { RetentionInDays: { Ref: "RetentionDays" } } } },
};
