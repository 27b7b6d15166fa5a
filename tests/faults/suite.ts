import { runTrial } from "./trial";

/** How many seeds `npm test` runs. */
export const QUICK_SEEDS = 60;

/** Declares a test for each seed from 1 up. Returns the counts of runs, calls and faults, which grow as they run. */
export function testSeeds(count: number): Record<string, number> {
  const totals: Record<string, number> = {};
  test.each(Array.from({ length: count }, (_, index) => index + 1))("seed %i", async (seed) => {
    const { broken, account, counts } = await runTrial(seed);
    for (const [what, more] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + more;
    if (broken) throw new Error(account);
  });
  return totals;
}
