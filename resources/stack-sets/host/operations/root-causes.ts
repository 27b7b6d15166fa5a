// A stack set repeats only a failed stack's last words. The stack's own events say which resource failed first.
import { DescribeEventsCommand, type CloudFormationClient, type OperationEvent } from "@aws-sdk/client-cloudformation";
import { minBy } from "es-toolkit/array/minBy";
import { groupBy } from "../../../../provider";
import type { InstanceResult, StackSetApi } from "./api";
import { inMemberAccount } from "./member-stacks";
import { withoutOverrides } from "./reasons";
import { keyOf } from "./rectangles";
import { causeOf } from "./wording";

const MOST_STACKS = 5;
const MOST_NESTED = 10;

/** A line for one stack of each distinct cause. It adds to an error, so it never fails. */
export async function rootCauses(
  api: StackSetApi,
  memberRoleName: string | undefined,
  failed: readonly InstanceResult[],
): Promise<string> {
  const lineFor = async (result: InstanceResult) => {
    const [{ stackId } = {}] = await api.instances.read({ account: result.account, region: result.region });
    if (!stackId) return "";
    const event = await inMemberAccount(api.aws, memberRoleName, stackId, (client) =>
      firstFailure(client, stackId),
    ).catch(() => undefined);
    if (!event) return `\nThe stack in ${keyOf(result)} is ${stackId}.`;
    const [masked] = await withoutOverrides(api, [{ ...result, reason: event.ResourceStatusReason }]);
    return `\nThe first failure in ${keyOf(result)} was ${event.LogicalResourceId} (${event.ResourceType}): ${masked?.reason}`;
  };
  const examples = [...groupBy(failed, causeOf).values()].slice(0, MOST_STACKS);
  return (await Promise.all(examples.map(([result]) => lineFor(result).catch(() => "")))).join("");
}

async function firstFailure(
  client: CloudFormationClient,
  StackName: string,
  depth = 0,
): Promise<OperationEvent | undefined> {
  const { OperationEvents: events = [] } = await client.send(
    new DescribeEventsCommand({ StackName, Filters: { FailedEvents: true } }),
  );
  const newest = minBy(events, ({ Timestamp }) => -Number(Timestamp));
  const causes = events.filter(
    ({ OperationId, PhysicalResourceId, ResourceStatusReason = "" }) =>
      OperationId === newest?.OperationId &&
      PhysicalResourceId !== StackName &&
      !/^Resource \w+ cancelled/.test(ResourceStatusReason),
  );
  const first = minBy(causes, ({ Timestamp }) => Number(Timestamp));
  const nested =
    first?.ResourceType === "AWS::CloudFormation::Stack" && depth < MOST_NESTED && first.PhysicalResourceId;
  return (nested ? await firstFailure(client, nested, depth + 1) : undefined) ?? first;
}
