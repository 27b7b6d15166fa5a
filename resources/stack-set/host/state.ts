import { packLongLists } from "../../cloudformation/long-lists";
import type { AwsContext } from "../../../provider/host/aws/lifecycle";
import { visibleTags } from "../../../provider/host/aws/tags";
import type { Saved } from "../../../provider/host/lifecycle";
import { StackSetApi, type LiveSet } from "../../cloudformation/host/api";
import { failedInstances, hasFailed, isBehind, type Cell } from "../../cloudformation/host/cells";
import { tagsOf, type ReadBack } from "./definition";
import type { Inputs } from "./schema";

export interface Outputs {
  stackSetId?: string;
  [output: string]: unknown;
}

export interface Notes extends ReadBack {
  /** Instances are behind, or the template is not the one that `templateUrl` gave. */
  needsRepair?: boolean;
}

export type SavedSet = Saved<Inputs, Outputs, Notes>;
export type SetContext = AwsContext<SavedSet>;

export function apiFor({ name = "", callAs }: Inputs, { session }: SetContext): StackSetApi {
  return StackSetApi.of(session, name, callAs);
}

export function record(
  context: SetContext,
  inputs: Inputs,
  live: LiveSet,
  cells: readonly Cell[],
  notes: Notes,
): SavedSet {
  const behind = cells.filter(isBehind);
  return {
    id: inputs.name ?? "",
    inputs,
    outputs: packLongLists({
      arn: live.StackSetARN,
      stackSetId: live.StackSetId,
      tagsAll: visibleTags(tagsOf(live), inputs),
      administrationRoleArn: live.AdministrationRoleARN,
      executionRoleName: live.ExecutionRoleName,
      description: live.Description,
      managedExecution: { active: live.ManagedExecution?.Active ?? false },
      templateBody: inputs.templateBody === undefined ? live.TemplateBody : undefined,
      failedInstances: failedInstances(behind.filter(hasFailed), (text) => context.redact(text)),
    }),
    notes: { ...notes, needsRepair: notes.needsRepair || behind.length > 0 },
  };
}
