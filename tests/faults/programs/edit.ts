import type { Random } from "../random";

export interface Editor {
  random: Random;
  /** A number that no earlier edit has used. */
  fresh(): number;
}

/** Changes a program's part in place. */
export type Edit<Part> = (part: Part, editor: Editor) => unknown;

export interface Edits<Part> {
  /** These give a setting a value that it never had, so the engine sees a diff whatever a killed run left in state. */
  revisions: Record<string, Edit<Part>>;
  others: Record<string, Edit<Part>>;
}

/** What stack sets, groups and fleets have in common. */
export interface Named {
  /** Written on the thing at AWS, so that the judges know it under any name. A replacement gets a new one. */
  id: string;
  /** The name in the program, followed by its aliases. */
  labels: string[];
  /** The name at AWS, unless that is generated. */
  name?: string;
}

export function newNamed(kind: string, { random, fresh }: Editor): Named {
  const id = `${kind}${fresh()}`;
  return { id, labels: [id], name: random.chance(0.7) ? id : undefined };
}

export function rename(named: Named, { fresh }: Editor): void {
  named.labels.unshift(`renamed${fresh()}`);
}

/** By a new name at AWS or, where that is generated, by a new name in the program with no alias. */
export function replace(named: Named, { fresh }: Editor): void {
  named.id = `replacement${fresh()}`;
  if (named.name) named.name = named.id;
  else named.labels = [named.id];
}

export const GATES = { alarms: ["errors"], bakeTime: "2s" };

export const aliasesOf = ({ labels }: Named) => ({ aliases: labels.slice(1).map((name) => ({ name })) });
