import { pick } from "es-toolkit";
import fc from "fast-check";
import { SWITCH_NAMES } from "../../simulator/cloudformation";
import { declare, template, FAST, inOus, program, regions, SERVICE_MANAGED, AUTO_DEPLOYED, setUp } from "./setup";

const SEED = Number(process.env.SEED ?? 20270103);
const RUNS = Number(process.env.RUNS ?? 12);

/** Each OU's parent. Every one, and the root, holds two accounts. */
const TREE = {
  "ou-root-0000000a": "r-root",
  "ou-root-000000a1": "ou-root-0000000a",
  "ou-root-00000a11": "ou-root-000000a1",
  "ou-root-0000000b": "r-root",
};
const OUS = ["r-root", ...Object.keys(TREE)];
const HOMES = Object.fromEntries(OUS.flatMap((ou, index) => [0, 1].map((n) => [String(6e11 + index * 10 + n), ou])));
const ACCOUNTS = Object.keys(HOMES);
const isUnder = (ou: string | undefined, target: string): boolean =>
  ou !== undefined && (ou === target || isUnder(TREE[ou], target));

const resource = fc.record({
  name: fc.constantFrom("p", "q", "r", "s"),
  ous: fc.subarray(OUS, { minLength: 1, maxLength: 2 }),
  filter: fc.constantFrom(undefined, "INTERSECTION", "DIFFERENCE", "UNION"),
  accounts: fc.subarray(ACCOUNTS, { maxLength: 4 }),
  regions: fc.subarray(regions(3), { minLength: 1 }),
  size: fc.constantFrom(undefined, "large", "huge"),
  single: fc.boolean(),
});
type Resource = typeof resource extends fc.Arbitrary<infer Value> ? Value : never;

const scenario = fc.record({
  model: fc.constantFrom("self", "service", "service", "auto"),
  switches: fc.subarray(SWITCH_NAMES),
  paced: fc.boolean(),
  /** How each edit is first tried, before a whole run. */
  attempts: fc.array(fc.constantFrom("none", "throwing", "late", "target", "exclude", "continueOnError"), {
    minLength: 4,
    maxLength: 4,
  }),
  steps: fc.array(fc.uniqueArray(resource, { selector: ({ name }) => name, maxLength: 3 }), {
    minLength: 4,
    maxLength: 4,
  }),
});

function cellsOf({ ous, filter, accounts, regions }: Resource, model: string): string[] {
  const chosen = ACCOUNTS.filter((account) => {
    const [inside, listed] = [ous.some((ou) => isUnder(HOMES[account], ou)), accounts.includes(account)];
    if (model === "self") return listed;
    return (
      { INTERSECTION: inside && listed, DIFFERENCE: inside && !listed, UNION: inside || listed }[filter!] ?? inside
    );
  });
  return chosen.flatMap((account) => regions.map((region) => `${account}/${region}`));
}

/** Two resources may cover one instance only if they agree on its overrides. */
function consistent(resources: Resource[], model: string): Resource[] {
  const kept: Resource[] = [];
  for (const given of resources) {
    const filter = model === "auto" && given.filter === "UNION" ? undefined : given.filter;
    const next = { ...given, filter, regions: given.single ? given.regions.slice(0, 1) : given.regions };
    const cells = cellsOf(next, model);
    if (kept.every((other) => other.size === next.size || !cellsOf(other, model).some((cell) => cells.includes(cell))))
      kept.push(next);
  }
  return kept;
}

function argsOf({ ous, filter, accounts, regions, size, single }: Resource, model: string) {
  return {
    ...(model === "self" ? { deploymentTargets: { accounts } } : inOus(ous, filter, filter && accounts)),
    ...(single ? { stackSetInstanceRegion: regions[0] } : { regions }),
    parameterOverrides: size && { Size: size },
  };
}

/** A run that may do only part of an edit. */
async function attempt(how: string, stack, cfn, setArgs: object, instances: object) {
  const [first, ...others] = Object.keys(instances);
  if (how === "none" || !first) return;
  const inTwoParts = async (libraries) => {
    const stackSet = new libraries.orderly.StackSet("set", { name: "baseline", templateBody: template(), ...setArgs });
    declare(libraries.orderly, pick(instances, [first]), { stackSet });
    await libraries.sleep(10_000);
    if (how === "throwing") throw new Error("between two constructors");
    declare(libraries.orderly, pick(instances, others), { stackSet });
  };
  const options = {
    target: { target: ["set", first] },
    exclude: { exclude: [first] },
    continueOnError: { continueOnError: true },
  }[how];
  const repair = how === "continueOnError" ? cfn.fail({ account: ACCOUNTS[2] }) : undefined;
  await stack.start("up", options ? program(setArgs, instances) : inTwoParts, options).done;
  repair?.();
}

test(
  "after each of a run of random edits, AWS holds exactly what is declared, and what stayed kept its stack",
  async () => {
    const property = fc.asyncProperty(scenario, async ({ model, switches, paced, steps, attempts }) => {
      const world = {
        switches: Object.fromEntries(switches.map((name) => [name, true])),
        lagMs: 300,
        stackMs: 500,
        operationMs: 200,
      };
      const { stack, org, set, stackIds, expectSettled, cfn } = setUp(world);
      for (const [ou, parent] of Object.entries(TREE)) org.addOu(parent, ou);
      for (const [account, ou] of Object.entries(HOMES)) org.addAccount(account, ou);
      const setArgs = {
        ...{ self: {}, service: SERVICE_MANAGED, auto: AUTO_DEPLOYED }[model],
        operationPreferences: paced ? FAST : undefined,
      };

      let before = {};
      for (const [index, resources] of steps.map((step) => consistent(step, model)).entries()) {
        const instances = Object.fromEntries(resources.map((each) => [each.name, argsOf(each, model)]));
        await attempt(attempts[index], stack, cfn, setArgs, instances);
        await stack.up(program(setArgs, instances));
        const declared = Object.fromEntries(
          resources.flatMap((each) => cellsOf(each, model).map((cell) => [cell, `CURRENT ${each.size ?? "small"}`])),
        );
        const held = set()
          .stackInstances()
          .map(({ account, region, status, parameters }) => [`${account}/${region}`, `${status} ${parameters?.Size}`]);
        expect(Object.fromEntries(held)).toEqual(declared);
        expect(stackIds()).toMatchObject(
          Object.fromEntries(Object.entries(before).filter(([cell]) => cell in declared)),
        );
        before = stackIds();
      }
      await expectSettled();
      await stack.destroy();
      expect(cfn.stackSets()).toEqual([]);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  },
  RUNS * 10_000,
);
