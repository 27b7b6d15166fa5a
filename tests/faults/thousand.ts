// Run by `npm run faults`.
import { testSeeds } from "./suite";

const totals = testSeeds(1_000);

afterAll(() => void process.stdout.write(`${JSON.stringify(totals, Object.keys(totals).sort(), 2)}\n`));
