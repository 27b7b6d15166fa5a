// One big rollout. Each verb is a scenario of its own, so that the peer's long runs overlap.
import { REGIONS, type Simulator } from "../../simulator";
import { accountIds, TEMPLATE } from "../fixtures";
import { faster, NO_FLOOR } from "./floors";
import { ours } from "./pulumi";
import { type Floor, type Phase, type Scenario, SECONDS } from "./scenario";
import { peer } from "./tofu";
import type { Verb } from "./tool";

/** Any longer, and the peer would reach its own timeout of 30 minutes. */
const STACK_SECONDS = 4;
const regions = REGIONS.slice(0, 4);
const templateBody = `Description: version-1\n${TEMPLATE}`;

/** What Customizations for Control Tower sends by default. */
const CONTROL_TOWER = {
  region_concurrency_type: "PARALLEL",
  max_concurrent_percentage: 100,
  failure_tolerance_percentage: 10,
};

function rollout(count: number, verb: Verb, floor: Floor, inParallel = false): Scenario {
  const accounts = accountIds(count);
  const holds = (wanted: Verb) => (simulator: Simulator) => {
    const cells = simulator.cloudFormation.stackSets().flatMap((set) => set.stackInstances());
    const current = cells.filter(({ template }) => template?.includes(wanted === "update" ? "version-2" : "version-1"));
    return wanted === "destroy" ? cells.length === 0 : current.length === count * regions.length;
  };
  const leastSeconds = SECONDS.operation + STACK_SECONDS * Math.ceil((count * regions.length) / 100);
  const timed: Phase = { verb, floor, leastSeconds, outcome: holds(verb), stackSeconds: STACK_SECONDS };
  const preferences = inParallel ? { operation_preferences: CONTROL_TOWER } : {};
  const resources = {
    aws_cloudformation_stack_set: { main: { name: "baseline", template_body: templateBody } },
    aws_cloudformation_stack_instances: {
      main: {
        stack_set_name: "${aws_cloudformation_stack_set.main.name}",
        // Given `accounts` alone, this version of the peer deploys to the caller's account instead.
        deployment_targets: { accounts },
        regions,
        ...preferences,
      },
    },
  };
  const input = {
    templateBody,
    accounts,
    regions,
    operationPreferences: inParallel ? { regionConcurrencyType: "PARALLEL" } : {},
  };
  return {
    name: `rollout-${count}-${inParallel ? "parallel" : verb}`,
    title: `${count} accounts x 4 regions: ${verb}${inParallel ? ", all regions at once" : ""}`,
    phases:
      verb === "create" ? [timed] : [{ ...timed, verb: "create", outcome: holds("create"), stackSeconds: 0 }, timed],
    ours: ours(
      inParallel ? "PARALLEL" : "defaults",
      { runs: [input] },
      ({ orderly }, { accounts, regions, ...set }) => {
        new orderly.StackInstances("all", { stackSet: new orderly.StackSet("baseline", set), accounts, regions });
      },
    ),
    peers: [peer(inParallel ? "Control Tower's settings" : "defaults", { runs: [resources] })],
  };
}

export const rolloutScenarios: Scenario[] = [
  ...(["create", "update", "destroy"] as const).flatMap((verb) => [
    rollout(100, verb, faster(25)),
    rollout(20, verb, faster(5)),
  ]),
  rollout(100, "create", NO_FLOOR, true),
];
