// What our resources cost beyond the engine's own work.
import { Simulator } from "../../simulator";
import type { Libraries, Project } from "../../support";
import { accountIds, FLEET, GROUP, TEMPLATE } from "../fixtures";
import { openProject } from "../project";
import type { Selection } from "../selection";
import { doNothing, doNothingLike } from "./do-nothing";
import { INSTANT_SERVICE, timeSteps, type Step } from "./steps";

const COUNTS = [10, 100, 1000];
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
  baselineSeconds: number;
  /** At most 25% plus one second more than the baseline. */
  met: boolean;
  /** After a miss: do-nothing resources with our inputs and outputs, to show what storing those costs the engine. */
  samePropertiesSeconds?: number;
}

export async function* overhead(selected: Selection, steps: Step[]): AsyncGenerator<Overhead> {
  for (const count of COUNTS) {
    const kinds = Object.keys(OURS).filter((kind) => selected(nameOf(count, kind)));
    if (kinds.length === 0) continue;
    const baseline = await timeProgram(nameOf(count, "do-nothing"), steps, (project) => doNothing(project, count));
    for (const kind of kinds) yield* compare(count, kind, baseline.timings);
  }
}

async function* compare(count: number, kind: string, baseline: { step: Step; seconds: number }[]) {
  const name = nameOf(count, kind);
  const ours = await timeProgram(
    name,
    baseline.map(({ step }) => step),
    (project) => project.program(OURS[kind], accountIds(count), fixtures),
  );
  const rows = ours.timings.map(({ step, seconds, calls }, index) => {
    const baselineSeconds = baseline[index].seconds;
    return { count, kind, step, seconds, calls, baselineSeconds, met: seconds <= baselineSeconds * 1.25 + 1 };
  });
  const missed = rows.filter(({ met }) => !met).map(({ step }) => step);
  if (missed.length === 0) return yield* rows;
  const { timings } = await timeProgram(`${name}, same properties`, missed, (project) =>
    doNothingLike(project, count, ours.lastResource),
  );
  for (const row of rows)
    yield { ...row, samePropertiesSeconds: timings.find(({ step }) => step === row.step)?.seconds };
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
    return { lastResource, timings: await timeSteps(label, project, simulator, steps) };
  } finally {
    await project.close();
    await simulator.close();
  }
}
