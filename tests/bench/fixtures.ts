// What every benchmark deploys.

export const TEMPLATE = `Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties:
      Type: String
      Value: !Ref AWS::Region
`;

export const GROUP = {
  minSize: 1,
  maxSize: 1,
  launchTemplate: { id: "lt-0123456789abcdef0", version: "1" },
  vpcZoneIdentifiers: ["subnet-0123456789abcdef0"],
};

export const FLEET = {
  instanceType: "stream.standard.small",
  imageName: "office",
  computeCapacity: { desiredInstances: 1 },
  vpcConfig: { subnetIds: GROUP.vpcZoneIdentifiers },
};

export function accountIds(count: number): string[] {
  return Array.from({ length: count }, (_, index) => String(500_000_000_000 + index));
}
