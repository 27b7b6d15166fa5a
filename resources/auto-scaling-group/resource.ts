import type { CustomResourceOptions, ID, Input } from "@pulumi/pulumi";
import { awsDefinition, inputNames, OrderlyResource, type OutputsOf } from "../../provider/program";
import { AutoScalingGroupArgs } from "./args";
import type { AlwaysSet, GroupStatus } from "./outputs";

const TEMPLATES = ["launchTemplate", "mixedInstancesPolicy"];
const ATTACHMENTS = ["targetGroupArns", "loadBalancers", "trafficSources"];

const STATUS = ["arn", "instances", "predictedCapacity", "warmPoolSize"] satisfies (keyof GroupStatus)[];

const definition = awsDefinition("AutoScalingGroup", {
  properties: [...inputNames(AutoScalingGroupArgs), ...STATUS],
  takesTurns: true,
  stableOutputs: ["arn", "name"],
  formerType: "aws:autoscaling/group:Group",
  derivedOutputs: {
    arn: ["name", "namePrefix", "region"],
    name: ["namePrefix"],
    // AWS may report a template or a load balancer under another of these than the one that declares it.
    ...Object.fromEntries([TEMPLATES, ATTACHMENTS].flatMap((related) => related.map((output) => [output, related]))),
  },
});

export interface AutoScalingGroup extends OutputsOf<AutoScalingGroupArgs, AlwaysSet, GroupStatus> {}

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
