// Many Auto Scaling groups through the real CLI, in real time: `npm run build && npx tsx tests/bench/groups.ts`.
// It takes about six minutes, and exits with 1 if a limit is missed.
import { type AutoScalingOptions, launchErrors, Simulator } from "../simulator";
import type { Libraries, Project } from "../support";
import { openProject } from "./project";

const SECOND = 1_000;
const BUCKET = { perSecond: 5, burst: 20 };

function groups({ orderly }: Libraries, count: number) {
  for (let index = 0; index < count; index++) {
    new orderly.AutoScalingGroup(`g${index}`, {
      name: `g${index}`,
      minSize: 1,
      maxSize: 2,
      launchTemplate: { name: "app", version: 1 },
      vpcZoneIdentifiers: ["subnet-a"],
    });
  }
}

function report(what: string, measured: number, limit: number): void {
  console.log(`${measured <= limit ? "ok    " : "MISSED"} ${what}: ${Number(measured.toFixed(2))} (at most ${limit})`);
  if (!(measured <= limit)) process.exitCode = 1;
}

async function scenario(
  count: number,
  autoScaling: Partial<AutoScalingOptions>,
  run: (sim: Simulator, project: Project, names: string[]) => Promise<void>,
): Promise<void> {
  const sim = new Simulator({ autoScaling });
  const project = await openProject({ endpoint: await sim.listen(), parallel: 64, eventLog: true });
  try {
    const names = Array.from({ length: count }, (_, index) => `g${index}`);
    await run(sim, project.program(groups, count), names);
  } finally {
    await Promise.all([project.close(), sim.close()]);
  }
}

const fifty = () =>
  scenario(50, { launchMs: 60 * SECOND, drainMs: 60 * SECOND }, async (sim, project, names) => {
    for (const [operation, moment] of [
      ["up", "readyAt"],
      ["destroy", "goneAt"],
    ] as const) {
      sim.clearCalls();
      await project[operation]();
      const lateMs = Date.now() - Math.max(...names.map((name) => sim.autoScaling.group(name)[moment] ?? NaN));
      report(`50 groups, ${operation}: read calls`, sim.calls.length - sim.writes().length, 60);
      report(`50 groups, ${operation}: seconds after the last group`, lateMs / SECOND, 8);
    }
  });

const throttled = () =>
  scenario(200, {}, async (sim, project, names) => {
    sim.limitRate("autoscaling", BUCKET.perSecond, BUCKET.burst);
    // A create takes one write. A delete takes two: one empties the group.
    for (const [operation, writesEach] of [
      ["up", 1],
      ["destroy", 2],
    ] as const) {
      sim.clearCalls();
      const startedAt = Date.now();
      await project[operation]();
      const bucketMs = ((names.length * writesEach - BUCKET.burst) / BUCKET.perSecond) * SECOND;
      const [firstCall] = sim.callsTo((call) => call.service === "autoscaling");
      report(
        `200 groups, ${operation}: from the first call, over the bucket's time`,
        (Date.now() - firstCall.time) / bucketMs,
        1.3,
      );
      report(
        `200 groups, ${operation}: the whole command, over the bucket's time`,
        (Date.now() - startedAt) / bucketMs,
        1.3,
      );
    }
  });

const oneBroken = () =>
  scenario(20, { launchMs: 20 * SECOND }, async (sim, project) => {
    sim.autoScaling.failLaunches({ group: "g7", message: launchErrors.missingImage });
    const run = project.start("up", "--continue-on-error");
    await run.until((soFar) => soFar.failed.length);
    report(
      "one broken group: seconds to fail",
      (Date.now() - sim.autoScaling.group("g7").firstFailureAt!) / SECOND,
      15,
    );
    await run.done;
    const sound = Object.values(project.state()).filter(({ initErrors }) => !initErrors?.length);
    report("one broken group: neighbours that did not succeed", 19 - sound.length, 0);
  });

async function main() {
  for (const run of [fifty, throttled, oneBroken]) await run();
}

void main();
