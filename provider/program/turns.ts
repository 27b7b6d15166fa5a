// The members of a named queue go to the engine in the order in which the program declares them. Waiting here, before
// a resource is registered, holds none of the engine's slots.
import * as pulumi from "@pulumi/pulumi";
import { peek } from "./peek";
import { getStore } from "./sdk";

interface Turns {
  /** Settles once every resource so far has joined its queue, or is known to have none. */
  joined: Promise<unknown>;
  queues: Map<string, { admitted: Promise<unknown>; changing: Set<Promise<unknown>> }>;
}

const turnsOfRun = new WeakMap<object, Turns>();

/**
 * Resolves when the resource may be registered.
 * @param layers Its own `operationPreferences`, then those that it falls back on.
 */
export function turnOf(resource: pulumi.Resource, layers: unknown[]): Promise<unknown> | undefined {
  if (pulumi.runtime.isDryRun() || layers.every((layer) => layer === undefined)) return undefined;
  const turns = turnsOfRun.getOrInsert(getStore(), { joined: Promise.resolve(), queues: new Map() });
  const joining = turns.joined.then(async () => {
    const given = await Promise.all(layers.map(async (layer) => (await peek(layer)).value as Preferences | undefined));
    const name = given.find((layer) => layer?.queue)?.queue;
    if (name === undefined) return {};
    const limit = Math.max(1, given.find((layer) => layer?.maxConcurrentCount)?.maxConcurrentCount ?? 1);
    const queue = turns.queues.getOrInsert(name, { admitted: Promise.resolve(), changing: new Set() });
    queue.admitted = queue.admitted.then(async () => {
      while (queue.changing.size >= limit) await Promise.race(queue.changing);
      // After a failure the next is still registered, or `--continue-on-error` would take it for removed.
      const leave = () => queue.changing.delete(done);
      const done: Promise<unknown> = peek(resource.urn).then(leave, leave);
      queue.changing.add(done);
    });
    return { turn: queue.admitted };
  });
  turns.joined = joining.catch(() => {});
  return joining.then(({ turn }) => turn);
}

interface Preferences {
  queue?: string;
  maxConcurrentCount?: number;
}
