// Whether a value differs after a change, where parts of it are known only to AWS.
import { inAscii } from "./read";
import { Deferred, partsOf, type Budget, type Resolved } from "./resolved";

export type Differs = "no" | "maybe" | "yes";

/** What a comparison needs to know of the template's other resources. */
export interface Neighbours {
  /** Whether a resource's `Ref`, or an attribute of it, gets a new value. */
  changes(logicalId: string, attribute: string | undefined): Differs;
  /** Whether no two resources share this value. */
  identifies(logicalId: string, attribute: string | undefined): boolean;
}

export function strongest(verdicts: readonly Differs[]): Differs {
  return verdicts.includes("yes") ? "yes" : verdicts.includes("maybe") ? "maybe" : "no";
}

export class Comparison {
  constructor(
    private readonly neighbours: Neighbours,
    private readonly budget: Budget,
  ) {}

  /** Where two values differ. A path goes through mappings, and ends at anything else. */
  differences(before: Resolved, after: Resolved, path: string): { path: string; differs: Differs }[] {
    if (before instanceof Map && after instanceof Map) {
      return keysOf(before, after).flatMap((key) =>
        this.differences(before.get(key), after.get(key), `${path}.${key}`),
      );
    }
    const differs = this.differs(before, after);
    return differs === "no" ? [] : [{ path, differs }];
  }

  differs(before: Resolved, after: Resolved): Differs {
    this.budget.spend();
    if (before instanceof Deferred || after instanceof Deferred) return this.deferred(before, after);
    if (Array.isArray(before) && Array.isArray(after)) {
      return before.length === after.length ? strongest(this.pairwise(before, after)) : differingLength(before, after);
    }
    if (before instanceof Map && after instanceof Map) {
      return strongest(keysOf(before, after).map((key) => this.differs(before.get(key), after.get(key))));
    }
    if (before === after) return "no";
    if (typeof before !== "string" || typeof after !== "string") return "yes";
    this.budget.spend((before.length + after.length) / 64);
    // Two dynamic references may lead to one value, and AWS's copy of a template may have lost characters.
    return [before, after].some((text) => text.includes("{{resolve:")) || before === inAscii(after) ? "maybe" : "yes";
  }

  /** Whether two lists hold the same items in another order, which many types do not count as a change. */
  isReordered(before: Resolved, after: Resolved): boolean {
    if (!Array.isArray(before) || !Array.isArray(after) || before.length !== after.length) return false;
    const unmatched = [...after];
    return before.every((item) => {
      const index = unmatched.findIndex((other) => this.differs(item, other) === "no");
      return index >= 0 && unmatched.splice(index, 1).length > 0;
    });
  }

  private pairwise(before: readonly Resolved[], after: readonly Resolved[]): Differs[] {
    return before.map((item, index) => this.differs(item, after[index]));
  }

  private deferred(before: Resolved, after: Resolved): Differs {
    const [old, next] = [before, after].map((value) => (value instanceof Deferred ? value : undefined));
    if (old?.kind === "Fn::If" || next?.kind === "Fn::If") return this.branches(before, after);
    if (before === undefined || after === undefined) return "yes";
    if (old?.kind === "text" || next?.kind === "text") return this.text(partsOf(before), partsOf(after));
    if (!old || old.kind !== next?.kind || old.kind === "unknown") return "maybe";
    if (old.kind === "resource") return this.reference(old, next);
    if (old.args.length !== next.args.length) return "maybe";

    const verdicts = this.pairwise(old.args, next.args);
    if (old.kind === "Fn::Base64") return strongest(verdicts);
    const list = old.args[1];
    const picksZone = old.kind === "Fn::Select" && list instanceof Deferred && list.kind === "Fn::GetAZs";
    if (picksZone && verdicts[1] === "no") return strongest(verdicts);
    return strongest(verdicts) === "no" ? "no" : "maybe";
  }

  /** An `Fn::If` whose condition is not known is settled only if every way that it can go agrees. */
  private branches(before: Resolved, after: Resolved): Differs {
    const [old, next] = [branchesOf(before), branchesOf(after)];
    const goTogether = old.condition && next.condition && this.differs(old.condition, next.condition) === "no";
    const verdicts = goTogether
      ? this.pairwise(old.values, next.values)
      : old.values.flatMap((one) => next.values.map((other) => this.differs(one, other)));
    return verdicts.every((verdict) => verdict === verdicts[0]) ? strongest(verdicts) : "maybe";
  }

  private reference(before: Deferred, after: Deferred): Differs {
    const [old, next] = [targetOf(before), targetOf(after)];
    if (!old || !next) return strongest(this.pairwise(before.args, after.args)) === "no" ? "no" : "maybe";
    if (old.id === next.id)
      return old.attribute === next.attribute ? this.neighbours.changes(old.id, old.attribute) : "maybe";
    return [old, next].every(({ id, attribute }) => this.neighbours.identifies(id, attribute)) ? "yes" : "maybe";
  }

  /** "logs-${AWS::StackName}" differs from "audit-${AWS::StackName}", whatever the stack's name is. */
  private text(before: Resolved[], after: Resolved[]): Differs {
    const isAligned = before.length === after.length && before.every((part, at) => typeof part === typeof after[at]);
    const verdicts = isAligned ? this.pairwise(before, after) : undefined;
    if (verdicts && !verdicts.includes("maybe")) return strongest(verdicts);
    if ([...before, ...after].some((part) => typeof part === "string" && part.includes("{{resolve:"))) return "maybe";

    const [old, next] = [this.characters(before), this.characters(after)];
    // From the end, and then from the start.
    for (let turn = 0; turn < 2; turn++) {
      while (old.length > 0 && next.length > 0) {
        const differs = this.differs(old.at(-1), next.at(-1));
        if (differs === "yes") return "yes";
        if (differs === "maybe") break;
        old.pop();
        next.pop();
      }
      old.reverse();
      next.reverse();
    }
    const isLonger =
      (old.length === 0 || next.length === 0) && [...old, ...next].some((part) => typeof part === "string");
    return isLonger ? "yes" : "maybe";
  }

  private characters(parts: Resolved[]): Resolved[] {
    return parts.flatMap((part): Resolved[] => {
      if (typeof part !== "string") return [part];
      this.budget.spend(part.length);
      return [...part];
    });
  }
}

function keysOf(before: Map<string, Resolved>, after: Map<string, Resolved>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])];
}

/** An item under an `Fn::If` may turn out to be no item at all. */
function differingLength(before: Resolved[], after: Resolved[]): Differs {
  return [...before, ...after].some((item) => branchesOf(item).condition) ? "maybe" : "yes";
}

function branchesOf(value: Resolved): { condition?: Resolved; values: Resolved[] } {
  if (!(value instanceof Deferred) || value.kind !== "Fn::If") return { values: [value] };
  const [condition, ifTrue, ifFalse] = value.args;
  return { condition, values: [ifTrue, ifFalse] };
}

function targetOf({ args: [id, attribute] }: Deferred): { id: string; attribute?: string } | undefined {
  return typeof id === "string" && typeof attribute !== "object" ? { id, attribute } : undefined;
}
