// Create and update are one job: observe, plan, and apply the plan. Neither ever deletes.
import { listed, messageOf, newClock, sortedSet } from "../../../../provider";
import { AlarmStopped, gatedByAlarms, wasRefused } from "../../../../provider/aws";
import { isRejection, type LiveSet, type StackSetApi } from "../operations/api";
import { Deployer, OperationFailed } from "../operations/deployer";
import { instancesAtRest, waitForEarlierOperations } from "../operations/earlier-operations";
import { scopeOf } from "../operations/instance-reads";
import type { InstanceChange } from "../operations/merging";
import { ifUnreadable, organizationOf } from "../operations/organization";
import { exactly, isPlain, keyOf, productOf, type Selection, type Target } from "../operations/rectangles";
import { whileGathering } from "../operations/set-queue";
import { isBroken, isSuspended, isUnderway, type StackInstance } from "../operations/stack-instance";
import { counted, named } from "../operations/wording";
import { asReached, coverageOf, fileKey, membersIfOpenEnded, noteFile } from "./account-file";
import { additionsIn, planAdditions } from "./additions";
import { mismatchWithModel } from "./check";
import { inheritedFromSet } from "./claims";
import { coveredBy } from "./coverage";
import { observeAndPlan, pastOf, planOverrides, type Past, type Start } from "./observe";
import { withOrganization } from "./organization-reads";
import { verifiedOperations, type InstancePlan } from "./plan";
import { compact, record, type Listed } from "./record";
import { managementAccountOf, type Inputs } from "./schema";
import { apiFor, type InstancesContext, type Notes, type SavedInstances, type InstanceClass } from "./state";
import { sameValues } from "../operations/parameters";
import { bakeAgain, deployInWaves, mayHaveWaves, type Work } from "./in-waves";
import { readOutputs, withOutputs } from "./stack-outputs";

export async function reconcile(
  instanceClass: InstanceClass,
  context: InstancesContext,
  inputs: Inputs,
  start: Start | undefined,
): Promise<SavedInstances> {
  const api = apiFor(inputs, context.session);
  const set = await whileGathering(api, () => api.lastDescribed());
  if (!set || ![api.name, set.StackSetId, set.StackSetARN].includes(inputs.stackSetName)) {
    throw new Error(
      `There is no stack set ${inputs.stackSetName} in account ${api.aws.account}, region ${api.aws.region}. Check ` +
        `the name and the set's region; a delegated administrator must also set callAs to "DELEGATED_ADMIN".`,
    );
  }
  const mismatch = mismatchWithModel(inputs, set.PermissionModel);
  if (mismatch) throw new Error(`deploymentTargets: ${mismatch}.`);
  const reconciliation = new Reconciliation(
    instanceClass,
    context,
    api,
    set,
    inputs,
    pastOf(start, set, inputs, api.aws),
  );
  return reconciliation.run().catch(async (error: unknown) => {
    const { reached: saved } = reconciliation;
    const parameterOverrides = start?.saved.inputs.parameterOverrides;
    const hasHalted = error instanceof OperationFailed || error instanceof AlarmStopped;
    const isUndoable =
      context.hasGoodState && !context.isRevert && !sameValues(parameterOverrides, inputs.parameterOverrides);
    if (!context.preferences.rollbackOnFailure || !hasHalted || !isUndoable || !saved) throw error;
    const undoing = { ...context, isRevert: true, clock: newClock() };
    const former = { ...inputs, parameterOverrides };
    const past = pastOf({ saved, isIncomplete: true, isReplaced: false }, set, former, api.aws);
    const outcome = await new Reconciliation(instanceClass, undoing, api, set, former, past).restoreOverrides().then(
      () => "The overrides were rolled back.",
      (cause: unknown) => `Rolling the overrides back failed too: ${messageOf(cause)}`,
    );
    throw new Error(`${error.message}\n${outcome}`, { cause: error });
  });
}

class Reconciliation {
  private readonly deployer: Deployer;
  private readonly change: Omit<InstanceChange, "verb">;
  private readonly inherited: ReturnType<typeof inheritedFromSet>;
  private readonly notes: Notes;
  /** The last checkpoint. */
  reached?: SavedInstances;
  private listed: Listed = { instances: [], own: [] };

  constructor(
    private readonly instanceClass: InstanceClass,
    private readonly context: InstancesContext,
    private readonly api: StackSetApi,
    private readonly set: LiveSet,
    private readonly inputs: Inputs,
    private readonly past: Past,
  ) {
    this.inherited = inheritedFromSet(context, inputs);
    this.deployer = new Deployer(context, api, "instances", inputs.memberRoleName);
    this.change = { preferences: context.preferences, guarded: this.inherited.isSetDeclared };
    // `verified` is of use only while the saved overrides are the ones that it vouches for.
    this.notes = { ...past.notes, verified: undefined, needsRepair: false };
  }

