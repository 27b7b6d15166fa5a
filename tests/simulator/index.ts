import { AppStream, type AppStreamOptions } from "./appstream";
import { AutoScaling, type AutoScalingOptions } from "./auto-scaling";
import { CloudFormation, type CloudFormationOptions } from "./cloudformation";
import { CloudWatch } from "./cloudwatch";
import { Gateway } from "./gateway/gateway";
import { type HttpServer, serveOnLoopback } from "./gateway/http-server";
import { LoadBalancing } from "./load-balancing";
import { Organizations } from "./organizations";
import { S3 } from "./s3";
import { DEFAULT_ACCOUNT, Sts } from "./sts";

export { appStreamFlipped } from "./appstream";
export { autoScalingFlipped, launchErrors } from "./auto-scaling";
export { cloudFormationFlipped, REGIONS, stackFailures, SWITCH_NAMES } from "./cloudformation";
export type { CallFilter, LoggedCall } from "./gateway/call-log";
export { type Fault, FAULTS_AFTER_EFFECT, FAULTS_BEFORE_EFFECT, type Injection } from "./gateway/faults";
export { AwsError } from "./service";
export { DEFAULT_ACCOUNT } from "./sts";
export { UNCONFIRMED, type Unconfirmed, withFlipped } from "./unconfirmed";

export interface SimulatorOptions {
  /** The port for `listen`; a free one unless given. */
  port?: number;
  cloudFormation?: CloudFormationOptions;
  autoScaling?: Partial<AutoScalingOptions>;
  appStream?: Partial<AppStreamOptions>;
}

/** Every simulated service behind one endpoint. */
export class Simulator extends Gateway {
  readonly organizations: Organizations;
  readonly s3: S3;
  readonly cloudFormation: CloudFormation;
  readonly autoScaling: AutoScaling;
  readonly loadBalancing: LoadBalancing;
  readonly appStream: AppStream;
  readonly cloudWatch = this.register(new CloudWatch());
  private server?: HttpServer;

  constructor(private readonly options: SimulatorOptions = {}) {
    super(new Sts());
    const home = { account: DEFAULT_ACCOUNT, region: "us-east-1" };
    this.organizations = this.register(new Organizations());
    this.s3 = this.register(new S3());
    this.cloudFormation = this.register(new CloudFormation(this.organizations, this.s3, options.cloudFormation));
    this.autoScaling = this.register(new AutoScaling(home, options.autoScaling));
    this.loadBalancing = new LoadBalancing(this.autoScaling);
    for (const service of this.loadBalancing.services) this.register(service);
    this.appStream = this.register(new AppStream(home, options.appStream));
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
