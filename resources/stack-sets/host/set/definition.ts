// A set's definition: how it is read back, compared and sent.
import type { UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import { digest, filterValues, same, withLiveValues } from "../../../../provider";
import { declaredTags, isIgnoredTag, type Tags } from "../../../../provider/aws";
import type { LiveSet } from "../operations/api";
import { MASKED, sameValues, unmasked, valuesOf, type Values } from "../operations/parameters";
import { readTemplate } from "../template/read";
import { fields, tagsOf, type Inputs } from "./fields";
import type { Notes, SetChange } from "./types";

export const CUSTOM_ROLE_PREFIX = "stacksets-exec-custom-";
const DEFAULT_ADMINISTRATION_ROLE = ":role/AWSCloudFormationStackSetAdministrationRole";
const DEFAULT_EXECUTION_ROLE = "AWSCloudFormationStackSetExecutionRole";

/** What AWS made of the definition that was just sent, where the program cannot know. */
export function readBack(inputs: Inputs, live: LiveSet): Notes {
  return {
    template: inputs.templateUrl === undefined ? undefined : digest(live.TemplateBody ?? ""),
    filledIn: filterValues(valuesOf(live.Parameters), (key) => !Object.hasOwn(inputs.parameters ?? {}, key)),
  };
}

export function hasTemplateDrifted({ template }: Notes, live: LiveSet): boolean {
  return template !== undefined && template !== digest(live.TemplateBody ?? "");
}

/** CloudFormation can hand a template back with "?" for each character outside ASCII. */
export function mayHaveLostCharacters(copy: string): boolean {
  return copy.includes("?") && /^[\0-\x7f]*$/.test(copy);
}

/** The inputs with the live values laid over them. Where an omitted input means "leave it", it stays omitted. */
export function withDrift(inputs: Inputs, notes: Notes, live: LiveSet): Inputs {
  return { ...withLiveValues(fields, live, inputs), parameters: parametersWithDrift(inputs, notes, live) };
}

export function parametersWithDrift({ parameters }: Inputs, { filledIn }: Notes, live: LiveSet): Values | undefined {
  const defaults = readTemplate(live.TemplateBody ?? "").parameters;
  const wasSetByOthers = (key: string, value: string) =>
    value !== MASKED && value !== filledIn?.[key] && (defaults ? value !== defaults.get(key) : filledIn !== undefined);
  const actual = filterValues(
    unmasked(valuesOf(live.Parameters), parameters),
    (key, value) => Object.hasOwn(parameters ?? {}, key) || wasSetByOthers(key, value),
  );
  return sameValues(actual, parameters) ? parameters : actual;
}

export function isSame(field: keyof Inputs, a: Inputs, b: Inputs): boolean {
  const row = fields[field] as { same?: (a: unknown, b: unknown) => boolean };
  return (row.same ?? same)(a[field], b[field]);
}

/** What every update must send again, since AWS may reset what is left out. */
export function constantsOf(before: Inputs, wanted: Inputs, live: LiveSet): Partial<UpdateStackSetInput> {
  const constants = {
    Description: wanted.description ?? (live.Description || undefined),
    Capabilities: wanted.capabilities ?? [],
  };
  if (wanted.permissionModel === "SERVICE_MANAGED") {
    const isInherited =
      before.executionRoleName === undefined && live.ExecutionRoleName?.startsWith(CUSTOM_ROLE_PREFIX);
    return {
      ...constants,
      ExecutionRoleName: wanted.executionRoleName ?? (isInherited ? live.ExecutionRoleName : undefined),
    };
  }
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
export function tagsToSend(change: SetChange, wanted: Inputs): Tags | undefined {
  const live = tagsOf(change.live);
  const declared = filterValues(declaredTags(wanted), (key) => !isIgnoredTag(key, wanted.__tagging));
  const dropped = change.plan({ only: ["tags"] }).remove.tags ?? [];
  const tags = { ...filterValues(live, (key) => !dropped.includes(key)), ...declared };
  return sameValues(tags, live) ? undefined : filterValues(tags, (key) => !key.startsWith("aws:"));
}

export function tagList(tags: Tags): { Key: string; Value: string }[] {
  return Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
}
