// Times one step on several stacks in turns, since a machine's speed can drift by as much as the difference sought.
import { setTimeout as sleep } from "node:timers/promises";
import type { Simulator } from "../../simulator";
import type { Project } from "../../support";
import { timeStep, type Step } from "./steps";

/** A step that changes nothing is timed this often, and the median counts. */
const REPEATS = 5;
const TURN_MS = 10_000;
const MOST_TURNS = 360;

interface Stack {
  project: Project;
  simulator: Simulator;
}

interface Timing {
  seconds: number;
  calls: number;
}

export function timeInTurns(step: Step, stacks: Stack[]): Promise<Timing[]> {
  return step === "destroy" ? timeDestroys(stacks) : timeRepeats(step, stacks);
}

async function timeRepeats(step: Step, stacks: Stack[]): Promise<Timing[]> {
  const timings = stacks.map((): Timing[] => []);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [index, { project, simulator }] of stacks.entries()) {
      timings[index].push(await timeStep(project, simulator, step));
    }
  }
  return timings.map((runs) => runs.toSorted((a, b) => a.seconds - b.seconds)[REPEATS >> 1]);
}

/** A destroy cannot be repeated and can take minutes, so each CLI is paused while the other has its turn. */
async function timeDestroys(stacks: Stack[]): Promise<Timing[]> {
  const destroys = stacks.map((stack) => ({ ...stack, seconds: 0, run: undefined }));
  const unfinished = () => destroys.filter(({ run }) => run?.running ?? true);
  for (const { simulator } of stacks) simulator.clearCalls();
  for (let turn = 0; unfinished().length > 0; turn++) {
    if (turn === MOST_TURNS) throw new Error("A destroy has not ended after an hour.");
    for (const destroy of unfinished()) {
      const startedAt = Date.now();
      destroy.run?.interrupt("SIGCONT");
      destroy.run ??= destroy.project.start("destroy");
      const result = await Promise.race([destroy.run.done, sleep(TURN_MS)]);
      destroy.seconds += (Date.now() - startedAt) / 1000;
      if (!result) destroy.run.interrupt("SIGSTOP");
    }
  }
  for (const { code, output } of await Promise.all(destroys.map(({ run }) => run.done))) {
    if (code !== 0) throw new Error(`A destroy exited with ${code}:\n${output}`);
  }
  return destroys.map(({ seconds, simulator }) => ({ seconds, calls: simulator.count() }));
}
