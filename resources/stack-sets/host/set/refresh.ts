// A refresh, an import and a `get`: what the core cannot read from the set alone.
import { withoutOverrides } from "../operations/reasons";
import { isBehind } from "../operations/stack-instance";
import { counted, named } from "../operations/wording";
import { hasTemplateDrifted, parametersWithDrift, readBack } from "./definition";
import { findDrift } from "./drift";
import type { SetChange } from "./types";
import { doubtsMaskedValues, hiddenChangesOn, lastDefinedAt, owesBake, setOperationsOn } from "./unfinished-work";

export async function refresh(change: SetChange): Promise<void> {
  const { remote, live, context, purpose } = change;
  const { set } = remote.api;
  const instances = live.Regions?.length === 0 ? [] : await set.instances.readAsFirstListed();
  if (purpose !== "refresh") {
    change.notes = {
      template: readBack(change.inputs, live).template,
      operations: hiddenChangesOn(instances),
      rolledOut: setOperationsOn(instances),
      definedAt: purpose === "import" ? await lastDefinedAt(set) : undefined,
    };
  }
  const { notes } = change;
  change.inputs = { ...change.inputs, parameters: parametersWithDrift(change.inputs, notes, live) };

  const behind = await withoutOverrides(set, instances.filter(isBehind));
  remote.amend({ behind, drifted: await findDrift(change, instances) });
  if (behind.length > 0) {
    context.warn(`The next pulumi up will update ${counted(behind.length)} left OUTDATED: ${named(behind)}.`);
  }
  const hasDrifted = hasTemplateDrifted(notes, live) && !context.ignores("templateUrl");
  if (hasDrifted)
    context.warn("The template is no longer the one from templateUrl. The next pulumi up will restore it.");
  const isUnbaked = owesBake(change, instances);
  if (isUnbaked && behind.length === 0) context.warn("A rollout was cut short. The next pulumi up will bake again.");
  notes.needsRepair = behind.length > 0 || hasDrifted || isUnbaked || doubtsMaskedValues(change, instances);
}
