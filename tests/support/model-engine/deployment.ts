import type { StoredResource } from "../project";
import { isDeclared, nameOf } from "../result";
import { HalfDone, type Host } from "./host";
import { never } from "./model-process";
import { asSecret, ignoringChanges, type Properties, reveal, UNKNOWN } from "./properties";
import { Slots } from "./slots";
import { deletionRounds, needs, type Snapshot } from "./snapshot";

export type Operation = "up" | "preview" | "refresh" | "destroy";

export interface RunOptions {
  parallel?: number;
  continueOnError?: boolean;
  /** Names or URNs. */
  target?: string[];
  exclude?: string[];
  replace?: string[];
  /** For a destroy. */
  runProgram?: boolean;
  excludeProtected?: boolean;
  /** The fake time that the engine spends on each resource before it checks it. Default 0. */
  stepMs?: number;
  /** The fake time after which the run is taken never to end. Default 48 hours. */
  limitMs?: number;
}

export interface Goal extends StoredResource {
  aliases: string[];
  ignoreChanges: string[];
  replaceOnChanges: string[];
  deleteBeforeReplace?: boolean;
}

export interface Outcome {
  result: "done" | "failed" | "skipped";
  id?: string;
  outputs?: Properties;
}

/** Steps that run in one slot, and the resource that they leave. */
type Chain = () => Promise<StoredResource | undefined>;

const isIn = (list: string[] | undefined, urn: string) => Boolean(list?.some((it) => it === urn || it === nameOf(urn)));

/** One run of the engine: decides each resource's steps, runs them in its slots, and records them in state. */
export class Deployment {
  /** In the shape of the CLI's event log. */
  readonly events: object[] = [];
  readonly formerUrns = new Map<string, string>();
  failed = false;
  /** Resolves once no further step will start. */
  readonly stopped = new Promise<void>((resolve) => (this.onStop = resolve));
  declare private onStop: () => void;
  private stopping = false;
  /** The engine checks and diffs one resource at a time, and waits there for a free slot. */
  private readonly planner = new Slots(1);
  private readonly slots: Slots;
  private readonly preview: boolean;
  private readonly running = new Set<Promise<unknown>>();
  private readonly seen = new Set<string>();
  private readonly broken = new Set<string>();
  private readonly neverMade = new Set<string>();
  private readonly deletedFirst = new Set<string>();

  constructor(
    private readonly state: Snapshot,
    private readonly host: Host,
    private readonly operation: Operation,
    private readonly options: RunOptions,
    private readonly config: Record<string, string>,
  ) {
    this.preview = operation === "preview";
    this.slots = new Slots(options.parallel ?? 8);
  }

  log(urn: string | undefined, severity: string, message: string, ephemeral = false): void {
    if (severity === "error") this.failed = true;
    this.events.push({ diagnosticEvent: { urn: urn || undefined, severity, message, ephemeral } });
  }

  abort(urn: string | undefined, message: string): void {
    this.log(urn, "error", message);
    this.stop();
  }

  stop(): void {
    this.stopping = true;
    this.onStop();
  }

