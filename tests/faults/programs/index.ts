import type { Program } from "../../support/model-engine";
import type { Editor, Edits, Named } from "./edit";
import { declareFleet, declareGroup, fleetEdits, groupEdits, newPool, type Pool } from "./pools";
import { declareSet, labelsOfSet, newSet, setEdits, type SetPart } from "./stack-set";

/** A program, as data. */
export interface Declared {
  set?: SetPart;
  groups: Pool[];
  fleets: Pool[];
  /** Everything watches an alarm, bakes, and may roll back or wait for users. */
  gated?: boolean;
  /** Instances read their stacks' outputs, and a refresh scans for drift. */
  readsStacks?: boolean;
}

export const NOTHING: Declared = { groups: [], fleets: [] };

export function firstProgram(editor: Editor): Declared {
  const { random } = editor;
  const parts = random.pick(["set", "set", "set", "set", "group", "fleet", "group fleet", "set group fleet"]);
  const pools = (kind: "group" | "fleet") =>
    Array.from({ length: parts.includes(kind) ? random.between(1, 2) : 0 }, () => newPool(kind, editor));
  return { set: parts.includes("set") ? newSet(editor) : undefined, groups: pools("group"), fleets: pools("fleet") };
}

/** @param afterKill State may not know what the last run did, so only named things are edited, and only by revisions. */
export function nextProgram(last: Declared, editor: Editor, afterKill: boolean) {
  const declared: Declared = JSON.parse(JSON.stringify(last));
  const edits: string[] = [];
  const edit = <Part>(part: Part, members: Named[], { revisions, others }: Edits<Part>) => {
    if (members.length === 0 || (afterKill && members.some(({ name }) => !name))) return;
    for (let count = editor.random.between(1, 3); count > 0; count--) {
      const choices = afterKill || editor.random.chance(0.4) ? revisions : others;
      const [name, apply] = editor.random.pick(Object.entries(choices));
      apply(part, editor);
      edits.push(name);
    }
  };
  if (declared.set) edit(declared.set, [declared.set], setEdits);
  edit(declared.groups, declared.groups, groupEdits);
  edit(declared.fleets, declared.fleets, fleetEdits);
  return { declared, edits };
}

/** Whether going back over these edits only gives settings their earlier values. */
export const canRevert = (edits: string[]) =>
  edits.every((name) => [setEdits, groupEdits, fleetEdits].some(({ revisions }) => name in revisions));

export const programOf =
  ({ set, groups, fleets, gated, readsStacks }: Declared): Program =>
  ({ orderly }) => {
    if (set) declareSet(orderly, set, gated, readsStacks);
    for (const group of groups) declareGroup(orderly, group, gated);
    for (const fleet of fleets) declareFleet(orderly, fleet, gated);
  };

export const labelsOf = ({ set, groups, fleets }: Declared) =>
  [...(set ? labelsOfSet(set) : []), ...[...groups, ...fleets].map(({ labels }) => labels[0])].sort();
