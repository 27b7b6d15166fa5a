// What AWS will refuse, as far as the template and the inputs around it can tell.
import { listed, UNKNOWN } from "../../../../provider";
import { MASKED } from "../operations/parameters";
import { PATTERN_TIME_MS } from "./allowed-pattern";
import { brokenConstraint } from "./constraints";
import { readTemplate, type Template } from "./read";
import { entriesOf, entryOf, hasKey, textOf, Unquoted, type Value } from "./values";

export interface Problem {
  /** The input to blame, such as "capabilities" or "parameters.Size". */
  field: string;
  reason: string;
  /** False if AWS might accept it all the same, which calls for a warning. */
  isCertain: boolean;
}

/** An input that is not known yet is `undefined`, and what depends on it is not checked. */
export interface TemplateUse {
  templateBody: string;
  parameters?: Readonly<Record<string, string>>;
  capabilities?: readonly string[];
  permissionModel?: string;
  hasCustomExecutionRole?: boolean;
}

/** The types that need a capability, each with the property that gives it a custom name. */
const IAM_TYPES = new Map([
  ["AWS::IAM::AccessKey", undefined],
  ["AWS::IAM::Group", "GroupName"],
  ["AWS::IAM::InstanceProfile", "InstanceProfileName"],
  ["AWS::IAM::ManagedPolicy", "ManagedPolicyName"],
  ["AWS::IAM::Policy", undefined],
  ["AWS::IAM::Role", "RoleName"],
  ["AWS::IAM::User", "UserName"],
  ["AWS::IAM::UserToGroupAddition", undefined],
]);

export function checkTemplate(use: TemplateUse): Problem[] {
  const template = readTemplate(use.templateBody);
  if (template.fault) return [{ field: "templateBody", reason: template.fault, isCertain: true }];
  const doubt = `${template.doubt}. It is sent as it is, and any edit to it rolls out`;
  return [
    ...(template.doubt ? [{ field: "templateBody", reason: doubt, isCertain: false }] : []),
    ...(use.parameters ? checkParameters(template, use.parameters) : []),
    ...checkProcessing(template, use),
    ...(use.capabilities && !use.capabilities.includes(UNKNOWN) ? checkIam(template, use.capabilities) : []),
  ];
}

export function checkOverrides(templateBody: string, overrides: Readonly<Record<string, unknown>>): Problem[] {
  const template = readTemplate(templateBody);
  const field = "parameterOverrides";
  const problems = checkValues(template, field, overrides);
  const strangers = Object.keys(overrides).filter((key) => template.parameters?.has(key) === false);
  if (strangers.length === 0) return problems;
  const reason = `has ${listed(strangers)}, which the set's template lacks. Remove or rename them`;
  return [{ field, reason, isCertain: isPlain(template) }, ...problems];
}

/** Whether AWS is sure to see the template as it was read here. */
function isPlain({ hasTransform, doubt }: Template): boolean {
  return !hasTransform && !doubt;
}

function checkParameters(template: Template, given: Readonly<Record<string, string>>): Problem[] {
  const declared = template.parameters;
  if (!declared) return [];
  const reasons: string[] = [];
  const strangers = Object.keys(given).filter((key) => !declared.has(key));
  if (strangers.length > 0) {
    const known = listed([...declared.keys()], 20) || "none";
    reasons.push(`has ${listed(strangers)}, which the template lacks. Its parameters are: ${known}`);
  }
  const missing = [...declared.keys()].filter((key) => declared.get(key) === undefined && !Object.hasOwn(given, key));
  if (missing.length > 0)
    reasons.push(`lacks ${listed(missing)}, for which the template has no Default. Give each a value`);
  return [
    ...reasons.map((reason) => ({ field: "parameters", reason, isCertain: isPlain(template) })),
    ...checkValues(template, "parameters", given),
    ...checkDefaults(template, given),
  ];
}

function checkValues(template: Template, field: string, values: Readonly<Record<string, unknown>>): Problem[] {
  const declarations = entryOf(template.content, "Parameters");
  const deadline = performance.now() + PATTERN_TIME_MS;
  return Object.entries(values).flatMap(([key, given]) => {
    const value = typeof given === "number" || typeof given === "boolean" ? String(given) : given;
    if (typeof value !== "string" || value === UNKNOWN || value === MASKED || value.includes("{{resolve:")) return [];
    const broken = brokenConstraint(entryOf(declarations, key), value, deadline);
    const reason = `${broken}. Change the value, or what the template allows`;
    return broken ? { field: `${field}.${key}`, reason, isCertain: isPlain(template) } : [];
  });
}

