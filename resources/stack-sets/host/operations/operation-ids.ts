// AWS keeps nothing else by which a later run could know an operation, so its id says who started it, and why.
import { randomBytes } from "node:crypto";

/** Whose work an operation is: the set's rollout of its definition, an instance resource's, or a refresh's. */
export type Author = "set" | "instances" | "drift";

/** What an id can say of its operation. */
export type Mark =
  /** It gave the set a new definition. */
  | "definition"
  /** It changed managed execution or auto-deployment. */
  | "settings"
  /** Its definition has a new NoEcho value, of which AWS shows no other trace. */
  | "noecho"
  /** A create sent it, to a set that a killed run had left. */
  | "takeover"
  /** All its instances had failed before. */
  | "retry"
  /** It served several resources under a tolerance that nobody chose, so its success excuses no failure. */
  | "merged";

/** The operations that this run has submitted. */
export const startedHere = new Set<string>();

export function newOperationId(author: Author, stackOwner: string, marks: readonly Mark[] = []): string {
  const id = ["orderly", author, stackOwner, randomBytes(8).toString("hex"), ...marks].join("-");
  startedHere.add(id);
  return id;
}

export function isBy(author: Author, operationId: string | undefined): boolean {
  return operationId?.startsWith(`orderly-${author}-`) ?? false;
}

export function isFromStack(stackOwner: string, operationId = ""): boolean {
  return operationId.startsWith("orderly-") && operationId.split("-")[2] === stackOwner;
}

export function hasMark(mark: Mark, operationId = ""): boolean {
  return operationId.startsWith("orderly-") && operationId.split("-").includes(mark, 4);
}
