// The inputs that say what a group launches.
import type { Input } from "@pulumi/pulumi";
import type { OneOf } from "../../provider/program";

type List<Item> = Input<Input<Item>[] | undefined>;

/** A launch template, by `id` or by `name`. */
export interface GroupLaunchTemplate {
  /** The template's id. It wins over `name`. */
  id?: Input<string | undefined>;
  /** The template's name. */
  name?: Input<string | undefined>;
  /** A version number, `"$Latest"` or `"$Default"` (the default). Only a number lets a new version start a refresh. */
  version?: Input<string | number | undefined>;
}

/** A launch template within a mixed instances policy, by id or by name. */
export interface GroupLaunchTemplateSpecification {
  /** The template's id. It wins over `launchTemplateName`. */
  launchTemplateId?: Input<string | undefined>;
  /** The template's name. */
  launchTemplateName?: Input<string | undefined>;
  /** A version number, `"$Latest"` or `"$Default"` (the default). */
  version?: Input<string | number | undefined>;
}

/** Bounds, both included. One that is left out does not limit. */
export interface GroupRange {
  /** The least. */
  min?: Input<number | undefined>;
  /** The most. */
  max?: Input<number | undefined>;
}

/** Chooses instance types by their attributes. One that is left out does not limit, unless a default is given. */
export interface GroupInstanceRequirements {
  /** The number of vCPUs. Required, with `min`. */
  vcpuCount?: Input<GroupRange | undefined>;
  /** Memory in MiB. Required, with `min`. */
  memoryMib?: Input<GroupRange | undefined>;
  /** The number of GPUs, FPGAs and inference chips. `max: 0` rules them out. */
  acceleratorCount?: Input<GroupRange | undefined>;
  /** Instance families whose CPU performance is the least that will do. */
  baselinePerformanceFactors?: Input<
    { cpu?: Input<{ references?: Input<Input<{ instanceFamily?: Input<string> }>[]> }> } | undefined
  >;
  /** Accelerator makers, such as `"nvidia"`. */
  acceleratorManufacturers?: List<string>;
  /** Accelerator models, such as `"a100"`. */
  acceleratorNames?: List<string>;
  /** The accelerators' memory in MiB, in all. */
  acceleratorTotalMemoryMib?: Input<GroupRange | undefined>;
  /** `"gpu"`, `"fpga"` or `"inference"`. */
  acceleratorTypes?: List<string>;
  /** The only types to choose from, with `*` as a wildcard. */
  allowedInstanceTypes?: List<string>;
  /** `"included"`, `"excluded"` (the default) or `"required"`. */
  bareMetal?: Input<OneOf<"included" | "excluded" | "required"> | undefined>;
  /** Baseline EBS bandwidth in Mbps. */
  baselineEbsBandwidthMbps?: Input<GroupRange | undefined>;
  /** `"included"`, `"excluded"` (the default) or `"required"`. */
  burstablePerformance?: Input<OneOf<"included" | "excluded" | "required"> | undefined>;
  /** CPU makers, such as `"amd"`. */
  cpuManufacturers?: List<string>;
  /** Types never to choose, with `*` as a wildcard. */
  excludedInstanceTypes?: List<string>;
  /** `"current"`, `"previous"` or both. */
  instanceGenerations?: List<string>;
  /** `"included"` (the default), `"excluded"` or `"required"`. */
  localStorage?: Input<OneOf<"included" | "excluded" | "required"> | undefined>;
  /** `"hdd"`, `"ssd"` or both. */
  localStorageTypes?: List<string>;
  /** The highest Spot price, as a percentage of the cheapest matching On-Demand type's. */
  maxSpotPriceAsPercentageOfOptimalOnDemandPrice?: Input<number | undefined>;
  /** GiB of memory for each vCPU. */
  memoryGibPerVcpu?: Input<GroupRange | undefined>;
  /** Network bandwidth in Gbps. */
  networkBandwidthGbps?: Input<GroupRange | undefined>;
  /** The number of network interfaces. */
  networkInterfaceCount?: Input<GroupRange | undefined>;
  /** How far, in percent, an On-Demand price may exceed the cheapest match's. Default 20. */
  onDemandMaxPricePercentageOverLowestPrice?: Input<number | undefined>;
  /** Only types that can hibernate. Default false. */
  requireHibernateSupport?: Input<boolean | undefined>;
  /** How far, in percent, a Spot price may exceed the cheapest match's. */
  spotMaxPricePercentageOverLowestPrice?: Input<number | undefined>;
  /** Instance storage in GB, in all. */
  totalLocalStorageGb?: Input<GroupRange | undefined>;
}

/** One kind of instance that a mixed group may launch. */
export interface GroupOverride {
  /** An instance type. Default: the template's. */
  instanceType?: Input<string | undefined>;
  /** Attributes to choose types by, in place of `instanceType`. */
  instanceRequirements?: Input<GroupInstanceRequirements | undefined>;
  /** An AMI, which the refresh strategy `"ReplaceRootVolume"` needs. Default: the template's. */
  imageId?: Input<string | undefined>;
  /** A template for this kind alone. Default: the policy's. */
  launchTemplateSpecification?: Input<GroupLaunchTemplateSpecification | undefined>;
  /** How much each such instance counts towards the group's sizes, 1 to 999. Give it to all or none. Default 1. */
  weightedCapacity?: Input<string | number | undefined>;
}

/** How capacity is split between On-Demand and Spot. */
export interface GroupInstancesDistribution {
  /** `"prioritized"` (the default) or `"lowest-price"` (the default with `instanceRequirements`). */
  onDemandAllocationStrategy?: Input<OneOf<"prioritized" | "lowest-price"> | undefined>;
  /** The types of capacity to launch into, in order of preference. */
  distributionSegments?: Input<Input<{ targetCapacityTypes?: Input<Input<string>[]> }>[] | undefined>;
  /** The capacity that is always On-Demand. Default 0. */
  onDemandBaseCapacity?: Input<number | undefined>;
  /** The On-Demand share of the rest, in percent. Default 100. */
  onDemandPercentageAboveBaseCapacity?: Input<number | undefined>;
  /**
   * `"lowest-price"` (the default), `"price-capacity-optimized"`, `"capacity-optimized"` or
   * `"capacity-optimized-prioritized"`.
   */
  spotAllocationStrategy?: Input<
    | OneOf<"lowest-price" | "capacity-optimized" | "capacity-optimized-prioritized" | "price-capacity-optimized">
    | undefined
  >;
  /** With `"lowest-price"`, how many Spot pools to spread over. Default 2. */
  spotInstancePools?: Input<number | undefined>;
  /** The most to pay for a unit hour of Spot. Default: the On-Demand price. */
  spotMaxPrice?: Input<string | undefined>;
}

/** Several instance types and purchase options in one group. */
export interface GroupMixedInstancesPolicy {
  /** What to launch. */
  launchTemplate: Input<{
    /** The template that every override starts from. */
    launchTemplateSpecification: Input<GroupLaunchTemplateSpecification>;
    /** The kinds of instance, in order of priority. Default: the template's own. */
    overrides?: List<GroupOverride>;
  }>;
  /** The purchase options. Default: all On-Demand. */
  instancesDistribution?: Input<GroupInstancesDistribution | undefined>;
}
