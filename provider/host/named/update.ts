// Brings the recorded thing to the program's inputs.
import { isDeepStrictEqual } from "node:util";
import { canonicalJson, pick, type Properties } from "../../shared/values";
import { liveValues } from "../fields/drift";
import { plan } from "../fields/plan";
import { fieldNames, type AnyTable } from "../fields/table";
import { undoIfStopped } from "../schedule/stop";
import { findRecorded, newChange, type AnyChange } from "./find";
import { keepSizes, largerSizes, warnOfKeptSizes } from "./sizes";
import type { AnyContext, AnyResource, AnyTypes, SavedOf } from "./spec";

export async function update(resource: AnyResource, saved: SavedOf<AnyTypes>, inputs: Properties, context: AnyContext) {
  const change = newChange(resource, "update", context, inputs, saved);
  return savingOnFailure(change, context, async () => {
    if (!(await observe(resource, change, saved, context))) {
      throw new Error(`The ${resource.kind} no longer exists. Run pulumi refresh, then pulumi up to make it again.`);
    }
    await applyAndFinish(resource, change);
  });
}

/** Reads the thing, and settles what it should become. Returns false if it is gone. */
export async function observe(
  resource: AnyResource,
  change: AnyChange,
  saved: SavedOf<AnyTypes>,
  context: Pick<AnyContext, "keepIgnored" | "ignores" | "wasIgnored">,
): Promise<boolean> {
  const table = resource.fields as AnyTable;
  const { remote, inputs: declared } = change;
  const read = async () => remote.withDetails(await findRecorded(resource, change, saved), change.due);
  let live = await read();
  if (live && change.purpose !== "preview" && remote.mayLag() && mayPredateLastRun(table, change)) {
    await remote.outwaitLag();
    live = await read();
  }
  if (!live || remote.api.isBeingDeleted?.(live)) return false;

  // A setting is sent whole, so its ignored parts must be the live ones even without a refresh.
  const { due } = change;
  const ignored = fieldNames(table, (field, name) => field.kind === "value" && field.read && due.includes(name)).filter(
    (name) => context.ignores(name) && !change.mayBeUnsent(name),
  );
  const kept = context.keepIgnored({ ...declared, ...pick(liveValues(resource.fields, live, declared), ignored) });
  change.inputs = { ...declared, ...pick(kept, ignored) };

  const isUnchanged = (name: string) => isDeepStrictEqual(change.before[name], declared[name]);
  const { sizes } = change;
  change.sizes = {};
  keepSizes(change, pick(sizes, Object.keys(sizes).filter(isUnchanged)));

  // Auto scaling may have acted since a create that failed before it had sent the size.
  const grown = Object.entries(largerSizes(table, live, change.inputs));
  keepSizes(change, Object.fromEntries(grown.filter(([name]) => change.mayBeUnsent(name) && isUnchanged(name))));

  // What the program declared while the size was ignored never took effect, so it is no request to scale in.
  const larger = largerSizes(table, live, declared);
  const noLongerIgnored = due.filter((name) => name in larger && context.wasIgnored(name) && !context.ignores(name));
  keepSizes(change, pick(larger, noLongerIgnored));
  warnOfKeptSizes(change, declared, pick(larger, noLongerIgnored));
  return true;
}

/** Whether the read may be from before the last run's write, in a way that would leave a change unsent. */
function mayPredateLastRun(table: AnyTable, change: AnyChange): boolean {
  const { due, before, live } = change;
  const unshown = plan(table, { applied: before, attempted: {} }, before, live, { only: due, force: due }).fields;
  const planned = change.plan().fields;
  const mayBeMissed = (name: string) => table[name]?.kind === "members" || !planned.includes(name);
  return fieldNames(table, (field, name) => field.read && unshown.includes(name) && mayBeMissed(name)).length > 0;
}

/** Applies the change. Once state is sure to hold the thing, it is no longer marked as unfinished. */
export async function applyAndFinish(resource: AnyResource, change: AnyChange): Promise<void> {
  const finish = async () => void (change.remote.latest && (await resource.ownership?.finish?.(change)));
  const applyThenFinish = async () => {
    try {
      await resource.apply(change);
      if (!change.remote.latest) await change.remote.until(() => ({ done: undefined }));
    } catch (error) {
      // If this fails too, the next update tries again.
      await finish().catch(() => {});
      throw error;
    }
    change.markApplied();
    await finish();
  };
  await undoIfStopped(change.context, applyThenFinish, () => finish().catch(() => undefined), { withinMs: 1_000 });
}

/** Runs a create or update. If it fails after anything has changed, state keeps what was reached. */
export async function savingOnFailure(change: AnyChange, context: AnyContext, work: () => Promise<void>) {
  try {
    await work();
    change.replaces = undefined;
    return change.record();
  } catch (error) {
    const { saved, remote } = change;
    const reached = change.record();
    const gist = ({ inputs, notes = {} }: SavedOf<AnyTypes>): Properties => ({ inputs, notes });
    const isNews = saved ? canonicalJson(gist(saved)) !== canonicalJson(gist(reached)) : remote.latest !== undefined;
    // An update that never saw the thing has learnt nothing of its outputs.
    const outputs = remote.latest || change.purpose === "create" ? reached.outputs : saved?.outputs;
    if (isNews || remote.effects > 0) context.checkpoint({ ...reached, outputs: outputs ?? {} });
    throw error;
  }
}
