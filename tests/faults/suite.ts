import { runTrial } from "./trial";

/** How many seeds `npm test` runs. */
export const QUICK_SEEDS = 10;

/** Declares a test for each seed. Returns the counts of runs, calls and faults, which grow as they run. */
export function testSeeds(first: number, last: number): Record<string, number> {
  const totals: Record<string, number> = {};
  test.each(Array.from({ length: last - first + 1 }, (_, index) => first + index))("seed %i", async (seed) => {
    const { broken, account, counts } = await runTrial(seed);
    for (const [what, more] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + more;
    if (broken) throw new Error(account);
  });
  return totals;
}
