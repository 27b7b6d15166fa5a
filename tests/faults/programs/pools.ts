// Groups and fleets, as data. Both are pools of machines with a name, a size, tags and a setting that is slow to change.
import { aliasesOf, type Editor, type Edits, GATES, type Named, newNamed, rename, replace } from "./edit";

export interface Pool extends Named {
  size: number;
  /** A group's template version, which takes a refresh; or a fleet's role, which takes a restart. */
  version: number;
  tag: { key: string; value: string };
  queued: boolean;
  /** Groups only. */
  targetGroup: number;
  /** Fleets only. */
  alwaysOn: boolean;
}

type Kind = "group" | "fleet";

export function newPool(kind: Kind, editor: Editor): Pool {
  const [tag, queued] = [{ key: "team", value: "first" }, editor.random.chance(0.3)];
  return { ...newNamed(kind, editor), size: 1, version: editor.fresh(), tag, queued, targetGroup: 0, alwaysOn: false };
}

const onPool = (edit: (pool: Pool, editor: Editor, pools: Pool[]) => unknown) => (pools: Pool[], editor: Editor) =>
  pools.length > 0 && edit(editor.random.pick(pools), editor, pools);

const editsOf = (kind: Kind, own: Edits<Pool[]>["others"]): Edits<Pool[]> => ({
  revisions: {
    [`grow a ${kind}`]: onPool((pool) => pool.size++),
    [kind === "group" ? "refresh a group" : "restart a fleet"]: onPool((pool, { fresh }) => (pool.version = fresh())),
    [`edit a ${kind}'s tag`]: onPool((pool, { fresh }) => (pool.tag.value = `value${fresh()}`)),
  },
  others: {
    [`add a ${kind}`]: (pools, editor) => pools.push(newPool(kind, editor)),
    [`shrink a ${kind}`]: onPool((pool) => (pool.size = 1)),
    [`swap a ${kind}'s tag`]: onPool((pool, { fresh }) => (pool.tag.key = `key${fresh()}`)),
    [`rename a ${kind}`]: onPool(rename),
    [`replace a ${kind}`]: onPool(replace),
    [`remove a ${kind}`]: onPool((pool, _, pools) => pools.splice(pools.indexOf(pool), 1)),
    ...own,
  },
});

export const groupEdits = editsOf("group", {
  "swap a target group": onPool((group, { fresh }) => (group.targetGroup = fresh())),
});

export const fleetEdits = editsOf("fleet", {
  "replace a fleet under its name": onPool((fleet, { fresh }) =>
    Object.assign(fleet, { id: `retyped${fresh()}`, alwaysOn: !fleet.alwaysOn }),
  ),
});

export const tagsOf = ({ id, tag }: Pool) => ({ id, [tag.key]: tag.value });
export const roleOf = ({ version }: Pool) => `arn:aws:iam::111111111111:role/streaming${version}`;
export const fleetTypeOf = ({ alwaysOn }: Pool) => (alwaysOn ? "ALWAYS_ON" : "ON_DEMAND");
export const targetGroupOf = ({ targetGroup }: Pool) =>
  `arn:aws:elasticloadbalancing:us-east-1:111111111111:targetgroup/web${targetGroup}/0123456789abcdef`;

const shared = ({ name, queued }: Pool, gated?: boolean) => ({
  name,
  operationPreferences: { ...(queued && { queue: "pools" }), ...(gated && GATES) },
});

export function declareGroup(orderly: any, group: Pool, gated?: boolean): void {
  const args = {
    ...shared(group, gated),
    minSize: group.size,
    maxSize: 20,
    desiredCapacity: group.size,
    launchTemplate: { name: "app", version: String(group.version) },
    vpcZoneIdentifiers: ["subnet-a"],
    targetGroupArns: [targetGroupOf(group)],
    tags: Object.entries(tagsOf(group)).map(([key, value]) => ({ key, value, propagateAtLaunch: false })),
    instanceRefresh: { preferences: { instanceWarmup: 2 } },
  };
  new orderly.AutoScalingGroup(group.labels[0], args, aliasesOf(group));
}

export function declareFleet(orderly: any, fleet: Pool, gated?: boolean): void {
  const args = {
    ...shared(fleet, gated),
    waitForUsers: gated ? "1m" : undefined,
    fleetType: fleetTypeOf(fleet),
    imageName: "office",
    instanceType: "stream.standard.medium",
    computeCapacity: { desiredInstances: fleet.size },
    iamRoleArn: roleOf(fleet),
    tags: tagsOf(fleet),
  };
  new orderly.AppStreamFleet(fleet.labels[0], args, { ...aliasesOf(fleet), deleteBeforeReplace: Boolean(fleet.name) });
}
