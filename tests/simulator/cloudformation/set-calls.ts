import { isDeepStrictEqual } from "node:util";
import { AwsError } from "../service";
import { definitionFrom } from "./definition";
import { invalid, list, matching, required, token } from "./input";
import { requireStackInstances } from "./instance-calls";
import { preferencesFrom } from "./preferences";
import { operationNamed } from "./read-calls";
import { setNotFound } from "./registry";
import { selectionFrom, targetsOf } from "./selection";
import { StackSet } from "./stack-set";
import { outdateAll } from "./stack-instance-changes";
import { limitExceeded, requireIdle, submit } from "./submission";
import type { Request } from "./world";

export function CreateStackSet({ input, world, account, region, delegated }: Request): object {
  const home = { account, region };
  const { switches, limits } = world.settings;
  const name = matching("stackSetName", required("stackSetName", input.StackSetName), /^[a-zA-Z][-a-zA-Z0-9]{0,127}$/);
  const requestToken = token("clientRequestToken", input.ClientRequestToken);
  const definition = definitionFrom(input, world, home);
  if (delegated && !definition.serviceManaged) {
    throw invalid("A delegated administrator can only use the SERVICE_MANAGED permission model");
  }

  const existing = world.sets.find(home, name);
  if (existing) {
    const replayed = requestToken !== undefined && requestToken === existing.clientRequestToken;
    if (replayed && !existing.modified) return { StackSetId: existing.id };
    throw replayed && !switches.modifiedReplayIsNameTaken
      ? new AwsError("CreatedButModifiedException", `StackSet ${name} exists, but has been changed`, 409)
      : new AwsError("NameAlreadyExistsException", `StackSet ${name} already exists`, 409);
  }
  if (world.sets.of(home).filter((set) => !set.deleted).length >= limits.setsPerAdministrator) {
    throw limitExceeded(`${limits.setsPerAdministrator} stack sets`);
  }
  const set = new StackSet(world, home, name, definition, requestToken);
  world.sets.add(set);
  return { StackSetId: set.id };
}

export function UpdateStackSet(request: Request): object {
  const { input, world } = request;
  return submit(request, (set) => {
    const definition = definitionFrom(input, world, set.home, set.definition);
    const redefines = Boolean(input.TemplateBody ?? input.TemplateURL ?? list(input.Parameters)?.length);
    const toggles = definition.managedExecution !== set.definition.managedExecution;
    if (toggles && redefines) {
      throw invalidOperation("ManagedExecution cannot be modified together with the template or parameters");
    }
    if (definition.serviceManaged !== set.definition.serviceManaged && set.stackInstances.size > 0) {
      throw invalid("PermissionModel cannot be changed while the StackSet has stack instances");
    }
    const targeted = input.Accounts || input.DeploymentTargets || input.Regions;
    if (targeted && input.AutoDeployment) {
      throw invalid("AutoDeployment cannot be specified together with DeploymentTargets or Regions");
    }
    const selection = targeted ? selectionFrom(input, set, "update") : undefined;
    if (selection) requireStackInstances(selection, set);
    const regions = selection?.regions ?? set.regions();
    const onlyToggles =
      toggles && isDeepStrictEqual({ ...definition, managedExecution: !definition.managedExecution }, set.definition);
    const deploys = !onlyToggles || world.settings.switches.managedExecutionToggleDeploys;
    return {
      action: "UPDATE",
      wholeSet: true,
      needsIdleSet: toggles,
      definition,
      preferences: preferencesFrom(input.OperationPreferences, regions, world.settings.switches),
      targets: () =>
        (selection ? targetsOf(selection, set, "update") : set.stackInstances.rows()).filter(
          (target) => deploys && set.stackInstance(target)?.status !== "INOPERABLE",
        ),
      onStart: redefines && selection ? outdateAll : undefined,
    };
  });
}

export function DeleteStackSet(request: Request): object {
  const set = request.world.sets.named(request);
  if (!set || set.deleted) {
    if (request.world.settings.switches.deletingMissingSetIs404) throw setNotFound(request);
    return {};
  }
  requireIdle(set);
  if (set.stackInstances.size > 0) throw new AwsError("StackSetNotEmptyException", "StackSet is not empty", 409);
  set.deleted = true;
  return {};
}

export function DetectStackSetDrift(request: Request): object {
  const { input, world } = request;
  return submit(request, (set) => ({
    action: "DETECT_DRIFT",
    wholeSet: true,
    needsIdleSet: !world.settings.switches.driftDetectionQueues,
    preferences: preferencesFrom(input.OperationPreferences, set.regions(), world.settings.switches),
    targets: () => set.stackInstances.rows().filter((stackInstance) => stackInstance.deployed),
    onStart: (operation) => (set.lastDriftDetection = operation),
  }));
}

export function StopStackSetOperation(request: Request): object {
  const operation = operationNamed(request);
  const { switches } = request.world.settings;
  if (switches.stoppingFinishedSucceeds && !["RUNNING", "QUEUED"].includes(operation.status)) return {};
  const stoppable = switches.stoppingQueuedIsRefused ? ["RUNNING"] : ["RUNNING", "QUEUED"];
  if (!stoppable.includes(operation.status)) {
    throw invalidOperation(`Operation ${operation.id} is ${operation.status} and cannot be stopped`);
  }
  operation.stop();
  return {};
}

function invalidOperation(message: string): AwsError {
  return new AwsError("InvalidOperationException", message);
}
