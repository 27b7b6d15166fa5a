// Brings a set's instances up to its definition: each wave in turn, then the rest.
import { parseDuration, pauseFor, sortedSet, type Preferences } from "../../../../provider";
import {
  hasFailed,
  isBehind,
  isBroken,
  isInoperable,
  isSuspended,
  isUnderway,
  type StackInstance,
} from "../operations/stack-instance";
import { OperationFailed } from "../operations/deployer";
import { heldBack, wereAllTolerated } from "../operations/halted-rollout";
import { coveredBy } from "../operations/organization";
import { exactly, intoCalls, keyOf } from "../operations/rectangles";
import { forRetry, regionOrderOf } from "../operations/preferences";
import { withoutOverrides } from "../operations/reasons";
import { counted, named, withReasons } from "../operations/wording";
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
    private instances: readonly StackInstance[],
    private update?: SetUpdate,
  ) {
    this.owed = new Set(update ? instances.filter(isUpdatable).map(keyOf) : []);
  }

  /**
   * Returns the instances as they are afterwards.
   * @param wasCutShort An earlier run began this rollout, so the waves must bake even if nothing is behind.
   */
  async run(wasCutShort: boolean): Promise<readonly StackInstance[]> {
    const { context, api } = this.updater;
    // Otherwise there are at most some tolerated failures to try again, which need no canary and no bake.
    const carriesChange = this.update
      ? this.owed.size > 0
      : wasCutShort || (await heldBack(api, this.instances)).length > 0;
    if (carriesChange) await this.checkWaves();
    else if (this.update) return this.finish();
    let stage = "";
    try {
      for (const [index, wave] of this.waves.entries()) {
        stage = `wave ${index + 1} of ${this.waves.length}`;
        const members = await this.membersOf(wave, "if readable");
        // A canary that has failed for any reason has not shown that the change works.
        if (carriesChange) for (const instance of members.filter(isBroken)) this.owed.add(keyOf(instance));
        await this.deployTo(members, preferencesOfWave(wave, context.preferences));
        if (carriesChange && wave.bakeTime && members.length > 0) await this.bake(stage, wave.bakeTime, members);
      }
      stage = "the last stage, after every wave";
      return await this.finish();
    } catch (error) {
      if (!(error instanceof OperationFailed)) throw error;
      const halted = this.waves.length > 0 ? `The rollout halted in ${stage}. ` : "";
      throw new Error(`${halted}${error.message}\n${await this.versions()}`, { cause: error });
    }
  }

  private async checkWaves(): Promise<void> {
    const isEmpty = (members: StackInstance[]) => members.every(isSuspended);
    for (const [index, wave] of this.waves.entries()) {
      if (!isEmpty(await this.membersOf(wave, "if readable")) || !isEmpty(await this.membersOf(wave, "required")))
        continue;
      if (index > 0) this.updater.context.warn(`rollout[${index}] matches none of the set's instances.`);
      else {
        throw new Error(
          "rollout[0] matches none of the set's instances, so nothing would try the change first. Nothing was changed. " +
            "Correct the wave, or deploy its instances before this change.",
        );
      }
    }
  }

  private async bake(stage: string, bakeTime: string, members: readonly StackInstance[]): Promise<void> {
    const { context, api } = this.updater;
    const keys = new Set(members.map(keyOf));
    const sound = new Set(
      this.instances.filter((instance) => keys.has(keyOf(instance)) && !hasFailed(instance)).map(keyOf),
    );
    await pauseFor(context, parseDuration(bakeTime), `baking ${stage}`);
    this.instances = await api.instances.read();
    const failed = await withoutOverrides(
      api,
      this.instances.filter((instance) => sound.has(keyOf(instance)) && hasFailed(instance)),
    );
    if (failed.length > 0)
      throw new OperationFailed(`${counted(failed.length)} failed while it baked:${withReasons(failed)}`);
  }

  private async finish(): Promise<readonly StackInstance[]> {
    const { preferences } = this.updater.context;
    if (this.update) await updateStackSet(this.updater, this.update, preferences, { all: this.instances });
    else await this.deployTo(this.instances, preferences);
    await this.catchUp();
    return this.instances;
  }

  private isDue(instance: StackInstance): boolean {
    const key = keyOf(instance);
    return !this.passed.has(key) && (this.owed.has(key) || (isBehind(instance) && !isUnderway(instance)));
  }

  private membersOf(
    { accounts, organizationalUnitIds: ous, regions }: Wave,
    need: "required" | "if readable",
  ): Promise<StackInstance[]> {
    const selection = {
      ous: ous ?? [],
      accounts: accounts ?? [],
      except: Boolean(ous?.length),
      regions: regions ?? sortedSet(this.instances.map(({ region }) => region)),
    };
    return coveredBy(this.updater.api.aws, [selection], this.instances.filter(isUpdatable), need);
  }

  private async deployTo(members: readonly StackInstance[], declared: Preferences): Promise<void> {
    const due = members.filter((instance) => this.isDue(instance));
    for (const instance of members) this.passed.add(keyOf(instance));
    const isRetry =
      !due.some((instance) => this.owed.has(keyOf(instance))) && (await wereAllTolerated(this.updater.api, due));
    const preferences = isRetry ? forRetry(declared) : declared;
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
    this.instances = await this.updater.deployer.instancesAfterwards({}, this.instances);
  }

  private async versions(): Promise<string> {
    await this.catchUp();
    const deployed = this.instances.filter(({ stackId }) => stackId);
    const line = (label: string, instances: StackInstance[]) =>
      `${label}: ${instances.length > 0 ? `${counted(instances.length)} (${named(instances)})` : "none"}.`;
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
      "To remove or override a failing instance first, run pulumi up with --target on its resource.",
    ].join("\n");
  }
}

function isUpdatable(instance: StackInstance): boolean {
  return Boolean(instance.stackId) && !isInoperable(instance);
}
