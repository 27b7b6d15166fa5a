// Attaches and detaches load balancers, ten at a time, each batch settled before the next.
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
import { chunks, collect, listed, wait } from "../../../provider";
import { isAwsError, wasResent } from "../../../provider/aws";
import { isRefusal, type GroupApi } from "./api";
import { ATTACHMENTS, attachedIds, droppedKeys, keyOf, keysOf, memberChanges } from "./members";
import type { AttachmentField, Group } from "./members";
import type { Inputs } from "./schema";

export const ATTACHMENTS_PER_CALL = 10;

/** AWS has three sets of calls, and the older two do not reach what the newest attached. */
interface Family {
  attach(api: GroupApi, ids: string[]): Promise<unknown>;
  detach(api: GroupApi, ids: string[]): Promise<unknown>;
  states(api: GroupApi): Promise<(readonly [id?: string, state?: string])[]>;
}

/** AWS tells an ARN's type by itself, but must be told that a name is a classic load balancer's. */
export function asSources(ids: string[]) {
  return {
    TrafficSources: ids.map((Identifier) => ({ Identifier, Type: Identifier.startsWith("arn:") ? undefined : "elb" })),
  };
}

const FAMILIES: Record<AttachmentField, Family> = {
  targetGroupArns: {
    attach: (api, ids) => api.write(new AttachLoadBalancerTargetGroupsCommand({ ...api.id, TargetGroupARNs: ids })),
    detach: (api, ids) => api.write(new DetachLoadBalancerTargetGroupsCommand({ ...api.id, TargetGroupARNs: ids })),
    states: ({ client, id }) =>
      collect(paginateDescribeLoadBalancerTargetGroups({ client }, { ...id }), (page) =>
        page.LoadBalancerTargetGroups?.map((each) => [each.LoadBalancerTargetGroupARN, each.State] as const),
      ),
  },
  loadBalancers: {
    attach: (api, ids) => api.write(new AttachLoadBalancersCommand({ ...api.id, LoadBalancerNames: ids })),
    detach: (api, ids) => api.write(new DetachLoadBalancersCommand({ ...api.id, LoadBalancerNames: ids })),
    states: ({ client, id }) =>
      collect(paginateDescribeLoadBalancers({ client }, { ...id }), (page) =>
        page.LoadBalancers?.map((each) => [each.LoadBalancerName, each.State] as const),
      ),
  },
  trafficSources: {
    attach: (api, ids) => api.write(new AttachTrafficSourcesCommand({ ...api.id, ...asSources(ids) })),
    detach: (api, ids) => api.write(new DetachTrafficSourcesCommand({ ...api.id, ...asSources(ids) })),
    states: ({ client, id }) =>
      collect(paginateDescribeTrafficSources({ client }, { ...id }), (page) =>
        page.TrafficSources?.map((each) => [each.Identifier, each.State] as const),
      ),
  },
};

type States = Map<string | undefined, string | undefined>;

async function statesIn(family: Family, api: GroupApi): Promise<States> {
  return new Map((await family.states(api)).map(([id, state]) => [id, state]));
}

const isAttached = (state = "Removed") => ["Added", "InService"].includes(state);
const isDetached = (state = "Removed") => state === "Removed";

/** The group without the declared load balancers that are on their way out, which it may list until they have drained. */
export async function withoutLeaving(api: GroupApi, group: Group, inputs: Inputs): Promise<Group> {
  const leaving = new Set<string | undefined>();
  for (const field of ATTACHMENTS) {
    const ids = keysOf(field, inputs);
    if (ids.length === 0) continue;
    const states = await statesIn(FAMILIES[field], api);
    for (const id of ids.filter((each) => states.get(each)?.startsWith("Remov"))) leaving.add(id);
  }
  return {
    ...group,
    TargetGroupARNs: group.TargetGroupARNs?.filter((id) => !leaving.has(id)),
    LoadBalancerNames: group.LoadBalancerNames?.filter((id) => !leaving.has(id)),
    TrafficSources: group.TrafficSources?.filter(({ Identifier }) => !leaving.has(Identifier)),
  };
}

function settle(api: GroupApi, family: Family, ids: string[], verb: "attaching" | "detaching"): Promise<void> {
  const isSettled = verb === "attaching" ? isAttached : isDetached;
  return wait(api.context, {
    read: () => statesIn(family, api),
    judge(states) {
      const left = ids.filter((id) => !isSettled(states.get(id)));
      if (left.length === 0) return { done: undefined };
      const lost = verb === "attaching" && !api.mayBeStale() && left.find((id) => isDetached(states.get(id)));
      if (lost) throw new Error(`${lost} was detached while it was being attached. Run pulumi up again.`);
      return { status: `${verb} ${listed(left, 2)}` };
    },
  });
}

async function detach(api: GroupApi, family: Family, ids: string[], group: Group): Promise<void> {
  if (ids.length === 0) return;
  const states = await statesIn(family, api);
  const present = ids.filter((id) => !isDetached(states.get(id)));
  for (const batch of chunks(present, ATTACHMENTS_PER_CALL)) {
    const staying = batch.filter((id) => states.get(id) !== "Removing");
    if (staying.length > 0) {
      await family.detach(api, staying).catch((error: unknown) => {
        if (!wasResent(error) || !isRefusal(error, /not part of/i)) throw error;
      });
    }
    await settle(api, family, batch, "detaching");
  }
  const outOfReach = ids.filter((id) => !states.has(id) && attachedIds(group).includes(id));
  if (family !== FAMILIES.trafficSources) await detach(api, FAMILIES.trafficSources, outOfReach, group);
}

/** Attaches before it detaches, so that traffic always has a way in, unless AWS's quota leaves no room for both. */
export async function changeAttachments(api: GroupApi, before: Inputs, after: Inputs, group: Group): Promise<void> {
  let detached = false;
  const detachDropped = async () => {
    detached = true;
    for (const field of ATTACHMENTS) await detach(api, FAMILIES[field], droppedKeys(field, before, after), group);
  };
  for (const field of ATTACHMENTS) {
    const family = FAMILIES[field];
    const ids = memberChanges(field, before, after, group).put.map((member) => keyOf(field, member));
    for (const batch of chunks(ids, ATTACHMENTS_PER_CALL)) {
      await family.attach(api, batch).catch(async (error: unknown) => {
        if (detached || !isAwsError(error, "LimitExceededFault")) throw error;
        await detachDropped();
        await family.attach(api, batch);
      });
      await settle(api, family, batch, "attaching");
    }
  }
  if (!detached) await detachDropped();
}
