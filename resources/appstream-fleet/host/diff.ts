import { listed, type BaseContext, type DiffContext } from "../../../provider";
import { connect } from "../../../provider/aws";
import { FleetApi } from "./api";
import type { Inputs, Settings } from "./schema";
import { isOtherType, needsStop, newlyEmptied, planChange, SETTINGS, type Field } from "./settings";
import { isNamesake, nameOf, type SavedFleet } from "./state";
import { refuseIfInUse } from "./users";

const IMAGES: readonly Field[] = ["imageName", "imageArn"];

/** Says at preview what a change will do to the people who use the fleet. */
export async function diff(saved: SavedFleet, inputs: Partial<Inputs>, context: DiffContext<Inputs>) {
  const changedTo = (field: keyof Inputs) => context.changed.includes(field) && context.isKnown(field);
  const retyped = changedTo("fleetType") && isOtherType(inputs, saved.outputs);
  const hidden = hiddenChanges(saved, inputs, context);

  const replacing = ["name", "region", ...context.forced] as (keyof Inputs)[];
  if (retyped || replacing.some(changedTo)) {
    const mayRefuse = !inputs.disconnectUsers && context.isKnown("disconnectUsers") && context.isKnown("__aws");
    if (mayRefuse) await refuseToReplaceInUse(saved, inputs);
  } else if (!saved.notes?.unansweredAt) {
    warnOfStop(saved, inputs, { ...context, changed: [...context.changed, ...hidden] });
  }
  return { replace: retyped ? ["fleetType"] : [], repair: hidden.length > 0 || saved.notes?.owesStart };
}

/** The settings that the fleet may need although the program and state agree on them. */
export function hiddenChanges(saved: SavedFleet, inputs: Settings, context: BaseContext): Field[] {
  const emptied = newlyEmptied(saved.outputs, saved.inputs, inputs);
  const { inDoubt = [] } = saved.notes ?? {};
  // The program may go back to an image under the other of its two inputs.
  const images = inDoubt.some((field) => IMAGES.includes(field)) ? IMAGES : [];
  // An ignored part of vpcConfig keeps its live value, and says nothing of the other part.
  const isIgnored = (field: Field) => context.ignores(field) && !(field === "vpcConfig" && inputs.vpcConfig);
  return [...inDoubt, ...images, ...emptied].filter((field) => !isIgnored(field));
}

/** The delete would refuse too, but only after a second fleet had been made. */
async function refuseToReplaceInUse(saved: SavedFleet, { __aws = {} }: Partial<Inputs>): Promise<void> {
  const api = new FleetApi(await connect(__aws, saved.inputs.region ?? ""), nameOf(saved.inputs));
  const fleet = await api.read();
  if (fleet && !isNamesake(fleet, saved)) await refuseIfInUse(api, fleet, "Replacing it");
}

function warnOfStop(
  { inputs: before, outputs }: SavedFleet,
  inputs: Partial<Inputs>,
  context: DiffContext<Inputs>,
): void {
  const users = inputs.disconnectUsers
    ? "That ends every user's session."
    : "That is refused while users have sessions, unless disconnectUsers is true.";
  // An ignored desiredState says nothing of whether the fleet runs.
  const isStopped = ({ desiredState }: Partial<Inputs>) =>
    desiredState === "STOPPED" && !context.ignores("desiredState");
  if (isStopped(inputs)) {
    if (context.changed.includes("desiredState")) context.warn(`The fleet will be stopped if it is running. ${users}`);
    return;
  }
  const { needStop } = planChange(outputs, before, inputs, context.changed);
  const causes = SETTINGS.filter((field) =>
    context.isKnown(field) ? needStop.includes(field) : field !== "fleetType" && needsStop(field, outputs),
  );
  if (causes.length > 0 && !isStopped(before)) {
    context.warn(
      `Changing ${listed(causes)} needs a restart: a running fleet is stopped, updated and started. ${users}`,
    );
  }
}
