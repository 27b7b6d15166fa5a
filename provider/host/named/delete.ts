// Deletes the recorded thing, unless the program still needs it, and whatever a killed create left beside it.
import { hasUnknown, pick } from "../../shared/values";
import { typeInUrn } from "../engine/identity";
import type { Claim } from "../engine/lifecycle";
import { sameIdentity } from "../fields/compare";
import { identityNames, optionNames, type AnyTable } from "../fields/table";
import { findRecorded, isUnfinished, newChange, type AnyChange } from "./find";
import { candidateNames, findOwn } from "./names";
import type { AnyContext, AnyResource, AnyTypes, OwnThing, SavedOf } from "./spec";

/** What this run has deleted, as it was last seen. A replacement starts from its size, and a search may still list it. */
export const deleted: AnyChange[] = [];

export async function deleteRecorded(resource: AnyResource, saved: SavedOf<AnyTypes>, context: AnyContext) {
  const options = pick(context.replacement ?? saved.inputs, optionNames(resource.fields as AnyTable));
  const change = newChange(resource, "delete", context, { ...saved.inputs, ...options }, saved);
  const candidates = candidateNames(resource, saved.inputs, context);
  const [live, others] = await Promise.all([
    findRecorded(resource, change, saved),
    otherOwnThings(resource, change, (name) => candidates.includes(name)),
  ]);
  if (live && !(await isHeldByAnother(resource, saved, context))) {
    await deleteThing(resource, change);
    // The replacement comes next, and must not take this one for its own.
    if (context.replacement?.name === change.remote.name) await change.remote.readPastLag((other) => !other);
  }
  await deleteUnfinished(resource, change, others);
}

async function deleteThing(resource: AnyResource, change: AnyChange): Promise<void> {
  const { live } = change;
  await resource.delete(change);
  // Deleting may have scaled it in.
  change.remote.latest = live;
  deleted.push(change);
}

/**
 * Whether another resource has taken the thing over, so that it may leave this one's state and stay.
 * Throws if one may want it but does not hold it: neither deleting nor forgetting it would be safe.
 */
async function isHeldByAnother(resource: AnyResource, saved: SavedOf<AnyTypes>, context: AnyContext) {
  const claims = context.claims(typeInUrn(context.urn));
  const holder = claims.find((claim) => context.isHeldBy(claim));
  if (holder) {
    context.warn(`Kept, because "${holder.name}" now manages it.`);
    return true;
  }
  for (const claim of claims) {
    const isDeclared = await declares(resource, claim, saved, context);
    if (isDeclared === false) continue;
    throw new Error(
      isDeclared
        ? `Not deleted: "${claim.name}" declares the same name, and has not taken the ${resource.kind} over. If that ` +
            `is this resource renamed, give it the old name in aliases.`
        : `Not deleted: "${claim.name}" may declare the same name, which is not known yet. Run pulumi up again.`,
    );
  }
  return false;
}

/** Whether a claim is on the recorded thing, or `undefined` if that is not known yet. */
async function declares(resource: AnyResource, claim: Claim, { inputs }: SavedOf<AnyTypes>, context: AnyContext) {
  const table = resource.fields as AnyTable;
  const answers = (resource.isHere ? ["name"] : identityNames(table)).map((name) =>
    hasUnknown(claim.inputs[name]) ? undefined : sameIdentity(table, name, claim.inputs[name], inputs[name]),
  );
  if (resource.isHere && !answers.includes(false)) answers.push(await resource.isHere(claim, context));
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

/** What this resource has made under names that neither it, its old half nor the rest of the program has. */
export async function otherOwnThings(resource: AnyResource, change: AnyChange, isLikely: (name: string) => boolean) {
  const context = change.context as AnyContext;
  const claims = context.claims(typeInUrn(context.urn));
  const inUse = new Set([
    change.remote.name,
    context.replacing?.inputs.name,
    context.replacement?.name,
    ...deleted.map(({ remote }) => remote.name),
    ...claims.flatMap(({ inputs, holds }) => [inputs.name, holds?.id]),
  ]);
  const own = await findOwn(resource, change.inputs, context, (name) => !inUse.has(name) && isLikely(name));
  return own.filter(({ name }) => !inUse.has(name));
}

/** Deletes what killed creates of this resource left under other names. */
export async function deleteUnfinished(resource: AnyResource, { context, inputs }: AnyChange, things: OwnThing[]) {
  for (const { name } of things.filter((thing) => thing.isUnfinished)) {
    const change = newChange(resource, "delete", context, { ...inputs, name });
    // The search may predate the end of a create that was not killed after all.
    change.remote.wroteAt = Date.now();
    await change.remote.outwaitLag();
    const live = await change.remote.withDetails(await change.remote.read(), []);
    if (!live || !(await isUnfinished(resource, live, change))) continue;
    context.warn(`Deleting the ${resource.kind} "${name}", which a killed run left unfinished.`);
    await deleteThing(resource, change);
  }
}
