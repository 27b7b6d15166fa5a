import type { CustomResourceOptions } from "@pulumi/pulumi";
import type { Path } from "../shared/values";
import type { Declaration } from "../shared/protocol";
import type { ResourceDefinition } from "./resource";

/** The part of a declaration that follows from a resource's secrets and options. */
export function declaredBy(
  { derivedOutputs = {} }: ResourceDefinition,
  secrets: Path[],
  options: CustomResourceOptions,
): Omit<Declaration, "urn" | "organization" | "inheritedPreferences"> {
  const secretOutputs = Object.entries(derivedOutputs)
    .filter(([, sources]) => secrets.some(([field]) => sources.includes(String(field))))
    .map(([output]) => output);
  if (secrets.length > 0 || options.additionalSecretOutputs?.length) secretOutputs.push("__state");
  // In a transform, an option that is not set is empty.
  return {
    secrets,
    secretOutputs: secretOutputs.length > 0 ? secretOutputs : undefined,
    timeouts: Object.fromEntries(Object.entries(options.customTimeouts ?? {}).filter(([, timeout]) => timeout)),
    ignoreChanges: options.ignoreChanges?.length ? options.ignoreChanges : undefined,
    replaceOnChanges: options.replaceOnChanges?.length ? options.replaceOnChanges : undefined,
    deleteBeforeReplace: options.deleteBeforeReplace || undefined,
    importId: options.import || undefined,
  };
}
