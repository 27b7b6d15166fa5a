import * as pulumi from "@pulumi/pulumi";
import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { connect } from "node:http2";
import { join } from "node:path";
import { appendClaim, claimsFolder, createClaimsFile, isLiveClaimsFile } from "../shared/claims-file";
import type { Held, ResourceLine } from "../shared/claims-file";
import { unpack, type Bookkeeping } from "../shared/protocol";
import { leavesOf, UNKNOWN, type Properties } from "../shared/values";
import { isDeferred, peek } from "./peek";
import { addressOf, aliasUrns, isProtected } from "./sdk";

// A rejected input fails its own resource; here it just stays unknown.
const staysUnknown = () => {};

/** By the run's client of the engine. */
const files = new WeakMap<object, string>();

/** The path of this run's file. Unit tests under `setMocks` have no provider process to tell, and so no file. */
export function claimsFile(): string | undefined {
  const engine = pulumi.runtime.getEngine() as object | undefined;
  if (!engine) return undefined;
  const file = files.get(engine) ?? beginFile(addressOf(engine));
  files.set(engine, file);
  return file;
}

function beginFile(engineAddress: string): string {
  const remove = (path: string) => rmSync(path, { force: true });
  for (const file of readdirSync(claimsFolder())) if (!isLiveClaimsFile(file)) remove(join(claimsFolder(), file));
  // The parent is the language host, which outlives the program and so covers the deletes at the end of a run.
  const file = createClaimsFile(engineAddress, process.ppid);
  // An inline program and its parent outlive the run too, and a later run may get the same port.
  const session = connect(`http://${engineAddress}`, () => session.on("close", () => remove(file)));
  session.on("error", () => {}).unref();
  return file;
}

/** Tells the provider process which URNs in state may be this resource's. */
export function publishAliases(token: string, name: string, urn: Promise<string>, options: pulumi.ResourceOptions) {
  const file = claimsFile();
  const parent = options.parent ?? pulumi.runtime.getStackResource();
  if (!file || !parent) return;
  for (const alias of aliasUrns(options.aliases ?? [], name, token, parent)) {
    Promise.all([peek(alias), urn]).then(
      ([{ value }, to]) => appendClaim(file, { renamed: String(value), to }),
      staysUnknown,
    );
  }
}

/**
 * Tells the provider process what a resource declares, field by field as each resolves.
 * `check` would be too late: another resource's removal can run first. Secrets stay off the disk.
 */
export function publishClaim(
  resource: pulumi.Resource,
  type: string,
  name: string,
  urn: Promise<string>,
  inputs: Properties,
): void {
  const file = claimsFile();
  if (!file) return;
  const key = randomUUID();
  const append = (line: Omit<ResourceLine, "key">) => appendClaim(file, { key, ...line });

  const deferred = Object.keys(inputs).filter((field) => leavesOf(inputs[field]).some(isDeferred));
  append({ type, name, inputs: { ...inputs, ...Object.fromEntries(deferred.map((field) => [field, UNKNOWN])) } });
  urn.then((resolved) => append({ urn: resolved }), staysUnknown);
  for (const field of deferred) {
    peek(inputs[field]).then(({ value, secret }) => {
      if (!secret) append({ inputs: { [field]: value ?? null } });
    }, staysUnknown);
  }
  // The resource has no outputs until its constructor has returned.
  urn
    .then(() => answerOf(resource as unknown as Properties, Object.keys(inputs)))
    .then((answer) => append({ answer: { ...answer, isProtected: isProtected(resource) } }), staysUnknown);
}

/** What the resource holds once the engine has answered. For one that the run skips, nothing else can tell. */
async function answerOf(outputs: Properties, claimed: string[]): Promise<{ holds?: Held; failed?: boolean }> {
  const read = async (name: string) => (await peek(outputs[name])).value;
  const [id, state, declared] = await Promise.all([read("id"), read("__state"), read("__orderly")]);
  if (typeof state !== "string" || state === UNKNOWN) return {};
  const { shadowed, place, incomplete } = JSON.parse(state) as Bookkeeping;
  const { urn, secrets } = unpack(declared);
  const held = claimed.map(async (field) => {
    const isSecret = secrets.some(([name]) => name === field);
    return [field, isSecret ? UNKNOWN : (shadowed[field] ?? (await read(field)))] as const;
  });
  const inputs = Object.fromEntries(await Promise.all(held));
  return { holds: { id: String(id), place, inputs, writtenAs: urn }, failed: incomplete };
}
