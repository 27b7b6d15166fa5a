/**
 * The resource classes. This entry runs in the Pulumi program and loads no AWS SDK.
 * @module pulumi-aws-orderly
 */
export type { AssumeRole, AwsArgs, Connection, QueuePreferences, WaitPreferences } from "./provider/program";
export type * from "./resources/appstream-fleet/args";
export { AppStreamFleet } from "./resources/appstream-fleet/resource";
export type * from "./resources/auto-scaling-group/args";
export type * from "./resources/auto-scaling-group/launch-args";
export type { GroupStatus } from "./resources/auto-scaling-group/outputs";
export { AutoScalingGroup } from "./resources/auto-scaling-group/resource";
export type * from "./resources/stack-sets/args";
export { diffTemplates } from "./resources/stack-sets/diff-templates";
export * from "./resources/stack-sets/stack-instances";
export * from "./resources/stack-sets/stack-set-deployment";
export * from "./resources/stack-sets/stack-set-instance";
export type * from "./resources/stack-sets/stack-set-args";
export { StackSet } from "./resources/stack-sets/stack-set";
export type * from "./resources/stack-sets/template-diff";
