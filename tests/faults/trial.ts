import { type LoggedCall, Simulator } from "../simulator";
import { isWrite } from "../simulator/gateway/call-log";
import { type ModelResult, ModelStack } from "../support/model-engine";
import { nameOf } from "../support/result";
import { expectSame, type Judge, type Report, type Rule } from "./judges/judge";
import { PoolJudge } from "./judges/pools";
import { StackSetJudge } from "./judges/stack-sets";
import { moveGuest, populate } from "./neighbours";
import { type Declared, labelsOf, NOTHING, programOf } from "./programs";
import { declaredCells, GUEST, templateOf } from "./programs/stack-set";
import { Random } from "./random";
import { Saboteur } from "./saboteur";
import { type Faults, isHalt, type Schedule, scheduleOf, type Step } from "./schedule";

const START = Date.UTC(2030, 0, 1);
const NO_FAULTS: Faults = { noise: 0, silence: false, outsiders: 0 };

export interface Verdict {
  /** The first rule that was broken, if any. */
  broken?: Rule;
  /** What went wrong, and all that led up to it. */
  account: string;
  /** How many runs, calls and faults of each kind there were. */
  counts: Record<string, number>;
}

/** Runs one seed's schedule. The same seed always gives the same calls at the same times. */
export async function runTrial(seed: number): Promise<Verdict> {
  jest.useFakeTimers({ now: START, doNotFake: ["nextTick", "setImmediate", "queueMicrotask"] });
  const realRandom = Math.random;
  // The product and the SDK both add jitter.
  Math.random = new Random(`jitter ${seed}`).next;
  try {
    return await new Trial(seed, scheduleOf(seed)).run();
  } finally {
    Math.random = realRandom;
    jest.useRealTimers();
  }
}

class Trial {
  private readonly sim: Simulator;
  private readonly stack: ModelStack;
  private readonly judges: Judge[];
  private readonly random: Random;
  private readonly story: string[] = [];
  private readonly counts: Record<string, number> = {};
  /** The last program that succeeded, and those since, of which any one resource may have. */
  private lastGood: Declared[] = [];
  private violation?: { rule: Rule; detail: string };
  private readonly report: Report = (rule, detail) => {
    // What Ctrl-C or a halt cancels or puts back is rightly done again.
    const wasUndone = this.counts["Ctrl-C"] || this.counts.alarm || this.counts["failed stack"];
    if (rule !== "done twice" || !wasUndone) this.violation ??= { rule, detail };
  };

  constructor(
    private readonly seed: number,
    private readonly schedule: Schedule,
  ) {
    const { world, parallel } = schedule;
    this.random = new Random(`faults ${seed}`);
    this.sim = new Simulator(world);
    this.stack = new ModelStack(this.sim, { name: "faults", parallel });
    const stackMs = world.cloudFormation!.stackMs as number;
    this.judges = [
      new StackSetJudge(this.sim, this.report, stackMs, world.cloudFormation!.switches!.instanceUpdateKeepsTemplate),
      new PoolJudge(this.sim, this.report),
    ];
    populate(this.sim);
  }

  async run(): Promise<Verdict> {
    await this.play().catch((error) => this.report("run failed", error.stack));
    const { seed, violation, schedule, story } = this;
    const account = [
      `Seed ${seed}: ${violation?.rule}: ${violation?.detail}`,
      `Rerun it alone: npm run faults -- -t 'seed ${seed}$'`,
      `--parallel ${schedule.parallel}, in ${JSON.stringify(schedule.world)}`,
      ...story,
    ];
    return { broken: violation?.rule, account: account.join("\n"), counts: this.counts };
  }