  private get wanted(): Selection[] {
    return coverageOf(this.inputs, this.notes, this.api.aws);
  }

  private get scope() {
    return scopeOf([...this.wanted, ...(this.notes.underOtherOus ?? [])]);
  }

  async run(): Promise<SavedInstances> {
    const { context, deployer, notes } = this;
    const { plan, additions } = await whileGathering(this.api, () => this.plan());
    if (plan.adopted.length > 0 && !this.past.isIncomplete) {
      context.warn(
        `Adopted ${counted(plan.adopted.length)} that already existed (${named(plan.adopted)}). ` +
          `Removing them here deletes their stacks.`,
      );
    }
    this.checkpoint();
    await this.apply(plan, additions);

    const { own } = await this.take(deployer.instancesAfterwards(this.scope, this.listed.instances));
    const inspected = new Set(plan.own.map(({ operationId }) => operationId));
    notes.verified = verifiedOperations(own, plan.passedOver).filter(
      (id) => inspected.has(id) || deployer.operationIds.has(id),
    );
    notes.seen = compact(own);
    notes.outside = await this.listedButOutside();
    const result = this.checkpoint();
    this.requireListed();
    deployer.report(own.filter(isBroken), own.filter(isSuspended));
    const { saved, failure } = await readOutputs(context, result, own, this.past.stackOutputs);
    context.checkpoint(saved);
    if (failure) throw new Error(`The stacks are deployed. ${failure}`);
    return saved;
  }

  /** Gives the stacks that exist the declared overrides. New targets are left to a run that has waves and alarms. */
  async restoreOverrides(): Promise<void> {
    const { plan } = await this.plan();
    this.checkpoint();
    await this.retry(
      plan,
      plan.retries.filter(({ verb }) => verb === "update"),
    );
    await this.updateOverrides(plan, false);
    await this.take(this.deployer.instancesAfterwards(this.scope, this.listed.instances));
    this.checkpoint();
  }

  private checkpoint(): SavedInstances {
    const saved = withOutputs(
      record(this.instanceClass, this.context, this.inputs, this.set, this.listed, this.notes),
      this.past.stackOutputs,
    );
    this.context.checkpoint(saved);
    return (this.reached = saved);
  }

  private async take(reading: Promise<readonly StackInstance[]>): Promise<Listed> {
    const instances = await reading;
    const own = await withOrganization(this.api.aws, (organization) =>
      coveredBy(organization, this.wanted, instances, "if readable"),
    );
    return (this.listed = { instances, own });
  }

  private async plan(): Promise<{ plan: InstancePlan; additions: Selection[] }> {
    const { api, context, scope, set, inputs } = this;
    await waitForEarlierOperations(context, api);
    const { own } = await this.take(api.instances.read(scope));
    if (own.some(isUnderway)) {
      const keys = new Set(own.map(keyOf));
      await this.take(instancesAtRest(context, api, scope, (instance) => keys.has(keyOf(instance))));
    }
    const subject = { context, api, set, inputs };
    const planned = await observeAndPlan(subject, this.past, this.listed.instances, "change");
    const { refusal } = planOverrides(subject, this.past, planned, this.inherited.allowDataLoss);
    if (refusal) throw new Error(refusal);
    const { wanted, observed, plan } = planned;
    const additions = await withOrganization(api.aws, (organization) =>
      planAdditions(plan, wanted.selections, observed, organization),
    );
    return { plan, additions };
  }

  private async apply(plan: InstancePlan, additions: Selection[]): Promise<void> {
    const { change, context } = this;
    await this.retry(plan, plan.retries);
    if (this.past.isIncomplete && !context.isRevert && plan.own.length > 0) {
      await bakeAgain(this.api.aws, context, this.inherited.rollout);
    }

    const overrides = this.inputs.parameterOverrides ?? {};
    // An instance whose create was cancelled keeps the overrides of that attempt, unless it is given an empty list.
    const sendsOverrides = Object.keys(overrides).length + plan.cancelled.length > 0;
    const create: InstanceChange = { ...change, verb: "create", overrides: sendsOverrides ? overrides : undefined };
    await this.inWaves({ change: create, selections: additions, targets: await this.targetsOf(additions) });
    const file = this.wanted.find(({ url }) => url !== undefined);
    if (file) await this.addFromFile({ ...change, verb: "create", overrides }, file);
    this.notes.applied = this.wanted;
    this.checkpoint();

    await this.updateOverrides(plan, additions.length === 0 && !file);
  }

