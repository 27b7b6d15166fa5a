import * as pulumi from "@pulumi/pulumi";
import { leavesOf, peek } from "../../provider/program";
import type { FailedInstance } from "./args";
import { StackInstances, type StackInstancesArgs } from "./stack-instances";
import type { StackSetArgs, Wave } from "./stack-set-args";
import { StackSet } from "./stack-set";

const TYPE = "orderly:index:StackSetDeployment";

/** Accounts or OUs that share regions and overrides. The fields are those of {@link StackInstancesArgs}. */
export type TargetGroup = Pick<
  StackInstancesArgs,
  | "accounts"
  | "deploymentTargets"
  | "regions"
  | "parameterOverrides"
  | "operationPreferences"
  | "retainStacks"
  | "readOutputs"
>;

/** The inputs of a {@link StackSetDeployment}: those of a stack set, and where it goes. */
export interface StackSetDeploymentArgs extends StackSetArgs {
  /** The groups, by name. Renaming one, or moving a target between two, deletes no stack. */
  groups: Record<string, TargetGroup>;
  /** The id of an existing set to adopt, as for a stack set's `import` option. Its groups adopt the stacks that exist. */
  import?: string;
}

/**
 * A stack set and its instances in one declaration. It also takes every input of `StackSet`.
 *
 * @example
 * ```ts
 * new StackSetDeployment("audit", {
 *   templateBody,
 *   groups: {
 *     staging: { accounts: ["111122223333"], regions: ["eu-west-1"], parameterOverrides: { RetentionDays: 7 } },
 *     production: { accounts: ["444455556666"], regions: ["eu-west-1", "us-east-1"] },
 *   },
 * });
 * ```
 */
export class StackSetDeployment extends pulumi.ComponentResource {
  /** The set, which has the component's name. */
  readonly stackSet: StackSet;
  /** Each group's instances, named `<component>-<group>`. */
  readonly groups: Record<string, StackInstances>;
  /** The instances that failed within a tolerance, in the set's update or in any group. */
  readonly failedInstances: pulumi.Output<FailedInstance[]>;

  constructor(name: string, args: StackSetDeploymentArgs, options: pulumi.ComponentResourceOptions = {}) {
    super(TYPE, name, {}, options);
    const { groups, import: importId, ...setArgs } = args;
    if (!groups || typeof groups !== "object" || Array.isArray(groups) || "apply" in groups || "then" in groups) {
      throw new pulumi.ResourceError(
        `StackSetDeployment "${name}": groups must be a plain object of named groups, such as ` +
          `{ all: { accounts, regions } }. Outputs may go inside each group.`,
        this,
        true,
      );
    }
    // Pulumi hands a component's timeouts to none of its children.
    const childOptions = { parent: this, customTimeouts: options.customTimeouts };
    const stackSet = new StackSet(name, setArgs, { ...childOptions, import: importId });
    this.stackSet = stackSet;
    const waveOf = firstWaves(setArgs.rollout, groups);
    const inEarlierWaves = async (group: string) => {
      const waves = await waveOf;
      return Object.entries(this.groups).flatMap(([other, instances]) =>
        (waves[other] ?? 0) < (waves[group] ?? 0) ? instances : [],
      );
    };
    this.groups = Object.fromEntries(
      Object.entries(groups).map(([group, targets]) => [
        group,
        new StackInstances(
          `${name}-${group}`,
          { ...targets, stackSet },
          { ...childOptions, dependsOn: inEarlierWaves(group) },
        ),
      ]),
    );
    this.failedInstances = pulumi
      .all([stackSet, ...Object.values(this.groups)].map((child) => child.failedInstances))
      .apply((lists) => lists.flat());
    this.registerOutputs({ stackSetName: stackSet.name, failedInstances: this.failedInstances });
  }

  /** Whether a value is a `StackSetDeployment`, even one made by another copy of this package. */
  static override isInstance(value: unknown): value is StackSetDeployment {
    return (value as { __pulumiType?: string } | null | undefined)?.__pulumiType === TYPE;
  }
}

/** For each group, the index of the first wave that names one of its accounts or OUs. */
async function firstWaves(rollout: unknown, groups: Record<string, TargetGroup>): Promise<Record<string, number>> {
  const idsIn = async (input: unknown) => new Set(leavesOf((await peek(input)).value));
  const { value } = await peek(rollout);
  const waves = Array.isArray(value) ? (value as pulumi.Unwrap<Wave>[]) : [];
  const entries = Object.entries(groups).map(async ([name, { accounts, deploymentTargets }]) => {
    const ids = await idsIn(waves.length > 0 ? [accounts, deploymentTargets] : []);
    const index = waves.findIndex((wave) =>
      leavesOf([wave.accounts, wave.organizationalUnitIds]).some((id) => id && ids.has(id)),
    );
    return [name, index < 0 ? waves.length : index] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}
