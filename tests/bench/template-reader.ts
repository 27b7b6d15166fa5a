// Fuzzes the template reader under a cap on memory and time: `npx tsx tests/bench/template-reader.ts [SEED]`.
import * as fc from "fast-check";
import { spawnSync } from "node:child_process";
import { MAX_TEMPLATE_BYTES, readTemplate } from "../../resources/stack-sets/host/template/read";
import { damagedTemplates, YAML_SYNTAX } from "../unit/stack-sets/template/arbitraries";

const HEAP_MB = 300;
const MOST_CPU_MS = 5_000;
const WHOLE_RUN_MS = 600_000;

async function* texts(seed: number): AsyncGenerator<string> {
  yield* await fc.sample(damagedTemplates, { seed, numRuns: 20_000 });
  // A short piece, repeated up to AWS's limit, shows whatever grows faster than the text.
  const piece = fc.array(fc.constantFrom(...YAML_SYNTAX, "a", "a,", "-,"), { minLength: 1, maxLength: 4 });
  const pieces = [
    ...YAML_SYNTAX,
    "a,",
    "-,",
    "{},",
    "a: b,",
    ...(await fc.sample(piece, { seed, numRuns: 60 })).map((parts) => parts.join("")),
  ];
  for (const repeated of pieces) {
    const body = repeated.repeat((MAX_TEMPLATE_BYTES - 100) / repeated.length);
    for (const [start, end] of ["  ", "[]", "{}", '""']) yield `Resources: ${start}${body}${end}`;
    yield `Metadata: [-]\nResources:\n  ${body}`;
  }
}

async function fuzz(seed: number): Promise<void> {
  let count = 0;
  let slowest = 0;
  for await (const text of texts(seed)) {
    const before = process.cpuUsage();
    readTemplate(text);
    const milliseconds = process.cpuUsage(before).user / 1000;
    if (milliseconds > MOST_CPU_MS) throw new Error(`${milliseconds} ms for ${JSON.stringify(text.slice(0, 60))}...`);
    slowest = Math.max(slowest, milliseconds);
    count++;
  }
  console.log(`Read ${count} texts in a heap of ${HEAP_MB} MB. The slowest took ${Math.round(slowest)} ms of CPU.`);
}

const heapCap = `--max-old-space-size=${HEAP_MB}`;
if (process.execArgv.includes(heapCap)) void fuzz(Number(process.argv[2] ?? 1));
else {
  const args = [...process.execArgv, heapCap, ...process.argv.slice(1)];
  process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit", timeout: WHOLE_RUN_MS }).status ?? 1;
}
