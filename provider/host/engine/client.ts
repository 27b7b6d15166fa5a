// The provider process's lines to the engine, which Pulumi's dynamic host does not offer by itself.
// Every use that this process makes of what the SDK does not document is here.
import type { EngineClient } from "@pulumi/pulumi/proto/engine_grpc_pb";
import type { LogRequest, LogSeverity } from "@pulumi/pulumi/proto/engine_pb";
import { connect } from "node:http2";
import { createRequire } from "node:module";
import { required } from "../../shared/required";

interface Grpc {
  credentials: { createInsecure(): ConstructorParameters<typeof EngineClient>[1] };
  Server: { prototype: { _retrieveHandler?: (this: unknown, path: string) => unknown } };
}

/** The host's last argument. Absent when a lifecycle is called from a test. */
export function engineAddress(): string | undefined {
  return process.argv.findLast((argument) => /^[\w.-]+:\d+$/.test(argument));
}

/** Loads from the copy of the SDK that the host runs on, which Pulumi finds from the program's folder. */
function loadFromSdk(request: string): unknown {
  return createRequire(createRequire(`${process.cwd()}/`).resolve("@pulumi/pulumi"))(request);
}

/** Calls back on Ctrl-C or SIGTERM, and ends the process if the engine goes. */
export function followEngine(onCancel: () => void): void {
  const address = required(engineAddress(), "the engine's address among the provider's arguments");
  // No signal reaches this process. The engine sends Cancel, whose handler does nothing and is bound before this code
  // loads, but gRPC looks the handler up for each call.
  const { prototype } = (loadFromSdk("@grpc/grpc-js") as Grpc).Server;
  const retrieveHandler = required(prototype._retrieveHandler, "Server._retrieveHandler in @grpc/grpc-js");
  prototype._retrieveHandler = function (path) {
    if (path === "/pulumirpc.ResourceProvider/Cancel") onCancel();
    return retrieveHandler.call(this, path);
  };
  // A killed engine tells nobody, and work that went on without it would never reach state.
  connect(`http://${address}`)
    .on("error", () => {})
    .on("close", () => process.exit())
    .unref();
}

type LogKind = "progress" | "info" | "warning";
type Send = (urn: string, kind: LogKind, message: string) => Promise<void>;
let send: Send | undefined;

function openLog(address: string): Send {
  const grpc = loadFromSdk("@grpc/grpc-js") as Grpc;
  const service = loadFromSdk("./proto/engine_grpc_pb") as { EngineClient: typeof EngineClient };
  const messages = loadFromSdk("./proto/engine_pb") as {
    LogRequest: typeof LogRequest;
    LogSeverity: typeof LogSeverity;
  };
  const client = new service.EngineClient(address, grpc.credentials.createInsecure());
  return (urn, kind, message) => {
    const request = new messages.LogRequest();
    request.setUrn(urn);
    request.setMessage(message);
    request.setEphemeral(kind === "progress");
    request.setSeverity(kind === "warning" ? messages.LogSeverity.WARNING : messages.LogSeverity.INFO);
    // A line that cannot be shown must not fail the work that it describes.
    return new Promise((resolve) => client.log(request, () => resolve()));
  };
}

export async function logToEngine(urn: string, kind: LogKind, message: string): Promise<void> {
  const address = engineAddress();
  if (address) await (send ??= openLog(address))(urn, kind, message);
}
