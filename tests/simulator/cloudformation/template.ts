import { invalid, sized, violation } from "./input";
import { readTemplateText } from "./template-text";
import type { World } from "./world";

export interface ParameterDeclaration {
  Type?: string;
  Default?: string;
  NoEcho?: string;
  Description?: string;
  AllowedValues?: string[];
  AllowedPattern?: string;
  MinLength?: string;
  MaxLength?: string;
  MinValue?: string;
  MaxValue?: string;
  ConstraintDescription?: string;
}

export interface Template {
  body: string;
  description?: string;
  parameters: Map<string, ParameterDeclaration>;
  resourceTypes: string[];
  transforms: string[];
  capability?: "CAPABILITY_IAM" | "CAPABILITY_NAMED_IAM";
}

const MAX_BODY_BYTES = 51_200;
const MAX_URL_CONTENT_BYTES = 1024 * 1024;
const IAM_TYPE = /^AWS::IAM::(AccessKey|Group|InstanceProfile|ManagedPolicy|Policy|Role|User|UserToGroupAddition)$/;
const IAM_NAMES = ["RoleName", "UserName", "GroupName", "ManagedPolicyName", "InstanceProfileName"];

/** The template that a request carries or points to, if any. */
export function templateFrom({ TemplateBody, TemplateURL }: any, world: World): Template | undefined {
  if (TemplateBody !== undefined && TemplateURL !== undefined) {
    throw invalid("Exactly one of TemplateBody or TemplateUrl must be specified.");
  }
  if (TemplateBody !== undefined) {
    if (Buffer.byteLength(TemplateBody) <= MAX_BODY_BYTES) return parse(TemplateBody, world);
    throw violation("templateBody", TemplateBody, `have length less than or equal to ${MAX_BODY_BYTES}`);
  }
  if (TemplateURL === undefined) return undefined;
  const body = contentAt(sized("templateURL", TemplateURL, 1, 5120), world);
  if (Buffer.byteLength(body) <= MAX_URL_CONTENT_BYTES) return parse(body, world);
  throw invalid(`Template may not exceed ${MAX_URL_CONTENT_BYTES} bytes in size.`);
}

function contentAt(url: string, { objects, s3 }: World): string {
  try {
    return objects.get(url) ?? s3.read(url);
  } catch (error) {
    throw invalid(`S3 error: ${(error as Error).message}`);
  }
}

function parse(body: string, { settings }: World): Template {
  const content = readTemplateText(body, settings.switches.numbersKeepSpelling);
  const resources: any[] = Object.values(content.Resources ?? {});
  if (resources.length === 0) throw invalid("Template format error: At least one Resources member must be defined.");
  const parameters = new Map<string, ParameterDeclaration>(Object.entries(content.Parameters ?? {}));
  if (parameters.size > 200) throw invalid("Template format error: Parameter count is greater than max allowed 200");

  for (const [key, declared] of parameters) {
    if (declared?.Default === null)
      throw invalid(`Template format error: [/Parameters/${key}/Default] 'null' values are not allowed in templates`);
    if (typeof declared?.Default === "object")
      throw invalid("Template format error: Every Default member must be a string.");
  }

  const iam = resources.filter((resource) => IAM_TYPE.test(resource?.Type));
  const named = iam.some((resource) => IAM_NAMES.some((name) => resource.Properties?.[name]));
  return {
    body,
    description: content.Description,
    parameters,
    resourceTypes: [...new Set(resources.flatMap((resource) => resource?.Type ?? []))],
    transforms: [content.Transform ?? [], macrosIn(content)].flat(),
    capability: named ? "CAPABILITY_NAMED_IAM" : iam.length > 0 ? "CAPABILITY_IAM" : undefined,
  };
}

function macrosIn(node: unknown): string[] {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node).flatMap(([key, value]) =>
    key === "Fn::Transform" ? [value].flat().map((call) => call?.Name) : macrosIn(value),
  );
}

export function isNoEcho(template: Template, key: string): boolean {
  return /^true$/i.test(template.parameters.get(key)?.NoEcho ?? "");
}
