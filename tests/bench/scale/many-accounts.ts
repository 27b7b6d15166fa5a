// One StackInstances resource over a whole estate.
import fs from "node:fs";
import path from "node:path";
import { REGIONS, Simulator } from "../../simulator";
import { accountIds, TEMPLATE } from "../fixtures";
import { openProject } from "../project";
import type { Selection } from "../selection";
import { INSTANT_SERVICE, timeSteps } from "./steps";

const ESTATES = { "accounts-1k": 1000, "accounts-10k": 10_000 };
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
  project.program(
    ({ orderly }, templateBody, targets) => {
      const stackSet = new orderly.StackSet("baseline", { templateBody });
      const operationPreferences = {
        regionConcurrencyType: "PARALLEL",
        concurrencyMode: "SOFT_FAILURE_TOLERANCE",
        maxConcurrentCount: 100,
      };
      new orderly.StackInstances("all", { stackSet, ...targets, operationPreferences });
    },
    TEMPLATE,
    { accounts: accountIds(accounts), regions },
  );
  const instances = accounts * regions.length;
  try {
    for (const step of ["up", "preview", "no-change up", "refresh", "destroy"] as const) {
      fs.rmSync(peaks, { force: true });
      const [timing] = await timeSteps(label, project, simulator, [step]);
      const deployed = simulator.cloudFormation.stackSets().flatMap((set) => set.stackInstances()).length;
      if (deployed !== (step === "destroy" ? 0 : instances)) throw new Error(`${step} left ${deployed} instances`);
      const providerMegabytes = Math.max(...fs.readFileSync(peaks, "utf8").split("\n").map(Number)) / 1024;
      yield {
        accounts,
        instances,
        ...timing,
        providerMegabytes,
        stateKilobytes: project.stateText().length / 1024,
      };
    }
  } finally {
    await project.close();
    await simulator.close();
  }
}
