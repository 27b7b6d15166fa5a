import type { Libraries } from "../../support";
import { openProject } from "../project";
import type { Contender, Deployment } from "./tool";
import { edited } from "./tool";

/** This package under the Pulumi CLI. The program runs once for each of `runs`, which it receives as an argument. */
export function ours<Argument>(
  settings: string,
  { parallel, runs }: { parallel?: number; runs: Argument[] },
  program: (libraries: Libraries, argument: Argument) => void,
): Contender {
  async function open(endpoint: string, argument: Argument): Promise<Deployment> {
    const project = (await openProject({ endpoint, parallel })).program(program, argument);
    return {
      async prepare(verb) {
        if (verb === "update") project.program(program, edited(argument));
        return () => project.start(verb === "destroy" ? "destroy" : "up");
      },
      close: () => project.close(),
    };
  }
  return { settings, open: (endpoint) => Promise.all(runs.map((argument) => open(endpoint, argument))) };
}
