import type { Api, Change, NamedTypes } from "../../../../provider";
import type { Aws } from "../../../../provider/aws";
import type { DriftedInstance } from "../../args";
import type { LiveSet, StackSetApi } from "../operations/api";
import type { Values } from "../operations/parameters";
import type { StackInstance } from "../operations/stack-instance";
import type { Inputs } from "./fields";

export interface Notes {
  /** A digest of what `templateUrl` held when it was last sent. */
  template?: string;
  /** The values that AWS then gave to the parameters that the program left out. */
  filledIn?: Values;
  /** Instances are behind, a bake is owed, or the template is not the one that `templateUrl` gave. */
  needsRepair?: boolean;
  /** The operations that changed a NoEcho value, and that state knows of. */
  operations?: string[];
  /** The set's own operations whose rollout is known to have run to its end, bakes included. */
  rolledOut?: string[];
  /** By AWS's clock: state knows of every definition that was sent up to then. */
  definedAt?: number;
  /** How long a stack took in the last rollout. */
  stackMs?: number;
}

/** The set, with the instances that its definition has not reached, and those that have drifted. */
export type Live = LiveSet & { behind?: readonly StackInstance[]; drifted?: DriftedInstance[] };

export interface SetTypes extends NamedTypes {
  inputs: Inputs;
  live: Live;
  api: Api<Live> & { set: StackSetApi };
  outputs: { stackSetId?: string; driftedInstances?: unknown };
  notes: Notes;
  session: Aws;
}

export type SetChange = Change<SetTypes>;