  async drain(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  register(goal: Goal): Promise<Outcome> {
    return this.schedule(goal, () => this.plan(goal));
  }

  /** A static `get`. */
  lookUp(wanted: StoredResource): Promise<Outcome> {
    return this.schedule(
      wanted,
      async () => () =>
        this.step("read", undefined, wanted, async () => {
          if (wanted.id === UNKNOWN) return wanted;
          const found = await this.host.read({ ...wanted, outputs: wanted.inputs });
          if (!found) throw new Error(`resource '${wanted.id}' does not exist`);
          return this.save({ ...wanted, custom: true, external: true, outputs: found.outputs });
        }),
    );
  }

  setOutputs(urn: string, outputs: Properties): void {
    Object.assign(this.state.get(urn) ?? {}, { outputs });
  }

  async refresh(): Promise<void> {
    const readable = this.state.all().filter((each) => each.custom && !each.pendingReplacement && this.targets(each));
    await this.inSlots(readable, async (old) => {
      let op = "same";
      const read = async () => {
        const found = await this.host.read(old);
        const live = found && { ...old, ...found, initErrors: undefined };
        if (!live) op = "delete";
        else if (!old.external && (await this.host.diff(live, old.inputs)).changes) op = "update";
        if (!live || old.delete) this.state.remove(old);
        return live && this.save(live);
      };
      return this.step("refresh", old, old, read, () => op);
    });
  }

  /** Deletes what was replaced, and what the program did not declare. */
  async deleteTheRest(): Promise<void> {
    const isUnwanted = (each: StoredResource) =>
      this.operation === "destroy" || each.delete || !this.seen.has(each.urn);
    const spared = this.spared();
    const condemned = this.state
      .all()
      .filter((each) => isUnwanted(each) && this.targets(each) && !spared.has(each.urn));
    const guarded = condemned.find((each) => each.protect && !each.delete);
    if (guarded && !this.stopping) return this.abort(guarded.urn, "cannot be deleted because it is protected");
    const going = new Set(condemned.map(({ urn }) => urn));
    const neededByBroken = (resource: StoredResource) => {
      const dependents = this.state.all().filter((each) => needs(each).includes(resource.urn));
      return dependents.some((each) => this.broken.has(each.urn) || neededByBroken(each));
    };
    for (const round of deletionRounds(condemned)) {
      await this.inSlots(
        round.filter((each) => this.broken.size === 0 || !neededByBroken(each)),
        (old) =>
          this.step(old.delete ? "delete-replaced" : "delete", old, undefined, async () => {
            if (!going.has(old.deletedWith)) await this.remove(old);
            return void this.state.remove(old);
          }),
      );
    }
  }

  /** A destroy leaves what it is told to exclude, and all that this needs. */
  private spared(): Set<string> {
    if (this.operation !== "destroy") return new Set();
    const { exclude, excludeProtected } = this.options;
    const excluded = this.state.all().filter((each) => isIn(exclude, each.urn) || (excludeProtected && each.protect));
    const spared = new Set(excluded.map(({ urn }) => urn));
    for (const urn of spared) for (const needed of needs(this.state.get(urn) ?? { urn, type: "" })) spared.add(needed);
    return spared;
  }

  /** Names with no random part would clash, so `pulumi:autonaming` overrules the resource's own option. */
  private autonamingDeletesFirst({ type }: StoredResource): boolean {
    const all = JSON.parse(this.config["pulumi:autonaming"] ?? "{}");
    return ["verbatim", "disabled"].includes((all.providers?.[type.split(":")[0]] ?? all).mode);
  }

  private targets({ urn, type }: StoredResource): boolean {
    const { target, exclude, replace } = this.options;
    if (isIn(exclude, urn)) return false;
    return !target || isIn(target, urn) || isIn(replace, urn) || (!isDeclared({ urn, type }) && this.seen.has(urn));
  }

  private async schedule(resource: StoredResource, plan: () => Promise<Chain>): Promise<Outcome> {
    const { urn } = resource;
    await this.planner.take();
    if (this.options.stepMs) await new Promise((resolve) => setTimeout(resolve, this.options.stepMs));
    if (this.seen.has(urn)) this.abort(urn, `Duplicate resource URN '${urn}'`);
    if (this.stopping) return never();
    this.seen.add(urn);
    if (needs(resource).some((needed) => this.broken.has(needed))) {
      this.broken.add(urn);
      this.planner.give();
      return { result: "skipped" };
    }
    // An error from check or diff ends the run, even with --continue-on-error.
    const chain = await plan().catch((error) => (this.abort(urn, error.message), never()));
    await this.slots.take();
    this.planner.give();
    const outcome = await this.inTakenSlot(urn, chain);
    return this.stopping ? never() : outcome;
  }

  private inSlots(resources: StoredResource[], work: (resource: StoredResource) => ReturnType<Chain>) {
    const each = (resource) => this.slots.take().then(() => this.inTakenSlot(resource.urn, () => work(resource)));
    return Promise.all(resources.map(each));
  }

  private inTakenSlot(urn: string, chain: Chain): Promise<Outcome> {
    const attempt = async (): Promise<Outcome> => {
      if (this.stopping) return { result: "skipped" };
      try {
        const { id, outputs } = (await chain()) ?? {};
        return { result: "done", id, outputs };
      } catch {
        this.broken.add(urn);
        if (!this.options.continueOnError) this.stop();
        return { result: "failed" };
      }
    };
    const outcome = attempt().finally(() => {
      this.running.delete(outcome);
      this.slots.give();
    });
    this.running.add(outcome);
    return outcome;
  }

  private async plan(goal: Goal): Promise<Chain> {
    const { aliases, ignoreChanges, replaceOnChanges, deleteBeforeReplace, ...declared } = goal;
    const { urn } = goal;
    const former = this.state.get(urn) ? undefined : aliases.find((it) => this.state.get(it) && !this.seen.has(it));
    if (former) {
      this.formerUrns.set(urn, former);
      this.state.rename(former, urn);
    }
    const found = this.state.get(urn);
    const old = found?.external ? undefined : found;
    const same = (resource: StoredResource) => () => this.step("same", old, resource, async () => this.save(resource));

    if (this.operation === "destroy" || !this.targets(goal)) {
      if (!old) this.neverMade.add(urn);
      return old ? same(old) : async () => undefined;
    }
    const missing = needs(goal).find((needed) => this.neverMade.has(needed));
    if (missing) throw new Error(`Resource '${urn}' depends on '${missing}', which was left out of this run`);
    if (!goal.custom) {
      const component = { ...declared, outputs: old?.outputs };
      return old ? same(component) : () => this.step("create", old, component, async () => this.save(component));
    }
    const afresh = async () => ({ ...declared, inputs: await this.host.check({}, goal.inputs) });
    if (!old || this.deletedFirst.has(urn)) {
      const wanted = await afresh();
      return () => this.create(wanted, old);
    }
    if (isIn(this.options.replace, urn)) return this.planReplacement(await afresh(), old, deleteBeforeReplace);

    const inputs = await this.host.check(old.inputs, ignoringChanges(goal.inputs, old.inputs, ignoreChanges));
    const wanted = { ...declared, id: old.id, inputs };
    const { changes, replace, first } = await this.host.diff(old, inputs);
    // The engine would apply replaceOnChanges to the changed keys, but the dynamic host reports none.
    if (replace || old.pendingReplacement) {
      return this.planReplacement(await afresh(), old, deleteBeforeReplace ?? first);
    }
    return changes || old.initErrors ? () => this.update(wanted, old) : same({ ...wanted, outputs: old.outputs });
  }

  private async planReplacement(wanted: StoredResource, old: StoredResource, deleteFirst = false): Promise<Chain> {
    if (old.protect && wanted.protect) throw new Error("unable to replace resource, as it is protected");
    const toDelete = deleteFirst || this.autonamingDeletesFirst(wanted) ? await this.withReplacedDependents(old) : [];
    for (const { urn } of toDelete) this.deletedFirst.add(urn);
    return async () => {
      // These go one at a time, in the slot of the resource that is being replaced.
      for (const each of deletionRounds(toDelete).flat()) {
        await this.step("delete-replaced", each, undefined, async () => {
          await this.remove(each);
          return Object.assign(each, { pendingReplacement: true });
        });
      }
      return this.create(wanted, old);
    };
  }

  /** A dependent goes too if it would be replaced were every input that it takes from those unknown. */
  private async withReplacedDependents(root: StoredResource): Promise<StoredResource[]> {
    const toDelete = new Map([[root.urn, root]]);
    for (const urn of toDelete.keys()) {
      for (const each of this.state.all()) {
        if (!each.custom || each.delete || toDelete.has(each.urn) || !needs(each).includes(urn)) continue;
        const taken = Object.entries<string[]>(each.propertyDependencies ?? {})
          .filter(([key, urns]) => key in each.inputs && urns.some((it) => toDelete.has(it)))
          .map(([key]) => [key, UNKNOWN]);
        if (taken.length === 0 || this.deletedFirst.has(each.urn)) continue;
        const { replace } = await this.host.diff(each, { ...each.inputs, ...Object.fromEntries(taken) });
        if (replace) toDelete.set(each.urn, each);
      }
    }
    return [...toDelete.values()];
  }

  private create(wanted: StoredResource, old?: StoredResource) {
    const keep = (made: object) => {
      if (old && !old.pendingReplacement) this.state.put({ ...old, delete: true });
      return this.save({ ...wanted, ...made });
    };
    return this.step(old ? "create-replacement" : "create", old, wanted, async () => {
      if (this.preview) return keep({ outputs: wanted.inputs });
      const made = await this.host.create(wanted.inputs).catch((error) => {
        if (error instanceof HalfDone) keep({ id: error.id, outputs: error.outputs, initErrors: error.reasons });
        throw error;
      });
      return keep(made);
    });
  }

  private update(wanted: StoredResource, old: StoredResource) {
    return this.step("update", old, wanted, async () => {
      if (this.preview) return this.save({ ...wanted, outputs: wanted.inputs });
      const outputs = await this.host.update(old, wanted.inputs).catch((error) => {
        if (error instanceof HalfDone) {
          this.save({ ...wanted, inputs: old.inputs, outputs: error.outputs, initErrors: error.reasons });
        }
        throw error;
      });
      return this.save({ ...wanted, outputs });
    });
  }

  private async remove(old: StoredResource): Promise<void> {
    const untouched = this.preview || !old.custom || old.external || old.retainOnDelete || old.pendingReplacement;
    if (!untouched) await this.host.delete(old);
  }

  private save(resource: StoredResource): StoredResource {
    const outputs = { ...resource.outputs };
    for (const key of resource.additionalSecretOutputs ?? []) if (key in outputs) outputs[key] = asSecret(outputs[key]);
    const saved = { ...resource, outputs };
    this.state.put(saved);
    return saved;
  }

  /** @param finalOp A refresh is reported as what it found. */
  private async step(
    op: string,
    old: StoredResource | undefined,
    wanted: StoredResource | undefined,
    apply: Chain,
    finalOp = () => op,
  ) {
    const { urn, type } = (wanted ?? old)!;
    const masked = (resource?: StoredResource) => reveal(resource, () => "[secret]");
    const metadata = { urn, type, op, old: masked(old), new: masked(wanted) };
    this.events.push({ resourcePreEvent: { metadata } });
    try {
      const result = await apply();
      this.events.push({
        resOutputsEvent: { metadata: { ...metadata, op: finalOp(), new: wanted && masked(result) } },
      });
      return result;
    } catch (error) {
      this.log(urn, "error", (error as Error).message);
      this.events.push({ resOpFailedEvent: { metadata } });
      throw error;
    }
  }
}
