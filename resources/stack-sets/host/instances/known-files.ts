// What the run's resources have learnt of their account files, for those that must leave each other's instances alone.
// A file can change between two readings, so one resource's reading never stands for another's.
import { remember, type BaseContext } from "../../../../provider";
import type { Selection } from "../operations/rectangles";
import { nameOfSet } from "./schema";
import type { LearntFile } from "./state";

/** By set, file and resource name, and then by URN: a claim has only a name, which resources may share. */
const readings = new Map<string, Map<string, Selection[]>>();

const keyOf = (stackSetName: string, file: string, name: string) => `${nameOfSet(stackSetName)} ${file} ${name}`;

export function noteFile({ name, urn }: BaseContext, stackSetName: string, { key, selections }: LearntFile): void {
  remember(readings, keyOf(stackSetName, key, name), () => new Map<string, Selection[]>()).set(urn, selections);
}

export function fileAsKnownTo(name: string, stackSetName: string, key: string): Selection[] {
  return [...(readings.get(keyOf(stackSetName, key, name))?.values() ?? [])].flat();
}
