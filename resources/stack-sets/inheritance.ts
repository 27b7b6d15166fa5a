import * as pulumi from "@pulumi/pulumi";
import {
  detached,
  explicitAwsProvider,
  withConnection,
  type ConnectionInputs,
  type Properties,
  type Registration,
} from "../../provider/program";
import type { StackSet } from "./stack-set";

interface Bequest {
  set: StackSet;
  logicalName: string;
  inputs: Properties;
  /** An instance depends on the set through its name alone, since state repeats the set's URN for each input that does. */
  loose?: { callAs: unknown; region: unknown };
}

// On the global object, since a component library may bring its own copy of this package.
const shared = globalThis as Record<symbol, WeakMap<object, Bequest> | undefined>;
const bequests = (shared[Symbol.for("pulumi-aws-orderly:stack-sets")] ??= new WeakMap());

/** Lets instances find a set's inputs from the set, or from any output that names it. */
export function bequeath(set: StackSet, logicalName: string, inputs: Properties): void {
  const bequest = { set, logicalName, inputs };
  for (const handle of [set, set.name, set.id, set.stackSetId, set.arn]) bequests.set(handle, bequest);
}

/** @param homeRegionField The input for the region in which the set itself lives. */
export function inheritFromSet(given: Registration, homeRegionField: string): Registration {
  const { stackSet, ...inputs } = given.inputs;
  const bequest = bequests.get((stackSet ?? inputs.stackSetName) as object);
  if (stackSet !== undefined && (!bequest || inputs.stackSetName !== undefined)) {
    throw new pulumi.InputPropertyError({
      propertyPath: "stackSet",
      reason: "stackSet must be a StackSet of pulumi-aws-orderly. For any other set, give stackSetName in its place.",
    });
  }
  if (!bequest) return withConnection({ ...given, inputs });

  const { __aws, __tagging, __secrets, operationPreferences } = bequest.inputs;
  const inherited = explicitAwsProvider(given.options) ? undefined : ({ __aws, __tagging } as ConnectionInputs);
  const { set } = bequest;
  const { callAs, region } = (bequest.loose ??= { callAs: detached(set.callAs), region: detached(set.region) });
  const ofTheSet = {
    // Unlike the id and the ARN, the name stays known through the preview of an update.
    stackSetName: set.name,
    callAs: inputs.callAs ?? callAs,
    [homeRegionField]: inputs[homeRegionField] ?? region,
    __secrets,
    __set: bequest.logicalName,
  };
  const connected = withConnection({ ...given, inputs: { ...inputs, ...ofTheSet } }, inherited);
  return { ...connected, inheritedPreferences: operationPreferences };
}
