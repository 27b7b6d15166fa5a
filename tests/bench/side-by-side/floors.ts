import type { Floor } from "./scenario";

/** A ratio means something only if the peer, too, did the job. */
function ratioFloor(factor: number, unit: string, metric: Floor["metric"], beyondLeast = false): Floor {
  return {
    metric,
    text: `${factor}x ${unit}`,
    judge(ours, peer, leastSeconds) {
      if (peer.problem) return { met: false, achieved: "the peer failed" };
      const unavoidable = beyondLeast ? leastSeconds : 0;
      const ratio = (peer[metric] - unavoidable) / (ours[metric] - unavoidable);
      return { met: ratio >= factor, achieved: `${(Math.floor(ratio * 10) / 10).toFixed(1)}x` };
    },
  };
}

export const faster = (factor: number) => ratioFloor(factor, "faster", "seconds");

export const fewerReads = (factor: number) => ratioFloor(factor, "fewer reads", "reads");

export const lessTimeLost = (factor: number) => ratioFloor(factor, "less time beyond the least", "seconds", true);

export const readsAtMost = (limit: number): Floor => ({
  metric: "reads",
  text: `at most ${limit} reads`,
  judge: ({ reads }) => ({ met: reads <= limit, achieved: String(reads) }),
});

export const failsWithin = (limit: number): Floor => ({
  metric: "seconds",
  text: `fails within ${limit} s of the errors`,
  judge: ({ secondsAfterCause }) => ({
    met: secondsAfterCause! <= limit,
    achieved: `${secondsAfterCause!.toFixed(1)} s`,
  }),
});

/** For a row that is only reported. */
export const NO_FLOOR: Floor = { ...faster(0), text: "none" };

export const callsAtMost = (limit: number, other: Floor): Floor => ({
  ...other,
  text: `${other.text}, in at most ${limit} calls`,
  judge(ours, ...rest) {
    const { met, achieved } = other.judge(ours, ...rest);
    return { met: met && ours.calls <= limit, achieved };
  },
});
