import type { LoadTime } from "./scale/load-time";
import type { EstateStep } from "./scale/many-accounts";
import type { Overhead } from "./scale/overhead";
import type { Comparison } from "./side-by-side";

/** The content of results.json. */
export interface Results {
  machine: string;
  versions: Record<string, string>;
  timeScale: number;
  /** Whether the peer's figures were taken from an earlier run. */
  peerReused: boolean;
  comparisons: Comparison[];
  overhead: Overhead[];
  manyAccounts: EstateStep[];
  loadTime?: LoadTime;
}

export function headingOf({ title, verb }: Comparison, all: Comparison[]): string {
  return all.filter((other) => other.title === title).length > 1 ? `${title}: ${verb}` : title;
}

/** The comparison's runs that were measured, ours first. */
export function runsOf({ ours, peers }: Comparison) {
  return [{ ...ours, tool: "Orderly" }, ...peers.map((entry) => ({ ...entry, tool: "Terraform" }))].flatMap(
    ({ tool, settings, measurement }) => (measurement ? { tool, label: `${tool}, ${settings}`, ...measurement } : []),
  );
}

export const whole = (value: number) => Math.round(value).toLocaleString("en-US");
export const inSeconds = (value: number) => `${value < 100 ? value.toFixed(1) : whole(value)} s`;
