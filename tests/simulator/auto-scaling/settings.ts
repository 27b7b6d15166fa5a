import { check, inRange, lengthIn, oneOf } from "./input";
import { type LaunchSource, selectsByAttributes } from "./launch-source";

const PLAIN_FIELDS = `MinSize MaxSize DesiredCapacity DefaultCooldown HealthCheckType HealthCheckGracePeriod
  PlacementGroup VPCZoneIdentifier TerminationPolicies NewInstancesProtectedFromScaleIn ServiceLinkedRoleARN
  MaxInstanceLifetime CapacityRebalance Context DesiredCapacityType DefaultInstanceWarmup InstanceMaintenancePolicy
  AvailabilityZoneDistribution AvailabilityZoneImpairmentPolicy CapacityReservationSpecification
  InstanceLifecyclePolicy DeletionProtection`.split(/\s+/);

const TERMINATION_POLICY =
  /^(Default|AllocationStrategy|ClosestToNextInstanceHour|NewestInstance|Oldest(Instance|LaunchConfiguration|LaunchTemplate)|arn:[\w-]+:lambda:.+)$/;

/** Defaults that a describe may or may not spell out. */
export const QUIET_DEFAULTS = {
  CapacityRebalance: false,
  DeletionProtection: "none",
  AvailabilityZoneDistribution: { CapacityDistributionStrategy: "balanced-best-effort" },
  CapacityReservationSpecification: { CapacityReservationPreference: "default" },
  InstanceLifecyclePolicy: { RetentionTriggers: { TerminateHookAbandon: "terminate" } },
};

export const initialSettings = (account: string) => ({
  DefaultCooldown: 300,
  HealthCheckType: "EC2",
  HealthCheckGracePeriod: 0,
  VPCZoneIdentifier: "",
  TerminationPolicies: ["Default"],
  NewInstancesProtectedFromScaleIn: false,
  ServiceLinkedRoleARN: `arn:aws:iam::${account}:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling`,
});

function checkFields(input: any): void {
  for (const field of ["MinSize", "MaxSize", "DesiredCapacity", "DefaultCooldown", "HealthCheckGracePeriod"]) {
    inRange(input, field, 0);
  }
  inRange(input, "DefaultInstanceWarmup", -1);
  lengthIn(input, "VPCZoneIdentifier", 1, 5000);
  lengthIn(input, "HealthCheckType", 1, 32);
  lengthIn(input, "ServiceLinkedRoleARN", 1, 1600);
  oneOf(input, "DesiredCapacityType", ["units", "vcpu", "memory-mib"]);
  oneOf(input, "DeletionProtection", ["none", "prevent-force-deletion", "prevent-all-deletion"]);
  oneOf(input.InstanceLifecyclePolicy?.RetentionTriggers, "TerminateHookAbandon", ["retain", "terminate"]);
  oneOf(input.AvailabilityZoneDistribution, "CapacityDistributionStrategy", [
    "balanced-only",
    "balanced-best-effort",
    "reservations-then-balanced",
  ]);
  oneOf(input.AvailabilityZoneImpairmentPolicy, "ImpairedZoneHealthCheckBehavior", [
    "ReplaceUnhealthy",
    "IgnoreUnhealthy",
  ]);
  oneOf(input.CapacityReservationSpecification, "CapacityReservationPreference", [
    "capacity-reservations-only",
    "capacity-reservations-first",
    "none",
    "default",
  ]);
  check(
    !input.MaxInstanceLifetime || input.MaxInstanceLifetime >= 86_400,
    "MaxInstanceLifetime must be either 0 or at least 86400 seconds.",
  );
  for (const type of input.HealthCheckType?.split(",") ?? []) {
    check(["EC2", "EBS", "ELB", "VPC_LATTICE"].includes(type.trim()), `Invalid health check type: ${type}`);
  }
  for (const policy of input.TerminationPolicies ?? []) {
    check(TERMINATION_POLICY.test(policy), `The termination policy ${policy} is not valid.`);
  }
  const policy = input.InstanceMaintenancePolicy;
  if (policy && !clearsMaintenancePolicy(policy)) {
    check(
      policy.MinHealthyPercentage !== undefined && policy.MaxHealthyPercentage !== undefined,
      "Both MinHealthyPercentage and MaxHealthyPercentage must be specified.",
    );
    checkHealthyRange(policy);
  }
}

