import type { Activity, Group } from "./group";
import { check, descending, invalid, lengthIn, page } from "./input";
import type { Actions } from "./region";

const SIX_WEEKS_MS = 42 * 86_400_000;

export function activityView(group: Group, activity: Activity) {
  const { id, description, cause, startAt, endAt, status, message } = activity;
  return {
    ActivityId: id,
    AutoScalingGroupName: group.name,
    AutoScalingGroupARN: group.arn,
    AutoScalingGroupState: group.goneAt === undefined ? undefined : "Deleted",
    Description: status === "Failed" ? `${description}.  Status Reason: ${message}` : description,
    Cause: cause,
    StartTime: new Date(startAt),
    EndTime: endAt === undefined ? undefined : new Date(endAt),
    StatusCode: status,
    StatusMessage: message,
    Progress: endAt === undefined ? 30 : 100,
    Details: JSON.stringify({ "Availability Zone": group.settings.AvailabilityZones[0] }),
  };
}

function parseTime(text = ""): number {
  const time = Date.parse(/T.*(Z|[+-]\d\d:?\d\d)$/.test(text) ? text : `${text}Z`);
  check(/^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(time), `'${text}' is not an ISO 8601 timestamp.`);
  return time;
}

function readFilter({ Name, Values = [] }: any, input: any): (activity: Activity) => boolean {
  if (Name === "Status") {
    check(input.AutoScalingGroupName, "The Status filter requires an AutoScalingGroupName.");
    return ({ status }) => Values.includes(status);
  }
  if (!["StartTimeLowerBound", "StartTimeUpperBound"].includes(Name)) throw invalid(`Unknown filter name: ${Name}`);
  const bound = parseTime(Values[0]);
  return ({ startAt }) => (Name === "StartTimeLowerBound" ? startAt >= bound : startAt <= bound);
}

export const activityActions: Actions = {
  DescribeScalingActivities(input, region) {
    lengthIn(input, "ActivityIds", 0, 50);
    const name = input.AutoScalingGroupName;
    const groups = [...region.groups.values(), ...(input.IncludeDeletedGroups ? region.deleted : [])].filter(
      (group) => !name || region.keyOf(group.name) === region.keyOf(name),
    );
    check(!name || input.IncludeDeletedGroups || groups.length > 0, `AutoScalingGroup name not found - ${name}`);

    const filters = region.world.options.activityFiltersWork ? (input.Filters ?? []) : [];
    const tests: ((activity: Activity) => boolean)[] = filters.map((filter: any) => readFilter(filter, input));
    tests.push(({ startAt }) => startAt > Date.now() - SIX_WEEKS_MS);
    if (input.ActivityIds?.length) tests.push(({ id }) => input.ActivityIds.includes(id));

    const rows = groups.flatMap((group) =>
      group.activities.filter((each) => tests.every((test) => test(each))).map((activity) => ({ group, activity })),
    );
    const { items, NextToken } = page(
      input,
      rows,
      ({ activity }) =>
        `${activity.endAt === undefined ? 0 : 1}${descending(activity.startAt)}${descending(activity.serial)}`,
      { usual: 100 },
    );
    return { Activities: items.map(({ group, activity }) => activityView(group, activity)), NextToken };
  },
};
