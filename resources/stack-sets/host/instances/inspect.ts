// A refresh or an import: records what AWS has of a resource's instances, and whether the plan holds any work.
import { filterValues } from "../../../../provider";
import type { LiveSet } from "../operations/api";
import { MASKED, sameValues, type Values } from "../operations/parameters";
import { isBroken, isSuspended, type StackInstance } from "../operations/stack-instance";
import { counted, named } from "../operations/wording";
import { observeAndPlan } from "./observe";
import { verifiedOperations } from "./plan";
import { compact, record } from "./record";
import { managementAccountOf, type Inputs } from "./schema";
import { apiFor, type InstancesContext, type Notes, type SavedInstances, type InstanceClass } from "./state";
import { keyOf, type Selection, type Target } from "../operations/rectangles";
import { additionsIn } from "./additions";
import { withOrganization } from "./organization-reads";
import { readOutputs, type StackOutputs } from "./stack-outputs";

/** Returns `undefined` if nothing of the resource is left. */
export async function inspect(
  instanceClass: InstanceClass,
  context: InstancesContext,
  { inputs, notes, stackOutputs }: { inputs: Inputs; notes: Notes; stackOutputs?: StackOutputs },
  set: LiveSet,
  instances: readonly StackInstance[],
): Promise<SavedInstances | undefined> {
  const subject = { context, api: apiFor(inputs, context.session), set, inputs };
  const past = { overrides: inputs.parameterOverrides, notes };
  const { wanted, observed, plan } = await observeAndPlan(subject, past, instances, "refresh");
  const { own, missing } = plan;
  // An empty OU has no instances, but is a target all the same.
  const isTargeted = wanted.selections.some(({ ous }) => ous.some((ou) => observed.targetedOus.includes(ou)));
  const mayOwnOthers = Boolean(notes.pendingRemoval ?? notes.underOtherOus);
  if (own.length === 0 && wanted.selections.length > 0 && !isTargeted && !mayOwnOthers) return undefined;

  const working = own.filter((instance) => !isSuspended(instance) && !isBroken(instance));
  const passedOver = new Set(plan.passedOver);
  const liveOf = (instance: StackInstance) => observed.overrides.get(instance) ?? past.overrides;
  const differing = working.filter((instance) => !sameValues(liveOf(instance), past.overrides));
  const drifted = differing.filter((instance) => !passedOver.has(instance));
  // Drift that all of them share is shown as a change of the input.
  const shared = drifted.length === working.length ? sharedBy(drifted.map(liveOf)) : undefined;
  const toRestore = shared ? [] : plan.overridden;
  const broken = own.filter(isBroken);

  const warnOfRepair = (repair: string) => notes.isLookup || context.warn(`The next pulumi up will ${repair}.`);
  if (missing.length > 0) warnOfRepair(`make ${counted(missing.length)} that AWS lacks: ${named(missing)}`);
  if (broken.length > 0) warnOfRepair(`retry ${counted(broken.length)} that failed: ${named(broken)}`);
  if (toRestore.length > 0) warnOfRepair(`restore the parameter overrides of ${named(toRestore)}`);
  await warnOfUncovered(subject, wanted.selections, [...instances, ...missing]);
  const recorded = record(
    instanceClass,
    context,
    { ...inputs, ...(shared && { parameterOverrides: shared }) },
    set,
    { instances, own },
    {
      ...notes,
      seen: compact([...own, ...missing]),
      verified: shared ? undefined : drifted.length > 0 ? notes.verified : verifiedOperations(working, differing),
      needsRepair: missing.length + plan.unrequested.length + toRestore.length > 0,
    },
  );
  const { saved, failure } = await readOutputs(context, recorded, own, stackOutputs);
  if (failure) context.warn(failure);
  return saved;
}

/** Without auto-deployment, an account that joins an OU gets no stack. */
async function warnOfUncovered(
  { context, inputs }: { context: InstancesContext; inputs: Inputs },
  selections: readonly Selection[],
  accountedFor: readonly Target[],
): Promise<void> {
  const { session } = context;
  const wholeOus = selections.filter(({ except, url }) => except && url === undefined);
  const { created } = await withOrganization(session, (organization) =>
    additionsIn(wholeOus, organization, managementAccountOf(inputs, session)),
  );
  const present = new Set(accountedFor.map(keyOf));
  const absent = created.filter((target) => !present.has(keyOf(target)));
  if (absent.length > 0) context.warn(`Its OUs hold accounts that have no stack: ${named(absent)}.`);
}

/** The overrides that are the same in every reading, if none of them is masked. */
function sharedBy(readings: (Values | undefined)[]): Values | undefined {
  const [first] = readings;
  const shown = first && filterValues(first, (_, value) => value !== MASKED);
  return readings.every((live) => sameValues(live, shown)) ? shown : undefined;
}
