import { randomUUID } from "node:crypto";
import type { LaunchRules } from "./launch-rules";
import type { Blueprint, LaunchSource, Templates } from "./launch-source";
import type { AutoScalingOptions, Timings } from "./options";
import type { Refresh } from "./refresh";

/** What lies outside the service and is the same for every account and region. */
export interface World {
  options: AutoScalingOptions;
  groupTimings: Map<string, Partial<Timings>>;
  templates: Templates;
  rules: LaunchRules;
  /** Target groups (by ARN) and classic load balancers (by name) that are not in working order. */
  balancers: Map<string, "deleted" | "unused">;
}

export interface Activity {
  id: string;
  serial: number;
  description: string;
  cause: string;
  startAt: number;
  endAt?: number;
  status: string;
  message?: string;
}

export interface Instance {
  id: string;
  serial: number;
  type: string;
  zone: string;
  weight?: number;
  blueprint: Blueprint;
  state: string;
  /** When the present state runs out, and what happens then. */
  next?: { at: number; run: () => void };
  /** The hooks it is waiting on, with the time at which each gives up. */
  hooks: Map<string, number>;
  afterHooks?: (abandoned: boolean) => void;
  activity?: Activity;
  protected: boolean;
  inServiceAt?: number;
  /** Known to load balancers; false if it came into service while AddToLoadBalancer was suspended. */
  registered: boolean;
  failsCheck?: "EC2" | "ELB";
  unhealthyAt?: number;
  /** A refresh has picked it, so it no longer counts towards capacity. */
  outgoing?: boolean;
}

export interface Attachment {
  type: "elb" | "elbv2" | "vpc-lattice";
  asTrafficSource: boolean;
  state: "Adding" | "Added" | "InService" | "Removing" | "Removed";
  since: number;
}

let serials = 0;
export const nextSerial = () => ++serials;

/** One group's state, and the clock that moves it from event to event. */
export class Group {
  readonly arn: string;
  readonly createdAt = Date.now();
  /** The moment being simulated, which trails real time while the group catches up. */
  now = Date.now();
  nextEventAt = this.now;

  instances: Instance[] = [];
  warmInstances: Instance[] = [];
  warmPool?: any;
  warmPoolGoneAt?: number;
  activities: Activity[] = [];
  /** Open activities whose outcome is already decided. */
  endings: { at: number; activity: Activity; status: string; message?: string }[] = [];
  readonly refreshes: Refresh[] = [];
  readonly tags = new Map<string, { Value: string; PropagateAtLaunch: boolean }>();
  readonly attachments = new Map<string, Attachment>();
  readonly hooks = new Map<string, any>();
  readonly metrics = new Set<string>();
  /** Process name to the reason for its suspension. */
  readonly suspended = new Map<string, string>();

  launches = 0;
  nextLaunchAt = 0;
  failingSince?: number;
  deletion?: { emptyAt?: number };
  firstFailureAt?: number;
  readyAt?: number;
  goneAt?: number;

  constructor(
    readonly world: World,
    readonly account: string,
    readonly region: string,
    readonly name: string,
    /** The plain fields of a describe. */
    public settings: any,
    public source: LaunchSource,
  ) {
    this.arn = `arn:aws:autoscaling:${region}:${account}:autoScalingGroup:${randomUUID()}:autoScalingGroupName/${name}`;
  }

  get options(): AutoScalingOptions {
    const own = this.world.groupTimings.get(this.name);
    return own ? { ...this.world.options, ...own } : this.world.options;
  }

  get activeRefresh(): Refresh | undefined {
    const latest = this.refreshes.at(-1);
    return latest?.endAt === undefined ? latest : undefined;
  }

  /** Whether `at` has come. If not, the group will be looked at again then. */
  reached(at: number): boolean {
    if (at > this.now) this.nextEventAt = Math.min(this.nextEventAt, at);
    return at <= this.now;
  }

  /** Something changed, so look at the group again at this same moment. */
  touch(): void {
    this.nextEventAt = this.now;
  }

  seconds(count: number): number {
    return count * this.options.secondMs;
  }

  begin(description: string, cause: string, status = "InProgress"): Activity {
    const activity = {
      id: randomUUID(),
      serial: nextSerial(),
      description,
      cause: `At ${new Date(this.now).toISOString()} ${cause}.`,
      startAt: this.now,
      status,
    };
    this.activities.push(activity);
    return activity;
  }

  end(activity: Activity | undefined, status: string, { afterMs = 0, message = undefined as string | undefined } = {}) {
    if (activity) this.endings.push({ at: this.now + afterMs, activity, status, message });
    this.touch();
  }
}

export const weightOf = (instances: Instance[]) => instances.reduce((sum, { weight = 1 }) => sum + weight, 0);
export const isLeaving = ({ state }: Instance) => state.includes("Terminating");
export const isHealthy = (instance: Instance) => instance.state === "InService" && instance.unhealthyAt === undefined;
