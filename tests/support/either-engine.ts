import { Simulator } from "../simulator";
import { ModelStack, type RunOptions } from "./model-engine";
import { type Libraries, Project } from "./project";
import type { Result } from "./result";

type Options = Pick<RunOptions, "continueOnError" | "target" | "replace">;
type Operation = "up" | "preview" | "refresh" | "destroy";

export interface EitherStack extends Pick<Project, "state" | "resources" | "stateText" | "outputs"> {
  /** As in `Project`, the program sees only its arguments. */
  program(program: (libraries: Libraries, ...args: any[]) => unknown, ...args: unknown[]): void;
  /** Resolves whatever the exit code. `target` and `replace` take URNs. */
  run(operation: Operation, options?: Options): Promise<Result>;
}

interface Setting {
  env: Record<string, string>;
  config?: Record<string, unknown>;
}

function viewOf(stack: Project | ModelStack) {
  return {
    state: () => stack.state(),
    resources: () => stack.resources(),
    stateText: () => stack.stateText(),
    outputs: () => stack.outputs(),
  };
}

async function real(setting: Setting): Promise<EitherStack> {
  jest.useRealTimers();
  const project = await Project.create({ endpoint: "http://127.0.0.1:9", parallel: 8, ...setting });
  return {
    ...viewOf(project),
    program: (program, ...args) => void project.program(program, ...args),
    run: (operation, { continueOnError, target = [], replace = [] } = {}) =>
      project.start(
        operation,
        ...(continueOnError ? ["--continue-on-error"] : []),
        ...target.map((urn) => `--target=${urn}`),
        ...replace.map((urn) => `--replace=${urn}`),
      ).done,
  };
}

async function model(setting: Setting): Promise<EitherStack> {
  const stack = new ModelStack(new Simulator(), setting);
  return {
    ...viewOf(stack),
    program: (program, ...args) => void stack.program((libraries) => program(libraries, ...args)),
    run: (operation, options) => stack.start(operation, options).done,
  };
}

/** For `describe.each`: tests that pass on both hold the model engine to the real one's behaviour. No AWS is served. */
export const ENGINES = [
  { engine: "the real engine", newStack: real },
  { engine: "the model engine", newStack: model },
];
