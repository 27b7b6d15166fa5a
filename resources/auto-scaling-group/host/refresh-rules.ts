// When a change calls for an instance refresh, and what is asked of AWS then.
import type { InstanceRefresh, RefreshPreferences, StartInstanceRefreshType } from "@aws-sdk/client-auto-scaling";
import type { Group } from "./members";
import type { Inputs, StoredField } from "./schema";
import { hasSetting, selectsByAttributes, settingsRequest, SOURCES } from "./settings";
import { toAws } from "./shapes";
import { STORED_FIELDS } from "./state";

export type RefreshRequest = Omit<StartInstanceRefreshType, "AutoScalingGroupName">;

/** A refresh cannot move while one of these is suspended. */
export const REFRESH_PROCESSES = ["Launch", "Terminate", "InstanceRefresh"];

/** Programs written for @pulumi/aws name triggers as Terraform does: "tag", "vpc_zone_identifier". */
export function fieldOfTrigger(trigger: string): StoredField | undefined {
  const stem = (name: string) =>
    name
      .replaceAll("_", "")
      .toLowerCase()
      .replace(/(s|(?<=polic)(ies|y))$/, "");
  return STORED_FIELDS.find((field) => stem(field) === stem(trigger));
}

/** Those of the changed inputs that start a refresh. */
export function refreshCauses({ instanceRefresh }: Partial<Inputs>, changed: readonly string[]): StoredField[] {
  if (!instanceRefresh) return [];
  const triggers = [...SOURCES, ...(instanceRefresh.triggers ?? []).map(fieldOfTrigger)];
  return STORED_FIELDS.filter((field) => triggers.includes(field) && changed.includes(field));
}

/**
 * Whether the launch source goes in the refresh, so that the group takes it on only once the refresh has succeeded.
 * Updating the group first would leave a rollback nothing to return to.
 */
export function refreshCarriesSource(before: Inputs, after: Inputs): boolean {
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
export function refreshRequest(inputs: Inputs, carriesSource: boolean, policyMin?: number): RefreshRequest {
  const { strategy = "Rolling", preferences = {} } = inputs.instanceRefresh ?? {};
  const { checkpointDelay, checkpointPercentages = [], instanceWarmup, ...rest } = preferences;
  const numberOf = (text?: string) => (text === undefined ? undefined : Number(text));
  return {
    Strategy: strategy,
    DesiredConfiguration: carriesSource ? settingsRequest(inputs, SOURCES) : undefined,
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

/** Whether the group, or a refresh's desired configuration, launches from what the inputs declare. */
export function hasSource(source: Partial<Group>, inputs: Inputs, former?: Inputs): boolean {
  return SOURCES.every((field) => hasSetting(source as Group, field, inputs[field], former?.[field]));
}

export function isRolling(refresh: InstanceRefresh | undefined): boolean {
  return ["Pending", "InProgress", "Baking"].includes(refresh?.Status ?? "");
}

export function hasEnded({ Status }: InstanceRefresh): boolean {
  return ["Successful", "Failed", "Cancelled", "RollbackSuccessful", "RollbackFailed"].includes(Status ?? "");
}
