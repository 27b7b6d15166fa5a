import * as pulumi from "@pulumi/pulumi";
import type { CustomResourceOptions, ID, Input, Output, Unwrap } from "@pulumi/pulumi";
import {
  awsDefinition,
  findSecrets,
  OrderlyResource,
  peek,
  valueAt,
  withConnection,
  type Properties,
  type Registration,
} from "../../provider/program";
import type { DriftedInstance, FailedInstance, StackSetPreferences } from "./args";
import { shareWithInstances } from "./inheritance";
import { unpackLongLists } from "./long-lists";
import type { AutoDeployment, StackSetArgs, Wave } from "./stack-set-args";
import { templateText } from "./template-text";

const definition = awsDefinition("StackSet", {
  properties: [
    "administrationRoleArn",
    "arn",
    "autoDeployment",
    "callAs",
    "capabilities",
    "description",
    "driftedInstances",
    "executionRoleName",
    "failedInstances",
    "managedExecution",
    "name",
    "operationPreferences",
    "parameters",
    "permissionModel",
    "region",
    "rollout",
    "stackSetId",
    "tags",
    "tagsAll",
    "templateBody",
    "templateUrl",
  ] satisfies (keyof StackSet)[],
  derivedOutputs: {
    arn: ["name", "region"],
    stackSetId: ["name"],
    tagsAll: ["tags", "__tagging"],
    templateBody: ["templateUrl"],
  },
  stableOutputs: ["arn", "name", "stackSetId"],
  formerType: "aws:cloudformation/stackSet:StackSet",
  claims: ["name", "operationPreferences", "rollout", "allowDataLoss"],
});

function prepare(given: Registration, name: string): Registration {
  const { templateBody, parameters, tags, administrationRoleArn, executionRoleName } = given.inputs;
  const inputs = {
    ...given.inputs,
    templateBody: templateText(templateBody, name),
    templateBucket: given.inputs.templateBucket ?? new pulumi.Config("orderly").get("templateBucket"),
    // AWS may quote these when an instance fails, so instances need to know them too.
    __secrets: secretsIn([parameters, templateBody, tags, administrationRoleArn, executionRoleName]),
  };
  return withConnection({ ...given, inputs });
}

async function secretsIn(inputs: unknown): Promise<unknown> {
  const [paths, { value }] = await Promise.all([findSecrets(inputs), peek(inputs)]);
  return paths.length > 0 ? pulumi.secret(paths.map((path) => valueAt(value, path))) : undefined;
}

/**
 * A CloudFormation stack set. Its id is its name; `import` takes `name` or `name,DELEGATED_ADMIN`.
 *
 * An update is done when every instance runs the new definition, or has failed within a tolerance that you set.
 * It waits its turn behind other operations on the set, and gives up only after an hour in which nothing has moved.
 *
 * @example
 * ```ts
 * const baseline = new StackSet("baseline", { templateBody: readFileSync("baseline.yaml", "utf8") });
 * ```
 */
export class StackSet extends OrderlyResource {
  /** The set's ARN. */
  declare readonly arn: Output<string>;
  /** The set's unique id, `name:uuid`. */
  declare readonly stackSetId: Output<string>;
  /** The set's tags from every source, except ignored ones. */
  declare readonly tagsAll: Output<Record<string, string>>;
  /** Instances that an update of the set failed to reach. */
  declare readonly failedInstances: Output<FailedInstance[]>;
  /** The stacks that had drifted at the last scan that a refresh has seen. */
  declare readonly driftedInstances: Output<DriftedInstance[]>;

  declare readonly name: Output<string>;
  declare readonly region: Output<string>;
  declare readonly callAs: Output<string>;
  declare readonly permissionModel: Output<string>;
  declare readonly templateBody: Output<string>;
  declare readonly executionRoleName: Output<string>;
  declare readonly managedExecution: Output<{ active: boolean }>;
  declare readonly administrationRoleArn: Output<string | undefined>;
  declare readonly autoDeployment: Output<Unwrap<AutoDeployment> | undefined>;
  declare readonly capabilities: Output<string[] | undefined>;
  declare readonly description: Output<string | undefined>;
  declare readonly operationPreferences: Output<Unwrap<StackSetPreferences> | undefined>;
  declare readonly parameters: Output<Record<string, string> | undefined>;
  declare readonly rollout: Output<Unwrap<Wave>[] | undefined>;
  declare readonly tags: Output<Record<string, string> | undefined>;
  declare readonly templateUrl: Output<string | undefined>;

  constructor(name: string, args: StackSetArgs, options?: CustomResourceOptions) {
    let inputs: Properties | undefined;
    const noteInputs = (given: Registration) => {
      const registration = prepare(given, name);
      inputs = registration.inputs;
      return registration;
    };
    super({ ...definition, prepare: noteInputs }, name, args, options);
    unpackLongLists(this);
    if (inputs) shareWithInstances(this, name, inputs);
  }

  /**
   * Reads a set that this program does not manage.
   * @param id `name` or `name,DELEGATED_ADMIN`.
   * @param where Its region and connection, and preferences for instances to inherit.
   */
  static get(
    name: string,
    id: Input<ID>,
    where: Pick<StackSetArgs, "region" | "aws" | "callAs" | "operationPreferences"> = {},
    options?: CustomResourceOptions,
  ): StackSet {
    return new StackSet(name, where, { ...options, id });
  }

  /** Whether a value is a `StackSet`, even one made by another copy of this package. */
  static override isInstance(value: unknown): value is StackSet {
    return OrderlyResource.hasType(value, definition);
  }
}
