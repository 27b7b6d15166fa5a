// The provider process's line to the engine, which Pulumi's dynamic host does not open by itself.
import type { EngineClient } from "@pulumi/pulumi/proto/engine_grpc_pb";
import type { LogRequest, LogSeverity } from "@pulumi/pulumi/proto/engine_pb";
import { createRequire } from "node:module";

/** The host's last argument. Absent when a lifecycle is called from a test. */
export function engineAddress(): string | undefined {
  return process.argv.findLast((argument) => /^[\w.-]+:\d+$/.test(argument));
}

type LogKind = "progress" | "info" | "warning";
type Send = (urn: string, kind: LogKind, message: string) => Promise<void>;
let send: Send | undefined;

function connect(address: string): Send {
  // Pulumi's generated client only accepts credentials from its own copy of gRPC.
  const load = createRequire(require.resolve("@pulumi/pulumi"));
  const grpc = load("@grpc/grpc-js") as {
    credentials: { createInsecure(): ConstructorParameters<typeof EngineClient>[1] };
  };
  const service = load("./proto/engine_grpc_pb") as { EngineClient: typeof EngineClient };
  const messages = load("./proto/engine_pb") as { LogRequest: typeof LogRequest; LogSeverity: typeof LogSeverity };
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
  if (address) await (send ??= connect(address))(urn, kind, message);
}
