import { createHash } from "node:crypto";
import { check, inRange, lengthIn, oneOf } from "./input";

/** Exactly one of the three is set. */
export interface LaunchSource {
  LaunchConfigurationName?: string;
  LaunchTemplate?: any;
  MixedInstancesPolicy?: any;
}

export interface Template {
  id: string;
  name: string;
  /** Unless this is set, every numbered version exists and `$Latest` is 1. */
  latestVersion?: number;
  defaultVersion?: number;
  /** Its AMI comes from an SSM parameter, which rules out a rollback. */
  ssmImage?: boolean;
}

/** What one instance is launched from, with the version resolved to a number. */
export interface Blueprint {
  LaunchConfigurationName?: string;
  LaunchTemplate?: { LaunchTemplateId: string; LaunchTemplateName: string; Version: string };
}

export const SOURCE_FIELDS = ["LaunchConfigurationName", "LaunchTemplate", "MixedInstancesPolicy"] as const;

export const templateOf = (source: LaunchSource) =>
  source.LaunchTemplate ?? source.MixedInstancesPolicy?.LaunchTemplate.LaunchTemplateSpecification;

export const overridesOf = (source: LaunchSource): any[] => source.MixedInstancesPolicy?.LaunchTemplate.Overrides ?? [];

export const selectsByAttributes = (source: LaunchSource) =>
  overridesOf(source).some((override) => override.InstanceRequirements);

/** EC2's launch templates. One that nobody declared exists from its first mention. */
export class Templates {
  private readonly byIdOrName = new Map<string, Template>();

  declare(given: Partial<Template>): Template {
    const known = this.byIdOrName.get(given.id ?? given.name!) ?? this.byIdOrName.get(given.name!);
    const id = given.id ?? known?.id ?? `lt-0${createHash("sha256").update(given.name!).digest("hex").slice(0, 16)}`;
    const template = Object.assign(known ?? { name: `template-${id.slice(3)}` }, given, { id });
    this.byIdOrName.set(id, template).set(template.name, template);
    return template;
  }

  blueprint(source: LaunchSource, override?: any): Blueprint {
    const spec = override?.LaunchTemplateSpecification ?? templateOf(source);
    if (!spec) return { LaunchConfigurationName: source.LaunchConfigurationName };
    const { latestVersion = 1, defaultVersion = 1 } = this.declare({ id: spec.LaunchTemplateId });
    const aliases: Record<string, number> = { $Latest: latestVersion, $Default: defaultVersion };
    return { LaunchTemplate: { ...spec, Version: String(aliases[spec.Version] ?? spec.Version) } };
  }

  /** Validates the request's launch source, if it has one, and fills in what a describe would. */
  readSource(input: any, mergeInto?: LaunchSource): LaunchSource | undefined {
    const given = SOURCE_FIELDS.filter((field) => input[field] !== undefined);
    if (given.length === 0) return undefined;
    check(given.length === 1, ONE_SOURCE);
    lengthIn(input, "LaunchConfigurationName", 1, 255);
    if (input.LaunchTemplate) return { LaunchTemplate: this.readSpecification(input.LaunchTemplate) };
    if (input.LaunchConfigurationName) return { LaunchConfigurationName: input.LaunchConfigurationName };
    return { MixedInstancesPolicy: this.readPolicy(input.MixedInstancesPolicy, mergeInto?.MixedInstancesPolicy) };
  }

  private readSpecification({ LaunchTemplateId: id, LaunchTemplateName: name, Version = "$Default" }: any) {
    check(
      !id !== !name,
      "Valid requests must contain either launchTemplateId or LaunchTemplateName, but not both parameters.",
    );
    check(!id || id.startsWith("lt-"), `${UNUSABLE_TEMPLATE} The specified launch template ID ${id} is malformed.`);
    check(
      /^(\$Latest|\$Default|[1-9]\d*)$/.test(Version),
      "Invalid launch template version: either '$Default', '$Latest', or a numeric version are allowed.",
    );
    const template = this.declare(id ? { id } : { name });
    check(
      !(Number(Version) > (template.latestVersion ?? Infinity)),
      `${UNUSABLE_TEMPLATE} Launch template version does not exist.`,
    );
    return { LaunchTemplateId: template.id, LaunchTemplateName: template.name, Version };
  }

  private readPolicy(policy: any, previous: any) {
    const given = policy.LaunchTemplate?.LaunchTemplateSpecification;
    const spec = given ? this.readSpecification(given) : previous?.LaunchTemplate.LaunchTemplateSpecification;
    check(spec, "A MixedInstancesPolicy must contain a LaunchTemplateSpecification.");
    const Overrides = policy.LaunchTemplate?.Overrides
      ? this.readOverrides(policy.LaunchTemplate.Overrides)
      : (previous?.LaunchTemplate.Overrides ?? []);
    return {
      LaunchTemplate: { LaunchTemplateSpecification: spec, Overrides },
      InstancesDistribution: readDistribution(policy.InstancesDistribution, previous?.InstancesDistribution, Overrides),
    };
  }

  private readOverrides(overrides: any[]) {
    const weights = overrides.map((override) => override.WeightedCapacity).filter((weight) => weight !== undefined);
    check([0, overrides.length].includes(weights.length), "Specify a weight for all instance types or for none.");
    for (const weight of weights) check(/^[1-9]\d{0,2}$/.test(weight), "WeightedCapacity must be between 1 and 999.");
    return overrides.map((override) => {
      const { InstanceType, InstanceRequirements: needs, LaunchTemplateSpecification: own } = override;
      check(!(InstanceType && needs), "An override cannot have both InstanceType and InstanceRequirements.");
      check(!needs || (needs.VCpuCount && needs.MemoryMiB), "InstanceRequirements needs VCpuCount and MemoryMiB.");
      return own ? { ...override, LaunchTemplateSpecification: this.readSpecification(own) } : override;
    });
  }
}

export const UNUSABLE_TEMPLATE = "You must use a valid fully-formed launch template.";
export const ONE_SOURCE =
  "Valid requests must contain either LaunchTemplate, LaunchConfigurationName, InstanceId or MixedInstancesPolicy parameter.";

const SPOT_STRATEGIES = [
  "lowest-price",
  "capacity-optimized",
  "capacity-optimized-prioritized",
  "price-capacity-optimized",
];

function readDistribution(given: any, previous: any, overrides: any[]) {
  oneOf(given, "OnDemandAllocationStrategy", ["prioritized", "lowest-price"]);
  oneOf(given, "SpotAllocationStrategy", SPOT_STRATEGIES);
  inRange(given, "OnDemandBaseCapacity", 0);
  inRange(given, "OnDemandPercentageAboveBaseCapacity", 0, 100);
  inRange(given, "SpotInstancePools", 1, 20);
  const distribution = {
    OnDemandAllocationStrategy: overrides.some((each) => each.InstanceRequirements) ? "lowest-price" : "prioritized",
    OnDemandBaseCapacity: 0,
    OnDemandPercentageAboveBaseCapacity: 100,
    SpotAllocationStrategy: "lowest-price",
    SpotInstancePools: 2,
    ...previous,
    ...given,
  };
  if (distribution.SpotAllocationStrategy !== "lowest-price") {
    check(!given?.SpotInstancePools, "SpotInstancePools option is only available with the lowest-price strategy.");
    delete distribution.SpotInstancePools;
  }
  if (distribution.SpotMaxPrice === "") delete distribution.SpotMaxPrice;
  return distribution;
}
