// Attaches and detaches load balancers, ten at a time, each batch settled before the next.
import { chunk } from "es-toolkit/array/chunk";
import {
  AttachLoadBalancersCommand,
  AttachLoadBalancerTargetGroupsCommand,
  AttachTrafficSourcesCommand,
  DetachLoadBalancersCommand,
  DetachLoadBalancerTargetGroupsCommand,
  DetachTrafficSourcesCommand,
  paginateDescribeLoadBalancers,
  paginateDescribeLoadBalancerTargetGroups,
  paginateDescribeTrafficSources,
} from "@aws-sdk/client-auto-scaling";
import { collect, listed, wait } from "../../../provider";
import { isAwsError, wasResent } from "../../../provider/aws";
import { isRefusal, write } from "./api";
import { betweenRefreshes } from "./instance-refresh-calls";
import { attachedIds } from "./description";
import { ATTACHMENTS } from "./fields";
import type { Group, GroupChange, GroupChanges, GroupRemote, Inputs } from "./types";

export const ATTACHMENTS_PER_CALL = 10;

type AttachmentField = (typeof ATTACHMENTS)[number];

export function attachmentIds(inputs: Partial<Inputs>, field: AttachmentField): string[] {
  return (inputs[field] ?? []).map((each) => (typeof each === "string" ? each : each.identifier));
}

/** AWS has three sets of calls, and the older two do not reach what the newest attached. */
interface Family {
  attach(remote: GroupRemote, ids: string[]): Promise<unknown>;
  detach(remote: GroupRemote, ids: string[]): Promise<unknown>;
  states(remote: GroupRemote): Promise<(readonly [id?: string, state?: string])[]>;
}

/** AWS tells an ARN's type by itself, but must be told that a name is a classic load balancer's. */
export function asSources(ids: string[]) {
  return {
    TrafficSources: ids.map((Identifier) => ({ Identifier, Type: Identifier.startsWith("arn:") ? undefined : "elb" })),
  };
}

const FAMILIES: Record<AttachmentField, Family> = {
  targetGroupArns: {
    attach: (remote, ids) =>
      write(remote, new AttachLoadBalancerTargetGroupsCommand({ ...remote.api.id, TargetGroupARNs: ids })),
    detach: (remote, ids) =>
      write(remote, new DetachLoadBalancerTargetGroupsCommand({ ...remote.api.id, TargetGroupARNs: ids })),
    states: ({ api: { client, id } }) =>
      collect(paginateDescribeLoadBalancerTargetGroups({ client }, { ...id }), (page) =>
        page.LoadBalancerTargetGroups?.map((each) => [each.LoadBalancerTargetGroupARN, each.State] as const),
      ),
  },
  loadBalancers: {
    attach: (remote, ids) =>
      write(remote, new AttachLoadBalancersCommand({ ...remote.api.id, LoadBalancerNames: ids })),
    detach: (remote, ids) =>
      write(remote, new DetachLoadBalancersCommand({ ...remote.api.id, LoadBalancerNames: ids })),
    states: ({ api: { client, id } }) =>
      collect(paginateDescribeLoadBalancers({ client }, { ...id }), (page) =>
        page.LoadBalancers?.map((each) => [each.LoadBalancerName, each.State] as const),
      ),
  },
  trafficSources: {
    attach: (remote, ids) => write(remote, new AttachTrafficSourcesCommand({ ...remote.api.id, ...asSources(ids) })),
    detach: (remote, ids) => write(remote, new DetachTrafficSourcesCommand({ ...remote.api.id, ...asSources(ids) })),
    states: ({ api: { client, id } }) =>
      collect(paginateDescribeTrafficSources({ client }, { ...id }), (page) =>
        page.TrafficSources?.map((each) => [each.Identifier, each.State] as const),
      ),
  },
};

type States = Map<string | undefined, string | undefined>;

async function statesIn(family: Family, remote: GroupRemote): Promise<States> {
  return new Map((await family.states(remote)).map(([id, state]) => [id, state]));
}

