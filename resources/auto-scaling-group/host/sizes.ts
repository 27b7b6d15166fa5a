// Which sizes a change leaves the group with. Nothing here makes a call.
import { clamp } from "es-toolkit/math/clamp";
import { DRAINING_TAG, isDrained, tagsOf } from "./description";
import { SIZES } from "./fields";
import type { GroupChange, Inputs } from "./types";

type Size = (typeof SIZES)[number];

/**
 * The inputs, with each size that the program did not choose just now made to fit those that it did. Such a size is
 * an ignored one, one that a replacement takes over, or the capacity from before a delete that was given up.
 */
export function withFittingSizes(change: GroupChange): Inputs {
  const { inputs, declared, remote, context } = change;
  const isKept = (size: Size) => inputs[size] !== declared[size] || context.ignores(size);
  let { minSize, maxSize, desiredCapacity } = inputs;
  const group = remote.latest;
  const wasDrained = group !== undefined && isDrained(group);
  if (wasDrained && (desiredCapacity === undefined || context.ignores("desiredCapacity")))
    desiredCapacity = Number(tagsOf(group)[DRAINING_TAG]);
  // In an update, AWS itself moves a capacity that is not sent into the new bounds.
  else if (group && !change.due.includes("desiredCapacity")) return inputs;

  const chosen = isKept("desiredCapacity") || wasDrained ? undefined : desiredCapacity;
  if (isKept("minSize")) minSize = Math.min(minSize, maxSize, chosen ?? Infinity);
  if (isKept("maxSize")) maxSize = Math.max(minSize, maxSize, chosen ?? 0);
  if (desiredCapacity !== undefined) desiredCapacity = clamp(desiredCapacity, minSize, maxSize);
  return { ...inputs, minSize, maxSize, desiredCapacity };
}

/** The sizes to send although the program has not changed them. */
export function forcedSizes({ remote: { latest } }: GroupChange): readonly Size[] {
  return latest && isDrained(latest) ? SIZES : [];
}

/** The sizes that the group has once the change is applied. */
export function plannedSizes(change: GroupChange): Record<Size, number> {
  const { MinSize = 0, MaxSize = 0, DesiredCapacity = 0 } = change.live;
  const { set } = change.plan({ only: SIZES, force: forcedSizes(change) });
  const { minSize = MinSize, maxSize = MaxSize } = set;
  return { minSize, maxSize, desiredCapacity: set.desiredCapacity ?? clamp(DesiredCapacity, minSize, maxSize) };
}

/** A bound that a schedule has moved is not ours to move back, even to make room for another size. */
export function obstacleToSizes(change: GroupChange): string | undefined {
  const { minSize, maxSize, desiredCapacity } = plannedSizes(change);
  if (minSize <= desiredCapacity && desiredCapacity <= maxSize) return undefined;
  return (
    `The new sizes do not fit the group's live bounds, ${change.live.MinSize} to ${change.live.MaxSize}, which ` +
    `something else has set. Change minSize and maxSize as well, or wait until the bounds move back.`
  );
}
