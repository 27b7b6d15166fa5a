import { headingOf, inSeconds, type Results, runsOf, whole } from "./results";
import type { Comparison } from "./side-by-side";
import type { Measurement } from "./side-by-side/scenario";

const verdict = (met?: boolean) => (met === undefined ? "not judged" : met ? "met" : "**missed**");

export function toMarkdown(results: Results): string {
  const { machine, versions, timeScale, peerReused, comparisons, overhead, manyAccounts, loadTime } = results;
  const tools = Object.entries(versions).map(([name, version]) => `${name} ${version}`);
  const sections = [
    `Measured against the simulator on ${machine}, with ${tools.join(", ")}.`,
    timeScale !== 1 && `The service's durations were scaled by ${timeScale}.`,
    peerReused && "The peer's figures are from an earlier run.",
    table(
      "Side by side",
      ["Scenario", "Least", "Tool", "Time", "Start-up", "Operations", "409s", "Throttled", "Reads", "Calls", "Floor"],
      comparisons.flatMap((comparison) => comparisonRows(comparison, comparisons)),
    ),
    table(
      "Beside do-nothing dynamic resources",
      ["Resources", "Step", "Ours", "Calls", "Do-nothing", "Limit"],
      overhead.map(({ count, kind, step, seconds, calls, alike }) => [
        `${whole(count)} ${kind}`,
        step,
        inSeconds(seconds),
        whole(calls),
        inSeconds(alike.seconds),
        `${inSeconds(alike.limit)}: ${verdict(alike.met)}`,
      ]),
    ),
    table(
      "One StackInstances in 17 regions",
      ["Accounts", "Instances", "Step", "Time", "Simulator's CPU", "Calls", "Provider's peak memory", "State"],
      manyAccounts.map(
        ({ accounts, instances, step, seconds, simulatorSeconds, calls, providerMegabytes, stateKilobytes }) => [
          whole(accounts),
          whole(instances),
          step,
          inSeconds(seconds),
          inSeconds(simulatorSeconds),
          whole(calls),
          `${whole(providerMegabytes)} MiB`,
          `${whole(stateKilobytes)} KiB`,
        ],
      ),
    ),
    table(
      "Loading the package",
      ["Beyond @pulumi/pulumi", "Under 20 ms"],
      loadTime ? [[`${loadTime.milliseconds.toFixed(1)} ms`, verdict(loadTime.met)]] : [],
    ),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function comparisonRows(comparison: Comparison, all: Comparison[]): string[][] {
  const { text, met, achieved } = comparison.floor;
  return runsOf(comparison).map((run, index) => [
    ...(index === 0 ? [headingOf(comparison, all), inSeconds(comparison.leastSeconds)] : ["", ""]),
    run.label,
    (run.problem ?? inSeconds(run.seconds)) + spreadOf(run),
    inSeconds(run.startupSeconds),
    ...[run.operations, run.conflicts, run.throttled, run.reads, run.calls].map(whole),
    index === 0 ? `${text}: ${verdict(met)}${achieved ? ` (${achieved})` : ""}` : "",
  ]);
}

function spreadOf({ allSeconds }: Measurement): string {
  return allSeconds ? ` (${whole(allSeconds[0])} to ${whole(allSeconds.at(-1)!)})` : "";
}

function table(heading: string, columns: string[], rows: string[][]): string | false {
  const lines = [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return rows.length > 0 && `## ${heading}\n\n${lines.join("\n")}`;
}
