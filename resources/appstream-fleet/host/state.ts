// How a fleet is recorded in state.
import type { Fleet } from "@aws-sdk/client-appstream";
import type { Saved } from "../../../provider";
import { tagsWithDrift, visibleTags, type AwsContext, type Tags } from "../../../provider/aws";
import type { FleetCapacity, FleetError } from "../args";
import type { Inputs, Settings } from "./schema";
import { driftFrom, liveSettings, same, type Field } from "./settings";
import { isUp } from "./start-watch";

/** On a fleet from just before it is stopped for an update until it runs again. Unlike state, it survives `kill -9`. */
export const RESTART_TAG = "pulumi-aws-orderly:restart";

export interface Outputs extends Settings {
  arn: string;
  computeCapacity: FleetCapacity;
  createdTime: string;
  fleetErrors: FleetError[];
  state: string;
  tagsAll: Tags;
}

export interface Notes {
  /** A run meant to start the fleet and did not see it running. */
  owesStart?: boolean;
  /** The fingerprints of the errors that were already listed when that start was asked for. */
  leftovers?: readonly string[];
  /** When a create went unanswered. Only the ownership tag can tell whether it made the fleet. */
  unansweredAt?: number;
  /** The settings of an update that went unanswered. The fleet may have those values, or the ones in state. */
  inDoubt?: readonly Field[];
  /** The security groups of that update. */
  sentGroups?: string[];
}

export type SavedFleet = Saved<Inputs, Outputs, Notes>;
export type FleetContext = AwsContext<SavedFleet>;

/** A fleet as AWS has it. */
export interface Live {
  fleet: Fleet;
  tags: Tags;
}

/** `check` has filled the name in by the time anything calls AWS. */
export const nameOf = ({ name }: Inputs) => name as string;

export function record(inputs: Inputs, { fleet, tags }: Live, context: FleetContext, notes?: Notes): SavedFleet {
  const settings = liveSettings(fleet);
  const { Available = 0, InUse = 0, Running = 0 } = fleet.ComputeCapacityStatus ?? {};
  const { [RESTART_TAG]: restart, ...tagsAll } = visibleTags(tags, inputs);
  const outputs: Outputs = {
    ...settings,
    arn: fleet.Arn ?? "",
    computeCapacity: { ...settings.computeCapacity, available: Available, inUse: InUse, running: Running },
    createdTime: fleet.CreatedTime?.toISOString() ?? "",
    fleetErrors: (fleet.FleetErrors ?? []).map(({ ErrorCode = "", ErrorMessage = "" }) => ({
      errorCode: ErrorCode,
      errorMessage: context.redact(ErrorMessage),
    })),
    state: fleet.State ?? "",
    tagsAll,
  };
  return { id: nameOf(inputs), inputs, outputs, notes };
}

/** The record of a fleet that may or may not have been made. Of its outputs, a diff needs the type. */
export function unconfirmed(inputs: Inputs, notes: Notes): SavedFleet {
  const outputs = { fleetType: inputs.fleetType ?? "ON_DEMAND" } as Outputs;
  return { id: nameOf(inputs), inputs, outputs, notes: { ...notes, unansweredAt: Date.now() } };
}

/** The declared inputs, each with its live value. */
export function withDrift(inputs: Inputs, { fleet, tags }: Live): Inputs {
  return {
    ...inputs,
    ...driftFrom(inputs, liveSettings(fleet)),
    ...tagsWithDrift(tags, inputs),
    desiredState: inputs.desiredState && (isUp(fleet) ? "RUNNING" : "STOPPED"),
  };
}

/** The inputs in state, with unconfirmed security groups that did arrive. Only declared ones are ever removed. */
export function withConfirmed({ inputs, notes }: SavedFleet, { VpcConfig }: Fleet): Inputs {
  const securityGroupIds = notes?.sentGroups;
  if (!inputs.vpcConfig || !securityGroupIds || !same(securityGroupIds, VpcConfig?.SecurityGroupIds)) return inputs;
  return { ...inputs, vpcConfig: { ...inputs.vpcConfig, securityGroupIds } };
}

/** Whether this is another fleet, made under the same name after the recorded one was deleted. */
export function isNamesake({ CreatedTime }: Fleet, { outputs }: SavedFleet): boolean {
  return Math.abs(Number(CreatedTime) - Date.parse(outputs.createdTime)) >= 1_000;
}