  private async retry(plan: InstancePlan, retries: InstancePlan["retries"]): Promise<void> {
    const { api, change, context, deployer } = this;
    const accountCount = new Set([...plan.own, ...plan.missing].map(({ account }) => account)).size;
    for (const { verb, overrides, instances } of retries) {
      const again = () => deployer.retryFailed({ ...change, verb, overrides }, instances, accountCount);
      await gatedByAlarms(api.aws, context, again);
    }
  }

  /** @param mayNameOus Whether the plan's instances are still all that the resource covers. */
  private async updateOverrides(plan: InstancePlan, mayNameOus: boolean): Promise<void> {
    for (const { overrides, instances } of plan.updates) {
      const isEverything = mayNameOus && instances.length === plan.own.length;
      const selections = isEverything && this.isWholeOus() ? this.wanted : exactly(instances, false);
      await this.inWaves({ change: { ...this.change, verb: "update", overrides }, selections, targets: instances });
    }
  }

  private inWaves(work: Work): Promise<void> {
    return deployInWaves(this.api.aws, this.context, this.deployer, this.inherited.rollout, work);
  }

  private async targetsOf(additions: Selection[]): Promise<Target[] | undefined> {
    if (!mayHaveWaves(this.context, this.inherited.rollout)) return undefined;
    const { aws } = this.api;
    const passedOver =
      this.set.PermissionModel === "SERVICE_MANAGED" ? managementAccountOf(this.inputs, aws) : undefined;
    const { created, uncounted } = await withOrganization(aws, (organization) =>
      additionsIn(additions, organization, passedOver),
    );
    return uncounted.length > 0 ? undefined : created;
  }

  /** A change to everything in some OUs can name the OUs, however many accounts they hold. */
  private isWholeOus(): boolean {
    const targeted = this.set.OrganizationalUnitIds ?? [];
    return this.wanted.every(({ ous, except }) => except && ous.every((ou) => targeted.includes(ou)));
  }

  private async addFromFile(create: InstanceChange, selection: Selection): Promise<void> {
    const { deployer, notes } = this;
    const { isFileUnsent } = notes;
    const members = await membersIfOpenEnded(this.context, this.api, selection);
    const [reachedBefore, operationsBefore] = [deployer.reached.length, deployer.operationIds.size];
    delete notes.isFileUnsent;
    try {
      await this.inWaves({ change: create, selections: [selection], targets: undefined });
    } catch (error) {
      const didNothing = deployer.operationIds.size === operationsBefore && (isRejection(error) || wasRefused(error));
      if (didNothing) notes.isFileUnsent = isFileUnsent;
      throw error;
    } finally {
      const reached = deployer.reached.slice(reachedBefore);
      const targets = reached.flatMap((each) => each.targets);
      if (reached.length > 0) this.learnFile(selection, asReached(selection, targets, members));
      this.checkpoint();
    }
  }

  private learnFile(selection: Selection, resolved: Selection): void {
    const known = this.wanted.filter(({ url }) => url === undefined);
    this.notes.file = { key: fileKey(selection), selections: [...known, resolved] };
    noteFile(this.context, this.inputs.stackSetName, this.notes.file);
  }

  /** Warns of listed accounts that AWS passed over, and returns those that may yet join an INTERSECTION's OUs. */
  private async listedButOutside(): Promise<string[] | undefined> {
    const { context, wanted } = this;
    if (this.set.PermissionModel !== "SERVICE_MANAGED") return undefined;
    const present = new Set(this.listed.own.map(({ account }) => account));
    const absentFrom = (lists: Selection[]) =>
      sortedSet(lists.flatMap(({ accounts }) => accounts)).filter((account) => !present.has(account));
    const lists = wanted.filter(({ ous, except }) => ous.length > 0 && !except);
    const [absent, ofUnion] = [absentFrom(lists), absentFrom(wanted.filter(isPlain))];
    if (ofUnion.length > 0) {
      context.warn(`AWS made no instance for ${listed(ofUnion)}. It never deploys to the management account.`);
    }
    if (absent.length === 0) return undefined;
    context.warn(
      `AWS made no instance for ${listed(absent)}. Check that they are in the OUs, and not the management account.`,
    );
    const members = await organizationOf(context.session)
      .accountsIn(lists.flatMap(({ ous }) => ous))
      .catch(ifUnreadable);
    return absent.filter((account) => !members?.has(account));
  }

  private requireListed(): void {
    if (this.set.PermissionModel === "SERVICE_MANAGED") return;
    const present = new Set(this.listed.own.map(keyOf));
    const absent = this.wanted.flatMap(productOf).filter((target) => !present.has(keyOf(target)));
    if (absent.length > 0) {
      throw new Error(`AWS reported success, but does not list ${named(absent)}. Run pulumi up again.`);
    }
  }
}