const isAttached = (state = "Removed") => ["Added", "InService"].includes(state);
const isDetached = (state = "Removed") => state === "Removed";

/** The group without the declared load balancers that are on their way out, which it may list until they have drained. */
async function withoutLeaving(remote: GroupRemote, group: Group, inputs: Inputs): Promise<Group> {
  const leaving = new Set<string | undefined>();
  for (const field of ATTACHMENTS) {
    const ids = attachmentIds(inputs, field);
    if (ids.length === 0) continue;
    const states = await statesIn(FAMILIES[field], remote);
    for (const id of ids.filter((each) => states.get(each)?.startsWith("Remov"))) leaving.add(id);
  }
  return {
    ...group,
    TargetGroupARNs: group.TargetGroupARNs?.filter((id) => !leaving.has(id)),
    LoadBalancerNames: group.LoadBalancerNames?.filter((id) => !leaving.has(id)),
    TrafficSources: group.TrafficSources?.filter(({ Identifier }) => !leaving.has(Identifier)),
  };
}

function settle(remote: GroupRemote, family: Family, ids: string[], verb: "attaching" | "detaching"): Promise<void> {
  const isSettled = verb === "attaching" ? isAttached : isDetached;
  return wait(remote.task, {
    read: () => statesIn(family, remote),
    judge(states) {
      const left = ids.filter((id) => !isSettled(states.get(id)));
      if (left.length === 0) return { done: undefined };
      const lost = verb === "attaching" && !remote.mayLag() && left.find((id) => isDetached(states.get(id)));
      if (lost) throw new Error(`${lost} was detached while it was being attached. Run pulumi up again.`);
      return { status: `${verb} ${listed(left, 2)}` };
    },
  });
}

async function detach(remote: GroupRemote, family: Family, ids: string[], group: Group): Promise<void> {
  if (ids.length === 0) return;
  const states = await statesIn(family, remote);
  const present = ids.filter((id) => !isDetached(states.get(id)));
  for (const batch of chunk(present, ATTACHMENTS_PER_CALL)) {
    const staying = batch.filter((id) => states.get(id) !== "Removing");
    if (staying.length > 0) {
      await family.detach(remote, staying).catch((error: unknown) => {
        if (!wasResent(error) || !isRefusal(error, /not part of/i)) throw error;
      });
    }
    await settle(remote, family, batch, "detaching");
  }
  const outOfReach = ids.filter((id) => !states.has(id) && attachedIds(group).includes(id));
  if (family !== FAMILIES.trafficSources) await detach(remote, FAMILIES.trafficSources, outOfReach, group);
}

/** Attaches before it detaches, so that traffic always has a way in, unless AWS's quota leaves no room for both. */
async function attachAndDetach(remote: GroupRemote, { put, remove }: GroupChanges, group: Group): Promise<void> {
  let detached = false;
  const detachDropped = async () => {
    detached = true;
    for (const field of ATTACHMENTS) await detach(remote, FAMILIES[field], remove[field] ?? [], group);
  };
  for (const field of ATTACHMENTS) {
    const family = FAMILIES[field];
    for (const batch of chunk(attachmentIds(put, field), ATTACHMENTS_PER_CALL)) {
      await family.attach(remote, batch).catch(async (error: unknown) => {
        if (detached || !isAwsError(error, "LimitExceededFault")) throw error;
        await detachDropped();
        await family.attach(remote, batch);
      });
      await settle(remote, family, batch, "attaching");
    }
  }
  if (!detached) await detachDropped();
}

export async function changeAttachments(change: GroupChange): Promise<void> {
  const { remote, inputs } = change;
  const mayBeDetaching = ATTACHMENTS.some((field) => change.isInDoubt(field)) && change.purpose === "update";
  if (mayBeDetaching) remote.see(await withoutLeaving(remote, change.live, inputs));
  await change.step(ATTACHMENTS, (changes) => {
    const group = change.live;
    return betweenRefreshes(remote, () => attachAndDetach(remote, changes, group));
  });
}
