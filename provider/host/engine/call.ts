import { omit } from "es-toolkit/object/omit";
import { isDeepStrictEqual } from "node:util";
import { hasUnknown, leavesOf, pick, type Properties } from "../../shared/values";
import { isHidden, type Declaration, type Verb } from "../../shared/protocol";
import { sortedSet } from "../collections";
import { run } from "../run";
import { parseDuration } from "../schedule/duration";
import { errorFor } from "./failure";
import { digest, nameInUrn, ownersOf } from "./identity";
import { isIgnored, keepIgnored } from "./ignore-changes";
import type { AnyLifecycle, AnySaved, BaseContext, Context, Place } from "./lifecycle";
import { anyPreferences, resolvePreferences } from "../schedule/preferences";
import { Row } from "./log";
import { learnSecrets, MASK, redact, redactId, secretsIn, withSecretsOf } from "./secrets";
import { inSlot } from "../schedule/slots";
import { encodeState, stateOnlyFields, type Stored } from "./state";
import { newClock, type Task } from "../schedule/task";

/** One call from the engine about one resource: its contexts, its row, and what to keep if it fails. */
export class Call {
  readonly row: Row;
  place?: Place;
  private partial?: AnySaved;
  private ownersByUrn?: ReturnType<typeof ownersOf>;
  private readonly secretsInState: string[];

  constructor(
    private readonly lifecycle: AnyLifecycle,
    readonly declaration: Declaration,
    readonly inputs: Properties,
    readonly stored?: Stored,
  ) {
    this.row = new Row(declaration.urn);
    this.place = stored?.place;
    learnSecrets(inputs, declaration.secrets);
    this.secretsInState = stored
      ? [...secretsIn(stored.saved.inputs, stored.declaration.secrets), ...(stored.formerSecrets ?? [])]
      : [];
    learnSecrets(this.secretsInState);
  }

  /** Unfinished work keeps its owner through a rename: nothing else identifies what an unanswered create made. */
  private owners() {
    const { owner, creator, stackOwner } = (this.ownersByUrn ??= ownersOf(this.declaration));
    return { owner: this.stored?.owner ?? owner, creator: this.stored?.creator ?? creator, stackOwner };
  }

  task(): BaseContext & Task {
    const { urn, inheritedPreferences, nameGenerated = false } = this.declaration;
    const layers = [this.inputs.operationPreferences, ...inheritedPreferences];
    const former = this.stored ?? run.resources.former(urn)?.stored;
    return {
      name: nameInUrn(urn),
      urn,
      ...this.owners(),
      nameGenerated,
      // A layer that does not parse is unknown, or is being refused by `check`.
      preferences: resolvePreferences(
        layers.map((layer) => (!layer || hasUnknown(layer) ? undefined : anyPreferences.safeParse(layer).data)),
      ),
      resuming: this.stored?.incomplete ?? false,
      hasGoodState:
        !!this.stored && (!this.stored.incomplete || this.stored.lastGood === this.digestOf(this.stored.saved.inputs)),
      isRevert: this.stored?.lastGood !== undefined && this.stored.lastGood === this.digestOf(this.inputs),
      isPreview: run.isPreview,
      warn: (message) => this.row.warn(message),
      inform: (message) => this.row.inform(message),
      ignores: (field) => isIgnored(field, this.declaration.ignoreChanges),
      keepIgnored: (live) =>
        keepIgnored(this.inputs, live as Properties, this.declaration.ignoreChanges) as typeof live,
      wasIgnored: (field) => isIgnored(field, former?.declaration.ignoreChanges),
      claims: (type) => run.resources.claimsOfOthers(type, urn),
      clock: newClock(),
      signal: run.signal,
      progress: (status) => this.row.progress(status),
    };
  }

  async connect(inputs = this.inputs): Promise<unknown> {
    const { connection } = this.lifecycle;
    const before = this.stored?.saved.inputs;
    const hasWorked = before && connection?.fields.every((field) => isDeepStrictEqual(before[field], inputs[field]));
    const opened = await connection?.open(inputs, this.place, hasWorked ? undefined : this.task());
    this.place = opened?.place;
    return opened?.session;
  }

  /** For a check or a diff, which hold up the whole stack, and so do not wait for a role that may be too new. */
  async connectToRead(inputs: Properties): Promise<unknown> {
    const { connection } = this.lifecycle;
    if (!connection || hasUnknown(pick(inputs, connection.fields))) return undefined;
    return (await connection.open(inputs, this.place)).session;
  }

