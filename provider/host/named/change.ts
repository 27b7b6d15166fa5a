// One call on one named thing: what it should become, what has been sent, and what state should then hold.
import { omit } from "es-toolkit/object/omit";
import { isDeepStrictEqual } from "node:util";
import { pick, type Properties } from "../../shared/values";
import { dueFields, mayBeUnsent, withApplied, withAttempt, type AnyHistory } from "../fields/history";
import { plan, type Changes, type PlanOptions } from "../fields/plan";
import { fieldNames, optionNames, type AnyTable } from "../fields/table";
import type { NamedResource, NamedTypes, RemoteOf, SavedOf, SessionContext } from "./spec";

type FieldOf<Types extends NamedTypes> = keyof Types["inputs"] & string;

/** Which call of the engine a change serves. A `preview` only plans. */
export type Purpose = "create" | "update" | "delete" | "refresh" | "import" | "get" | "preview";

/** What a resource's `create`, `apply`, `delete` and `refresh` work on. The core saves it, whether they succeed or fail. */
export class Change<Types extends NamedTypes> {
  /**
   * What the thing should become: the program's inputs, but with the live value of what `ignoreChanges` names and
   * of sizes that are to be kept. State records the program's own.
   */
  inputs: Types["inputs"];
  /** The inputs as state had them. In a create, the program's. */
  before: Types["inputs"];
  /** The resource's own memory. Whatever it holds when the call ends is saved. */
  notes: Types["notes"];
  /** @internal */
  history: AnyHistory;
  /** @internal The sizes that a replacement takes over from the old thing. */
  sizes: Properties;
  /** @internal See `CoreNotes`. */
  replaces?: string[];
  private readonly table: AnyTable;

  /** @internal */
  constructor(
    private readonly resource: NamedResource<Types>,
    readonly purpose: Purpose,
    readonly context: SessionContext<Types> & { redact(text: string): string },
    readonly remote: RemoteOf<Types>,
    /** The inputs as the program gives them. */
    public declared: Types["inputs"],
    /** What state held. Absent in a first create, an import and a `get`. */
    readonly saved?: SavedOf<Types>,
  ) {
    const { attempted = {}, wroteAt, sizes = {}, replaces, ...notes } = saved?.notes ?? {};
    this.table = resource.fields as AnyTable;
    this.inputs = declared;
    this.before = saved?.inputs ?? declared;
    this.notes = structuredClone(notes);
    this.history = { applied: this.before, attempted };
    this.sizes = sizes;
    this.replaces = replaces;
  }

  /** The last that was seen of the thing. Right after a create there may be nothing: see `remote.latest`. */
  get live(): Types["live"] {
    if (!this.remote.latest) throw new Error(`The ${this.resource.kind} has not been read yet.`);
    return this.remote.latest;
  }

  /** The inputs that are still to be checked against the thing: the program changed them, or a write left them in doubt. */
  get due(): FieldOf<Types>[] {
    return dueFields(this.table, this.history, this.inputs) as FieldOf<Types>[];
  }

  /** Whether a write of this input may have arrived, with no word that it did. */
  isInDoubt(field: FieldOf<Types>): boolean {
    return this.history.attempted[field] !== undefined;
  }

  /** Whether a create may not have sent this input yet. */
  mayBeUnsent(field: FieldOf<Types>): boolean {
    return mayBeUnsent(this.history, field);
  }

  /** What is still to be sent, going by the last read. */
  plan(options?: PlanOptions<FieldOf<Types>>): Changes<Types["inputs"]> {
    return plan(this.table, this.history, this.inputs, this.live, options);
  }

  /**
   * Calls `write` if any of these inputs needs sending, and keeps the history: they are applied if it returns, and in
   * doubt if it fails after a write that was not refused. Later waits skip the reads that do not show them yet.
   * @param options `force` lists inputs to bring to their declared values although the program has not changed them.
   * @returns The inputs that were sent.
   */
  async step(
    fields: readonly FieldOf<Types>[],
    write: (changes: Changes<Types["inputs"]>) => Promise<unknown>,
    { force = [] }: Pick<PlanOptions<FieldOf<Types>>, "force"> = {},
  ): Promise<FieldOf<Types>[]> {
    const { remote, table, history, inputs, due } = this;
    const only = fields.filter((field) => due.includes(field) || force.includes(field));
    if (only.length > 0 && !remote.latest) await remote.until(() => ({ done: undefined }));
    const changes = only.length > 0 ? this.plan({ only, force }) : undefined;
    if (changes?.fields.length) {
      const { effects } = remote;
      await write(changes).catch((error: unknown) => {
        if (remote.effects > effects) this.markAttempted(changes.fields);
        throw error;
      });
      const polled = fieldNames(table, (field, name) => field.read && !field.inDetails && only.includes(name as never));
      remote.expect((live) => !live || plan(table, history, inputs, live, { only: polled, force }).fields.length === 0);
    }
    this.markApplied(fields);
    return changes?.fields ?? [];
  }

  /** Records that the thing has these inputs. Default: all of them. */
  markApplied(fields: readonly FieldOf<Types>[] = Object.keys(this.table) as FieldOf<Types>[]): void {
    this.history = withApplied(this.table, this.history, this.inputs, fields);
  }

  /** Records that the thing may have these inputs, or get them without another write. */
  markAttempted(fields: readonly FieldOf<Types>[]): void {
    this.history = withAttempt(this.table, this.history, this.inputs, fields);
  }

  /** Aims the change at the inputs that it started from, to roll it back. Options keep their new values. */
  turnBack(): void {
    const former = {
      ...omit(this.before as Properties, optionNames(this.table)),
      ...pick(this.declared as Properties, optionNames(this.table)),
    };
    this.before = this.history.applied;
    this.inputs = this.declared = former;
  }

  /** @internal What state should hold now. Options take their new values at once, since a delete goes by state. */
  record(): SavedOf<Types> {
    const { resource, remote, history } = this;
    const [declared, wanted] = [this.declared as Properties, this.inputs as Properties];
    const reached = Object.keys(this.table).filter((name) => isDeepStrictEqual(history.applied[name], wanted[name]));
    const inputs = { ...history.applied, ...pick(declared, [...reached, ...optionNames(this.table)]) };
    const owedSizes = Object.entries(this.sizes).filter(([name]) => history.attempted[name]);
    const notes = {
      ...this.notes,
      attempted: Object.keys(history.attempted).length > 0 ? history.attempted : undefined,
      sizes: owedSizes.length > 0 ? Object.fromEntries(owedSizes) : undefined,
      replaces: this.replaces,
      wroteAt: remote.api.lagMs ? remote.wroteAt : undefined,
    };
    const outputs = remote.latest ? resource.outputs(remote.latest, this) : {};
    return { id: resource.idOf?.(inputs) ?? remote.name, inputs, outputs, notes };
  }
}
