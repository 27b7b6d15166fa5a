// The one table of a group's lists. Others add to them too, so only declared members are compared or removed.
import type { AutoScalingGroup, LifecycleHook } from "@aws-sdk/client-auto-scaling";
import { isIgnoredTag } from "../../../provider/aws";
import type { Inputs, MemberField } from "./schema";
import { fromAws, holds, same, withDifferences } from "./shapes";

export type Member<Field extends MemberField> = NonNullable<Inputs[Field]>[number];

/** A group as AWS describes it. Its hooks take a call of their own, so they are read only where some are declared. */
export type Group = AutoScalingGroup & { Hooks?: LifecycleHook[] };

interface List<Item> {
  keyOf(item: Item): string;
  read(group: Group): Item[];
  /** Fills in defaults, and leaves out what is not compared. */
  complete?(item: Item): Item;
}

const itself = (item: string) => item;

/** AWS may list an attachment as a traffic source, under its older name, or as both. */
export function attachedIds(group: Group): string[] {
  const sources = (group.TrafficSources ?? []).map(({ Identifier = "" }) => Identifier);
  return [...new Set([...(group.TargetGroupARNs ?? []), ...(group.LoadBalancerNames ?? []), ...sources])];
}

export function completeHook(hook: Member<"initialLifecycleHooks">): Member<"initialLifecycleHooks"> {
  return { defaultResult: "ABANDON", heartbeatTimeout: 3_600, ...hook };
}

const TABLE: { [Field in MemberField]: List<Member<Field>> } = {
  tags: {
    keyOf: (tag) => tag.key,
    read: ({ Tags = [] }) =>
      Tags.map(({ Key = "", Value = "", PropagateAtLaunch = false }) => ({
        key: Key,
        value: Value,
        propagateAtLaunch: PropagateAtLaunch,
      })),
  },
  initialLifecycleHooks: {
    keyOf: (hook) => hook.name,
    read: ({ Hooks = [] }) =>
      Hooks.map(({ LifecycleHookName, AutoScalingGroupName, GlobalTimeout, ...rest }) =>
        fromAws({ Name: LifecycleHookName, ...rest }),
      ),
    complete: completeHook,
  },
  enabledMetrics: { keyOf: itself, read: ({ EnabledMetrics = [] }) => EnabledMetrics.map(({ Metric = "" }) => Metric) },
  suspendedProcesses: {
    keyOf: itself,
    read: ({ SuspendedProcesses = [] }) =>
      SuspendedProcesses.map(({ ProcessName }) => ProcessName as Member<"suspendedProcesses">),
  },
  targetGroupArns: { keyOf: itself, read: attachedIds },
  loadBalancers: { keyOf: itself, read: attachedIds },
  trafficSources: {
    keyOf: (source) => source.identifier,
    read: (group) => attachedIds(group).map((identifier) => ({ identifier })),
    complete: ({ identifier }) => ({ identifier }),
  },
};

export const LISTS = Object.keys(TABLE) as MemberField[];
export const ATTACHMENTS = ["targetGroupArns", "loadBalancers", "trafficSources"] as const;
export type AttachmentField = (typeof ATTACHMENTS)[number];

const listOf = <Field extends MemberField>(field: Field): List<Member<Field>> => TABLE[field];
const meantBy = <Field extends MemberField>(field: Field, item: Member<Field>) =>
  listOf(field).complete?.(item) ?? item;
const declaredIn = <Field extends MemberField>(field: Field, inputs: Partial<Inputs>) =>
  (inputs[field] ?? []) as Member<Field>[];

export function keyOf<Field extends MemberField>(field: Field, item: Member<Field>): string {
  return listOf(field).keyOf(item);
}

export function keysOf(field: MemberField, inputs: Partial<Inputs>): string[] {
  return declaredIn(field, inputs).map((item) => keyOf(field, item));
}

function byKey<Field extends MemberField>(field: Field, items: Member<Field>[]): Map<string, Member<Field>> {
  return new Map(items.map((item) => [keyOf(field, item), item]));
}

export function liveMembers<Field extends MemberField>(field: Field, group: Group): Member<Field>[] {
  return listOf(field).read(group);
}

function isIgnored(field: MemberField, key: string, inputs: Inputs): boolean {
  return field === "tags" && isIgnoredTag(key, inputs.__tagging);
}

export function sameMembers(field: MemberField, a: unknown = [], b: unknown = []): boolean {
  const [first, second] = [byKey(field, a as Member<MemberField>[]), byKey(field, b as Member<MemberField>[])];
  const inSecond = ([key, item]: [string, Member<MemberField>]) => {
    const other = second.get(key);
    return other !== undefined && same(meantBy(field, item), meantBy(field, other));
  };
  return first.size === second.size && [...first].every(inSecond);
}

export function membersWithDrift(group: Group, field: MemberField, inputs: Inputs): unknown {
  const live = byKey(field, liveMembers(field, group));
  return (inputs[field] as Member<MemberField>[] | undefined)?.flatMap((item) => {
    const key = keyOf(field, item);
    if (isIgnored(field, key, inputs)) return [item];
    return live.has(key) ? [withDifferences(item, meantBy(field, item), live.get(key))] : [];
  });
}

/** The members of both, as state must have them while some may be on their way in and others on their way out. */
export function allMembers(field: MemberField, before: Inputs, after: Inputs): unknown {
  return [...byKey(field, [...declaredIn(field, after), ...declaredIn(field, before)]).values()];
}

/** The keys that were declared and no longer are. An attachment that moves to another input stays. */
export function droppedKeys(field: MemberField, before: Inputs, after: Inputs): string[] {
  const homes = ATTACHMENTS.some((each) => each === field) ? ATTACHMENTS : [field];
  const kept = new Set(homes.flatMap((home) => keysOf(home, after)));
  return [...new Set(keysOf(field, before))].filter((key) => !kept.has(key) && !isIgnored(field, key, after));
}

/** What is left to do for the members whose declaration changed. */
export function memberChanges<Field extends MemberField>(field: Field, before: Inputs, after: Inputs, group: Group) {
  const [former, live] = [byKey(field, declaredIn(field, before)), byKey(field, liveMembers(field, group))];
  const put = [...byKey(field, declaredIn(field, after))].filter(([key, item]) => {
    const old = former.get(key);
    const [meant, wasMeant] = [meantBy(field, item), old && meantBy(field, old)];
    if (isIgnored(field, key, after) || same(meant, wasMeant)) return false;
    return !holds(live.get(key), meant, wasMeant);
  });
  return { put: put.map(([, item]) => item), remove: droppedKeys(field, before, after).filter((key) => live.has(key)) };
}
