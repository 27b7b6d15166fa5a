// What a preview says that a change does to a group's instances.
import { listed, withoutFullStop } from "../../../provider";
import { isDrained } from "./description";
import { obstacleToRefresh } from "./instance-refresh";
import { planRefresh } from "./instance-refresh-plan";
import { obstacleToSizes, plannedSizes, withFittingSizes } from "./sizes";
import type { GroupChange } from "./types";

export function describe(change: GroupChange): string[] {
  change.inputs = withFittingSizes(change);
  const refresh = planRefresh(change);
  const obstacle = obstacleToSizes(change) ?? (refresh && obstacleToRefresh(change, refresh));
  if (obstacle) return [`be refused as the group stands now. ${withoutFullStop(obstacle)}`];

  const [from, to] = [change.live.DesiredCapacity ?? 0, plannedSizes(change).desiredCapacity];
  const isSqueezed = to < from && !change.plan().fields.includes("desiredCapacity");
  const cause = refresh?.causes.length ? `for ${listed(refresh.causes)}` : "since an earlier one did not finish";
  const what = change.inputs.instanceRefresh?.strategy === "ReplaceRootVolume" ? "root volumes" : "instances";
  return [
    isSqueezed && `shrink desiredCapacity from ${from} to ${to} to fit maxSize`,
    isDrained(change.live) && "get back the sizes that an unfinished delete set to 0",
    refresh && `replace its ${what} in an instance refresh, ${cause}`,
  ].filter((phrase) => typeof phrase === "string");
}
