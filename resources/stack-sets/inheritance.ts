import * as pulumi from "@pulumi/pulumi";
import { hash } from "node:crypto";
import {
  detached,
  explicitAwsProvider,
  withConnection,
  type ConnectionInputs,
  type Properties,
  type Registration,
} from "../../provider/program";
import type { StackSet } from "./stack-set";

interface InheritedSettings {
  set: StackSet;
  logicalName: string;
  inputs: Properties;
  /** An instance depends on the set through its name alone, since state repeats the set's URN for each input that does. */
  detached?: { callAs: unknown; region: unknown };
}

// On the global object, since a component library may bring its own copy of this package.
const shared = globalThis as Record<symbol, WeakMap<object, InheritedSettings> | undefined>;
const settingsBySet = (shared[Symbol.for("pulumi-aws-orderly:stack-sets")] ??= new WeakMap());

/** Lets instances find a set's inputs from the set, or from any output that names it. */
export function shareWithInstances(set: StackSet, logicalName: string, inputs: Properties): void {
  const settings = { set, logicalName, inputs };
  for (const handle of [set, set.name, set.id, set.stackSetId, set.arn]) settingsBySet.set(handle, settings);
}

/** @param homeRegionField The input for the region in which the set itself lives. */
export function inheritFromSet(given: Registration, homeRegionField: string): Registration {
  const { stackSet, ...inputs } = given.inputs;
  const settings = settingsBySet.get((stackSet ?? inputs.stackSetName) as object);
  if (stackSet !== undefined && (!settings || inputs.stackSetName !== undefined)) {
    throw new pulumi.InputPropertyError({
      propertyPath: "stackSet",
      reason: "stackSet must be a StackSet of pulumi-aws-orderly. For any other set, give stackSetName in its place.",
    });
  }
  if (!settings) return withConnection({ ...given, inputs });

  const { __aws, __tagging, __secrets, operationPreferences } = settings.inputs;
  const inherited = explicitAwsProvider(given.options) ? undefined : ({ __aws, __tagging } as ConnectionInputs);
  const { set } = settings;
  const { callAs, region } = (settings.detached ??= { callAs: detached(set.callAs), region: detached(set.region) });
  const ofTheSet = {
    // Unlike the id and the ARN, the name stays known through the preview of an update.
    stackSetName: set.name,
    callAs: inputs.callAs ?? callAs,
    [homeRegionField]: inputs[homeRegionField] ?? region,
    memberRoleName: inputs.memberRoleName ?? settings.inputs.memberRoleName,
    __definition: inputs.readOutputs ? digestOfDefinition(settings.inputs) : undefined,
    __secrets,
    __set: settings.logicalName,
  };
  const connected = withConnection({ ...given, inputs: { ...inputs, ...ofTheSet } }, inherited);
  return { ...connected, inheritedPreferences: operationPreferences };
}

/** It is secret if any part is, and then so are the outputs that follow from it. */
function digestOfDefinition({ templateBody, templateUrl, parameters, triggers }: Properties): pulumi.Output<string> {
  return pulumi
    .output([templateBody, templateUrl, parameters, triggers])
    .apply((parts) => hash("sha256", JSON.stringify(parts)));
}
