// One block of the seeds that `npm run faults` runs.
import { testSeeds } from "./suite";

declare const SEEDS: { first: number; last: number };

const totals = testSeeds(SEEDS.first, SEEDS.last);

afterAll(() => void process.stdout.write(`${JSON.stringify(totals, Object.keys(totals).sort())}\n`));