const clearsMaintenancePolicy = (policy: any) =>
  policy?.MinHealthyPercentage === -1 && policy.MaxHealthyPercentage === -1;

export function checkHealthyRange(range: any): void {
  inRange(range, "MinHealthyPercentage", 0, 100);
  inRange(range, "MaxHealthyPercentage", 100, 200);
  check(
    !(range.MaxHealthyPercentage - range.MinHealthyPercentage > 100),
    "The difference between MaxHealthyPercentage and MinHealthyPercentage cannot be greater than 100.",
  );
}

/** For `us-east-1a` this is `use1-az1`. */
export function zoneId(zone: string): string {
  const [, area, direction, number, letter] = /^(\w+)-(.+)-(\d+)([a-z])$/.exec(zone) ?? [];
  if (!area) return zone;
  const initials = direction.replace(/(north|south|east|west|central|gov)-?/g, (word) => word[0]);
  return `${area}${initials}${number}-az${letter.charCodeAt(0) - 96}`;
}

/** The zones that a request implies, if any. A group's subnets lie in zones a, b, c and so on. */
function zonesOf(input: any, region: string): string[] | undefined {
  const { AvailabilityZones: names, AvailabilityZoneIds: ids, VPCZoneIdentifier: subnets } = input;
  check(!(names?.length && ids?.length), "You cannot specify both AvailabilityZones and AvailabilityZoneIds.");
  const zone = (index: number) => region + String.fromCharCode(97 + (index % 6));
  if (names?.length) return [...new Set<string>(names)];
  if (ids?.length) return ids.map((id: string) => zone(Number(/\d+$/.exec(id)?.[0] ?? 1) - 1));
  return subnets && [...new Set<string>(subnets.split(",").map((_: string, index: number) => zone(index)))];
}

/** The settings after a create or update request. Throws rather than apply a part. */
export function patchSettings(previous: any, input: any, source: LaunchSource, region: string): any {
  checkFields(input);
  const next = { ...previous, AvailabilityZones: zonesOf(input, region) ?? previous.AvailabilityZones };
  for (const field of PLAIN_FIELDS) if (input[field] !== undefined) next[field] = input[field];

  if (next.PlacementGroup === "") delete next.PlacementGroup;
  if (next.MaxInstanceLifetime === 0) delete next.MaxInstanceLifetime;
  if (next.DefaultInstanceWarmup === -1) delete next.DefaultInstanceWarmup;
  if (clearsMaintenancePolicy(next.InstanceMaintenancePolicy)) delete next.InstanceMaintenancePolicy;
  if (next.TerminationPolicies.length === 0) next.TerminationPolicies = previous.TerminationPolicies;

  const { MinSize: min, MaxSize: max } = next;
  check(next.AvailabilityZones, "At least one Availability Zone or VPC Subnet is required.");
  check(min <= max, `Max bound, ${max}, must be greater than or equal to min bound, ${min}`);
  next.DesiredCapacity = input.DesiredCapacity ?? Math.min(max, Math.max(min, previous.DesiredCapacity ?? min));
  check(
    next.DesiredCapacity >= min && next.DesiredCapacity <= max,
    `Desired capacity:${next.DesiredCapacity} must be between the specified min size:${min} and max size:${max}`,
  );
  check(
    (next.DesiredCapacityType ?? "units") === "units" || selectsByAttributes(source),
    "DesiredCapacityType is supported only for attribute-based instance type selection.",
  );
  return next;
}
