// Hands a previewing program the outputs that an update cannot change.
import { writeFileSync } from "node:fs";
import type { Declaration } from "../../shared/protocol";
import { pick, type Properties } from "../../shared/values";
import { redact } from "./secrets";

const requests = new Map<string, Declaration["stableOutputs"]>();

export function noteStableOutputs({ urn, stableOutputs }: Declaration): void {
  requests.set(urn, stableOutputs);
}

/** Secrets stay off the disk, and so stay unknown. */
export function leaveStableOutputs({ urn, secrets, secretOutputs = [] }: Declaration, outputs: Properties): void {
  const request = requests.get(urn);
  if (!request) return;
  const isPlain = (name: string) =>
    !secretOutputs.includes(name) &&
    secrets.every(([field]) => field !== name) &&
    redact(String(outputs[name])) === outputs[name];
  writeFileSync(request.file, JSON.stringify(pick(outputs, request.names.filter(isPlain))));
}
