// Changes that a release left half done: how they are recorded, and how they are brought back.
import { Simulator } from "../../simulator";
import type { StoredResource } from "../../support";
import { ModelStack, type Program } from "../../support/model-engine";
import { identitiesIn, type Recording, servicesOf } from "./release";

export interface Scenario {
  /** What AWS holds, in the form of `holds`. */
  observe(sim: Simulator): unknown[];
  /** Deployed in full. */
  before: { program: Program; holds: unknown[] };
  /** Deployed under the trouble or the outage. */
  after: Scenario["before"];
  /** Returns a function that ends it. */
  trouble?(sim: Simulator): () => void;
  /** Credentials expire just before or after this call. Its reply is lost unless `answered` is set. */
  outage?: { before?: string; after?: string; answered?: boolean };
  /** Text that the recorded state must hold, to show that the run ended where it was meant to. */
  stateShows: string;
}

export interface HalfDone {
  state: StoredResource[];
  writes: (Recording["writes"][number] & { time: number })[];
  identities: Record<string, string>;
  endedAt: number;
}

const NAME = "released";

function emptyAws(): Simulator {
  jest.useFakeTimers({ now: Date.UTC(2020, 0), doNotFake: ["nextTick", "setImmediate", "queueMicrotask"] });
  return new Simulator({ cloudFormation: { stackMs: 2_000, operationMs: 1_000 } });
}

/** The ids that AWS made up, instance refreshes' too. */
function madeUpIn(sim: Simulator): Record<string, string> {
  const refreshes = sim.autoScaling
    .groupNames()
    .flatMap((name) => sim.autoScaling.group(name).refreshes)
    .map(({ InstanceRefreshId }, index) => [`refresh ${index}`, InstanceRefreshId]);
  return { ...identitiesIn(sim), ...Object.fromEntries(refreshes) };
}

export async function recordHalfDone({ before, after, trouble, outage, stateShows }: Scenario): Promise<HalfDone> {
  const sim = emptyAws();
  const stack = new ModelStack(sim, { name: NAME });
  trouble?.(sim);
  await stack.up(before.program);
  const expire = () => void sim.sts.expire("test");
  sim.onCall = ({ action }) => {
    if (action === outage?.before) return expire();
    if (action !== outage?.after) return undefined;
    sim.onCall = expire;
    return outage.answered ? undefined : "lost-reply";
  };
  await stack.start("up", after.program).done;
  const state = stack.exportState();
  expect(JSON.stringify(state)).toContain(stateShows);
  const writes = sim
    .writes()
    .filter(({ applied }) => applied)
    .map(({ service, action, account, region, input, time }) => ({ service, action, account, region, input, time }));
  return { state, writes: writes as HalfDone["writes"], identities: madeUpIn(sim), endedAt: Date.now() };
}

/** AWS and the stack as the release left them, with the trouble over. Today's package has no part in making either. */
export function reopenHalfDone({ trouble }: Scenario, { state, writes, identities, endedAt }: HalfDone) {
  const sim = emptyAws();
  const repair = trouble?.(sim);
  const withNewIds = <Value>(value: Value): Value => {
    let text = JSON.stringify(value);
    for (const [thing, id] of Object.entries(madeUpIn(sim))) {
      if (identities[thing]) text = text.replaceAll(identities[thing], id);
    }
    return JSON.parse(text);
  };
  for (const { service, time, ...call } of writes) {
    jest.setSystemTime(time);
    servicesOf(sim)[service].handle(withNewIds(call));
  }
  jest.setSystemTime(endedAt);
  expect(Object.keys(madeUpIn(sim)).sort()).toEqual(Object.keys(identities).sort());
  repair?.();
  return { sim, stack: new ModelStack(sim, { name: NAME, state: withNewIds(state) }) };
}
