import type { Input } from "@pulumi/pulumi";
import type { AwsArgs, WaitPreferences, OneOf } from "../../provider/program";
import type { StackSet } from "./stack-set";

/**
 * How stack-set operations roll out, and how they are waited for. Each field comes from the resource, else its stack
 * set, else the stack's config `orderly:operationPreferences`. Changing one calls no API.
 */
export interface StackSetPreferences extends WaitPreferences {
  /** Accounts that one operation deploys to at once, per region. Default: a whole wave. Setting any limit or tolerance turns the default waves off. */
  maxConcurrentCount?: Input<number | undefined>;
  /** The same as a share of the operation's accounts, rounded down to no less than 1. */
  maxConcurrentPercentage?: Input<number | undefined>;
  /** Accounts that may fail, per region, before the operation stops. Default 0. */
  failureToleranceCount?: Input<number | undefined>;
  /** The same as a share of the operation's accounts, rounded down. */
  failureTolerancePercentage?: Input<number | undefined>;
  /** `STRICT_FAILURE_TOLERANCE` (default) caps concurrency at the tolerance plus 1; `SOFT_FAILURE_TOLERANCE` does not. */
  concurrencyMode?: Input<OneOf<"STRICT_FAILURE_TOLERANCE" | "SOFT_FAILURE_TOLERANCE"> | undefined>;
  /** Whether one operation's regions run one after another (`SEQUENTIAL`, default) or together (`PARALLEL`). */
  regionConcurrencyType?: Input<OneOf<"SEQUENTIAL" | "PARALLEL"> | undefined>;
  /** The order of regions under `SEQUENTIAL`. Regions that it leaves out come last. */
  regionOrders?: Input<Input<string>[] | undefined>;
  /** Finish the rollout, then fail if any instance did, even within the tolerance. Default false. */
  failOnToleratedFailures?: Input<boolean | undefined>;
  /** CloudWatch alarms, by name or ARN. One in the state ALARM blocks the next wave, or stops it. Default: none. */
  alarms?: Input<Input<string>[] | undefined>;
  /** How long to watch the alarms after each wave. A wave's own `bakeTime` wins. Default: no pause. */
  bakeTime?: Input<string | undefined>;
  /** Undo a halted change of the set, or of overrides, in the same run. The run still fails. Default false. */
  rollbackOnFailure?: Input<boolean | undefined>;
}

/** Values for a template's parameters. Numbers and booleans are sent as text. */
export type ParameterValues = Record<string, Input<string | number | boolean>>;

/** Organizational units, accounts, or both. An edit that drops a target is a replacement, which keeps every other stack. */
export interface DeploymentTargets {
  /** OUs or the root, each with everything nested in it. For service-managed sets. */
  organizationalUnitIds?: Input<Input<string>[] | undefined>;
  /** Accounts: the targets of a self-managed set, or the list that `accountFilterType` applies to the OUs. */
  accounts?: Input<Input<string>[] | undefined>;
  /** An S3 URL of a file that lists the accounts, in place of `accounts`. It is read when the targets change. */
  accountsUrl?: Input<string | undefined>;
  /**
   * `NONE`: the OUs (default). `INTERSECTION`: the listed accounts that are in them. `DIFFERENCE`: all but the listed
   * accounts. `UNION`: the listed accounts as well. Required with both OUs and accounts.
   */
  accountFilterType?: Input<OneOf<"NONE" | "INTERSECTION" | "DIFFERENCE" | "UNION"> | undefined>;
}

/** The inputs that `StackSetInstance` and `StackInstances` share. */
export interface InstanceArgs extends AwsArgs {
  /** The stack set, whose preferences, `callAs` and connection are inherited. Give this or `stackSetName`. */
  stackSet?: StackSet;
  /**
   * The stack set's name, id or ARN. A `StackSet`'s own output, passed as it is, inherits just as `stackSet` does.
   * Changing it replaces the resource.
   */
  stackSetName?: Input<string | undefined>;
  /** The OUs or accounts to deploy to. Default: none, so the plain account input applies. */
  deploymentTargets?: Input<DeploymentTargets | undefined>;
  /** Values that take the place of the set's in these instances. Default: none. A change redeploys them. */
  parameterOverrides?: Input<ParameterValues | undefined>;
  /** Fill in `stackOutputs`, at each change and refresh. Other accounts than the caller's need `memberRoleName`. */
  readOutputs?: Input<boolean | undefined>;
  /** A role to assume in member accounts, for reading only. Default: the set's. */
  memberRoleName?: Input<string | undefined>;
  /** `SELF` or `DELEGATED_ADMIN`. Default: the set's, else `SELF`. Changing it replaces the resource. */
  callAs?: Input<OneOf<"SELF" | "DELEGATED_ADMIN"> | undefined>;
  /** How to roll out and wait. Default: the set's preferences. */
  operationPreferences?: Input<StackSetPreferences | undefined>;
}

/** An instance that failed within the tolerance. The next `pulumi up` tries it again. */
export interface FailedInstance {
  accountId: string;
  region: string;
  /** AWS's words. */
  reason: string;
}

/** A stack whose resources differed from its template at the last scan. */
export interface DriftedInstance {
  accountId: string;
  region: string;
  /** `status` is `MODIFIED` or `DELETED`, and `paths` has the properties that differ. */
  resources: { logicalId: string; type: string; status: string; paths: string[] }[];
}
