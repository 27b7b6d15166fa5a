import { z } from "zod";
import { duration, parseDuration } from "./duration";

export const regionName = z.string().regex(/^[a-zA-Z0-9-]{1,128}$/, 'must be a region name such as "eu-west-1"');
const positiveDuration = duration.refine((text) => parseDuration(text) !== 0, "must be longer than zero");

const waiting = { pollInterval: positiveDuration, stallTimeout: positiveDuration };
const counts = { maxConcurrentCount: z.int().min(1), failureToleranceCount: z.int().min(0) };
const queueing = { queue: z.string().min(1), ...counts };
const watching = { alarms: z.array(z.string().min(1).max(1_600)).max(100), bakeTime: duration };
const rollout = {
  ...counts,
  ...watching,
  rollbackOnFailure: z.boolean(),
  maxConcurrentPercentage: z.int().min(1).max(100),
  failureTolerancePercentage: z.int().min(0).max(100),
  concurrencyMode: z.enum(["STRICT_FAILURE_TOLERANCE", "SOFT_FAILURE_TOLERANCE"]),
  regionConcurrencyType: z.enum(["SEQUENTIAL", "PARALLEL"]),
  regionOrders: z.array(regionName),
  failOnToleratedFailures: z.boolean(),
};

/** A count and its percentage are two spellings of one field. */
const PAIRS = [
  ["maxConcurrentCount", "maxConcurrentPercentage"],
  ["failureToleranceCount", "failureTolerancePercentage"],
] as const;

function preferencesOf<Shape extends z.ZodRawShape>(shape: Shape) {
  return z
    .strictObject({ ...waiting, ...shape })
    .partial()
    .superRefine((given, context) => {
      for (const [count, percentage] of PAIRS) {
        if (count in given && percentage in given) {
          context.addIssue({ code: "custom", message: `sets both ${count} and ${percentage}; keep one` });
        }
      }
    });
}

/** `operationPreferences` for a resource that only waits. */
export const waitPreferences = preferencesOf({});
/** `operationPreferences` for a resource that can join a named queue. */
export const queuePreferences = preferencesOf(queueing);
/** `operationPreferences` for an AWS resource that can join a named queue, and watches alarms. */
export const alarmPreferences = preferencesOf({ ...queueing, ...watching });
/** `operationPreferences` for a stack set, a wave or an instance. */
export const stackSetPreferences = preferencesOf(rollout);
/** The stack's config serves every kind of resource. */
export const anyPreferences = preferencesOf({ ...queueing, ...rollout });

/** Resolved `operationPreferences`. A field that nobody set is absent. */
export type Preferences = z.output<typeof anyPreferences>;

/** Takes each field from the first layer that sets it. */
export function resolvePreferences(layers: readonly (Preferences | undefined)[]): Preferences {
  return layers.reduceRight<Preferences>((farther, nearer = {}) => {
    const kept = { ...farther };
    for (const pair of PAIRS) {
      if (pair.some((field) => field in nearer)) for (const field of pair) delete kept[field];
    }
    return { ...kept, ...nearer };
  }, {});
}
