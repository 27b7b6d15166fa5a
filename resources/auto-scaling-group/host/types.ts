import type { AutoScalingGroup, LifecycleHook } from "@aws-sdk/client-auto-scaling";
import type { Change, Changes, NamedTypes, RemoteOf } from "../../../provider";
import type { Aws, AwsInputs } from "../../../provider/aws";
import type { AutoScalingGroupArgs } from "../args";
import type { GroupApi } from "./api";

/** A resource that is given for one of these reaches the provider as its id, which is its name. */
type ByName = { launchConfiguration?: string; placementGroup?: string };

export type Inputs = Omit<AwsInputs<AutoScalingGroupArgs>, keyof ByName> & ByName;
export type Field = keyof Inputs;
export type Value<Name extends Field> = NonNullable<Inputs[Name]>;

/** A group as AWS describes it. Its hooks take a call of their own, so they are read only where some are declared. */
export type Group = AutoScalingGroup & { Hooks?: LifecycleHook[] };

/** The work that one run leaves to the next. */
export interface Notes {
  /** The verb whose wait for capacity has yet to succeed. */
  owesCapacity?: "create" | "update";
  /** The program has asked for less since, so that wait is only for the sizes that it declares. */
  backsDown?: boolean;
  /** The group has a change that its instances lack. */
  owesRefresh?: boolean;
  /** The instance refresh that this resource started and has not seen end. */
  refreshId?: string;
  /** A Pulumi refresh found that a delete had begun, and was given up. */
  drained?: boolean;
}

export interface GroupTypes extends NamedTypes {
  inputs: Inputs;
  live: Group;
  api: GroupApi;
  outputs: Record<string, unknown> & { arn?: string };
  notes: Notes;
  session: Aws;
}

export type GroupChange = Change<GroupTypes>;
export type GroupChanges = Changes<Inputs>;
export type GroupRemote = RemoteOf<GroupTypes>;
