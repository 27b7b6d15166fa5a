import { sortedSet, type Saved } from "../../../../provider";
import { visibleTags, type AwsContext } from "../../../../provider/aws";
import { StackSetApi, type LiveSet } from "../operations/api";
import { hasFailed, isBehind, type StackInstance } from "../operations/stack-instance";
import { hasMark, isBy } from "../operations/operation-ids";
import { failedInstances } from "../operations/wording";
import { packLongLists } from "../../long-lists";
import { tagsOf, type ReadBack } from "./definition";
import type { Inputs } from "./schema";

export interface Outputs {
  stackSetId?: string;
  [output: string]: unknown;
}

export interface Notes extends ReadBack {
  /** Instances are behind, a bake is owed, or the template is not the one that `templateUrl` gave. */
  needsRepair?: boolean;
  /** The operations that changed a NoEcho value, and that state knows of. */
  operations?: string[];
  /** The set's own operations whose rollout is known to have run to its end, bakes included. */
  rolledOut?: string[];
}

export type SavedSet = Saved<Inputs, Outputs, Notes>;
export type SetContext = AwsContext<SavedSet>;

export function apiFor({ name = "", callAs }: Inputs, { session }: SetContext): StackSetApi {
  return StackSetApi.of(session, name, callAs);
}

export function hiddenChangesOn(instances: readonly StackInstance[]): string[] {
  return sortedSet(instances.flatMap(({ operationId = "" }) => (hasMark("noecho", operationId) ? operationId : [])));
}

/** A run that was killed has sent a NoEcho value, which the program may have reverted since. */
export function doubtsMaskedValues(context: SetContext, notes: Notes, instances: readonly StackInstance[]): boolean {
  return !context.ignores("parameters") && hiddenChangesOn(instances).some((id) => !notes.operations?.includes(id));
}

export function setOperationsOn(instances: readonly StackInstance[]): string[] {
  return sortedSet(instances.flatMap(({ operationId = "" }) => (isBy("set", operationId) ? operationId : [])));
}

/** A rollout was cut short, perhaps in a bake. No instance need be behind, so AWS shows only its operations. */
export function owesBake({ rollout = [] }: Inputs, { rolledOut }: Notes, instances: readonly StackInstance[]): boolean {
  if (!rolledOut || !rollout.some(({ bakeTime }) => bakeTime)) return false;
  return setOperationsOn(instances).some((id) => !rolledOut.includes(id));
}

export function record(
  context: SetContext,
  inputs: Inputs,
  live: LiveSet,
  instances: readonly StackInstance[],
  notes: Notes,
): SavedSet {
  const behind = instances.filter(isBehind);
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
