import { Gateway } from "./gateway/gateway";
import { type HttpServer, serveOnLoopback } from "./gateway/http-server";
import { Sts } from "./sts";

export type { CallFilter, LoggedCall } from "./gateway/call-log";
export { type Fault, FAULTS_AFTER_EFFECT, FAULTS_BEFORE_EFFECT, type Injection } from "./gateway/faults";
export { AwsError } from "./service";
export { DEFAULT_ACCOUNT } from "./sts";

export interface SimulatorOptions {
  /** The port for `listen`; a free one unless given. */
  port?: number;
}

/** Every simulated service behind one endpoint. */
export class Simulator extends Gateway {
  private server?: HttpServer;

  constructor(private readonly options: SimulatorOptions = {}) {
    super(new Sts());
  }

  /** Serves HTTP on loopback and returns the endpoint. */
  async listen(): Promise<string> {
    this.server ??= await serveOnLoopback(this, this.options.port ?? 0);
    return this.server.endpoint;
  }

  get endpoint(): string {
    if (!this.server) throw new Error("The simulator has no endpoint until listen() is called");
    return this.server.endpoint;
  }

  async close(): Promise<void> {
    await this.server?.close();
    this.server = undefined;
  }
}
