// What instances are launched from: a launch template, a mixed instances policy or a launch configuration.
import type { Value } from "./types";

type Template = Value<"launchTemplate">;
type Policy = Value<"mixedInstancesPolicy">;
type Specification = Policy["launchTemplate"]["launchTemplateSpecification"];

/** A group has exactly one of these. */
export const SOURCES = ["launchTemplate", "mixedInstancesPolicy", "launchConfiguration"] as const;

export const isSource = (field: string) => SOURCES.some((source) => source === field);

export function selectsByAttributes(policy: Policy | undefined): boolean {
  return policy?.launchTemplate.overrides?.some((override) => override.instanceRequirements) ?? false;
}

/** A request may name a template by id or by name, but not by both. */
export function completeTemplate({ id, name, version = "$Default" }: Template): Template {
  return { ...(id ? { id } : { name }), version };
}

function completeSpecification({ launchTemplateId, launchTemplateName, version = "$Default" }: Specification) {
  return { ...(launchTemplateId ? { launchTemplateId } : { launchTemplateName }), version };
}

/** AWS would keep the old value of a field that a request leaves out. */
export function completePolicy(policy: Policy): Policy {
  const { launchTemplateSpecification, overrides = [] } = policy.launchTemplate;
  const { spotInstancePools, ...distribution } = policy.instancesDistribution ?? {};
  const spotAllocationStrategy = distribution.spotAllocationStrategy ?? "lowest-price";
  return {
    launchTemplate: {
      launchTemplateSpecification: completeSpecification(launchTemplateSpecification),
      overrides: overrides.map(({ launchTemplateSpecification: own, ...rest }) =>
        own ? { ...rest, launchTemplateSpecification: completeSpecification(own) } : rest,
      ),
    },
    instancesDistribution: {
      onDemandAllocationStrategy: selectsByAttributes(policy) ? "lowest-price" : "prioritized",
      onDemandBaseCapacity: 0,
      onDemandPercentageAboveBaseCapacity: 100,
      spotAllocationStrategy,
      spotMaxPrice: "",
      ...(spotAllocationStrategy === "lowest-price" && { spotInstancePools: spotInstancePools || 2 }),
      ...distribution,
    },
  };
}
