import { ALL_FLIPPED, type Switches } from "./switches";
import type { StackWork } from "./troubles";

/** Seventeen regions that every account has, then those that are opt-in or in other partitions. */
export const REGIONS = `
  us-east-1 us-east-2 us-west-1 us-west-2 ca-central-1 sa-east-1 eu-west-1 eu-west-2 eu-west-3 eu-central-1 eu-north-1
  ap-south-1 ap-northeast-1 ap-northeast-2 ap-northeast-3 ap-southeast-1 ap-southeast-2
  af-south-1 ap-east-1 ap-east-2 ap-south-2 ap-southeast-3 ap-southeast-4 ap-southeast-5 ap-southeast-6 ap-southeast-7
  ca-west-1 eu-central-2 eu-south-1 eu-south-2 il-central-1 me-central-1 me-south-1 mx-central-1
  us-gov-east-1 us-gov-west-1 cn-north-1 cn-northwest-1`
  .trim()
  .split(/\s+/);

const DEFAULT_LIMITS = {
  setsPerAdministrator: 1000,
  stackInstancesPerSet: 100_000,
  /** Once the administrator's other sets have this many unfinished stack instances, a create or set update is refused. */
  stackInstancesUnderOperation: 10_000,
  queuedOperationsPerSet: 10_000,
  runningStacksPerSet: 100,
  // AWS publishes no ceiling for these two.
  accountsPerCall: Infinity,
  regionsPerCall: Infinity,
};

export interface Settings {
  /** How long one stack takes. */
  stackMs: number | ((work: StackWork) => number);
  /** How long an operation runs before its first stack starts. */
  operationMs: number;
  /** How far the eventually consistent lists trail the truth. */
  lagMs: number;
  limits: typeof DEFAULT_LIMITS;
  switches: Switches;
}

export type CloudFormationOptions = Partial<Omit<Settings, "limits">> & { limits?: Partial<Settings["limits"]> };

export const DEFAULT_SETTINGS: Settings = {
  stackMs: 200,
  operationMs: 50,
  lagMs: 0,
  limits: DEFAULT_LIMITS,
  switches: {},
};

/** The other answer to every open question, and lists that lag. */
export const cloudFormationFlipped: CloudFormationOptions = { switches: ALL_FLIPPED, lagMs: 300 };

export function withOptions(settings: Settings, options: CloudFormationOptions): Settings {
  return {
    stackMs: options.stackMs ?? settings.stackMs,
    operationMs: options.operationMs ?? settings.operationMs,
    lagMs: options.lagMs ?? settings.lagMs,
    limits: { ...settings.limits, ...options.limits },
    switches: { ...settings.switches, ...options.switches },
  };
}
