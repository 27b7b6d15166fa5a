// Reads what the planner needs, and runs it.
import { partition } from "es-toolkit/array/partition";
import type { BaseContext } from "../../../../provider";
import type { LiveSet, StackSetApi } from "../operations/api";
import { readOverrides } from "../operations/overrides";
import { sameValues, unmasked, valuesOf, type Values } from "../operations/parameters";
import { keyOf, productOf } from "../operations/rectangles";
import { isBroken, isSuspended, type StackInstance } from "../operations/stack-instance";
import { coverageOf, reachOf } from "./account-file";
import { coveredBy, subtract } from "./coverage";
import { withOrganization } from "./organization-reads";
import { planInstances, type InstancePlan, type Observed, type Wanted } from "./plan";
import type { Home, Inputs } from "./schema";
import type { InstancesContext, Notes, SavedInstances } from "./state";
import { planTemplateChange } from "../template/plan";
import { outputsIn, type StackOutputs } from "./stack-outputs";

/** The state that a change starts from. */
export interface Start {
  saved: SavedInstances;
  isIncomplete: boolean;
  /** It is that of the old half of a replacement, which goes on holding what the new half does not cover. */
  isReplaced: boolean;
}

/** The part of that state which holds for the change. */
export interface Past {
  overrides?: Values;
  stackOutputs?: StackOutputs;
  notes: Notes;
  /** Its last change failed part-way, so its instances may not have those overrides. */
  isIncomplete?: boolean;
}

export interface Planned {
  wanted: Wanted;
  observed: Observed;
  plan: InstancePlan;
}

interface Subject {
  context: Pick<BaseContext, "ignores"> & Pick<InstancesContext, "keepIgnored">;
  api: StackSetApi;
  set: LiveSet;
  inputs: Inputs;
}

export function pastOf(start: Start | undefined, set: LiveSet, inputs: Inputs, home: Home): Past {
  const { saved, isIncomplete, isReplaced } = (start?.saved.notes?.stackSetId === set.StackSetId && start) || {};
  const { pendingRemoval, underOtherOus, ...notes } = saved?.notes ?? {};
  const sent = saved ? reachOf(saved.inputs, notes, home) : [];
  const isFileUnsent = subtract(coverageOf(inputs, notes, home), sent).some(({ url }) => url !== undefined);
  return {
    overrides: saved?.inputs.parameterOverrides,
    stackOutputs: outputsIn(saved),
    notes: { ...notes, underOtherOus: isReplaced ? undefined : underOtherOus, isFileUnsent: isFileUnsent || undefined },
    isIncomplete,
  };
}

/** @param purpose A refresh leaves suspended accounts alone, or they would show a diff for ever. A change tries them. */
export async function observeAndPlan(
  subject: Subject,
  past: Past,
  instances: readonly StackInstance[],
  purpose: "refresh" | "change",
): Promise<Planned> {
  const { context, api, set, inputs } = subject;
  const selections = coverageOf(inputs, past.notes, api.aws);
  const wanted: Wanted = {
    selections,
    overridesFor: (live) =>
      (context.ignores("parameterOverrides") ? context.keepIgnored({ ...inputs, parameterOverrides: live }) : inputs)
        .parameterOverrides ?? {},
  };
  const own = await withOrganization(api.aws, (organization) =>
    coveredBy(organization, selections, instances, "if readable"),
  );
  const overrides =
    purpose === "refresh"
      ? new Map(
          await overridesOf(
            api,
            own.filter((one) => !isBroken(one) && !isSuspended(one)),
            past.notes.verified,
            past.overrides,
          ),
        )
      : await overridesBeforeChange(subject, past, own);
  const observed = { ...factsOf(set), instances, overrides };
  const history = { ...past.notes, overrides: past.overrides };
  const plan = await withOrganization(api.aws, (organization) =>
    planInstances(history, wanted, observed, organization),
  );
  return { wanted, observed, plan };
}

/** What new overrides do to the resources of the stacks that get them. */
export function planOverrides(
  { set }: Pick<Subject, "set">,
  past: Past,
  { wanted, observed, plan }: Planned,
  allowDataLoss?: string[],
) {
  const definition = { templateBody: set.TemplateBody, parameters: valuesOf(set.Parameters) };
  const stacks = plan.overridden
    .filter(({ stackId }) => stackId)
    .map((instance) => {
      const overrides = observed.overrides.get(instance) ?? past.overrides ?? {};
      return { ...instance, overrides, newOverrides: wanted.overridesFor(overrides) };
    });
  return planTemplateChange({ before: definition, after: definition, stacks, allowDataLoss });
}

export function factsOf(set: LiveSet): Pick<Observed, "isServiceManaged" | "autoDeploys" | "targetedOus"> {
  return {
    isServiceManaged: set.PermissionModel === "SERVICE_MANAGED",
    autoDeploys: set.AutoDeployment?.Enabled ?? false,
    targetedOus: set.OrganizationalUnitIds ?? [],
  };
}

async function overridesBeforeChange(
  { context, api, inputs }: Subject,
  { overrides, notes, isIncomplete }: Past,
  own: readonly StackInstance[],
): Promise<Map<StackInstance, Values>> {
  const isIgnored = context.ignores("parameterOverrides");
  const seen = new Set(notes.seen?.flatMap(productOf).map(keyOf));
  // A broken instance is deployed again whatever it has.
  const worthReading = own.filter((instance) => isIgnored || !isBroken(instance));
  const [familiar, adopted] = partition(worthReading, (instance) => seen.has(keyOf(instance)));
  // A mask is taken to hide the value in state only where that value was certainly sent, and is still wanted.
  const isStillSent = !isIncomplete && (isIgnored || sameValues(overrides, inputs.parameterOverrides));
  const verified = isIncomplete || isIgnored ? [] : notes.verified;
  return new Map([
    ...(await overridesOf(api, familiar, verified, isStillSent ? overrides : undefined)),
    ...(await overridesOf(api, adopted)),
  ]);
}

async function overridesOf(
  api: StackSetApi,
  instances: readonly StackInstance[],
  verified?: string[],
  lastSent?: Values,
): Promise<[StackInstance, Values][]> {
  return (await readOverrides(api, instances, verified)).flatMap((group) => {
    const live = unmasked(group.live, lastSent);
    return group.instances.map((instance): [StackInstance, Values] => [instance, live]);
  });
}
