import { isThrottlingError, StandardRetryStrategy } from "@smithy/core/retry";
import type {
  AwsCredentialIdentity,
  FinalizeRequestMiddleware,
  HandlerExecutionContext,
  InitializeMiddleware,
  Provider,
  RetryStrategyV2,
  SdkError,
  StandardRetryToken,
} from "@smithy/types";
import { currentSignal } from "../schedule/stop";
import type { RequestBudget } from "./budget";
import { profileOf } from "./environment";
import { proxyAgents } from "./proxy";
import type { ConnectionSettings } from "./settings";
import { StoppableCall } from "./stopping";

// The SDK's notice about future Node versions would be printed into the diagnostics of every run.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

const ATTEMPTS = 10;

/**
 * The SDK's retries for faults that pass. Each decision gets a new strategy, because a shared one has a quota that
 * a short outage under many resources would use up. Throttling is the budget's job, and a quota is not retried.
 */
const retryStrategy: RetryStrategyV2 = {
  acquireInitialRetryToken: (scope) => new StandardRetryStrategy(ATTEMPTS).acquireInitialRetryToken(scope),
  refreshRetryTokenForRetry: (token: StandardRetryToken, info) =>
    new StandardRetryStrategy(info.errorType === "THROTTLING" ? 1 : ATTEMPTS).refreshRetryTokenForRetry(token, info),
  recordSuccess: () => {},
};

export type Credentials = AwsCredentialIdentity | Provider<AwsCredentialIdentity> | undefined;

/** The SDK's `requestHandler`: time limits, and the proxy if there is one. */
export function httpOptions(settings: ConnectionSettings) {
  const limits = { connectionTimeout: 10_000, requestTimeout: 60_000, throwOnRequestTimeout: true };
  return { ...limits, ...proxyAgents(settings) };
}

/** @param service The service's key under the aws provider's `endpoints`. */
export function clientConfig(service: string, settings: ConnectionSettings, region: string, credentials: Credentials) {
  return {
    region,
    credentials,
    profile: profileOf(settings),
    endpoint: settings.endpoint ?? settings.endpoints?.find((urls) => urls[service])?.[service],
    useFipsEndpoint: settings.useFipsEndpoint,
    useDualstackEndpoint: settings.useDualstackEndpoint,
    retryStrategy,
    requestHandler: httpOptions(settings),
  };
}

export type ClientConfig = ReturnType<typeof clientConfig>;

export interface SdkClient {
  middlewareStack: object;
}

/** The SDK takes LimitExceededException for throttling, but in these services it is a quota. */
function isThrottled(error: unknown): boolean {
  const { name } = error as SdkError;
  return (
    name === "RequestLimitExceededException" ||
    (name !== "LimitExceededException" && isThrottlingError(error as SdkError))
  );
}

/** The commands that change nothing in an account. */
const READS = /^(Describe|List|Get|Head|Validate|AssumeRole)/;

/** Puts every attempt of every call under the budget and the run's stop signal: inside the SDK's retries, and before it signs. */
export function underBudget<Client extends SdkClient>(client: Client, budget: RequestBudget): Client {
  const calls = new WeakMap<HandlerExecutionContext, StoppableCall>();
  const callOf = (context: HandlerExecutionContext) =>
    calls.getOrInsertComputed(
      context,
      () => new StoppableCall(READS.test(context.commandName ?? "") ? "read" : "write", currentSignal()),
    );
  const wholeCall: InitializeMiddleware<object, object> = (next, context) => (args) =>
    callOf(context).run(() => next(args));
  const stack = client.middlewareStack as { add(added: typeof wholeCall, where: object): void };
  stack.add(wholeCall, { name: "stopSignal", step: "initialize", override: true });

  return aroundEachTry(client, "requestBudget", (next, context) => (args) => {
    const call = callOf(context);
    return budget.send(call.kind, () => call.attempt(() => next(args)), isThrottled);
  });
}

/** Adds a middleware to a client or a command, just inside the SDK's retries and outside those added before. */
export function aroundEachTry<Target extends SdkClient>(
  target: Target,
  name: string,
  middleware: FinalizeRequestMiddleware<object, object>,
): Target {
  const stack = target.middlewareStack as { addRelativeTo(added: typeof middleware, where: object): void };
  // The SDK applies a credential provider's plugins again at each renewal.
  stack.addRelativeTo(middleware, { name, override: true, relation: "after", toMiddleware: "retryMiddleware" });
  return target;
}
