// What an update must send goes by what AWS has now, not by state: a run that was killed may have done any part of it.
import type { UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import { filterValues } from "../../../../provider";
import type { LiveSet } from "../operations/api";
import type { StackInstance } from "../operations/stack-instance";
import { MASKED, parameterList, valuesOf } from "../operations/parameters";
import { readTemplate } from "../template/read";
import * as definition from "./definition";
import { MAX_BODY_BYTES, type Inputs } from "./schema";
import { doubtsMaskedValues, type SavedSet, type SetContext } from "./state";

type SetUpdate = Partial<UpdateStackSetInput>;

/** The definition to send, if it differs, and the settings that AWS will take only in a call of their own. */
export function plan(
  saved: SavedSet,
  declared: Inputs,
  live: LiveSet,
  instances: readonly StackInstance[],
  context: SetContext,
): { request?: SetUpdate; settings?: SetUpdate; isHidden: boolean } {
  const notes = saved.notes ?? {};
  // A masked value, or a character shown as "?", is taken to be the saved one. The rest is read from AWS.
  const templateBody = declared.templateBody && (saved.inputs.templateBody ?? live.TemplateBody);
  const actual = definition.withDrift({ ...declared, templateBody, parameters: saved.inputs.parameters }, notes, live);
  const wanted = context.keepIgnored({
    ...actual,
    templateUrl: saved.inputs.templateUrl,
    triggers: saved.inputs.triggers,
  });
  const differs = (field: keyof Inputs) => !definition.isSame(field, actual, wanted);

  const refetches =
    !definition.isSame("triggers", saved.inputs, wanted) ||
    (wanted.templateUrl !== undefined &&
      (wanted.templateUrl !== saved.inputs.templateUrl ||
        (definition.hasTemplateDrifted(notes, live) && !context.ignores("templateUrl"))));
  const constants = definition.constantsOf(saved.inputs, wanted, live);
  const tags = definition.tagsToSend(saved.inputs, wanted, live);
  const isHidden =
    doubtsMaskedValues(context, notes, instances) ||
    Object.entries(valuesOf(live.Parameters)).some(
      ([key, value]) => value === MASKED && actual.parameters?.[key] !== wanted.parameters?.[key],
    );
  const redefines =
    refetches ||
    isHidden ||
    tags !== undefined ||
    definition.haveRolesChanged(constants, live) ||
    hasOtherParameters(saved.inputs, wanted, actual, live) ||
    (["templateBody", "capabilities", "description", "permissionModel"] as const).some(differs);

  const isStaged = Boolean(wanted.rollout?.length) && !differs("permissionModel");
  const clears = Boolean(live.AutoDeployment?.DependsOn?.length);
  const AutoDeployment =
    differs("autoDeployment") && wanted.autoDeployment
      ? definition.autoDeploymentToSdk(wanted.autoDeployment, clears)
      : undefined;
  const Parameters = parameterList({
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
    Parameters: ManagedExecution ? undefined : (request?.Parameters ?? keptParameters(live)),
  };
  return { request, settings, isHidden };
}

/** The template that the set has, without fetching its URL again. */
function presentTemplate({ templateBody }: Inputs, live: LiveSet, mustSendIt: boolean): SetUpdate {
  if (!mustSendIt) return { UsePreviousTemplate: true };
  const TemplateBody = templateBody ?? live.TemplateBody ?? "";
  const isTooLarge = Buffer.byteLength(TemplateBody) > MAX_BODY_BYTES;
  if (!isTooLarge && !definition.mayHaveLostCharacters(TemplateBody)) return { TemplateBody };
  const obstacle = isTooLarge
    ? "which is too large to send except by its URL"
    : 'and its own copy has a "?" that may stand for a character outside ASCII';
  const wayOut =
    templateBody === undefined
      ? "Change triggers as well, which rolls out whatever the URL now holds"
      : "Take templateBody out of ignoreChanges, which rolls out the declared one";
  throw new Error(`To stage this change AWS must be sent the template, ${obstacle}. Nothing was changed. ${wayOut}.`);
}

function keptParameters(live: LiveSet): SetUpdate["Parameters"] {
  return live.Parameters?.map(({ ParameterKey }) => ({ ParameterKey, UsePreviousValue: true }));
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
