// In the preview of an update, Pulumi makes every output of a dynamic resource unknown, and what uses one may then
// look replaced. So `diff` leaves the outputs that no update can change in a file, from which they are filled in.
import * as pulumi from "@pulumi/pulumi";
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { claimsFolder } from "../shared/claims-file";
import type { Declaration } from "../shared/protocol";
import { UNKNOWN, type Properties } from "../shared/values";
import { peek } from "./peek";

type Request = NonNullable<Declaration["stableOutputs"]>;

export function requestStableOutputs(names: readonly string[] = []): Request | undefined {
  if (names.length === 0 || !pulumi.runtime.isDryRun() || !pulumi.runtime.getEngine()) return undefined;
  return { names, file: join(claimsFolder(), `outputs-${process.pid}-${randomUUID()}`) };
}

export function fillInStableOutputs(resource: pulumi.CustomResource, { names, file }: Request): void {
  const outputs = resource as unknown as Properties;
  // The engine can replace a resource that `diff` would have updated. Its id is unknown then.
  const stable = peek(resource.id).then(
    ({ value }) => {
      const found = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Properties) : {};
      rmSync(file, { force: true });
      return value === UNKNOWN ? {} : found;
    },
    (): Properties => ({}),
  );
  for (const name of names) {
    const original = outputs[name];
    outputs[name] = resource.urn.apply(async () => (await stable)[name] ?? original);
  }
}