  async context(verb: Verb | "read", changed: string[] = []): Promise<Context<AnySaved, unknown>> {
    const { urn, timeouts } = this.declaration;
    const timeout = verb === "read" ? undefined : timeouts[verb];
    const session = await this.connect();
    const old = verb === "create" ? run.resources.former(urn)?.stored : undefined;
    return {
      ...this.task(),
      replaced: false,
      replacing: old?.saved,
      replacingIncomplete: old?.incomplete,
      isHeldBy: ({ holds, failed }) =>
        !failed &&
        holds !== undefined &&
        holds.id === this.stored?.saved.id &&
        isDeepStrictEqual(holds.place, this.place),
      session,
      timeoutMs: timeout ? parseDuration(timeout) : undefined,
      changed,
      checkpoint: (saved) => (this.partial = saved),
      redact,
    };
  }

  /** The outputs of a create or update. From here on, the resource is known to hold what they describe. */
  finish(saved: AnySaved, incomplete?: boolean): Properties {
    const { declaration, place } = this;
    run.resources.noteHolding(declaration.urn, { saved, declaration, place, incomplete }, true);
    return this.encode(saved, incomplete);
  }

  /** The inputs that a revert would go back to. A repair changes none, so running it again is no revert. */
  private lastGood(): string | undefined {
    const { stored } = this;
    if (!stored || stored.incomplete) return stored?.lastGood;
    const before = this.digestOf(stored.saved.inputs);
    return before === this.digestOf(this.inputs) ? undefined : before;
  }

  encode(saved: AnySaved, incomplete?: boolean): Properties {
    const declaration = withSecretsOf(incomplete ? this.stored?.declaration : undefined, this.declaration);
    const { owner, creator } = incomplete ? this.owners() : {};
    const lastGood = incomplete ? this.lastGood() : undefined;
    const id = this.idFor(saved);
    const maskedId = id === saved.id ? undefined : id;
    const formerSecrets = this.formerSecrets(saved, incomplete);
    return encodeState({
      saved,
      declaration,
      place: this.place,
      incomplete,
      lastGood,
      owner,
      creator,
      formerSecrets,
      maskedId,
    });
  }

  private digestOf(inputs: Properties): string {
    return digest(omit(inputs, stateOnlyFields(this.lifecycle)), 12);
  }

  /** A service repeats its reason for a failure to later runs, whose inputs no longer say what is secret in it. */
  private formerSecrets({ inputs, outputs }: AnySaved, incomplete?: boolean): string[] | undefined {
    if (this.secretsInState.length === 0 || !(incomplete || JSON.stringify(outputs).includes(MASK))) return undefined;
    const inUse = new Set(leavesOf(inputs).map(String));
    const former = this.secretsInState.filter((secret) => !inUse.has(secret));
    return former.length > 0 ? sortedSet(former) : undefined;
  }

  /** The id for the engine, which never encrypts one. */
  idFor({ id, inputs }: AnySaved): string {
    if (this.stored?.maskedId) return this.stored.maskedId;
    const { idFields, connection } = this.lifecycle;
    const makesId = (field: string) =>
      idFields?.includes(field) ?? !(isHidden(field) || connection?.fields.includes(field));
    const paths = this.declaration.secrets.filter(([field]) => makesId(String(field)));
    return redactId(id, { ...inputs, ...this.inputs }, paths, idFields !== undefined);
  }

  /**
   * Runs the call, and turns a failure into what the host expects.
   * @param news The engine's inputs to a create or update, whose checkpoint is to be kept.
   */
  async run<Result>(body: () => Promise<Result>, news?: Properties): Promise<Result> {
    try {
      return await body();
    } catch (cause) {
      const error = errorFor(this.declaration, cause);
      if (news) run.resources.noteOutcome(this.declaration.urn, { failed: true });
      if (!news || !this.partial) throw error;
      throw Object.assign(error, {
        id: this.idFor(this.stored?.saved ?? this.partial),
        properties: { ...this.finish(this.partial, true), __provider: news.__provider },
        reasons: [error.message],
      });
    } finally {
      await this.row.close();
    }
  }

  /** `run`, for a call that counts against `--parallel`. */
  runInSlot<Result>(body: () => Promise<Result>, news?: Properties): Promise<Result> {
    return inSlot(() => this.run(body, news));
  }
}
