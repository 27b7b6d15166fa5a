// Reads and writes the claims files, which hold what the run's other processes know.
import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { appendClaim, claimsFileName, claimsFolder, isLiveClaimsFile, type ClaimLine } from "../shared/claims-file";
import { remember } from "./collections";
import { engineAddress } from "./engine/client";
import type { Claim } from "./engine/lifecycle";

export interface Declared extends Claim {
  /** Unknown while its parent is pending. */
  urn?: string;
}

export class Published {
  /** What provider processes have checked, by URN. */
  readonly checked = new Map<string, NonNullable<ClaimLine["checked"]>>();
  /** The URN that a renamed resource has now, by its former one. */
  readonly renamed = new Map<string, string>();
  private readonly byKey = new Map<string, Declared>();
  private readonly byType = new Map<string, Declared[]>();
  private readonly bytesRead = new Map<string, number>();

  /** What the constructors of one type have published. */
  ofType(type: string): readonly Declared[] {
    return this.byType.get(type) ?? [];
  }

  /** A resource that changes its `pulumi-nodejs` provider is replaced, and the old provider's process deletes it. */
  tell(line: ClaimLine): void {
    const address = engineAddress();
    if (address) appendClaim(claimsFileName(address, process.pid), line);
    else this.takeIn(line);
  }

  readNewLines(): void {
    const address = engineAddress();
    if (!address) return;
    for (const file of readdirSync(claimsFolder())) {
      if (!file.startsWith(claimsFileName(address, "")) || !isLiveClaimsFile(file)) continue;
      const start = this.bytesRead.get(file) ?? 0;
      const descriptor = openSync(join(claimsFolder(), file), "r");
      const added = Buffer.alloc(fstatSync(descriptor).size - start);
      readSync(descriptor, added, 0, added.length, start);
      closeSync(descriptor);
      const wholeLines = added.subarray(0, added.lastIndexOf("\n") + 1);
      for (const line of wholeLines.toString().split("\n").slice(0, -1)) this.takeIn(JSON.parse(line) as ClaimLine);
      this.bytesRead.set(file, start + wholeLines.length);
    }
  }

  private takeIn({ key, type, name = "", urn, inputs, checked, renamedTo }: ClaimLine): void {
    if (renamedTo) return void this.renamed.set(key, renamedTo);
    if (checked) return void this.checked.set(key, { ...this.checked.get(key), ...checked });
    const declared = remember(this.byKey, key, (): Declared => ({ name, inputs: {} }));
    if (type) remember(this.byType, type, () => []).push(declared);
    declared.urn ??= urn;
    for (const [field, value] of Object.entries(inputs ?? {})) {
      declared.inputs[field] = value === null || value === "" ? undefined : value;
    }
  }
}
