import type { CustomResourceOptions, ID, Input, Output, Unwrap } from "@pulumi/pulumi";
import { OrderlyResource } from "../../provider/program";
import type { DeploymentTargets, FailedInstance, InstanceArgs, StackSetPreferences } from "./args";
import { instanceDefinition } from "./instance-definition";
import { unpackLongLists } from "./long-lists";

/** The inputs of a {@link StackInstances}. */
export interface StackInstancesArgs extends InstanceArgs {
  /** The accounts to deploy to. Default: the caller's, unless `deploymentTargets` is given. Dropping one shows as a replacement. */
  accounts?: Input<Input<string>[] | undefined>;
  /** The regions to deploy to. Default: the one in which the set lives. Dropping one shows as a replacement. */
  regions?: Input<Input<string>[] | undefined>;
  /** The region in which the set lives. Default: the set's, else the connection's. Changing it replaces the resource. */
  region?: Input<string | undefined>;
  /** Leave stacks in their accounts when their instances are removed. Default false. Changing it calls no API. */
  retainStacks?: Input<boolean | undefined>;
}

/** One of the instances behind a {@link StackInstances}, as it was when last read. */
export interface StackInstanceSummary {
  accountId: string;
  region: string;
  organizationalUnitId: string;
  stackId: string;
  stackSetId: string;
  /** CURRENT, OUTDATED or INOPERABLE. */
  status: string;
  detailedStatus: string;
  statusReason: string;
  driftStatus: string;
}

const definition = instanceDefinition("StackInstances", {
  homeRegionField: "region",
  targetFields: ["accounts", "regions"],
  properties: ["region", "retainStacks"],
  summaries: ["stackSetId"],
  filledFrom: { accounts: ["deploymentTargets"], regions: ["region"] },
});

/**
 * A stack set's instances in many accounts or OUs and regions, in one engine slot. Any number may share a set: each
 * reads, repairs and deletes only what it covers. `import` takes `name,SELF` or `name,SELF,OU`, or the same with
 * `DELEGATED_ADMIN`.
 *
 * A change is done when every stack that it covers is deployed, or has failed within a tolerance that you set.
 * Time in line does not count against `customTimeouts`.
 *
 * @example
 * ```ts
 * new StackInstances("workloads", {
 *   stackSet,
 *   deploymentTargets: { organizationalUnitIds: ["ou-ab12-workload"] },
 *   regions: ["us-east-1", "eu-west-1"],
 * });
 * ```
 */
export class StackInstances extends OrderlyResource {
  /** The set's unique id, `name:uuid`. */
  declare readonly stackSetId: Output<string>;
  /** One entry for each account and region. */
  declare readonly stackInstanceSummaries: Output<StackInstanceSummary[]>;
  /** The instances that failed within the tolerance. */
  declare readonly failedInstances: Output<FailedInstance[]>;
  /** With `readOutputs`: each stack's outputs, as `stackOutputs[accountId][region][key]`. */
  declare readonly stackOutputs: Output<Record<string, Record<string, Record<string, string>>>>;

  declare readonly stackSetName: Output<string>;
  declare readonly callAs: Output<string>;
  declare readonly region: Output<string>;
  declare readonly regions: Output<string[]>;
  declare readonly accounts: Output<string[]>;
  declare readonly deploymentTargets: Output<Unwrap<DeploymentTargets> | undefined>;
  declare readonly operationPreferences: Output<Unwrap<StackSetPreferences> | undefined>;
  declare readonly parameterOverrides: Output<Record<string, string> | undefined>;
  declare readonly retainStacks: Output<boolean | undefined>;

  constructor(name: string, args: StackInstancesArgs, options?: CustomResourceOptions) {
    super(definition, name, args, options);
    unpackLongLists(this);
  }

  /**
   * Reads every instance of a set.
   * @param id As for `import`.
   * @param where The set's region and connection, if not the default ones.
   */
  static get(
    name: string,
    id: Input<ID>,
    where: Pick<StackInstancesArgs, "region" | "aws"> = {},
    options?: CustomResourceOptions,
  ): StackInstances {
    return new StackInstances(name, where, { ...options, id });
  }

  /** Whether a value is a `StackInstances`, even one made by another copy of this package. */
  static override isInstance(value: unknown): value is StackInstances {
    return OrderlyResource.hasType(value, definition);
  }
}
