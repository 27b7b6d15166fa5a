import { isUnconfirmed, type SavedOf } from "../../../../provider";
import { defineAwsResource, visibleTags, wasRefused } from "../../../../provider/aws";
import { packLongLists } from "../../long-lists";
import { StackSetApi } from "../operations/api";
import { exclusively } from "../operations/set-queue";
import { hasFailed } from "../operations/stack-instance";
import { failedInstances } from "../operations/wording";
import { callAsInId } from "../schema";
import { apply } from "./apply";
import { check } from "./check";
import { create, ownership } from "./create";
import { deleteSet } from "./delete";
import { diff } from "./diff";
import { fields, tagsOf } from "./fields";
import { refresh } from "./refresh";
import type { SetTypes } from "./types";

export const lifecycle = defineAwsResource<SetTypes>({
  kind: "stack set",
  fields,
  ownership,
  check,
  diff,
  create,
  apply,
  refresh,
  delete: deleteSet,

  api(name, { callAs }, { session }) {
    const set = StackSetApi.of(session, name, callAs);
    return { set, wasRefused, source: () => set.describe(), readForRefresh: () => set.lastDescribed() };
  },
  inTurn: ({ name = "", callAs }, context, work) =>
    exclusively(context, StackSetApi.of(context.session, name, callAs), work),

  generateName(logicalName, suffix) {
    // Each member stack is named StackSet-<name>-<uuid>, and that too must fit in 128 characters.
    const stem = logicalName
      .replace(/[^a-zA-Z0-9]+/g, "-")
      .replace(/^[^a-zA-Z]+|-$/g, "")
      .slice(0, 64);
    return `${stem || "set"}-${suffix}`;
  },
  parseId: (id) => ({ name: id.split(",")[0], callAs: callAsInId(id) }),
  isSame: (live, { stackSetId }) => live.StackSetId === stackSetId,

  /** Format 1 recorded an unanswered create as outputs with no id. */
  migrate: (saved) =>
    ({ ...saved, outputs: saved.outputs.stackSetId ? saved.outputs : {} }) as unknown as SavedOf<SetTypes>,

  outputs(live, { inputs, context, purpose, saved }) {
    if (purpose === "refresh" && saved && isUnconfirmed(saved)) return {};
    return packLongLists({
      arn: live.StackSetARN,
      stackSetId: live.StackSetId,
      tagsAll: visibleTags(tagsOf(live), inputs),
      administrationRoleArn: live.AdministrationRoleARN,
      executionRoleName: live.ExecutionRoleName,
      description: live.Description,
      managedExecution: { active: live.ManagedExecution?.Active ?? false },
      templateBody: inputs.templateBody === undefined ? live.TemplateBody : undefined,
      driftedInstances: live.drifted ?? saved?.outputs.driftedInstances ?? [],
      failedInstances: failedInstances(live.behind?.filter(hasFailed) ?? [], (text) => context.redact(text)),
    });
  },
});
