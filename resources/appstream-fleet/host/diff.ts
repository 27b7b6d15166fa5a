import type { NamedDiffContext, SavedOf } from "../../../provider";
import type { Inputs } from "./fields";
import type { FleetTypes } from "./types";
import { refuseIfInUse } from "./users";

export async function diff(saved: SavedOf<FleetTypes>, inputs: Partial<Inputs>, context: NamedDiffContext<FleetTypes>) {
  // An omitted type stands for either of the two that have an image.
  const isRetyped = saved.outputs.fleetType === "ELASTIC" && context.isKnown("fleetType") && !inputs.fleetType;
  const mayRefuse =
    !inputs.disconnectUsers && !inputs.waitForUsers && context.isKnown("disconnectUsers") && context.isKnown("__aws");
  if ((isRetyped || context.isReplaced) && mayRefuse) {
    // The delete would refuse too, but only after a second fleet had been made.
    const change = await context.observe();
    if (change) await refuseIfInUse(change, "Replacing it");
  }
  return { replace: isRetyped ? ["fleetType"] : [], repair: saved.notes?.owesStart };
}
