// The questions about groups that take a running instance or a target group.
import { ElasticLoadBalancingV2 } from "@aws-sdk/client-elastic-load-balancing-v2";
import { type Bench, mixed } from "./groups";
import { answerTo, isRefused, needs, type Probes, until } from "./probe";

const ONE = { MinSize: 0, MaxSize: 1, DesiredCapacity: 1 };

const targetGroupsOf = (b: Bench) => needs(b.settings.targetGroups, "--target-groups");
const idOf = (b: Bench) => ({ AutoScalingGroupName: b.name });
const instanceOf = async (b: Bench) => (await b.named(b.name))[0]?.Instances?.[0];
const reach = (b: Bench, state: string) => until(async () => (await instanceOf(b))?.LifecycleState === state);

async function run(b: Bench, more = {}) {
  await b.create({ ...ONE, ...more });
  await reach(b, "InService");
  return (await instanceOf(b))!;
}

const runBehindTargetGroup = (b: Bench, more = {}) => run(b, { TargetGroupARNs: [targetGroupsOf(b)[0]], ...more });

async function healthOf(b: Bench, instanceId?: string) {
  const api = new ElasticLoadBalancingV2({ region: b.settings.regions[0] });
  const { TargetHealthDescriptions = [] } = await api.describeTargetHealth({ TargetGroupArn: targetGroupsOf(b)[0] });
  return TargetHealthDescriptions.find(({ Target }) => Target!.Id === instanceId)?.TargetHealth!.State;
}

/** Whether the instance is seen draining before `isOver` holds. */
async function drainsBefore(b: Bench, instanceId: string | undefined, isOver: (state?: string) => boolean) {
  const seen = await until(async () => {
    if (isOver((await instanceOf(b))?.LifecycleState)) return "over";
    return (await healthOf(b, instanceId)) === "draining" && "draining";
  });
  return seen === "draining";
}

async function attachAsTrafficSource(b: Bench): Promise<void> {
  const TrafficSources = [{ Identifier: targetGroupsOf(b)[0] }];
  await b.create();
  await b.api.attachTrafficSources({ ...idOf(b), TrafficSources });
  await until(async () => (await b.named(b.name))[0].TrafficSources?.length);
}

export const runningGroupProbes: Probes<Bench> = {
  async activityFiltersWork(b) {
    await run(b);
    const Filters = [{ Name: "StartTimeLowerBound", Values: [new Date().toISOString()] }];
    return (await b.api.describeScalingActivities({ ...idOf(b), Filters })).Activities!.length === 0;
  },
  async attributeWeightsReported(b) {
    const policy = mixed(b, [{ InstanceRequirements: { VCpuCount: { Min: 2, Max: 2 }, MemoryMiB: { Min: 512 } } }]);
    const instance = await run(b, { ...policy, DesiredCapacityType: "vcpu", MaxSize: 2, DesiredCapacity: 2 });
    return instance.WeightedCapacity !== undefined;
  },
  async openActivityOutranksInstances(b) {
    await b.create(ONE);
    await until(() => instanceOf(b));
    return (await answerTo(b.api.deleteAutoScalingGroup(idOf(b)))) === "ScalingActivityInProgressFault";
  },
  async protectionIsAllOrNothing(b) {
    const InstanceIds = [(await run(b)).InstanceId!, "i-00000000000000000"];
    await answerTo(b.api.setInstanceProtection({ ...idOf(b), InstanceIds, ProtectedFromScaleIn: true }));
    return !(await instanceOf(b))!.ProtectedFromScaleIn;
  },
  async unusedTargetGroupsStayUnused(b) {
    const { InstanceId } = await runBehindTargetGroup(b);
    await until(async () => ![undefined, "initial"].includes(await healthOf(b, InstanceId)));
    return (await healthOf(b, InstanceId)) === "unused";
  },
  async createCapsAttachmentsAtTen(b) {
    needs(targetGroupsOf(b)[10], "eleven --target-groups");
    return isRefused(b.create({ TargetGroupARNs: targetGroupsOf(b) }));
  },
  async attachmentsListedInBothFamilies(b) {
    await attachAsTrafficSource(b);
    return Boolean((await b.named(b.name))[0].TargetGroupARNs?.length);
  },
  async olderCallsReachTrafficSources(b) {
    await attachAsTrafficSource(b);
    return Boolean((await b.api.describeLoadBalancerTargetGroups(idOf(b))).LoadBalancerTargetGroups?.length);
  },
  async groupListsRemovingAttachments(b) {
    await runBehindTargetGroup(b);
    await b.api.detachLoadBalancerTargetGroups({ ...idOf(b), TargetGroupARNs: [targetGroupsOf(b)[0]] });
    return Boolean((await b.named(b.name))[0].TargetGroupARNs?.length);
  },
  async forceDeleteDrains(b) {
    const { InstanceId } = await runBehindTargetGroup(b);
    await b.api.deleteAutoScalingGroup({ ...idOf(b), ForceDelete: true });
    return drainsBefore(b, InstanceId, (state) => state === undefined);
  },
  async drainPrecedesTerminationHook(b) {
    const hook = { LifecycleHookName: "leave", LifecycleTransition: "autoscaling:EC2_INSTANCE_TERMINATING" };
    const { InstanceId } = await runBehindTargetGroup(b, { LifecycleHookSpecificationList: [hook] });
    await b.api.updateAutoScalingGroup({ ...idOf(b), DesiredCapacity: 0 });
    return drainsBefore(b, InstanceId, (state) => state === "Terminating:Wait");
  },
};
