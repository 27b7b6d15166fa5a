import type { Fleet } from "@aws-sdk/client-appstream";
import { listed, messageOf, pick, wait } from "../../../provider";
import { isAwsError, tagChanges, wasResent, type Tags } from "../../../provider/aws";
import { STALE_READ_MS, type FleetApi } from "./api";
import type { Inputs } from "./schema";
import { liveSettings, planChange, SETTINGS, type SettingsChange } from "./settings";
import { fingerprint, isStuck, isUp, StartWatch, warnOfErrors } from "./start-watch";
import { record, RESTART_TAG, type FleetContext, type Live, type Notes, type SavedFleet } from "./state";
import { refuseIfInUse } from "./users";

/** One create, update or delete of an existing fleet. After each step it checkpoints what has really been applied. */
export class FleetChange {
  private fleet: Fleet;
  private tags: Tags;
  /** The fingerprints of every error seen so far, none of which can be about a start that is yet to come. */
  private readonly errorsSeen = new Set<string>();

  /** @param applied The inputs that the fleet has been given so far. */
  constructor(
    private readonly api: FleetApi,
    private readonly context: FleetContext,
    live: Live,
    private applied: Inputs,
    private notes: Notes = {},
  ) {
    ({ fleet: this.fleet, tags: this.tags } = live);
    this.noteErrors();
  }

  /** Applies the `changed` inputs, stopping and starting the fleet as needed. */
  async apply(inputs: Inputs, changed: readonly string[]): Promise<SavedFleet> {
    const change = planChange({ ...liveSettings(this.fleet), state: this.fleet.State }, this.applied, inputs, changed);
    const hasChange = change.fields.length > 0;
    const desired = this.context.ignores("desiredState") ? undefined : inputs.desiredState;
    // A stop that the preview did not announce waits for a refresh to find the drift.
    const toldToStop = desired === "STOPPED" && changed.includes("desiredState");
    const interrupted = RESTART_TAG in this.tags;
    const owesStart = desired ? desired === "RUNNING" : Boolean(this.notes.owesStart) || interrupted;
    const stuck = isStuck(this.fleet, this.notes.leftovers);
    const takesChange = this.fleet.State === "RUNNING" && change.needStop.length === 0;
    const stops = toldToStop || (hasChange && !takesChange) || (stuck && owesStart);
    const restarts = stops && isUp(this.fleet) && desired !== "STOPPED";
    const starts = owesStart || restarts;

    const cause = change.needStop.length > 0 ? ` to change ${listed(change.needStop)}` : "";
    const reason = desired === "STOPPED" ? "Stopping it" : `Restarting it${cause}`;
    const { aws, __aws, disconnectUsers, operationPreferences } = inputs;
    // A delete goes by state, so withdrawn consent must get there even if this change is refused.
    if (this.applied.disconnectUsers && !disconnectUsers) this.checkpoint({ ...this.applied, disconnectUsers });
    const guard = this.guard(reason, disconnectUsers);
    if (stops) await guard(this.fleet);

    this.applied = { ...this.applied, aws, __aws, disconnectUsers, operationPreferences };
    // Left out of a checkpoint, any desiredState is a change for the next run.
    if (desired) this.applied.desiredState = undefined;
    this.notes = { ...this.notes, owesStart: starts };
    this.checkpoint();

    await this.changeTags(tagChanges(this.tags, this.applied, inputs));
    this.applied = { ...this.applied, tags: inputs.tags, __tagging: inputs.__tagging };
    this.checkpoint();

    if (restarts) await this.changeTags({ set: { [RESTART_TAG]: "pending" } });
    if (stops) await this.stop(guard);
    if (hasChange) {
      const wasServing = stops && starts && !stuck && (restarts || interrupted);
      await this.update(change, inputs).catch((error) => this.fail(error, wasServing));
    }
    // With nothing to send, the fleet has the new settings already, as after a killed run.
    this.applied = { ...this.applied, ...pick(inputs, SETTINGS) };
    this.notes = { ...this.notes, inDoubt: undefined, sentGroups: undefined };
    this.checkpoint();

    if (starts) await this.start();
    await this.settle();
    warnOfErrors(this.context, this.fleet);
    return this.checkpoint(inputs);
  }

  /** Finds what would block the delete before it stops anything. */
  async delete(disconnectUsers?: boolean): Promise<void> {
    const stacks = await this.api.stacks();
    if (stacks.length > 0) {
      throw new Error(
        `It is associated with the AppStream ${stacks.length === 1 ? "stack" : "stacks"} ${listed(stacks)}, and AWS ` +
          `deletes no fleet that is. Nothing was stopped. Disassociate it, then run again.`,
      );
    }
    const guard = this.guard("Deleting it", disconnectUsers);
    await guard(this.fleet);
    const wasServing = this.fleet.State === "RUNNING";
    await this.stop(guard);
    await this.api.delete(this.context).catch((error) => this.fail(error, wasServing));
    // A replacement under the same name may come next, and must not find this one.
    if (this.context.replacement?.name === this.api.name) await this.api.readPastLag(this.context, (fleet) => !fleet);
  }

