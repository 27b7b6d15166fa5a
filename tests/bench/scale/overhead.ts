// What our resources cost beyond the engine's own work.
import { Simulator } from "../../simulator";
import type { Libraries } from "../../support";
import { accountIds, FLEET, GROUP, TEMPLATE } from "../fixtures";
import { openProject } from "../project";
import type { Selection } from "../selection";
import { INSTANT_SERVICE, timeSteps } from "./steps";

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

/** Source text, because Pulumi cannot serialize a provider that a compiler has rewritten. */
const doNothing = (count: number) => `
  const pulumi = require("@pulumi/pulumi");
  const provider = { create: async ({ name }) => ({ id: name, outs: { name } }) };
  for (let id = 0; id < ${count}; id++) new pulumi.dynamic.Resource(provider, "r" + id, { name: "r" + id });`;

const BASELINE = "do-nothing";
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
}

export async function* overhead(selected: Selection): AsyncGenerator<Overhead> {
  for (const count of COUNTS) {
    const kinds = Object.keys(OURS).filter((kind) => selected(nameOf(count, kind)));
    if (kinds.length === 0) continue;
    const baseline = await timeProgram(count, BASELINE);
    for (const kind of kinds) {
      for (const [index, { step, seconds, calls }] of (await timeProgram(count, kind)).entries()) {
        const baselineSeconds = baseline[index].seconds;
        yield { count, kind, step, seconds, calls, baselineSeconds, met: seconds <= baselineSeconds * 1.25 + 1 };
      }
    }
  }
}

async function timeProgram(count: number, kind: string) {
  const simulator = new Simulator(INSTANT_SERVICE);
  const project = await openProject({ endpoint: await simulator.listen() });
  try {
    if (kind === BASELINE) project.program(doNothing(count));
    else project.program(OURS[kind], accountIds(count), fixtures);
    // The first deployment is not timed, so it may take shortcuts.
    Object.assign(project.env, { PULUMI_EXPERIMENTAL: "true", PULUMI_SKIP_CHECKPOINTS: "true" });
    await project.up("--parallel=256");
    Object.assign(project.env, { PULUMI_EXPERIMENTAL: undefined, PULUMI_SKIP_CHECKPOINTS: undefined });
    return await timeSteps(nameOf(count, kind), project, simulator, ["preview", "no-change up", "refresh", "destroy"]);
  } finally {
    await project.close();
    await simulator.close();
  }
}
