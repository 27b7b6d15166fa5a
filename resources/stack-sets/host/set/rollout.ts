// Brings a set's instances up to its definition: each wave in turn, then the rest.
import { parseDuration, pauseFor, undoIfStopped } from "../../../../provider";
import type { BaseContext, Preferences, Task } from "../../../../provider";
import { AlarmStopped, gatedByAlarms } from "../../../../provider/aws";
import type { StackSetApi } from "../operations/api";
import { OperationFailed } from "../operations/deployer";
import { atWidth, tolerating } from "../operations/preferences";
import { withoutOverrides } from "../operations/reasons";
import { exactly, keyOf } from "../operations/rectangles";
import { hasFailed, holdsUpChange, isBehind, isUnderway } from "../operations/stack-instance";
import type { StackInstance } from "../operations/stack-instance";
import { counted, named, withReasons } from "../operations/wording";
import type { SetDeployer, SetUpdate } from "./deployer";
import type { RolloutPlan, SetStage } from "./stages";

export class Rollout {
  /** The instances that this run has seen reach the new definition, by `keyOf`. */
  private readonly updated = new Set<string>();
  private stage?: SetStage;
  /** Those that the operations in progress are for. */
  private deploying: readonly StackInstance[] = [];

  /** @param redeployment An update of the set that changes nothing in it. */
  constructor(
    private readonly context: Task & BaseContext,
    private readonly api: StackSetApi,
    private readonly deployer: SetDeployer,
    private readonly redeployment: () => Promise<SetUpdate>,
    private instances: readonly StackInstance[],
  ) {}

  /** Returns the instances as they are afterwards. */
  async run(plan: RolloutPlan): Promise<readonly StackInstance[]> {
    try {
      await undoIfStopped(
        this.context,
        () => this.carryOut(plan),
        () => Promise.resolve(this.reachedSoFar()),
      );
      return this.instances;
    } catch (error) {
      if (error instanceof AlarmStopped) throw new AlarmStopped(`${error.message}\n${this.reachedSoFar()}`);
      if (!(error instanceof OperationFailed)) throw error;
      await this.catchUp();
      const halted = this.stage?.name ? `The rollout halted in ${this.stage.name}. ` : "";
      throw new OperationFailed(`${halted}${error.message}\n${this.versions().join("\n")}`, { cause: error });
    }
  }

  private async carryOut({ stages, tolerated, preferences }: RolloutPlan): Promise<void> {
    const { context, deployer } = this;
    const { isRevert } = context;
    for (const stage of stages) {
      this.stage = stage;
      deployer.doing = stage.label;
      if (stage.due.length === 0 && !stage.bakeTime) continue;
      await gatedByAlarms(this.api.aws, { ...stage, isRevert }, async () => {
        await this.deployStage(stage);
        if (stage.bakeTime) await this.bake(stage, stage.bakeTime);
      });
    }
    await this.retry(tolerated, context.preferences, tolerated.length);
    const { unsent } = deployer;
    if (unsent) {
      const everywhere = () => deployer.deployEverywhere(unsent, preferences, this.instances);
      const deploy = () => this.step(this.instances, everywhere, (missed) => this.deploy(missed, preferences));
      await gatedByAlarms(this.api.aws, { preferences, isRevert }, deploy);
    }
    await this.restoreStatuses();
  }

  private async deployStage({ due, members, preferences }: SetStage): Promise<void> {
    const accountCount = new Set(members.map(({ account }) => account)).size;
    await this.retry(due.filter(holdsUpChange), preferences, accountCount);
    const rest = due.filter((instance) => !holdsUpChange(instance));
    if (rest.length > 0) await this.step(rest, (some) => this.deploy(some, preferences));
  }

  private async retry(failed: readonly StackInstance[], preferences: Preferences, accountCount: number): Promise<void> {
    if (failed.length === 0) return;
    await this.step(failed, (some) => this.deployer.retryFailed({ verb: "update", preferences }, some, accountCount));
  }

  private deploy(instances: readonly StackInstance[], preferences: Preferences): Promise<void> {
    return this.deployer.deploy({ verb: "update", preferences }, exactly(instances, false));
  }

