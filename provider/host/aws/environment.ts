// The environment as the resource's aws provider sees it, after that provider's `envVarMappings`.
import type { ConnectionSettings } from "./settings";

export const KEY_VARIABLES = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"] as const;
const HONOURED: string[] = [...KEY_VARIABLES, "AWS_PROFILE", "AWS_REGION", "AWS_DEFAULT_REGION"];

/** The value that a mapping gives to a variable. As in Pulumi, a mapping from a variable that is not set does nothing. */
export function mappedVariable({ envVarMappings = {} }: ConnectionSettings, name: string): string | undefined {
  return Object.entries(envVarMappings)
    .map(([source, target]) => (target === name ? process.env[source] : undefined))
    .find((value) => value !== undefined);
}

export function variable(settings: ConnectionSettings, name: string): string | undefined {
  return (mappedVariable(settings, name) ?? process.env[name]) || undefined;
}

export function profileOf(settings: ConnectionSettings): string | undefined {
  return settings.profile ?? (mappedVariable(settings, "AWS_PROFILE") || undefined);
}

/** Mapped variables that the AWS SDK reads only from the environment of the process, which all resources share. */
export function unsupportedMappings({ envVarMappings = {} }: ConnectionSettings): string[] {
  return Object.values(envVarMappings).filter((target) => /^(TF_)?AWS_/.test(target) && !HONOURED.includes(target));
}
