import type { AppStreamOptions } from "./options";
import { type ErrorRule, type FleetError, namesFleet, type Timed, type World } from "./world";

export type State = "STOPPED" | "STARTING" | "RUNNING" | "STOPPING";

export interface Session {
  id: string;
  stack: string;
  authenticationType: string;
  connected: boolean;
  startAt: number;
}

const entry = (error: string | FleetError): FleetError =>
  typeof error === "string" ? { ErrorCode: error, ErrorMessage: `The fleet reported ${error}.` } : error;

/** One fleet's state, and how it moves with time. */
export class Fleet {
  readonly createdAt = Date.now();
  readonly tags = new Map<string, string>();
  readonly stacks = new Set<string>();
  /** Every state it has been in, oldest first. */
  readonly history: { state: State; at: number }[] = [{ state: "STOPPED", at: this.createdAt }];
  sessions: Session[] = [];
  /** How many sessions stops have cut off. */
  sessionsEnded = 0;
  /** When the latest start first showed errors of its own. */
  errorsAt?: number;
  goneAt?: number;
  writtenAt = -Infinity;

  private leftoverErrors: FleetError[] = [];
  /** The last moment simulated. Nothing that is decided later can be dated before it. */
  private seenAt = this.createdAt;

  constructor(
    private readonly world: World,
    readonly arn: string,
    /** In the shape of a create request, with defaults and both image fields filled in. */
    public settings: any,
  ) {}

  get options(): AppStreamOptions {
    return { ...this.world.options, ...this.world.fleetTimings.get(this.settings.Name) };
  }

  get state(): State {
    return this.history.at(-1)!.state;
  }

  /** STARTING, and not yet for longer than a start takes. */
  get isInUsualStart(): boolean {
    return this.state === "STARTING" && Date.now() < this.since + this.options.startMs;
  }

  private get since(): number {
    return this.history.at(-1)!.at;
  }

  start(): void {
    if (!this.options.oldErrorsOutliveStart) this.leftoverErrors = [];
    this.errorsAt = undefined;
    this.history.push({ state: "STARTING", at: Date.now() });
  }

  stop(at = Date.now()): void {
    this.leftoverErrors = this.errors(at);
    this.sessionsEnded += this.sessions.length;
    this.sessions = [];
    this.history.push({ state: "STOPPING", at });
  }

  advance(now: number): void {
    if (this.state === "STARTING") this.advanceStart(now);
    if (this.state === "STOPPING") {
      const at = Math.max(this.seenAt, this.since + this.options.stopMs);
      if (at <= now) this.history.push({ state: "STOPPED", at });
    }
    this.seenAt = now;
  }

  private advanceStart(now: number): void {
    const { startMs, errorDelayMs } = this.options;
    const troubles = this.troubles(this.seenAt);
    const blocks = troubles.filter(({ blocksStart = true }) => blocksStart);
    const runningAt = Math.max(this.seenAt, this.since + startMs, ...blocks.map(({ until }) => until));
    const showAt = Math.max(this.seenAt, this.since + errorDelayMs);
    if (showAt <= Math.min(now, runningAt) && troubles.some((each) => each.errors.length > 0 && each.until > showAt)) {
      this.errorsAt ??= showAt;
    }
    const patience = Math.min(...blocks.map(({ givesUpAfterMs = Infinity }) => givesUpAfterMs));
    const givesUpAt = Math.max(this.seenAt, (this.errorsAt ?? Infinity) + patience);
    if (givesUpAt <= now && givesUpAt < runningAt) {
      this.stop(givesUpAt);
      this.leftoverErrors.push(entry("FLEET_STOPPED"));
    } else if (runningAt <= now) {
      this.leftoverErrors = [];
      this.history.push({ state: "RUNNING", at: runningAt });
    }
  }

  private troubles(at: number): Timed<ErrorRule>[] {
    const arranged = [...this.world.errorRules].filter(
      (rule) => rule.until > at && namesFleet(rule, this.settings.Name) && (rule.when?.(this.settings) ?? true),
    );
    return [...this.subnetTrouble(), ...arranged];
  }

  private subnetTrouble(): Timed<ErrorRule>[] {
    const subnets: string[] = this.settings.VpcConfig?.SubnetIds ?? [];
    const missing = subnets.filter((id) => this.world.missingSubnets.has(id));
    if (missing.length === 0) return [];
    const errors = missing.map((id) => ({
      ErrorCode: "SUBNET_NOT_FOUND",
      ErrorMessage: `The subnet ${id} could not be found.`,
    }));
    const noneLeft = missing.length === subnets.length;
    if (noneLeft) {
      errors.push({
        ErrorCode: "INVALID_SUBNET_CONFIGURATION",
        ErrorMessage: "All of the subnets in the fleet's VPC configuration are invalid.",
      });
    }
    return [{ errors, until: Infinity, blocksStart: noneLeft || !this.options.startsWithOneGoodSubnet }];
  }

  private errors(at: number): FleetError[] {
    const { errorDelayMs, errorsShownWhileRunning } = this.options;
    const showsOwn =
      this.state === "STARTING" ? at >= this.since + errorDelayMs : this.state === "RUNNING" && errorsShownWhileRunning;
    const own = showsOwn ? this.troubles(at).flatMap(({ errors }) => errors.map(entry)) : [];
    return [...new Map([...this.leftoverErrors, ...own].map((error) => [JSON.stringify(error), error])).values()];
  }

  private capacityStatus() {
    const { ComputeCapacity: wanted, MaxSessionsPerInstance: perInstance = 1 } = this.settings;
    const isUp = this.state === "RUNNING" && Date.now() >= this.since + this.options.capacityLagMs;
    const users = this.sessions.length;
    if (!wanted) {
      const inUse = this.options.elasticReportsUsage ? users : 0;
      return { Desired: 0, Running: inUse, InUse: inUse, Available: 0 };
    }
    const Desired = wanted.DesiredInstances ?? Math.ceil(wanted.DesiredSessions / perInstance);
    const InUse = Math.ceil(users / perInstance);
    const Running = Math.max(isUp ? Desired : 0, InUse);
    return {
      Desired,
      Running,
      InUse,
      Available: Running - InUse,
      ...(wanted.DesiredSessions !== undefined && {
        DesiredUserSessions: wanted.DesiredSessions,
        ActualUserSessions: Running * perInstance,
        ActiveUserSessions: users,
        AvailableUserSessions: Running * perInstance - users,
      }),
    };
  }

  /** The fleet as DescribeFleets shows it. */
  view(): any {
    const { ComputeCapacity, ...settings } = this.settings;
    return {
      Arn: this.arn,
      ...settings,
      ComputeCapacityStatus: this.capacityStatus(),
      State: this.state,
      CreatedTime: new Date(this.createdAt),
      FleetErrors: this.errors(Date.now()),
    };
  }
}
