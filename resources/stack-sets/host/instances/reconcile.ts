// Create and update are one job: make the set hold what the resource declares, going by what AWS has now.
import { listed } from "../../../../provider";
import { wasRefused } from "../../../../provider/aws";
import type { LiveSet, StackSetApi } from "../operations/api";
import { scopeOf } from "../operations/instance-reads";
import { isBroken, isSuspended, isTolerated, isUnderway, type StackInstance } from "../operations/stack-instance";
import { Deployer } from "../operations/deployer";
import { instancesAtRest, waitForEarlierRuns } from "../operations/earlier-operations";
import type { Change } from "../operations/merging";
import { coveredBy } from "../operations/organization";
import { exactly, isPlain, keyOf, productOf, type Selection } from "../operations/rectangles";
import { toleratingAll } from "../operations/preferences";
import { whileGathering } from "../operations/set-queue";
import { counted, named } from "../operations/wording";
import { asReached, membersIfOpenEnded } from "./account-file";
import { listedButOutside, planAdditions } from "./additions";
import { mismatchWithModel } from "./check";
import { isStaged } from "./claims";
import { noteFile } from "./known-files";
import { record } from "./record";
import { planRedeployments, verifiedOperations, type RedeploymentPlan } from "./redeployments";
import { isRejection } from "./rejection";
import { removeUnlessBlocked } from "./removal";
import type { Inputs } from "./schema";
import { heldEdits, misfiled } from "./succession";
import { apiFor, compact, coverageOf, fileKey, notAmong, reachOf, withOwnFile } from "./state";
import type { InstancesContext, Notes, SavedInstances, Shape } from "./state";

export async function reconcile(
  shape: Shape,
  context: InstancesContext,
  inputs: Inputs,
  saved?: SavedInstances,
): Promise<SavedInstances> {
  const api = apiFor(inputs, context);
  const set = await whileGathering(api, () => api.lastDescribed());
  if (!set || ![api.name, set.StackSetId, set.StackSetARN].includes(inputs.stackSetName)) {
    throw new Error(
      `There is no stack set ${inputs.stackSetName} in account ${api.aws.account}, region ${api.aws.region}. Check ` +
        `the name and the set's region; a delegated administrator must also set callAs to "DELEGATED_ADMIN".`,
    );
  }
  const mismatch = mismatchWithModel(inputs, set.PermissionModel);
  if (mismatch) throw new Error(`deploymentTargets: ${mismatch}.`);
  const isSameSet = saved?.notes?.stackSetId === set.StackSetId;
  return new Reconciliation(shape, context, api, set, inputs, isSameSet ? saved : undefined).run();
}

class Reconciliation {
  private readonly deployer: Deployer;
  private readonly change: Omit<Change, "verb">;
  private readonly notes: Notes;
  private instances: readonly StackInstance[] = [];
  private own: StackInstance[] = [];

  constructor(
    private readonly shape: Shape,
    private readonly context: InstancesContext,
    private readonly api: StackSetApi,
    private readonly set: LiveSet,
    private readonly inputs: Inputs,
    private readonly saved?: SavedInstances,
  ) {
    this.deployer = new Deployer(context, api, "instances");
    this.change = { preferences: context.preferences, guarded: isStaged(context, inputs) };
    this.notes = { ...saved?.notes };
    const before = saved ? reachOf(saved.inputs, this.notes, api.aws) : [];
    const isRetargeted = notAmong(before, [...this.wanted, ...(this.notes.misfiled ?? [])]).length > 0;
    const dropped = isRetargeted ? notAmong(before, this.wanted) : [];
    if (isRetargeted) delete this.notes.misfiled;
    this.notes.leaving = [...(this.notes.leaving ?? []), ...dropped];
    if (dropped.length > 0) this.notes.edits = [...(this.notes.edits ?? []), { before, dropped }];
    this.notes.isFileUnsent = notAmong(this.wanted, before).some(({ url }) => url !== undefined) || undefined;
  }

