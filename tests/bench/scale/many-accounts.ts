// One StackInstances resource over a whole estate.
import fs from "node:fs";
import path from "node:path";
import { REGIONS, Simulator } from "../../simulator";
import { accountIds, TEMPLATE } from "../fixtures";
import { openProject } from "../project";
import type { Selection } from "../selection";
import { INSTANT_SERVICE, timeStep, type Step } from "./steps";

const ESTATES = { "accounts-24": 24, "accounts-1k": 1000, "accounts-10k": 10_000 };
const regions = REGIONS.slice(0, 17);

export const ESTATE_NAMES = Object.keys(ESTATES);

export interface EstateStep {
  accounts: number;
  instances: number;
  step: string;
  seconds: number;
  /** The simulator's own processor time, most of which the run waits for. */
  simulatorSeconds: number;
  calls: number;
  /** The provider process's peak resident size. */
  providerMegabytes: number;
  stateKilobytes: number;
}

export async function* manyAccounts(selected: Selection): AsyncGenerator<EstateStep> {
  for (const [name, accounts] of Object.entries(ESTATES)) {
    if (selected(name)) yield* timeEstate(name, accounts);
  }
}

async function* timeEstate(label: string, accounts: number): AsyncGenerator<EstateStep> {
  const simulator = new Simulator(INSTANT_SERVICE);
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(path.join(__dirname, "peak-memory.js"))}` };
  const project = await openProject({ endpoint: await simulator.listen(), env });
  const peaks = (project.env.PEAK_MEMORY_FILE = path.join(project.directory, "peak-memory"));
  const declare = (version: number, inRegions: string[], readOutputs = false) =>
    project.program(
      ({ orderly }, templateBody, targets) => {
        const stackSet = new orderly.StackSet("baseline", { templateBody, memberRoleName: "Reader" });
        new orderly.StackInstances("all", { stackSet, ...targets });
      },
      `${TEMPLATE.replace("!Ref AWS::Region", `!Sub ${version}-\${AWS::Region}`)}Outputs: { Where: { Value: !Ref AWS::Region } }`,
      { accounts: accountIds(accounts), regions: inRegions, readOutputs },
    );
  const [fewer, one] = [regions.slice(1), regions.slice(1, 2)];
  const steps: [string, Step, () => unknown, number][] = [
    ["create", "up", () => declare(1, regions), regions.length],
    ["unchanged preview", "preview", () => {}, regions.length],
    ["refresh", "refresh", () => {}, regions.length],
    ["plan of a template edit", "plan", () => declare(2, regions), regions.length],
    ["template edit", "up", () => {}, regions.length],
    ["dropping a region", "up", () => declare(2, fewer), fewer.length],
    ["dropping all but one", "up", () => declare(2, one), 1],
    ["reading its outputs", "up", () => declare(2, one, true), 1],
    ["destroy", "destroy", () => {}, 0],
  ];
  try {
    for (const [name, step, edit, regionCount] of steps) {
      edit();
      const instances = accounts * regionCount;
      fs.rmSync(peaks, { force: true });
      const timing = await timeStep(project, simulator, step);
      console.log(`${label}, ${step}: ${timing.seconds.toFixed(1)} s, ${timing.calls} calls`);
      const deployed = simulator.cloudFormation.stackSets().flatMap((set) => set.stackInstances()).length;
      if (deployed !== instances) throw new Error(`${step} left ${deployed} instances`);
      const providerMegabytes = Math.max(...fs.readFileSync(peaks, "utf8").split("\n").map(Number)) / 1024;
      yield {
        accounts,
        instances,
        ...timing,
        step: name,
        providerMegabytes,
        stateKilobytes: project.stateText().length / 1024,
      };
    }
  } finally {
    await project.close();
    await simulator.close();
  }
}
