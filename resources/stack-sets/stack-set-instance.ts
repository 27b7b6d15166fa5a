import type { CustomResourceOptions, ID, Input, Output, Unwrap } from "@pulumi/pulumi";
import { OrderlyResource } from "../../provider/program";
import type { DeploymentTargets, FailedInstance, InstanceArgs, StackSetPreferences } from "./args";
import { instanceDefinition } from "./instance-definition";
import { unpackLongLists } from "./long-lists";

/** The inputs of a {@link StackSetInstance}. */
export interface StackSetInstanceArgs extends InstanceArgs {
  /** The account to deploy to. Default: the caller's, unless `deploymentTargets` is given. Changing it replaces the resource. */
  accountId?: Input<string | undefined>;
  /** The region to deploy to. Default: the one in which the set lives. Changing it replaces the resource. */
  stackSetInstanceRegion?: Input<string | undefined>;
  /** Another name for `stackSetInstanceRegion`, as in `@pulumi/aws`. */
  region?: Input<string | undefined>;
  /** Leave the stack in its account when the instance is removed. Default false. Changing it calls no API. */
  retainStack?: Input<boolean | undefined>;
}

/** One of the instances behind a {@link StackSetInstance}. */
export interface StackSetInstanceSummary {
  accountId: string;
  organizationalUnitId: string;
  stackId: string;
}

const definition = instanceDefinition("StackSetInstance", {
  homeRegionField: "__region",
  targetFields: ["accountId", "stackSetInstanceRegion", "region"],
  properties: ["retainStack"],
  summaries: ["stackId", "organizationalUnitId"],
  filledFrom: {
    accountId: ["deploymentTargets"],
    region: ["stackSetInstanceRegion", "__region"],
    stackSetInstanceRegion: ["region", "__region"],
  },
});

/**
 * A stack set's instance in one region, for an account or for OUs. Instances declared together are merged into few
 * operations. `import` takes `name,account,region` or `name,ou-a/ou-b,region`, optionally with `,DELEGATED_ADMIN`.
 *
 * A change is done when every stack that it covers is deployed, or has failed within a tolerance that you set.
 * Time in line does not count against `customTimeouts`.
 *
 * @example
 * ```ts
 * new StackSetInstance("ireland", { stackSet, accountId: "111122223333", stackSetInstanceRegion: "eu-west-1" });
 * ```
 */
export class StackSetInstance extends OrderlyResource {
  /** The stack's ARN, where the target is one account. */
  declare readonly stackId: Output<string>;
  /** The first OU targeted, or empty. */
  declare readonly organizationalUnitId: Output<string>;
  /** One entry for each account. */
  declare readonly stackInstanceSummaries: Output<StackSetInstanceSummary[]>;
  /** The instances that failed within the tolerance. */
  declare readonly failedInstances: Output<FailedInstance[]>;
  /** With `readOutputs`: each stack's outputs, as `stackOutputs[accountId][region][key]`. */
  declare readonly stackOutputs: Output<Record<string, Record<string, Record<string, string>>>>;

  declare readonly stackSetName: Output<string>;
  declare readonly callAs: Output<string>;
  declare readonly accountId: Output<string>;
  declare readonly region: Output<string>;
  declare readonly stackSetInstanceRegion: Output<string>;
  declare readonly deploymentTargets: Output<Unwrap<DeploymentTargets> | undefined>;
  declare readonly operationPreferences: Output<Unwrap<StackSetPreferences> | undefined>;
  declare readonly parameterOverrides: Output<Record<string, string> | undefined>;
  declare readonly retainStack: Output<boolean | undefined>;

  constructor(name: string, args: StackSetInstanceArgs, options?: CustomResourceOptions) {
    super(definition, name, args, options);
    unpackLongLists(this);
  }

  /**
   * Reads an instance that this program does not manage.
   * @param id As for `import`.
   * @param where The connection, if not the default one.
   */
  static get(
    name: string,
    id: Input<ID>,
    where: Pick<StackSetInstanceArgs, "aws"> = {},
    options?: CustomResourceOptions,
  ): StackSetInstance {
    return new StackSetInstance(name, where, { ...options, id });
  }

  /** Whether a value is a `StackSetInstance`, even one made by another copy of this package. */
  static override isInstance(value: unknown): value is StackSetInstance {
    return OrderlyResource.hasType(value, definition);
  }
}
