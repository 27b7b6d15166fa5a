import { DEFAULT_ACCOUNT, type Fault, FAULTS_AFTER_EFFECT, FAULTS_BEFORE_EFFECT } from "../simulator";
import type { LoggedCall, Simulator } from "../simulator";
import { isWrite } from "../simulator/gateway/call-log";
import { TIMEOUT_SECONDS } from "./programs/stack-set";
import type { Random } from "./random";
import type { Faults } from "./schedule";

const SERVICES = ["cloudformation", "autoscaling", "appstream", "organizations"];
/** Faults pass. One that struck the same request for ever would be an outage. */
const MOST_IN_A_ROW = 4;
const MOST_OUTSIDERS = 2;

/** Inflicts one run's faults. */
export class Saboteur {
  /** Whether the fatal fault has struck. */
  struck = false;
  /** The index in the simulator's log of the first call after it. */
  struckAtCall?: number;
  interruptedAt = Infinity;
  private unsafeUntil = 0;
  private writes = 0;
  private callsSince = 0;
  private outsiders = 0;
  private readonly inARow = new Map<string, number>();
  private readonly limits: (() => void)[];

  /** @param note Is told of each fault. */
  constructor(
    private readonly sim: Simulator,
    private readonly faults: Faults,
    private readonly random: Random,
    private readonly run: { kill(): unknown; interrupt(): unknown },
    private readonly note: (fault: string) => void,
  ) {
    const { perSecond } = faults;
    this.limits = perSecond ? SERVICES.map((service) => sim.limitRate(service, perSecond)) : [];
  }

  onCall(call: LoggedCall): Fault | undefined {
    if (isWrite(call)) this.intrude(call);
    return this.isFatal(call) ? this.strike() : this.disturb(call);
  }

  lift(): void {
    for (const lift of this.limits) lift();
    this.sim.cloudWatch.setAlarm("errors", "OK");
    this.sim.cloudFormation.clearFailures();
    this.sim.sts.addCredentials("test", DEFAULT_ACCOUNT);
  }

  private isFatal(call: LoggedCall): boolean {
    const { fatal } = this.faults;
    if (isWrite(call)) this.writes++;
    // A kill between a create's last tag and Pulumi's record of it leaves what only an import can claim. Its reply may hang.
    if (/^(TagResource|CreateOrUpdateTags)$/.test(call.action) && JSON.stringify(call.input).includes(":owner")) {
      this.unsafeUntil = Date.now() + (this.faults.silence ? 65_000 : 1_000);
    }
    if (fatal?.kind === "throw" || (fatal?.kind.startsWith("kill") && Date.now() < this.unsafeUntil)) return false;
    return fatal !== undefined && this.writes >= fatal.writes && this.callsSince++ === fatal.calls;
  }

  private strike(): Fault | undefined {
    const { kind } = this.faults.fatal!;
    this.struck = true;
    this.struckAtCall = this.sim.calls.length;
    this.note(kind);
    if (kind === "expiry") this.sim.sts.expire("test");
    else if (kind === "alarm") this.sim.cloudWatch.setAlarm("errors", "ALARM");
    else if (kind === "failed stack") this.sim.cloudFormation.fail({ times: 1, verb: ["create", "update", "delete"] });
    else if (kind === "Ctrl-C") {
      this.interruptedAt = Date.now();
      this.run.interrupt();
    } else this.run.kill();
    return kind === "kill" ? "reset" : undefined;
  }

  private disturb(call: LoggedCall): Fault | undefined {
    const { noise, silence } = this.faults;
    const request = JSON.stringify([call.action, call.input]);
    const suffered = this.inARow.get(request) ?? 0;
    const suffers = suffered < MOST_IN_A_ROW && this.random.chance(isWrite(call) ? 2 * noise : noise);
    this.inARow.set(request, suffers ? suffered + 1 : 0);
    if (!suffers) return undefined;
    const kinds = [...FAULTS_BEFORE_EFFECT, ...FAULTS_AFTER_EFFECT].filter((kind) => silence || !kind.includes("hang"));
    const fault = this.random.pick(kinds);
    this.note(fault);
    return fault;
  }

  private intrude({ service, action, input }: LoggedCall): void {
    // If its create is killed, a set that someone else has used cannot be told from theirs. It is named, and left alone.
    if (action === "CreateStackSet" && this.faults.fatal?.kind.startsWith("kill")) return;
    if (service !== "cloudformation" || this.outsiders === MOST_OUTSIDERS) return;
    const set = this.sim.cloudFormation.stackSets().find(({ name, id }) => [name, id].includes(input.StackSetName));
    if (!set || !this.random.chance(this.faults.outsiders)) return;
    // AWS would refuse the outsider too.
    if (set.isBusy() && !set.definition().managedExecution) return;
    this.outsiders++;
    this.note("outside operation");
    if (set.isBusy() || this.random.chance(0.7)) set.occupy(this.random.pick([3_000, 1_500 * TIMEOUT_SECONDS]));
    else set.call("DetectStackSetDrift");
  }
}
