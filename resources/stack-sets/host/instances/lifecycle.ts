import { isDeepStrictEqual } from "node:util";
import { listed, type HostedLifecycle } from "../../../../provider";
import { defineAwsLifecycle } from "../../../../provider/aws";
import { scopeOf } from "../operations/instance-reads";
import { sameValues } from "../operations/parameters";
import { sameSet } from "../schema";
import { adopt, lookUp } from "./adopt";
import { check } from "./check";
import { stillUnknown } from "./claims";
import { deleteInstances } from "./delete";
import { inspect } from "./inspect";
import { noteFile } from "./known-files";
import { reconcile } from "./reconcile";
import { allFields, bulkFields, instanceFields, nameOfSet, selectionsOf, singleFields } from "./schema";
import { apiFor, coverageOf, type Notes, type Shape } from "./state";

const ANYWHERE = { account: "", region: "" };

/** The one lifecycle of `StackSetInstance` and `StackInstances`. */
export function defineInstances(kind: "single" | "bulk", shape: Shape): HostedLifecycle {
  const isSingle = kind === "single";
  return defineAwsLifecycle<typeof allFields, object, Notes>({
    fields: { ...instanceFields, ...(isSingle ? singleFields : bulkFields) } as typeof allFields,
    regionField: isSingle ? "__region" : "region",
    idFields: shape.idFields,
    replaceOn: ["stackSetName", "callAs"],
    stateOnly: ["retainStack", "retainStacks", "__secrets", "__set", "__pinned"],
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
    check: (inputs, context) => check(inputs, context, isSingle),

    diff({ inputs: { stackSetName }, notes }, inputs, context) {
      if (notes?.file) noteFile(context, stackSetName, notes.file);
      const repair = Boolean(notes?.needsRepair || notes?.leaving?.length);
      const unknown = stillUnknown(context, notes?.blockedBy ?? []);
      // With an unknown input, the engine may be asking what to delete ahead of another resource's replacement.
      if (unknown.length === 0 || !context.changed.every((field) => context.isKnown(field))) return { repair };
      // Their targets may hang on this resource's outputs. Only a delete is sure to run after they are known.
      const mayReplace = !inputs.__pinned && !context.deleteBeforeReplace;
      const reason = `A removal is waiting to know what ${listed(unknown)} will declare, which a replacement's last step does.`;
      context.warn(
        mayReplace
          ? `${reason} This one keeps every stack that is still declared.`
          : `${reason} To allow one, deploy once without protect, retainOnDelete and deleteBeforeReplace.`,
      );
      return { repair, replace: mayReplace ? ["stackSetName"] : [] };
    },

    create: (inputs, context) => reconcile(shape, context, inputs),
    update: (saved, inputs, context) => reconcile(shape, context, inputs, saved),

    adopt: (id, inputs, context) =>
      context.lookup ? lookUp(shape, context, id, inputs) : adopt(shape, context, inputs),

    async read({ inputs, notes = {} }, context) {
      const api = apiFor(inputs, context);
      const set = await api.lastDescribed();
      if (!set || set.StackSetId !== notes.stackSetId) return undefined;
      const instances = await api.instances.readAsFirstListed(scopeOf(coverageOf(inputs, notes, context.session)));
      return inspect(shape, context, { inputs, notes }, set, instances);
    },

    delete: deleteInstances,
  });
}
