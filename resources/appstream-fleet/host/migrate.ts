// Opens a fleet's state of format 1.
import { UNRECORDED, type Properties, type Saved, type SavedOf } from "../../../provider";
import type { FleetTypes } from "./types";

interface Format1Notes {
  owesStart?: boolean;
  leftovers?: string[];
  /** When a create went unanswered. */
  unansweredAt?: number;
  /** The settings of an update that went unanswered. Of their values, only the security groups were kept. */
  inDoubt?: string[];
  sentGroups?: string[];
}

export function migrate(saved: Saved<Properties, Properties, unknown>): SavedOf<FleetTypes> {
  const { inputs, outputs, ...rest } = saved as unknown as SavedOf<FleetTypes>;
  const { owesStart, leftovers, unansweredAt, inDoubt = [], sentGroups } = (saved.notes ?? {}) as Format1Notes;
  const attempts = (name: string) =>
    name === "vpcConfig" && sentGroups ? [UNRECORDED, { securityGroupIds: sentGroups }] : [UNRECORDED];
  const attempted = inDoubt.length > 0 ? Object.fromEntries(inDoubt.map((name) => [name, attempts(name)])) : undefined;
  const notes = { owesStart, oldErrors: leftovers, attempted, wroteAt: unansweredAt };
  return { ...rest, inputs, outputs: unansweredAt ? {} : outputs, notes };
}
