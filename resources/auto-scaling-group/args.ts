import type { CustomResource, Input } from "@pulumi/pulumi";
import type { AwsArgs, AlarmPreferences, OneOf } from "../../provider/program";
import type { GroupLaunchTemplate, GroupMixedInstancesPolicy } from "./launch-args";

type List<Item> = Input<Input<Item>[] | undefined>;

/** A tag on the group. */
export interface GroupTag {
  /** Up to 128 characters. */
  key: Input<string>;
  /** Up to 256 characters. */
  value: Input<string>;
  /** Whether instances launched from now on get the tag too. */
  propagateAtLaunch: Input<boolean>;
}

/** Holds each instance as it launches or terminates. */
export interface GroupLifecycleHook {
  /** Unique within the group. */
  name: Input<string>;
  /** `"autoscaling:EC2_INSTANCE_LAUNCHING"` or `"autoscaling:EC2_INSTANCE_TERMINATING"`. */
  lifecycleTransition: Input<OneOf<"autoscaling:EC2_INSTANCE_LAUNCHING" | "autoscaling:EC2_INSTANCE_TERMINATING">>;
  /** What happens when the hook times out: `"CONTINUE"` or `"ABANDON"` (the default). */
  defaultResult?: Input<OneOf<"CONTINUE" | "ABANDON"> | undefined>;
  /** Seconds until the hook times out, 30 to 7200. Default 3600. */
  heartbeatTimeout?: Input<number | undefined>;
  /** Text to include in each notification. Default: none. */
  notificationMetadata?: Input<string | undefined>;
  /** The SNS topic or SQS queue to notify. Default: EventBridge alone. */
  notificationTargetArn?: Input<string | undefined>;
  /** The role that may publish to `notificationTargetArn`. */
  roleArn?: Input<string | undefined>;
}

/** Something that sends traffic to the group. */
export interface GroupTrafficSource {
  /** A target group's ARN, or a classic load balancer's name. */
  identifier: Input<string>;
  /** `"elbv2"`, `"elb"` or `"vpc-lattice"`. Default: what the identifier implies. */
  type?: Input<string | undefined>;
}

/** Instances prepared ahead of a scale-out. */
export interface GroupWarmPool {
  /** The fewest instances in the pool. Default 0. */
  minSize?: Input<number | undefined>;
  /** The most instances in the pool and the group together. Default: the group's `maxSize`. */
  maxGroupPreparedCapacity?: Input<number | undefined>;
  /** `"Stopped"` (the default), `"Running"` or `"Hibernated"`. */
  poolState?: Input<OneOf<"Stopped" | "Running" | "Hibernated"> | undefined>;
  /** With `reuseOnScaleIn`, instances return to the pool on scale-in. Default: they are terminated. */
  instanceReusePolicy?: Input<{ reuseOnScaleIn?: Input<boolean | undefined> } | undefined>;
}

/** How an instance refresh goes about its work. */
export interface GroupRefreshPreferences {
  /** CloudWatch alarms that fail the refresh. Default: none. */
  alarmSpecification?: Input<{ alarms?: List<string> } | undefined>;
  /** Return to the old launch template if the refresh fails. It needs a numbered version. Default false. */
  autoRollback?: Input<boolean | undefined>;
  /** Seconds to wait at the end before the refresh counts as successful. Default 0. */
  bakeTime?: Input<number | undefined>;
  /** Seconds to pause at each checkpoint. Default 3600. */
  checkpointDelay?: Input<string | number | undefined>;
  /** The percentages to pause at, rising. End with 100 to replace every instance. Default: no pauses. */
  checkpointPercentages?: List<number>;
  /** Seconds until a new instance counts as ready. Default: `defaultInstanceWarmup`, or else the grace period. */
  instanceWarmup?: Input<string | number | undefined>;
  /** The most capacity during the refresh, 100 to 200 percent. Default: the maintenance policy's, or 100. */
  maxHealthyPercentage?: Input<number | undefined>;
  /** The least healthy capacity during the refresh, in percent. Default: the maintenance policy's, or 90. */
  minHealthyPercentage?: Input<number | undefined>;
  /**
   * For instances protected from scale-in: `"Refresh"`, `"Wait"` or `"Ignore"`. By default they are skipped with a
   * warning, and the update fails if that leaves no outdated instance to replace.
   */
  scaleInProtectedInstances?: Input<OneOf<"Refresh" | "Ignore" | "Wait"> | undefined>;
  /** Leave instances that already match the launch template. Default false. */
  skipMatching?: Input<boolean | undefined>;
  /** For instances in Standby: `"Terminate"`, `"Wait"` or `"Ignore"`. Default: as for protected instances. */
  standbyInstances?: Input<OneOf<"Terminate" | "Ignore" | "Wait"> | undefined>;
}

