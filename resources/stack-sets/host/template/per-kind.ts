// A set may have 17,000 stacks, but few parts of its template differ between them, and those in few ways. So each
// piece of work notes what it asked about a stack, and is done again only for a stack that answers differently.
import type { TemplateParameters } from "../../template-diff";

/** At preview, the whole or any one value may be `UNKNOWN`. A value that AWS hides is `MASKED`. */
export type Parameters = TemplateParameters | string;

export interface Stack {
  account?: string;
  region?: string;
  overrides?: Parameters;
  /** Absent if they stay as they are. */
  newOverrides?: Parameters;
}

/** Something to know about a stack. Answers are told apart by identity. */
export interface Question<Answer> {
  (stack: Stack): Answer;
  isSameForAll?: boolean;
}

export type Ask = <Answer>(question: Question<Answer>) => Answer;

/** Ends a comparison. The message completes "the template ...". */
export class CannotEvaluate extends Error {}

/** A decision tree: each branch is one answer to its node's question. */
interface Node<Answer> {
  question?: Question<unknown>;
  branches?: Map<unknown, Node<Answer>>;
  leaf?: { answer: Answer };
}

/** A question that a stack answers by itself. */
export function factOf<Answer>(stacks: readonly Stack[], read: (stack: Stack) => Answer): Question<Answer> {
  const first = read(stacks[0] ?? {});
  const isSameForAll = stacks.every((stack) => read(stack) === first);
  return Object.assign(isSameForAll ? () => first : read, { isSameForAll });
}

/** A question that takes work. `work` must learn about the stack only through `ask`. */
export function perKind<Answer>(work: (ask: Ask) => Answer): Question<Answer> {
  const root: Node<Answer> = {};
  let lastStack: Stack | undefined;
  let lastLeaf: Node<Answer>["leaf"];

  const grow = (stack: Stack) => {
    let node = root;
    const asked = new Set<unknown>();
    const answer = work((other) => {
      const given = other(stack);
      if (other.isSameForAll || asked.has(other)) return given;
      asked.add(other);
      node.question = other;
      node = (node.branches ??= new Map<unknown, Node<Answer>>()).getOrInsertComputed(given, () => ({}));
      return given;
    });
    question.isSameForAll = node === root;
    return (node.leaf = { answer });
  };

  const question: Question<Answer> = (stack) => {
    if (stack !== lastStack) {
      lastStack = stack;
      lastLeaf = undefined;
      let node: Node<Answer> | undefined = root;
      while (node?.question) node = node.branches?.get(node.question(stack));
      lastLeaf = node?.leaf ?? grow(stack);
    }
    if (!lastLeaf) throw new CannotEvaluate("has a circular dependency");
    return lastLeaf.answer;
  };
  return question;
}

/** `perKind` for answers that are plain data. Equal ones become one, so that what asks for them sees fewer kinds. */
export function perKindOfData<Answer>(work: (ask: Ask) => Answer): Question<Answer> {
  const answers = new Map<string, Answer>();
  return perKind((ask) => {
    const answer = work(ask);
    return answers.getOrInsertComputed(JSON.stringify(answer), () => answer);
  });
}
