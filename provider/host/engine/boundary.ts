import type { dynamic } from "@pulumi/pulumi";
import { pointAlike } from "../../shared/pointer";
import { hasUnknown, pick, type Properties } from "../../shared/values";
import { pack } from "../../shared/protocol";
import { callAbout, find, findSwapped, isFromOtherProvider, previewSwap } from "./adoption";
import { SWAP_WOULD_DELETE, warnOfDifferences } from "./adoption";
import { Call } from "./call";
import { checkInputs } from "./check";
import { run } from "../run";
import { beginDelete } from "./deletion";
import { compare } from "./diff";
import { errorFor } from "./failure";
import { keepIgnored } from "./ignore-changes";
import type { AnyLifecycle, Fields, Lifecycle } from "./lifecycle";
import { inNamedQueue, joinsNamedQueues } from "../schedule/named-queue";
import { displayable } from "./log";
import { markSecrets, withSecretsOf } from "./secrets";
import { leaveStableOutputs } from "./stable-outputs";
import { setStackConfig } from "./stack-config";
import { decodeState, plainJson, splitInputs, type Stored } from "./state";
import type { Task } from "../schedule/task";

/** What Pulumi's dynamic host calls. Export it under the name that the class's `lifecycle` points to. */
export type HostedLifecycle = Required<dynamic.ResourceProvider<Properties, Properties>>;

/** Wraps a lifecycle in the host boundary: validation, unknowns, partial state, redaction and progress. */
export function defineLifecycle<Shape extends Fields, Outputs extends object, Notes = undefined, Session = undefined>(
  lifecycle: Lifecycle<Shape, Outputs, Notes, Session>,
): HostedLifecycle {
  return new Boundary(lifecycle as unknown as AnyLifecycle);
}

class Boundary implements HostedLifecycle {
  /** The URNs that a refresh has read, and that the engine has yet to diff or check. */
  private readonly justRead = new Set<string>();
  /** The URNs that an alias leads to from another provider's resource. */
  private readonly swapped = new Set<string>();

  constructor(private readonly lifecycle: AnyLifecycle) {}

  configure({ config }: dynamic.ConfigureRequest): Promise<void> {
    run.begin();
    return Promise.resolve(setStackConfig(config));
  }

  async check(olds: Properties, news: Properties): Promise<dynamic.CheckResult<Properties>> {
    const call = this.callFor(news);
    const { urn, importId } = call.declaration;
    return call.run(async () => {
      const previous = olds.__orderly ? splitInputs(olds) : undefined;
      if (previous) {
        this.justRead.delete(previous.declaration.urn);
        run.resources.noteFormerUrn(previous.declaration.urn, urn);
        run.resources.noteFormerInputs(urn, previous.inputs);
      }
      const swapped = isFromOtherProvider(olds) && this.lifecycle.adopt ? pick(olds, ["name", "region"]) : undefined;
      const { inputs, declaration, refusals } = await checkInputs(this.lifecycle, call, previous?.inputs ?? swapped);
      // The engine checks a replacement a second time, with no old inputs.
      if (this.swapped.has(urn) && importId === undefined) refusals.push(SWAP_WOULD_DELETE);
      if (swapped) this.swapped.add(urn);
      // Given a property, the engine would print its value, secret or not.
      const failures = refusals.map((reason) => ({ property: "", reason: displayable(reason) }));
      const checked = plainJson({ ...inputs, __orderly: pack(declaration) });
      return { inputs: markSecrets(checked, { ...declaration, secretOutputs: [] }), failures };
    });
  }

  async diff(id: string, olds: Properties, news: Properties): Promise<dynamic.DiffResult> {
    const stored = open(this.lifecycle, id, olds);
    const call = this.callFor(news, stored);
    return call.run(async () => {
      leaveStableOutputs(call.declaration, olds);
      if (!stored) {
        if (!this.lifecycle.adopt) return { changes: true, replaces: ["__provider"] };
        if (run.isPreview) await previewSwap(this.lifecycle, id, olds, call);
        return { changes: true };
      }
      const { connection } = this.lifecycle;
      // A refresh diffs only to show drift. What undoing it would take is no reason to warn, or to refuse to record it.
      const isRefresh = this.justRead.delete(stored.declaration.urn);
      if (!isRefresh) run.resources.noteDiffed(call.declaration.urn, stored);
      const difference = await compare(this.lifecycle, call, stored, !isRefresh).catch((error: unknown) => {
        if (!isRefresh) throw error;
      });
      if (!difference) return { changes: true };
      const { changed, replaces, needsWork, needsUpdate } = difference;
      const isRerouted = changed.some((field) => connection?.fields.includes(field));
      if (stored.place && !isRerouted) connection?.note?.(stored.saved.inputs, stored.place);
      // Refuse the wrong account now: a replacement's create would not know of the right one.
      if (connection && (needsWork || isRerouted)) {
        const route = pick(call.inputs, connection.fields);
        if (!hasUnknown(route)) await call.connect({ ...stored.saved.inputs, ...route });
      }
      // A moved entry must reach state too, or a later delete would look for the old one.
      const changes = needsUpdate || !pointAlike(olds.__provider, news.__provider);
      if (!changes && !isRefresh) run.resources.noteHolding(call.declaration.urn, stored, true);
      return { changes, replaces };
    });
  }

