// Makes the thing, or takes over what a create of the same resource left unfinished.
import { pick, type Properties } from "../../shared/values";
import { listed } from "../collections";
import { digest } from "../engine/identity";
import { liveValue } from "../fields/compare";
import { historyOfCreate, withAttempt, type AnyHistory } from "../fields/history";
import { fieldNames, identityNames, remoteFields, type AnyTable } from "../fields/table";
import { WaitCutShort } from "../schedule/cut-short";
import { deleted, deleteUnfinished, otherOwnThings } from "./delete";
import { contextAt, findRecorded, isUnfinished, newChange, type AnyChange } from "./find";
import { keepSizes, largerSizes, sizesToInherit, warnOfKeptSizes } from "./sizes";
import type { AnyContext, AnyResource, AnyTypes, SavedOf } from "./spec";
import { applyAndFinish, savingOnFailure } from "./update";

/** Each try after the first needs another thing of the same name to have come and gone. */
const MOST_TRIES = 3;

/** @param saved The state of an earlier create that went unanswered. */
export async function create(
  resource: AnyResource,
  inputs: Properties,
  context: AnyContext,
  saved?: SavedOf<AnyTypes>,
) {
  const change = newChange(resource, "create", context, inputs, saved);
  const old = context.replacing;
  if (old && !deleted.some((gone) => gone.context.urn === context.urn)) {
    change.replaces = [...(old.notes?.replaces ?? []), identityOf(resource, old.inputs)];
  }
  const others = await otherOwnThings(resource, change, () => true);
  await deleteUnfinished(resource, change, others);
  const finished = others.filter((other) => !other.isUnfinished).map(({ name }) => name);
  keepSizes(change, await sizesOfPredecessor(resource, change, context, finished));
  if (finished.length > 0 && !context.replacing) {
    context.warn(
      `This resource also made ${listed(finished)}. If that is not being replaced and was not retained on purpose, ` +
        `a killed run left it behind: check that nothing uses it, and delete or import it.`,
    );
  }
  return savingOnFailure(change, context, async () => {
    await claimName(resource, change);
    await applyAndFinish(resource, change);
  });
}

const identityOf = ({ fields }: AnyResource, inputs: Properties) =>
  digest(pick(inputs, identityNames(fields as AnyTable)), 12);

/** @param finished The other things that this resource has made. Under `--replace`, only they hint at the old half. */
async function sizesOfPredecessor(resource: AnyResource, change: AnyChange, context: AnyContext, finished: string[]) {
  const table = resource.fields as AnyTable;
  const { inputs } = change;
  if (change.saved) return change.sizes;
  if (fieldNames(table, (field) => field.kind === "value" && field.autoScaled).length === 0) return {};
  const deletedFirst = deleted.findLast((old) => old.saved && old.context.urn === context.urn);
  if (deletedFirst) return sizesToInherit(table, deletedFirst, inputs);

  const saved = context.replacing;
  if (saved) {
    const old = newChange(
      resource,
      "refresh",
      await contextAt(resource, saved.inputs, inputs, context),
      saved.inputs,
      saved,
    );
    return (await findRecorded(resource, old, saved)) ? sizesToInherit(table, old, inputs) : {};
  }
  let sizes: Properties = {};
  for (const name of finished) {
    const live = await newChange(resource, "refresh", context, { ...inputs, name }).remote.read();
    sizes = { ...sizes, ...(live && largerSizes(table, live, { ...inputs, ...sizes })) };
  }
  warnOfKeptSizes(change, inputs, sizes);
  return sizes;
}

/** Ends with the name held by a thing that is this resource's. */
async function claimName(resource: AnyResource, change: AnyChange): Promise<void> {
  const { remote } = change;
  const table = resource.fields as AnyTable;
  for (let tries = 1; ; tries++) {
    change.history = historyOfCreates(table, change);
    const { effects } = remote;
    let refusal: unknown;
    if (resource.isNameTaken || !(await remote.read())) {
      try {
        return await resource.create(change);
      } catch (error) {
        if (error instanceof WaitCutShort) throw error;
        refusal = error;
      }
    }
    const isTaken = refusal === undefined || Boolean(resource.isNameTaken?.(refusal));
    // Any refusal may hide an unfinished create, since that also counts against the quota.
    const found = await (isTaken ? holderOfName(change) : readQuietly(change, remote.effects > effects));
    const { live, isOwn } = await examine(resource, change, found);
    if (live && isOwn) {
      if (await takeOver(resource, change, live)) return;
    } else if (live && isOldHalf(resource, change)) {
      keepSizes(change, largerSizes(table, live, change.inputs));
      return;
    } else {
      remote.latest = undefined;
      if (live && isTaken) throw nameTaken(resource, change);
    }
    if ((!isTaken && !live) || tries === MOST_TRIES) throw refusal as Error;
  }
}

