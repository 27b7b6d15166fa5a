import type { CustomResourceOptions, ID, Input, Output, Unwrap } from "@pulumi/pulumi";
import { awsDefinition, OrderlyResource } from "../../provider/program";
import type { AppStreamFleetArgs, FleetCapacity, FleetError } from "./args";

const definition = awsDefinition("AppStreamFleet", {
  properties: [
    "arn",
    "computeCapacity",
    "createdTime",
    "description",
    "desiredState",
    "disableImdsv1",
    "disconnectTimeoutInSeconds",
    "disconnectUsers",
    "displayName",
    "domainJoinInfo",
    "enableDefaultInternetAccess",
    "fleetErrors",
    "fleetType",
    "iamRoleArn",
    "idleDisconnectTimeoutInSeconds",
    "imageArn",
    "imageName",
    "instanceType",
    "maxConcurrentSessions",
    "maxSessionsPerInstance",
    "maxUserDurationInSeconds",
    "name",
    "platform",
    "region",
    "rootVolumeConfig",
    "sessionScriptS3Location",
    "state",
    "streamView",
    "tags",
    "tagsAll",
    "usbDeviceFilterStrings",
    "vpcConfig",
  ] satisfies (keyof AppStreamFleet)[],
  derivedOutputs: {
    arn: ["name", "region"],
    // Masking misses an earlier value that an old entry still names, and a part of an ARN.
    fleetErrors: ["domainJoinInfo", "iamRoleArn", "imageArn", "imageName", "vpcConfig"],
    imageArn: ["imageName"],
    imageName: ["imageArn"],
    tagsAll: ["tags", "__tagging"],
  },
});

type Optional<Field extends keyof AppStreamFleetArgs> = Output<Unwrap<AppStreamFleetArgs[Field]> | undefined>;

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
  /** The fleet's ARN. */
  declare readonly arn: Output<string>;
  /** The fleet's size when it was last read. An Elastic fleet has no desired size. */
  declare readonly computeCapacity: Output<FleetCapacity>;
  /** When the fleet was made, in RFC 3339 form. */
  declare readonly createdTime: Output<string>;
  /** The problems that AWS listed when the fleet was last read. Secret if the image, network, domain or role is. */
  declare readonly fleetErrors: Output<FleetError[]>;
  /** STARTING, RUNNING, STOPPING or STOPPED, when the fleet was last read. */
  declare readonly state: Output<string>;
  /** The fleet's tags from every source, except ignored ones and this package's own. */
  declare readonly tagsAll: Output<Record<string, string>>;

  declare readonly name: Output<string>;
  declare readonly region: Output<string>;
  declare readonly fleetType: Output<string>;
  declare readonly instanceType: Output<string>;
  declare readonly streamView: Output<string>;
  declare readonly description: Output<string>;
  declare readonly displayName: Output<string>;
  declare readonly disableImdsv1: Output<boolean>;
  declare readonly enableDefaultInternetAccess: Output<boolean>;
  declare readonly disconnectTimeoutInSeconds: Output<number>;
  declare readonly idleDisconnectTimeoutInSeconds: Output<number>;
  declare readonly maxUserDurationInSeconds: Output<number>;
  declare readonly maxSessionsPerInstance: Output<number>;
  declare readonly rootVolumeConfig: Output<{ volumeSizeInGb: number }>;
  declare readonly desiredState: Optional<"desiredState">;
  declare readonly disconnectUsers: Optional<"disconnectUsers">;
  declare readonly domainJoinInfo: Optional<"domainJoinInfo">;
  declare readonly iamRoleArn: Optional<"iamRoleArn">;
  declare readonly imageArn: Optional<"imageArn">;
  declare readonly imageName: Optional<"imageName">;
  declare readonly maxConcurrentSessions: Optional<"maxConcurrentSessions">;
  declare readonly platform: Optional<"platform">;
  declare readonly sessionScriptS3Location: Optional<"sessionScriptS3Location">;
  declare readonly tags: Optional<"tags">;
  declare readonly usbDeviceFilterStrings: Optional<"usbDeviceFilterStrings">;
  declare readonly vpcConfig: Optional<"vpcConfig">;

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
