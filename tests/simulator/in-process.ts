import { NodeHttpHandler } from "@smithy/node-http-handler";
import type { Simulator } from "./index";

/**
 * Sends every SDK request in this process to the simulator, whatever its endpoint. The bytes are those of the wire,
 * but only promises are involved, so fake timers control all waiting. Returns a function that undoes it.
 */
export function connectInProcess(simulator: Simulator): () => void {
  const original = NodeHttpHandler.prototype.handle;
  NodeHttpHandler.prototype.handle = async function (this: any, request, options = {}) {
    const config = await this.configProvider;
    const signal = options.abortSignal as AbortSignal | undefined;
    if (signal?.aborted) throw abortError(signal);

    const headers = Object.fromEntries(Object.entries(request.headers).map(([key, text]) => [key.toLowerCase(), text]));
    const outcome = simulator.receive({
      method: request.method,
      path: request.path,
      headers,
      body: textOf(request.body),
    });
    if (outcome === "reset") throw timeoutError("read ECONNRESET", "ECONNRESET");
    if (outcome === "hang") return silence(timeoutOf(config, options.requestTimeout), signal);
    return { response: { statusCode: outcome.status, headers: outcome.headers, body: Buffer.from(outcome.body) } };
  };
  return () => {
    NodeHttpHandler.prototype.handle = original;
  };
}

function textOf(body: string | Uint8Array = ""): string {
  return typeof body === "string" ? body : new TextDecoder().decode(body);
}

/** As in the real handler, `requestTimeout` ends a request only together with `throwOnRequestTimeout`. */
function timeoutOf(config: any, requestTimeout = config.requestTimeout): number {
  const socketTimeout = config.socketTimeout ?? config.defaultSocketTimeout;
  return Math.min((config.throwOnRequestTimeout && requestTimeout) || Infinity, socketTimeout || Infinity);
}

function silence(timeoutMs: number, signal?: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    const giveUp = (error: Error) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      reject(error);
    };
    const abort = () => giveUp(abortError(signal!));
    const timeOut = () => giveUp(timeoutError(`The request timed out after ${timeoutMs} ms`, "ETIMEDOUT"));
    const timer = timeoutMs === Infinity ? undefined : setTimeout(timeOut, timeoutMs);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort);
  });
}

function timeoutError(message: string, code: string): Error {
  return Object.assign(new Error(message), { name: "TimeoutError", code });
}

function abortError(signal: AbortSignal): Error {
  return Object.assign(new Error("Request aborted", { cause: signal.reason }), { name: "AbortError" });
}
