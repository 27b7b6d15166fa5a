import { check, chosen, required } from "./input";
import type { Actions } from "./region";

const METRICS = `GroupMinSize GroupMaxSize GroupDesiredCapacity GroupInServiceInstances GroupPendingInstances
  GroupStandbyInstances GroupTerminatingInstances GroupTotalInstances GroupInServiceCapacity GroupPendingCapacity
  GroupStandbyCapacity GroupTerminatingCapacity GroupTotalCapacity WarmPoolDesiredCapacity WarmPoolWarmedCapacity
  WarmPoolPendingCapacity WarmPoolTerminatingCapacity WarmPoolTotalCapacity GroupAndWarmPoolDesiredCapacity
  GroupAndWarmPoolTotalCapacity`.split(/\s+/);

export const metricActions: Actions = {
  EnableMetricsCollection(input, region) {
    required(input, "Granularity");
    check(input.Granularity === "1Minute", "Valid metrics granularity type is: [1Minute].");
    const group = region.edit(input);
    for (const metric of chosen(input.Metrics, METRICS)) group.metrics.add(metric);
  },

  DisableMetricsCollection(input, region) {
    const group = region.edit(input);
    for (const metric of chosen(input.Metrics, METRICS)) group.metrics.delete(metric);
  },
};
