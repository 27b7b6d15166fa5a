// Opens a group's state of format 1.
import { UNRECORDED, type Properties, type Saved, type SavedOf } from "../../../provider";
import { fields } from "./fields";
import type { Field, GroupTypes, Notes } from "./types";

interface Format1Notes extends Notes {
  wroteAt?: number;
  /** The inputs that may or may not have reached AWS. For a list, state has both the old members and the new. */
  unsettled?: Field[];
  /** The values of a write that AWS never answered. */
  unconfirmed?: Properties;
  /** The inputs that a create has yet to send in full. */
  unsent?: Field[];
}

export function migrate(saved: Saved<Properties, Properties, unknown>): SavedOf<GroupTypes> {
  const { unsettled = [], unconfirmed = {}, unsent = [], ...notes } = (saved.notes ?? {}) as Format1Notes;
  const attempts = [
    ...unsettled
      .filter((field) => saved.inputs[field] !== undefined)
      .map((field) => [field, [fields[field].kind === "members" ? UNRECORDED : null]]),
    ...unsent.map((field) => [field, [null]]),
    ...Object.entries(unconfirmed).map(([field, value]) => [field, [value]]),
  ];
  const attempted = attempts.length > 0 ? (Object.fromEntries(attempts) as object) : undefined;
  return { ...saved, notes: { ...notes, attempted } } as unknown as SavedOf<GroupTypes>;
}