  /**
   * Deploys, and checks that it worked. AWS does not document that UpdateStackInstances deploys the newest template.
   * If it leaves an instance OUTDATED, the rollout goes on by updates of the set, which AWS does document.
   */
  private async step(
    instances: readonly StackInstance[],
    deploy: (instances: readonly StackInstance[]) => Promise<unknown>,
    deployAgain = deploy,
  ): Promise<void> {
    const { deployer } = this;
    this.deploying = instances;
    await deploy(instances);
    await this.catchUp();
    const outdated = new Set(this.instances.filter(isOutdatedWithoutFailure).map(keyOf));
    const missed = instances.filter((instance) => outdated.has(keyOf(instance)));
    if (missed.length > 0 && !deployer.redeployment) {
      deployer.redeployment = await this.redeployment();
      await deployAgain(missed);
      await this.catchUp();
    }
    const failed = new Set(this.instances.filter(hasFailed).map(keyOf));
    for (const key of instances.map(keyOf)) if (!failed.has(key)) this.updated.add(key);
    this.deploying = [];
  }

  /**
   * Each targeted update of a set with parameters marks the instances before it OUTDATED again, and only one with no
   * targets clears that. Every instance has had the definition by now, so this changes no stack.
   */
  private async restoreStatuses(): Promise<void> {
    const { context, deployer, instances } = this;
    if (!deployer.redeployment || !instances.some(isOutdatedWithoutFailure)) return;
    const failing = instances.filter((one) => one.status !== "CURRENT" && !this.updated.has(keyOf(one))).length;
    const { preferences } = context;
    deployer.doing = "marking current";
    const wide = atWidth(preferences, "all");
    const lenient = failing > (preferences.failureToleranceCount ?? 0) ? tolerating(wide, failing) : wide;
    await deployer.deployEverywhere(deployer.redeployment, lenient, instances);
    await this.catchUp();
  }

  private async bake({ label, members }: SetStage, bakeTime: string): Promise<void> {
    const { context, api } = this;
    const sound = new Set(members.map(keyOf));
    for (const instance of this.instances.filter(hasFailed)) sound.delete(keyOf(instance));
    await pauseFor(context, parseDuration(bakeTime), `${label}: baking`);
    this.instances = await api.instances.read();
    const failed = this.instances.filter((instance) => sound.has(keyOf(instance)) && hasFailed(instance));
    if (failed.length === 0) return;
    const reasons = withReasons(await withoutOverrides(api, failed));
    throw new OperationFailed(`${counted(failed.length)} failed while it baked:${reasons}`);
  }

  private async catchUp(): Promise<void> {
    this.instances = await this.deployer.instancesAfterwards({}, this.instances);
  }

  /** From memory, since a stopped run has no time to list thousands of instances. */
  private reachedSoFar(): string {
    if (this.deployer.unsent) return "The change had not been sent.";
    const stopped = this.stage?.name ? [`The rollout stopped in ${this.stage.name}.`] : [];
    return [...stopped, ...this.versions(this.deploying)].join("\n");
  }

  /** @param inDoubt Instances that an operation may have reached since they were listed. */
  private versions(inDoubt: readonly StackInstance[] = []): string[] {
    const doubtful = new Set(inDoubt.map(keyOf));
    const known = this.instances.filter((instance) => instance.stackId && !doubtful.has(keyOf(instance)));
    // Before the first listing after a new definition, CURRENT still refers to the old one.
    const isListCurrent = this.deployer.operationIds.size === 0 || this.updated.size > 0 || inDoubt.length === 0;
    const isNew = (instance: StackInstance) =>
      !hasFailed(instance) && (this.updated.has(keyOf(instance)) || (isListCurrent && instance.status === "CURRENT"));
    const line = (label: string, instances: readonly StackInstance[]) =>
      `${label}: ${instances.length > 0 ? `${counted(instances.length)} (${named(instances)})` : "none"}.`;
    const earlier = known.filter((instance) => !isNew(instance));
    return [
      line("On the new version", known.filter(isNew)),
      ...(inDoubt.length > 0 ? [line("On either version", inDoubt)] : []),
      line("On an earlier version", earlier),
    ];
  }
}

function isOutdatedWithoutFailure(instance: StackInstance): boolean {
  return isBehind(instance) && !hasFailed(instance) && !isUnderway(instance);
}
