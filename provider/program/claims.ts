import * as pulumi from "@pulumi/pulumi";
import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { connect } from "node:http2";
import { join } from "node:path";
import { appendClaim, claimsFileName, claimsFolder, isLiveClaimsFile, type ClaimLine } from "../shared/claims-file";
import { leavesOf, UNKNOWN, type Properties } from "../shared/values";
import { isDeferred, peek } from "./peek";

// A rejected input fails its own resource; here it just stays unknown.
const staysUnknown = () => {};

/** By the run's client of the engine. */
const files = new WeakMap<object, string>();

function claimsFile(): string | undefined {
  const engine = pulumi.runtime.getEngine() as { getChannel(): { getTarget(): string } } | undefined;
  if (!engine) return undefined; // Unit tests under setMocks have no provider process to tell.
  const file = files.get(engine) ?? beginFile(engine.getChannel().getTarget());
  files.set(engine, file);
  return file;
}

function beginFile(grpcTarget: string): string {
  const engineAddress = grpcTarget.replace(/^dns:\/*/, "");
  const remove = (file: string) => rmSync(join(claimsFolder(), file), { force: true });
  for (const file of readdirSync(claimsFolder())) if (!isLiveClaimsFile(file)) remove(file);
  // The parent is the language host, which outlives the program and so covers the deletes at the end of a run.
  const file = claimsFileName(engineAddress, process.ppid);
  // An inline program and its parent outlive the run too, and a later run may get the same port.
  const session = connect(`http://${engineAddress}`, () => session.on("close", () => remove(file)));
  session.on("error", () => {}).unref();
  return file;
}

/** The SDK's own expansion of a resource's aliases, and its parent's, into URNs. Its typings leave it out. */
const { allAliases } = pulumi as unknown as {
  allAliases: (aliases: unknown[], name: string, type: string, parent: object, parentName: string) => unknown[];
};

/** Tells the provider process which URNs in state may be this resource's. */
export function publishAliases(token: string, name: string, urn: Promise<string>, options: pulumi.ResourceOptions) {
  const file = claimsFile();
  const parent = (options.parent ?? pulumi.runtime.getStackResource()) as { __name: string } | undefined;
  if (!file || !parent) return;
  for (const alias of allAliases(options.aliases ?? [], name, token, parent, parent.__name)) {
    Promise.all([peek(alias), urn]).then(
      ([{ value }, renamedTo]) => appendClaim(file, { key: String(value), renamedTo }),
      staysUnknown,
    );
  }
}

/**
 * Tells the provider process what a resource declares, field by field as each resolves.
 * `check` would be too late: another resource's removal can run first. Secrets stay off the disk.
 */
export function publishClaim(type: string, name: string, urn: Promise<string>, inputs: Properties): void {
  const file = claimsFile();
  if (!file) return;
  const key = randomUUID();
  const append = (line: Omit<ClaimLine, "key">) => appendClaim(file, { key, ...line });

  const deferred = Object.keys(inputs).filter((field) => leavesOf(inputs[field]).some(isDeferred));
  append({ type, name, inputs: { ...inputs, ...Object.fromEntries(deferred.map((field) => [field, UNKNOWN])) } });
  urn.then((resolved) => append({ urn: resolved }), staysUnknown);
  for (const field of deferred) {
    peek(inputs[field]).then(({ value, secret }) => {
      if (!secret) append({ inputs: { [field]: value ?? null } });
    }, staysUnknown);
  }
}
