import type { Input } from "@pulumi/pulumi";
import type { AwsArgs, Connection, AlarmPreferences, OneOf } from "../../provider/program";

/** How large an always-on or on-demand fleet is. Give exactly one of the two. */
export interface FleetCapacityArgs {
  /** Instances, for a fleet with one user on each. Zero is allowed. No default. Changes in place. */
  desiredInstances?: Input<number | undefined>;
  /** User sessions, for a multi-session fleet. Needs `maxSessionsPerInstance`. No default. Changes in place. */
  desiredSessions?: Input<number | undefined>;
}

/** Where a fleet's instances get their network interfaces. The order of ids does not matter. */
export interface FleetVpcConfigArgs {
  /** Subnets of one VPC; for an Elastic fleet, two or more in different zones. Required. Changing them restarts the fleet. */
  subnetIds?: Input<Input<string>[] | undefined>;
  /** Up to five security groups of that VPC. Default: none, or those set by others. Changing them restarts the fleet. */
  securityGroupIds?: Input<Input<string>[] | undefined>;
}

/** The Active Directory domain that a fleet's instances join. */
export interface FleetDomainJoinArgs {
  /** The name of an AppStream directory config, such as `"corp.example.com"`. Required. Changing it restarts the fleet. */
  directoryName?: Input<string | undefined>;
  /**
   * The organizational unit for the computer objects, such as `"OU=Desks,DC=corp,DC=example,DC=com"`.
   * Default: none. Changing it restarts the fleet.
   */
  organizationalUnitDistinguishedName?: Input<string | undefined>;
}

/** A zip file of session scripts in S3. */
export interface FleetSessionScriptArgs {
  /** The bucket's name. Required. Changes in place. */
  s3Bucket: Input<string>;
  /** The zip file's key. Required. Changes in place. */
  s3Key: Input<string>;
}

/** The root volume of each instance. */
export interface FleetRootVolumeArgs {
  /** From 200 to 500, and no less than the image's own volume. Required. Changing it restarts the fleet. */
  volumeSizeInGb: Input<number>;
}

/**
 * The inputs of an {@link AppStreamFleet}. A change that "restarts" stops a running fleet, updates it and starts it
 * again. Removing an input restores the default given here. A setting that was never declared is left alone.
 */
