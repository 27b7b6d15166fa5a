// The create call. What does not fit in it follows as a change.
import { CreateAutoScalingGroupCommand } from "@aws-sdk/client-auto-scaling";
import { omitBy } from "es-toolkit/object/omitBy";
import { isBlank, same } from "../../../provider";
import { unfinishedTag } from "../../../provider/aws";
import { write } from "./api";
import { asSources, attachmentIds, ATTACHMENTS_PER_CALL } from "./attachments";
import { GRACE_PERIOD, settingsRequest, STORED_FIELDS } from "./fields";
import { hookRequest, tagRequest, TAGS_PER_CALL } from "./list-writes";
import { withFittingSizes } from "./sizes";
import type { GroupChange, Inputs } from "./types";

/** The part of the inputs that fits in the create call. */
function firstPart(inputs: Inputs): Inputs {
  const { initialLifecycleHooks: hooks = [], tags = [] } = inputs;
  const hooksFit = new Set(hooks.map((hook) => `${hook.notificationTargetArn} ${hook.roleArn}`)).size <= 1;
  const tagsFit = tags.length < TAGS_PER_CALL;
  return {
    ...inputs,
    // No instance may launch before its hooks and tags are there.
    ...(!(hooksFit && tagsFit) && { minSize: 0, desiredCapacity: inputs.desiredCapacity && 0 }),
    initialLifecycleHooks: hooksFit ? hooks : [],
    tags: tags.slice(0, TAGS_PER_CALL - 1),
    targetGroupArns: inputs.targetGroupArns?.slice(0, ATTACHMENTS_PER_CALL),
    loadBalancers: inputs.loadBalancers?.slice(0, ATTACHMENTS_PER_CALL),
    trafficSources: inputs.trafficSources?.slice(0, ATTACHMENTS_PER_CALL),
    enabledMetrics: undefined,
    suspendedProcesses: undefined,
  };
}

export async function create(change: GroupChange): Promise<void> {
  const { remote, context } = change;
  change.notes.owesCapacity = "create";
  change.inputs = withFittingSizes(change);
  const first = firstPart(change.inputs);
  const ownTags = Object.entries(unfinishedTag(context)).map(([key, value]) => ({
    key,
    value,
    propagateAtLaunch: false,
  }));
  const lists = {
    Tags: [...ownTags, ...(first.tags ?? [])].map((tag) => tagRequest(remote.name, tag)),
    LifecycleHookSpecificationList: first.initialLifecycleHooks?.map(hookRequest),
    TargetGroupARNs: first.targetGroupArns,
    LoadBalancerNames: first.loadBalancers,
    ...asSources(attachmentIds(first, "trafficSources")),
  };
  const command = new CreateAutoScalingGroupCommand({
    HealthCheckGracePeriod: GRACE_PERIOD,
    ...settingsRequest(first),
    SkipZonalShiftValidation: first.skipZonalShiftValidation,
    ...omitBy(lists, isBlank),
    ...remote.api.id,
    MinSize: first.minSize,
    MaxSize: first.maxSize,
  });
  await write(remote, command);
  // A warm pool takes a call of its own, even one that is declared as `{}`.
  change.markApplied(STORED_FIELDS.filter((field) => field !== "warmPool" && same(first[field], change.inputs[field])));
}