  private guard(action: string, disconnectUsers = false) {
    return async (fleet?: Fleet) => {
      if (fleet && !disconnectUsers) await refuseIfInUse(this.api, fleet, action);
    };
  }

  private async changeTags(changes: { set?: Tags; remove?: string[] }): Promise<void> {
    await this.api.changeTags(this.fleet, changes);
    const kept = Object.entries(this.tags).filter(([key]) => !changes.remove?.includes(key));
    this.tags = { ...Object.fromEntries(kept), ...changes.set };
  }

  private async update({ fields, request }: SettingsChange, inputs: Inputs): Promise<void> {
    const onDoubt = () => {
      const sentGroups = fields.includes("vpcConfig") ? inputs.vpcConfig?.securityGroupIds : undefined;
      this.notes = { ...this.notes, inDoubt: fields, sentGroups };
      this.checkpoint();
    };
    this.fleet = await this.api.update(this.context, request, onDoubt).catch((error: unknown) => {
      if (this.fleet.State !== "RUNNING" || !isAwsError(error, "IncompatibleImageException")) throw error;
      throw new Error(
        `${messageOf(error)} For an image with another operating system, deploy it with desiredState: "STOPPED", ` +
          `then with "RUNNING".`,
      );
    });
  }

  /** @param guard Runs again if AWS puts the stop off, as users may have come since. */
  private async stop(guard: (fleet?: Fleet) => Promise<void>): Promise<void> {
    if (this.fleet.State === "STOPPED") return;
    if (isUp(this.fleet)) {
      const recheck = async () => guard(await this.api.read());
      await this.api.stop(this.context, recheck).catch((error) => this.unlessAlready(false, error));
    }
    await wait(this.context, {
      read: this.api.source(),
      judge: (fleet, waitedMs) => {
        if (fleet) this.see(fleet);
        if (!fleet || fleet.State === "STOPPED") return { done: undefined };
        if (!isUp(fleet) || waitedMs < STALE_READ_MS) return { status: "STOPPING" };
        throw new Error(`The fleet was told to stop, but is ${fleet.State}. Find what starts it, then run again.`);
      },
    });
  }

  private async start(): Promise<void> {
    if (this.fleet.State === "RUNNING") return;
    if (!isUp(this.fleet)) {
      await this.stop(async () => {});
      this.notes = { ...this.notes, leftovers: [...this.errorsSeen] };
      await this.api.start(this.context).catch((error) => this.unlessAlready(true, error));
    }
    const watch = new StartWatch(this.context, this.notes.leftovers ?? []);
    await wait(this.context, {
      read: this.api.source(),
      judge: (fleet, waitedMs) => {
        try {
          return watch.judge(fleet, waitedMs);
        } finally {
          this.notes = { ...this.notes, leftovers: watch.leftovers };
          this.see(fleet ?? this.fleet);
        }
      },
    });
  }

  /** AWS may refuse a start or stop that has already happened, as after a lost reply. */
  private async unlessAlready(up: boolean, error: unknown): Promise<void> {
    const isThere = (fleet?: Fleet) => fleet !== undefined && isUp(fleet) === up;
    const look = this.api.readPastLag(this.context, isThere, wasResent(error) ? STALE_READ_MS : 0);
    if (!isThere(await look.catch(() => undefined))) throw error;
  }

  /** Fails, but first puts a fleet that was stopped for nothing back to work. */
  private async fail(error: unknown, wasServing: boolean): Promise<never> {
    if (!wasServing) throw error;
    let outcome = this.notes.inDoubt
      ? "The fleet was started again, and may have taken the update. Run pulumi up again."
      : "The fleet was started again as it was.";
    try {
      await this.start();
      await this.settle();
    } catch (startError) {
      outcome = `The fleet had been stopped for this, and is not running again yet: ${messageOf(startError)}`;
    }
    throw new Error(`${messageOf(error)}\n${outcome}`);
  }

  /** The fleet is in the state that it should be in, and no start is owed. */
  private async settle(): Promise<void> {
    if (RESTART_TAG in this.tags) await this.changeTags({ remove: [RESTART_TAG] });
    this.notes = { inDoubt: this.notes.inDoubt, sentGroups: this.notes.sentGroups };
    this.checkpoint();
  }

  private see(fleet: Fleet): void {
    this.fleet = fleet;
    this.noteErrors();
    this.checkpoint();
  }

  private noteErrors(): void {
    for (const error of this.fleet.FleetErrors ?? []) this.errorsSeen.add(fingerprint(error));
  }

  private checkpoint(inputs = this.applied): SavedFleet {
    const saved = record(inputs, { fleet: this.fleet, tags: this.tags }, this.context, this.notes);
    this.context.checkpoint(saved);
    return saved;
  }
}
