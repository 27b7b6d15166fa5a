// What AWS has of a resource's instances, and whether anything needs putting right.
import { filterValues } from "../../../../provider";
import type { LiveSet } from "../operations/api";
import { isBroken, isSuspended, type StackInstance } from "../operations/stack-instance";
import { coveredBy } from "../operations/organization";
import { readOverrides } from "../operations/overrides";
import { MASKED, sameValues, unmasked, type Values } from "../operations/parameters";
import { counted, named } from "../operations/wording";
import { missingFrom, neverAskedFor } from "./additions";
import { record } from "./record";
import { stillInside, verifiedOperations } from "./redeployments";
import type { Inputs } from "./schema";
import {
  apiFor,
  compact,
  coverageOf,
  type InstancesContext,
  type Notes,
  type SavedInstances,
  type Shape,
} from "./state";

/** Returns `undefined` if nothing of the resource is left. */
export async function inspect(
  shape: Shape,
  context: InstancesContext,
  { inputs, notes }: { inputs: Inputs; notes: Notes },
  set: LiveSet,
  instances: readonly StackInstance[],
): Promise<SavedInstances | undefined> {
  const aws = context.session;
  const foretell = (repair: string) => notes.isLookup || context.warn(`The next pulumi up will ${repair}.`);
  const wanted = coverageOf(inputs, notes, aws);
  const own = await coveredBy(aws, wanted, instances, "if readable");
  // An empty OU has no instances, but is a target all the same.
  const isTargeted = wanted.some(({ ous }) => ous.some((ou) => set.OrganizationalUnitIds?.includes(ou)));
  const mayOwnOthers = Boolean(notes.leaving?.length || notes.misfiled?.length);
  if (own.length === 0 && wanted.length > 0 && !isTargeted && !mayOwnOthers) return undefined;

  const missing = (
    await Promise.all(wanted.map((selection) => missingFrom(aws, set, selection, notes, instances)))
  ).flat();
  if (missing.length > 0) foretell(`make ${counted(missing.length)} that AWS lacks: ${named(missing)}`);
  const broken = own.filter(isBroken);
  if (broken.length > 0) foretell(`retry ${counted(broken.length)} that failed: ${named(broken)}`);
  const isUnfinished = wanted.some((selection) => neverAskedFor(selection, notes).length > 0);

  const drift = await overridesDrift(
    context,
    inputs,
    notes,
    own.filter((instance) => !isSuspended(instance) && !isBroken(instance)),
  );
  if (drift.mixed) foretell(`restore the parameter overrides of ${named(drift.mixed)}`);
  return record(shape, context, { ...inputs, ...drift.inputs }, set, own, {
    ...notes,
    seen: compact([...own, ...missing]),
    verified: drift.verified,
    needsRepair: missing.length > 0 || isUnfinished || drift.mixed !== undefined,
  });
}

interface Drift {
  /** The live overrides, where every instance has the same. */
  inputs?: Pick<Inputs, "parameterOverrides">;
  /** Otherwise, the instances whose overrides are to be restored. */
  mixed?: StackInstance[];
  verified?: string[];
}

async function overridesDrift(
  context: InstancesContext,
  inputs: Inputs,
  notes: Notes,
  instances: StackInstance[],
): Promise<Drift> {
  const wanted = coverageOf(inputs, notes, context.session);
  const drifted: { instances: StackInstance[]; live: Values }[] = [];
  const differing: StackInstance[] = [];
  for (const group of await readOverrides(apiFor(inputs, context), instances, notes.verified)) {
    const live = unmasked(group.live, inputs.parameterOverrides);
    if (sameValues(live, inputs.parameterOverrides)) continue;
    differing.push(...group.instances);
    const astray = await stillInside(context.session, wanted, group.instances);
    if (astray.length > 0) drifted.push({ instances: astray, live });
  }
  const [first] = drifted;
  if (!first) return { verified: verifiedOperations(instances, differing) };

  const affected = drifted.flatMap((group) => group.instances);
  const shown = filterValues(first.live, (_, value) => value !== MASKED);
  if (affected.length === instances.length && drifted.every(({ live }) => sameValues(live, shown))) {
    return { inputs: { parameterOverrides: shown } };
  }
  const wantedBy = (parameterOverrides: typeof shown) =>
    context.keepIgnored({ ...inputs, parameterOverrides }).parameterOverrides;
  const isMixed = drifted.some(({ live }) => !sameValues(live, wantedBy(live)));
  return { mixed: isMixed ? affected : undefined, verified: notes.verified };
}
