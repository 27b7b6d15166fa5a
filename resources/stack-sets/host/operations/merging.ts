// Which requests on one stack set become one operation, and which operations may run side by side.
import { digest, groupBy, type Batch, type Preferences, type QueuePolicy } from "../../../../provider";
import type { StackSetApi } from "./api";
import type { Values } from "./parameters";
import { overlap, rankIn, rectangles, shareRegion, type Selection } from "./rectangles";
import { isPaced, isParallel, regionOrderOf, ROLLOUT_FIELDS } from "./preferences";

export type Verb = "create" | "update" | "delete";

/** What to do to some instances. */
export interface InstanceChange {
  verb: Verb;
  preferences: Preferences;
  /** What leads the progress line, if not the verb. */
  label?: string;
  /** Omitted leaves them as they are; empty clears them. */
  overrides?: Values;
  retainStacks?: boolean;
  /** The set has a staged rollout, which this change must not carry on. */
  guarded?: boolean;
  /** With the deletes before it, this one empties the set, so no other is worth waiting for. */
  empties?: boolean;
}

export interface InstanceRequest extends InstanceChange {
  api: StackSetApi;
  selection: Selection;
  managedExecution: boolean;
  /** Requests merge only with those of the same key. Halving a batch by it finds the request that AWS rejects. */
  splitKey: string;
}

/** The set's own work, beside which nothing runs and which nothing overtakes. */
interface ExclusiveRequest {
  selection?: undefined;
}

export type Request = InstanceRequest | ExclusiveRequest;

export const mergingPolicy: Required<QueuePolicy<Request>> = {
  gather: {
    quietMs: 500,
    maxAgeMs: 5_000,
    unless: (request) => !request.selection || !mayMerge(request),
    isLast: (request) => Boolean(request.selection && request.empties),
  },
  plan: (waiting) =>
    splitWhereOrderMatters(waiting).flatMap((part): Batch<Request>[] => (isInstanceWork(part) ? merge(part) : [part])),
  mayStart: (batch, ahead) =>
    ahead.every((other) => isInstanceWork(batch) && isInstanceWork(other) && mayRunBeside(batch, other)),
};

function isInstanceWork(batch: Batch<Request>): batch is Batch<InstanceRequest> {
  return batch[0]?.selection !== undefined;
}

/** Cuts the line wherever order matters: at the set's own work, and between two requests on one instance. */
function splitWhereOrderMatters(waiting: readonly Request[]): Request[][] {
  const parts: Request[][] = [];
  for (const request of waiting) {
    const part = parts.at(-1);
    const { selection } = request;
    if (selection && part?.every((earlier) => earlier.selection && !overlap(earlier.selection, selection))) {
      part.push(request);
    } else parts.push([request]);
  }
  return parts;
}

function hasOneAccount({ selection: { accounts, except, url } }: InstanceRequest): boolean {
  return accounts.length === 1 && !except && url === undefined;
}

/** Merged regions run together, which is wider than a request for several would go alone, unless the user says how. */
function mayMerge({ selection, preferences }: InstanceRequest): boolean {
  return selection.regions.length === 1 || isParallel(preferences) || isPaced(preferences);
}

const kinds = new WeakMap<InstanceRequest, string>();

/** Equal for requests that one call could serve. */
function kindOf(request: InstanceRequest): string {
  return kinds.getOrInsertComputed(request, () => {
    const { verb, overrides, retainStacks, guarded, splitKey, preferences } = request;
    const rollout = ROLLOUT_FIELDS.map((field) => preferences[field]);
    return digest([
      verb,
      overrides,
      retainStacks,
      guarded,
      splitKey,
      rollout,
      isPaced(preferences) || hasOneAccount(request),
    ]);
  });
}

function merge(part: Batch<InstanceRequest>): Batch<InstanceRequest>[] {
  const alike = [...groupBy(part, ({ api }) => api).values()].flatMap((same) => [...groupBy(same, kindOf).values()]);
  return alike.flatMap((requests) => {
    const [first] = requests;
    if (isPaced(first.preferences)) {
      const rank = rankIn(regionOrderOf(first.preferences));
      const firstRank = (batch: InstanceRequest[]) =>
        Math.min(...batch.flatMap(({ selection }) => selection.regions.map(rank)));
      return rectangles(requests, true).sort((a, b) => firstRank(a) - firstRank(b));
    }
    const alone = requests.filter((request) => !mayMerge(request)).map((request) => [request]);
    return [...rectangles(requests.filter(mayMerge), hasOneAccount(first)), ...alone];
  });
}

/** The user's own; but where they set no limit, merged requests run just as they would side by side. */
export function preferencesFor(batch: readonly [InstanceRequest, ...InstanceRequest[]]): Preferences {
  const [first] = batch;
  if (batch.length === 1 || isPaced(first.preferences)) return first.preferences;
  const everyAccountAtOnce = { maxConcurrentPercentage: 100, failureTolerancePercentage: 100 };
  return { ...first.preferences, regionConcurrencyType: "PARALLEL", ...(hasOneAccount(first) && everyAccountAtOnce) };
}

function mayRunBeside(batch: Batch<InstanceRequest>, other: Batch<InstanceRequest>): boolean {
  return batch.every((a) =>
    other.every((b) => {
      if (!a.managedExecution || overlap(a.selection, b.selection)) return false;
      if (!isPaced(a.preferences) && !isPaced(b.preferences)) return true;
      return isParallel(a.preferences) && isParallel(b.preferences) && !shareRegion(a.selection, b.selection);
    }),
  );
}
