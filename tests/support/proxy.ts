import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";

/** The same server on this machine, by an address that is not exempt from proxies as 127.0.0.1 is. */
export const proxiable = (endpoint: string) => endpoint.replace("127.0.0.1", "0.0.0.0");

/** A proxy on loopback. It passes every plain request to `endpoint`, and refuses every tunnel. */
export async function startProxy(endpoint: string) {
  const requests: { method: string; login?: string; body: string }[] = [];
  const note = ({ method, headers }: any) => {
    const basic = headers["proxy-authorization"]?.split(" ")[1];
    return requests[requests.push({ method, login: basic && atob(basic), body: "" }) - 1];
  };
  const server = createServer((incoming, response) => {
    const noted = note(incoming);
    const { method, headers } = incoming;
    const outgoing = request(endpoint, { method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.on("data", (chunk) => (noted.body += chunk)).pipe(outgoing);
  });
  server.on("connect", (incoming, socket) => {
    note(incoming);
    socket.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
