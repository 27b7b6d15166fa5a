// Pulumi spends about 2 kB of memory on each value that it passes, so a long output travels and is stored as one string.
// This is part of the stored format.
import type { Output, Resource } from "@pulumi/pulumi";
import { gunzipSync, gzipSync } from "node:zlib";

const LONG = 500;
const OUTPUTS = ["stackInstanceSummaries", "failedInstances", "driftedInstances", "stackOutputs"];

/** In the provider process. */
export function packLongLists<Outputs extends object>(outputs: Outputs): Outputs {
  const packed = Object.entries(outputs)
    .filter(
      ([name, list]) => OUTPUTS.includes(name) && typeof list === "object" && Object.keys(list as object).length > LONG,
    )
    .map(([name, list]) => [name, gzipSync(JSON.stringify(list), { level: 1 }).toString("base64")] as const);
  return { ...outputs, ...Object.fromEntries(packed) };
}

/** In the program, which pays for unpacking a list only if it uses it. */
export function unpackLongLists(resource: Resource): void {
  for (const name of OUTPUTS.filter((name) => name in resource)) {
    const stored = Reflect.get(resource, name) as Output<unknown>;
    let unpacked: Output<unknown> | undefined;
    Object.defineProperty(resource, name, { get: () => (unpacked ??= stored.apply(unpackLongList)) });
  }
}

export function unpackLongList(list: unknown): unknown {
  return typeof list === "string" ? JSON.parse(gunzipSync(Buffer.from(list, "base64")).toString()) : list;
}
