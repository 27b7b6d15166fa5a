// What load balancers think of instances. Groups behind the same one share each call.
/* eslint-disable @typescript-eslint/no-require-imports -- most runs never wait on a load balancer */
import { messageOf, SharedReads } from "../../../provider";
import { perConnection, type Aws } from "../../../provider/aws";

/** For each registered instance, what is wrong with it; `undefined` if nothing is. */
export type UnhealthyReasons = Map<string, string | undefined>;

async function ofTargetGroup(aws: Aws, TargetGroupArn: string): Promise<UnhealthyReasons> {
  const sdk =
    require("@aws-sdk/client-elastic-load-balancing-v2") as typeof import("@aws-sdk/client-elastic-load-balancing-v2");
  const client = aws.client("elbv2", sdk.ElasticLoadBalancingV2Client);
  const { TargetHealthDescriptions = [] } = await client.send(new sdk.DescribeTargetHealthCommand({ TargetGroupArn }));
  const reasons: UnhealthyReasons = new Map();
  for (const { Target, TargetHealth: health } of TargetHealthDescriptions) {
    const id = Target?.Id ?? "";
    // An instance can be registered on several ports.
    const reason = health?.State === "healthy" ? undefined : (health?.Description ?? health?.State ?? "unknown");
    reasons.set(id, reasons.get(id) ?? reason);
  }
  return reasons;
}

async function ofClassic(aws: Aws, LoadBalancerName: string): Promise<UnhealthyReasons> {
  const sdk =
    require("@aws-sdk/client-elastic-load-balancing") as typeof import("@aws-sdk/client-elastic-load-balancing");
  const client = aws.client("elb", sdk.ElasticLoadBalancingClient);
  const { InstanceStates = [] } = await client.send(new sdk.DescribeInstanceHealthCommand({ LoadBalancerName }));
  return new Map(
    InstanceStates.map(({ InstanceId = "", State, Description = "out of service" }) => [
      InstanceId,
      State === "InService" ? undefined : Description,
    ]),
  );
}

const sharedReads = perConnection((aws) => {
  // One balancer's error must not fail the groups behind the others.
  const read = (balancer: string) =>
    (balancer.startsWith("arn:") ? ofTargetGroup : ofClassic)(aws, balancer).catch(
      (cause: unknown) => new Error(`Cannot read the health of ${balancer}: ${messageOf(cause)}`, { cause }),
    );
  return new SharedReads<UnhealthyReasons | Error>({
    fetch: async (balancers) => new Map(await Promise.all(balancers.map(async (id) => [id, await read(id)] as const))),
  });
});

/** @param balancer A target group's ARN, or a classic load balancer's name. */
export async function unhealthyReasonsIn(aws: Aws, balancer: string): Promise<UnhealthyReasons> {
  const answer = await sharedReads(aws).read(balancer);
  if (answer instanceof Error) throw answer;
  return answer as UnhealthyReasons;
}
