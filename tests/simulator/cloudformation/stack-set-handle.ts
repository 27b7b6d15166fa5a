import { randomUUID } from "node:crypto";
import { Operation } from "./operation";
import type { StackInstance, StackSet } from "./stack-set";

/** A test's view of one stack set: the present truth, and ways to change it behind a client's back. */
export class StackSetHandle {
  readonly name: string;
  readonly id: string;
  readonly arn: string;
  readonly account: string;
  readonly region: string;
  readonly #set: StackSet;
  readonly #call: (action: string, input: object) => any;

  constructor(set: StackSet, call: (action: string, input: object) => any) {
    ({ name: this.name, id: this.id, arn: this.arn } = set);
    ({ account: this.account, region: this.region } = set.home);
    this.#set = set;
    this.#call = call;
  }

  /** The template's text, unmasked parameters, tags, roles and so on. */
  definition() {
    const { definition } = this.present;
    return { ...definition, template: definition.template.body };
  }

  stackInstances(): StackInstance[] {
    return this.present.stackInstances.rows();
  }

  stackInstance(account: string, region: string): StackInstance | undefined {
    return this.present.stackInstance({ account, region });
  }

  /** `account/region` for each stack instance, sorted. */
  stackInstanceKeys(): string[] {
    return this.stackInstances()
      .map(({ account, region }) => `${account}/${region}`)
      .sort();
  }

  retainedStacks(): StackInstance[] {
    return [...this.present.retainedStacks];
  }

  /** The regions in which each OU is a target. */
  targetedOus(): Record<string, string[]> {
    return Object.fromEntries([...this.present.targetedOus].map(([ou, regions]) => [ou, [...regions]]));
  }

  /** Oldest first. `targets` has each stack instance's result and times, once the operation has left the queue. */
  operations() {
    return [...this.present.operations.values()].map(({ id, plan, status, createdAt, startedAt, endedAt, results }) => {
      const { action, source, input, preferences, retainStacks } = plan;
      const times = { createdAt, startedAt, endedAt };
      return { id, action, source, input, preferences, retainStacks, status, ...times, targets: results.rows() };
    });
  }

  isBusy(): boolean {
    return this.present.scheduler.live.length > 0;
  }

  /** Calls the API on this set as an outsider: unlogged, and free of faults. */
  call(action: string, input: object = {}): any {
    return this.#call(action, { StackSetName: this.id, ...input });
  }

  /** An outsider's UpdateStackSet that keeps whatever `changes` omits. Returns the operation's id. */
  update(changes: Record<string, unknown> = {}): string {
    const { serviceManaged, administrationRoleArn, capabilities, description } = this.definition();
    return this.call("UpdateStackSet", {
      UsePreviousTemplate: !changes.TemplateBody && !changes.TemplateURL,
      AdministrationRoleARN: serviceManaged ? undefined : administrationRoleArn,
      Capabilities: capabilities,
      Description: description,
      ...changes,
    }).OperationId;
  }

  /** An outsider's operation that changes nothing and blocks the whole set, for a time or until released. */
  occupy(durationMs = Infinity): { id: string; release(): void } {
    const operation = new Operation(this.present, randomUUID(), {
      action: "UPDATE",
      source: "UpdateStackSet",
      preferences: {},
      wholeSet: true,
      targets: () => [],
      overheadMs: durationMs,
    });
    const release = () => {
      if (!this.present.scheduler.live.includes(operation)) return;
      if (operation.status === "QUEUED") operation.plan.overheadMs = 0;
      else operation.endOverhead();
    };
    return { id: operation.id, release };
  }

  /** Changes a stack instance at once, with no operation. */
  editStackInstance(account: string, region: string, changes: Partial<StackInstance>): void {
    this.present.editStackInstance(this.existing(account, region), changes);
  }

  outdateStackInstance(
    account: string,
    region: string,
    detailedStatus = "FAILED",
    reason = "Failed outside this run",
  ): void {
    const status = detailedStatus === "INOPERABLE" ? "INOPERABLE" : "OUTDATED";
    this.editStackInstance(account, region, { status, detailedStatus, reason });
  }

  deleteStackInstance(account: string, region: string): void {
    this.present.removeStackInstance(this.existing(account, region));
  }

  private existing(account: string, region: string): StackInstance {
    const stackInstance = this.stackInstance(account, region);
    if (!stackInstance) throw new Error(`Stack set ${this.name} has no instance in ${account}/${region}`);
    return stackInstance;
  }

  private get present(): StackSet {
    this.#set.world.timeline.catchUp();
    return this.#set;
  }
}
