// What a run knows of the program's resources: what each declares, what it had in state, and how its step went.
import type { Properties } from "../shared/values";
import { nameInUrn, typeInUrn } from "./engine/identity";
import type { Claim } from "./engine/lifecycle";
import type { Stored } from "./engine/state";
import { Published, type Declared } from "./published";

/** For a replacement, the engine checks and creates a resource as if it were new. This is what it showed before. */
interface Former {
  /** The checked inputs of the last run. */
  inputs?: Properties;
  stored?: Stored;
}

export class Resources {
  readonly published = new Published();
  /** By type and URN. It is more exact than what is published: generated names, secrets and transforms are in it. */
  private readonly checked = new Map<string, Map<string, Declared>>();
  private readonly formerByUrn = new Map<string, Former>();

  /** What the engine has shown of a resource's state. Nothing for a new one, and nothing under `--replace`. */
  former(urn: string): Readonly<Former> | undefined {
    return this.formerByUrn.get(urn);
  }

  noteFormerInputs(urn: string, inputs: Properties): void {
    this.formerByUrn.getOrInsertComputed(urn, (): Former => ({})).inputs = inputs;
  }

  /** The engine also follows what the program cannot list: a renamed stack, and aliases from transforms or far ancestors. */
  noteFormerUrn(former: string, urn: string): void {
    if (former !== urn) this.published.tell({ renamed: former, to: urn });
  }

  noteChecked(urn: string, inputs: Properties): void {
    this.checkedOfType(typeInUrn(urn)).set(urn, { urn, name: nameInUrn(urn), inputs });
    this.published.tell({ checked: urn });
  }

  noteDiffed(urn: string, stored: Stored): void {
    this.formerByUrn.getOrInsertComputed(urn, (): Former => ({})).stored = stored;
    this.noteHolding(urn, stored, false);
  }

  noteHolding(urn: string, { saved: { id, inputs }, place, incomplete, declaration }: Stored, isApplied: boolean) {
    this.noteOutcome(urn, { holds: { id, inputs, place, writtenAs: declaration.urn }, failed: incomplete, isApplied });
  }

  noteOutcome(urn: string, outcome: Partial<Declared>): void {
    Object.assign(this.checkedAt(urn) ?? {}, outcome);
  }

  /** The dependent of something that is deleted before its replacement goes before it is checked at all. */
  noteDeleted(urn: string, stored: Stored): void {
    this.formerByUrn.getOrInsertComputed(urn, (): Former => ({})).stored ??= stored;
  }

  /** What this process has checked for a URN. */
  checkedAt(urn: string): Declared | undefined {
    return this.checkedOfType(typeInUrn(urn)).get(urn);
  }

  /** The claims of every resource but the one with this URN. */
  claimsOfOthers(type: string, urn: string): Claim[] {
    return this.declared(type).filter((declared) => declared.urn !== urn);
  }

  /** The program's resources of one type, as far as it has run. */
  declared(type: string): Declared[] {
    const { published } = this;
    published.readNewLines();
    const exact = this.checkedOfType(type);
    const rest: Declared[] = [];
    for (const declared of published.ofType(type)) {
      const { urn = "", holds, hasHadStep } = declared;
      const checkedHere = exact.get(urn);
      if (checkedHere) checkedHere.hasHadStep ||= hasHadStep;
      // Another provider process has taken it through its step.
      else if (holds && published.checked.has(urn)) rest.push({ ...declared, inputs: holds.inputs, isApplied: true });
      else rest.push(declared);
    }
    return [...exact.values(), ...rest];
  }

  private checkedOfType(type: string): Map<string, Declared> {
    return this.checked.getOrInsertComputed(type, () => new Map<string, Declared>());
  }
}