  private get wanted(): Selection[] {
    return coverageOf(this.inputs, this.notes, this.api.aws);
  }

  private get scope() {
    return scopeOf([...this.wanted, ...(this.notes.leaving ?? [])]);
  }

  async run(): Promise<SavedInstances> {
    const { context, deployer, notes } = this;
    const { additions, redeployments, passedOver } = await whileGathering(this.api, () => this.plan());
    const inspected = new Set(this.own.map(({ operationId }) => operationId));
    // Of use only while the saved overrides are the ones that it vouches for.
    delete notes.verified;
    context.checkpoint(this.record());

    await this.add(additions);
    for (const { overrides, instances } of redeployments) {
      await deployer.deploy({ ...this.change, verb: "update", overrides }, this.selectionsFor(instances, additions));
    }
    await this.take(deployer.instancesAfterwards(this.scope, this.instances));
    notes.verified = verifiedOperations(this.own, passedOver).filter(
      (id) => inspected.has(id) || deployer.operationIds.has(id),
    );
    notes.seen = compact(this.own);
    notes.outside = await listedButOutside(context, this.set, this.wanted, this.own);
    context.checkpoint(this.record());
    this.verify();

    await this.removeLeavers();
    const result = this.record();
    context.checkpoint(result);
    deployer.report(this.own.filter(isBroken), this.own.filter(isSuspended));
    return result;
  }

  private record(): SavedInstances {
    return record(this.shape, this.context, this.inputs, this.set, this.own, { ...this.notes, needsRepair: false });
  }

  private async take(instances: Promise<readonly StackInstance[]>): Promise<void> {
    this.instances = await instances;
    this.own = await coveredBy(this.api.aws, this.wanted, this.instances, "if readable");
  }

  private async plan(): Promise<RedeploymentPlan & { additions: Selection[] }> {
    const { api, context, scope } = this;
    await waitForEarlierRuns(context, api);
    await this.take(api.instances.read(scope));
    if (this.own.some(isUnderway)) {
      const keys = new Set(this.own.map(keyOf));
      await this.take(instancesAtRest(context, api, scope, (instance) => keys.has(keyOf(instance))));
    }
    const isUnmade = (instance: StackInstance) => isBroken(instance) && !instance.stackId;
    const made = this.instances.filter((instance) => !isUnmade(instance));
    const additions = await planAdditions(api.aws, this.set, this.wanted, this.notes, { all: this.instances, made });
    const remade = new Set(await coveredBy(api.aws, additions, this.own.filter(isUnmade), "if readable"));
    // An instance stays marked as suspended until an operation finds that its account no longer is.
    const staying = this.own.filter((instance) => !remade.has(instance));
    const { redeployments, passedOver } = await planRedeployments(
      context,
      this.inputs,
      this.saved,
      this.wanted,
      staying,
    );

    const redone = [...remade, ...redeployments.flatMap(({ instances }) => instances)].filter(
      (instance) => !isSuspended(instance),
    );
    const addsMore = additions.some(({ except }) => except) || additions.flatMap(productOf).length > remade.size;
    if (redone.length > 0 && !addsMore && context.preferences.failureTolerancePercentage) {
      if (redone.every(isTolerated)) this.change.preferences = toleratingAll(context.preferences, redone.length);
    }
    return { additions, redeployments, passedOver };
  }

  private async add(additions: Selection[]): Promise<void> {
    const { context, deployer, notes } = this;
    const overrides = this.inputs.parameterOverrides ?? {};
    // An instance that failed to be made keeps the overrides of that attempt, unless it is given an empty list.
    const sendsOverrides = Object.keys(overrides).length > 0 || this.own.some(isBroken);
    const create = { ...this.change, verb: "create", overrides: sendsOverrides ? overrides : undefined } as const;
    await deployer.deploy(create, additions);

    const file = this.wanted.find(({ url }) => url !== undefined);
    if (file) await this.addFromFile({ ...create, overrides }, file);
    notes.applied = this.wanted;
    context.checkpoint(this.record());
  }

