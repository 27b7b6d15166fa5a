import type { LoggedCall, Simulator } from "../../simulator";
import type { StackSetHandle } from "../../simulator/cloudformation/stack-set-handle";
import type { StackWork } from "../../simulator/cloudformation/troubles";
import type { Declared } from "../programs";
import { CANARY, declaredCells, GUEST } from "../programs/stack-set";
import { expectSame, type Judge, type Report, type Turn } from "./judge";

const keyOf = ({ account, region }: { account: string; region: string }) => `${account}/${region}`;
const versionOf = (template = "") => Number(/version-(\d+)/.exec(template)?.[1]);

export class StackSetJudge implements Judge {
  /** The request and run behind each of the product's operations, by id. */
  private readonly requests = new Map<string, { call: LoggedCall; turn: Turn }>();
  /** The id that the program gave each set, by name. */
  private readonly ids = new Map<string, string>();
  /** What each stack was last given. */
  private readonly deployed = new Map<string, string>();
  /** The newest template that each set's first wave has had. */
  private readonly newestTried = new Map<string, number>();

  constructor(
    private readonly sim: Simulator,
    private readonly report: Report,
    stackMs: number,
    private readonly keepsTemplate = false,
  ) {
    sim.cloudFormation.configure({ stackMs: (work) => (this.onStackWork(work), stackMs) });
  }

  onCall(call: LoggedCall, turn: Turn): void {
    if (call.service !== "cloudformation") return;
    const { action, input } = call;
    if (action === "CreateStackSet") this.ids.set(input.StackSetName, input.Description);
    const set = this.sim.cloudFormation.stackSets().find(({ name, id }) => [name, id].includes(input.StackSetName));
    if (!set) return;
    const isDeclared = this.ids.get(set.name) === turn.declared.set?.id;
    if (action === "DeleteStackSet" && isDeclared) this.report("wrongly deleted", `stack set ${set.name}`);
    if (isDeclared && turn.declared.set!.staged) this.judgeWaves(set, turn.declared.set!.version);
    if (!/^(Create|Update|Delete)/.test(action) || !input.OperationId) return;
    if (!turn.cutShort) this.judgeTurn(set, call, turn);
    this.requests.set(input.OperationId, { call, turn });
  }

  onSuccess({ set }: Declared): void {
    const found = this.sim.cloudFormation.stackSets().map((live) => {
      const { description, template, parameters, managedExecution } = live.definition();
      const cells = live.stackInstances().filter(({ account }) => account !== GUEST.account);
      return {
        id: description,
        runs: [versionOf(template), parameters.Release],
        managedExecution,
        cells: Object.fromEntries(
          cells.map((cell) => [
            keyOf(cell),
            [cell.status, versionOf(cell.template), cell.parameters?.Release, cell.parameters?.Size].join(" "),
          ]),
        ),
      };
    });
    const declared = set && {
      id: set.id,
      runs: [set.version, String(set.release)],
      managedExecution: set.managedExecution,
      cells: Object.fromEntries(
        [...declaredCells(set)].map(([key, size]) => [key, `CURRENT ${set.version} ${set.release} ${size}`]),
      ),
    };
    expectSame(this.report, "stack sets", found, declared ? [declared] : []);
  }

  /** Where AWS or the user allows one operation at a time, a run must not submit beside one of its own. */
  private judgeTurn(set: StackSetHandle, { action, input }: LoggedCall, turn: Turn): void {
    const isPaced = turn.declared.set?.pace === "one at a time";
    if (set.definition().managedExecution && !isPaced) return;
    const rival = set
      .operations()
      .find(({ id, endedAt }) => !endedAt && id !== input.OperationId && this.requests.get(id)?.turn === turn);
    if (rival) this.report("out of turn", `${action} was sent while the same run's ${rival.source} was at work`);
  }

  private judgeWaves(set: StackSetHandle, newest: number): void {
    // A rollback may take a template from the first wave before it does from the others.
    const current = versionOf(set.stackInstance(CANARY.account, CANARY.region)?.template);
    const tried = Math.max(current, this.newestTried.get(set.id) ?? 0);
    if (tried) this.newestTried.set(set.id, tried);
    // A later version than the declared one is being reverted.
    const early = set
      .stackInstances()
      .find(({ template }) => versionOf(template) > tried && versionOf(template) <= newest);
    if (early) this.report("out of turn", `${keyOf(early)} got a template before the first wave did`);
  }

  /** Called as AWS starts on each stack, against the program of the run that asked for it. */
  private onStackWork(work: StackWork): void {
    const request = this.requests.get(work.operationId);
    if (!request) return;
    const { action, input } = request.call;
    const { set } = request.turn.declared;
    const declaredSize =
      set && set.id === this.ids.get(work.stackSet) ? declaredCells(set).get(keyOf(work)) : undefined;
    const stack = `${keyOf(work)} of ${work.stackSet}`;

    if (work.verb === "delete") {
      if (declaredSize || work.account === GUEST.account) this.report("wrongly deleted", stack);
      this.deployed.delete(stack);
      return;
    }
    const { Size, Release } = work.parameters;
    const earlierSizes = request.turn.rollsBackTo?.flatMap(
      ({ set }) => (set && declaredCells(set).get(keyOf(work))) ?? [],
    );
    const isRollback = work.verb === "update" && declaredSize && earlierSizes?.includes(Size);
    if ((work.verb === "create" || input.ParameterOverrides !== undefined) && Size !== declaredSize && !isRollback) {
      this.report("undeclared touched", `${action} gave ${stack} Size ${Size}; declared: ${declaredSize ?? "nothing"}`);
    }
    const content = `template ${versionOf(work.template)}, Release ${Release}, Size ${Size}`;
    // AWS visits every stack when managed execution is switched, or when a sweep marks them CURRENT.
    const isSweep = input.ManagedExecution || (action === "UpdateStackSet" && input.UsePreviousTemplate);
    // Only by trying can a client learn that UpdateStackInstances keeps the old template.
    const isProbe = this.keepsTemplate && action === "UpdateStackInstances";
    if (this.deployed.get(stack) === content && !isSweep && !isProbe) {
      this.report("done twice", `${action} gave ${stack} what it had: ${content}`);
    }
    this.deployed.set(stack, content);
  }
}
