// A change that a release left half done is finished, reverted or destroyed by today's package, on the model engine.
import type { Simulator } from "../simulator";
import { reopenHalfDone, type Scenario } from "./released-state/half-done";
import { fileOf, identitiesIn, readFrom, RELEASES } from "./released-state/release";

/** Stacks whose create failed, which AWS gives a new id when it is tried again. */
const neverMade = (sim: Simulator) =>
  sim.cloudFormation
    .stackSets()
    .flatMap((set) => set.stackInstances().map((each) => ({ ...each, set: set.name })))
    .filter(({ template }) => template === undefined)
    .map(({ set, account, region }) => `stack ${set} ${account} ${region}`);

describe.each(RELEASES)("in %s", (release) => {
  const recordings = JSON.parse(readFrom(release, "half-done.json"));
  const scenarios = Object.entries<Scenario>(require(fileOf(release, "half-done.ts")).SCENARIOS);

  describe.each(scenarios)("%s", (name, scenario) => {
    const reopen = () => reopenHalfDone(scenario, recordings[name]);

    test.each([
      ["is finished", "after", false],
      ["is finished after a refresh", "after", true],
      ["is reverted", "before", false],
      ["is reverted after a refresh", "before", true],
    ] as const)("%s", async (_, version, refreshes) => {
      const { sim, stack } = reopen();
      const [before, retried] = [identitiesIn(sim), neverMade(sim)];
      if (refreshes) {
        await stack.refresh();
        expect(stack.stateText()).not.toContain("hush-");
      }
      const { diagnostics } = await stack.up(scenario[version].program);
      expect(scenario.observe(sim)).toEqual(scenario[version].holds);
      expect(JSON.stringify(diagnostics) + stack.stateText()).not.toContain("hush-");
      const remade = Object.entries(identitiesIn(sim)).filter(([thing, id]) => (before[thing] ?? id) !== id);
      expect(remade.filter(([thing]) => !retried.includes(thing))).toEqual([]);

      const writes = sim.writes().length;
      await stack.refresh();
      expect([(await stack.up()).changes, sim.writes().slice(writes)]).toEqual([{}, []]);
    });

    test("is destroyed, leaving nothing", async () => {
      const { sim, stack } = reopen();
      await stack.destroy();
      expect([identitiesIn(sim), stack.resources()]).toEqual([{}, []]);
    });
  });
});