/** When and how running instances are replaced. */
export interface GroupInstanceRefresh {
  /** `"Rolling"` (the default) or `"ReplaceRootVolume"`. */
  strategy?: Input<OneOf<"Rolling" | "ReplaceRootVolume"> | undefined>;
  /** The pace and the safeguards. */
  preferences?: Input<GroupRefreshPreferences | undefined>;
  /** More inputs whose change starts a refresh, such as `"tags"`. A change of launch source always does. */
  triggers?: List<string>;
  /** Follow the refresh to its end, and fail unless it succeeds. With false it is only started. Default true. */
  wait?: Input<boolean | undefined>;
}

/**
 * The inputs of an `AutoScalingGroup`, named as in @pulumi/aws's `autoscaling.Group`. Removing one restores its
 * default. An input that "changes in place" starts a refresh only if `instanceRefresh.triggers` names it.
 */
export class AutoScalingGroupArgs implements AwsArgs {
  /** How to reach AWS. Default: the resource's `aws.Provider`, the stack's `aws:*` config, then the environment. */
  aws?: AwsArgs["aws"];
  /** The group's name. Default: generated from the resource's name. Changing it replaces the group. */
  name?: Input<string | undefined>;
  /** The start of a generated name. Default: the resource's name and a dash. Changing it replaces the group. */
  namePrefix?: Input<string | undefined>;
  /** The group's region. Default: the connection's. Changing it replaces the group. */
  region?: Input<string | undefined>;

  /** The least capacity. Changes in place, and is sent only when it changes here, so schedules may move it. */
  minSize!: Input<number>;
  /** The most capacity. Changes in place, and is sent only when it changes here, so schedules may move it. */
  maxSize!: Input<number>;
  /**
   * The capacity to run. Default: `minSize` at first, then whatever auto scaling sets. Changes in place, and is sent
   * only when it changes here. Removing it leaves the capacity as it is.
   */
  desiredCapacity?: Input<number | undefined>;
  /** What the sizes count: `"units"` (the default), `"vcpu"` or `"memory-mib"`. Changes in place. */
  desiredCapacityType?: Input<OneOf<"units" | "vcpu" | "memory-mib"> | undefined>;

  /** What to launch; set one of the three launch sources. Changing it starts a refresh, if `instanceRefresh` is set. */
  launchTemplate?: Input<GroupLaunchTemplate | undefined>;
  /** A launch source with several types or Spot. Changing it starts a refresh, if `instanceRefresh` is set. */
  mixedInstancesPolicy?: Input<GroupMixedInstancesPolicy | undefined>;
  /** A launch configuration, or its name, as the launch source. Changing it starts a refresh, if `instanceRefresh` is set. */
  launchConfiguration?: Input<string | CustomResource | undefined>;
  /** Replace instances when the launch source changes. Default: they keep running as they are. Changing it calls nothing. */
  instanceRefresh?: Input<GroupInstanceRefresh | undefined>;

  /** The subnets to launch in; set this or `availabilityZones`. Changes in place, but cannot be removed. */
  vpcZoneIdentifiers?: List<string>;
  /** The zones of the default VPC to launch in; set this or `vpcZoneIdentifiers`. Changes in place. */
  availabilityZones?: List<string>;
  /** The zones by id, such as `use1-az1`, in place of `availabilityZones`. */
  availabilityZoneIds?: Input<Input<string>[] | undefined>;
  /** Whether a zonal shift applies to the group, and what becomes of unhealthy instances meanwhile. Default: off. */
  availabilityZoneImpairmentPolicy?: Input<
    | {
        zonalShiftEnabled?: Input<boolean | undefined>;
        impairedZoneHealthCheckBehavior?: Input<OneOf<"ReplaceUnhealthy" | "IgnoreUnhealthy"> | undefined>;
      }
    | undefined
  >;
  /** Turn zonal shift on although a load balancer has cross-zone balancing off. Default false. */
  skipZonalShiftValidation?: Input<boolean | undefined>;
  /** What to do when a zone has no capacity. Default `"balanced-best-effort"`. Changes in place. */
  availabilityZoneDistribution?: Input<
    { capacityDistributionStrategy?: Input<OneOf<"balanced-only" | "balanced-best-effort"> | undefined> } | undefined
  >;
  /** A placement group, or its name, for new instances. Default: none. Changes in place. */
  placementGroup?: Input<string | CustomResource | undefined>;
  /** Whether and which Capacity Reservations to use. Default: the preference `"default"`. Changes in place. */
  capacityReservationSpecification?: Input<
    | {
        capacityReservationPreference?: Input<
          OneOf<"default" | "none" | "capacity-reservations-only" | "capacity-reservations-first"> | undefined
        >;
        capacityReservationTarget?: Input<
          | {
              capacityReservationIds?: List<string>;
              capacityReservationResourceGroupArns?: List<string>;
            }
          | undefined
        >;
      }
    | undefined
  >;
  /** Replace Spot instances that are at risk of interruption. Default false. Changes in place. */
  capacityRebalance?: Input<boolean | undefined>;

