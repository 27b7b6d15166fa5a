import { AwsError } from "../service";
import { isTrue, required } from "./input";
import { parameterList } from "./parameters";
import { preferencesFrom } from "./preferences";
import { type Selection, selectionFrom, targetsOf } from "./selection";
import type { StackSet } from "./stack-set";
import { limitExceeded, submit } from "./submission";
import type { Request } from "./world";

export function CreateStackInstances(request: Request): object {
  return submit(request, (set) => {
    const { selection, ...plan } = instancePlan(request, set, "create");
    const { stackInstancesPerSet } = set.world.settings.limits;
    if (
      set.stackInstances.size + plan.targets().filter((target) => !set.stackInstance(target)).length >
      stackInstancesPerSet
    ) {
      throw limitExceeded(`${stackInstancesPerSet} stack instances`);
    }
    const onStart = () => selection.ous.forEach((ou) => set.targetOu(ou, selection.regions));
    return { ...plan, action: "CREATE", onStart };
  });
}

export function UpdateStackInstances(request: Request): object {
  return submit(request, (set) => {
    const { selection, ...plan } = instancePlan(request, set, "update");
    requireStackInstances(selection, set);
    return { ...plan, action: "UPDATE" };
  });
}

export function DeleteStackInstances(request: Request): object {
  return submit(request, (set) => {
    const retainStacks = isTrue(required("retainStacks", request.input.RetainStacks));
    const { selection, ...plan } = instancePlan(request, set, "delete");
    const { switches } = set.world.settings;
    const findsWork = () => targetsAnOu(selection, set) || plan.targets().some((target) => set.stackInstance(target));
    if (switches.deletingAbsentStackInstancesIs404 && !findsWork()) throw stackInstanceNotFound(set);
    const filtered = selection.filter === "INTERSECTION" || selection.filter === "DIFFERENCE";
    return {
      ...plan,
      action: "DELETE",
      retainStacks,
      onEnd({ status, results }) {
        const complete = status === "SUCCEEDED" && !results.rows().some((target) => set.stackInstance(target));
        if (!complete || (filtered && !switches.filteredDeleteUntargets)) return;
        for (const ou of selection.ous) set.untargetOu(ou, selection.regions);
      },
    };
  });
}

function instancePlan({ input, world }: Request, set: StackSet, verb: "create" | "update" | "delete") {
  const selection = selectionFrom(input, set, verb);
  return {
    selection,
    targets: () => targetsOf(selection, set, verb),
    preferences: preferencesFrom(input.OperationPreferences, selection.regions, world.settings.switches),
    overrides: parameterList(input.ParameterOverrides, set.definition.template),
  };
}

/** An update may pass over gaps in an OU, but not over an account that it names. */
export function requireStackInstances(selection: Selection, set: StackSet): void {
  const targets = targetsOf(selection, set, "update");
  if (!targetsAnOu(selection, set) && !targets.some((target) => set.stackInstance(target)))
    throw stackInstanceNotFound(set);
  const named = new Set(selection.filter === "NONE" && selection.ous.length > 0 ? [] : selection.accounts);
  const absent = targets.filter((target) => named.has(target.account) && !set.stackInstance(target));
  const skipped = set.world.settings.switches.updateSkipsAbsentStackInstances && absent.length < targets.length;
  if (absent.length > 0 && !skipped) throw stackInstanceNotFound(set);
}

function targetsAnOu({ ous, regions }: Selection, set: StackSet): boolean {
  return ous.some((ou) => regions.some((region) => set.targetedOus.get(ou)?.has(region)));
}

export function stackInstanceNotFound(set: StackSet): AwsError {
  return new AwsError("StackInstanceNotFoundException", `Stack instance not found in StackSet ${set.id}`, 404);
}
