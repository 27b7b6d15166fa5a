import type { AutoScaling } from "./auto-scaling";
import { type TargetState, targetState } from "./auto-scaling/health";
import { AwsError, type Call, type Service } from "./service";

const TARGET_REASONS: Record<TargetState, object> = {
  healthy: {},
  initial: { Reason: "Elb.InitialHealthChecking", Description: "Initial health checks in progress" },
  unhealthy: { Reason: "Target.FailedHealthChecks", Description: "Health checks failed" },
  draining: { Reason: "Target.DeregistrationInProgress", Description: "Target deregistration is in progress" },
  unused: {
    Reason: "Target.NotInUse",
    Description: "Target group is not configured to receive traffic from the load balancer",
  },
};

const NOT_REGISTERED = {
  State: "unused",
  Reason: "Target.NotRegistered",
  Description: "Target is not registered to the target group",
};

const FAILING = {
  State: "OutOfService",
  ReasonCode: "Instance",
  Description: "Instance has failed at least the UnhealthyThreshold number of health checks consecutively.",
};

const CLASSIC_STATES: Record<TargetState, object> = {
  healthy: { State: "InService", ReasonCode: "N/A", Description: "N/A" },
  initial: { State: "OutOfService", ReasonCode: "ELB", Description: "Instance registration is still in progress." },
  draining: { State: "InService", ReasonCode: "N/A", Description: "Instance deregistration currently in progress." },
  unhealthy: FAILING,
  unused: FAILING,
};

function service(version: string, action: string, answer: (call: Call) => object): Service {
  return {
    signingName: "elasticloadbalancing",
    wire: { protocol: "query", version, namespace: `http://elasticloadbalancing.amazonaws.com/doc/${version}/` },
    handle(call) {
      if (call.action === action) return answer(call);
      throw new AwsError("InvalidAction", `Could not find operation ${call.action} for version ${version}`);
    },
  };
}

/**
 * The health calls of both Elastic Load Balancing APIs, answered from the groups' instances.
 * Every target group (named by ARN) and classic load balancer (by name) exists until a test deletes it.
 */
export class LoadBalancing {
  readonly services = [
    service("2015-12-01", "DescribeTargetHealth", (call) => this.describeTargetHealth(call)),
    service("2012-06-01", "DescribeInstanceHealth", (call) => this.describeInstanceHealth(call)),
  ];

  private readonly strangers = new Map<string, Map<string, TargetState>>();

  constructor(private readonly autoScaling: AutoScaling) {}

  /** Health calls and new attachments are refused, and groups still attached fail to launch. */
  delete(balancer: string): void {
    this.autoScaling.change(() => this.autoScaling.world.balancers.set(balancer, "deleted"));
  }

  /** No listener uses the target group. */
  markUnused(balancer: string): void {
    this.autoScaling.change(() => this.autoScaling.world.balancers.set(balancer, "unused"));
  }

  restore(balancer: string): void {
    this.autoScaling.change(() => this.autoScaling.world.balancers.delete(balancer));
  }

  /** Registers a target that belongs to no group, or overrides the state of one that does. */
  setTarget(balancer: string, instanceId: string, state: TargetState = "healthy"): void {
    this.strangers.set(balancer, (this.strangers.get(balancer) ?? new Map()).set(instanceId, state));
  }

  private targets(call: Call, balancer: string | undefined, notFound: AwsError): Map<string, TargetState> {
    if (!balancer) throw new AwsError("ValidationError", "A target group or load balancer must be specified");
    if (this.autoScaling.world.balancers.get(balancer) === "deleted") throw notFound;
    const targets = new Map<string, TargetState>();
    for (const group of this.autoScaling.region(call).groups.values()) {
      if (!group.attachments.has(balancer)) continue;
      for (const instance of group.instances) {
        const state = targetState(group, balancer, instance);
        if (state) targets.set(instance.id, state);
      }
    }
    return new Map([...targets, ...(this.strangers.get(balancer) ?? [])]);
  }

  private describeTargetHealth(call: Call): object {
    const { TargetGroupArn: arn, Targets } = call.input;
    const targets = this.targets(call, arn, new AwsError("TargetGroupNotFound", `Target groups '${arn}' not found`));
    const ids: string[] = Targets?.length ? Targets.map(({ Id }: any) => Id) : [...targets.keys()];
    return {
      TargetHealthDescriptions: ids.map((Id) => {
        const State = targets.get(Id);
        const TargetHealth = State ? { State, ...TARGET_REASONS[State] } : NOT_REGISTERED;
        return { Target: { Id, Port: 80 }, HealthCheckPort: "80", TargetHealth };
      }),
    };
  }

  private describeInstanceHealth(call: Call): object {
    const { LoadBalancerName: name, Instances } = call.input;
    const notFound = new AwsError("LoadBalancerNotFound", `There is no ACTIVE Load Balancer named '${name}'`);
    const targets = this.targets(call, name, notFound);
    const ids: string[] = Instances?.length ? Instances.map(({ InstanceId }: any) => InstanceId) : [...targets.keys()];
    return {
      InstanceStates: ids.map((InstanceId) => {
        const state = targets.get(InstanceId);
        if (!state) throw new AwsError("InvalidInstance", `Could not find EC2 instance ${InstanceId}.`);
        return { InstanceId, ...CLASSIC_STATES[state] };
      }),
    };
  }
}
