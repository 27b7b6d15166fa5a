import { isDeepStrictEqual } from "node:util";
import type { HostedLifecycle } from "../../../../provider";
import { defineAwsLifecycle } from "../../../../provider/aws";
import { scopeOf } from "../operations/instance-reads";
import { sameValues } from "../operations/parameters";
import type { Selection } from "../operations/rectangles";
import { sameSet } from "../schema";
import { noteFile, reachOf } from "./account-file";
import { adopt, lookUp } from "./adopt";
import { check } from "./check";
import { subtract } from "./coverage";
import { deleteInstances } from "./delete";
import { inspect } from "./inspect";
import { previewChange, previewCreate } from "./preview";
import { reconcile } from "./reconcile";
import { allFields, bulkFields, instanceFields, nameOfSet, selectionsOf, singleFields, TARGET_FIELDS } from "./schema";
import type { Home, Inputs, TargetInputs } from "./schema";
import { apiFor, migrate, type Notes, type SavedInstances, type InstanceClass } from "./state";
import { outputsIn } from "./stack-outputs";

const ANYWHERE = { account: "", region: "" };

/** The one lifecycle of `StackSetInstance` and `StackInstances`. */
export function defineInstances(instanceClass: InstanceClass): HostedLifecycle {
  const isSingle = instanceClass.className === "StackSetInstance";
  const regionField = isSingle ? "__region" : "region";
  const replaceOn: (keyof Inputs)[] = ["stackSetName", "callAs", regionField];
  return defineAwsLifecycle<typeof allFields, object, Notes>({
    fields: { ...instanceFields, ...(isSingle ? singleFields : bulkFields) } as typeof allFields,
    regionField,
    idFields: instanceClass.idFields,
    replaceOn,
    stateOnly: ["retainStack", "retainStacks", "memberRoleName", "__secrets", "__set", "__retainOnDelete"],
    equivalent: {
      stackSetName: (a, b) => nameOfSet(a) === nameOfSet(b),
      accounts: sameSet,
      regions: sameSet,
      parameterOverrides: sameValues,
      deploymentTargets: (a, b) =>
        isDeepStrictEqual(
          selectionsOf({ deploymentTargets: a }, ANYWHERE),
          selectionsOf({ deploymentTargets: b }, ANYWHERE),
        ),
    },
    async check(inputs, context) {
      check(inputs, context, isSingle);
      const isNew = !context.previous && !context.replaced && context.importId === undefined;
      if (isNew && context.isPreview) await previewCreate(instanceClass, inputs, context);
    },

    async diff(saved, inputs, context) {
      const { notes = {} } = saved;
      if (notes.file) noteFile(context, saved.inputs.stackSetName, notes.file);
      // With an input unknown, the engine may be asking what to delete ahead of another resource's replacement.
      const mayDrop = TARGET_FIELDS.every((field) => context.isKnown(field));
      const drops = mayDrop && droppedBy(saved, inputs, context.place as unknown as Home).length > 0;
      const edited = context.changed.filter((field) => (TARGET_FIELDS as readonly string[]).includes(field));
      const replace = !drops ? [] : edited.length > 0 ? edited : ["deploymentTargets"];
      const isReplaced =
        drops || context.forced.length > 0 || context.changed.some((field) => replaceOn.includes(field));
      const repair = Boolean(notes.needsRepair ?? notes.pendingRemoval);
      const hasWork =
        isReplaced || repair || context.resuming || edited.length > 0 || context.changed.includes("parameterOverrides");
      if (hasWork && context.isPreview)
        await previewChange(instanceClass, { saved, isIncomplete: context.resuming, isReplaced }, inputs, context);
      if (context.isPreview && context.changed.includes("__definition") && inputs.readOutputs) {
        context.inform(`${instanceClass.className} "${context.name}" will read its stacks' outputs.`);
      }
      return { repair, replace };
    },

    migrate,

    create(inputs, context) {
      const { replacing: saved, replacingIncomplete: isIncomplete = false } = context;
      return reconcile(instanceClass, context, inputs, saved && { saved, isIncomplete, isReplaced: true });
    },
    update: (saved, inputs, context) =>
      reconcile(instanceClass, context, inputs, { saved, isIncomplete: context.resuming, isReplaced: false }),

    adopt: (id, inputs, context) =>
      context.lookup ? lookUp(instanceClass, context, id, inputs) : adopt(instanceClass, context, inputs),

    async read(saved, context) {
      const { inputs, notes = {} } = saved;
      const api = apiFor(inputs, context.session);
      const set = await api.lastDescribed();
      if (!set || set.StackSetId !== notes.stackSetId) return undefined;
      const instances = await api.instances.readAsFirstListed(scopeOf(reachOf(inputs, notes, context.session)));
      return inspect(instanceClass, context, { inputs, notes, stackOutputs: outputsIn(saved) }, set, instances);
    },

    delete: (saved, context) => deleteInstances(instanceClass, saved, context),
  });
}

/** The targets that an edit takes out. Only a delete step may remove their stacks, so any makes it a replacement. */
function droppedBy({ inputs: before, notes = {} }: SavedInstances, inputs: TargetInputs, home: Home): Selection[] {
  const held = [...selectionsOf(before, home), ...(notes.pendingRemoval ?? [])];
  return subtract(held, selectionsOf(inputs, home));
}
