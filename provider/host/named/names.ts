// Generated names. A rerun after a killed create must get the same one, and a replacement must get another.
import type { Properties } from "../../shared/values";
import { digest } from "../engine/identity";
import type { BaseContext } from "../engine/lifecycle";
import { messageOf, Stopped } from "../schedule/cut-short";
import type { AnyResource, AnyTypes, OwnThing, SessionContext } from "./spec";

/** More than a resource's old halves and retained things can use up. */
const MOST_NAMES = 100;

/** The names that a resource may be given, in order. No input goes into the suffix, so an edit leaves them alone. */
export function candidateNames(resource: AnyResource, inputs: Properties, { name, creator }: BaseContext): string[] {
  return Array.from({ length: MOST_NAMES }, (_, index) =>
    resource.generateName(name, digest([creator, index], 10), inputs),
  );
}

/** The first candidate that is neither being replaced nor held by something that an earlier create finished. */
export async function chooseName(
  resource: AnyResource,
  inputs: Properties,
  context: SessionContext<AnyTypes>,
  replacedName: unknown,
): Promise<string | undefined> {
  const candidates = candidateNames(resource, inputs, context).filter((name) => name !== replacedName);
  const [first = ""] = candidates;
  // The create warns of a search that fails, and refuses a name that turns out to be taken.
  const own = await findOwn(resource, { ...inputs, name: first }, { ...context, warn: () => {} }, (name) =>
    candidates.includes(name),
  );
  return candidates.find((name) => own.every((thing) => thing.name !== name || thing.isUnfinished));
}

/** What this resource has made. A policy may allow no search, which must not keep anyone from deploying. */
export async function findOwn(
  resource: AnyResource,
  inputs: Properties,
  context: SessionContext<AnyTypes>,
  isWanted: (name: string) => boolean,
): Promise<OwnThing[]> {
  const api = resource.api(String(inputs.name), inputs, context);
  try {
    return (await resource.ownership?.findOwn(api, context, isWanted, candidateNames(resource, inputs, context))) ?? [];
  } catch (error) {
    if (error instanceof Stopped) throw error;
    context.warn(`Could not look for a ${resource.kind} that a killed run may have left: ${messageOf(error)}`);
    return [];
  }
}