/** Any earlier create that went unanswered may be the one that made the thing. */
function historyOfCreates(table: AnyTable, { inputs, saved }: AnyChange): AnyHistory {
  const history = historyOfCreate(table, inputs);
  if (!saved) return history;
  const attempted = { ...history.attempted, ...saved.notes?.attempted };
  return withAttempt(table, { ...history, attempted }, saved.inputs, Object.keys(table));
}

/** Reads what holds the name in full. If that fails, state must not take it for this resource's. */
async function examine(resource: AnyResource, change: AnyChange, found: object | undefined) {
  try {
    const live = await change.remote.withDetails(
      found,
      fieldNames(resource.fields as AnyTable, () => true),
    );
    return { live, isOwn: live && (await isUnfinished(resource, live, change)) };
  } catch (error) {
    change.remote.latest = undefined;
    throw error;
  }
}

/** Whether the program has gone back to a thing that a failed replacement was to replace. State still holds that. */
function isOldHalf(resource: AnyResource, change: AnyChange): boolean {
  const isWanted =
    change.replaces?.slice(0, -1).includes(identityOf(resource, change.inputs)) ||
    // Format 1 did not record what a replacement was to replace.
    ((change.context as AnyContext).replacingIncomplete && resource.ownership?.isFromFormat1?.(change.live, change));
  const fixed = fieldNames(resource.fields as AnyTable, (field) => field.effect === "replace");
  return Boolean(isWanted) && change.plan({ only: fixed }).fields.length === 0;
}

/** What holds the name, or `undefined` once it is free. */
function holderOfName({ remote }: AnyChange): Promise<object | undefined> {
  const { lagMs = 0 } = remote.api;
  let sawDeletion = false;
  return remote.watch<object | undefined>((live, waitedMs) => {
    if (live && remote.api.isBeingDeleted?.(live)) {
      sawDeletion = true;
      return { status: "waiting for an earlier one of this name to go", queued: true };
    }
    if (live || sawDeletion || waitedMs >= lagMs) return { done: live };
    return { status: "the name is taken", withinMs: lagMs - waitedMs };
  });
}

function readQuietly({ remote }: AnyChange, mayHaveArrived: boolean): Promise<object | undefined> {
  return (mayHaveArrived ? remote.readPastLag(Boolean) : remote.read()).catch(() => undefined);
}

/** @returns false if the thing could never become what is declared, and has been deleted. */
async function takeOver(resource: AnyResource, change: AnyChange, live: object): Promise<boolean> {
  const table = resource.fields as AnyTable;
  keepSizes(change, largerSizes(table, live, change.inputs));
  // The earlier create may have had other inputs. Each setting is its doing, but others may have added members.
  const settings = remoteFields(table).flatMap(([name, field]) =>
    field.kind === "value" && field.read ? [[name, liveValue(field, live, change.inputs)] as const] : [],
  );
  const history = withAttempt(table, historyOfCreates(table, change), change.before, Object.keys(table));
  change.history = withAttempt(
    table,
    history,
    Object.fromEntries(settings),
    settings.map(([name]) => name),
  );

  const fixed = fieldNames(table, (field) => field.effect === "replace");
  if (change.plan({ only: fixed }).fields.length === 0) return true;
  await resource.delete(change);
  await change.remote.readPastLag((other) => !other);
  change.remote.latest = undefined;
  return false;
}

function nameTaken(resource: AnyResource, { remote: { name }, inputs }: AnyChange): Error {
  return new Error(
    `A ${resource.kind} named "${name}" already exists, and this resource did not leave it unfinished, so it was left alone. ` +
      `Choose another name, or adopt it with the option import: "${resource.idOf?.(inputs) ?? name}". If the resource was renamed, give its old ` +
      `name in aliases. To replace it under the same name, set the option deleteBeforeReplace: true.`,
  );
}
