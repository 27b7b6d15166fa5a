import type { DiffContext } from "../../../provider";
import { refreshCauses } from "./refresh-rules";
import { forbidsDelete } from "./remove";
import type { Inputs } from "./schema";
import { isBlank } from "./shapes";
import { isList, type SavedGroup } from "./state";

/** Says at preview what a change will do to the instances, and refuses one that could not finish. */
export function diff({ inputs: before, notes }: SavedGroup, after: Partial<Inputs>, context: DiffContext<Inputs>) {
  const { changed } = context;
  const replacing = ["name", "namePrefix", "region", ...context.forced];
  if (changed.some((field) => replacing.includes(field) && context.isKnown(field))) {
    if (!forbidsDelete(before.deletionProtection, after.forceDelete === true)) return {};
    throw new Error(
      `This change replaces the group, but its deletionProtection is "${before.deletionProtection}". Set that to ` +
        `"none" and run pulumi up first.`,
    );
  }
  if (
    !isBlank(before.vpcZoneIdentifiers) &&
    isBlank(after.vpcZoneIdentifiers) &&
    context.isKnown("vpcZoneIdentifiers")
  ) {
    throw new Error(
      "AWS cannot take a group out of its subnets. Keep vpcZoneIdentifiers, or change name or namePrefix as well " +
        "to replace the group.",
    );
  }
  // State has the members that a failed update was adding, whether or not they reached the group.
  const retried = notes?.owesRefresh ? [] : (notes?.unsettled ?? []).filter(isList);
  const causes = context.forced.length > 0 ? [] : refreshCauses(after, [...changed, ...retried]);
  const changesUnit = changed.includes("desiredCapacityType") && context.isKnown("desiredCapacityType");
  if (causes.length > 0 && changesUnit && after.instanceRefresh?.preferences?.autoRollback) {
    throw new Error(
      "AWS cannot roll back a change of desiredCapacityType. Turn autoRollback off for this change, or make the " +
        "two changes one after the other.",
    );
  }
  if (causes.length > 0) context.warn(`Changing ${causes.join(", ")} replaces its instances in an instance refresh.`);
  else if (notes?.owesRefresh && after.instanceRefresh)
    context.warn("An earlier instance refresh did not finish, so this update replaces its instances.");
  return { repair: notes?.drained };
}
