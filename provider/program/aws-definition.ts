import { withConnection } from "./connection";
import type { ResourceDefinition } from "./resource";

/** The definition of one of this package's AWS resources, from what is particular to it. */
export function awsDefinition(
  className: string,
  own: Omit<ResourceDefinition, "type" | "lifecycle">,
): ResourceDefinition {
  return {
    type: `orderly:${className}`,
    lifecycle: { module: "pulumi-aws-orderly/host", export: className },
    prepare: withConnection,
    ...own,
    claims: ["__aws", "region", ...(own.claims ?? ["name"])],
  };
}
