/** Durations, in milliseconds. Each can also be set for one group. */
const timings = {
  /** From Pending to InService (or to a launch hook). */
  launchMs: 1000,
  /** From the start of a doomed launch to its Failed activity. */
  launchFailureMs: 0,
  /** The pause after a failed launch, and before an unhealthy instance is replaced. */
  launchRetryMs: 2000,
  /** From InService to passing the load balancer's check. */
  healthyAfterMs: 0,
  /** How long an instance stays Terminating: deregistration and shutdown. */
  drainMs: 1000,
  /** How long a termination's activity stays open after the instance has left the list. */
  activityLagMs: 0,
  /** How long an empty group or warm pool stays listed after its delete. */
  deleteMs: 0,
  attachMs: 0,
  detachMs: 0,
  /** How long a detached load balancer stays listed as Removed. */
  removedMs: 0,
  /** How long a refresh stays Pending. */
  refreshPendingMs: 0,
  /** The least time that one batch of a refresh takes. */
  refreshBatchMs: 0,
  /** How long a refresh waits for healthy replacements, or for protected and Standby instances. */
  refreshPatienceMs: 3_600_000,
  /** The least time that a refresh stays Cancelling. */
  cancelMs: 0,
  /** The length of a second in a request's own durations: grace, warm-up, heartbeat, checkpoint and bake. */
  secondMs: 1000,
};

const limits = {
  groupQuota: Infinity,
  /** A page of groups holds no more than this, whatever MaxRecords says. */
  groupPageSize: 100,
  /** How many instances of a group terminate at once. */
  terminationWave: Infinity,
  /** For this long after a write, DescribeAutoScalingGroups shows the group as it was before. */
  staleReadMs: 0,
};

/** Behaviour that AWS does not document. The values here are the likelier ones. */
const unconfirmed = {
  /** MaxRecords between 51 and 99 raises the cap on names to match; otherwise only 100 does. */
  nameCapFollowsMaxRecords: true,
  emptyNameListMeansAll: true,
  namesAreCaseSensitive: true,
  duplicateNamesRefused: false,
  groupsListedByName: true,
  activityFiltersWork: true,
  /** With a DesiredCapacityType of vcpu or memory-mib, instances report their share as WeightedCapacity. */
  attributeWeightsReported: true,
  /** Optional settings that hold their default are spelled out in a describe. */
  defaultsReported: true,
  /** A target group that no listener uses never turns healthy. */
  unusedTargetGroupsStayUnused: true,
  createCapsAttachmentsAtTen: false,
  /** A group lists each attachment both as a traffic source and under its older name. */
  attachmentsListedInBothFamilies: true,
  /** The older describe and detach calls reach what AttachTrafficSources attached. */
  olderCallsReachTrafficSources: false,
  groupListsRemovingAttachments: false,
  /** With instances and an open activity, a delete says ScalingActivityInProgress rather than ResourceInUse. */
  openActivityOutranksInstances: false,
  secondDeleteRefused: false,
  emptyWarmPoolBlocksDelete: false,
  forceDeleteDrains: true,
  /** One bad id makes SetInstanceProtection change nothing; otherwise the ids before it are applied. */
  protectionIsAllOrNothing: true,
  drainPrecedesTerminationHook: true,
  /** A new MixedInstancesPolicy keeps the distribution fields and overrides that it omits. */
  mixedPolicyUpdateMerges: true,
  /** A refresh refuses DesiredConfiguration and SkipMatching on a group with InstanceRequirements. */
  attributesRuleOutMatching: true,
};

export type Timings = typeof timings;
export const defaultOptions = { ...timings, ...limits, ...unconfirmed };
export type AutoScalingOptions = typeof defaultOptions;

/** Every unconfirmed fact the other way round. */
export const autoScalingFlipped = Object.fromEntries(
  Object.entries(unconfirmed).map(([name, value]) => [name, !value]),
) as typeof unconfirmed;
