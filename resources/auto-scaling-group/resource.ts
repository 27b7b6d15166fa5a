import type { CustomResourceOptions, ID, Input, Output, Unwrap } from "@pulumi/pulumi";
import { awsDefinition, OrderlyResource } from "../../provider/program";
import type { AutoScalingGroupArgs } from "./args";

const TEMPLATES = ["launchTemplate", "mixedInstancesPolicy"];
const ATTACHMENTS = ["targetGroupArns", "loadBalancers", "trafficSources"];

const definition = awsDefinition("AutoScalingGroup", {
  properties: [
    "arn",
    "predictedCapacity",
    "warmPoolSize",
    "availabilityZoneDistribution",
    "availabilityZones",
    "capacityRebalance",
    "capacityReservationSpecification",
    "context",
    "defaultCooldown",
    "defaultInstanceWarmup",
    "deletionProtection",
    "desiredCapacity",
    "desiredCapacityType",
    "enabledMetrics",
    "forceDelete",
    "forceDeleteWarmPool",
    "healthCheckGracePeriod",
    "healthCheckType",
    "ignoreFailedScalingActivities",
    "initialLifecycleHooks",
    "instanceLifecyclePolicy",
    "instanceMaintenancePolicy",
    "instanceRefresh",
    "launchConfiguration",
    "launchTemplate",
    "loadBalancers",
    "maxInstanceLifetime",
    "maxSize",
    "metricsGranularity",
    "minElbCapacity",
    "minSize",
    "mixedInstancesPolicy",
    "name",
    "namePrefix",
    "placementGroup",
    "protectFromScaleIn",
    "region",
    "serviceLinkedRoleArn",
    "suspendedProcesses",
    "tags",
    "targetGroupArns",
    "terminationPolicies",
    "trafficSources",
    "vpcZoneIdentifiers",
    "waitForCapacityTimeout",
    "waitForElbCapacity",
    "warmPool",
  ] satisfies (keyof AutoScalingGroup)[],
  derivedOutputs: {
    arn: ["name", "namePrefix", "region"],
    name: ["namePrefix"],
    // AWS may report a template or a load balancer under another of these than the one that declares it.
    ...Object.fromEntries([TEMPLATES, ATTACHMENTS].flatMap((kin) => kin.map((output) => [output, kin]))),
  },
});

type Value<Field extends keyof AutoScalingGroupArgs> = NonNullable<Unwrap<AutoScalingGroupArgs[Field]>>;
type Always<Field extends keyof AutoScalingGroupArgs> = Output<Value<Field>>;
type Optional<Field extends keyof AutoScalingGroupArgs> = Output<Value<Field> | undefined>;

/**
 * An EC2 Auto Scaling group. Its id is its name, which is also what `import` takes.
 *
 * A create, or an update that raises or moves its capacity, is done when the healthy instances in service add up to
 * the live desired capacity, within `waitForCapacityTimeout`. An update that starts an instance refresh is done when
 * the refresh has succeeded. A delete is done when the group has drained and AWS no longer lists it. A group that
 * cannot launch fails as soon as AWS says why, and stays in state to be repaired or destroyed.
 *
 * The outputs are the live values when the group was last read, with whatever others have added to it.
 *
 * @example
 * ```ts
 * new AutoScalingGroup("web", {
 *   minSize: 2,
 *   maxSize: 10,
 *   launchTemplate: { name: "web", version: 7 },
 *   vpcZoneIdentifiers: ["subnet-0a1b2c3d"],
 * });
 * ```
 */
export class AutoScalingGroup extends OrderlyResource {
  /** The group's ARN. */
  declare readonly arn: Output<string>;
  /** The capacity that a predictive scaling policy forecasts, or 0. */
  declare readonly predictedCapacity: Output<number>;
  /** The number of instances in the warm pool. */
  declare readonly warmPoolSize: Output<number>;

