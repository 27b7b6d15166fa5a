// A template's values once its functions have been worked out as far as they can be without AWS.
import { CannotEvaluate } from "./per-kind";

/** `undefined` is `AWS::NoValue`. A condition is "true" or "false". */
export type Resolved = string | undefined | Resolved[] | Map<string, Resolved> | Deferred;

/**
 * A value that only AWS knows. Two are equal if their kinds and arguments are. The kind is the name of a function
 * or of a pseudo parameter, or one of these:
 * - `text`: its arguments, joined
 * - `resource`: a logical id, and an attribute unless it is a `Ref`
 * - `parameter`: the name of one whose value is hidden, and stays as it is
 * - `ssm`: the name of an SSM parameter
 * - `unknown`: a value that is not known until `pulumi up`, and is never surely equal to another
 */
export class Deferred {
  constructor(
    readonly kind: string,
    readonly args: Resolved[] = [],
  ) {}
}

/** Bounds time and memory. A few nested `Fn::Sub`s can stand for more text than any machine holds. */
export class Budget {
  constructor(private steps: number) {}

  spend(steps = 1): void {
    this.steps -= steps;
    if (this.steps < 0) throw new CannotEvaluate("takes too many steps to evaluate");
  }
}

/** Joins pieces into one form, whether `Fn::Sub`, `Fn::Join` or plain text wrote them. */
export function joined(pieces: readonly Resolved[], budget: Budget): Resolved {
  const parts: Resolved[] = [];
  for (const piece of pieces) {
    for (const part of partsOf(piece)) {
      const last = parts.at(-1);
      budget.spend(typeof part === "string" ? 1 + part.length / 8 : 1);
      if (typeof part === "string" && typeof last === "string") parts[parts.length - 1] = last + part;
      else if (part !== "" && part !== undefined) parts.push(part);
    }
  }
  return parts.length > 1 ? new Deferred("text", parts) : (parts[0] ?? "");
}

export function partsOf(text: Resolved): Resolved[] {
  return text instanceof Deferred && text.kind === "text" ? text.args : [text];
}
