Description: What every account gets
Parameters:
  RetentionDays:
    Type: Number
Resources:
  AuditLog:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /audit/${AWS::Region}
      RetentionInDays: !Ref RetentionDays
