import type { Selection } from "../selection";
import { fleetScenarios } from "./fleet-scenarios";
import { groupScenarios } from "./group-scenarios";
import { measure } from "./measure";
import type { Floor, Measurement, Scenario } from "./scenario";
import { rolloutScenarios } from "./rollout-scenarios";
import { stackSetScenarios } from "./stack-set-scenarios";
import { installPeer } from "./tofu";
import type { Contender, Verb } from "./tool";

export const SCENARIOS = [...stackSetScenarios, ...rolloutScenarios, ...groupScenarios, ...fleetScenarios];

/** A phase has no measurement if its tool was left out, or an earlier phase went wrong. */
export interface Entry {
  settings: string;
  measurement?: Measurement;
}

export interface Comparison {
  scenario: string;
  title: string;
  verb: Verb;
  leastSeconds: number;
  ours: Entry;
  peers: Entry[];
  floor: Pick<Floor, "text" | "metric"> & { met?: boolean; achieved?: string };
}

export interface SideBySideOptions {
  selected: Selection;
  timeScale: number;
  only?: string;
  /** Supplies the peer's measurements, in place of running it. */
  earlier?: Comparison[];
}

const ERRATIC_RUNS = 7;

/** Every run must have cleaned up before an error ends the benchmark. */
async function all<Result>(runs: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(runs);
  return Promise.all(runs);
}

/** For each phase, the run of median time. One that went wrong counts as the slowest. */
function medianOf(runs: Measurement[][]): Measurement[] {
  if (runs.length === 1) return runs[0];
  const timeOf = ({ problem, seconds }: Measurement) => (problem ? Number.MAX_VALUE : seconds);
  return runs[0].map((_, phase) => {
    const sorted = runs.flatMap((run) => run[phase] ?? []).sort((a, b) => timeOf(a) - timeOf(b));
    return { ...sorted[sorted.length >> 1], allSeconds: sorted.map(({ seconds }) => seconds) };
  });
}

/** The peer's runs mostly sleep, so they overlap. Ours follow, one at a time, with the machine to themselves. */
export async function sideBySide({ selected, timeScale, only, earlier }: SideBySideOptions): Promise<Comparison[]> {
  const scenarios = SCENARIOS.filter(({ name }) => selected(name));
  const runs = new Map<string, Measurement[]>();
  const keyOf = ({ name }: Scenario, tool: string, { settings }: Contender) => `${name}, ${tool} (${settings})`;
  async function run(scenario: Scenario, tool: string, contender: Contender): Promise<void> {
    const key = keyOf(scenario, tool, contender);
    const times = scenario.peerIsErratic && contender === scenario.peers[0] ? ERRATIC_RUNS : 1;
    runs.set(key, medianOf(await all(Array.from({ length: times }, () => measure(scenario, contender, timeScale)))));
    const summaries = runs.get(key)!.map((each) => each.problem ?? `${each.seconds.toFixed(1)} s, ${each.calls} calls`);
    console.log(`${key}: ${summaries.join("; ")}`);
  }

  if (only !== "ours" && !earlier && scenarios.length > 0) {
    installPeer();
    // The erratic ones start first, so that they are asleep by the time the short ones are timed.
    const inOrder = scenarios.toSorted((a, b) => Number(!a.peerIsErratic) - Number(!b.peerIsErratic));
    await all(inOrder.flatMap((scenario) => scenario.peers.map((each) => run(scenario, "peer", each))));
  }
  if (only !== "peer") for (const scenario of scenarios) await run(scenario, "ours", scenario.ours);

  return scenarios.flatMap((scenario) =>
    scenario.phases.flatMap(({ verb, floor, leastSeconds, stackSeconds }, index) => {
      if (stackSeconds === 0) return [];
      const entry = (tool: string, contender: Contender): Entry => ({
        settings: contender.settings,
        measurement: runs.get(keyOf(scenario, tool, contender))?.[index],
      });
      const ours = entry("ours", scenario.ours);
      const reused = earlier?.find((other) => other.scenario === scenario.name && other.verb === verb);
      const peers = reused?.peers ?? scenario.peers.map((each) => entry("peer", each));
      const [own, theirs] = [ours.measurement, peers[0].measurement];
      // The floors are stated for real time, and the tools' own pauses do not scale.
      const verdict = own?.problem
        ? { met: false, achieved: own.problem }
        : own && theirs && timeScale === 1 && floor.judge(own, theirs, leastSeconds);
      const { name, title } = scenario;
      return {
        scenario: name,
        title,
        verb,
        leastSeconds: leastSeconds * timeScale,
        ours,
        peers,
        floor: { text: floor.text, metric: floor.metric, ...verdict },
      };
    }),
  );
}