function checkDefaults(template: Template, given: Readonly<Record<string, string>>): Problem[] {
  const deadline = performance.now() + PATTERN_TIME_MS;
  return entriesOf(entryOf(template.content, "Parameters")).flatMap(([key, declaration]) => {
    const fallback = entryOf(declaration, "Default");
    const text = textOf(fallback);
    if (text === undefined || text.includes("{{resolve:") || Object.hasOwn(given, key)) return [];
    const broken = brokenConstraint(declaration, text, deadline);
    const reason = `is not given, and its Default ${broken}. Give a value, or mend the template`;
    const isCertain = isPlain(template) && (!(fallback instanceof Unquoted) || fallback.isExact);
    return broken ? { field: `parameters.${key}`, reason, isCertain } : [];
  });
}

function resourcesOf({ content }: Template): { id: string; type: string; resource: Value }[] {
  return entriesOf(entryOf(content, "Resources")).map(([id, resource]) => ({
    id,
    type: textOf(entryOf(resource, "Type")) ?? "",
    resource,
  }));
}

/** Macros and nested stacks. */
function checkProcessing(template: Template, use: TemplateUse): Problem[] {
  const isServiceManaged = use.permissionModel === "SERVICE_MANAGED";
  const nested = resourcesOf(template).find(({ type }) => type === "AWS::CloudFormation::Stack");
  if (!template.hasTransform && !(nested && isServiceManaged)) return [];
  const what = template.hasTransform ? "a macro (a Transform)" : `a nested stack (${nested?.id})`;
  // A nested stack under a condition may never be made.
  const isCertain = !template.doubt && (template.hasTransform || entryOf(nested?.resource, "Condition") === undefined);

  if (isServiceManaged && !use.hasCustomExecutionRole) {
    const reason =
      `has ${what}, which a SERVICE_MANAGED set can deploy only with a custom execution role. ` +
      "Give executionRoleTemplateBody, or a template that does without it";
    return [{ field: "templateBody", reason, isCertain }];
  }
  const needed = ["CAPABILITY_AUTO_EXPAND", ...(isServiceManaged ? ["CAPABILITY_NAMED_IAM"] : [])];
  const missing = needed.filter((capability) => use.capabilities?.includes(capability) === false);
  if (missing.length === 0 || use.capabilities?.includes(UNKNOWN)) return [];
  const reason = `lacks ${missing.join(" and ")}, which AWS asks for because the template has ${what}. Add it`;
  return [{ field: "capabilities", reason, isCertain }];
}

function checkIam(template: Template, capabilities: readonly string[]): Problem[] {
  if (capabilities.includes("CAPABILITY_NAMED_IAM")) return [];
  const hasIam = capabilities.includes("CAPABILITY_IAM");
  const needs = resourcesOf(template).flatMap(({ id, type, resource }) => {
    if (!IAM_TYPES.has(type)) return [];
    const name = entryOf(entryOf(resource, "Properties"), IAM_TYPES.get(type) ?? "");
    const isNamed = Boolean(name) && entryOf(name, "Ref") !== "AWS::NoValue";
    // Whether AWS looks at conditions before it asks is not documented.
    const isConditional =
      entryOf(resource, "Condition") !== undefined || (hasIam && hasKey(name, (key) => key === "Fn::If"));
    return isNamed || !hasIam ? { id, isNamed, isConditional } : [];
  });
  if (needs.length === 0) return [];
  const named = needs.filter(({ isNamed }) => isNamed);
  const [capability, kind, blamed] =
    named.length > 0
      ? ["CAPABILITY_NAMED_IAM", "IAM resources with custom names", named]
      : ["CAPABILITY_IAM", "IAM resources", needs];
  const ids = listed(blamed.map(({ id }) => id));
  const reason = `lacks ${capability}, which AWS asks for because the template has ${kind}: ${ids}. Add it`;
  return [{ field: "capabilities", reason, isCertain: isPlain(template) && needs.some((need) => !need.isConditional) }];
}
