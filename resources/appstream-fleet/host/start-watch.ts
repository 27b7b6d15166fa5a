import type { Fleet, FleetError } from "@aws-sdk/client-appstream";
import { digest, formatDuration, remember, type Reporter, type Verdict } from "../../../provider";
import { STALE_READ_MS } from "./api";
import { diagnose, explain, isKnownCode, MAY_HEAL_MS, quote } from "./error-codes";

export const isUp = ({ State }: Fleet) => State === "STARTING" || State === "RUNNING";

/** An entry has no time or id, so only its words tell an old one from a new one. State keeps a hash of them. */
export const fingerprint = (error: FleetError) => digest(quote(error), 12);

/** Whether an entry is about this start. One that was there before it may outlive its cause. */
function isCurrent(error: FleetError, { VpcConfig = {} }: Fleet, leftovers: readonly string[]): boolean {
  if (!leftovers.includes(fingerprint(error))) return true;
  // A subnet or group that is gone does not come back, so while the fleet names it, nothing has been fixed.
  const ids = [...(VpcConfig.SubnetIds ?? []), ...(VpcConfig.SecurityGroupIds ?? [])];
  const words = error.ErrorMessage?.split(/[^\w-]+/) ?? [];
  return Boolean(error.ErrorCode?.endsWith("_NOT_FOUND")) && words.some((word) => ids.includes(word));
}

/** Whether a fleet is STARTING with an error that waiting will not cure. */
export function isStuck(fleet: Fleet, leftovers: readonly string[] = []): boolean {
  const blocks = (error: FleetError) => isCurrent(error, fleet, leftovers) && diagnose(error).patienceMs < MAY_HEAL_MS;
  return fleet.State === "STARTING" && (fleet.FleetErrors ?? []).some(blocks);
}

/** What a stopped fleet lists is history. */
export function warnOfErrors(reporter: Reporter, fleet: Fleet): void {
  if (!isUp(fleet) || !fleet.FleetErrors?.length) return;
  reporter.warn(`The fleet is ${fleet.State}, and AWS reports:${explain(fleet.FleetErrors)}`);
}

/** Judges each look at a fleet that was told to start. */
export class StartWatch {
  private readonly firstSeenMs = new Map<string, number>();

  /** @param leftovers The fingerprints of the entries that the fleet had before the start. */
  constructor(
    private readonly reporter: Reporter,
    public leftovers: readonly string[],
  ) {}

  judge(fleet: Fleet | undefined, waitedMs: number): Verdict<Fleet> {
    if (fleet?.State === "RUNNING") return { done: fleet };
    const errors = fleet?.FleetErrors ?? [];
    if (fleet?.State !== "STARTING") {
      const hasNews = errors.some((error) => !this.leftovers.includes(fingerprint(error)));
      if (!hasNews && waitedMs < STALE_READ_MS) return { status: "starting" };
      if (!fleet) throw new Error("The fleet was deleted while it was starting. Run pulumi refresh, then pulumi up.");
      throw this.failure(`was told to start, but AWS or someone else stopped it`, errors);
    }

    // An old entry that goes away and comes back is news.
    this.leftovers = this.leftovers.filter((old) => errors.some((error) => fingerprint(error) === old));
    const notes = errors.map((error) => {
      const current = isCurrent(error, fleet, this.leftovers);
      const patienceMs = current ? diagnose(error).patienceMs : MAY_HEAL_MS;
      const leftMs =
        remember(this.firstSeenMs, `${error.ErrorCode} ${current}`, () => waitedMs) + patienceMs - waitedMs;
      if (leftMs <= 0) {
        throw this.failure(patienceMs ? `has not started after ${formatDuration(waitedMs)}` : "cannot start", errors);
      }
      if (!isKnownCode(error)) this.reporter.warn(`AWS reports an error while the fleet starts:${explain([error])}`);
      return { leftMs, text: `${current ? "may pass" : "from an earlier start"}: ${quote(error)}` };
    });
    const running = fleet.ComputeCapacityStatus?.Running ?? 0;
    return {
      status: [`STARTING, instances running: ${running}`, ...notes.map(({ text }) => text)].join("; "),
      progress: running,
      withinMs: Math.min(...notes.map(({ leftMs }) => leftMs)),
    };
  }

  private failure(what: string, errors: FleetError[]): Error {
    // Whatever is listed now has had its chance, so the next run should start afresh.
    this.leftovers = [];
    return new Error(
      `The fleet ${what}.${explain(errors)}\nIt is kept in state: fix the cause and run pulumi up, or destroy it.`,
    );
  }
}
