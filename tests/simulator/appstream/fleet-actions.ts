import { Fleet } from "./fleet";
import { checkUsable } from "./images";
import { lengthIn, page, refuseIf, required } from "./input";
import { type Actions, CONCURRENT, type Region } from "./region";
import { createdSettings, updatedSettings } from "./settings";
import { putTags } from "./tags";

/** An action that changes the existing fleet named by `Name`. */
function change(action: string, apply: (fleet: Fleet, input: any, region: Region) => object | void): Actions {
  return {
    [action](input, region) {
      required(input, "Name");
      const fleet = region.fleet(input.Name);
      const dropsRole = input.AttributesToDelete?.includes("IAM_ROLE_ARN");
      const role = dropsRole ? undefined : (input.IamRoleArn ?? fleet.settings.IamRoleArn);
      return region.write(action, input.Name, role, () => apply(fleet, input, region));
    },
  };
}

const wrongState = ({ settings, state }: Fleet) => `The fleet ${settings.Name} is in ${state} state.`;
const isStarted = ({ state }: Fleet) => state === "STARTING" || state === "RUNNING";

export const fleetActions: Actions = {
  CreateFleet(input, region) {
    const { world, fleets } = region;
    const fleet = new Fleet(world, region.arn(`fleet/${input.Name}`), createdSettings(input, region));
    if (input.Tags) putTags(fleet, input.Tags);
    return region.write("CreateFleet", input.Name, input.IamRoleArn, () => {
      refuseIf(fleets.has(input.Name), "ResourceAlreadyExists", `The fleet ${input.Name} already exists.`);
      refuseIf(fleets.size >= world.options.fleetQuota, "LimitExceeded", "The account's limit of fleets is reached.");
      fleets.set(input.Name, fleet);
      return { Fleet: fleet.view() };
    });
  },

  ...change("UpdateFleet", (fleet, input, region) => {
    refuseIf(fleet.state === "STARTING" || fleet.state === "STOPPING", "OperationNotPermitted", wrongState(fleet));
    fleet.settings = updatedSettings(fleet, input, region);
    return { Fleet: fleet.view() };
  }),

  ...change("StartFleet", (fleet, _input, region) => {
    const { startAcceptedWhenStarted, startWhileStoppingIsConcurrent } = fleet.options;
    if (isStarted(fleet)) return refuseIf(!startAcceptedWhenStarted, "OperationNotPermitted", wrongState(fleet));
    const code = startWhileStoppingIsConcurrent ? "ConcurrentModification" : "OperationNotPermitted";
    refuseIf(fleet.state === "STOPPING", code, wrongState(fleet));
    if (fleet.settings.ImageName) checkUsable(region, fleet.settings.ImageName);
    fleet.start();
  }),

  ...change("StopFleet", (fleet) => {
    const { stopAcceptedWhenStopped, stopAcceptedWhileStarting } = fleet.options;
    if (!isStarted(fleet)) return refuseIf(!stopAcceptedWhenStopped, "OperationNotPermitted", wrongState(fleet));
    refuseIf(fleet.isInUsualStart && !stopAcceptedWhileStarting, "ConcurrentModification", CONCURRENT);
    fleet.stop();
  }),

  ...change("DeleteFleet", (fleet, { Name }, region) => {
    const code = fleet.options.earlyDeleteIsInUse ? "ResourceInUse" : "ConcurrentModification";
    refuseIf(fleet.state !== "STOPPED", code, wrongState(fleet));
    refuseIf(fleet.stacks.size > 0, "ResourceInUse", `The fleet ${Name} is associated with a stack.`);
    fleet.goneAt = Date.now();
    region.fleets.delete(Name);
    region.deleted.push(fleet);
  }),

  DescribeFleets(input, { world, fleets, stale }) {
    const { nameCap, pageSize, unknownNameFailsBatch } = world.options;
    lengthIn("names", input.Names, 0, nameCap);
    const asked = [...new Set<string>(input.Names)];
    const views = (asked.length > 0 ? asked : stale.names(fleets.keys())).flatMap((name) => {
      const view = stale.read(name, () => fleets.get(name)?.view());
      const mustExist = asked.length === 1 || (asked.length > 1 && unknownNameFailsBatch);
      refuseIf(!view && mustExist, "ResourceNotFound", `The fleet ${name} was not found.`);
      return view ?? [];
    });
    const { items, NextToken } = page(input, views, ({ Name }) => Name, pageSize);
    return { Fleets: items, NextToken };
  },
};
