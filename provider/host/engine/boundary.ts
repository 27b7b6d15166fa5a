import type { dynamic } from "@pulumi/pulumi";
import { pointAlike } from "../../shared/pointer";
import { hasUnknown, pick, type Properties } from "../../shared/values";
import { pack } from "../../shared/protocol";
import { Call } from "./call";
import { checkInputs } from "./check";
import { run } from "../run";
import { changedFields, compare } from "./diff";
import { errorFor } from "./failure";
import { keepIgnored } from "./ignore-changes";
import type { AnyLifecycle, AnySaved, Fields, Lifecycle } from "./lifecycle";
import { inNamedQueue, joinsNamedQueues } from "../schedule/named-queue";
import { displayable } from "./log";
import { markSecrets, withSecretsOf } from "./secrets";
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

  constructor(private readonly lifecycle: AnyLifecycle) {}

  configure({ config }: dynamic.ConfigureRequest): Promise<void> {
    run.begin();
    return Promise.resolve(setStackConfig(config));
  }

  async check(olds: Properties, news: Properties): Promise<dynamic.CheckResult<Properties>> {
    const call = this.callFor(news);
    return call.run(async () => {
      const previous = olds.__orderly ? splitInputs(olds) : undefined;
      if (previous) {
        this.justRead.delete(previous.declaration.urn);
        run.resources.noteFormerUrn(previous.declaration.urn, call.declaration.urn);
      }
      const { inputs, declaration, refusals } = await checkInputs(this.lifecycle, call, previous?.inputs);
      // Given a property, the engine would print its value, secret or not.
      const failures = refusals.map((reason) => ({ property: "", reason: displayable(reason) }));
      const checked = plainJson({ ...inputs, __orderly: pack(declaration) });
      return { inputs: markSecrets(checked, { ...declaration, secretOutputs: [] }), failures };
    });
  }

  async diff(id: string, olds: Properties, news: Properties): Promise<dynamic.DiffResult> {
    const stored = open(this.lifecycle, id, olds);
    // An alias leads here from another provider's resource.
    if (!stored) return { changes: true, replaces: ["__provider"] };
    const call = this.callFor(news, stored);
    return call.run(async () => {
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
      return { changes: needsUpdate || !pointAlike(olds.__provider, news.__provider), replaces };
    });
  }

  async create(news: Properties): Promise<dynamic.CreateResult<Properties>> {
    const call = this.callFor(news);
    const { importId, urn } = call.declaration;
    run.resources.noteCreating(urn);
    const make = async () => {
      if (importId !== undefined) return this.adopt(importId, call);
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
    const stored = mustOpen(this.lifecycle, id, olds);
    const call = this.callFor(news, stored);
    return call.runInSlot(async () => {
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
      const context = await call.context("delete");
      await this.inTurn(context, () => this.lifecycle.delete(stored.saved, context));
      run.resources.noteDeleted(run.resources.currentUrn(stored.declaration.urn), stored);
    });
  }

  private callFor(news: Properties, stored?: Stored): Call {
    const { inputs, declaration } = splitInputs(news);
    if (!stored || !declaration.ignoreChanges?.length) return new Call(this.lifecycle, declaration, inputs, stored);
    // What is kept may be a secret that the program no longer gives.
    const kept = keepIgnored(inputs, stored.saved.inputs, declaration.ignoreChanges);
    return new Call(this.lifecycle, withSecretsOf(stored.declaration, declaration), kept, stored);
  }

  private inTurn<Result>(task: Task, change: () => Promise<Result>): Promise<Result> {
    return joinsNamedQueues(this.lifecycle) ? inNamedQueue(task, change) : change();
  }

  private async find(id: string, call: Call, lookup: boolean): Promise<AnySaved> {
    const saved = await this.lifecycle.adopt?.(id, call.inputs, { ...(await call.context("read")), lookup });
    if (saved) return saved;
    const place = Object.entries(call.place ?? {}).map(([part, value]) => ` ${part} ${value}`);
    throw new Error(
      `Cannot find "${id}"${place.length ? " in" : ""}${place.join(",")}. Check the id and the connection.`,
    );
  }

  private async adopt(id: string, call: Call): Promise<AnySaved> {
    const saved = await this.find(id, call, false);
    const wanted = keepIgnored(call.inputs, saved.inputs, call.declaration.ignoreChanges);
    const differing = changedFields(this.lifecycle, saved.inputs, wanted).map((field) => field.replace(/^__/, ""));
    if (differing.length > 0) {
      call.row.warn(
        `Adopted as it is. It differs from the program in ${differing.join(", ")}; the next preview shows the change.`,
      );
    }
    return saved;
  }

  /** A static `get`. The engine calls no `check` for it. */
  private async lookUp(id: string, properties: Properties): Promise<dynamic.ReadResult<Properties>> {
    const given = this.callFor(properties);
    const { inputs, declaration } = await given.run(async () => {
      const checked = await checkInputs(this.lifecycle, given, undefined, id);
      if (checked.refusals.length === 0) return checked;
      throw new Error(checked.refusals.join("; "));
    });
    const call = new Call(this.lifecycle, declaration, inputs);
    return call.runInSlot(async () => ({ id, props: call.encode(await this.find(id, call, true)) }));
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
