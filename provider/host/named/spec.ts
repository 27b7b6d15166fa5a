// What a named resource supplies. The core does the rest: names, takeover, import, drift, history and namesakes.
import type { AnyLifecycle, BaseContext, CheckContext, Claim, Context, DiffContext, Saved } from "../engine/lifecycle";
import type { Properties } from "../../shared/values";
import type { Attempts } from "../fields/history";
import type { FieldTable } from "../fields/table";
import type { Task } from "../schedule/task";
import type { Change } from "./change";
import type { Api, Remote } from "./remote";

/** The types that a named resource works with. Extend it once, and pass that wherever a `Types` is asked for. */
export interface NamedTypes {
  inputs: { name?: string };
  /** The thing as its service describes it. */
  live: object;
  /** An `Api` for that, with the resource's own calls. */
  api: object;
  outputs: object;
  /** The resource's own memory, such as work that is still owed. Every key is optional. */
  notes: object;
  /** What `connection.open` returns. */
  session: unknown;
}

/** What the core keeps in state beside a resource's own notes. */
export interface CoreNotes<Inputs> {
  attempted?: Attempts<Inputs>;
  /** When the last write ended. Reads may lag it in the next run too. */
  wroteAt?: number;
  /** The sizes that an unfinished replacement has yet to take over from the old thing. */
  sizes?: Partial<Inputs>;
  /** Digests of the identities of the old things that await deletion until this replacement has succeeded. */
  replaces?: string[];
}

/** A named resource in state. Its outputs are empty if no read ever showed what its create made. */
export type SavedOf<Types extends NamedTypes> = Saved<
  Types["inputs"],
  Partial<Types["outputs"]>,
  Types["notes"] & CoreNotes<Types["inputs"]>
>;

/** The `Remote` of a resource, with the resource's own calls as its `api`. */
export type RemoteOf<Types extends NamedTypes> = Remote<Types["live"], Types["api"] & Api<Types["live"]>>;

/** What every call on a named resource is told, `check` and `diff` included. */
export type SessionContext<Types extends NamedTypes> = BaseContext & Task & { readonly session: Types["session"] };

/** Something that a create of this resource made. */
export interface OwnThing {
  name: string;
  /** The create never ended, so no state holds it. */
  isUnfinished: boolean;
}

/** How to tell what this resource made from what anyone else did. A name and a URN do not prove it. */
export interface Ownership<Types extends NamedTypes> {
  /** Whether a create of this resource made the thing and never ended. Nothing else is ever taken over. */
  isUnfinished(live: Types["live"], change: Change<Types>): boolean | Promise<boolean>;
  /** Whether a release of format 1 made the thing for this resource. It marked nothing as unfinished. */
  isFromFormat1?(live: Types["live"], change: Change<Types>): boolean;
  /** Records at the service that the create has ended, unless that is done. It should not wait. */
  finish?(change: Change<Types>): Promise<void>;
  /**
   * What this resource has made, under any name. Every create asks, so one answer should serve the whole run.
   * @param isWanted A hint: where each name costs a call, the others may be left out.
   * @param generatedNames The names that it may be given, in order, for a service that cannot be searched.
   */
  findOwn(
    api: Types["api"],
    context: SessionContext<Types>,
    isWanted: (name: string) => boolean,
    generatedNames: string[],
  ): Promise<OwnThing[]>;
}

/** What `diff` is told. */
export interface NamedDiffContext<Types extends NamedTypes> extends DiffContext<Types["inputs"]> {
  /** An input's change, or an option, replaces the resource. */
  readonly isReplaced: boolean;
  /** Reads the thing, and gives the change that an update would apply; unknown inputs count as unchanged. Never write. */
  observe(): Promise<Change<Types> | undefined>;
}

/** A resource that is one thing at a service, known there by its `name`. */
export interface NamedResource<Types extends NamedTypes> {
  /** What messages call the thing, such as `"fleet"`. */
  kind: string;
  fields: FieldTable<Types["inputs"], Types["live"]>;
  /** Names the thing when the program does not. `suffix` differs for each resource, stack and replacement. */
  generateName(logicalName: string, suffix: string, inputs: Partial<Types["inputs"]>): string;
  /** The calls about the thing of this name. */
  api(name: string, inputs: Types["inputs"], context: SessionContext<Types>): Types["api"] & Api<Types["live"]>;
  /** By default a thing counts as this resource's unfinished work if, and only if, its name was generated. */
  ownership?: Ownership<Types>;
  /** Whether a create was refused because the name is in use. Without this, the name is read before the create. */
  isNameTaken?(error: unknown): boolean;
  /** Whether this is the thing that the outputs describe, and not another that has taken its name. Default: it is. */
  isSame?(live: Types["live"], outputs: Partial<Types["outputs"]>): boolean;
  /** The outputs. Those named like inputs show in their place. */
  outputs(live: Types["live"], change: Change<Types>): Types["outputs"];

  /** Sends the create through `change.remote`, and tells `change.markApplied` which inputs it carried. `apply` follows. */
  create(change: Change<Types>): Promise<void>;
  /** Brings the thing to `change.inputs`, a `change.step` at a time, and waits until it is ready. */
  apply(change: Change<Types>): Promise<void>;
  /** Deletes the thing, which exists. `change.inputs` has the options of its replacement, if there is one. */
  delete(change: Change<Types>): Promise<void>;

  /** Runs in a refresh, an import and a `get`. It may amend `change.inputs`, which has the drift, and `change.notes`. */
  refresh?(change: Change<Types>): void | Promise<void>;
  /** Rules that span inputs, and warnings. */
  check?(inputs: Partial<Types["inputs"]>, context: CheckContext<Types["inputs"]>): void;
  /** Asks for a repair or a replacement that no changed input shows, or refuses a change by throwing. */
  diff?(
    saved: SavedOf<Types>,
    inputs: Partial<Types["inputs"]>,
    context: NamedDiffContext<Types>,
  ): { repair?: boolean; replace?: string[] } | Promise<{ repair?: boolean; replace?: string[] }>;
  /**
   * For a preview: what `apply` would do beyond changing inputs, each a phrase that follows "will". With this, the
   * core reads a thing that is to change, and tells its plan.
   */
  describe?(change: Change<Types>): string[];
  /** Runs each create, update and delete, for a service that takes one change at a time. */
  inTurn?<Result>(
    inputs: Types["inputs"],
    context: SessionContext<Types>,
    work: () => Promise<Result>,
  ): Promise<Result>;
  /** The id, where that is not the name. */
  idOf?(inputs: Types["inputs"]): string;
  /** The inputs that an id gives, where it is not just the name. */
  parseId?(id: string): Partial<Types["inputs"]>;
  /** The inputs that the id is made of. Default: `name`, or all of them if there is an `idOf`. */
  idFields?: readonly (keyof Types["inputs"] & string)[];
  /** Whether a claim on the same name is on the same place, if that is known. Default: its identity inputs say. */
  isHere?(claim: Claim, context: SessionContext<Types>): Promise<boolean | undefined>;
  connection?: AnyLifecycle["connection"];
  /** Turns state of an older format into today's. */
  migrate?(
    saved: Saved<Properties, Properties, unknown>,
    from: { format: number; incomplete: boolean },
  ): SavedOf<Types>;
}

/** The core handles named resources with their own types erased. */
export interface AnyTypes extends NamedTypes {
  inputs: Properties & { name?: string };
  outputs: Properties;
  notes: Properties;
}
export type AnyResource = NamedResource<AnyTypes>;
export type AnyContext = Context<SavedOf<AnyTypes>, unknown>;
