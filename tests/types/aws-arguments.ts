// Compiled by `npm run typecheck`: what is written for @pulumi/aws fits our classes.
import type { Fleet, FleetArgs } from "@pulumi/aws/appstream/fleet";
import type { Group, GroupArgs } from "@pulumi/aws/autoscaling/group";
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
];
