// Whether a change calls for an instance refresh, and what is asked of AWS then. Nothing here makes a call.
import type { RefreshPreferences } from "@aws-sdk/client-auto-scaling";
import { dueFields, pick, plan, type AnyTable } from "../../../provider";
import { toAws } from "./aws-spelling";
import { fields, reported, settingsRequest, STORED_FIELDS } from "./fields";
import type { RefreshRequest } from "./instance-refresh-calls";
import { isSource, selectsByAttributes, SOURCES } from "./launch-source";
import type { Field, Group, GroupChange, Inputs } from "./types";

const table = fields as AnyTable;

export interface RefreshPlan {
  /** The changed inputs that call for it. With none, an earlier run owes it. */
  causes: Field[];
  /** The launch source goes in the refresh, and not in an update of the group. */
  carriesSource: boolean;
  /** The inputs with the launch source that the new instances get. */
  target: Inputs;
}

/** Programs written for @pulumi/aws name triggers as Terraform does: "tag", "vpc_zone_identifier". */
export function fieldOfTrigger(trigger: string): Field | undefined {
  const stem = (name: string) =>
    name
      .replaceAll("_", "")
      .toLowerCase()
      .replace(/(s|(?<=polic)(ies|y))$/, "");
  return STORED_FIELDS.find((field) => stem(field) === stem(trigger));
}

/** The inputs whose change starts an instance refresh. */
export function triggersOf({ instanceRefresh }: Partial<Inputs>): Field[] {
  const named = instanceRefresh ? [...SOURCES, ...(instanceRefresh.triggers ?? []).map(fieldOfTrigger)] : [];
  return STORED_FIELDS.filter((field) => named.includes(field));
}

/** Whether a group, or a refresh's desired configuration, launches from what the inputs declare. */
export function hasSource(source: Partial<Group>, inputs: Inputs, former = inputs): boolean {
  const history = { applied: former, attempted: {} };
  return plan(table, history, inputs, source, { only: SOURCES, force: SOURCES }).fields.length === 0;
}

/** The instance refresh that a change needs, if any. */
export function planRefresh(change: GroupChange): RefreshPlan | undefined {
  const { before, inputs, notes, live: group } = change;
  const hasInstances = group.Instances?.length || group.WarmPoolSize || notes.refreshId;
  if (!inputs.instanceRefresh || !hasInstances) return undefined;

  // An edit counts although the group shows it, since a killed run may have sent it and got no further.
  const edited = change.saved ? dueFields(table, { applied: before, attempted: {} }, inputs) : [];
  const toSend = change.plan().fields.filter((field) => isSource(field) || !change.mayBeUnsent(field));
  const isRespelled = hasSource(group, before) && hasSource(group, inputs, before);
  const causes = triggersOf(inputs).filter(
    (field) => (edited.includes(field) || toSend.includes(field)) && !(isSource(field) && isRespelled),
  );
  if (causes.length === 0 && !notes.owesRefresh) return undefined;

  const isLeftToOthers = SOURCES.some((field) => change.context.ignores(field)) && !change.due.some(isSource);
  const liveSource = Object.fromEntries(SOURCES.map((field) => [field, reported(field, group, inputs)]));
  const target = isLeftToOthers ? { ...inputs, ...liveSource } : inputs;
  return { causes, target, carriesSource: carriesSource(before, target) };
}

/**
 * In the refresh, the launch source reaches the group only once the refresh has succeeded. Updating the group first
 * would leave a rollback nothing to return to.
 */
function carriesSource(before: Inputs, after: Inputs): boolean {
  if (after.launchConfiguration) return false;
  if ((before.desiredCapacityType ?? "units") !== (after.desiredCapacityType ?? "units")) return false;
  // AWS has documented this as unsupported with instanceRequirements, so it is tried only where nothing else works.
  const byAttributes = [before, after].some((inputs) => selectsByAttributes(inputs.mixedInstancesPolicy));
  const { strategy, preferences } = after.instanceRefresh ?? {};
  return !byAttributes || preferences?.autoRollback === true || strategy === "ReplaceRootVolume";
}

/** AWS takes a maxHealthyPercentage only with a minimum within 100 of it. This is its own default, made to fit. */
function minimumFor(max: number, policyMin = -1): number {
  return Math.max(policyMin < 0 ? 90 : policyMin, max - 100);
}

/** @param policyMin The minHealthyPercentage of the group's maintenance policy. */
export function refreshRequest({ target, carriesSource }: RefreshPlan, policyMin?: number): RefreshRequest {
  const { strategy = "Rolling", preferences = {} } = target.instanceRefresh ?? {};
  const { checkpointDelay, checkpointPercentages = [], instanceWarmup, ...rest } = preferences;
  const numberOf = (text?: string | number) => (text === undefined ? undefined : Number(text));
  return {
    Strategy: strategy as RefreshRequest["Strategy"],
    DesiredConfiguration: carriesSource ? settingsRequest(pick(target, SOURCES)) : undefined,
    Preferences: {
      // As in @pulumi/aws. AWS's own default waits an hour for such instances, and then fails.
      ScaleInProtectedInstances: "Ignore",
      StandbyInstances: "Ignore",
      MinHealthyPercentage: rest.maxHealthyPercentage && minimumFor(rest.maxHealthyPercentage, policyMin),
      ...toAws<RefreshPreferences>(rest),
      InstanceWarmup: numberOf(instanceWarmup),
      ...(checkpointPercentages.length > 0 && {
        CheckpointPercentages: checkpointPercentages,
        CheckpointDelay: numberOf(checkpointDelay),
      }),
    },
  };
}
