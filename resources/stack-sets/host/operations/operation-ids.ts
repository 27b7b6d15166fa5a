import { randomBytes } from "node:crypto";

/** Whose work an operation is: the set's rollout of its definition, or an instance resource's. */
export type Author = "set" | "instances";

/** AWS keeps nothing else that a later run could know its own operations by, so the id says who started it. */
export function newOperationId(author: Author, stackOwner: string): string {
  return `orderly-${author}-${stackOwner}-${randomBytes(8).toString("hex")}`;
}

export function isBy(author: Author, operationId: string | undefined): boolean {
  return operationId?.startsWith(`orderly-${author}-`) ?? false;
}

export function isFromStack(stackOwner: string, operationId: string): boolean {
  return operationId.startsWith("orderly-") && operationId.split("-")[2] === stackOwner;
}
