import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Simulator } from "../../simulator";
import { nameOf, Result } from "../result";
import { settle } from "./clock";
import { Deployment, type Operation, type RunOptions } from "./deployment";
import { Host } from "./host";
import { ENGINE_ADDRESS, ModelProcess } from "./model-process";
import { type Program, runProgram } from "./program";
import type { Snapshot } from "./snapshot";

export type ModelResult = Result & { elapsedMs: number };

export interface Setting {
  simulator: Simulator;
  state: Snapshot;
  env: Record<string, string | undefined>;
  config: Record<string, string>;
  program?: Program;
}

const SEVERITIES = ["debug", "info", "warning", "error"];

/** A run of the model engine. The fake clock moves for as long as any is going. */
export class ModelRun {
  /** Resolves when the run ends, whatever its exit code. Rejects if it never would. */
  readonly done: Promise<ModelResult>;
  running = true;
  private code: number | null = null;
  private readonly startedAt = Date.now();
  private readonly deployment: Deployment;
  private readonly processes: ModelProcess[];
  private readonly watchers = new Set<() => boolean>();
  private onKill!: () => void;

  constructor(operation: Operation, { simulator, state, env, config, program }: Setting, options: RunOptions) {
    const tmpdir = fs.mkdtempSync(path.join(os.tmpdir(), "orderly-model-"));
    const engine = {
      getChannel: () => ({ getTarget: () => `dns:${ENGINE_ADDRESS}` }),
      setRootResource: (_request, reply) => reply(null, {}),
      log: (request, reply) => {
        const severity = SEVERITIES[request.getSeverity()];
        if (severity !== "debug")
          deployment.log(request.getUrn(), severity, request.getMessage(), request.getEphemeral());
        reply(null, {});
      },
    };
    const print = (text: string) => deployment.log(undefined, "info#err", text);
    const [user, host] = (this.processes = [1, 2].map(
      () => new ModelProcess({ simulator, env, tmpdir, engine, print }),
    ));
    const deployment = (this.deployment = new Deployment(state, new Host(host, config), operation, options, config));

    const work = async () => {
      if (operation === "refresh") await deployment.refresh();
      else if (operation === "destroy" && !options.runProgram) await deployment.deleteTheRest();
      else {
        const ran = runProgram(program!, user, engine, deployment);
        await Promise.race([ran.catch((error) => deployment.abort(undefined, error.stack)), deployment.stopped]);
        await deployment.drain();
        await deployment.deleteTheRest();
      }
      if (this.running) this.code = deployment.failed ? 255 : 0;
    };
    const killed = new Promise<void>((resolve) => (this.onKill = resolve));
    const onTick = () => [...this.watchers].filter((watcher) => watcher()).length > 0;
    this.done = settle(Promise.race([work(), killed]), { limitMs: options.limitMs, onTick })
      .catch((error) => {
        const statuses = this.soFar().diagnostics.slice(-10);
        error.message += `\nThe run's last messages: ${JSON.stringify(statuses, null, 1)}`;
        throw error;
      })
      .finally(() => {
        this.end();
        onTick();
        fs.rmSync(tmpdir, { recursive: true });
      })
      .then(() => this.soFar());
  }

  soFar(): ModelResult {
    const { events } = this.deployment;
    const output = events
      .flatMap((event: any) => event.diagnosticEvent ?? [])
      .filter(({ ephemeral }) => !ephemeral)
      .map(({ urn = "", severity, message }) => `${nameOf(urn)} ${severity}: ${message}`);
    return Object.assign(new Result(this.code, output.join("\n"), events), { elapsedMs: Date.now() - this.startedAt });
  }

  /** Waits for a condition, tested before each move of the clock. Throws if the run ends first. */
  until(condition: (soFar: ModelResult) => unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      const watcher = () => {
        if (condition(condition.length > 0 ? this.soFar() : undefined!)) resolve();
        else if (!this.running) reject(new Error(`The run ended before ${condition}:\n${this.soFar().output}`));
        else return false;
        return this.watchers.delete(watcher);
      };
      this.watchers.add(watcher);
      watcher();
    });
  }

  /** One Ctrl-C: the provider is told, running steps are waited for, and no other starts. */
  interrupt(): void {
    this.deployment.abort(undefined, "update canceled");
    for (const process of this.processes) process.receive("/pulumirpc.ResourceProvider/Cancel");
  }

  /** `kill -9`, effective at once. From the simulator's `onCall`, that call takes effect and its reply is lost. */
  kill(): Promise<ModelResult> {
    this.end();
    this.onKill();
    return this.done;
  }

  private end(): void {
    this.running = false;
    this.deployment.stop();
    for (const process of this.processes) process.end();
  }
}