  private async play(): Promise<void> {
    const { steps, destroy, guest } = this.schedule;
    const all = [...steps, destroy];
    for (const [index, step] of all.entries()) {
      if (step === destroy) await this.checkNoDiff(steps.at(-1)!);
      if (this.violation) return;
      // A set that holds someone else's instance cannot be deleted.
      const keepsSet = step.declared.set?.id === all[index - 1]?.declared.set?.id;
      if (!keepsSet) moveGuest(this.sim, false);
      this.story.push(`\n${step.edits.join(", ")}: ${JSON.stringify(step.declared)}`);
      if (step.edits.includes("revert")) this.count("revert");
      const operation = step === destroy ? "destroy" : "up";
      const promised = step === destroy ? undefined : await this.preview(step);
      const held = this.stackKeys();
      const { code } = await this.runOnce(operation, step, step.faults);
      const deleted = held.difference(this.stackKeys()).size;
      if (promised !== undefined && deleted > promised)
        this.report("deleted unannounced", `${deleted} stacks; the preview said ${promised}`);
      if (this.violation || (code !== 0 && step.movesOn)) continue;
      if (code !== 0) await this.runOnce(operation, step, NO_FAULTS);
      if (guest) moveGuest(this.sim, true);
    }
  }

  /** How many stacks the preview says will be deleted. Nothing, if it cannot tell, or Pulumi shows a delete itself. */
  private async preview({ declared }: Step): Promise<number | undefined> {
    this.sim.onCall = undefined;
    jest.advanceTimersByTime(this.schedule.lagMs);
    const hasLeftovers = new Set(this.stack.resources().map(({ urn }) => urn)).size < this.stack.resources().length;
    const result = await this.stack.start("preview", programOf(declared)).done;
    const said = result.information();
    if (
      result.code !== 0 ||
      hasLeftovers ||
      Object.values(result.changes).includes("delete") ||
      said.includes("no telling")
    )
      return undefined;
    return [...said.matchAll(/delete (\d+) stack/g)].reduce((sum, [, count]) => sum + Number(count), 0);
  }

  private stackKeys(): Set<string> {
    return new Set(
      this.sim.cloudFormation.stackSets().flatMap((set) => set.stackInstanceKeys().map((key) => `${set.id} ${key}`)),
    );
  }

  private async checkNoDiff(last: Step): Promise<void> {
    const writesSoFar = () => this.sim.writes().filter(({ action }) => action !== "DetectStackSetDrift").length;
    const writes = writesSoFar();
    if (!this.violation) await this.runOnce("refresh", last, { ...last.faults, fatal: undefined });
    if (this.violation) return;
    const { changes } = await this.runOnce("up", last, NO_FAULTS);
    if (Object.keys(changes).length > 0 || writesSoFar() > writes) {
      this.report("diff after refresh", JSON.stringify(changes));
    }
  }

  private async runOnce(operation: "up" | "refresh" | "destroy", step: Step, given: Faults): Promise<ModelResult> {
    const { sim, stack, judges } = this;
    const { declared } = step;
    // An alarm that nothing watches must not excuse a failure.
    const faults = given.fatal?.kind === "alarm" && !declared.gated ? { ...given, fatal: undefined } : given;
    jest.advanceTimersByTime(this.schedule.lagMs + step.pauseMs);
    const firstCall = sim.calls.length;
    const throws = faults.fatal?.kind === "throw" && operation === "up";
    const program = async (libraries) => {
      await programOf(declared)(libraries);
      if (!throws) return;
      await libraries.sleep(1_000 * faults.fatal!.calls);
      saboteur.struck = true;
      this.count("throw");
      throw new Error("The program broke.");
    };
    const run = stack.start(operation, declared === NOTHING ? undefined : program, {
      continueOnError: faults.continueOnError && !throws,
    });
    const saboteur = new Saboteur(sim, faults, this.random, run, this.count);
    const rollsBackTo = declared.gated && isHalt(faults) ? this.lastGood : undefined;
    const turn = { declared, rollsBackTo, cutShort: false };
    sim.onCall = (call) => {
      const isUndo = /^(Stop(StackSet)|Cancel|StartFleet|Tag|Untag|CreateOrUpdateTags|DeleteTags)/.test(call.action);
      if (call.time > saboteur.interruptedAt && isWrite(call) && !isUndo)
        this.report("went on after Ctrl-C", call.action);
      for (const judge of judges) judge.onCall(call, turn);
      const fault = saboteur.onCall(call);
      turn.cutShort = saboteur.struck && !isHalt(faults);
      return fault;
    };
    const result = await run.done.finally(() => {
      saboteur.lift();
      this.tell(`${operation} with ${JSON.stringify(faults)}`, firstCall);
    });
    this.story.push(`  exit ${result.code} ${JSON.stringify(result.changes)} ${result.output}`);
    this.count("runs");
    this.count("calls", sim.calls.length - firstCall);

    if (isHalt(faults)) this.checkHalt(declared, result, sim.calls.slice(saboteur.struckAtCall ?? Infinity), faults);
    if (result.code === 0) {
      for (const judge of judges) judge.onSuccess(declared);
      this.checkState(declared);
    } else if (!saboteur.struck) this.report("run failed", result.output);
    this.lastGood = result.code === 0 ? [declared] : [...this.lastGood, declared];
    return result;
  }

