// The operations that a set makes for itself. It holds the queue meanwhile, so they neither queue again nor merge.
import { UpdateStackSetCommand, type Parameter, type UpdateStackSetInput } from "@aws-sdk/client-cloudformation";
import { sortedSet, type BaseContext, type Preferences, type Task } from "../../../../provider";
import type { StackSetApi } from "../operations/api";
import { Deployer, type Attempt } from "../operations/deployer";
import { noteNewDefinition } from "../operations/halted-rollout";
import { operationFor, targetsFor } from "../operations/instance-operation";
import type { InstanceChange } from "../operations/merging";
import { Operation } from "../operations/operation";
import type { Mark } from "../operations/operation-ids";
import { toSdk } from "../operations/preferences";
import { withoutOverrides } from "../operations/reasons";
import { productOf, type Selection, type Target } from "../operations/rectangles";
import { isInoperable, type StackInstance } from "../operations/stack-instance";

/** An UpdateStackSet call, less its targets and preferences. */
export interface SetUpdate {
  request: Partial<UpdateStackSetInput>;
  marks: Mark[];
}

/** Parameters that say "as they are". Left out of an update, they might return to their defaults. */
export function keeping(parameters: Parameter[] = []): Parameter[] | undefined {
  if (parameters.length === 0) return undefined;
  return parameters.map(({ ParameterKey }) => ({ ParameterKey, UsePreviousValue: true }));
}

export class SetDeployer extends Deployer {
  /** What leads the progress line. */
  doing = "updating";
  /** A new definition that AWS does not have yet. The next call carries it. */
  unsent?: SetUpdate;
  /** Once set, instances are brought up to date with this update of the set, and not with UpdateStackInstances. */
  redeployment?: SetUpdate;
  /** When AWS created the newest operation that has been seen to end. */
  lastCreatedAt?: number;
  /** A call has been submitted, whatever became of it. */
  hasSubmitted = false;

  constructor(task: Task & BaseContext, api: StackSetApi, memberRoleName?: string) {
    super(task, api, "set", memberRoleName);
  }

  /** An update of the set with no targets, which AWS deploys to every instance. */
  async deployEverywhere(update: SetUpdate, preferences: Preferences, all: readonly StackInstance[]): Promise<void> {
    const targets = all.filter((instance) => !isInoperable(instance));
    const attempt = await this.run(this.task, this.updateOfSet(update, preferences, targets));
    await this.conclude({ verb: "update", preferences }, { ...attempt, targets });
  }

  protected override async mayOverlap(): Promise<boolean> {
    return !this.unsent && !this.redeployment && super.mayOverlap();
  }

  protected override async attempt(task: Task, change: InstanceChange, selection: Selection): Promise<Attempt> {
    const { api } = this;
    const update = this.unsent ?? this.redeployment;
    if (update) {
      const request = { ...update.request, ...(await targetsFor(api, selection)) };
      return this.run(task, this.updateOfSet({ ...update, request }, change.preferences, productOf(selection)));
    }
    const request = { ...change, api, selection, managedExecution: false, splitKey: "" };
    const operation = operationFor([request], (marks) => this.newOperationId(marks));
    return this.run(task, operation);
  }

  private updateOfSet(update: SetUpdate, preferences: Preferences, targets: readonly Target[]): Operation {
    const { api } = this;
    const id = this.newOperationId(update.marks);
    const OperationPreferences = toSdk(preferences, sortedSet(targets.map(({ region }) => region)));
    const input = { ...api.ref, ...update.request, OperationId: id, OperationPreferences };
    const send = () => api.client.send(new UpdateStackSetCommand(input));
    return new Operation(api, { id, send, total: targets.length || undefined });
  }

  private async run(task: Task, operation: Operation): Promise<Attempt> {
    this.hasSubmitted = true;
    const onAccepted = () => {
      this.unsent = undefined;
      noteNewDefinition(this.api);
    };
    const outcome = await this.follow(task, operation, { doing: this.doing, onAccepted });
    this.lastCreatedAt = outcome.createdAt;
    return { outcome: { ...outcome, results: await withoutOverrides(this.api, outcome.results) } };
  }
}
