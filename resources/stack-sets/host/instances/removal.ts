// The one way in which instances are removed, by an edit or by a delete.
import { scopeOf } from "../operations/instance-reads";
import { isSuspended, type StackInstance } from "../operations/stack-instance";
import { Deployer, OperationFailed } from "../operations/deployer";
import { keyOf, type Selection } from "../operations/rectangles";
import { whileGathering } from "../operations/set-queue";
import { counted, withReasons } from "../operations/wording";
import { settleAutoDeployment } from "./auto-deployment";
import { claimedBeside } from "./claims";
import { ifRejected, isRejection } from "./rejection";
import { planRemoval, type Removal } from "./removal-plan";
import type { Remover } from "./state";

interface Request {
  leaving: readonly Selection[];
  /** What the resource goes on covering, if the program still declares it. */
  staying?: readonly Selection[];
  /** Gives `undefined` if the set is gone. */
  readInstances: () => Promise<readonly StackInstance[] | undefined>;
}

/** Returns the removal if it has to wait for other resources' targets, in which case nothing was done. */
export async function removeUnlessBlocked(
  remover: Remover,
  { leaving, staying, readInstances }: Request,
): Promise<Removal | undefined> {
  if (leaving.length === 0) return undefined;
  const { context, api, inputs } = remover;
  const namesOus = leaving.some(({ ous }) => ous.length > 0);
  const plan = await whileGathering(api, async () => {
    const instances = await readInstances();
    const set = instances && (await (namesOus ? api.describe() : api.lastDescribed()));
    if (!instances || !set) return undefined;
    const claimed = await claimedBeside(context, inputs, leaving, staying && inputs.__set);
    claimed.kept.push(...(staying ?? []));
    return {
      set,
      instances,
      kept: claimed.kept,
      removal: await planRemoval(api.aws, set, leaving, claimed, instances),
    };
  });
  if (!plan) return undefined;
  const { set, instances, kept, removal } = plan;
  if (removal.blockedBy.length > 0) return removal;
  await carryOut(remover, removal, leaving, instances);
  if (namesOus && set.AutoDeployment?.Enabled) await settleAutoDeployment(remover, leaving, kept);
  return undefined;
}

async function carryOut(
  { context, api, inputs }: Remover,
  { doomed, selections, vacant }: Removal,
  leaving: readonly Selection[],
  instances: readonly StackInstance[],
): Promise<void> {
  if (selections.length === 0) return;
  const retainStacks = inputs.retainStack ?? inputs.retainStacks ?? false;
  const option = "retainStack" in inputs || "__region" in inputs ? "retainStack" : "retainStacks";
  const wayOut = `To let go of a stack without deleting it, set ${option}: true, run pulumi up, then remove it again.`;
  const deployer = new Deployer(context, api, "instances");
  const empties = api.instances.noteRemoval(doomed);
  const send = (some: readonly Selection[]) =>
    deployer.deploy({ verb: "delete", preferences: context.preferences, retainStacks, empties }, some);
  try {
    await send(selections).catch(async (error: unknown) => {
      if (vacant.length === 0 || !isRejection(error)) throw error;
      // State also holds targets that AWS rejected at their creation, and one of those spoils a whole call.
      await send(selections.filter((selection) => !vacant.includes(selection)));
      for (const selection of vacant) await send([selection]).catch(ifRejected);
    });
  } catch (error) {
    throw error instanceof OperationFailed && !retainStacks ? new Error(`${error.message} ${wayOut}`) : error;
  }
  const keys = new Set(doomed.map(keyOf));
  const left = (await deployer.instancesAfterwards(scopeOf(leaving), instances, doomed)).filter((instance) =>
    keys.has(keyOf(instance)),
  );
  if (left.length === 0) return;
  const reasons = left.map((instance) =>
    isSuspended(instance) ? { ...instance, reason: "the account is suspended" } : instance,
  );
  throw new Error(`AWS did not delete ${counted(left.length)}:${withReasons(reasons)}${wayOut}`);
}
