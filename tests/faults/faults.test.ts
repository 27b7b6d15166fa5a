import { QUICK_SEEDS, testSeeds } from "./suite";
import { runTrial } from "./trial";

testSeeds(1, QUICK_SEEDS);

test("a seed repeats itself, so a failure can be rerun", async () => {
  const [first, second] = [await runTrial(1), await runTrial(1)];
  expect(second.counts).toEqual(first.counts);
  expect(second.account.match(/^ {2}[\d.]+s \w+/gm)).toEqual([...first.account.match(/^ {2}[\d.]+s \w+/gm)!]);
});
