// Brings a set's instances up to its definition: each wave in turn, then the rest.
import { sortedSet } from "../../../provider/host/collections";
import { parseDuration } from "../../../provider/host/duration";
import type { Preferences } from "../../../provider/host/preferences";
import { pauseFor } from "../../../provider/host/wait";
import { counted, isBehind, isSuspended, isUnderway, named, type Cell } from "../../cloudformation/host/cells";
import { OperationFailed } from "../../cloudformation/host/deployer";
import { heldBack } from "../../cloudformation/host/halted-rollout";
import { coveredBy } from "../../cloudformation/host/organization";
import { exactly, intoCalls, keyOf } from "../../cloudformation/host/planner";
import { regionOrderOf } from "../../cloudformation/host/preferences";
import { preferencesOfWave, type Wave } from "./schema";
import { updateStackSet, type SetUpdate, type Updater } from "./set-operation";

export class Rollout {
  /** Instances that an earlier wave has dealt with, for better or worse. */
  private readonly passed = new Set<string>();
  /** Instances that need the new definition, though AWS's list may not say so yet. */
  private readonly owed: Set<string>;

  /** @param update The new definition. Without one, only what is behind is deployed to. */
  constructor(
    private readonly updater: Updater,
    private readonly waves: readonly Wave[],
    private cells: readonly Cell[],
    private update?: SetUpdate,
  ) {
    const reachable = cells.filter(({ stackId, status }) => stackId && status !== "INOPERABLE");
    this.owed = new Set(update ? reachable.map(keyOf) : []);
  }

  /** Returns the instances as they are afterwards. */
  async run(): Promise<readonly Cell[]> {
    const { context, api } = this.updater;
    const bakes = this.waves.length > 0 && (this.update !== undefined || (await heldBack(api, this.cells)).length > 0);
    let stage = "";
    try {
      for (const [index, wave] of (this.owed.size > 0 || !this.update ? this.waves : []).entries()) {
        stage = `wave ${index + 1} of ${this.waves.length}`;
        const members = await this.membersOf(wave);
        if (!members.some((cell) => !isSuspended(cell))) {
          this.noteEmptyWave(index);
          continue;
        }
        await this.deployTo(members, preferencesOfWave(wave, context.preferences));
        if (bakes && wave.bakeTime && this.cells.some((cell) => this.isDue(cell))) {
          await pauseFor(context, parseDuration(wave.bakeTime), `baking ${stage}`);
          this.cells = await api.cells.read();
        }
      }
      stage = "the last stage, after every wave";
      await this.finish();
      return this.cells;
    } catch (error) {
      if (!(error instanceof OperationFailed)) throw error;
      throw new Error(
        `${this.waves.length > 0 ? `The rollout halted in ${stage}. ` : ""}${error.message}\n${await this.versions()}`,
        { cause: error },
      );
    }
  }

  private async finish(): Promise<void> {
    const { context } = this.updater;
    if (!this.update) return this.deployTo(this.cells, context.preferences);
    await updateStackSet(this.updater, this.update, context.preferences, { all: this.cells });
    await this.catchUp();
  }

  private isDue(cell: Cell): boolean {
    const key = keyOf(cell);
    return !this.passed.has(key) && (this.owed.has(key) || (isBehind(cell) && !isUnderway(cell)));
  }

  private membersOf({ accounts, organizationalUnitIds: ous, regions }: Wave): Promise<Cell[]> {
    const selection = {
      ous: ous ?? [],
      accounts: accounts ?? [],
      except: Boolean(ous?.length),
      regions: regions ?? sortedSet(this.cells.map(({ region }) => region)),
    };
    // An instance that cannot be placed waits for a later stage, which errs on the safe side.
    const placeable = this.cells.filter(({ stackId, status }) => stackId && status !== "INOPERABLE");
    return coveredBy(this.updater.api.aws, [selection], placeable, "if readable");
  }

  private noteEmptyWave(index: number): void {
    const hint = this.waves[index]?.organizationalUnitIds
      ? " Placing accounts in nested OUs takes organizations:ListChildren."
      : "";
    if (index === 0 && this.update) {
      throw new Error(
        `rollout[0] matches none of the set's instances, so nothing would try the change first. Nothing was changed. ` +
          `Correct the wave, or deploy its instances before this change.${hint}`,
      );
    }
    if (this.cells.some((cell) => this.isDue(cell)))
      this.updater.context.warn(`rollout[${index}] matches none of the set's instances.${hint}`);
  }

  private async deployTo(members: readonly Cell[], preferences: Preferences): Promise<void> {
    const due = members.filter((cell) => this.isDue(cell));
    for (const cell of members) this.passed.add(keyOf(cell));
    const calls = intoCalls(exactly(due, false), regionOrderOf(preferences));
    if (calls.length === 0) return;
    const first = this.update && calls.shift();
    if (this.update && first) {
      await updateStackSet(this.updater, this.update, preferences, { only: first });
      this.update = undefined;
    }
    await this.updater.deployer.deploy({ verb: "update", preferences }, calls);
    await this.catchUp();
  }

  private async catchUp(): Promise<void> {
    this.cells = await this.updater.deployer.cellsAfterwards({}, this.cells);
  }

  private async versions(): Promise<string> {
    await this.catchUp();
    const deployed = this.cells.filter(({ stackId }) => stackId);
    const line = (label: string, cells: Cell[]) =>
      `${label}: ${cells.length > 0 ? `${counted(cells.length)} (${named(cells)})` : "none"}.`;
    return [
      line(
        "On the new version",
        deployed.filter(({ status }) => status === "CURRENT"),
      ),
      line(
        "On an earlier version",
        deployed.filter(({ status }) => status !== "CURRENT"),
      ),
      "The next pulumi up carries on from here or, if you revert the change, rolls that out.",
    ].join("\n");
  }
}
