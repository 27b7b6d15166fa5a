import { AwsError } from "../service";
import type { Attachment, Group } from "./group";
import { targetState } from "./health";
import { check, page, required } from "./input";
import type { Actions } from "./region";

const PER_CALL = 10;
const QUOTAS = { elb: 50, elbv2: 50, "vpc-lattice": 5 };

/** One of the three sets of calls. The traffic-source family has no type of its own. */
interface Family {
  field: string;
  noun: string;
  type?: Attachment["type"];
}

const CLASSIC: Family = { field: "LoadBalancerNames", noun: "Load Balancers", type: "elb" };
const TARGET_GROUPS: Family = { field: "TargetGroupARNs", noun: "Target Groups", type: "elbv2" };
const TRAFFIC_SOURCES: Family = { field: "TrafficSources", noun: "Traffic Sources" };

function typeOf(id: string): Attachment["type"] {
  if (/^arn:[\w-]+:vpc-lattice:/.test(id)) return "vpc-lattice";
  return id.startsWith("arn:") ? "elbv2" : "elb";
}

function idsIn(input: any, family: Family, limit: number): string[] {
  const given: any[] = input[family.field] ?? [];
  check(given.length <= limit, `Trying to update too many ${family.noun} at once. The limit is ${limit}`);
  return given.map((item) => {
    const [id, type] = family.type ? [item, family.type] : [item.Identifier, item.Type];
    check(id && (type ?? typeOf(id)) === typeOf(id), `Provided ${family.noun} may not be valid: ${id}`);
    check(type || typeOf(id) !== "elb", `The Type is required for a Classic Load Balancer: ${id}`);
    return id;
  });
}

const isAttached = (attachment?: Attachment) => attachment !== undefined && !attachment.state.startsWith("Remov");

function reaches(group: Group, family: Family, attachment: Attachment): boolean {
  if (!family.type) return true;
  return (
    attachment.type === family.type && (!attachment.asTrafficSource || group.options.olderCallsReachTrafficSources)
  );
}

function attach(group: Group, family: Family, ids: string[], state: Attachment["state"]): void {
  check(
    ids.every((id) => group.world.balancers.get(id) !== "deleted"),
    `Provided ${family.noun} may not be valid. Please ensure they exist and try again.`,
  );
  const fresh = [...new Set(ids)].filter((id) => !isAttached(group.attachments.get(id)));
  const all = [...fresh, ...[...group.attachments].filter(([, each]) => isAttached(each)).map(([id]) => id)];
  for (const [type, quota] of Object.entries(QUOTAS)) {
    if (all.filter((id) => typeOf(id) === type).length > quota) {
      throw new AwsError("LimitExceeded", `A group can have at most ${quota} ${family.noun} of type ${type}.`);
    }
  }
  for (const id of fresh) {
    group.attachments.set(id, { type: typeOf(id), asTrafficSource: !family.type, state, since: group.now });
  }
}

export function attachAtCreation(group: Group, input: any): void {
  const limit = group.options.createCapsAttachmentsAtTen ? PER_CALL : Infinity;
  for (const family of [CLASSIC, TARGET_GROUPS, TRAFFIC_SOURCES]) {
    attach(group, family, idsIn(input, family, limit), "InService");
  }
}

export function stepAttachments(group: Group): void {
  const { attachMs, detachMs, removedMs, healthyAfterMs } = group.options;
  for (const [id, attachment] of group.attachments) {
    const hasBeen = (state: string, ms: number) => attachment.state === state && group.reached(attachment.since + ms);
    if (hasBeen("Adding", attachMs)) Object.assign(attachment, { state: "Added", since: group.now });
    if (hasBeen("Removing", detachMs)) Object.assign(attachment, { state: "Removed", since: group.now });
    if (hasBeen("Removed", removedMs)) group.attachments.delete(id);
    const hasHealthyTarget = () =>
      group.instances.some(
        (each) =>
          group.reached((each.inServiceAt ?? Infinity) + healthyAfterMs) && targetState(group, id, each) === "healthy",
      );
    if (hasBeen("Added", healthyAfterMs) && hasHealthyTarget()) attachment.state = "InService";
  }
}

export function refuseDuringRefresh(group: Group): void {
  if (!group.activeRefresh) return;
  throw new AwsError(
    "InstanceRefreshInProgress",
    `An Instance Refresh is already in progress and blocks the execution of this request for ${group.name}.`,
  );
}

function actionsOf(name: string, family: Family, row: (id: string, attachment: Attachment) => object): Actions {
  return {
    [`Attach${name}`](input, region) {
      required(input, family.field);
      const group = region.edit(input);
      if (family !== CLASSIC) refuseDuringRefresh(group);
      attach(group, family, idsIn(input, family, PER_CALL), "Adding");
    },

    [`Detach${name}`](input, region) {
      required(input, family.field);
      const group = region.edit(input);
      const attachments = idsIn(input, family, PER_CALL).map((id) => group.attachments.get(id));
      check(
        attachments.every((each) => each && reaches(group, family, each)),
        `Trying to remove ${family.noun} that are not part of the group`,
      );
      for (const each of attachments.filter(isAttached)) Object.assign(each!, { state: "Removing", since: group.now });
    },

    [`Describe${name}`](input, region) {
      const group = region.read(input);
      const listed = [...group.attachments].filter(
        ([, each]) => reaches(group, family, each) && (input.TrafficSourceType ?? each.type) === each.type,
      );
      const most = family.type ? 100 : 50;
      const { items, NextToken } = page(input, listed, ([id]) => id, { usual: most, most });
      return { [name]: items.map(([id, attachment]) => row(id, attachment)), NextToken };
    },
  };
}

export const attachmentActions: Actions = {
  ...actionsOf("LoadBalancers", CLASSIC, (id, { state }) => ({ LoadBalancerName: id, State: state })),
  ...actionsOf("LoadBalancerTargetGroups", TARGET_GROUPS, (id, { state }) => ({
    LoadBalancerTargetGroupARN: id,
    State: state,
  })),
  ...actionsOf("TrafficSources", TRAFFIC_SOURCES, (id, { state, type }) => ({
    TrafficSource: id,
    Identifier: id,
    Type: type,
    State: state,
  })),
};
