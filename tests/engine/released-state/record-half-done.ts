// Records what this build leaves of a release's half-done changes:
//   RELEASE=format-2 npx jest --testMatch "**/record-half-done.ts"
import fs from "node:fs";
import { recordHalfDone, type Scenario } from "./half-done";
import { fileOf } from "./release";

const release = process.env.RELEASE!;
const scenarios = Object.entries<Scenario>(require(fileOf(release, "half-done.ts")).SCENARIOS);
const recordings: Record<string, unknown> = {};

test.each(scenarios)("%s", async (name, scenario) => {
  recordings[name] = await recordHalfDone(scenario);
});

test("every one is recorded", () => {
  expect(Object.keys(recordings)).toHaveLength(scenarios.length);
  // "wx", because a release's recording is never made again.
  fs.writeFileSync(fileOf(release, "half-done.json"), JSON.stringify(recordings), { flag: "wx" });
});