  private async addFromFile(create: Change, selection: Selection): Promise<void> {
    const { deployer, notes } = this;
    const { isFileUnsent } = notes;
    const members = await membersIfOpenEnded(this.context, this.api, selection);
    const [tracesBefore, operationsBefore] = [deployer.reached.length, deployer.operationIds.size];
    delete notes.isFileUnsent;
    try {
      await deployer.deploy(create, [selection]);
    } catch (error) {
      const didNothing = deployer.operationIds.size === operationsBefore && (isRejection(error) || wasRefused(error));
      if (didNothing) notes.isFileUnsent = isFileUnsent;
      throw error;
    } finally {
      const traces = deployer.reached.slice(tracesBefore);
      const reached = traces.flatMap(({ targets }) => targets);
      if (traces.length > 0) this.learnFile(selection, asReached(selection, reached, members));
      this.context.checkpoint(this.record());
    }
  }

  private learnFile(selection: Selection, resolved: Selection): void {
    const known = this.wanted.filter(({ url }) => url === undefined);
    this.notes.file = { key: fileKey(selection), selections: [...known, resolved] };
    noteFile(this.context, this.inputs.stackSetName, this.notes.file);
  }

  /** A change to everything in some OUs names the OUs, however many accounts they hold. */
  private selectionsFor(instances: StackInstance[], additions: Selection[]): Selection[] {
    const targeted = this.set.OrganizationalUnitIds ?? [];
    const isWholeOus = this.wanted.every(({ ous, except }) => except && ous.every((ou) => targeted.includes(ou)));
    const isEverything = additions.length === 0 && instances.length === this.own.length;
    return isWholeOus && isEverything ? this.wanted : exactly(instances, false);
  }

  /** An operation can succeed although an instance did not. */
  private verify(): void {
    const present = new Set(this.own.map(keyOf));
    const isSelfManaged = this.set.PermissionModel !== "SERVICE_MANAGED";
    const absent = (isSelfManaged ? this.wanted.filter(isPlain) : [])
      .flatMap(productOf)
      .filter((target) => !present.has(keyOf(target)));
    if (absent.length > 0)
      throw new Error(`AWS reported success, but does not list ${named(absent)}. Run pulumi up again.`);
    this.deployer.requireTolerated(this.own.filter(isBroken));
  }

  private async removeLeavers(): Promise<void> {
    const { api, context, inputs, notes } = this;
    if (!notes.leaving?.length) return;
    const resolved = (selections: Selection[] = []) => withOwnFile(selections, notes);
    const edits = notes.edits?.map(({ before, dropped }) => ({ before: resolved(before), dropped: resolved(dropped) }));
    const held = await heldEdits(api.aws, edits ?? [], this.own, this.instances);
    for (const { spared, successors } of held) {
      context.warn(
        `Kept ${named(spared)}, no longer declared, because what was added with that edit or since has failed ` +
          `(${named(successors)}). The removal follows once that is deployed, or taken out of the targets.`,
      );
    }
    const waiting = held.flatMap(({ edit }) => edit.dropped);
    const leaving = notAmong(resolved(notes.leaving), waiting);
    const blocked = await removeUnlessBlocked(
      { context, api, inputs },
      { leaving, staying: this.wanted, readInstances: () => Promise.resolve(this.instances) },
    );
    notes.blockedBy = blocked?.blockedBy;
    if (blocked) {
      return context.warn(
        `Left ${counted(blocked.doomed.length)} for the next pulumi up to remove, because it is not yet known ` +
          `whether ${listed(blocked.blockedBy)} will declare them.`,
      );
    }
    const stranded = misfiled(this.own, leaving, this.wanted);
    if (stranded.length > 0) notes.misfiled = [...(notes.misfiled ?? []), ...stranded];
    notes.leaving = waiting;
    notes.edits = held.length > 0 ? held.map(({ edit }) => edit) : undefined;
  }
}
