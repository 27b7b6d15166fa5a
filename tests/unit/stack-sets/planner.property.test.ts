// The planners of instances, called directly: they are given no way to reach AWS.
import fc from "fast-check";
import { planInstances } from "../../../resources/stack-sets/host/instances/plan";
import { planRemoval } from "../../../resources/stack-sets/host/instances/removal-plan";
import { keyOf, productOf } from "../../../resources/stack-sets/host/operations/rectangles";

const [ACCOUNTS, REGIONS] = [
  ["1", "2", "3", "4"],
  ["a", "b", "c"],
];
const selection = fc.record({
  accounts: fc.subarray(ACCOUNTS),
  regions: fc.subarray(REGIONS),
  ous: fc.constant([]),
  except: fc.constant(false),
});
const ALL = productOf({ accounts: ACCOUNTS, regions: REGIONS, ous: [], except: false });
const instances = fc
  .subarray(ALL)
  .map((some) =>
    some.map((one) => ({ ...one, status: "CURRENT", detail: "SUCCEEDED", drift: "", stackId: keyOf(one) })),
  );
const keys = (targets) => new Set<string>(targets.map(keyOf));
const check = (property) => fc.assert(property, { seed: 20270108, numRuns: 300 });

test("a plan makes exactly what is missing, and updates exactly its own instances whose overrides differ", () =>
  check(
    fc.property(selection, instances, fc.subarray(ACCOUNTS), (wanted, existing, overridden) => {
      const overrides = new Map(existing.map((one) => [one, overridden.includes(one.account) ? { Size: "x" } : {}]));
      const observed = { isServiceManaged: false, autoDeploys: false, targetedOus: [], instances: existing, overrides };
      const plan = planInstances({}, { selections: [wanted], overridesFor: () => ({}) }, observed, {} as never);
      const declared = keys(productOf(wanted));
      expect(keys(plan.missing)).toEqual(declared.difference(keys(existing)));
      const differing = keys(existing.filter(({ account }) => overridden.includes(account)));
      expect(keys(plan.updates.flatMap((one) => one.instances))).toEqual(declared.intersection(differing));
    }),
  ));

test("a removal's calls name all that is left to it, and nothing that another declares", () =>
  check(
    fc.property(
      selection,
      selection,
      fc.constantFrom("held", "declared"),
      instances,
      (leaving, other, standing, existing) => {
        const observed = { instances: existing, targetedOus: [] };
        const { selections } = planRemoval(
          [leaving],
          [{ name: "other", selection: other, standing }],
          observed,
          {} as never,
        );
        const expected = keys(productOf(leaving))
          .intersection(keys(existing))
          .difference(keys(productOf(other)));
        expect(keys(selections.flatMap(productOf))).toEqual(expected);
      },
    ),
  ));
