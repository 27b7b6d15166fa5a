import { keyedPage } from "../keyed-pages";
import { AwsError } from "../service";

const words = (text: string) => new Set(text.split(/\s+/));

const NUMBERS = words(`MinSize MaxSize DesiredCapacity DefaultCooldown HealthCheckGracePeriod MaxInstanceLifetime
  DefaultInstanceWarmup MinHealthyPercentage MaxHealthyPercentage OnDemandBaseCapacity SpotInstancePools Min Max
  OnDemandPercentageAboveBaseCapacity SpotMaxPricePercentageOverLowestPrice OnDemandMaxPricePercentageOverLowestPrice
  MaxSpotPriceAsPercentageOfOptimalOnDemandPrice HeartbeatTimeout MaxGroupPreparedCapacity InstanceWarmup
  CheckpointPercentages CheckpointDelay BakeTime MaxRecords`);

const BOOLEANS = words(`NewInstancesProtectedFromScaleIn CapacityRebalance PropagateAtLaunch ZonalShiftEnabled
  RequireHibernateSupport ReuseOnScaleIn SkipMatching AutoRollback IncludeInstances IncludeDeletedGroups ForceDelete
  ProtectedFromScaleIn ShouldDecrementDesiredCapacity WaitForTransitioningInstances IncludeManagedResources`);

const LISTS = words(`AutoScalingGroupNames AvailabilityZones AvailabilityZoneIds LoadBalancerNames TargetGroupARNs
  TrafficSources TerminationPolicies LifecycleHookSpecificationList LifecycleHookNames Tags Filters Values Overrides
  DistributionSegments ActivityIds InstanceIds InstanceRefreshIds Metrics ScalingProcesses CheckpointPercentages
  Alarms CapacityReservationIds CapacityReservationResourceGroupArns`);

/** Gives a form's strings their modelled types. Returns a copy. */
export function typed(value: any, key = ""): any {
  if (value === "" && LISTS.has(key)) return [];
  if (Array.isArray(value)) return value.map((item) => (item === "" ? item : typed(item, key)));
  if (typeof value === "object") {
    const given = Object.entries(value).filter(([, item]) => item != null);
    return Object.fromEntries(given.map(([name, item]) => [name, typed(item, name)]));
  }
  if (BOOLEANS.has(key)) return String(value) === "true";
  if (!NUMBERS.has(key)) return value;
  check(value !== "" && Number.isFinite(Number(value)), `Value '${value}' at '${key}' is not a number`);
  return Number(value);
}

export const invalid = (message: string) => new AwsError("ValidationError", message);

export function check(condition: unknown, message: string): asserts condition {
  if (!condition) throw invalid(message);
}

function constraint(holds: boolean, field: string, value: unknown, rule: string): void {
  const member = field[0].toLowerCase() + field.slice(1);
  const shown = value === undefined ? "null" : `'${value}'`;
  check(holds, `1 validation error detected: Value ${shown} at '${member}' failed to satisfy constraint: ${rule}`);
}

export function required(input: any, ...fields: string[]): void {
  for (const field of fields) constraint(input[field] !== undefined, field, undefined, "Member must not be null");
}

export function inRange(input: any, field: string, min: number, max = 2 ** 31 - 1): void {
  const value = input?.[field];
  if (value === undefined) return;
  constraint(Number.isInteger(value), field, value, "Member must be an integer");
  constraint(value >= min, field, value, `Member must have value greater than or equal to ${min}`);
  constraint(value <= max, field, value, `Member must have value less than or equal to ${max}`);
}

export function lengthIn(input: any, field: string, min: number, max: number): void {
  const value = input?.[field];
  if (value === undefined) return;
  constraint(value.length >= min, field, value, `Member must have length greater than or equal to ${min}`);
  constraint(value.length <= max, field, value, `Member must have length less than or equal to ${max}`);
}

export function oneOf(input: any, field: string, allowed: string[]): void {
  const value = input?.[field];
  if (value === undefined) return;
  constraint(allowed.includes(value), field, value, `Member must satisfy enum value set: [${allowed.join(", ")}]`);
}

/** Pages by the request's MaxRecords and NextToken. */
export function page<T>(
  input: any,
  items: Iterable<T>,
  keyOf: (item: T) => string,
  { usual = 50, most = 100, cap = Infinity } = {},
) {
  inRange(input, "MaxRecords", 1, most);
  const size = Math.min(input.MaxRecords ?? usual, cap);
  return keyedPage(items, keyOf, { token: input.NextToken, size, badTokenCode: "InvalidNextToken" });
}

/** A page key that sorts larger numbers first. */
export const descending = (value: number) => String(1e15 - Math.round(value)).padStart(16, "0");

/** The names asked for; none means all. */
export function chosen(given: string[] | undefined, all: string[]): string[] {
  for (const name of given ?? []) check(all.includes(name), `${name} is not valid. Valid values: ${all.join(", ")}`);
  return given?.length ? given : all;
}
