// Finds the thing that state records, through lagging reads and things that have taken its name.
import { pick, type Properties } from "../../shared/values";
import type { BaseContext } from "../engine/lifecycle";
import { redact } from "../engine/secrets";
import type { Task } from "../schedule/task";
import { Change, type Purpose } from "./change";
import { Remote } from "./remote";
import type { AnyResource, AnyTypes, SavedOf } from "./spec";

export type AnyChange = Change<AnyTypes>;

export function newChange(
  resource: AnyResource,
  purpose: Purpose,
  context: AnyChange["context"],
  inputs: Properties,
  saved?: SavedOf<AnyTypes>,
): AnyChange {
  const name = String((saved?.inputs ?? inputs).name);
  const remote = new Remote(context, name, resource.api(name, inputs, context));
  remote.wroteAt = saved?.notes?.wroteAt;
  return new Change(resource, purpose, context, remote, inputs, saved);
}

/** The context for reading a recorded thing outside its own call, over the connection that `inputs` give. */
export async function contextAt(
  { connection }: AnyResource,
  recorded: Properties,
  inputs: Properties,
  context: BaseContext & Task,
): Promise<AnyChange["context"]> {
  const opened = await connection?.open(
    { ...recorded, ...pick(inputs, connection.fields) },
    undefined,
    context.isPreview ? undefined : context,
  );
  return { ...context, session: opened?.session, redact };
}

/** Whether state holds a create whose result no read has shown, so that it may have made nothing. */
export const isUnconfirmed = ({ outputs }: { outputs: object }) => Object.keys(outputs).length === 0;

export async function isUnfinished(resource: AnyResource, live: object, change: AnyChange): Promise<boolean> {
  return (await resource.ownership?.isUnfinished(live, change)) ?? change.context.nameGenerated;
}

/** The recorded thing, or `undefined` if it is gone. From here on, the remote's reads leave out any namesake. */
export async function findRecorded(resource: AnyResource, change: AnyChange, saved: SavedOf<AnyTypes>) {
  const { remote, context, purpose } = change;
  if (purpose !== "preview" && (saved.notes?.attempted ?? isUnconfirmed(saved))) await remote.outwaitLag();
  const first = await (purpose === "refresh" || purpose === "preview" ? remote.readForRefresh() : remote.read());
  // Taking a thing that is too new to show for deleted would orphan it.
  const live = first ?? (purpose !== "preview" && remote.mayLag() ? await remote.readPastLag(Boolean) : undefined);
  if (!live) return undefined;

  if (isUnconfirmed(saved)) {
    const detailed = await remote.withDetails(live, []);
    if (detailed && (await isUnfinished(resource, detailed, change))) return detailed;
  } else {
    remote.isMeant = (other) => resource.isSame?.(other, saved.outputs) ?? true;
    if (remote.isMeant(live)) return live;
    context.warn(`The ${resource.kind} was deleted, and another has been made under its name. That one is left alone.`);
  }
  return (remote.latest = undefined);
}
