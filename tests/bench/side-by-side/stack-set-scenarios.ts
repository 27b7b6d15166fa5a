import { DEFAULT_ACCOUNT, REGIONS, type Simulator } from "../../simulator";
import { TEMPLATE } from "../fixtures";
import { callsAtMost, faster, lessTimeLost, NO_FLOOR } from "./floors";
import { ours } from "./pulumi";
import { type Floor, type Phase, type Scenario, SECONDS } from "./scenario";
import { peer } from "./tofu";

const NAME = "baseline";
const regions = REGIONS.slice(0, 15);
const thirds = [0, 5, 10].map((start) => regions.slice(start, start + 5));
const input = { name: NAME, templateBody: TEMPLATE, regions, accounts: [DEFAULT_ACCOUNT] };

function deployed(simulator: Simulator): boolean {
  const cells = simulator.cloudFormation.stackSet(NAME).stackInstances();
  return cells.length === regions.length && cells.every(({ status }) => status === "CURRENT");
}

function phases(floor: Floor, operations = 1): Phase[] {
  return [{ verb: "create", leastSeconds: operations * (SECONDS.operation + SECONDS.stack), outcome: deployed, floor }];
}

const ourSingles = (settings: string, parallel?: number) =>
  ours(settings, { parallel, runs: [input] }, ({ orderly }, { name, templateBody, regions }) => {
    const stackSet = new orderly.StackSet(name, { name, templateBody });
    for (const region of regions) new orderly.StackSetInstance(region, { stackSet, stackSetInstanceRegion: region });
  });

const SET_REFERENCE = "${aws_cloudformation_stack_set.main.name}";
// This version of the peer sends a concurrency of 0 with PARALLEL unless it is given one.
const PARALLEL = { operation_preferences: { region_concurrency_type: "PARALLEL", max_concurrent_count: 1 } };

const peerSet = (settings = {}) => ({
  aws_cloudformation_stack_set: { main: { name: NAME, template_body: TEMPLATE, ...settings } },
});

const peerSingles = (inRegions: string[], stack_set_name = SET_REFERENCE) => ({
  aws_cloudformation_stack_set_instance: Object.fromEntries(
    inRegions.map((region) => [region, { stack_set_name, stack_set_instance_region: region }]),
  ),
});

const peerBulk = (inRegions: string[], settings = {}, stack_set_name = SET_REFERENCE) => ({
  aws_cloudformation_stack_instances: {
    main: { stack_set_name, accounts: input.accounts, regions: inRegions, ...settings },
  },
});

function singlesAt(parallel: number, floor: Floor): Scenario {
  const managed = { ...peerSet({ managed_execution: { active: true } }), ...peerSingles(regions) };
  return {
    name: `singles-${parallel}`,
    title: `15 single instances at parallelism ${parallel}`,
    phases: phases(floor),
    ours: ourSingles("defaults", parallel),
    peers: [peer("managed execution", { parallel, runs: [managed] })],
  };
}

export const stackSetScenarios: Scenario[] = [
  {
    name: "singles-defaults",
    title: "15 single instances, on four cores' defaults",
    phases: phases(faster(20)),
    ours: ourSingles("--parallel 16", 16),
    peers: [peer("defaults", { runs: [{ ...peerSet(), ...peerSingles(regions) }] })],
    peerIsErratic: true,
  },
  {
    name: "singles-8",
    title: "15 single instances on two cores",
    phases: phases(NO_FLOOR),
    ours: ourSingles("--parallel 8", 8),
    peers: [peer("defaults", { runs: [{ ...peerSet(), ...peerSingles(regions) }] })],
  },
  singlesAt(10, lessTimeLost(2)),
  singlesAt(64, lessTimeLost(4)),
  {
    name: "bulk",
    title: "15 instances as one bulk resource",
    phases: phases(callsAtMost(15, lessTimeLost(4))),
    ours: ours("PARALLEL", { runs: [input] }, ({ orderly }, { name, templateBody, regions, accounts }) => {
      const stackSet = new orderly.StackSet(name, { name, templateBody });
      const operationPreferences = { regionConcurrencyType: "PARALLEL" };
      new orderly.StackInstances("all", { stackSet, accounts, regions, operationPreferences });
    }),
    peers: [
      peer("PARALLEL", { runs: [{ ...peerSet(), ...peerBulk(regions, PARALLEL) }] }),
      peer("defaults", { runs: [{ ...peerSet(), ...peerBulk(regions) }] }),
    ],
  },
  {
    name: "three-runs",
    title: "Three runs at once, 5 instances each, no managed execution",
    arrange: ({ cloudFormation }) =>
      cloudFormation.call("CreateStackSet", { StackSetName: NAME, TemplateBody: TEMPLATE }),
    phases: phases(faster(10), thirds.length),
    ours: ours(
      "defaults",
      { runs: thirds.map((regions) => ({ name: NAME, regions })) },
      ({ orderly }, { name, regions }) => {
        for (const region of regions) {
          new orderly.StackSetInstance(region, { stackSetName: name, stackSetInstanceRegion: region });
        }
      },
    ),
    peers: [
      peer("defaults", { runs: thirds.map((third) => peerSingles(third, NAME)) }),
      peer("bulk, PARALLEL", { runs: thirds.map((third) => peerBulk(third, PARALLEL, NAME)) }),
    ],
    peerIsErratic: true,
  },
];
