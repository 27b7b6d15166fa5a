// Starts and stops a fleet, and never leaves one stopped for a change that did not happen.
import { union } from "es-toolkit/array/union";
import { messageOf, retry, Stopped } from "../../../provider";
import { isUp, type Live } from "./api";
import { SETTINGS } from "./fields";
import { hasRestartTag, RESTART_TAG } from "./plan";
import { fingerprints, StartWatch } from "./start-watch";
import { changeTags } from "./tags";
import type { FleetChange } from "./types";
import { refuseIfInUse } from "./users";

/** AWS starts no fleet that is still stopping, so after Ctrl-C a run waits up to this long for a stop to end. */
const LONGEST_STOP_MS = 15 * 60_000;

/** @param action What the stop is for, such as "Deleting it". */
export async function stop(change: FleetChange, action: string): Promise<void> {
  const { remote, context } = change;
  let tries = 0;
  if (isUp(change.live)) {
    await retry(context, { when: (error) => remote.api.isBusy(error), queued: true }, async () => {
      // Users may have come while AWS put the stop off.
      if (tries++ > 0 && (await remote.read())) await refuseIfInUse(change, action);
      await remote.write(() => remote.api.stop(), { once: true, shows: (fleet) => !fleet || !isUp(fleet) });
    });
  }
  await untilStopped(change, tries > 0);
}

async function untilStopped(change: FleetChange, wasTold: boolean): Promise<void> {
  const { remote, notes } = change;
  const noteErrors = (fleet: Live) => (notes.oldErrors = union(notes.oldErrors ?? [], fingerprints(fleet)));
  noteErrors(change.live);
  if (change.live.State === "STOPPED" && !wasTold) return;
  await remote.watch((fleet) => {
    if (fleet) noteErrors(fleet);
    if (!fleet || fleet.State === "STOPPED") return { done: undefined };
    if (!isUp(fleet) || remote.mayLag()) return { status: "STOPPING" };
    throw new Error(`The fleet was told to stop, but is ${fleet.State}. Find what starts it, then run again.`);
  });
}

async function sendStart(change: FleetChange): Promise<void> {
  const { remote, notes } = change;
  await untilStopped(change, false);
  const hasNewError = (fleet: Live) => fingerprints(fleet).some((error) => !notes.oldErrors?.includes(error));
  await remote.write(() => remote.api.start(), { shows: (fleet) => !!fleet && (isUp(fleet) || hasNewError(fleet)) });
}

/** Ends a change: the fleet is running if it should be, and no start is owed. */
export async function start(change: FleetChange, isWanted = true): Promise<void> {
  const { remote } = change;
  if (isWanted && change.live.State !== "RUNNING") {
    if (!isUp(change.live)) await sendStart(change);
    const watch = new StartWatch(change);
    await remote.until((fleet, waitedMs) => watch.check(fleet, waitedMs));
  }
  if (hasRestartTag(change)) await changeTags(change, {}, [RESTART_TAG]);
  change.notes = {};
}

/**
 * Runs work that stops the fleet. If that fails, or the run is stopped, the fleet is started again.
 * @param wasServing Whether there is any service to restore.
 * @param finish Follows the work. A failure here is its own to explain.
 */
export async function whileStopped(
  change: FleetChange,
  wasServing: boolean,
  work: () => Promise<void>,
  finish?: () => Promise<void>,
): Promise<void> {
  const { remote } = change;
  const restore = async (error: unknown) => {
    if (!wasServing || error instanceof Stopped || change.live.State !== "STOPPED") throw error;
    const outcome = await start(change).then(
      () =>
        SETTINGS.some((name) => change.isInDoubt(name))
          ? "The fleet was started again, and may have taken the update. Run pulumi up again."
          : "The fleet was started again as it was.",
      (cause: unknown) => {
        if (cause instanceof Stopped) throw cause;
        return `The fleet had been stopped for this, and is not running again yet: ${messageOf(cause)}`;
      },
    );
    throw new Error(`${messageOf(error)}\n${outcome}`);
  };
  const startAgain = async () => {
    const fleet = wasServing ? await remote.read() : undefined;
    if (!fleet || isUp(fleet)) return undefined;
    await sendStart(change);
    return "The fleet had been stopped for this, and is starting again.";
  };
  await remote.undoIfStopped(() => work().then(finish, restore), startAgain, { withinMs: LONGEST_STOP_MS });
}
