import type { Fleet, FleetError } from "@aws-sdk/client-appstream";
import { digest, formatDuration, type Reporter, type Verdict } from "../../../provider";
import { isUp } from "./api";
import { diagnose, explain, isKnownCode, MAY_HEAL_MS, quote } from "./error-codes";
import type { FleetChange } from "./types";

/** An entry has no time or id, so only its words tell an old one from a new one. State keeps a hash of them. */
const fingerprint = (error: FleetError) => digest(quote(error), 12);
export const fingerprints = ({ FleetErrors = [] }: Fleet) => FleetErrors.map(fingerprint);

/** Whether an entry is about this start. One that was there before it may outlive its cause. */
function isCurrent(error: FleetError, { VpcConfig = {} }: Fleet, oldErrors: readonly string[]): boolean {
  if (!oldErrors.includes(fingerprint(error))) return true;
  // A subnet or group that is gone does not come back, so while the fleet names it, nothing has been fixed.
  const ids = [...(VpcConfig.SubnetIds ?? []), ...(VpcConfig.SecurityGroupIds ?? [])];
  const words = error.ErrorMessage?.split(/[^\w-]+/) ?? [];
  return Boolean(error.ErrorCode?.endsWith("_NOT_FOUND")) && words.some((word) => ids.includes(word));
}

/** Whether a fleet is STARTING with an error that waiting will not cure. */
export function isStuck(fleet: Fleet, oldErrors: readonly string[] = []): boolean {
  const blocks = (error: FleetError) => isCurrent(error, fleet, oldErrors) && diagnose(error).patienceMs < MAY_HEAL_MS;
  return fleet.State === "STARTING" && (fleet.FleetErrors ?? []).some(blocks);
}

/** What a stopped fleet lists is history. */
export function warnOfErrors(reporter: Reporter, fleet: Fleet): void {
  if (!isUp(fleet) || !fleet.FleetErrors?.length) return;
  reporter.warn(`The fleet is ${fleet.State}, and AWS reports:${explain(fleet.FleetErrors)}`);
}

/** Checks each read of a fleet that was told to start. */
export class StartWatch {
  private readonly firstSeenMs = new Map<string, number>();

  constructor(private readonly change: FleetChange) {}

  check(fleet: Fleet, waitedMs: number): Verdict<Fleet> {
    if (fleet.State === "RUNNING") return { done: fleet };
    const { notes, remote, context } = this.change;
    const errors = fleet.FleetErrors ?? [];
    if (fleet.State !== "STARTING") {
      const hasNews = fingerprints(fleet).some((error) => !notes.oldErrors?.includes(error));
      if (!hasNews && remote.mayLag()) return { status: "starting" };
      throw this.failure(`was told to start, but AWS or someone else stopped it`, errors);
    }

    // An old entry that goes away and comes back is news.
    const oldErrors = (notes.oldErrors = notes.oldErrors?.filter((old) => fingerprints(fleet).includes(old)) ?? []);
    const remarks = errors.map((error) => {
      const current = isCurrent(error, fleet, oldErrors);
      const patienceMs = current ? diagnose(error).patienceMs : MAY_HEAL_MS;
      const leftMs =
        this.firstSeenMs.getOrInsertComputed(`${error.ErrorCode} ${current}`, () => waitedMs) + patienceMs - waitedMs;
      if (leftMs <= 0) {
        throw this.failure(patienceMs ? `has not started after ${formatDuration(waitedMs)}` : "cannot start", errors);
      }
      if (!isKnownCode(error)) context.warn(`AWS reports an error while the fleet starts:${explain([error])}`);
      return { leftMs, text: `${current ? "may pass" : "from an earlier start"}: ${quote(error)}` };
    });
    const running = fleet.ComputeCapacityStatus?.Running ?? 0;
    return {
      status: [`STARTING, instances running: ${running}`, ...remarks.map(({ text }) => text)].join("; "),
      progress: running,
      withinMs: Math.min(...remarks.map(({ leftMs }) => leftMs)),
    };
  }

  private failure(what: string, errors: FleetError[]): Error {
    // Whatever is listed now has had its chance, so the next run should start afresh.
    this.change.notes.oldErrors = undefined;
    return new Error(
      `The fleet ${what}.${explain(errors)}\nIt is kept in state: fix the cause and run pulumi up, or destroy it.`,
    );
  }
}
