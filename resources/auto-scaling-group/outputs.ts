// The types of a group's outputs, where they are not those of its inputs.
import type { Unwrap } from "@pulumi/pulumi";
import type { AsIfComplete } from "../../provider/program";
import type { AutoScalingGroupArgs } from "./args";

type Block<Name extends keyof AutoScalingGroupArgs> = AsIfComplete<NonNullable<Unwrap<AutoScalingGroupArgs[Name]>>>;

/** A metric of a group or of its warm pool. */
export type GroupMetric =
  | `Group${"MinSize" | "MaxSize" | "DesiredCapacity"}`
  | `Group${"InService" | "Pending" | "Standby" | "Terminating" | "Total"}${"Instances" | "Capacity"}`
  | `WarmPool${"Desired" | "Warmed" | "Pending" | "Terminating" | "Total"}Capacity`
  | `GroupAndWarmPool${"Desired" | "Total"}Capacity`;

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
  /** The instances when the group was last read. `launchTemplateVersion` is absent for a launch configuration. */
  instances: { id: string; availabilityZone: string; lifecycleState: string; launchTemplateVersion?: string }[];
  /** The capacity that a predictive scaling policy forecasts, or 0. */
  predictedCapacity: number;
  /** The number of instances in the warm pool. */
  warmPoolSize: number;
  launchConfiguration: string | undefined;
  launchTemplate: { id: string; name: string; version: string };
  mixedInstancesPolicy: Block<"mixedInstancesPolicy">;
  availabilityZoneDistribution: Block<"availabilityZoneDistribution">;
  capacityReservationSpecification: Block<"capacityReservationSpecification">;
  instanceLifecyclePolicy: Block<"instanceLifecyclePolicy">;
  initialLifecycleHooks: Block<"initialLifecycleHooks"> | undefined;
  instanceRefresh: Block<"instanceRefresh"> | undefined;
  enabledMetrics: GroupMetric[];
  namePrefix: string;
  placementGroup: string | undefined;
}
