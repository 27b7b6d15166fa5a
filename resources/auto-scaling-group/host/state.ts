// What state records of a group, and how that is held against the live one.
import { pick, type Properties, type Saved } from "../../../provider";
import { isIgnoredTag, OWNER_TAG, type AwsContext } from "../../../provider/aws";
import { allMembers, LISTS, liveMembers, memberChanges, membersWithDrift, sameMembers, type Group } from "./members";
import type { Inputs, MemberField, StoredField } from "./schema";
import { hasSetting, reportedSetting, sameSetting, SETTINGS, settingWithDrift, SIZES } from "./settings";
import { fromAws } from "./shapes";
import { hasWarmPool, reportedWarmPool, sameWarmPool, warmPoolWithDrift } from "./warm-pool";

/** On a group that a delete has begun to drain. Its value is the desired capacity that the group had. */
export const DRAINING_TAG = "pulumi-aws-orderly:draining";

export type Outputs = Properties & { arn?: string };

/** What an unfinished change leaves to the next run. */
export interface Notes {
  /** When its last write was sent. */
  wroteAt?: number;
  /** The inputs that may or may not have reached AWS. */
  unsettled?: StoredField[];
  /** The values of a write that AWS never answered. State has the earlier ones. */
  unconfirmed?: Partial<Inputs>;
  /** The lists and warm pool that a create has yet to send in full. */
  unsent?: StoredField[];
  /** The verb whose wait for capacity has yet to succeed. */
  owesCapacity?: "create" | "update";
  /** The program has asked for less since, so that wait is only for the sizes that it declares. */
  backsDown?: boolean;
  owesRefresh?: boolean;
  /** The instance refresh that this resource started and has not seen end. */
  refreshId?: string;
  /** A refresh found `DRAINING_TAG`. */
  drained?: boolean;
}

export type SavedGroup = Saved<Inputs, Outputs, Notes>;
export type GroupContext = AwsContext<SavedGroup>;

export const STORED_FIELDS: StoredField[] = [...SETTINGS, ...LISTS, "warmPool"];

export function isList(field: StoredField): field is MemberField {
  return (LISTS as string[]).includes(field);
}

/** Whether two declarations of an input mean the same. */
export function sameInput(field: StoredField, a: unknown, b: unknown): boolean {
  if (field === "warmPool") return sameWarmPool(a as Inputs["warmPool"], b as Inputs["warmPool"]);
  return isList(field) ? sameMembers(field, a, b) : sameSetting(field, a, b);
}

/** Whether the group already shows an input's change. */
export function showsChange(group: Group, field: StoredField, before: Inputs, after: Inputs): boolean {
  if (field === "warmPool") return hasWarmPool(group, after.warmPool);
  if (!isList(field)) return hasSetting(group, field, after[field], before[field]);
  const { put, remove } = memberChanges(field, before, after, group);
  return put.length + remove.length === 0;
}

export function tagValue(group: Group, key: string): string | undefined {
  return group.Tags?.find((tag) => tag.Key === key)?.Value;
}

/** The inputs whose live value counts as drift. Sizes count only where this package itself zeroed them. */
export function driftingFields(group: Group): StoredField[] {
  const drained = tagValue(group, DRAINING_TAG) !== undefined && group.MaxSize === 0;
  return STORED_FIELDS.filter((field) => drained || !SIZES.includes(field));
}

/** The declared inputs with their live values. What was never declared is not drift. */
export function withDrift(inputs: Inputs, group: Group, chosen: readonly StoredField[]): Inputs {
  const liveValue = (field: StoredField) => {
    if (field === "warmPool") return warmPoolWithDrift(group, inputs.warmPool);
    return isList(field) ? membersWithDrift(group, field, inputs) : settingWithDrift(group, field, inputs[field]);
  };
  return { ...inputs, ...Object.fromEntries(chosen.map((field) => [field, liveValue(field)])) };
}

/** The inputs in state, with each unconfirmed value that turns out to have reached the group. */
export function withConfirmed({ inputs, notes }: SavedGroup, group: Group): Inputs {
  const sent = { ...inputs, ...notes?.unconfirmed };
  const arrived = STORED_FIELDS.filter(
    (field) => notes?.unconfirmed?.[field] !== undefined && showsChange(group, field, inputs, sent),
  );
  return { ...inputs, ...pick(sent, arrived) };
}

function outputsOf(group: Group, { __tagging }: Inputs): Outputs {
  return {
    ...Object.fromEntries(SETTINGS.map((field) => [field, reportedSetting(field, group)])),
    arn: group.AutoScalingGroupARN,
    enabledMetrics: liveMembers("enabledMetrics", group).sort(),
    loadBalancers: group.LoadBalancerNames?.toSorted() ?? [],
    predictedCapacity: group.PredictedCapacity ?? 0,
    suspendedProcesses: liveMembers("suspendedProcesses", group).sort(),
    tags: liveMembers("tags", group)
      .filter(({ key }) => key !== DRAINING_TAG && !isIgnoredTag(key, __tagging))
      .sort((a, b) => (a.key < b.key ? -1 : 1)),
    targetGroupArns: group.TargetGroupARNs?.toSorted() ?? [],
    trafficSources: fromAws(group.TrafficSources ?? []),
    warmPool: reportedWarmPool(group),
    warmPoolSize: group.WarmPoolSize ?? 0,
  };
}

export function nameOf(inputs: Inputs): string {
  return inputs.name as string; // `check` has generated it, if the program gave none.
}

/** @param group Absent while a new group has not shown yet. */
export function record(inputs: Inputs, group: Group | undefined, notes?: Notes): SavedGroup {
  return { id: nameOf(inputs), inputs, outputs: group ? outputsOf(group, inputs) : {}, notes };
}

/**
 * The record of a change that stopped at `applied`. `ignoreChanges` takes its values from state and would hold an
 * input at a zero or a gap of our own making, so an ignored one that is still to be sent is stored as wanted, and as
 * unsettled.
 */
export function recordUnfinished(
  context: GroupContext,
  applied: Inputs,
  wanted: Inputs,
  group: Group | undefined,
  notes: Notes,
): SavedGroup {
  const isOwed = (field: StoredField) =>
    SIZES.includes(field) ? applied[field] !== wanted[field] : notes.unsent?.includes(field);
  const owed = STORED_FIELDS.filter((field) => context.ignores(field) && isOwed(field));
  const stored = (field: StoredField) =>
    isList(field) ? allMembers(field, wanted, applied) : (wanted[field] ?? applied[field]);
  const inputs = { ...applied, ...Object.fromEntries(owed.map((field) => [field, stored(field)])) };
  return record(inputs, group, { ...notes, unsettled: [...new Set([...(notes.unsettled ?? []), ...owed])] });
}

/** Whether this is the group that state means, and not another that has taken its name. */
export function isOurs(group: Group, { arn }: Outputs, context: GroupContext): boolean {
  return arn === undefined ? tagValue(group, OWNER_TAG) === context.owner : group.AutoScalingGroupARN === arn;
}