  /** An alarm fails a run that goes on changing things, and a rollback leaves every stack on the last good template. */
  private checkHalt({ set }: Declared, result: ModelResult, callsSince: LoggedCall[], { fatal }: Faults): void {
    // After a run that failed, this one may be a revert, which no alarm holds up.
    if (this.lastGood.length > 1) return;
    // A delete may restore auto-deployment with a create, and deletes are not held up either.
    const changes = /^(UpdateStackInstances|StartInstanceRefresh|(Create|Update)Fleet|CreateAutoScalingGroup)$/;
    const change = callsSince.find(
      ({ action }) => changes.test(action) || (action === "CreateStackInstances" && !set?.autoDeployment),
    );
    if (fatal?.kind === "alarm" && change && result.code === 0) this.report("passed an alarm", change.action);

    if (!result.output.includes("every stack has the old definition")) return;
    const { version, release } = this.lastGood[0].set!;
    const stacks = this.sim.cloudFormation
      .stackSets()
      .flatMap((live) => live.stackInstances())
      .filter(({ template }) => template);
    const left = stacks.find(
      ({ template, parameters }) => template !== templateOf(version) || parameters?.Release !== String(release),
    );
    if (left) this.report("not converged", `the rollback left ${left.account}/${left.region} on the new definition`);
  }

  /** State holds the declared resources, and their outputs name the stacks that exist. */
  private checkState(declared: Declared): void {
    const stored = this.stack.resources().filter(({ type }) => type.includes("orderly"));
    expectSame(this.report, "resources in state", stored.map(({ urn }) => nameOf(urn)).sort(), labelsOf(declared));
    const named = stored.flatMap(({ outputs }) => outputs.stackInstanceSummaries ?? []).map(({ stackId }) => stackId);
    const cells = this.sim.cloudFormation.stackSets().flatMap((set) => set.stackInstances());
    const real = cells.filter(({ account }) => account !== GUEST.account).map(({ stackId }) => stackId);
    expectSame(this.report, "stacks in outputs", named.sort(), real.sort());
    if (!declared.readsStacks || !declared.set) return;
    const read = stored
      .flatMap(({ outputs }) => Object.entries<object>(outputs.stackOutputs ?? {}))
      .flatMap(([account, regions]) =>
        Object.entries(regions).map(([region, { Runs }]) => `${account}/${region} ${Runs}`),
      );
    const { version, release } = declared.set;
    const expected = [...declaredCells(declared.set)].map(([key, size]) => `${key} ${version} ${release} ${size}`);
    expectSame(this.report, "outputs of the stacks", read.sort(), expected.sort());
  }

  private readonly count = (what: string, more = 1) => void (this.counts[what] = (this.counts[what] ?? 0) + more);

  /** Adds a run's calls to the story. */
  private tell(heading: string, firstCall: number): void {
    const calls = this.sim.calls.slice(firstCall).filter((call) => process.env.SHOW_READS || isWrite(call));
    this.story.push(heading);
    for (const { time, action, input, fault, error } of calls) {
      const { TemplateBody, OperationPreferences, ...rest } = input;
      const trouble = [fault, error].filter(Boolean).map((text) => ` [${text}]`);
      this.story.push(`  ${(time - START) / 1000}s ${action}${trouble.join("")} ${JSON.stringify(rest).slice(0, 280)}`);
    }
  }
}
