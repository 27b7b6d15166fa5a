// CloudFormation's intrinsic functions and conditions. Whatever is malformed or needs AWS is left deferred.
import { splitAttribute } from "./parse";
import { perKind, type Ask, type Question } from "./per-kind";
import { Deferred, joined, type Resolved } from "./resolved";
import type { Scope } from "./scope";
import { entriesOf, entryOf, isMapping, textOf, type Value } from "./values";

/** These choose by their arguments, so they need the stack's account and region. Others only carry them along. */
const CHOOSERS = ["Fn::Equals", "Fn::FindInMap", "Fn::Split"];

export class Evaluator {
  private readonly conditions = new Map<string, Question<Resolved>>();

  constructor(readonly scope: Scope) {}

  /** "true", "false" or deferred. */
  condition(name: string, ask: Ask): Resolved {
    const work = (inner: Ask) => {
      const result = this.evaluate(this.scope.entry("Conditions", name), inner, true);
      return result === "true" || result === "false" ? result : new Deferred("Condition", [result]);
    };
    return ask(this.conditions.getOrInsertComputed(name, () => perKind(work)));
  }

  evaluate(value: Value | undefined, ask: Ask, knowsPlace: boolean): Resolved {
    this.scope.budget.spend();
    const inner = (item: Value | undefined) => this.evaluate(item, ask, knowsPlace);
    if (Array.isArray(value)) return value.map(inner).filter((item) => item !== undefined);
    if (!isMapping(value)) return textOf(value);
    const entries = entriesOf(value);
    const [name = "", argument = null] = entries[0] ?? [];
    if (entries.length === 1 && (name === "Ref" || name.startsWith("Fn::") || this.namesCondition(name, argument))) {
      return this.call(name, argument, ask, knowsPlace || CHOOSERS.includes(name));
    }
    return new Map(entries.map(([key, item]) => [key, inner(item)] as const).filter(([, item]) => item !== undefined));
  }

  /** A policy's statement has a Condition too, but that one is a mapping. */
  private namesCondition(key: string, argument: Value): boolean {
    return (
      key === "Condition" && typeof argument === "string" && this.scope.entry("Conditions", argument) !== undefined
    );
  }

  private call(name: string, argument: Value, ask: Ask, knowsPlace: boolean): Resolved {
    const inner = (item: Value | undefined) => this.evaluate(item, ask, knowsPlace);
    const list = Array.isArray(argument) ? argument : [argument];
    const word = textOf(list[0]);
    if (word !== undefined) {
      if (name === "Ref") return this.scope.ref(word, ask, knowsPlace);
      if (name === "Condition") return this.condition(word, ask);
      if (name === "Fn::Sub") return this.substitute(word, list[1], ask, knowsPlace);
      if (name === "Fn::If") {
        const holds = this.condition(word, ask);
        if (typeof holds === "string") return inner(list[holds === "true" ? 1 : 2]);
        return new Deferred(name, [holds, inner(list[1]), inner(list[2])]);
      }
      if (name === "Fn::GetAZs" && word === "") return new Deferred(name, [inner({ Ref: "AWS::Region" })]);
    }
    const args = list.map(inner);
    return this.apply(name, args) ?? new Deferred(name, args);
  }

  /** Undefined if the arguments do not settle it. */
  private apply(name: string, args: Resolved[]): Resolved {
    const [first, second] = args;
    const { budget } = this.scope;
    switch (name) {
      case "Fn::GetAtt":
        return typeof first === "string" && args.length > 1
          ? new Deferred("resource", [first, joined(interleaved(args.slice(1), "."), budget)])
          : undefined;
      case "Fn::Join":
        return typeof first === "string" && Array.isArray(second)
          ? joined(interleaved(second, first), budget)
          : undefined;
      case "Fn::Split":
        if (typeof first !== "string" || typeof second !== "string") return undefined;
        budget.spend(second.length);
        return second.split(first);
      case "Fn::Select":
        return typeof first === "string" && Array.isArray(second) ? second[Number(first)] : undefined;
      case "Fn::FindInMap": {
        const keys = args.slice(0, 3);
        const found = this.scope.findInMap(keys);
        if (!keys.every((key) => typeof key === "string")) return new Deferred(name, [...args, found]);
        const options = args[3];
        return found ?? (options instanceof Map ? options.get("DefaultValue") : undefined);
      }
      case "Fn::Equals":
        return typeof first === "string" && typeof second === "string" ? String(first === second) : undefined;
      case "Fn::Not":
        return typeof first === "string" ? String(first !== "true") : undefined;
      case "Fn::And":
        return args.includes("false") ? "false" : args.every((arg) => arg === "true") ? "true" : undefined;
      case "Fn::Or":
        return args.includes("true") ? "true" : args.every((arg) => arg === "false") ? "false" : undefined;
      default:
        return undefined;
    }
  }

  private substitute(text: string, variables: Value | undefined, ask: Ask, knowsPlace: boolean): Resolved {
    // Every second piece is what stood between "${" and "}".
    const pieces = text.split(/\$\{([^{}]*)\}/).map((piece, index) => {
      if (index % 2 === 0) return piece;
      if (piece.startsWith("!")) return `\${${piece.slice(1)}}`;
      const name = piece.trim();
      const variable = entryOf(variables, name);
      if (variable !== undefined) return this.evaluate(variable, ask, knowsPlace);
      const attribute = splitAttribute(name);
      return Array.isArray(attribute) ? new Deferred("resource", attribute) : this.scope.ref(name, ask, knowsPlace);
    });
    return joined(pieces, this.scope.budget);
  }
}

function interleaved(items: readonly Resolved[], separator: string): Resolved[] {
  return items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
}
