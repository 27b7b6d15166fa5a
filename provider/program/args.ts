import type { Input } from "@pulumi/pulumi";

/** How a resource waits. Durations are written as in `"90s"` or `"1h30m"`. Changing a preference calls no API. */
export interface WaitPreferences {
  /** A fixed pause between checks. By default an end is noticed within 2 s or 5% of the wait, and 15 s at most. */
  pollInterval?: Input<string | undefined>;
  /** Give up when neither this resource's work nor anything ahead of it has moved for this long. Default `"1h"`. */
  stallTimeout?: Input<string | undefined>;
}

/** How a resource waits, and how it takes turns with others in the same run. */
export interface QueuePreferences extends WaitPreferences {
  /** Resources that name the same queue take turns, in the order in which the program declares them. Default: no queue, and so no limit. */
  queue?: Input<string | undefined>;
  /** How many of the queue's resources may change at once. Default 1. */
  maxConcurrentCount?: Input<number | undefined>;
  /** None of the queue's resources starts once more than this many have failed. Default 0. */
  failureToleranceCount?: Input<number | undefined>;
}

/** How a group or fleet waits, takes turns and watches alarms. */
export interface AlarmPreferences extends QueuePreferences {
  /** CloudWatch alarms, by name or ARN. One in the state ALARM blocks a create or update, or stops it. Default: none. */
  alarms?: Input<Input<string>[] | undefined>;
  /** How long to watch the alarms after a create or update, before the queue's next turn. Default: no pause. */
  bakeTime?: Input<string | undefined>;
}

/** A role to assume, as in `aws.Provider`. */
export interface AssumeRole {
  /** The role's ARN. */
  roleArn: Input<string>;
  /** The session's name in CloudTrail. Default `"pulumi-aws-orderly"`. */
  sessionName?: Input<string | undefined>;
  /** The external id that the role's trust policy asks for. */
  externalId?: Input<string | undefined>;
  /** How long each session lasts, such as `"1h"`. Sessions are renewed as they expire. */
  duration?: Input<string | undefined>;
  /** A JSON policy that narrows the session. */
  policy?: Input<string | undefined>;
  /** Managed policies that narrow the session. */
  policyArns?: Input<Input<string>[] | undefined>;
  /** The source identity to record. */
  sourceIdentity?: Input<string | undefined>;
  /** Session tags. */
  tags?: Input<Record<string, Input<string>> | undefined>;
  /** The session tags that pass on to later roles. */
  transitiveTagKeys?: Input<Input<string>[] | undefined>;
}

/**
 * How to reach AWS. Each setting left out comes from the resource's `aws.Provider` or, without one, from the
 * stack's `aws:*` config, and then from the SDK's usual chain.
 */
export interface Connection {
  /** The region to call. Changing it replaces the resource. */
  region?: Input<string | undefined>;
  /** A profile in the shared AWS config. It must lead to the account that holds the resource. */
  profile?: Input<string | undefined>;
  /** Roles to assume, in order. They must lead to the account that holds the resource. */
  assumeRoles?: Input<Input<AssumeRole>[] | undefined>;
  /** One URL for every AWS service, such as an emulator's. */
  endpoint?: Input<string | undefined>;
  /** Refuse to work in any other account. */
  allowedAccountIds?: Input<Input<string>[] | undefined>;
}

/** The inputs that every AWS resource of this package takes. */
export interface AwsArgs {
  /** How to reach AWS. Default: the resource's `aws.Provider`, the stack's `aws:*` config, then the environment. */
  aws?: Input<Connection | undefined>;
}

/** One of some fixed values, which an editor completes. Any text compiles, as in @pulumi/aws; a preview refuses a wrong one. */
export type OneOf<Values extends string> = Values | (string & {});
