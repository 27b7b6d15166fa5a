import { DeleteStackSetCommand } from "@aws-sdk/client-cloudformation";
import { defineAwsLifecycle, ignoring, isAwsError } from "../../../../provider/aws";
import type { LiveSet } from "../operations/api";
import { isBehind, type StackInstance } from "../operations/stack-instance";
import { withoutOverrides } from "../operations/reasons";
import { callAsInId } from "../schema";
import { exclusively } from "../operations/set-queue";
import { Submission } from "../operations/submission";
import { counted, named } from "../operations/wording";
import { check } from "./check";
import { create, unconfirmedId } from "./create";
import { equivalent, hasTemplateDrifted, readBack, tagsOf, withDrift } from "./definition";
import { fields, generateName, type Inputs } from "./schema";
import {
  apiFor,
  doubtsMaskedValues,
  record,
  hiddenChangesOn,
  owesBake,
  setOperationsOn,
  type Notes,
  type Outputs,
  type SavedSet,
  type SetContext,
} from "./state";
import { update } from "./update";

export const lifecycle = defineAwsLifecycle<typeof fields, Outputs, Notes>({
  fields,
  replaceOn: ["callAs"],
  stateOnly: ["rollout", "__secrets"],
  equivalent,
  generateName,
  check,

  diff(saved, inputs, context) {
    if (context.changed.includes("description") && context.isKnown("description") && inputs.description === undefined) {
      context.warn("description: AWS cannot clear a set's description, so the present one stays.");
    }
    return { repair: saved.notes?.needsRepair };
  },

  create,
  update: (saved, inputs, context) =>
    saved.outputs.stackSetId === undefined ? create(inputs, context) : update(saved, inputs, context),

  async adopt(id, given, context) {
    const inputs = { ...given, callAs: callAsInId(id) ?? given.callAs };
    const api = apiFor(inputs, context);
    const live = await api.describe();
    if (!live) return undefined;
    const declared = context.lookup ? { ...inputs, tags: tagsOf(live) } : inputs;
    const instances = await api.instances.read();
    const notes = {
      template: readBack(inputs, live).template,
      operations: hiddenChangesOn(instances),
      rolledOut: setOperationsOn(instances),
    };
    return observe(context, declared, notes, live, instances);
  },

  async read(saved, context) {
    const { inputs, outputs, notes = {} } = saved;
    const api = apiFor(inputs, context);
    const live = await api.lastDescribed();
    if (live && outputs.stackSetId === undefined) return saved;
    if (!live || live.StackSetId !== outputs.stackSetId) return undefined;
    return observe(
      context,
      inputs,
      notes,
      live,
      live.Regions?.length === 0 ? [] : await api.instances.readAsFirstListed(),
    );
  },

  async delete({ inputs, outputs }, context) {
    const api = apiFor(inputs, context);
    // By its id, so that another set which has taken the name is safe.
    const request = { ...api.ref, StackSetName: outputs.stackSetId ?? (await unconfirmedId(inputs, context)) };
    if (request.StackSetName === undefined) return;
    const send = () => api.client.send(new DeleteStackSetCommand(request)).catch(ignoring("StackSetNotFoundException"));
    try {
      await exclusively(context, api, () => new Submission(api, send).untilAccepted(context));
    } catch (error) {
      if (!isAwsError(error, "StackSetNotEmptyException")) throw error;
      const instances = await api.instances.read();
      throw new Error(
        `Not deleted: it still has ${counted(instances.length)} (${named(instances)}), and those are not this resource's ` +
          `to remove. Delete them where they are declared, or adopt them with a StackInstances first.`,
        { cause: error },
      );
    }
    api.forget();
  },
});

async function observe(
  context: SetContext,
  inputs: Inputs,
  notes: Notes,
  live: LiveSet,
  instances: readonly StackInstance[],
): Promise<SavedSet> {
  const behind = await withoutOverrides(apiFor(inputs, context), instances.filter(isBehind));
  if (behind.length > 0) {
    context.warn(`The next pulumi up will update ${counted(behind.length)} left OUTDATED: ${named(behind)}.`);
  }
  const hasDrifted = hasTemplateDrifted(notes, live) && !context.ignores("templateUrl");
  if (hasDrifted)
    context.warn("The template is no longer the one from templateUrl. The next pulumi up will restore it.");
  const isUnbaked = owesBake(inputs, notes, instances);
  if (isUnbaked && behind.length === 0) context.warn("A rollout was cut short. The next pulumi up will bake again.");
  const needsRepair = hasDrifted || isUnbaked || doubtsMaskedValues(context, notes, instances);
  return record(context, withDrift(inputs, notes, live), live, behind, { ...notes, needsRepair });
}
