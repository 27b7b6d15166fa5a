import { AwsError } from "../service";
import { refuseDuringRefresh } from "./attachments";
import { check, inRange, oneOf, page } from "./input";
import { overridesOf } from "./launch-source";
import type { Actions } from "./region";
import { instanceView } from "./views";

export const warmPoolActions: Actions = {
  PutWarmPool(input, region) {
    const group = region.edit(input);
    refuseDuringRefresh(group);
    inRange(input, "MinSize", 0);
    inRange(input, "MaxGroupPreparedCapacity", -1);
    oneOf(input, "PoolState", ["Stopped", "Running", "Hibernated"]);
    check(!group.warmPool?.Status, "The warm pool is pending delete.");
    check(
      overridesOf(group.source).every((override) => !override.WeightedCapacity),
      "You can't add a warm pool to an Auto Scaling group that uses instance weighting.",
    );
    const { AutoScalingGroupName, ...given } = input;
    group.warmPool = { MinSize: 0, PoolState: "Stopped", ...group.warmPool, ...given };
    if (group.warmPool.MaxGroupPreparedCapacity === -1) delete group.warmPool.MaxGroupPreparedCapacity;
  },

  DescribeWarmPool(input, region) {
    const group = region.read(input);
    const { items, NextToken } = page(input, group.warmInstances, ({ id }) => id, { most: 50 });
    return {
      WarmPoolConfiguration: group.warmPool,
      Instances: items.map((instance) => instanceView(group, instance)),
      NextToken,
    };
  },

  DeleteWarmPool(input, region) {
    const group = region.edit(input);
    check(group.warmPool, `No warm pool found for Auto Scaling group ${group.name}`);
    if (!input.ForceDelete && group.warmInstances.length > 0) {
      const code = group.warmInstances.some((each) => each.next) ? "ScalingActivityInProgress" : "ResourceInUse";
      throw new AwsError(code, "You cannot delete a warm pool while there are instances in it.");
    }
    group.warmPool.Status = "PendingDelete";
  },
};
