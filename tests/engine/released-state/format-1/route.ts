// As this release's docs/your-own-resource.md has it, but for the module's path. Frozen: if its test fails, mend the package.
import type { CustomResourceOptions, Input, Output } from "@pulumi/pulumi";
import { OrderlyResource, type WaitPreferences } from "pulumi-aws-orderly/provider";

export interface RouteArgs {
  router: Input<string>;
  name?: Input<string>;
  target: Input<string>;
  operationPreferences?: Input<WaitPreferences>;
}

export class Route extends OrderlyResource {
  declare readonly name: Output<string>;
  declare readonly url: Output<string>;

  constructor(name: string, args: RouteArgs, options?: CustomResourceOptions) {
    const definition = {
      type: "acme:Route",
      lifecycle: { module: `${__dirname}/route-lifecycle`, export: "lifecycle" },
      properties: ["name", "url"],
      derivedOutputs: { url: ["router", "name"] },
      claims: ["router", "name"],
    };
    super(definition, name, args, options);
  }
}
