// Compiled by `npm run typecheck`: what is written for @pulumi/aws fits our classes.
import type { Output } from "@pulumi/pulumi";
import type { Fleet, FleetArgs } from "@pulumi/aws/appstream/fleet";
import type { Group, GroupArgs } from "@pulumi/aws/autoscaling/group";
import type * as sets from "@pulumi/aws/cloudformation/stackSet";
import type * as singles from "@pulumi/aws/cloudformation/stackSetInstance";
import type * as bulk from "@pulumi/aws/cloudformation/stackInstances";
import type * as orderly from "pulumi-aws-orderly";
import type { AppStreamFleet, AppStreamFleetArgs, AutoScalingGroup, AutoScalingGroupArgs } from "pulumi-aws-orderly";

/** Compiles only if `Theirs` is assignable to `Ours`. */
type Fits<Theirs extends Ours, Ours> = [Theirs, Ours];

export type Checks = [
  Fits<GroupArgs, AutoScalingGroupArgs>,
  Fits<keyof GroupArgs, keyof AutoScalingGroupArgs>,
  Fits<keyof Group, keyof AutoScalingGroup>,
  Fits<FleetArgs, AppStreamFleetArgs>,
  Fits<keyof FleetArgs, keyof AppStreamFleetArgs>,
  Fits<keyof Fleet, keyof AppStreamFleet>,
  Fits<sets.StackSetArgs, orderly.StackSetArgs>,
  Fits<keyof sets.StackSetArgs, keyof orderly.StackSetArgs>,
  Fits<keyof sets.StackSet, keyof orderly.StackSet>,
  Fits<singles.StackSetInstanceArgs, orderly.StackSetInstanceArgs>,
  Fits<keyof singles.StackSetInstanceArgs, keyof orderly.StackSetInstanceArgs>,
  Fits<keyof singles.StackSetInstance, keyof orderly.StackSetInstance>,
  Fits<bulk.StackInstancesArgs, orderly.StackInstancesArgs>,
  Fits<keyof bulk.StackInstancesArgs, keyof orderly.StackInstancesArgs>,
  Fits<keyof bulk.StackInstances, keyof orderly.StackInstances>,
];

/** The outputs of ours that code written for their counterparts could not use. */
type Misfits<Ours, Theirs> = {
  [Name in keyof Theirs & keyof Ours]: Ours[Name] extends Output<infer Value>
    ? Theirs[Name] extends Output<infer Wanted>
      ? [Value] extends [Wanted]
        ? never
        : Name
      : never
    : never;
}[keyof Theirs & keyof Ours];

export type OutputChecks = [
  Fits<Misfits<AutoScalingGroup, Group>, never>,
  Fits<Misfits<AppStreamFleet, Fleet>, never>,
  Fits<Misfits<orderly.StackSet, sets.StackSet>, never>,
  Fits<Misfits<orderly.StackSetInstance, singles.StackSetInstance>, never>,
  Fits<Misfits<orderly.StackInstances, bulk.StackInstances>, never>,
];
