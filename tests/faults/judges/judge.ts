import { isDeepStrictEqual } from "node:util";
import type { LoggedCall } from "../../simulator";
import type { Declared } from "../programs";

export type Rule =
  | "run failed"
  | "not converged"
  | "wrongly deleted"
  | "undeclared touched"
  | "done twice"
  | "deleted unannounced"
  | "went on after Ctrl-C"
  | "passed an alarm"
  | "out of turn"
  | "diff after refresh";

export type Report = (rule: Rule, detail: string) => void;

/** The run in progress. */
export interface Turn {
  declared: Declared;
  /** The programs whose overrides a rollback may restore. */
  rollsBackTo?: Declared[];
  /** Its credentials have expired, or it has been killed. */
  readonly cutShort: boolean;
}

/** Judges by the simulator's records and the program alone, never by what the product says or stores. */
export interface Judge {
  /** Sees each call before it takes effect. */
  onCall(call: LoggedCall, turn: Turn): void;
  /** After a run that reported success. */
  onSuccess(declared: Declared): void;
}

export function expectSame(report: Report, what: string, found: unknown, expected: unknown): void {
  const [foundText, expectedText] = [JSON.stringify(found), JSON.stringify(expected)];
  if (isDeepStrictEqual(JSON.parse(foundText), JSON.parse(expectedText))) return;
  report("not converged", `${what}\n  found    ${foundText}\n  expected ${expectedText}`);
}

export const byId = <Item extends { id: string }>(items: Item[]) => items.toSorted((a, b) => (a.id < b.id ? -1 : 1));
