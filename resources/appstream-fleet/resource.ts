import type { CustomResourceOptions, ID, Input } from "@pulumi/pulumi";
import { awsDefinition, inputNames, OrderlyResource, type OutputsOf } from "../../provider/program";
import { AppStreamFleetArgs, type FleetStatus } from "./args";

const STATUS = ["arn", "createdTime", "fleetErrors", "state", "tagsAll"] satisfies (keyof FleetStatus)[];

const definition = awsDefinition("AppStreamFleet", {
  properties: [...inputNames(AppStreamFleetArgs), ...STATUS],
  takesTurns: true,
  stableOutputs: ["arn", "createdTime", "name"],
  formerType: "aws:appstream/fleet:Fleet",
  derivedOutputs: {
    arn: ["name", "region"],
    // Masking misses an earlier value that an old entry still names, and a part of an ARN.
    fleetErrors: ["domainJoinInfo", "iamRoleArn", "imageArn", "imageName", "vpcConfig"],
    imageArn: ["imageName"],
    imageName: ["imageArn"],
    tagsAll: ["tags", "__tagging"],
  },
});

/** The inputs that have a value even if the program gives none. */
type AlwaysSet =
  | "description"
  | "disableImdsv1"
  | "disconnectTimeoutInSeconds"
  | "displayName"
  | "enableDefaultInternetAccess"
  | "fleetType"
  | "idleDisconnectTimeoutInSeconds"
  | "maxSessionsPerInstance"
  | "maxUserDurationInSeconds"
  | "name"
  | "region"
  | "rootVolumeConfig"
  | "streamView";

export interface AppStreamFleet extends OutputsOf<AppStreamFleetArgs, AlwaysSet, FleetStatus> {}

/**
 * An AppStream 2.0 (WorkSpaces Applications) fleet. Its id is its name, which is also what `import` takes.
 *
 * A create or update is done when the fleet is RUNNING, or STOPPED if it is meant to be. A fleet that cannot start
 * fails as soon as AWS says why, and stays in state to be repaired or destroyed. Nothing is stopped while users have
 * sessions, unless `disconnectUsers` is set. Settings in the outputs are the live ones, AWS's defaults included.
 *
 * @example
 * ```ts
 * new AppStreamFleet("desks", {
 *   imageName: "office-2027-01",
 *   instanceType: "stream.standard.medium",
 *   computeCapacity: { desiredInstances: 2 },
 * });
 * ```
 */
export class AppStreamFleet extends OrderlyResource {
  constructor(name: string, args: AppStreamFleetArgs, options?: CustomResourceOptions) {
    super(definition, name, args, options);
  }

  /**
   * Reads a fleet that this program does not manage.
   * @param id The fleet's name.
   * @param where Its region and connection, if not the default ones.
   */
  static get(
    name: string,
    id: Input<ID>,
    where: Pick<AppStreamFleetArgs, "region" | "aws"> = {},
    options?: CustomResourceOptions,
  ): AppStreamFleet {
    return new AppStreamFleet(name, where as AppStreamFleetArgs, { ...options, id });
  }

  /** Whether a value is an `AppStreamFleet`, even one made by another copy of this package. */
  static override isInstance(value: unknown): value is AppStreamFleet {
    return OrderlyResource.hasType(value, definition);
  }
}
