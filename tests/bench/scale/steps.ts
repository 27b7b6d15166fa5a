import type { Simulator, SimulatorOptions } from "../../simulator";
import type { Project } from "../../support";

/** With no time spent in the service, what is left is the tool's own. */
export const INSTANT_SERVICE: SimulatorOptions = {
  cloudFormation: { stackMs: 0, operationMs: 0, limits: { stackInstancesPerSet: Infinity } },
  autoScaling: { launchMs: 0, drainMs: 0 },
  appStream: { startMs: 0, stopMs: 0 },
};

const STEPS = {
  up: (project: Project) => project.up(),
  preview: (project: Project) => project.preview("--expect-no-changes"),
  plan: (project: Project) => project.preview(),
  "no-change up": (project: Project) => project.up("--expect-no-changes"),
  refresh: (project: Project) => project.refresh(),
  destroy: (project: Project) => project.destroy(),
};

export type Step = keyof typeof STEPS;

export async function timeStep(project: Project, simulator: Simulator, step: Step) {
  simulator.clearCalls();
  const startedAt = Date.now();
  const cpuBefore = process.cpuUsage();
  await STEPS[step](project);
  const seconds = (Date.now() - startedAt) / 1000;
  const simulatorSeconds = process.cpuUsage(cpuBefore).user / 1e6;
  return { seconds, simulatorSeconds, calls: simulator.count() };
}
