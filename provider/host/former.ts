// For a replacement the engine checks a resource as if it were new. This is what the run knows better, by URN.
import type { Properties } from "../shared/values";

const inputsInState = new Map<string, Properties>();
/** The dependent of something that is deleted before its replacement goes before it is checked at all. */
const deleted = new Set<string>();

export function noteFormerInputs(urn: string, inputs: Properties): void {
  inputsInState.set(urn, inputs);
}

export function noteDeleted(urn: string): void {
  deleted.add(urn);
}

/** The inputs that the engine had when this run began, if it has shown them. */
export function formerInputs(urn: string): Properties | undefined {
  return inputsInState.get(urn);
}

export function wasInState(urn: string): boolean {
  return inputsInState.has(urn) || deleted.has(urn);
}
