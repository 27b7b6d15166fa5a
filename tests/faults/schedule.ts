// Everything that a seed decides before the first run.
import { appStreamFlipped, autoScalingFlipped, type SimulatorOptions, SWITCH_NAMES } from "../simulator";
import { canRevert, type Declared, firstProgram, nextProgram, NOTHING } from "./programs";
import { Random } from "./random";

const HALTS = ["alarm", "failed stack"] as const;
const ENDINGS = [undefined, undefined, "kill", "kill after effect", "expiry", "Ctrl-C", "throw", ...HALTS] as const;

/** Whether the fault may halt a change, which `rollbackOnFailure` then undoes. */
export const isHalt = ({ fatal }: Faults) => HALTS.some((kind) => kind === fatal?.kind);

export interface Faults {
  /** The share of reads that are throttled, fail or lose their reply. Writes suffer twice as often. */
  noise: number;
  /** Whether replies may never come. */
  silence: boolean;
  /** A limit on each service's requests. */
  perSecond?: number;
  /** The chance that an outsider's operation gets in just ahead of a write to the stack set. */
  outsiders: number;
  continueOnError?: boolean;
  /** What ends the run, this many calls after this many writes. */
  fatal?: { kind: NonNullable<(typeof ENDINGS)[number]>; writes: number; calls: number };
}

export interface Step {
  edits: string[];
  declared: Declared;
  faults: Faults;
  /** If the run is cut short, go on to the next program instead of running this one again. */
  movesOn: boolean;
  /** The time before each run, on top of the lag of reads. */
  pauseMs: number;
}

export interface Schedule {
  world: SimulatorOptions;
  lagMs: number;
  parallel: number;
  /** Someone else keeps an instance in the set. */
  guest: boolean;
  steps: Step[];
  destroy: Step;
}

export function scheduleOf(seed: number): Schedule {
  const random = new Random(`schedule ${seed}`);
  let counter = 0;
  const editor = { random, fresh: () => ++counter };
  const extras = new Random(`extras ${seed}`);
  const first = { ...firstProgram(editor), gated: extras.chance(0.4), readsStacks: extras.chance(0.3) };
  // A minute's silence is time at work, which no short timeout could be expected to fit.
  const mayBeSilent = !first.set?.timeouts;
  const step = (edits: string[], declared: Declared, mayMoveOn: boolean): Step => ({
    edits,
    declared,
    faults: faultsOf(random, mayBeSilent),
    movesOn: mayMoveOn && random.chance(0.4),
    pauseMs: random.pick([0, 5_000, 600_000]),
  });

  const steps = [step(["create"], first, true)];
  let afterKill = false;
  for (let left = random.between(1, 3); left > 0; left--) {
    const last = steps.at(-1)!;
    afterKill = last.movesOn && Boolean(last.faults.fatal) && (afterKill || last.faults.fatal!.kind.startsWith("kill"));
    const { declared, edits } = nextProgram(last.declared, editor, afterKill);
    steps.push(step(edits, declared, left > 1));
  }
  // State holds nothing of a killed run, so there would be nothing to revert.
  const [before, last] = steps.slice(-2);
  const wasKilled = steps.some(({ faults }) => faults.fatal?.kind.startsWith("kill"));
  if (canRevert(last.edits) && !wasKilled && extras.chance(0.9)) {
    last.movesOn = true;
    steps.push({
      ...last,
      edits: ["revert"],
      declared: before.declared,
      faults: faultsOf(extras, mayBeSilent),
      movesOn: false,
    });
  }
  const lagMs = random.pick([0, 0, 1_000, 4_000]);
  return {
    world: worldOf(random, lagMs, steps),
    lagMs,
    parallel: random.pick([1, 2, 4, 8, 64]),
    guest: random.chance(0.3),
    steps,
    destroy: step(["destroy"], NOTHING, false),
  };
}

function faultsOf(random: Random, mayBeSilent: boolean): Faults {
  const kind = random.pick(ENDINGS);
  return {
    noise: random.pick([0, 0.05, 0.25]),
    silence: mayBeSilent && random.chance(0.4),
    perSecond: random.chance(0.15) ? 2 : undefined,
    outsiders: random.pick([0, 0, 0.4]),
    continueOnError: random.chance(0.25),
    fatal: kind && { kind, writes: random.pick([0, 1, 1, 1, 2, 2, 3, 5]), calls: random.pick([0, 0, 1, 2, 3, 5, 8]) },
  };
}

function worldOf(random: Random, lagMs: number, steps: Step[]): SimulatorOptions {
  const share = random.pick([0, 0.2, 0.5, 1]);
  const someOf = (flipped: object) => Object.fromEntries(Object.entries(flipped).filter(() => random.chance(share)));
  // With that switch, AWS could not toggle managed execution on a set whose parameters have no defaults, as these do not.
  const toggles = steps.some(({ edits }) => edits.includes("switch managed execution"));
  const possible = SWITCH_NAMES.filter((name) => name !== "previousTemplateResetsParameters" || !toggles);
  const switches = someOf(Object.fromEntries(possible.map((name) => [name, true])));
  const duration = () => random.between(1, 5) * 1_000;
  return {
    cloudFormation: { switches, lagMs, operationMs: 1_000, stackMs: duration() },
    autoScaling: { ...someOf(autoScalingFlipped), staleReadMs: lagMs, launchMs: duration(), drainMs: duration() },
    appStream: {
      ...someOf(appStreamFlipped),
      staleReadMs: lagMs,
      startMs: 2 * duration(),
      stopMs: duration(),
      concurrentWindowMs: random.pick([0, 1_000]),
    },
  };
}
