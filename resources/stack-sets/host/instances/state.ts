import type { Properties, Saved } from "../../../../provider";
import type { Aws, AwsContext } from "../../../../provider/aws";
import { StackSetApi, type LiveSet } from "../operations/api";
import type { Selection } from "../operations/rectangles";
import type { StackInstance } from "../operations/stack-instance";
import type { History } from "./plan";
import { nameOfSet, type Home, type Inputs } from "./schema";

/** The accounts that an `accountsUrl` turned out to name, and a key to which file and filter that was. */
export interface LearntFile {
  key: string;
  selections: Selection[];
}

export interface Notes extends Omit<History, "overrides"> {
  stackSetId?: string;
  /** Targets whose removal a release of format 1 put off. The resource's next change is a replacement, which removes them. */
  pendingRemoval?: Selection[];
  /** Its instances that AWS files under OUs which it does not name. They stay its own if their accounts move away. */
  underOtherOus?: Selection[];
  file?: LearntFile;
  /** AWS has accepted no call for the regions in which the file is not learnt, so it has made nothing there. */
  isFileUnsent?: true;
  /** Operations after which the instances were known to have the saved overrides. */
  verified?: string[];
  /** It was read by `get`, so nothing will repair it. */
  isLookup?: true;
  /** Something is missing, failed or overridden wrongly. */
  needsRepair?: boolean;
}

export type SavedInstances = Saved<Inputs, object, Notes>;
export type InstancesContext = AwsContext<SavedInstances>;

/** What tells `StackSetInstance` from `StackInstances`. */
export interface InstanceClass {
  className: "StackSetInstance" | "StackInstances";
  idOf(inputs: Inputs, home: Home): string;
  /** The inputs whose values `idOf` repeats. */
  idFields: (keyof Inputs)[];
  outputsOf(inputs: Inputs, instances: readonly StackInstance[], context: InstancesContext, set: LiveSet): object;
  /** For `get`, which has only the id to say what is covered. */
  targetsInId(parts: string[], set: LiveSet, instances: readonly StackInstance[]): Partial<Inputs>;
}

export function apiFor({ stackSetName, callAs }: Inputs, aws: Aws): StackSetApi {
  return StackSetApi.of(aws, nameOfSet(stackSetName), callAs);
}

/** Format 1 removed instances in an update, and noted the removals that it had to put off. */
export function migrate(saved: Saved<Properties, Properties, unknown>): SavedInstances {
  const { __pinned, ...inputs } = saved.inputs;
  const { leaving, misfiled, edits, blockedBy, ...notes } = (saved.notes ?? {}) as Properties;
  return { ...saved, inputs, notes: { ...notes, pendingRemoval: leaving, underOtherOus: misfiled } } as SavedInstances;
}
