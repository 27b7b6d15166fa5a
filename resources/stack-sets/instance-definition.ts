import { awsDefinition, type ResourceDefinition } from "../../provider/program";
import { inheritFromSet } from "./inheritance";
import { StackSet } from "./stack-set";

const SHARED_INPUTS = ["stackSetName", "callAs", "deploymentTargets"];

interface Particulars {
  homeRegionField: string;
  /** The inputs, besides `deploymentTargets`, that say which accounts and regions are covered. */
  targetFields: string[];
  /** Other properties, which are not in both classes. */
  properties: string[];
  /** Outputs that tell of the instances, and so of the targets. */
  summaries: string[];
  /** Inputs that, as outputs, may be filled in from these others. */
  filledFrom: Record<string, string[]>;
}

/** The definition of `StackSetInstance` or `StackInstances`. */
export function instanceDefinition(className: string, own: Particulars): ResourceDefinition {
  const claims = [...SHARED_INPUTS, ...own.targetFields, own.homeRegionField];
  const summaries = [...own.summaries, "stackInstanceSummaries", "failedInstances"];
  return awsDefinition(className, {
    properties: [
      ...SHARED_INPUTS,
      ...own.targetFields,
      ...own.properties,
      ...summaries,
      "parameterOverrides",
      "stackOutputs",
      "operationPreferences",
    ],
    derivedOutputs: {
      ...Object.fromEntries(summaries.map((output) => [output, claims])),
      ...own.filledFrom,
      stackOutputs: ["__definition", "__secrets", "parameterOverrides", ...claims],
    },
    claims,
    stableOutputs: ["stackSetId"],
    formerType: `aws:cloudformation/${className.replace("S", "s")}:${className}`,
    prepare(given) {
      const registration = inheritFromSet(given, own.homeRegionField);
      const { deletedWith, retainOnDelete } = given.options;
      if (StackSet.isInstance(deletedWith)) {
        throw new Error(
          `${className}: deletedWith cannot name a StackSet, because AWS deletes no set that still has instances. ` +
            `Remove the option. To keep the stacks, set retainOnDelete on both resources.`,
        );
      }
      // Instances have no tags of their own.
      const hidden = { __tagging: undefined, __retainOnDelete: retainOnDelete || undefined };
      return { ...registration, inputs: { ...registration.inputs, ...hidden } };
    },
  });
}
