import type { Timeline } from "./timeline";

export type Verb = "create" | "update" | "delete" | "detect-drift";

/** One operation's work on one stack. The verb is the operation's. */
export interface StackWork {
  stackSet: string;
  operationId: string;
  verb: Verb;
  account: string;
  region: string;
  template: string;
  /** The set's values with the stack instance's overrides applied. */
  parameters: Record<string, string>;
}

/** Picks stacks; an omitted field matches all. */
export interface StackFilter {
  stackSet?: string | string[];
  verb?: Verb | Verb[];
  account?: string | string[];
  region?: string | string[];
  /** Text that the template contains. */
  template?: string;
  match?: (work: StackWork) => boolean;
}

export interface Failure extends StackFilter {
  reason?: string | ((work: StackWork) => string);
  /** Fails before any stack is attempted, so a create leaves no StackId. */
  beforeStack?: boolean;
  /** How many stacks fail; unlimited unless given. */
  times?: number;
  /** Leaves the stack instance INOPERABLE, as a failed delete can. */
  inoperable?: boolean;
  /** Blames the target account's gate function, which then gives the reason. */
  accountGate?: boolean;
}

export interface Hold {
  /** Resolves once a call or an inspection finds a stack held past its normal end. */
  reached: Promise<StackWork>;
  release(): void;
}

interface Gate {
  filter: StackFilter;
  waiting: (() => void)[];
  reach(work: StackWork): void;
}

/** The failures and hangs that a test has ordered. Both strike at the moment a stack would end. */
export class Troubles {
  private readonly failures = new Set<Failure & { times: number }>();
  private readonly gates = new Set<Gate>();

  constructor(private readonly timeline: Timeline) {}

  fail(failure: Failure): () => void {
    this.timeline.catchUp();
    const rule = { ...failure, times: failure.times ?? Infinity };
    this.failures.add(rule);
    return () => {
      this.timeline.catchUp();
      this.failures.delete(rule);
    };
  }

  clearFailures(): void {
    this.timeline.catchUp();
    this.failures.clear();
  }

  hold(filter: StackFilter): Hold {
    this.timeline.catchUp();
    let gate: Gate;
    const reached = new Promise<StackWork>((reach) => this.gates.add((gate = { filter, waiting: [], reach })));
    return { reached, release: () => this.release([gate]) };
  }

  release(gates = [...this.gates]): void {
    this.timeline.catchUp();
    for (const gate of gates) this.gates.delete(gate);
    for (const resume of gates.flatMap((gate) => gate.waiting.splice(0))) resume();
  }

  whenNotHeld(work: StackWork, proceed: () => void): void {
    const gate = [...this.gates].find(({ filter }) => picks(filter, work));
    if (!gate) return proceed();
    gate.waiting.push(() => this.whenNotHeld(work, proceed));
    gate.reach(work);
  }

  takeFailure(work: StackWork): Failure | undefined {
    const rule = [...this.failures].find((failure) => failure.times > 0 && picks(failure, work));
    if (rule) rule.times--;
    return rule;
  }
}

function picks(filter: StackFilter, work: StackWork): boolean {
  const fields = ["stackSet", "verb", "account", "region"] as const;
  return (
    fields.every((field) => [filter[field] ?? work[field]].flat().includes(work[field])) &&
    work.template.includes(filter.template ?? "") &&
    (filter.match?.(work) ?? true)
  );
}