  async create(news: Properties): Promise<dynamic.CreateResult<Properties>> {
    const call = this.callFor(news);
    const { importId, urn } = call.declaration;
    run.resources.noteOutcome(urn, { hasHadStep: true });
    const make = async () => {
      if (importId !== undefined) {
        const saved = await find(this.lifecycle, importId, call);
        warnOfDifferences(this.lifecycle, call, saved);
        return saved;
      }
      const context = await call.context("create");
      return this.inTurn(context, () => this.lifecycle.create(call.inputs, context));
    };
    return call.runInSlot(async () => {
      const saved = await make();
      return { id: call.idFor(saved), outs: call.finish(saved) };
    }, news);
  }

  async read(id: string, properties: Properties = {}): Promise<dynamic.ReadResult<Properties>> {
    const stored = open(this.lifecycle, id, properties);
    if (!stored) return this.lookUp(id, properties);
    const call = new Call(this.lifecycle, stored.declaration, stored.saved.inputs, stored);
    return call.runInSlot(async () => {
      const saved = await this.lifecycle.read(stored.saved, await call.context("read"));
      if (!saved) return {};
      this.justRead.add(stored.declaration.urn);
      // With the drift in the engine's inputs too, the next preview shows it and `ignoreChanges` keeps it.
      const __orderly = pack(stored.declaration);
      const inputs = markSecrets(plainJson({ ...saved.inputs, __orderly }), stored.declaration);
      return { id, props: call.encode(saved, stored.incomplete), inputs };
    });
  }

  async update(id: string, olds: Properties, news: Properties): Promise<dynamic.UpdateResult<Properties>> {
    const stored = open(this.lifecycle, id, olds);
    const call = this.callFor(news, stored);
    run.resources.noteOutcome(call.declaration.urn, { hasHadStep: true });
    return call.runInSlot(async () => {
      if (!stored) {
        const found = await findSwapped(this.lifecycle, id, olds, call);
        warnOfDifferences(this.lifecycle, found.call, found.saved);
        await found.call.row.close();
        return { outs: found.call.finish(found.saved) };
      }
      const { changed, needsWork } = await compare(this.lifecycle, call, stored, false);
      if (!needsWork) return { outs: call.finish({ ...stored.saved, inputs: call.inputs }) };
      const context = await call.context("update", changed);
      const saved = await this.inTurn(context, () => this.lifecycle.update(stored.saved, call.inputs, context));
      return { outs: call.finish(saved) };
    }, news);
  }

  async delete(id: string, properties: Properties): Promise<void> {
    const stored = mustOpen(this.lifecycle, id, properties);
    const call = new Call(this.lifecycle, stored.declaration, stored.saved.inputs, stored);
    await call.runInSlot(async () => {
      const { urn, context: told } = beginDelete(stored.declaration.urn);
      const context = { ...(await call.context("delete")), ...told };
      await this.inTurn(context, () => this.lifecycle.delete(stored.saved, context));
      run.resources.noteDeleted(urn, stored);
    });
  }

  private callFor(news: Properties, stored?: Stored): Call {
    const { inputs, declaration } = splitInputs(news);
    if (stored && declaration.nameGenerated) inputs.name ??= stored.saved.inputs.name;
    if (!stored || !declaration.ignoreChanges?.length) return new Call(this.lifecycle, declaration, inputs, stored);
    // What is kept may be a secret that the program no longer gives.
    const kept = keepIgnored(inputs, stored.saved.inputs, declaration.ignoreChanges);
    return new Call(this.lifecycle, withSecretsOf(stored.declaration, declaration), kept, stored);
  }

  private inTurn<Result>(task: Task, change: () => Promise<Result>): Promise<Result> {
    return joinsNamedQueues(this.lifecycle.fields.operationPreferences) ? inNamedQueue(task, change) : change();
  }

  /** A static `get`. The engine calls no `check` for it. */
  private async lookUp(id: string, properties: Properties): Promise<dynamic.ReadResult<Properties>> {
    const given = this.callFor(properties);
    const call = await given.run(() => callAbout(this.lifecycle, id, given));
    return call.runInSlot(async () => ({ id, props: call.encode(await find(this.lifecycle, id, call, true)) }));
  }
}

function open(lifecycle: AnyLifecycle, id: string, properties: Properties): Stored | undefined {
  try {
    return decodeState(lifecycle, id, properties);
  } catch (error) {
    // A newer format may keep its declaration elsewhere.
    throw properties.__orderly ? errorFor(splitInputs(properties).declaration, error) : error;
  }
}

function mustOpen(lifecycle: AnyLifecycle, id: string, properties: Properties): Stored {
  const stored = open(lifecycle, id, properties);
  if (!stored) throw new Error(`The state of "${id}" has lost its __state property. Restore it from a state backup.`);
  return stored;
}
