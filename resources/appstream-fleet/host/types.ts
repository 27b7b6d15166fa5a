import type { Change, NamedTypes } from "../../../provider";
import type { Aws } from "../../../provider/aws";
import type { FleetApi, Live } from "./api";
import type { Inputs } from "./fields";
import type { FleetStatus } from "../args";

export interface Notes {
  /** A run meant to start the fleet and did not see it running. */
  owesStart?: boolean;
  /** The fingerprints of the errors that were already listed when that start was asked for. */
  oldErrors?: readonly string[];
}

export interface FleetTypes extends NamedTypes {
  inputs: Inputs;
  live: Live;
  api: FleetApi;
  outputs: Omit<Partial<Inputs>, keyof FleetStatus> & FleetStatus;
  notes: Notes;
  session: Aws;
}

export type FleetChange = Change<FleetTypes>;
