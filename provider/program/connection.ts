import * as pulumi from "@pulumi/pulumi";
import { isPlainObject, UNKNOWN, type Properties } from "../shared/values";
import { envVarMappingsOf } from "./env-var-mappings";
import { partlySecret, peekOutput, peekParts, type PartlySecret, type Peeked } from "./peek";
import type { Registration } from "./resource";
import { KEYS } from "./routing";
import { isConfigSecret, packageOf } from "./sdk";

const PROXIES = ["httpProxy", "httpsProxy"];
const TEXT = ["region", "profile", "stsRegion", "noProxy", ...PROXIES];
const STRUCTURED = [
  "assumeRole",
  "assumeRoles",
  "allowedAccountIds",
  "forbiddenAccountIds",
  "endpoints",
  "useFipsEndpoint",
  "useDualstackEndpoint",
];
const TAGGING = ["defaultTags", "ignoreTags"];
/** Ignoring one of these could mean calling as someone else, or by a route that the user ruled out. */
const UNSUPPORTED = [
  "assumeRoleWithWebIdentity",
  "sharedConfigFiles",
  "sharedCredentialsFiles",
  "ec2MetadataServiceEndpoint",
  "customCaBundle",
  "insecure",
];

type Settings = Map<string, Peeked>;

/** The hidden inputs that tell the provider process how to reach AWS and how to tag. */
export interface ConnectionInputs {
  __aws: pulumi.Output<unknown>;
  __tagging: pulumi.Output<unknown>;
}

export function explicitAwsProvider({ provider }: pulumi.CustomResourceOptions): pulumi.ProviderResource | undefined {
  return provider && packageOf(provider) === "aws" ? provider : undefined;
}

/** Lays the `aws` input over `inherited`, or else over the resource's provider or the stack's config. */
export function withConnection({ inputs, options }: Registration, inherited?: ConnectionInputs): Registration {
  const provider = inherited
    ? undefined
    : (explicitAwsProvider(options) ?? options.parent?.getProvider("aws:index:any"));
  const base = inherited ?? baseConnection(provider);
  // The provider comes off the options, and with it the order that keeps its role until the resource is deleted.
  const dependsOn = provider
    ? pulumi.mergeOptions({ dependsOn: options.dependsOn }, { dependsOn: provider }).dependsOn
    : options.dependsOn;
  const ignoreChanges = options.ignoreChanges?.flatMap((path) =>
    /^aws($|[.[])/.test(path) ? [path, `__${path}`] : path,
  );
  return {
    inputs: { ...inputs, ...base, ...(inputs.aws !== undefined && { __aws: overlay(base.__aws, inputs.aws) }) },
    options: { ...options, dependsOn, ignoreChanges },
  };
}

function overlay(base: pulumi.Output<unknown>, aws: unknown): pulumi.Output<unknown> {
  const overlaid = Promise.all([peekParts(base), peekParts(aws)]).then(([under, over]) => {
    if (!isPlainObject(over.value) || !isPlainObject(under.value)) return over.value ? over : under;
    const given = Object.fromEntries(
      Object.entries(over.value).filter(([, value]) => value !== undefined && value !== null),
    );
    // A profile takes the place of keys, and one endpoint that of several.
    const displaced = {
      ...(given.profile ? { keys: undefined } : {}),
      ...(given.endpoint ? { endpoints: undefined } : {}),
    };
    const secretKeys = [...under.secretKeys.filter((key) => !(key in given)), ...over.secretKeys];
    return { value: { ...under.value, ...displaced, ...given }, secretKeys };
  });
  return partlySecret(overlaid);
}

/** By provider, or else by the text of the config, which a program can change as it runs. */
const connections = new WeakMap<object, { config?: string; inputs: ConnectionInputs }>();

function baseConnection(provider: pulumi.ProviderResource | undefined): ConnectionInputs {
  const source = provider ?? pulumi.runtime.getStackResource() ?? {};
  const config = provider ? undefined : JSON.stringify(pulumi.runtime.allConfig());
  const known = connections.get(source);
  if (known && known.config === config) return known.inputs;
  const settings = readSettings(provider);
  const inputs = {
    __aws: partlySecret(settings.then((found) => toConnection(found, provider ? "provider" : "config"))),
    __tagging: partlySecret(settings.then((found) => select(found, TAGGING))),
  };
  connections.set(source, { config, inputs });
  return inputs;
}

async function readSettings(provider: pulumi.ProviderResource | undefined): Promise<Settings> {
  const config = new pulumi.Config("aws");
  const settings: Settings = new Map();
  for (const name of [...TEXT, ...STRUCTURED, ...TAGGING, ...KEYS, ...UNSUPPORTED]) {
    const output = (provider as unknown as Properties | undefined)?.[name];
    const { value, secret } = pulumi.Output.isInstance(output)
      ? await peekOutput(output)
      : { value: provider ? undefined : config.get(name), secret: isConfigSecret(`aws:${name}`) };
    if (value === undefined || value === null || value === false || value === "" || value === "false" || value === "[]")
      continue;
    const isJson = typeof value === "string" && value !== UNKNOWN && [...STRUCTURED, ...TAGGING].includes(name);
    const hasPassword = PROXIES.includes(name) && typeof value === "string" && value.includes("@");
    settings.set(name, { value: isJson ? parseSetting(name, value) : value, secret: secret || hasPassword });
  }
  const mappings = provider ? await envVarMappingsOf(provider) : {};
  if (mappings === "unseen") settings.set("providerUnseen", { value: true, secret: false });
  else if (Object.keys(mappings).length > 0) settings.set("envVarMappings", { value: mappings, secret: false });
  return settings;
}

function parseSetting(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new pulumi.RunError(`aws:${name} is not valid JSON. Set its parts with "pulumi config set --path".`);
  }
}

function select(settings: Settings, names: string[]): PartlySecret & { value: Properties } {
  const chosen = [...settings].filter(([name]) => names.includes(name));
  return {
    value: Object.fromEntries(chosen.map(([name, { value }]) => [name, value])),
    secretKeys: chosen.filter(([, { secret }]) => secret).map(([name]) => name),
  };
}

function toConnection(settings: Settings, source: "provider" | "config"): PartlySecret {
  const { value, secretKeys } = select(settings, [...TEXT, ...STRUCTURED, "envVarMappings", "providerUnseen"]);
  const { assumeRole, ...connection } = value;
  if (assumeRole) connection.assumeRoles ??= [assumeRole];
  // Only where the keys are is recorded, never the keys.
  if (KEYS.some((name) => settings.has(name))) connection.keys = source;
  const unsupported = UNSUPPORTED.filter((name) => settings.has(name));
  if (unsupported.length > 0) connection.unsupported = unsupported;
  return { value: connection, secretKeys: secretKeys.map((key) => (key === "assumeRole" ? "assumeRoles" : key)) };
}
