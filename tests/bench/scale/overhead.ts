// What our resources cost beyond the engine's own work.
import { Simulator } from "../../simulator";
import type { Libraries, Project } from "../../support";
import { accountIds, FLEET, GROUP, TEMPLATE } from "../fixtures";
import { openProject } from "../project";
import type { Selection } from "../selection";
import { doNothingLike } from "./do-nothing";
import { INSTANT_SERVICE, timeSteps, type Step } from "./steps";

const COUNTS = [10, 100, 1000];
/** A step that changes nothing is timed this often, and the median counts. */
const REPEATS = 3;
const fixtures = { templateBody: TEMPLATE, group: GROUP, fleet: FLEET };

type Program = (libraries: Libraries, ids: string[], args: typeof fixtures) => void;

const OURS: Record<string, Program> = {
  instances: ({ orderly }, ids, { templateBody }) => {
    const stackSet = new orderly.StackSet("baseline", { templateBody });
    for (const accountId of ids.slice(1)) new orderly.StackSetInstance(`r${accountId}`, { stackSet, accountId });
  },
  groups: ({ orderly }, ids, { group }) => {
    for (const id of ids) new orderly.AutoScalingGroup(`r${id}`, group);
  },
  fleets: ({ orderly }, ids, { fleet }) => {
    for (const id of ids) new orderly.AppStreamFleet(`r${id}`, fleet);
  },
};

export const OVERHEAD_STEPS: Step[] = ["preview", "no-change up", "refresh", "destroy"];

const nameOf = (count: number, kind: string) => `overhead-${count}-${kind}`;

export const OVERHEAD_NAMES = COUNTS.flatMap((count) => Object.keys(OURS).map((kind) => nameOf(count, kind)));

export interface Overhead {
  count: number;
  kind: string;
  step: string;
  seconds: number;
  calls: number;
  /** Do-nothing resources with our inputs and outputs, which cost the engine what ours do. */
  alike: Baseline;
}

interface Baseline {
  seconds: number;
  /** Ours take at most 25% plus one second more. */
  met: boolean;
}

export async function* overhead(selected: Selection, steps: Step[]): AsyncGenerator<Overhead> {
  for (const count of COUNTS) {
    const kinds = Object.keys(OURS).filter((kind) => selected(nameOf(count, kind)));
    for (const kind of kinds) yield* compare(count, kind, steps);
  }
}

async function* compare(count: number, kind: string, steps: Step[]) {
  const name = nameOf(count, kind);
  const ours = await timeProgram(name, steps, (project) => project.program(OURS[kind], accountIds(count), fixtures));
  const alike = await timeProgram(`${name}, do-nothing alike`, steps, (project) =>
    doNothingLike(project, count, ours.lastResource),
  );
  for (const [index, { step, seconds, calls }] of ours.timings.entries()) {
    const beside = (baseline: { seconds: number }) => ({
      seconds: baseline.seconds,
      met: seconds <= baseline.seconds * 1.25 + 1,
    });
    yield { count, kind, step, seconds, calls, alike: beside(alike.timings[index]) };
  }
}

async function timeProgram(label: string, steps: Step[], writeProgram: (project: Project) => void) {
  const simulator = new Simulator(INSTANT_SERVICE);
  const project = await openProject({ endpoint: await simulator.listen() });
  try {
    writeProgram(project);
    // The first deployment is not timed, so it may take shortcuts.
    Object.assign(project.env, { PULUMI_EXPERIMENTAL: "true", PULUMI_SKIP_CHECKPOINTS: "true" });
    await project.up("--parallel=256");
    Object.assign(project.env, { PULUMI_EXPERIMENTAL: undefined, PULUMI_SKIP_CHECKPOINTS: undefined });
    const lastResource = project.resources().at(-1);
    const timings = [];
    for (const step of steps) {
      const runs = await timeSteps(label, project, simulator, Array(step === "destroy" ? 1 : REPEATS).fill(step));
      timings.push(runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1]);
    }
    return { lastResource, timings };
  } finally {
    await project.close();
    await simulator.close();
  }
}
