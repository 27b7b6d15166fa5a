// Refuses at preview a change that could not finish.
import { isBlank, type NamedDiffContext, type SavedOf } from "../../../provider";
import { forbidsDelete } from "./delete";
import { triggersOf } from "./instance-refresh-plan";
import type { Field, GroupTypes, Inputs } from "./types";

export function diff(saved: SavedOf<GroupTypes>, after: Partial<Inputs>, context: NamedDiffContext<GroupTypes>) {
  const { inputs: before, notes } = saved;
  const isChanged = (field: Field) => context.changed.includes(field) && context.isKnown(field);
  if (context.isReplaced) {
    if (!forbidsDelete(before.deletionProtection, after.forceDelete === true)) return {};
    throw new Error(
      `This change replaces the group, but its deletionProtection is "${before.deletionProtection}". Set that to ` +
        `"none" and run pulumi up first.`,
    );
  }
  if (isChanged("vpcZoneIdentifiers") && isBlank(after.vpcZoneIdentifiers)) {
    throw new Error(
      "AWS cannot take a group out of its subnets. Keep vpcZoneIdentifiers, or change name or namePrefix as well " +
        "to replace the group.",
    );
  }
  const rollsBack = after.instanceRefresh?.preferences?.autoRollback;
  if (rollsBack && isChanged("desiredCapacityType") && triggersOf(after).some(isChanged)) {
    throw new Error(
      "AWS cannot roll back a change of desiredCapacityType. Turn autoRollback off for this change, or make the " +
        "two changes one after the other.",
    );
  }
  return { repair: notes?.drained };
}
