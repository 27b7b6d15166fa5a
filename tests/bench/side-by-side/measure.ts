import { Simulator } from "../../simulator";
import { isWrite, type LoggedCall } from "../../simulator/gateway/call-log";
import { type Measurement, type Phase, type Scenario, SECONDS } from "./scenario";
import type { Command, Contender, Deployment } from "./tool";

let lastTurn: Promise<unknown> = Promise.resolve();

/** Runs may sleep side by side, but they plan and start one at a time, because that takes a whole core. */
function withCpu<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

/** Runs a scenario's phases, up to the first that goes wrong, against a simulator of its own. */
export async function measure(scenario: Scenario, contender: Contender, timeScale: number): Promise<Measurement[]> {
  const simulator = simulatorAt(timeScale);
  scenario.arrange?.(simulator, timeScale);
  const deployments = await contender.open(await simulator.listen());
  const measurements: Measurement[] = [];
  try {
    for (const phase of scenario.phases) {
      measurements.push(await measurePhase(phase, deployments, simulator, timeScale));
      if (measurements.at(-1)!.problem) break;
    }
    return measurements;
  } finally {
    await Promise.all(deployments.map((deployment) => deployment.close()));
    await simulator.close();
  }
}

function simulatorAt(timeScale: number): Simulator {
  const ms = (seconds: number) => seconds * timeScale * 1000;
  const launchMs = ms(SECONDS.launch);
  return new Simulator({
    cloudFormation: { stackMs: ms(SECONDS.stack), operationMs: ms(SECONDS.operation) },
    autoScaling: { launchMs, drainMs: launchMs },
    appStream: { startMs: launchMs, stopMs: launchMs, errorDelayMs: ms(SECONDS.fleetErrors) },
  });
}

async function measurePhase(
  { verb, outcome, patienceSeconds = 1800, stackSeconds = SECONDS.stack }: Phase,
  deployments: Deployment[],
  simulator: Simulator,
  timeScale: number,
): Promise<Measurement> {
  const { startedAt, commands } = await withCpu(async () => {
    const starts: (() => Command)[] = [];
    for (const deployment of deployments) starts.push(await deployment.prepare(verb));
    simulator.cloudFormation.configure({ stackMs: stackSeconds * timeScale * 1000 });
    simulator.clearCalls();
    const firstWrite = new Promise<void>((seen) => (simulator.onCall = (call) => void (isWrite(call) && seen())));
    const started = { startedAt: Date.now(), commands: starts.map((start) => start()) };
    await Promise.race([firstWrite, ...started.commands.map(({ done }) => done)]);
    return started;
  });

  // Only a run that is expected to fail has its patience scaled: the tools' own pauses do not shrink.
  const patience = typeof outcome === "function" ? patienceSeconds : Math.max(30, patienceSeconds * timeScale);
  const timer = setTimeout(
    () => commands.forEach((command) => command.kill()),
    startedAt + patience * 1000 - Date.now(),
  );
  const exits = await Promise.all(commands.map(({ done }) => done));
  const endedAt = Date.now();
  clearTimeout(timer);

  const measurement: Measurement = {
    seconds: (endedAt - startedAt) / 1000,
    startupSeconds: ((simulator.writes()[0]?.time ?? endedAt) - startedAt) / 1000,
    ...countCalls(simulator.callsTo(({ service }) => service !== "sts")),
  };
  const failed = exits.find(({ code }) => code !== 0);
  if (failed?.code === null) return { ...measurement, problem: `no end after ${patience} s` };
  if (typeof outcome !== "function" && failed?.output.includes(outcome.error)) {
    const causedAt = simulator.callsTo(outcome.action)[0].time + outcome.secondsAfter * timeScale * 1000;
    return { ...measurement, secondsAfterCause: (endedAt - causedAt) / 1000 };
  }
  if (failed) {
    console.error(failed.output);
    return { ...measurement, problem: `exited with ${failed.code}` };
  }
  return typeof outcome === "function" && outcome(simulator)
    ? measurement
    : { ...measurement, problem: "false success" };
}

function countCalls(calls: LoggedCall[]) {
  const count = (matches: (call: LoggedCall) => boolean) => calls.filter(matches).length;
  const callsByAction: Record<string, number> = {};
  for (const { action } of calls) callsByAction[action] = (callsByAction[action] ?? 0) + 1;
  return {
    operations: count(
      ({ action, applied }) => applied && /^(Create|Update|Delete)StackInstances$|^UpdateStackSet$/.test(action),
    ),
    conflicts: count(({ status }) => status === 409),
    throttled: count(({ error }) => Boolean(error?.startsWith("Throttling"))),
    reads: count((call) => !isWrite(call)),
    calls: calls.length,
    callsByAction,
  };
}
