// The types of a group's outputs, where they are not those of its inputs.

/** The inputs whose outputs have a value even if the program gives none. */
export type AlwaysSet =
  | "availabilityZones"
  | "defaultCooldown"
  | "desiredCapacity"
  | "enabledMetrics"
  | "healthCheckGracePeriod"
  | "healthCheckType"
  | "loadBalancers"
  | "maxSize"
  | "minSize"
  | "name"
  | "protectFromScaleIn"
  | "region"
  | "serviceLinkedRoleArn"
  | "suspendedProcesses"
  | "tags"
  | "targetGroupArns"
  | "terminationPolicies"
  | "trafficSources"
  | "vpcZoneIdentifiers";

/** What AWS reports of a group. */
export interface GroupStatus {
  /** The group's ARN. */
  arn: string;
  /** The capacity that a predictive scaling policy forecasts, or 0. */
  predictedCapacity: number;
  /** The number of instances in the warm pool. */
  warmPoolSize: number;
  launchConfiguration: string | undefined;
  launchTemplate: { id: string; name: string; version: string } | undefined;
  placementGroup: string | undefined;
}
