// Runs in the Pulumi program, and loads no Azure SDK.
import type { CustomResourceOptions, Input, Output } from "@pulumi/pulumi";
import { OrderlyResource, type WaitPreferences } from "pulumi-aws-orderly/provider";
import type { RuleCollection } from "./fields";

export interface RuleCollectionGroupArgs {
  /** The policy's resource id. Changing it replaces the group. */
  firewallPolicyId: Input<string>;
  /** Default: generated from the resource's name. Changing it replaces the group. */
  name?: Input<string>;
  /** From 100 to 65000. Lower numbers are processed first. */
  priority: Input<number>;
  /** The rule collections, as Azure's REST API spells them. */
  ruleCollections: Input<RuleCollection[]>;
  /** The Resource Manager URL of a sovereign cloud. Default: the public cloud's. */
  endpoint?: Input<string>;
  operationPreferences?: Input<WaitPreferences>;
}

/** A rule collection group of an Azure Firewall policy. A change is done when Azure's operation has succeeded. */
export class RuleCollectionGroup extends OrderlyResource {
  declare readonly name: Output<string>;
  declare readonly provisioningState: Output<string>;

  constructor(name: string, args: RuleCollectionGroupArgs, options?: CustomResourceOptions) {
    const definition = {
      type: "azure-firewall:RuleCollectionGroup",
      lifecycle: { module: "azure-firewall-policy/lifecycle", export: "lifecycle" },
      properties: ["name", "provisioningState"],
      claims: ["firewallPolicyId", "name"],
    };
    super(definition, name, args, options);
  }
}
