// Lets a class take the place of another provider's, so that the engine updates the resource and deletes nothing.
import * as pulumi from "@pulumi/pulumi";

/** The resource's aliases, with one to the former type for its present name and for each former one. */
export function withFormerType(type: string | undefined, name: string, { aliases = [] }: pulumi.ResourceOptions) {
  if (!type || new pulumi.Config("orderly").getObject<string[]>("noAwsAlias")?.includes(name)) return aliases;
  const retyped = aliases.map((alias) =>
    pulumi.output(alias).apply((given) => (typeof given === "string" ? given : { ...given, type: given.type ?? type })),
  );
  return [...aliases, { type }, ...retyped];
}
