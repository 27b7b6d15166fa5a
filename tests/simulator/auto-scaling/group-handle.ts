import { activityView } from "./activities";
import { type Group, isLeaving } from "./group";
import { remove, retain } from "./lifecycle";
import { failRefresh } from "./refresh";
import { refreshView } from "./refresh-actions";
import { groupView, instanceView } from "./views";

/** A test's view of one group, and its way to act on it as an outsider. Nothing here is logged or throttled. */
export class GroupHandle {
  constructor(
    /** Finds the group, brought up to the present. */
    private readonly current: () => Group,
    private readonly send: (group: Group, action: string, input: object) => any,
  ) {}

  /** As DescribeAutoScalingGroups would show it, never stale. */
  describe(): any {
    return groupView(this.current());
  }

  /** When healthy InService capacity last rose to the desired capacity; `undefined` while it is short. */
  get readyAt() {
    return this.current().readyAt;
  }

  get goneAt() {
    return this.current().goneAt;
  }

  /** When the first failed launch became visible. */
  get firstFailureAt() {
    return this.current().firstFailureAt;
  }

  get instanceIds(): string[] {
    return this.current().instances.map(({ id }) => id);
  }

  get warmInstances() {
    const group = this.current();
    return group.warmInstances.map((instance) => instanceView(group, instance));
  }

  get hooks(): any[] {
    return [...this.current().hooks.values()];
  }

  /** Oldest first. */
  get activities() {
    const group = this.current();
    return group.activities.map((activity) => activityView(group, activity));
  }

  /** Oldest first. */
  get refreshes() {
    const group = this.current();
    return group.refreshes.map((refresh) => refreshView(group, refresh));
  }

  /** Any API call on this group. */
  call(action: string, input: object = {}): any {
    const group = this.current();
    return this.send(group, action, { AutoScalingGroupName: group.name, ...input });
  }

  scale(DesiredCapacity: number, bounds: { MinSize?: number; MaxSize?: number } = {}): void {
    this.call("UpdateAutoScalingGroup", { DesiredCapacity, ...bounds });
  }

  tag(Key: string, Value = "", PropagateAtLaunch = true): void {
    const resource = { ResourceId: this.current().name, ResourceType: "auto-scaling-group" };
    this.call("CreateOrUpdateTags", { Tags: [{ ...resource, Key, Value, PropagateAtLaunch }] });
  }

  /** Attaches a target group by ARN, or a classic load balancer by name. */
  attach(id: string): void {
    if (id.startsWith("arn:")) this.call("AttachLoadBalancerTargetGroups", { TargetGroupARNs: [id] });
    else this.call("AttachLoadBalancers", { LoadBalancerNames: [id] });
  }

  suspend(...ScalingProcesses: string[]): void {
    this.call("SuspendProcesses", { ScalingProcesses });
  }

  protect(ids = this.instanceIds): void {
    for (const id of ids) this.call("SetInstanceProtection", { InstanceIds: [id], ProtectedFromScaleIn: true });
  }

  /** A replacement is launched unless `decrement` is set. */
  standby(id = this.instanceIds[0], { decrement = false } = {}): void {
    this.call("EnterStandby", { InstanceIds: [id], ShouldDecrementDesiredCapacity: decrement });
  }

  /** Puts an instance straight into Terminating:Retained. */
  retain(id = this.instanceIds[0]): void {
    retain(this.current(), this.instance(id));
  }

  /** The instance vanishes at once, as after a Spot interruption. */
  removeInstance(id = this.instanceIds[0]): void {
    remove(this.current(), this.instance(id));
  }

  /** Fails the active refresh as an alarm would, so with AutoRollback it rolls back. */
  failRefresh(reason = "The instance refresh failed because an alarm went into the ALARM state."): void {
    const group = this.current();
    if (!group.activeRefresh) throw new Error(`Group ${group.name} has no active refresh`);
    failRefresh(group, group.activeRefresh, reason);
  }

  /** Adds past activities, a minute apart and ending `ageMs` ago. With `message`, every tenth one failed. */
  addHistory(count: number, { ageMs = 3_600_000, message = undefined as string | undefined } = {}): void {
    const group = this.current();
    for (let index = 0; index < count; index++) {
      const at = group.now - ageMs - index * 60_000;
      const outcome = message && index % 10 === 0 ? { status: "Failed", message } : { status: "Successful" };
      const activity = group.begin("Launching a new EC2 instance", "an instance was started");
      Object.assign(activity, { startAt: at, endAt: at }, outcome);
    }
    group.activities.sort((a, b) => a.startAt - b.startAt);
  }

  private instance(id: string) {
    const instance = this.current().instances.find((each) => each.id === id && !isLeaving(each));
    if (!instance) throw new Error(`The group has no running instance ${id}`);
    return instance;
  }
}
