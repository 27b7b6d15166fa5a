import type { Simulator } from "../../simulator";
import type { Contender, Verb } from "./tool";

/** The simulated service's durations, in seconds. */
export const SECONDS = { stack: 10, operation: 2, launch: 60, fleetErrors: 10 };

export interface Measurement {
  /** From the start of the command to its exit. */
  seconds: number;
  /** The part of that before the first write. */
  startupSeconds: number;
  /** For a run that must fail: from when the service first showed the cause to the exit. */
  secondsAfterCause?: number;
  operations: number;
  conflicts: number;
  throttled: number;
  /** Throttled calls count; calls to STS count in neither. */
  reads: number;
  calls: number;
  callsByAction: Record<string, number>;
  /** Why the run does not count as a success, if it does not. */
  problem?: string;
  /** Where this is the median of several runs: the time of each, shortest first. */
  allSeconds?: number[];
}

export interface Floor {
  text: string;
  /** What the floor is about, and so what the chart shows. */
  metric: "seconds" | "reads";
  judge(ours: Measurement, peer: Measurement, leastSeconds: number): { met: boolean; achieved: string };
}

export interface Phase {
  verb: Verb;
  /** The least time that the service could take. */
  leastSeconds: number;
  /** When to give up on a run. Half an hour unless given. */
  patienceSeconds?: number;
  /** Whether the service holds what the program declares; or, for a run that must fail, what it has to report. */
  outcome: ((simulator: Simulator) => boolean) | { error: string; secondsAfter: number; action: string };
  /** A stack's time, where it is not the usual one. With 0, the phase only prepares the next, and is not reported. */
  stackSeconds?: number;
  floor: Floor;
}

export interface Scenario {
  name: string;
  title: string;
  arrange?(simulator: Simulator, timeScale: number): void;
  phases: Phase[];
  ours: Contender;
  /** Floors are judged against the first. */
  peers: Contender[];
  /** The first peer backs off at random for minutes, so one run of it says little. */
  peerIsErratic?: boolean;
}
