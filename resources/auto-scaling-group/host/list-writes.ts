// The calls that change a group's tags, hooks, metrics and processes.
import {
  CreateOrUpdateTagsCommand,
  DeleteLifecycleHookCommand,
  DeleteTagsCommand,
  DisableMetricsCollectionCommand,
  EnableMetricsCollectionCommand,
  PutLifecycleHookCommand,
  ResumeProcessesCommand,
  SuspendProcessesCommand,
  type LifecycleHookSpecification,
  type Tag,
} from "@aws-sdk/client-auto-scaling";
import { chunks } from "../../../provider";
import { ignoringRefusal, type GroupApi } from "./api";
import { waitsOnHook } from "./instances";
import { completeHook, type Group, type Member } from "./members";
import { toAws } from "./shapes";

export const TAGS_PER_CALL = 25;
/** The fields of a hook that have no default. */
const CLEARABLE = ["NotificationMetadata", "NotificationTargetARN", "RoleARN"] as const;

interface Changes<Item> {
  put?: Item[];
  remove?: string[];
}

export function tagRequest(groupName: string, tag: Partial<Member<"tags">>): Tag {
  return { ...toAws<Tag>(tag), ResourceId: groupName, ResourceType: "auto-scaling-group" };
}

export function hookRequest(hook: Member<"initialLifecycleHooks">): LifecycleHookSpecification {
  const { name, notificationMetadata, ...rest } = completeHook(hook);
  return toAws({ ...rest, lifecycleHookName: name, notificationMetadata: notificationMetadata || undefined });
}

/** Removes first, to make room. */
export async function changeTags(api: GroupApi, { put = [], remove = [] }: Changes<Member<"tags">>): Promise<void> {
  for (const keys of chunks(remove, TAGS_PER_CALL))
    await api.write(new DeleteTagsCommand({ Tags: keys.map((key) => tagRequest(api.name, { key })) }));
  for (const tags of chunks(put, TAGS_PER_CALL))
    await api.write(new CreateOrUpdateTagsCommand({ Tags: tags.map((tag) => tagRequest(api.name, tag)) }));
}

export async function changeHooks(
  api: GroupApi,
  { put = [], remove = [] }: Changes<Member<"initialLifecycleHooks">>,
  { Hooks = [] }: Group,
  formerHooks: Member<"initialLifecycleHooks">[] = [],
): Promise<void> {
  const drop = (LifecycleHookName: string) =>
    api
      .write(new DeleteLifecycleHookCommand({ ...api.id, LifecycleHookName }))
      .catch(ignoringRefusal(/No Lifecycle Hook found/i));

  for (const hook of put) {
    const request = hookRequest(hook);
    const live = Hooks.find(({ LifecycleHookName }) => LifecycleHookName === hook.name);
    const former = formerHooks.filter(({ name }) => name === hook.name).map(hookRequest)[0];
    const save = () => api.write(new PutLifecycleHookCommand({ ...request, ...api.id }));
    const leftOut = CLEARABLE.filter((key) => live?.[key] && !request[key]);
    const kept = leftOut.filter((key) => !former?.[key]);
    if (kept.includes("NotificationTargetARN") && former?.RoleARN && leftOut.includes("RoleARN")) {
      api.context.warn(`The hook "${hook.name}" keeps its role for a notification target that someone else has set.`);
      kept.push("RoleARN");
    }
    if (kept.length < leftOut.length) {
      for (const key of kept) request[key] = live?.[key];
      // Only the hook holds what others have set, so a refusal must come while it is still there.
      if (kept.length > 0) await save();
      // AWS cannot clear all of these in place, and deleting a hook lets go of the instances that wait on it.
      await api.until((group) =>
        waitsOnHook(group) ? { status: "waiting for lifecycle hooks to end", paused: true } : { done: undefined },
      );
      await drop(hook.name);
    }
    await save();
  }
  for (const name of remove) await drop(name);
}

// In the calls below, AWS reads an empty list as "all".

export async function changeMetrics(api: GroupApi, { put = [], remove = [] }: Changes<string>): Promise<void> {
  if (remove.length > 0) await api.write(new DisableMetricsCollectionCommand({ ...api.id, Metrics: remove }));
  if (put.length > 0)
    await api.write(new EnableMetricsCollectionCommand({ ...api.id, Metrics: put, Granularity: "1Minute" }));
}

export async function changeSuspensions(api: GroupApi, { put = [], remove = [] }: Changes<string>): Promise<void> {
  if (put.length > 0) await api.write(new SuspendProcessesCommand({ ...api.id, ScalingProcesses: put }));
  if (remove.length > 0) await api.write(new ResumeProcessesCommand({ ...api.id, ScalingProcesses: remove }));
}
