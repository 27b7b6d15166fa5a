// moto's server on loopback, behind a shim. README.md lists where moto departs from AWS's documentation.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { ensureMoto } from "../../scripts/moto";

export const MOTO_ACCOUNT = "123456789012";

export interface Moto {
  endpoint: string;
  /** Calls EC2, and returns the reply's XML. */
  ec2(parameters: Record<string, string>): Promise<string>;
  close(): Promise<void>;
}

export async function startMoto(): Promise<Moto> {
  const server = spawn(ensureMoto(), ["--host", "127.0.0.1", "--port", "0"], {
    env: { AWS_EC2_METADATA_DISABLED: "true" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const address = await new Promise<string>((resolve, reject) => {
    let log = "";
    server.stderr.setEncoding("utf8").on("data", (more) => {
      const [, url] = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/.exec((log += more)) ?? [];
      if (url) resolve(url);
    });
    server.on("error", reject).on("close", () => reject(new Error(`moto did not start:\n${log}`)));
  });
  // moto tells the service and the region from the credential's scope.
  const post = (authorization: string, body: URLSearchParams) =>
    fetch(address, { method: "POST", headers: { authorization }, body });

  // moto ignores the OperationId of the three instance calls and makes up its own, so later calls are given that one.
  const motosIds = new Map<string, string>();
  const shim = createServer(async (request, response) => {
    const form = new URLSearchParams(await text(request));
    const id = form.get("OperationId");
    if (id && motosIds.has(id)) form.set("OperationId", motosIds.get(id)!);
    const reply = await post(request.headers.authorization!, form);
    const body = await reply.text();
    if (id && reply.ok && form.get("Action")!.endsWith("StackInstances")) {
      motosIds.set(id, /<OperationId>(.+?)</.exec(body)![1]);
    }
    response.writeHead(reply.status, { "content-type": "text/xml" }).end(body);
  });
  await once(shim.listen(0, "127.0.0.1"), "listening");

  return {
    endpoint: `http://127.0.0.1:${(shim.address() as AddressInfo).port}`,
    async ec2(parameters) {
      const scope = "AWS4-HMAC-SHA256 Credential=test/20250101/us-east-1/ec2/aws4_request";
      return (await post(scope, new URLSearchParams({ Version: "2016-11-15", ...parameters }))).text();
    },
    async close() {
      shim.close().closeAllConnections();
      if (server.kill()) await once(server, "close");
    },
  };
}