  /** Target groups to attach. Default: none. Changes in place; those that others attached stay. */
  targetGroupArns?: List<string>;
  /** Classic load balancers to attach, by name. Default: none. Changes in place; those that others attached stay. */
  loadBalancers?: List<string>;
  /** Traffic sources of any kind to attach. Default: none. Changes in place; those that others attached stay. */
  trafficSources?: List<GroupTrafficSource>;

  /** `"EC2"` (the default), `"EBS"`, `"ELB"` or `"VPC_LATTICE"`, or several joined by commas. Changes in place. */
  healthCheckType?: Input<OneOf<"EC2" | "ELB" | "EBS" | "VPC_LATTICE"> | undefined>;
  /** Seconds before a new instance's health counts. Default 300. Changes in place. */
  healthCheckGracePeriod?: Input<number | undefined>;
  /** Seconds between the activities of simple scaling policies. Default 300. Changes in place. */
  defaultCooldown?: Input<number | undefined>;
  /** Seconds before a new instance counts in metrics and refreshes. Default: not set. Changes in place. */
  defaultInstanceWarmup?: Input<number | undefined>;
  /** Seconds after which an instance is replaced, at least 86400. Default 0, for never. Changes in place. */
  maxInstanceLifetime?: Input<number | undefined>;
  /** Protect instances launched from now on from scale-in. Default false. Changes in place. */
  protectFromScaleIn?: Input<boolean | undefined>;
  /** The rules that pick instances to terminate, in order. Default `["Default"]`. Changes in place. */
  terminationPolicies?: List<string>;
  /** The healthy capacity to keep during replacements, in percent. Default: no policy. Changes in place. */
  instanceMaintenancePolicy?: Input<
    { minHealthyPercentage: Input<number>; maxHealthyPercentage: Input<number> } | undefined
  >;
  /** Whether to `"retain"` an instance whose termination hook is abandoned. Default `"terminate"`. Changes in place. */
  instanceLifecyclePolicy?: Input<
    | {
        retentionTriggers?: Input<
          { terminateHookAbandon?: Input<OneOf<"retain" | "terminate"> | undefined> } | undefined
        >;
      }
    | undefined
  >;
  /** Hooks that are there before the first launch. Default: none. Changes in place; those that others added stay. */
  initialLifecycleHooks?: List<GroupLifecycleHook>;
  /** A pool of prepared instances. Default: none. Changes in place. */
  warmPool?: Input<GroupWarmPool | undefined>;
  /** Processes to suspend, such as `"AZRebalance"`. Default: none. Changes in place; others' suspensions stay. */
  suspendedProcesses?: List<string>;
  /** Metrics to collect, such as `"GroupInServiceInstances"`. Default: none. Changes in place; others' stay. */
  enabledMetrics?: List<string>;
  /** `"1Minute"`, the default and the only value. Changing it calls nothing. */
  metricsGranularity?: Input<string | undefined>;
  /** Up to 49 tags. Default: none; `defaultTags` do not apply to groups. Changes in place; others' tags stay. */
  tags?: List<GroupTag>;
  /** The role that Auto Scaling acts as. Default: `AWSServiceRoleForAutoScaling`. Changes in place. */
  serviceLinkedRoleArn?: Input<string | undefined>;
  /** Reserved by AWS. Default: none. Changes in place. */
  context?: Input<string | undefined>;
  /** `"none"` (the default), `"prevent-force-deletion"` or `"prevent-all-deletion"`. Changes in place. */
  deletionProtection?: Input<OneOf<"none" | "prevent-force-deletion" | "prevent-all-deletion"> | undefined>;

  /** How long to wait for capacity; `"0"` does not wait. Default `"10m"`. Changing it calls nothing. */
  waitForCapacityTimeout?: Input<string | undefined>;
  /** On create, also wait for this much capacity to be healthy in every load balancer. Default 0. Changing it calls nothing. */
  minElbCapacity?: Input<number | undefined>;
  /** As `minElbCapacity`, which it overrides, but on updates too. Default 0. Changing it calls nothing. */
  waitForElbCapacity?: Input<number | undefined>;
  /** Keep waiting even through launch failures that need a person. Default false. Changing it calls nothing. */
  ignoreFailedScalingActivities?: Input<boolean | undefined>;
  /** Delete without a drain, past hooks and scale-in protection. Default false. Changing it calls nothing. */
  forceDelete?: Input<boolean | undefined>;
  /** Delete the warm pool without emptying it first. Default false. Changing it calls nothing. */
  forceDeleteWarmPool?: Input<boolean | undefined>;
  /** The pace of polling, and a queue to take turns in. Default: adaptive, and no queue. Changing it calls nothing. */
  operationPreferences?: Input<AlarmPreferences | undefined>;
}