  declare readonly availabilityZoneDistribution: Optional<"availabilityZoneDistribution">;
  declare readonly availabilityZones: Always<"availabilityZones">;
  declare readonly capacityRebalance: Optional<"capacityRebalance">;
  declare readonly capacityReservationSpecification: Optional<"capacityReservationSpecification">;
  declare readonly context: Optional<"context">;
  declare readonly defaultCooldown: Always<"defaultCooldown">;
  declare readonly defaultInstanceWarmup: Optional<"defaultInstanceWarmup">;
  declare readonly deletionProtection: Optional<"deletionProtection">;
  declare readonly desiredCapacity: Always<"desiredCapacity">;
  declare readonly desiredCapacityType: Optional<"desiredCapacityType">;
  declare readonly enabledMetrics: Always<"enabledMetrics">;
  declare readonly forceDelete: Optional<"forceDelete">;
  declare readonly forceDeleteWarmPool: Optional<"forceDeleteWarmPool">;
  declare readonly healthCheckGracePeriod: Always<"healthCheckGracePeriod">;
  declare readonly healthCheckType: Always<"healthCheckType">;
  declare readonly ignoreFailedScalingActivities: Optional<"ignoreFailedScalingActivities">;
  declare readonly initialLifecycleHooks: Optional<"initialLifecycleHooks">;
  declare readonly instanceLifecyclePolicy: Optional<"instanceLifecyclePolicy">;
  declare readonly instanceMaintenancePolicy: Optional<"instanceMaintenancePolicy">;
  declare readonly instanceRefresh: Optional<"instanceRefresh">;
  declare readonly launchConfiguration: Output<string | undefined>;
  declare readonly launchTemplate: Output<{ id: string; name: string; version: string } | undefined>;
  declare readonly loadBalancers: Always<"loadBalancers">;
  declare readonly maxInstanceLifetime: Optional<"maxInstanceLifetime">;
  declare readonly maxSize: Always<"maxSize">;
  declare readonly metricsGranularity: Optional<"metricsGranularity">;
  declare readonly minElbCapacity: Optional<"minElbCapacity">;
  declare readonly minSize: Always<"minSize">;
  declare readonly mixedInstancesPolicy: Optional<"mixedInstancesPolicy">;
  declare readonly name: Always<"name">;
  declare readonly namePrefix: Optional<"namePrefix">;
  declare readonly placementGroup: Output<string | undefined>;
  declare readonly protectFromScaleIn: Always<"protectFromScaleIn">;
  declare readonly region: Always<"region">;
  declare readonly serviceLinkedRoleArn: Always<"serviceLinkedRoleArn">;
  declare readonly suspendedProcesses: Always<"suspendedProcesses">;
  declare readonly tags: Always<"tags">;
  declare readonly targetGroupArns: Always<"targetGroupArns">;
  declare readonly terminationPolicies: Always<"terminationPolicies">;
  declare readonly trafficSources: Always<"trafficSources">;
  declare readonly vpcZoneIdentifiers: Always<"vpcZoneIdentifiers">;
  declare readonly waitForCapacityTimeout: Optional<"waitForCapacityTimeout">;
  declare readonly waitForElbCapacity: Optional<"waitForElbCapacity">;
  declare readonly warmPool: Optional<"warmPool">;

  constructor(name: string, args: AutoScalingGroupArgs, options?: CustomResourceOptions) {
    super(definition, name, args, options);
  }

  /**
   * Reads a group that this program does not manage.
   * @param id The group's name.
   * @param where Its region and connection, if not the default ones.
   */
  static get(
    name: string,
    id: Input<ID>,
    where: Pick<AutoScalingGroupArgs, "region" | "aws"> = {},
    options?: CustomResourceOptions,
  ): AutoScalingGroup {
    return new AutoScalingGroup(name, where as AutoScalingGroupArgs, { ...options, id });
  }

  /** Whether a value is an `AutoScalingGroup`, even one made by another copy of this package. */
  static override isInstance(value: unknown): value is AutoScalingGroup {
    return OrderlyResource.hasType(value, definition);
  }
}
