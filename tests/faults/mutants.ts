// Run by `npm run faults:mutants`: breaks the product in one place at a time, and expects the suite to notice.
import fs from "node:fs";
import path from "node:path";
import { CHECKOUT } from "../support/sandbox";
import type { Rule } from "./judges/judge";

const SEEDS = 100;

interface Mutant {
  name: string;
  file: string;
  from: string;
  to: string;
  caughtAs: Rule[];
}

const MUTANTS: Mutant[] = [
  {
    name: "the queue starts every batch at once",
    file: "provider/host/schedule/queue.ts",
    from: "this.policy.mayStart?.(batch, ahead) ?? ahead.length === 0",
    to: "true",
    caughtAs: ["out of turn"],
  },
  {
    name: "the rectangle rule merges any targets",
    file: "resources/stack-sets/host/operations/rectangles.ts",
    from: "join(singles, accountsKey)",
    to: "join(singles, ({ ous, except }) => JSON.stringify([ous, except]))",
    caughtAs: ["undeclared touched", "wrongly deleted"],
  },
  {
    name: "the timeout clock counts time in line",
    file: "provider/host/schedule/wait.ts",
    from: "!last.queued && (verdict.status === undefined || !verdict.queued)",
    to: "true",
    caughtAs: ["run failed"],
  },
  {
    name: "a removal ignores what the program still declares (promise 3)",
    file: "resources/stack-sets/host/instances/claims.ts",
    from: "[...newHalf, ...claims]",
    to: "newHalf",
    caughtAs: ["wrongly deleted"],
  },
  {
    name: "a create never takes over what a killed run left (promise 6)",
    file: "provider/host/named/create.ts",
    from: "if (live && isOwn) {",
    to: "if (false) {",
    caughtAs: ["run failed"],
  },
  {
    name: "Ctrl-C stops nothing (promise 11)",
    file: "provider/host/run.ts",
    from: "this.stopping.abort();",
    to: "",
    caughtAs: ["went on after Ctrl-C"],
  },
  {
    name: "alarms are ignored",
    file: "provider/host/aws/alarms.ts",
    from: "alarms.length === 0 || isRevert",
    to: "true",
    caughtAs: ["passed an alarm"],
  },
  {
    name: "a preview leaves out the stacks that will be deleted (promise 12)",
    file: "resources/stack-sets/host/instances/plan-text.ts",
    from: 'clause("delete", toDelete)',
    to: "[]",
    caughtAs: ["deleted unannounced"],
  },
];

/** The model engine compiles each source file once, so a fresh copy of it is loaded, to read this text instead. */
function trialsWith(file: string, source: string): typeof import("./trial").runTrial {
  jest.restoreAllMocks();
  jest.resetModules();
  const read = fs.readFileSync;
  jest.spyOn(fs, "readFileSync").mockImplementation((name, options) => (name === file ? source : read(name, options)));
  return require("./trial").runTrial;
}

afterEach(() => jest.restoreAllMocks());

test.each(MUTANTS)("$name", async ({ name, file, from, to, caughtAs }) => {
  const absolute = path.join(CHECKOUT, file);
  const source = fs.readFileSync(absolute, "utf8");
  const parts = source.split(from);
  if (parts.length !== 2) throw new Error(`The mutation no longer applies: ${file} must hold this once: ${from}`);

  const runMutant = trialsWith(absolute, parts.join(to));
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { broken, account } = await runMutant(seed);
    if (!broken || !caughtAs.includes(broken)) continue;
    // The mutation alone must be to blame.
    expect(await trialsWith(absolute, source)(seed)).toMatchObject({ broken: undefined });
    process.stdout.write(`If ${name}:\n  ${account.split("\n")[0]}\n`);
    return;
  }
  throw new Error(`It survived seeds 1 to ${SEEDS}.`);
});
