// A set's definition: how it is read back, compared and sent.
import type { AutoDeployment, UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import { isDeepStrictEqual } from "node:util";
import { digest, filterValues } from "../../../../provider";
import { tagChanges, tagsWithDrift, type Tags } from "../../../../provider/aws";
import type { LiveSet } from "../operations/api";
import { MASKED, sameValues, unmasked, valuesOf, type Values } from "../operations/parameters";
import { sameSet } from "../schema";
import { readTemplate, sameTemplate } from "../template/read";
import type { Inputs } from "./schema";

const DEFAULT_ADMINISTRATION_ROLE = ":role/AWSCloudFormationStackSetAdministrationRole";
const DEFAULT_EXECUTION_ROLE = "AWSCloudFormationStackSetExecutionRole";

/** What AWS made of the last definition that was sent, where the program cannot know. */
export interface ReadBack {
  /** A digest of what `templateUrl` held. */
  template?: string;
  /** The values of parameters that the program left out. */
  filledIn?: Values;
}

export const equivalent = {
  templateBody: sameTemplate,
  parameters: sameValues,
  tags: sameValues,
  capabilities: (a: Inputs["capabilities"] = [], b: Inputs["capabilities"] = []) => sameSet(a, b),
  autoDeployment: (a: Inputs["autoDeployment"], b: Inputs["autoDeployment"]) =>
    isDeepStrictEqual(a && autoDeploymentToSdk(a, true), b && autoDeploymentToSdk(b, true)),
};

export function tagsOf({ Tags: tags = [] }: LiveSet): Tags {
  return Object.fromEntries(tags.map(({ Key = "", Value = "" }) => [Key, Value]));
}

export function readBack(inputs: Inputs, live: LiveSet): ReadBack {
  return {
    template: inputs.templateUrl === undefined ? undefined : digest(live.TemplateBody ?? ""),
    filledIn: filterValues(valuesOf(live.Parameters), (key) => !Object.hasOwn(inputs.parameters ?? {}, key)),
  };
}

export function hasTemplateDrifted({ template }: ReadBack, live: LiveSet): boolean {
  return template !== undefined && template !== digest(live.TemplateBody ?? "");
}

/** CloudFormation can hand a template back with "?" for each character outside ASCII. */
function inAscii(template: string): string {
  return template.replace(/[^\0-\x7f]/gu, "?");
}

export function mayHaveLostCharacters(copy: string): boolean {
  return copy.includes("?") && copy === inAscii(copy);
}

/** The inputs with the live values laid over them. Where an omitted input means "leave it", it stays omitted. */
export function withDrift(inputs: Inputs, known: ReadBack, live: LiveSet): Inputs {
  const ifDeclared = <Value>(declared: Value | undefined, actual: Value) =>
    declared === undefined ? undefined : actual;
  const { Enabled, RetainStacksOnAccountRemoval, DependsOn } = live.AutoDeployment ?? {};
  const actual: Inputs = {
    ...inputs,
    ...tagsWithDrift(tagsOf(live), inputs),
    templateBody: ifDeclared(inputs.templateBody, live.TemplateBody),
    parameters: parametersWithDrift(inputs, known, live),
    capabilities: live.Capabilities,
    description: ifDeclared(inputs.description, live.Description),
    permissionModel: live.PermissionModel ?? "SELF_MANAGED",
    administrationRoleArn: ifDeclared(inputs.administrationRoleArn, live.AdministrationRoleARN),
    executionRoleName: ifDeclared(inputs.executionRoleName, live.ExecutionRoleName),
    autoDeployment:
      live.PermissionModel === "SERVICE_MANAGED"
        ? {
            enabled: Enabled,
            retainStacksOnAccountRemoval: RetainStacksOnAccountRemoval,
            dependsOnStackSets: DependsOn,
          }
        : undefined,
    managedExecution:
      inputs.managedExecution?.active === undefined
        ? inputs.managedExecution
        : { active: live.ManagedExecution?.Active ?? false },
  };
  if (sameTemplate(actual.templateBody, inputs.templateBody && inAscii(inputs.templateBody)))
    actual.templateBody = inputs.templateBody;
  const unchanged = Object.keys(equivalent).filter((field) => isSame(field as keyof Inputs, inputs, actual));
  return { ...actual, ...Object.fromEntries(unchanged.map((field) => [field, inputs[field as keyof Inputs]])) };
}

function parametersWithDrift({ parameters = {} }: Inputs, { filledIn }: ReadBack, live: LiveSet): Values {
  const defaults = readTemplate(live.TemplateBody ?? "").parameters;
  const wasSetByOthers = (key: string, value: string) =>
    value !== MASKED && value !== filledIn?.[key] && (defaults ? value !== defaults.get(key) : filledIn !== undefined);
  return filterValues(
    unmasked(valuesOf(live.Parameters), parameters),
    (key, value) => Object.hasOwn(parameters, key) || wasSetByOthers(key, value),
  );
}

export function isSame(field: keyof Inputs, a: Inputs, b: Inputs): boolean {
  const same = (equivalent as Partial<Record<string, (a: unknown, b: unknown) => boolean>>)[field] ?? isDeepStrictEqual;
  return same(a[field], b[field]);
}

/** @param explicit Whether to send an empty list, as an update must to clear one. */
export function autoDeploymentToSdk(given: NonNullable<Inputs["autoDeployment"]>, explicit: boolean): AutoDeployment {
  const { enabled = false, retainStacksOnAccountRemoval = false, dependsOnStackSets = [] } = given;
  return {
    Enabled: enabled,
    RetainStacksOnAccountRemoval: enabled ? retainStacksOnAccountRemoval : undefined,
    DependsOn: explicit || dependsOnStackSets.length > 0 ? dependsOnStackSets.toSorted() : undefined,
  };
}

/** What every update must send again, since AWS may reset what is left out. */
export function constantsOf(before: Inputs, wanted: Inputs, live: LiveSet): Partial<UpdateStackSetInput> {
  const constants = {
    Description: wanted.description ?? (live.Description || undefined),
    Capabilities: wanted.capabilities ?? [],
  };
  if (wanted.permissionModel === "SERVICE_MANAGED") return constants;
  // A role that the program never named is left as it is; one that it has dropped goes back to the default.
  const isKept = (field: "administrationRoleArn" | "executionRoleName") =>
    before[field] === undefined && live.PermissionModel !== "SERVICE_MANAGED";
  const customRole = live.AdministrationRoleARN?.endsWith(DEFAULT_ADMINISTRATION_ROLE)
    ? undefined
    : live.AdministrationRoleARN;
  return {
    ...constants,
    AdministrationRoleARN: wanted.administrationRoleArn ?? (isKept("administrationRoleArn") ? customRole : undefined),
    ExecutionRoleName:
      wanted.executionRoleName ?? (isKept("executionRoleName") ? live.ExecutionRoleName : DEFAULT_EXECUTION_ROLE),
  };
}

export function haveRolesChanged(
  { AdministrationRoleARN: role, ExecutionRoleName: name }: Partial<UpdateStackSetInput>,
  live: LiveSet,
): boolean {
  if (live.PermissionModel === "SERVICE_MANAGED") return false;
  const liveRole = live.AdministrationRoleARN ?? DEFAULT_ADMINISTRATION_ROLE;
  return (
    (role ? role !== liveRole : !liveRole.endsWith(DEFAULT_ADMINISTRATION_ROLE)) || name !== live.ExecutionRoleName
  );
}

/** AWS replaces the whole list, so it holds other people's tags too. `undefined` if none changes. */
export function tagsToSend(before: Inputs, wanted: Inputs, live: LiveSet): Tags | undefined {
  const { set, remove } = tagChanges(tagsOf(live), before, wanted);
  if (Object.keys(set).length + remove.length === 0) return undefined;
  return filterValues({ ...tagsOf(live), ...set }, (key) => !remove.includes(key) && !key.startsWith("aws:"));
}

export function tagList(tags: Tags): { Key: string; Value: string }[] {
  return Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
}
