// What can be found wrong at preview, with no call to AWS.
import { hasUnknown, isBlank, UNKNOWN, type CheckContext } from "../../../provider";
import { fieldOfTrigger } from "./instance-refresh-plan";
import { selectsByAttributes, SOURCES } from "./launch-source";
import type { Inputs } from "./types";

type Given = Partial<Inputs>;
type Context = CheckContext<Inputs>;

export function check(inputs: Given, context: Context): void {
  // An unknown value may yet turn out to be undefined, so it proves neither presence nor absence.
  const has = (field: keyof Inputs) => !isBlank(inputs[field]);
  const mayHave = (field: keyof Inputs) => has(field) || !context.isKnown(field);

  const [source, second] = SOURCES.filter(has);
  if (second) context.refuse(second, `cannot be set together with ${source}; keep one`);
  if (!SOURCES.some(mayHave))
    context.refuse("launchTemplate", "is required, unless mixedInstancesPolicy or launchConfiguration is set");
  const placements = ["availabilityZones", "availabilityZoneIds", "vpcZoneIdentifiers"] as const;
  const [zones, other] = placements.filter(has);
  if (zones && other) context.refuse(zones, `cannot be set together with ${other}, which implies them; keep one`);
  if (!placements.some(mayHave))
    context.refuse("vpcZoneIdentifiers", "must name a subnet, unless availabilityZones is set");
  if (has("namePrefix") && context.isSet("name") && context.isKnown("name"))
    context.refuse("namePrefix", "cannot be set together with name; keep one");

  const { desiredCapacityType = "units", mixedInstancesPolicy: policy } = inputs;
  if (desiredCapacityType !== "units" && context.isKnown("mixedInstancesPolicy") && !selectsByAttributes(policy))
    context.refuse(
      "desiredCapacityType",
      "needs a mixedInstancesPolicy with instanceRequirements; add one or remove it",
    );
  if (inputs.warmPool && policy?.launchTemplate.overrides?.some((override) => override.weightedCapacity))
    context.refuse("warmPool", "cannot be used with weightedCapacity; remove one of them");

  checkSizes(inputs, context);
  checkLists(inputs, context);
  checkRefresh(inputs, context);
}

function checkSizes({ minSize = 0, maxSize = Infinity, ...inputs }: Given, context: Context): void {
  if (minSize > maxSize) return context.refuse("minSize", `is above maxSize (${maxSize}); lower it or raise that`);
  // With ignoreChanges, the engine hands back an old desired capacity, which new bounds may leave behind.
  const { desiredCapacity: desired } = inputs;
  if (desired !== undefined && !context.ignores("desiredCapacity") && (desired < minSize || desired > maxSize))
    context.refuse("desiredCapacity", "must lie between minSize and maxSize");
  for (const field of ["minElbCapacity", "waitForElbCapacity"] as const)
    if ((inputs[field] ?? 0) > maxSize) context.refuse(field, `is above maxSize (${maxSize}), so it can never be met`);
}

function checkLists(inputs: Given, context: Context): void {
  const tags = inputs.tags?.map(({ key }) => key);
  const initialLifecycleHooks = inputs.initialLifecycleHooks?.map(({ name }) => name);
  for (const [field, keys] of Object.entries({ tags, initialLifecycleHooks })) {
    const repeated = keys?.find((key, index, all) => key !== UNKNOWN && all.indexOf(key) < index);
    if (repeated) context.refuse(field, `has "${repeated}" twice; keep one`);
  }
  inputs.initialLifecycleHooks?.forEach(({ notificationTargetArn, roleArn }, index) => {
    if (notificationTargetArn && !roleArn && !notificationTargetArn.includes(":lambda:"))
      context.refuse(`initialLifecycleHooks[${index}].roleArn`, "is required with notificationTargetArn");
  });
}

function checkRefresh({ instanceRefresh, ...inputs }: Given, context: Context): void {
  if (!instanceRefresh) return;
  const { triggers = [], preferences = {} } = instanceRefresh;
  for (const trigger of triggers.filter((each) => !hasUnknown(each) && !fieldOfTrigger(each)))
    context.refuse(
      "instanceRefresh.triggers",
      `has "${trigger}", which is not an input that AWS stores, such as "tags"`,
    );
  if (preferences.checkpointDelay !== undefined && !preferences.checkpointPercentages?.length)
    context.refuse("instanceRefresh.preferences.checkpointDelay", "needs checkpointPercentages");
  if ((preferences.checkpointPercentages?.at(-1) ?? 100) < 100)
    context.warn("The last of checkpointPercentages is below 100, so a refresh leaves some instances as they were.");

  const images = inputs.mixedInstancesPolicy?.launchTemplate.overrides?.map((override) => override.imageId) ?? [];
  const lacksImage = context.isKnown("mixedInstancesPolicy") && (images.length === 0 || images.includes(undefined));
  if (instanceRefresh.strategy === "ReplaceRootVolume" && lacksImage)
    context.refuse("instanceRefresh.strategy", "needs a mixedInstancesPolicy with an imageId in every override");

  const template = inputs.launchTemplate ?? inputs.mixedInstancesPolicy?.launchTemplate.launchTemplateSpecification;
  const alias = template && String(template.version ?? "$Default").match(/^\$.*/)?.[0];
  const numbered = "Give the version's number, such as the launch template's latestVersion";
  const rollback = "instanceRefresh.preferences.autoRollback";
  if (preferences.autoRollback && inputs.launchConfiguration)
    context.refuse(rollback, "needs a launch template; AWS cannot roll back a launchConfiguration");
  if (alias && preferences.autoRollback) context.refuse(rollback, `cannot roll back the version ${alias}. ${numbered}`);
  else if (alias)
    context.warn(`With the version ${alias}, publishing a new version starts no instance refresh. ${numbered}.`);
}
