// What a run knows of the program's resources: what each declares, what it had in state, and how its step went.
import { hasUnknown, type Properties } from "../shared/values";
import type { Declaration } from "../shared/protocol";
import { remember } from "./collections";
import { nameInUrn, typeInUrn } from "./engine/identity";
import type { Claim } from "./engine/lifecycle";
import type { Stored } from "./engine/state";
import { Published, type Declared } from "./published";

interface Checked extends Declared {
  /** It is a replacement that will be made once the old one is gone. */
  awaitsDelete?: boolean;
}

/** For a replacement, the engine checks and creates a resource as if it were new. This is what it showed before. */
interface Former {
  /** The checked inputs of the last run. */
  inputs?: Properties;
  stored?: Stored;
}

export class Resources {
  private readonly published = new Published();
  /** By type and URN. It is more exact than what is published: generated names, secrets and transforms are in it. */
  private readonly checked = new Map<string, Map<string, Checked>>();
  private readonly formerByUrn = new Map<string, Former>();

  /** What the engine has shown of a resource's state. Nothing for a new one, and nothing under `--replace`. */
  former(urn: string): Readonly<Former> | undefined {
    return this.formerByUrn.get(urn);
  }

  noteFormerInputs(urn: string, inputs: Properties): void {
    remember(this.formerByUrn, urn, (): Former => ({})).inputs = inputs;
  }

  /** The engine also follows what the program cannot list: a renamed stack, and aliases from transforms or far ancestors. */
  noteFormerUrn(former: string, urn: string): void {
    if (former !== urn) this.published.tell({ key: former, renamedTo: urn });
  }

  /** @param afresh The engine gave no old inputs, as it does for a create or a replacement. */
  noteChecked({ urn, deleteBeforeReplace, nameGenerated }: Declaration, inputs: Properties, afresh: boolean): void {
    const awaitsDelete = afresh && deleteBeforeReplace;
    this.checkedOfType(typeInUrn(urn)).set(urn, { urn, name: nameInUrn(urn), inputs, awaitsDelete });
    this.published.tell({ key: urn, checked: { awaitsDelete, generatedName: nameGenerated && inputs.name } });
  }

  noteDiffed(urn: string, stored: Stored): void {
    remember(this.formerByUrn, urn, (): Former => ({})).stored = stored;
    this.noteOutcome(urn, {
      holds: { id: stored.saved.id, place: stored.place, inputs: stored.saved.inputs },
      failed: stored.incomplete,
    });
  }

  noteCreating(urn: string): void {
    const checked = this.checkedAt(urn);
    if (!checked?.awaitsDelete) return;
    checked.awaitsDelete = false;
    this.published.tell({ key: urn, checked: { awaitsDelete: false } });
  }

  noteOutcome(urn: string, outcome: Pick<Claim, "holds" | "failed">): void {
    Object.assign(this.checkedAt(urn) ?? {}, outcome);
  }

  /** The dependent of something that is deleted before its replacement goes before it is checked at all. */
  noteDeleted(urn: string, stored: Stored): void {
    remember(this.formerByUrn, urn, (): Former => ({})).stored ??= stored;
  }

  /** A delete is given only the URN in state, which the program may since have changed through an alias. */
  currentUrn(saved: string): string {
    this.published.readNewLines();
    const now = this.published.renamed.get(saved);
    return now && !this.declared(typeInUrn(saved)).some(({ urn }) => urn === saved) ? now : saved;
  }

  /** The new half, if the resource with this URN is being deleted because it is replaced. */
  replacementOf(urn: string): Claim | undefined {
    this.published.readNewLines();
    if (!this.published.checked.has(urn)) return undefined;
    return this.checkedAt(urn) ?? this.declared(typeInUrn(urn)).find((declared) => declared.urn === urn);
  }

  /** The inputs that this process has checked for a URN. */
  checkedInputs(urn: string): Properties | undefined {
    return this.checkedAt(urn)?.inputs;
  }

  /** The claims of every resource but the one with this URN. */
  claimsOfOthers(type: string, urn: string): Claim[] {
    return this.declared(type).filter((declared) => declared.urn !== urn);
  }

  /** The claims that the deletion of this URN must respect. They include its own replacement's. */
  claimsAgainstDelete(type: string, urn: string): Claim[] {
    this.published.readNewLines();
    const own = this.published.checked.get(urn);
    // Declared, yet deleted without a check: a destroy that runs the program, or the dependent of a resource that is
    // deleted before its replacement. Its peers are going the same way.
    const isOwn = (declared: Declared) => (declared.urn ? declared.urn === urn : declared.name === nameInUrn(urn));
    if (!own && this.declared(typeInUrn(urn)).some(isOwn)) return [];
    // The program is still running, and may be waiting for this very delete.
    if (own?.awaitsDelete) return this.claimsOfOthers(type, urn).filter(({ inputs }) => !hasUnknown(inputs));
    return this.declared(type).map((claim) => (claim.urn === urn ? { ...claim, isReplacement: true } : claim));
  }

  private checkedOfType(type: string): Map<string, Checked> {
    return remember(this.checked, type, () => new Map<string, Checked>());
  }

  private checkedAt(urn: string): Checked | undefined {
    return this.checkedOfType(typeInUrn(urn)).get(urn);
  }

  private declared(type: string): Declared[] {
    const { published } = this;
    published.readNewLines();
    const exact = this.checkedOfType(type);
    const unchecked = published.ofType(type).filter(({ urn }) => !urn || !exact.has(urn));
    for (const { urn = "", inputs } of unchecked)
      inputs.name ??= published.checked.get(urn)?.generatedName || undefined;
    return [...exact.values(), ...unchecked];
  }
}
