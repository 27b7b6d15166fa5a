// Takes in something that exists: for the `import` option, for `get`, and when a program swaps another provider's
// class for this one. Nothing here writes to the service.
import { hasUnknown, pick, type Properties } from "../../shared/values";
import { messageOf, withoutFullStop } from "../schedule/cut-short";
import { Call } from "./call";
import { checkInputs } from "./check";
import { changedFields } from "./diff";
import { nameInUrn, typeInUrn } from "./identity";
import { keepIgnored } from "./ignore-changes";
import type { AnyLifecycle, AnySaved } from "./lifecycle";

export async function find(lifecycle: AnyLifecycle, id: string, call: Call, lookup = false): Promise<AnySaved> {
  const saved = await lifecycle.adopt?.(id, call.inputs, { ...(await call.context("read")), lookup });
  if (saved) return saved;
  const place = Object.entries(call.place ?? {}).map(([part, value]) => ` ${part} ${value}`);
  throw new Error(
    `Cannot find "${id}"${place.length ? " in" : ""}${place.join(",")}. Check the id and the connection.`,
  );
}

function differences(lifecycle: AnyLifecycle, { inputs, declaration }: Call, saved: AnySaved): string {
  const wanted = keepIgnored(inputs, saved.inputs, declaration.ignoreChanges);
  const differing = changedFields(lifecycle, saved.inputs, wanted).map((field) => field.replace(/^__/, ""));
  return differing.length === 0
    ? ""
    : ` It differs from the program in ${differing.join(", ")}; the next preview shows the change.`;
}

export function warnOfDifferences(lifecycle: AnyLifecycle, call: Call, saved: AnySaved): void {
  const sentence = differences(lifecycle, call, saved);
  if (sentence) call.row.warn(`Adopted as it is.${sentence}`);
}

/** The call with the inputs that an id gives, where `check` has not been told the id. */
export async function callAbout(lifecycle: AnyLifecycle, id: string, given: Call): Promise<Call> {
  const { inputs, declaration, refusals } = await checkInputs(lifecycle, given, undefined, id);
  if (refusals.length > 0) throw new Error(refusals.join("; "));
  return new Call(lifecycle, declaration, inputs);
}

/** Whether these are the inputs of a resource that an alias leads from, and that another provider made. */
export function isFromOtherProvider(olds: Properties): boolean {
  return !olds.__orderly && Object.keys(olds).length > 0;
}

/** For an engine that asks to replace such a resource, which would have the other provider delete it. */
export const SWAP_WOULD_DELETE =
  "provider: this version of Pulumi replaces a resource whose explicit provider changes, which would delete it. " +
  "Upgrade Pulumi to 3.151 or later. Or deploy the old class with retainOnDelete: true, then this one with import";

/** Reads what another provider's resource holds. A namesake in another account or region is not that. */
export async function findSwapped(lifecycle: AnyLifecycle, id: string, olds: Properties, given: Call) {
  try {
    const call = await callAbout(lifecycle, id, given);
    const saved = await find(lifecycle, id, call);
    const { arn = olds.arn } = saved.outputs as Properties;
    if (olds.arn && arn !== olds.arn) throw new Error(`Its connection leads to ${String(arn)}, which is another one.`);
    return { call, saved };
  } catch (cause) {
    throw new Error(
      `It cannot take over "${id}" from the resource of another type that has its name in state: ` +
        `${withoutFullStop(messageOf(cause))}. Swap the class first, and make other changes afterwards. If ` +
        `the two are unrelated, list "${given.task().name}" in the config orderly:noAwsAlias.`,
      { cause },
    );
  }
}

export async function previewSwap(lifecycle: AnyLifecycle, id: string, olds: Properties, given: Call): Promise<void> {
  const { urn } = given.declaration;
  const unknown = hasUnknown(pick(given.inputs, Object.keys(lifecycle.fields)));
  const found = unknown ? undefined : await findSwapped(lifecycle, id, olds, given);
  const rest = found ? differences(lifecycle, found.call, found.saved) : " Whether it differs is not known yet.";
  given.row.inform(`${typeInUrn(urn).split(":").at(-1)} "${nameInUrn(urn)}" will take over "${id}" as it is.${rest}`);
}
