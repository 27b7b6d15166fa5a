import { omit } from "es-toolkit/object/omit";
import type { Tags } from "../../../provider/aws";
import type { FleetChange } from "./types";

/** Removes first, to make room. */
export async function changeTags({ remote, live }: FleetChange, put: Tags = {}, remove: string[] = []): Promise<void> {
  if (remove.length > 0) await remote.write(() => remote.api.untag(live, remove));
  if (Object.keys(put).length > 0) await remote.write(() => remote.api.tag(live, put));
  remote.amend({ tags: { ...omit(live.tags ?? {}, remove), ...put } });
}
