// What an edit of the targets leaves behind.
import type { Aws } from "../../../../provider/aws";
import { isBroken, type StackInstance } from "../operations/stack-instance";
import { coveredBy } from "../operations/organization";
import { exactly, type Selection } from "../operations/rectangles";
import type { Edit } from "./state";

interface HeldEdit {
  edit: Edit;
  /** The broken instances that the resource did not cover before it. */
  successors: StackInstance[];
  spared: StackInstance[];
}

/**
 * The edits whose removal waits until what they added works. An instance that was covered before an edit does not hold
 * it up, or one that always fails would block every removal.
 */
export async function heldEdits(
  aws: Aws,
  edits: readonly Edit[],
  own: readonly StackInstance[],
  instances: readonly StackInstance[],
): Promise<HeldEdit[]> {
  const broken = own.filter(isBroken);
  const staying = new Set(own);
  const others = instances.filter((instance) => !staying.has(instance));
  const held: HeldEdit[] = [];
  for (const edit of edits) {
    const older = new Set(await coveredBy(aws, edit.before, broken, "if readable"));
    const successors = broken.filter((instance) => !older.has(instance));
    const spared = successors.length > 0 ? await coveredBy(aws, edit.dropped, others, "if readable") : [];
    if (spared.length > 0) held.push({ edit, successors, spared });
  }
  return held;
}

/** The instances that stay, although the OU that AWS files them under has been dropped. */
export function misfiled(
  own: readonly StackInstance[],
  left: readonly Selection[],
  wanted: readonly Selection[],
): Selection[] {
  const droppedOus = new Set(left.flatMap(({ ous }) => ous));
  for (const ou of wanted.flatMap(({ ous }) => ous)) droppedOus.delete(ou);
  return exactly(
    own.filter(({ ou }) => droppedOus.has(ou)),
    true,
  );
}