export class AppStreamFleetArgs implements AwsArgs {
  /** How to reach AWS. Default: the resource's `aws.Provider`, the stack's `aws:*` config, then the environment. */
  aws?: Input<Connection | undefined>;
  /**
   * Up to 101 letters (a-z, A-Z), digits, `_`, `.` and `-`, starting with a letter or digit.
   * Default: the resource's name plus a suffix. Changing it replaces the fleet.
   */
  name?: Input<string | undefined>;
  /** The fleet's region. Default: the connection's. Changing it replaces the fleet. */
  region?: Input<string | undefined>;
  /**
   * `"ALWAYS_ON"`, `"ON_DEMAND"` or `"ELASTIC"`. Default: AWS chooses one of the first two, and an existing fleet
   * keeps its type. Changing it replaces the fleet.
   */
  fleetType?: Input<OneOf<"ON_DEMAND" | "ALWAYS_ON" | "ELASTIC"> | undefined>;
  /** The instances' type, such as `"stream.standard.medium"`. Required. Changing it restarts the fleet. */
  instanceType!: Input<string>;
  /**
   * The image to launch. Every fleet but an Elastic one needs this or `imageArn`. Changes in place, and reaches
   * instances as they are recycled. For an image with another operating system, the fleet must be stopped.
   */
  imageName?: Input<string | undefined>;
  /** The image to launch, by ARN, as a shared image needs. Default: `imageName`. Changes in place, as that does. */
  imageArn?: Input<string | undefined>;
  /**
   * The fleet's size. Required, except that an Elastic fleet has none. Changes in place. It is sent only when the
   * declared value changes, so auto scaling can move it in between.
   */
  computeCapacity?: Input<FleetCapacityArgs | undefined>;
  /** How many users share an instance. Above 1, it needs `desiredSessions`. Default 1. Changing it restarts the fleet. */
  maxSessionsPerInstance?: Input<number | undefined>;
  /** How many users can stream at once. Required for an Elastic fleet, and for no other. Changes in place. */
  maxConcurrentSessions?: Input<number | undefined>;
  /**
   * The operating system, such as `"WINDOWS_SERVER_2019"`. Required for an Elastic fleet; others follow their image.
   * Changing it restarts the fleet, and removing it changes nothing.
   */
  platform?: Input<string | undefined>;
  /** Subnets and security groups. Required for an Elastic fleet. Default: none. Changing it restarts the fleet. */
  vpcConfig?: Input<FleetVpcConfigArgs | undefined>;
  /** Gives each instance a public address. Default false. Changing it restarts the fleet. */
  enableDefaultInternetAccess?: Input<boolean | undefined>;
  /** The domain to join. Not for Elastic fleets. Default: none. Changing it restarts the fleet. */
  domainJoinInfo?: Input<FleetDomainJoinArgs | undefined>;
  /** A role whose credentials the instances get. Default: none. Changing it restarts the fleet. */
  iamRoleArn?: Input<string | undefined>;
  /** Makes instances require version 2 of the metadata service. Default false. Changing it restarts the fleet. */
  disableImdsv1?: Input<boolean | undefined>;
  /** The root volume. Default 200 GB. Changing it restarts the fleet. */
  rootVolumeConfig?: Input<FleetRootVolumeArgs | undefined>;
  /** Scripts to run as sessions start and end. Elastic fleets only. Default: none. Changes in place. */
  sessionScriptS3Location?: Input<FleetSessionScriptArgs | undefined>;
  /**
   * Which USB devices users of the Windows client may redirect. Default: none.
   * Changes in place on an Elastic fleet, and restarts any other.
   */
  usbDeviceFilterStrings?: Input<Input<string>[] | undefined>;
  /** `"APP"` shows application windows, `"DESKTOP"` the desktop. Default `"APP"`. Changing it restarts the fleet. */
  streamView?: Input<OneOf<"APP" | "DESKTOP"> | undefined>;
  /** The longest that a session may last, from 600 to 432000. Default 57600. Changing it restarts the fleet. */
  maxUserDurationInSeconds?: Input<number | undefined>;
  /** How long a session is kept for a user who has disconnected, from 60. Default 900. Changes in place. */
  disconnectTimeoutInSeconds?: Input<number | undefined>;
  /** How long an idle user stays connected, from 60, or 0 for no limit. Default 0. Changes in place. */
  idleDisconnectTimeoutInSeconds?: Input<number | undefined>;
  /** The name that people see, up to 100 characters. Default: none. Changes in place. */
  displayName?: Input<string | undefined>;
  /** Up to 256 characters. Default: none. Changing it restarts the fleet, as AWS requires. */
  description?: Input<string | undefined>;
  /** Up to 48 tags, counting `defaultTags`. Default: none. Changes in place. Tags that others add are left alone. */
  tags?: Input<Record<string, Input<string>> | undefined>;
  /**
   * Whether the fleet should run. Default: a new fleet is started, and an existing one is left as it is.
   * Changing it starts or stops the fleet.
   */
  desiredState?: Input<"RUNNING" | "STOPPED" | undefined>;
  /**
   * Allows a stop, restart, replacement or delete while users have sessions, which ends them. Default false.
   * A delete sees only what is in state, so deploy this before a destroy. Changing it calls no API.
   */
  disconnectUsers?: Input<boolean | undefined>;
  /**
   * How long to wait for every session to end before a stop, restart or delete, such as `"8h"`. After that the change
   * is refused, or goes ahead with `disconnectUsers`. Default: no wait. Changing it calls no API.
   */
  waitForUsers?: Input<string | undefined>;
  /** How the fleet waits and takes turns with others. Default: the stack's config. Changing it calls no API. */
  operationPreferences?: Input<AlarmPreferences | undefined>;
}

/** A fleet's size when it was last read. */
export interface FleetCapacity {
  /** The instances wanted, on a single-session fleet. Auto scaling may have moved it from the declared value. */
  desiredInstances?: number;
  /** The sessions wanted, on a multi-session fleet. */
  desiredSessions?: number;
  /** Instances that are free for a user. */
  available: number;
  /** Instances with a session. */
  inUse: number;
  /** Instances in all. */
  running: number;
}

/** A problem that AWS reports on a fleet. */
export interface FleetError {
  /** Such as `"SUBNET_NOT_FOUND"`. */
  errorCode: string;
  /** AWS's explanation. */
  errorMessage: string;
}

/** What AWS reports of a fleet, beside its settings. */
export interface FleetStatus {
  /** Empty if the fleet has no role. */
  iamRoleArn: string;
  /** Empty for an Elastic fleet, as `imageName` is. */
  imageArn: string;
  imageName: string;
  /** Empty parts if the fleet joins no domain. */
  domainJoinInfo: { directoryName: string; organizationalUnitDistinguishedName: string };
  /** Empty lists if the fleet is in no VPC. */
  vpcConfig: { subnetIds: string[]; securityGroupIds: string[] };
  /** The fleet's ARN. */
  arn: string;
  /** The fleet's size when it was last read. An Elastic fleet has no desired size. */
  computeCapacity: FleetCapacity;
  /** When the fleet was made, in RFC 3339 form. */
  createdTime: string;
  /** The problems that AWS listed when the fleet was last read. Secret if the image, network, domain or role is. */
  fleetErrors: FleetError[];
  /** STARTING, RUNNING, STOPPING or STOPPED, when the fleet was last read. */
  state: string;
  /** The fleet's tags from every source, except ignored ones and this package's own. */
  tagsAll: Record<string, string>;
}
