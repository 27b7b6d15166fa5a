// An update goes by what AWS has now, not by state: a run that was killed may have done any part of it.
import type { UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import type { LiveSet } from "../../cloudformation/host/api";
import {
  counted,
  hasFailed,
  isBehind,
  isBy,
  isSuspended,
  isUnderway,
  named,
  withReasons,
} from "../../cloudformation/host/cells";
import { Deployer } from "../../cloudformation/host/deployer";
import { reportTolerated } from "../../cloudformation/host/failures";
import { cellsAtRest, outwaitLeftovers } from "../../cloudformation/host/leftovers";
import { exclusively } from "../../cloudformation/host/merging";
import { filterValues, MASKED, parameterList, valuesOf } from "../../cloudformation/host/parameters";
import { keyOf } from "../../cloudformation/host/planner";
import { readTemplate } from "../../cloudformation/host/template";
import * as definition from "./definition";
import { Rollout } from "./rollout";
import type { Inputs } from "./schema";
import { updateStackSet } from "./set-operation";
import { apiFor, record, type SavedSet, type SetContext } from "./state";

type Request = Partial<UpdateStackSetInput>;

export function update(saved: SavedSet, inputs: Inputs, context: SetContext): Promise<SavedSet> {
  const api = apiFor(saved.inputs, context);
  const describe = async () => {
    const live = await api.describe();
    if (live && live.StackSetId === saved.outputs.stackSetId) return live;
    throw new Error("The stack set no longer exists. Run pulumi refresh, then pulumi up to make it again.");
  };
  return exclusively(context, api, async () => {
    await outwaitLeftovers(context, api);
    let cells = await cellsAtRest(context, api, {}, ({ operationId }) => isBy("set", operationId));
    const before = await describe();
    const { request, settings } = plan(saved, inputs, before, context);
    if (request?.PermissionModel && cells.length > 0) {
      throw new Error(
        `permissionModel can change only while the set is empty, and it has ${named(cells)}. Remove its instances first.`,
      );
    }

    const updater = { context, api, deployer: new Deployer(context, api, "set") };
    const onAccepted = () => context.checkpoint(record(context, inputs, before, cells, {}));
    if (!request) context.checkpoint({ ...saved, inputs });
    cells = [...(await new Rollout(updater, inputs.rollout ?? [], cells, request && { request, onAccepted }).run())];
    // This reaches every instance at once, so it waits until they all have the definition.
    if (settings) {
      await updateStackSet(updater, { request: settings }, context.preferences, { all: cells });
      cells = [...(await updater.deployer.cellsAfterwards({}, cells))];
    }

    const live = request || settings ? await describe() : before;
    const result = record(context, inputs, live, cells, definition.readBack(inputs, live));
    context.checkpoint(result);
    const tolerated = new Set(updater.deployer.tolerated.map(keyOf));
    const behind = cells.filter(
      (cell) => isBehind(cell) && !isUnderway(cell) && updater.deployer.operationIds.has(cell.operationId ?? ""),
    );
    const unexplained = behind.filter((cell) => !tolerated.has(keyOf(cell)));
    if (unexplained.length > 0)
      throw new Error(
        `${counted(unexplained.length)} did not get the update:${withReasons(unexplained)}Run pulumi up again.`,
      );
    reportTolerated(
      context,
      cells.filter((cell) => hasFailed(cell) && tolerated.has(keyOf(cell))),
      cells.filter(isSuspended),
    );
    return result;
  });
}

/** The definition to send, if it differs, and the settings that AWS will take only in a call of their own. */
function plan(
  saved: SavedSet,
  declared: Inputs,
  live: LiveSet,
  context: SetContext,
): { request?: Request; settings?: Request } {
  const notes = saved.notes ?? {};
  // A masked value is taken to be the saved one; everything else that is declared is read from AWS.
  const actual = definition.withDrift({ ...declared, parameters: saved.inputs.parameters }, notes, live);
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
  const redefines =
    refetches ||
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
  // Only a template marks the instances outside a wave as OUTDATED, which is how a halted rollout is remembered.
  const keepsTemplate = wanted.templateBody === undefined && !refetches && !isStaged;
  const request: Request | undefined = redefines
    ? {
        ...constants,
        ...(keepsTemplate
          ? { UsePreviousTemplate: true }
          : { TemplateBody: wanted.templateBody, TemplateURL: wanted.templateUrl }),
        Parameters: parameterList({
          ...(context.ignores("parameters") && hiddenParameters(wanted, live)),
          ...wanted.parameters,
        }),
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
  };
  return { request, settings };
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
