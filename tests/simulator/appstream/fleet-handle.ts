import { randomUUID } from "node:crypto";
import type { Fleet } from "./fleet";

/** A test's view of one fleet, and its way to act on it as an outsider. Nothing here is logged or throttled. */
export class FleetHandle {
  constructor(
    /** Finds the fleet, brought up to the present. */
    private readonly current: () => Fleet,
    private readonly send: (fleet: Fleet, action: string, input: object) => any,
  ) {}

  /** As DescribeFleets would show it, never stale. */
  describe(): any {
    return this.current().view();
  }

  get state() {
    return this.current().state;
  }

  /** Every state it has been in, oldest first, with the time it began. */
  get history() {
    return [...this.current().history];
  }

  /** When it last became RUNNING. */
  get runningAt() {
    return this.history.findLast(({ state }) => state === "RUNNING")?.at;
  }

  /** When the latest start first showed errors of its own. */
  get errorsAt() {
    return this.current().errorsAt;
  }

  get goneAt() {
    return this.current().goneAt;
  }

  get tags() {
    return Object.fromEntries(this.current().tags);
  }

  get stacks() {
    return [...this.current().stacks];
  }

  /** How many sessions stops have cut off. */
  get sessionsEnded() {
    return this.current().sessionsEnded;
  }

  /** Any API call on this fleet. */
  call(action: string, input: object = {}): any {
    const fleet = this.current();
    const { Name } = fleet.settings;
    return this.send(fleet, action, { Name, FleetName: Name, ResourceArn: fleet.arn, ...input });
  }

  start(): void {
    this.call("StartFleet");
  }

  stop(): void {
    this.call("StopFleet");
  }

  tag(key: string, value = ""): void {
    this.call("TagResource", { Tags: { [key]: value } });
  }

  associate(StackName: string): void {
    this.call("AssociateFleet", { StackName });
  }

  disassociate(StackName: string): void {
    this.call("DisassociateFleet", { StackName });
  }

  /** Moves the desired capacity as Application Auto Scaling does: in sessions for a multi-session fleet. */
  scale(desired: number): void {
    const { settings } = this.current();
    if (!settings.ComputeCapacity) throw new Error(`The Elastic fleet ${settings.Name} has no desired capacity`);
    const unit = settings.ComputeCapacity.DesiredSessions === undefined ? "DesiredInstances" : "DesiredSessions";
    settings.ComputeCapacity = { [unit]: desired };
  }

  /** Starts sessions through `stack`, by default the first associated one. It does not associate a stack. */
  connectUsers(count = 1, { stack = this.stacks[0] ?? "stack", authenticationType = "API", connected = true } = {}) {
    const fleet = this.current();
    if (fleet.state !== "RUNNING") throw new Error(`Nobody can stream from a ${fleet.state} fleet`);
    for (let added = 0; added < count; added++) {
      fleet.sessions.push({ id: randomUUID(), stack, authenticationType, connected, startAt: Date.now() });
    }
  }

  /** Every user logs off. */
  endSessions(): void {
    this.current().sessions = [];
  }
}
