import { CreateAutoScalingGroupCommand, type CreateAutoScalingGroupType } from "@aws-sdk/client-auto-scaling";
import { isAwsError, NameTaken, OWNER_TAG, wasRefused } from "../../../provider/aws";
import type { GroupApi } from "./api";
import { asSources, ATTACHMENTS_PER_CALL } from "./attachments";
import { GroupChange } from "./change";
import { hookRequest, tagRequest, TAGS_PER_CALL } from "./list-writes";
import { keysOf, LISTS, type Group } from "./members";
import type { Inputs } from "./schema";
import { SETTINGS, settingsRequest, SIZES } from "./settings";
import { isBlank } from "./shapes";
import { isOurs, recordUnfinished, sameInput, STORED_FIELDS, withDrift, type Notes, type SavedGroup } from "./state";

/** As in @pulumi/aws. AWS's own default, 0, has instances replaced before they can boot. */
const GRACE_PERIOD = 300;

/** The part of the inputs that fits in the create call. The rest follows as a change. */
function firstPart(inputs: Inputs): Inputs {
  const { initialLifecycleHooks: hooks = [], tags = [] } = inputs;
  const hooksFit = new Set(hooks.map((hook) => `${hook.notificationTargetArn} ${hook.roleArn}`)).size <= 1;
  const tagsFit = tags.length < TAGS_PER_CALL;
  return {
    ...inputs,
    // No instance may launch before its hooks and tags are there.
    ...(!(hooksFit && tagsFit) && {
      minSize: 0,
      desiredCapacity: inputs.desiredCapacity === undefined ? undefined : 0,
    }),
    initialLifecycleHooks: hooksFit ? hooks : [],
    tags: tags.slice(0, TAGS_PER_CALL - 1),
    targetGroupArns: inputs.targetGroupArns?.slice(0, ATTACHMENTS_PER_CALL),
    loadBalancers: inputs.loadBalancers?.slice(0, ATTACHMENTS_PER_CALL),
    trafficSources: inputs.trafficSources?.slice(0, ATTACHMENTS_PER_CALL),
    enabledMetrics: undefined,
    suspendedProcesses: undefined,
    warmPool: undefined,
  };
}

/** The notes of a create that has got as far as `made`. */
function notesAt(made: Inputs, inputs: Inputs): Notes {
  const unsent = [...LISTS, "warmPool" as const].filter((field) => !sameInput(field, made[field], inputs[field]));
  return { owesCapacity: "create", unsent };
}

function createRequest(api: GroupApi, inputs: Inputs): CreateAutoScalingGroupType {
  const owner = { key: OWNER_TAG, value: api.context.owner, propagateAtLaunch: false };
  const lists = {
    Tags: [owner, ...(inputs.tags ?? [])].map((tag) => tagRequest(api.name, tag)),
    LifecycleHookSpecificationList: inputs.initialLifecycleHooks?.map(hookRequest),
    TargetGroupARNs: inputs.targetGroupArns,
    LoadBalancerNames: inputs.loadBalancers,
    ...asSources(keysOf("trafficSources", inputs)),
  };
  return {
    HealthCheckGracePeriod: GRACE_PERIOD,
    ...settingsRequest(inputs, SETTINGS),
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => !isBlank(list))),
    ...api.id,
    MinSize: inputs.minSize,
    MaxSize: inputs.maxSize,
  };
}

/** The group that holds the name, if this resource made it. Returns `undefined` once the name is free. */
function ownLeftover(api: GroupApi, refusal: Error): Promise<Group | undefined> {
  let sawDeletion = false;
  return api.watch<Group | undefined>((group) => {
    if (group?.Status) {
      sawDeletion = true;
      const status = `waiting for an earlier group of this name to go, ${group.Instances?.length ?? 0} instances left`;
      return { status, queued: true };
    }
    if (group && /pending delete/i.test(refusal.message) && api.mayBeStale()) return { status: "the name is taken" };
    if (group && isOurs(group, {}, api.context)) return { done: group };
    if (!group) return sawDeletion || !api.mayBeStale() ? { done: undefined } : { status: "the name is taken" };
    throw new NameTaken("group", api.name);
  });
}

/**
 * The change that finishes a group that this resource made earlier. Under `--replace` that is no crashed run's
 * leftover but the group in service, and nothing tells the two apart. So it is not scaled in, and `ignoreChanges` holds.
 */
function takeOver(api: GroupApi, group: Group, inputs: Inputs): GroupChange {
  const before = withDrift(inputs, group, STORED_FIELDS);
  // The create call carried all the other settings, so an ignored one cannot be one that is still to be sent.
  const settings = SETTINGS.filter((field) => !SIZES.includes(field));
  const after = api.context.keepIgnored(withDrift(inputs, group, settings));
  const { DesiredCapacity: capacity = 0 } = group;
  if (capacity > (inputs.desiredCapacity ?? inputs.maxSize)) {
    api.context.warn(`The group already exists, and keeps its desired capacity of ${capacity}.`);
    before.desiredCapacity = inputs.desiredCapacity;
    if (capacity > inputs.maxSize) before.maxSize = inputs.maxSize;
  }
  const notes = notesAt(before, after);
  api.context.checkpoint(recordUnfinished(api.context, before, after, group, notes));
  return new GroupChange(api, before, after, group, notes);
}

export async function createGroup(api: GroupApi, inputs: Inputs, isLastTry = false): Promise<SavedGroup> {
  const first = firstPart(inputs);
  const notes = notesAt(first, inputs);
  const since = Date.now();
  try {
    await api.write(new CreateAutoScalingGroupCommand(createRequest(api, first)));
  } catch (error) {
    const exists = isAwsError(error, "AlreadyExistsFault");
    // The call takes no token, so only the ownership tag can tell later whether it went through.
    if (!wasRefused(error))
      api.context.checkpoint(
        recordUnfinished(api.context, first, inputs, undefined, { ...notes, wroteAt: api.wroteAt }),
      );
    if (!exists) throw error;
    const found = await ownLeftover(api, error as Error);
    if (!found && isLastTry) throw error;
    if (!found) return createGroup(api, inputs, true);
    return takeOver(api, await api.withDeclaredHooks(found, inputs), inputs).apply(since);
  }
  return new GroupChange(api, first, inputs, undefined, notes).apply(since);
}
