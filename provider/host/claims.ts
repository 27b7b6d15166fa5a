import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { appendClaim, claimsFileName, claimsFolder, isLiveClaimsFile, type ClaimLine } from "../shared/claims-file";
import { hasUnknown, type Properties } from "../shared/values";
import type { Declaration } from "../shared/protocol";
import { remember } from "./collections";
import { engineAddress } from "./engine/client";
import { nameInUrn, typeInUrn } from "./engine/identity";
import type { Claim } from "./engine/lifecycle";

interface Entry extends Claim {
  urn?: string;
}

interface CheckedEntry extends Entry {
  /** It is a replacement that will be made once the old one is gone. */
  awaitsDelete?: boolean;
}

/** What constructors published, by type and then by the key of their lines. */
const published = new Map<string, Map<string, Entry>>();
const entries = new Map<string, Entry>();
const bytesRead = new Map<string, number>();
/** What `check` has seen, by type and URN. It is more exact: generated names, secrets and transforms are in it. */
const checked = new Map<string, Map<string, CheckedEntry>>();

const checkedOfType = (type: string) => remember(checked, type, () => new Map<string, CheckedEntry>());

/** What the run's other provider processes have checked, by URN. */
const checkedElsewhere = new Map<string, NonNullable<ClaimLine["checked"]>>();

/** The URN that a renamed resource has now, by its former one. */
const renamed = new Map<string, string>();

/** @param afresh The engine gave no old inputs, as it does for a create or a replacement. */
export function noteChecked(declaration: Declaration, inputs: Properties, afresh: boolean): void {
  const { urn, deleteBeforeReplace, nameGenerated } = declaration;
  const awaitsDelete = afresh && deleteBeforeReplace;
  checkedOfType(typeInUrn(urn)).set(urn, { urn, name: nameInUrn(urn), inputs, awaitsDelete });
  tellOtherProcesses({ key: urn, checked: { awaitsDelete, generatedName: nameGenerated && inputs.name } });
}

export function noteCreated(urn: string): void {
  const entry = checkedOfType(typeInUrn(urn)).get(urn);
  if (!entry?.awaitsDelete) return;
  entry.awaitsDelete = false;
  tellOtherProcesses({ key: urn, checked: { awaitsDelete: false } });
}

/** The create failed with nothing to keep in state. */
export function noteNotMade(urn: string): void {
  const entry = checkedOfType(typeInUrn(urn)).get(urn);
  if (entry) entry.failed = true;
}

/** The engine also follows what the program cannot list: a renamed stack, and aliases from transforms or far ancestors. */
export function noteFormerUrn(former: string, urn: string): void {
  if (former === urn) return;
  renamed.set(former, urn);
  tellOtherProcesses({ key: former, renamedTo: urn });
}

/** A delete is given only the URN in state, which the program may since have changed through an alias. */
export function currentUrn(saved: string): string {
  readNewLines();
  const now = renamed.get(saved);
  return now && !declared(typeInUrn(saved)).some(({ urn }) => urn === saved) ? now : saved;
}

/** A resource that changes its `pulumi-nodejs` provider is replaced, and the old provider's process deletes it. */
function tellOtherProcesses(line: ClaimLine): void {
  const address = engineAddress();
  if (address) appendClaim(claimsFileName(address, process.pid), line);
}

/** The inputs that this run has checked for a URN. */
export function checkedInputs(urn: string): Properties | undefined {
  return checkedOfType(typeInUrn(urn)).get(urn)?.inputs;
}

function readNewLines(): void {
  const address = engineAddress();
  if (!address) return;
  for (const file of readdirSync(claimsFolder())) {
    if (!file.startsWith(claimsFileName(address, "")) || !isLiveClaimsFile(file)) continue;
    const start = bytesRead.get(file) ?? 0;
    const descriptor = openSync(join(claimsFolder(), file), "r");
    const added = Buffer.alloc(fstatSync(descriptor).size - start);
    readSync(descriptor, added, 0, added.length, start);
    closeSync(descriptor);
    const wholeLines = added.subarray(0, added.lastIndexOf("\n") + 1);
    bytesRead.set(file, start + wholeLines.length);
    for (const line of wholeLines.toString().split("\n").slice(0, -1)) takeIn(JSON.parse(line) as ClaimLine);
  }
}

function takeIn({ key, type, name = "", urn, inputs, checked, renamedTo }: ClaimLine): void {
  if (renamedTo) return void renamed.set(key, renamedTo);
  if (checked) return void checkedElsewhere.set(key, { ...checkedElsewhere.get(key), ...checked });
  const entry = remember(entries, key, (): Entry => ({ name, inputs: {} }));
  if (type) remember(published, type, () => new Map<string, Entry>()).set(key, entry);
  entry.urn ??= urn;
  for (const [field, value] of Object.entries(inputs ?? {})) entry.inputs[field] = value ?? undefined;
}

function declared(type: string): Entry[] {
  readNewLines();
  const exact = checkedOfType(type);
  const unchecked = [...(published.get(type)?.values() ?? [])].filter(({ urn }) => !urn || !exact.has(urn));
  for (const { urn = "", inputs } of unchecked) inputs.name ??= checkedElsewhere.get(urn)?.generatedName || undefined;
  return [...exact.values(), ...unchecked];
}

/** The claims of every resource but the one with this URN. */
export function claimsOfOthers(type: string, urn: string): Claim[] {
  return declared(type).filter((entry) => entry.urn !== urn);
}

/** The claims that the deletion of this URN must respect. They include its own replacement's. */
export function claimsAgainstDelete(type: string, urn: string): Claim[] {
  const ownType = typeInUrn(urn);
  readNewLines();
  const own = checkedOfType(ownType).get(urn) ?? checkedElsewhere.get(urn);
  // Declared, yet deleted without a check: a destroy that runs the program, or the dependent of a resource that is
  // deleted before its replacement. Its peers are going the same way. A URN is unknown while its parent is pending.
  const isOwn = (entry: Entry) => (entry.urn ? entry.urn === urn : entry.name === nameInUrn(urn));
  if (!own && declared(ownType).some(isOwn)) return [];
  // The program is still running, and may be waiting for this very delete.
  if (own?.awaitsDelete) return claimsOfOthers(type, urn).filter(({ inputs }) => !hasUnknown(inputs));
  return declared(type);
}
