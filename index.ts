/**
 * The resource classes. This entry runs in the Pulumi program and loads no AWS SDK.
 * @module pulumi-aws-orderly
 */
export type {
  AlarmPreferences,
  AssumeRole,
  AwsArgs,
  Connection,
  OneOf,
  QueuePreferences,
  WaitPreferences,
} from "./provider/program";
export type {
  AppStreamFleetArgs,
  FleetCapacity,
  FleetCapacityArgs,
  FleetDomainJoinArgs,
  FleetError,
  FleetRootVolumeArgs,
  FleetSessionScriptArgs,
  FleetStatus,
  FleetVpcConfigArgs,
} from "./resources/appstream-fleet/args";
export { AppStreamFleet } from "./resources/appstream-fleet/resource";
export type {
  AutoScalingGroupArgs,
  GroupInstanceRefresh,
  GroupLifecycleHook,
  GroupRefreshPreferences,
  GroupTag,
  GroupTrafficSource,
  GroupWarmPool,
} from "./resources/auto-scaling-group/args";
export type {
  GroupInstanceRequirements,
  GroupInstancesDistribution,
  GroupLaunchTemplate,
  GroupLaunchTemplateSpecification,
  GroupMixedInstancesPolicy,
  GroupOverride,
  GroupRange,
} from "./resources/auto-scaling-group/launch-args";
export type { GroupMetric, GroupStatus } from "./resources/auto-scaling-group/outputs";
export { AutoScalingGroup } from "./resources/auto-scaling-group/resource";
export type {
  DeploymentTargets,
  DriftedInstance,
  FailedInstance,
  InstanceArgs,
  ParameterValues,
  StackSetPreferences,
} from "./resources/stack-sets/args";
export { diffTemplates } from "./resources/stack-sets/diff-templates";
export {
  StackInstances,
  type StackInstanceSummary,
  type StackInstancesArgs,
} from "./resources/stack-sets/stack-instances";
export {
  StackSetDeployment,
  type StackSetDeploymentArgs,
  type TargetGroup,
} from "./resources/stack-sets/stack-set-deployment";
export {
  StackSetInstance,
  type StackSetInstanceArgs,
  type StackSetInstanceSummary,
} from "./resources/stack-sets/stack-set-instance";
export type { AutoDeployment, DriftDetection, StackSetArgs, Wave } from "./resources/stack-sets/stack-set-args";
export { StackSet } from "./resources/stack-sets/stack-set";
export type {
  ResourceChange,
  TargetStack,
  TemplateDiff,
  TemplateParameters,
  TemplateVersion,
} from "./resources/stack-sets/template-diff";
