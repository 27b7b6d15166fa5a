// What an update must send goes by what AWS has now, not by state: a run that was killed may have done any part of it.
import type { UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import { pickBy } from "es-toolkit/object/pickBy";
import { filterValues } from "../../../../provider";
import type { LiveSet } from "../operations/api";
import { MASKED, parameterList, valuesOf, type Values } from "../operations/parameters";
import type { StackInstance } from "../operations/stack-instance";
import { readTemplate } from "../template/read";
import * as definition from "./definition";
import { keeping } from "./deployer";
import { autoDeploymentToSdk, type Inputs } from "./fields";
import { tooLargeToSend } from "./template-source";
import type { SetChange } from "./types";
import { doubtsMaskedValues } from "./unfinished-work";

type SetUpdate = Partial<UpdateStackSetInput>;

/** The definition can go to every instance at once, but not in waves. */
export class CannotStage extends Error {}

export interface DefinitionPlan {
  /** A new custom execution role. AWS takes it with no targets, so it goes first and alone. */
  role?: SetUpdate;
  /** The new definition, if it differs. */
  request?: SetUpdate;
  /** The settings that AWS will take only in a call of their own. */
  settings?: SetUpdate;
  /** The definition has a new NoEcho value. */
  isHidden: boolean;
}

/** @param options `resends`: the definition must be sent even if the set has it. */
export function planDefinition(
  change: SetChange,
  instances: readonly StackInstance[],
  { hasWaves, resends }: { hasWaves: boolean; resends: boolean },
): DefinitionPlan {
  const { before, inputs: declared, live, notes, context, due } = change;
  // A masked value, or a character shown as "?", is taken to be the saved one. The rest is read from AWS.
  const templateBody = declared.templateBody && (before.templateBody ?? live.TemplateBody);
  const actual = definition.withDrift({ ...declared, templateBody, parameters: before.parameters }, notes, live);
  const kept = context.keepIgnored({ ...actual, templateUrl: before.templateUrl, triggers: before.triggers });
  const wanted: Inputs = { ...declared, ...pickBy(kept, (_, field) => context.ignores(field)) };
  const differs = (field: keyof Inputs) => !definition.isSame(field, actual, wanted);

  const refetches =
    (due.includes("triggers") && (before.triggers ?? wanted.triggers) !== undefined) ||
    (wanted.templateUrl !== undefined &&
      (due.includes("templateUrl") || (definition.hasTemplateDrifted(notes, live) && !context.ignores("templateUrl"))));
  const constants = definition.constantsOf(before, wanted, live);
  const tags = definition.tagsToSend(change, wanted);
  const isInDoubt = (key: string) =>
    change.isInDoubt("parameters") && key in { ...before.parameters, ...wanted.parameters };
  const isHidden =
    doubtsMaskedValues(change, instances) ||
    Object.entries(valuesOf(live.Parameters)).some(
      ([key, value]) => value === MASKED && (isInDoubt(key) || actual.parameters?.[key] !== wanted.parameters?.[key]),
    );
  const redefines =
    resends ||
    refetches ||
    isHidden ||
    (change.isInDoubt("templateBody") && definition.mayHaveLostCharacters(live.TemplateBody ?? "")) ||
    tags !== undefined ||
    definition.haveRolesChanged(constants, live) ||
    hasOtherParameters(before, wanted, actual, live) ||
    (["templateBody", "capabilities", "description", "permissionModel"] as const).some(differs);

  const isStaged = hasWaves && !differs("permissionModel");
  const clears = Boolean(live.AutoDeployment?.DependsOn?.length);
  const AutoDeployment =
    differs("autoDeployment") && wanted.autoDeployment ? autoDeploymentToSdk(wanted.autoDeployment, clears) : undefined;
  const Parameters = parameterList({
    ...defaultsOfDropped({ ...before.parameters, ...actual.parameters }, wanted, live, refetches),
    ...(context.ignores("parameters") && hiddenParameters(wanted, live)),
    ...wanted.parameters,
  });
  // Only a template or parameters mark the instances outside a wave as OUTDATED, which is how a halt is remembered.
  const mustMark = isStaged && Parameters.length === 0 && instances.length > 0;
  const keepsTemplate =
    wanted.templateBody === undefined ? !refetches : context.ignores("templateBody") && !differs("templateBody");
  const request: SetUpdate | undefined = redefines
    ? {
        ...constants,
        ...(keepsTemplate
          ? presentTemplate(wanted, live, mustMark)
          : { TemplateBody: wanted.templateBody, TemplateURL: wanted.templateUrl }),
        Parameters,
        Tags: tags && definition.tagList(tags),
        PermissionModel: differs("permissionModel") ? wanted.permissionModel : undefined,
        AutoDeployment: isStaged ? undefined : AutoDeployment,
      }
    : undefined;

  const ManagedExecution = differs("managedExecution") ? { Active: wanted.managedExecution?.active } : undefined;
  const apart = { ManagedExecution, AutoDeployment: request?.AutoDeployment ? undefined : AutoDeployment };
  const settings = (apart.ManagedExecution ?? apart.AutoDeployment) && {
    ...constants,
    ...apart,
    UsePreviousTemplate: true,
    // AWS refuses to switch managed execution in a call that has parameters.
    Parameters: ManagedExecution ? undefined : (request?.Parameters ?? keeping(live.Parameters)),
  };
  const { executionRoleTemplateBody: roleTemplate } = wanted;
  const isRoleDue = due.includes("executionRoleTemplateBody") || (due.includes("executionRoleName") && !!roleTemplate);
  const role =
    isRoleDue && (roleTemplate ?? before.executionRoleTemplateBody)
      ? {
          ...constants,
          Capabilities: live.Capabilities,
          UsePreviousTemplate: true,
          Parameters: keeping(live.Parameters),
          ExecutionRoleTemplateBody: roleTemplate,
          UseAdminExecutionRole: roleTemplate === undefined || undefined,
        }
      : undefined;
  return { role, request, settings, isHidden };
}

/** The template that the set has, without fetching its URL again. */
function presentTemplate({ templateBody, templateBucket }: Inputs, live: LiveSet, mustSendIt: boolean): SetUpdate {
  if (!mustSendIt) return { UsePreviousTemplate: true };
  const TemplateBody = templateBody ?? live.TemplateBody ?? "";
  const isTooLarge = templateBucket === undefined && tooLargeToSend(TemplateBody);
  if (!isTooLarge && !definition.mayHaveLostCharacters(TemplateBody)) return { TemplateBody };
  const obstacle = isTooLarge
    ? "which is too large to send except by its URL"
    : 'and its own copy has a "?" that may stand for a character outside ASCII';
  const wayOut =
    templateBody === undefined
      ? "Change triggers as well, which rolls out whatever the URL now holds"
      : "Take templateBody out of ignoreChanges, which rolls out the declared one";
  throw new CannotStage(
    `To stage this change AWS must be sent the template, ${obstacle}. Nothing was changed. ${wayOut}.`,
  );
}

/** AWS does not say that a parameter which an update leaves out returns to its default. */
function defaultsOfDropped(once: Values, { templateBody }: Inputs, live: LiveSet, refetches: boolean): Values {
  const defaults = readTemplate(templateBody ?? (refetches ? "" : (live.TemplateBody ?? ""))).parameters ?? [];
  return Object.fromEntries(
    [...defaults].filter((entry): entry is [string, string] => entry[0] in once && entry[1] !== undefined),
  );
}

function hasOtherParameters(before: Inputs, wanted: Inputs, actual: Inputs, live: LiveSet): boolean {
  const values = { ...valuesOf(live.Parameters), ...actual.parameters };
  const defaults = readTemplate(live.TemplateBody ?? "").parameters;
  const isDropped = (key: string) => !Object.hasOwn(wanted.parameters ?? {}, key) && values[key] !== defaults?.get(key);
  return (
    Object.entries(wanted.parameters ?? {}).some(([key, value]) => values[key] !== value) ||
    Object.keys({ ...before.parameters, ...actual.parameters }).some((key) => key in values && isDropped(key))
  );
}

/** NoEcho values that the program leaves to others. They can be kept, though never read. */
function hiddenParameters({ templateBody }: Inputs, live: LiveSet) {
  const declared = templateBody === undefined ? undefined : readTemplate(templateBody).parameters;
  return filterValues(valuesOf(live.Parameters), (key, value) => value === MASKED && (declared?.has(key) ?? true));
}
