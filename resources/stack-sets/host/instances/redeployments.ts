// Which of a resource's instances must be deployed again: those that failed, or whose overrides are not the declared ones.
import { digest, groupBy, sortedSet } from "../../../../provider";
import type { Aws } from "../../../../provider/aws";
import { isBroken, type StackInstance } from "../operations/stack-instance";
import { ifUnreadable, organizationOf } from "../operations/organization";
import { readOverrides } from "../operations/overrides";
import { sameValues, unmasked, type Values } from "../operations/parameters";
import { keyOf, productOf, type Selection } from "../operations/rectangles";
import { counted, named } from "../operations/wording";
import type { Inputs } from "./schema";
import { apiFor, type InstancesContext, type SavedInstances } from "./state";

interface Redeployment {
  /** Left out, the instances keep those that they have. */
  overrides?: Values;
  instances: StackInstance[];
}

export interface RedeploymentPlan {
  redeployments: Redeployment[];
  /** Instances whose accounts have left the OUs, and that may be left with other overrides. */
  passedOver: StackInstance[];
}

export async function planRedeployments(
  context: InstancesContext,
  inputs: Inputs,
  saved: SavedInstances | undefined,
  wanted: readonly Selection[],
  instances: readonly StackInstance[],
): Promise<RedeploymentPlan> {
  const seen = new Set(saved?.notes?.seen?.flatMap(productOf).map(keyOf));
  const [familiar, found] = partition(instances, (instance) => seen.has(keyOf(instance)));
  if (found.length > 0 && !context.resuming) {
    context.warn(
      `Adopted ${counted(found.length)} that already existed (${named(found)}). Removing them here deletes their stacks.`,
    );
  }

  const work: Redeployment[] = [];
  const passedOver: StackInstance[] = [];
  const redeploy = async (overrides: Values, due: StackInstance[]) => {
    const inside = new Set(await stillInside(context.session, wanted, due));
    const [ours, moved] = partition(due, (instance) => inside.has(instance));
    work.push({ overrides, instances: ours }, { instances: moved.filter(isBroken) });
    passedOver.push(...moved);
  };
  const compare = async (some: StackInstance[], verified?: string[], lastSent?: Values) => {
    for (const { instances, live } of await readOverrides(apiFor(inputs, context), some, verified)) {
      const actual = unmasked(live, lastSent);
      const overrides = context.keepIgnored({ ...inputs, parameterOverrides: actual }).parameterOverrides ?? {};
      await redeploy(overrides, sameValues(actual, overrides) ? instances.filter(isBroken) : instances);
    }
  };
  // After a failure there is no telling which value a mask hides.
  const lastSent = context.resuming ? undefined : saved?.inputs.parameterOverrides;
  const verified = context.resuming ? [] : (saved?.notes?.verified ?? []);
  if (context.ignores("parameterOverrides")) await compare(familiar, [], lastSent);
  else {
    const changed = context.changed.includes("parameterOverrides");
    const hasOldOverrides = ({ operationId = "" }: StackInstance) => changed && verified.includes(operationId);
    const [due, doubtful] = partition(familiar, (instance) => isBroken(instance) || hasOldOverrides(instance));
    await redeploy(inputs.parameterOverrides ?? {}, due);
    await compare(doubtful, verified, changed ? undefined : lastSent);
  }
  await compare(found);
  const redeployments = [...groupBy(work, ({ overrides }) => digest([overrides])).values()]
    .map((alike) => ({ overrides: alike[0].overrides, instances: alike.flatMap(({ instances }) => instances) }))
    .filter(({ instances }) => instances.length > 0);
  return { redeployments, passedOver };
}

/** The instances' last operations, less those of any with other overrides, whose accounts may yet come back. */
export function verifiedOperations(instances: readonly StackInstance[], differing: readonly StackInstance[]): string[] {
  const keys = new Set(differing.map(keyOf));
  const doubtful = new Set(
    instances.filter((instance) => keys.has(keyOf(instance))).map(({ operationId }) => operationId),
  );
  return sortedSet(instances.flatMap(({ operationId: id }) => (id && !doubtful.has(id) ? id : [])));
}

/** AWS files an instance under its old OU after the account has moved. Its overrides are then for the new OU's resource to set. */
export async function stillInside(
  aws: Aws,
  wanted: readonly Selection[],
  instances: StackInstance[],
): Promise<StackInstance[]> {
  const ous = wanted.flatMap((selection) => selection.ous);
  if (ous.length === 0 || instances.length === 0) return instances;
  const members = await organizationOf(aws).accountsIn(ous).catch(ifUnreadable);
  const named = new Set(wanted.flatMap((selection) => (selection.ous.length === 0 ? selection.accounts : [])));
  return instances.filter(({ account }) => !members || members.has(account) || named.has(account));
}

function partition<Item>(items: readonly Item[], test: (item: Item) => boolean): [Item[], Item[]] {
  return [items.filter(test), items.filter((item) => !test(item))];
}
