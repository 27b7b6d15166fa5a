import { AwsError, type Service } from "../service";
import type { Sts } from "../sts";
import { type CallFilter, isWrite, type LoggedCall, matches } from "./call-log";
import { type Fault, type Injection, Injections } from "./faults";
import { jsonExchange } from "./json-protocol";
import { queryExchange } from "./query-protocol";
import { RateLimits } from "./rate-limits";
import { s3Exchange } from "./s3-protocol";
import type { Exchange, Outcome, WireRequest } from "./wire";

const CREDENTIAL_SCOPE = /Credential=([^/]+)\/\d+\/([^/]+)\/([^/]+)\//;

/** The errors that AWS's front end sends for any service, in each protocol's spelling. */
const FRONT_END_ERRORS = {
  throttled: {
    message: "Rate exceeded",
    query: ["Throttling", 400],
    json: ["ThrottlingException", 400],
    s3: ["SlowDown", 503],
  },
  internal: {
    message: "An internal error occurred",
    query: ["InternalFailure", 500],
    json: ["InternalFailure", 500],
    s3: ["InternalError", 500],
  },
  expired: {
    message: "The security token included in the request is expired",
    query: ["ExpiredToken", 403],
    json: ["ExpiredTokenException", 400],
    s3: ["ExpiredToken", 400],
  },
  unknown: {
    message: "The security token included in the request is invalid.",
    query: ["InvalidClientTokenId", 403],
    json: ["UnrecognizedClientException", 400],
    s3: ["InvalidAccessKeyId", 403],
  },
} as const;

function frontEndError(kind: keyof typeof FRONT_END_ERRORS, service: Service): AwsError {
  const [code, status] = FRONT_END_ERRORS[kind][service.wire.protocol];
  return new AwsError(code, FRONT_END_ERRORS[kind].message, status);
}

/** What all services share: routing, credentials, the call log, rate limits and faults. */
export class Gateway {
  /** Every call received, oldest first. */
  readonly calls: LoggedCall[] = [];
  /** Sees each call before it takes effect, and may return a fault for it. */
  onCall?: (call: LoggedCall) => Fault | undefined | void;

  private readonly services: Service[] = [];
  private readonly injections = new Injections();
  private readonly rateLimits = new RateLimits();

  constructor(readonly sts: Sts) {
    this.register(sts);
  }

  register<S extends Service>(service: S): S {
    this.services.push(service);
    return service;
  }

  callsTo(filter: CallFilter): LoggedCall[] {
    return this.calls.filter((call) => matches(call, filter));
  }

  count(filter: CallFilter = () => true): number {
    return this.callsTo(filter).length;
  }

  /** Calls that ask for a change, accepted or not. */
  writes(): LoggedCall[] {
    return this.callsTo(isWrite);
  }

  clearCalls(): void {
    this.calls.length = 0;
  }

  /** Returns a function that withdraws the injection. */
  inject(injection: Injection): () => void {
    return this.injections.add(injection);
  }

  /** Withdraws every injection and the `onCall` hook. */
  clearFaults(): void {
    this.injections.clear();
    this.onCall = undefined;
  }

  /** Returns a function that lifts the limit. */
  limitRate(signingName: string, perSecond: number, burst = perSecond): () => void {
    return this.rateLimits.set(signingName, perSecond, burst);
  }

  /** Answers one HTTP request. Signatures are read for the caller's identity, not verified. */
  receive(request: WireRequest): Outcome {
    const [, accessKeyId, region, signingName] = CREDENTIAL_SCOPE.exec(String(request.headers.authorization)) ?? [];
    const route = this.route(signingName, request);
    if (!route) return { status: 404, headers: {}, body: `Not simulated: ${signingName ?? "unsigned requests"}` };

    const { service, exchange } = route;
    const call: LoggedCall = {
      service: signingName,
      action: exchange.action,
      input: exchange.input,
      account: this.sts.accountOf(accessKeyId) ?? "",
      region,
      accessKeyId,
      time: Date.now(),
      status: 0,
      applied: false,
    };
    this.calls.push(call);
    call.fault = this.onCall?.(call) || this.injections.take(call);

    const result = this.suffer(service, call);
    if (typeof result === "string") return result;
    if (result instanceof AwsError) call.error = result.code;
    const reply = result instanceof AwsError ? exchange.fail(result) : exchange.succeed(result);
    call.status = reply.status;
    return reply;
  }

  private route(signingName: string, request: WireRequest): { service: Service; exchange: Exchange } | void {
    const { headers, body } = request;
    const [prefix, action] = String(headers["x-amz-target"] ?? "").split(".");
    const form = new URLSearchParams(action ? "" : body);
    for (const service of this.services) {
      const { wire } = service;
      if (service.signingName !== signingName) continue;
      if (wire.protocol === "s3") return { service, exchange: s3Exchange(request) };
      if (wire.protocol === "json" && wire.targetPrefix === prefix) {
        return { service, exchange: jsonExchange(action, body) };
      }
      if (wire.protocol === "query" && wire.version === form.get("Version")) {
        return { service, exchange: queryExchange(form, wire.namespace) };
      }
    }
  }

  private suffer(service: Service, call: LoggedCall): object | "reset" | "hang" {
    const { fault } = call;
    if (fault instanceof AwsError || fault === "reset" || fault === "hang") return fault;
    if (fault === "throttle") return frontEndError("throttled", service);
    if (fault === "500") return frontEndError("internal", service);
    const result = this.perform(service, call);
    if (fault === "lost-reply") return "reset";
    if (fault === "hang-after-effect") return "hang";
    return fault === "500-after-effect" ? frontEndError("internal", service) : result;
  }

  private perform(service: Service, call: LoggedCall): object {
    if (!call.account) return frontEndError("unknown", service);
    if (this.sts.hasExpired(call.accessKeyId)) return frontEndError("expired", service);
    if (!this.rateLimits.admits(call)) return frontEndError("throttled", service);
    try {
      const result = service.handle(call);
      call.applied = true;
      return result;
    } catch (error) {
      // A 400, because clients would retry a 500 and hide the bug.
      return error instanceof AwsError ? error : new AwsError("SimulatorBug", String((error as Error).stack));
    }
  }
}
