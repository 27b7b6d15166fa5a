// The calls that change a group's tags, hooks, metrics and processes.
import { chunk } from "es-toolkit/array/chunk";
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
import { Queue, type Batch } from "../../../provider";
import { perConnection } from "../../../provider/aws";
import { ignoringRefusal, write } from "./api";
import { waitsOnHook } from "./description";
import { toAws } from "./aws-spelling";
import { completeHook, type Hook } from "./fields";
import type { Group, Value, GroupRemote } from "./types";

export const TAGS_PER_CALL = 25;
/** The fields of a hook that have no default. */
const CLEARABLE = ["NotificationMetadata", "NotificationTargetARN", "RoleARN"] as const;

interface ListChanges<Item> {
  put?: Item[];
  remove?: string[];
}

export function tagRequest(groupName: string, tag: Partial<Value<"tags">[number]>): Tag {
  return { ...toAws<Tag>(tag), ResourceId: groupName, ResourceType: "auto-scaling-group" };
}

export function hookRequest(hook: Hook): LifecycleHookSpecification {
  const { name, notificationMetadata, ...rest } = completeHook(hook);
  return toAws({ ...rest, lifecycleHookName: name, notificationMetadata: notificationMetadata || undefined });
}

/** Removes first, to make room. */
export async function changeTags(
  remote: GroupRemote,
  { put = [], remove = [] }: ListChanges<Value<"tags">[number]>,
): Promise<void> {
  for (const keys of chunk(remove, TAGS_PER_CALL))
    await write(remote, new DeleteTagsCommand({ Tags: keys.map((key) => tagRequest(remote.name, { key })) }));
  for (const tags of chunk(put, TAGS_PER_CALL))
    await write(remote, new CreateOrUpdateTagsCommand({ Tags: tags.map((tag) => tagRequest(remote.name, tag)) }));
}

const tagCalls = perConnection(() => ({
  /** The groups come together, from one round of the shared describe. */
  queue: new Queue<Tag>({
    gather: { quietMs: 10, maxAgeMs: 500 },
    plan: (tags) => chunk(tags, TAGS_PER_CALL),
    mayStart: () => true,
  }),
  sent: new WeakMap<Batch<Tag>, Promise<unknown>>(),
}));

/** Sets one of this package's tags, in a call that many groups share. */
export async function putOwnTag(remote: GroupRemote, key: string, value: string): Promise<void> {
  const { queue, sent } = tagCalls(remote.api.aws);
  const own = tagRequest(remote.name, { key, value, propagateAtLaunch: false });
  const send = (tags: Batch<Tag>) => write(remote, new CreateOrUpdateTagsCommand({ Tags: [...tags] }));
  await queue.run(remote.task, "the groups' tags", own, (batch) =>
    // One group's refusal fails the whole call.
    sent.getOrInsertComputed(batch, () => send(batch)).catch(() => send([own])),
  );
}

export async function changeHooks(
  remote: GroupRemote,
  { put = [], remove = [] }: ListChanges<Hook>,
  { Hooks = [] }: Group,
  formerHooks: Hook[] = [],
): Promise<void> {
  const drop = (LifecycleHookName: string) =>
    write(remote, new DeleteLifecycleHookCommand({ ...remote.api.id, LifecycleHookName })).catch(
      ignoringRefusal(/No Lifecycle Hook found/i),
    );

  for (const hook of put) {
    const request = hookRequest(hook);
    const live = Hooks.find(({ LifecycleHookName }) => LifecycleHookName === hook.name);
    const former = formerHooks.filter(({ name }) => name === hook.name).map(hookRequest)[0];
    const save = () => write(remote, new PutLifecycleHookCommand({ ...request, ...remote.api.id }));
    const leftOut = CLEARABLE.filter((key) => live?.[key] && !request[key]);
    const kept = leftOut.filter((key) => !former?.[key]);
    if (kept.includes("NotificationTargetARN") && former?.RoleARN && leftOut.includes("RoleARN")) {
      remote.task.warn(`The hook "${hook.name}" keeps its role for a notification target that someone else has set.`);
      kept.push("RoleARN");
    }
    if (kept.length < leftOut.length) {
      for (const key of kept) request[key] = live?.[key];
      // Only the hook holds what others have set, so a refusal must come while it is still there.
      if (kept.length > 0) await save();
      // AWS cannot clear all of these in place, and deleting a hook lets go of the instances that wait on it.
      await remote.until((group) =>
        waitsOnHook(group) ? { status: "waiting for lifecycle hooks to end", paused: true } : { done: undefined },
      );
      await drop(hook.name);
    }
    await save();
  }
  for (const name of remove) await drop(name);
}

// In the calls below, AWS reads an empty list as "all".

export async function changeMetrics(
  remote: GroupRemote,
  { put = [], remove = [] }: ListChanges<string>,
): Promise<void> {
  if (remove.length > 0)
    await write(remote, new DisableMetricsCollectionCommand({ ...remote.api.id, Metrics: remove }));
  if (put.length > 0)
    await write(remote, new EnableMetricsCollectionCommand({ ...remote.api.id, Metrics: put, Granularity: "1Minute" }));
}

export async function changeSuspensions(
  remote: GroupRemote,
  { put = [], remove = [] }: ListChanges<string>,
): Promise<void> {
  if (put.length > 0) await write(remote, new SuspendProcessesCommand({ ...remote.api.id, ScalingProcesses: put }));
  if (remove.length > 0)
    await write(remote, new ResumeProcessesCommand({ ...remote.api.id, ScalingProcesses: remove }));
}
