// What our resources cost beyond the engine's own work.
import { Simulator } from "../../simulator";
import type { Libraries, Project } from "../../support";
import { accountIds, FLEET, GROUP, TEMPLATE } from "../fixtures";
import { openProject } from "../project";
import type { Selection } from "../selection";
import { doNothingLike } from "./do-nothing";
import { timeInTurns } from "./in-turns";
import { INSTANT_SERVICE, type Step } from "./steps";

const COUNTS = [10, 100, 1000];
/** Ours may take 25% and one second more. AppStream gives tags for one fleet a call, which alone takes over a second. */
const SECONDS_ALLOWED: Record<string, number> = { "overhead-1000-fleets, refresh": 3 };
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
  /** The most that ours may take. */
  limit: number;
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
  await using ours = await deploy((project) => project.program(OURS[kind], accountIds(count), fixtures));
  await using alike = await deploy((project) => doNothingLike(project, count, ours.project.resources().at(-1)));
  for (const step of steps) {
    const [{ seconds, calls }, { seconds: baseline }] = await timeInTurns(step, [ours, alike]);
    console.log(`${name}, ${step}: ${seconds.toFixed(1)} s and ${calls} calls, beside ${baseline.toFixed(1)} s`);
    const limit = baseline * 1.25 + (SECONDS_ALLOWED[`${name}, ${step}`] ?? 1);
    yield { count, kind, step, seconds, calls, alike: { seconds: baseline, limit, met: seconds <= limit } };
  }
}

async function deploy(writeProgram: (project: Project) => void) {
  await using opened = new AsyncDisposableStack();
  const simulator = opened.adopt(new Simulator(INSTANT_SERVICE), (each) => each.close());
  const project = opened.adopt(await openProject({ endpoint: await simulator.listen() }), (each) => each.close());
  writeProgram(project);
  // The first deployment is not timed, so it may take shortcuts.
  Object.assign(project.env, { PULUMI_EXPERIMENTAL: "true", PULUMI_SKIP_CHECKPOINTS: "true" });
  await project.up("--parallel=256");
  Object.assign(project.env, { PULUMI_EXPERIMENTAL: undefined, PULUMI_SKIP_CHECKPOINTS: undefined });
  return Object.assign(opened.move(), { project, simulator });
}
