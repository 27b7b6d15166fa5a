// Reads and writes the claims files, which hold what the run's other processes know.
import { closeSync, fstatSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { appendClaim, claimsFileName, claimsFolder, createClaimsFile } from "../shared/claims-file";
import { isLiveClaimsFile, openIfThere, type ClaimLine, type Held, type ResourceLine } from "../shared/claims-file";
import { engineAddress } from "./engine/client";
import type { Claim } from "./engine/lifecycle";

/** One of the program's resources. */
export interface Declared extends Claim {
  /** Unknown while its parent is pending. */
  urn?: string;
  holds?: Held;
  /** What it holds was made from the inputs that it declares now. */
  isApplied?: boolean;
  /** Its create or update has begun, or the engine has decided that there is none. */
  hasHadStep?: boolean;
  isProtected?: boolean;
}

export class Published {
  /** The URNs that provider processes have checked. */
  readonly checked = new Set<string>();
  /** The URNs, as state has them, whose delete has begun. */
  readonly deleting = new Set<string>();
  /** The URN that a renamed resource has now, by its former one. */
  readonly renamed = new Map<string, string>();
  /** The files of this run that could not be found. */
  readonly missing = new Set<string>();
  private readonly byKey = new Map<string, Declared>();
  private readonly byType = new Map<string, Declared[]>();
  /** By path. */
  private readonly bytesRead = new Map<string, number>();
  private ownFile?: string;

  /** What the constructors of one type have published. */
  ofType(type: string): readonly Declared[] {
    return this.byType.get(type) ?? [];
  }

  /** The program's temporary folder need not be this process's. */
  expectFile(path: string): void {
    this.bytesRead.getOrInsertComputed(path, () => 0);
  }

  /** A resource that changes its `pulumi-nodejs` provider is replaced, and the old provider's process deletes it. */
  tell(line: Exclude<ClaimLine, ResourceLine>): void {
    this.takeIn(line);
    const address = engineAddress();
    if (address) appendClaim((this.ownFile ??= createClaimsFile(address, process.pid)), line);
  }

  readNewLines(): void {
    const address = engineAddress();
    if (!address) return;
    const folder = claimsFolder();
    for (const file of readdirSync(folder)) {
      if (file.startsWith(claimsFileName(address, "")) && isLiveClaimsFile(file)) this.expectFile(join(folder, file));
    }
    for (const [path, start] of this.bytesRead) if (path !== this.ownFile) this.readFrom(path, start);
  }

  private readFrom(path: string, start: number): void {
    const descriptor = openIfThere(path, "r");
    if (descriptor === undefined) return void this.missing.add(path);
    const added = Buffer.alloc(fstatSync(descriptor).size - start);
    readSync(descriptor, added, 0, added.length, start);
    closeSync(descriptor);
    const wholeLines = added.subarray(0, added.lastIndexOf("\n") + 1);
    for (const line of wholeLines.toString().split("\n").slice(0, -1)) this.takeIn(JSON.parse(line) as ClaimLine);
    this.bytesRead.set(path, start + wholeLines.length);
  }

  private takeIn(line: ClaimLine): void {
    if ("renamed" in line) return void this.renamed.set(line.renamed, line.to);
    if ("checked" in line) return void this.checked.add(line.checked);
    if ("deleting" in line) return void this.deleting.add(line.deleting);
    const { key, type, name = "", urn, inputs = {}, answer } = line;
    const declared = this.byKey.getOrInsertComputed(key, (): Declared => ({ name, inputs: {} }));
    if (type) this.byType.getOrInsertComputed(type, () => []).push(declared);
    declared.urn ??= urn;
    if (answer) Object.assign(declared, answer, { hasHadStep: true });
    for (const [field, value] of Object.entries(inputs)) {
      declared.inputs[field] = value === null || value === "" ? undefined : value;
    }
  }
}
