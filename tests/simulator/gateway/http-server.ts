import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Gateway } from "./gateway";

export interface HttpServer {
  endpoint: string;
  close(): Promise<void>;
}

export async function serveOnLoopback(gateway: Gateway, port: number): Promise<HttpServer> {
  // Idle connections stay open: closing one as a client reuses it would be a fault that no test asked for.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const { method = "", url: path = "", headers } = request;
      const outcome = gateway.receive({ method, path, headers, body: Buffer.concat(chunks).toString() });
      if (outcome === "reset") request.socket.resetAndDestroy();
      else if (outcome !== "hang") response.writeHead(outcome.status, outcome.headers).end(outcome.body);
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
