// Azure Resource Manager's API for the rule collection groups of one firewall policy, on loopback.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import type { IncomingMessage } from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";

export const POLICY_ID =
  "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers/Microsoft.Network/firewallPolicies/main";

const TOKEN = "dummy-token";
/** What Azure fills in where a network rule says nothing. */
const BLANKS = { sourceIpGroups: [], destinationIpGroups: [], destinationFqdns: [] };

interface Operation {
  endsAt: number;
  status: "InProgress" | "Succeeded" | "Failed";
  finish(): void;
}

type Reply = [status: number, body?: object, headers?: Record<string, string>];

const refusal = (status: number, code: string, message: string): Reply => [status, { error: { code, message } }];

export class FakeAzure {
  /** Each group's `properties`, by name. */
  readonly groups = new Map<string, any>();
  /** Every PUT and DELETE, with the status that it got. */
  readonly writes: { method: string; name: string; status: number }[] = [];
  /** How long each change takes. */
  operationMs = 0;
  /** Changes to these groups run for as long as they are listed. */
  readonly held = new Set<string>();
  /** Changes to these groups end as Failed. */
  readonly failing = new Set<string>();
  /** An outsider holds the policy until this many more writes have been refused. */
  outsiderRefusals = 0;
  endpoint = "";

  private readonly operations: (Operation & { name: string })[] = [];
  private readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), "orderly-azure-"));
  private server?: https.Server;

  /** Starts serving, and returns the environment in which Azure's SDK trusts this server and gets a dummy token. */
  async listen(): Promise<Record<string, string>> {
    // The SDK sends a token only over TLS.
    const [key, cert, az] = ["key.pem", "cert.pem", "az"].map((name) => path.join(this.folder, name));
    const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=fake -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...selfSigned.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
    const token = JSON.stringify({ accessToken: TOKEN, expires_on: Math.round(Date.now() / 1000) + 86_400 });
    fs.writeFileSync(az, `#!/bin/sh\necho '${token}'\n`, { mode: 0o755 });

    this.server = https.createServer(
      { key: fs.readFileSync(key), cert: fs.readFileSync(cert) },
      async (request, response) => {
        const [status, body, headers] = this.answer(request, await text(request));
        response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
      },
    );
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.endpoint = `https://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return {
      NODE_EXTRA_CA_CERTS: cert,
      // No other source of credentials is tried, so neither is the metadata service.
      AZURE_TOKEN_CREDENTIALS: "AzureCliCredential",
      PATH: [this.folder, path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    };
  }

  close(): void {
    this.server?.close().closeAllConnections();
    fs.rmSync(this.folder, { recursive: true });
  }

  private answer({ method, url, headers }: IncomingMessage, body: string): Reply {
    if (headers.authorization !== `Bearer ${TOKEN}`) return refusal(401, "AuthenticationFailed", "No valid token.");
    const running = this.operations.find(({ status }) => status === "InProgress");
    if (running && Date.now() >= running.endsAt && !this.held.has(running.name)) running.finish();

    const [, parent, name] = /^(.*)\/([^/]+)$/.exec(new URL(url, this.endpoint).pathname);
    if (parent === "/operations") {
      const { status } = this.operations[Number(name)];
      const error =
        status === "Failed" ? { code: "FirewallPolicyUpdateFailed", message: "A firewall faulted." } : undefined;
      return [200, { status, error }];
    }
    if (parent === "/operationResults") return [this.operations[Number(name)].status === "InProgress" ? 202 : 204];
    if (parent !== `${POLICY_ID}/ruleCollectionGroups`) return refusal(404, "ResourceNotFound", "No such policy.");
    if (method === "GET")
      return this.groups.has(name) ? [200, this.view(name)] : refusal(404, "NotFound", "No such group.");

    const reply = this.write(method, name, body);
    this.writes.push({ method, name, status: reply[0] });
    return reply;
  }

  private write(method: string, name: string, body: string): Reply {
    if (this.outsiderRefusals-- > 0 || this.operations.some(({ status }) => status === "InProgress")) {
      return refusal(
        409,
        "AnotherOperationInProgress",
        "Another operation on this or dependent resource is in progress.",
      );
    }
    const existed = this.groups.has(name);
    if (method === "DELETE" && !existed) return [204];
    const group = method === "DELETE" ? this.groups.get(name) : JSON.parse(body).properties;
    for (const { rules } of group.ruleCollections) rules.forEach((rule, at) => (rules[at] = { ...BLANKS, ...rule }));
    this.groups.set(name, Object.assign(group, { provisioningState: method === "DELETE" ? "Deleting" : "Updating" }));

    const finish = () => {
      group.provisioningState = operation.status = this.failing.has(name) ? "Failed" : "Succeeded";
      if (method === "DELETE" && operation.status === "Succeeded") this.groups.delete(name);
    };
    const operation: Operation & { name: string } = {
      name,
      endsAt: Date.now() + this.operationMs,
      status: "InProgress",
      finish,
    };
    const id = this.operations.push(operation) - 1;
    const headers = { "azure-asyncoperation": `${this.endpoint}/operations/${id}` };
    if (method === "PUT") return [existed ? 200 : 201, this.view(name), headers];
    return [202, undefined, { ...headers, location: `${this.endpoint}/operationResults/${id}` }];
  }

  private view(name: string): object {
    return { id: `${POLICY_ID}/ruleCollectionGroups/${name}`, name, properties: this.groups.get(name) };
  }
}
