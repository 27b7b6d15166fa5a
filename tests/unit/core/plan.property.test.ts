import fc from "fast-check";
import { withAttempt } from "../../../provider/host/fields/history";
import { plan } from "../../../provider/host/fields/plan";

const table = {
  size: { kind: "value", read: (live) => live.size, reset: 0 },
  note: { kind: "value", read: (live) => live.note, reset: null },
  tags: { kind: "members", read: (live) => live.tags ?? {} },
} as never;
const FIELDS = ["size", "note", "tags"];

const inputs = fc.record(
  {
    size: fc.constantFrom(1, 2),
    note: fc.constantFrom("x", "y"),
    tags: fc.dictionary(fc.constantFrom("a", "b", "c"), fc.constantFrom("1", "2"), { noNullPrototype: true }),
  },
  { requiredKeys: [], noNullPrototype: true },
);

/** The service's side of a plan. */
function applied(live, { set, unset, put, remove }) {
  const tags = Object.entries({ ...live.tags, ...put.tags }).filter(([key]) => !remove.tags?.includes(key));
  return {
    ...live,
    ...set,
    ...Object.fromEntries(unset.map((name) => [name, undefined])),
    tags: Object.fromEntries(tags),
  };
}
const meant = ({ size = 0, note = undefined, tags = {} }) => ({ size, note, tags });
const settled = (declared) => ({ applied: declared, attempted: {} });
const check = (property) => fc.assert(property, { seed: 20270108, numRuns: 500 });

test("an unchanged program plans nothing, whatever has drifted", () =>
  check(
    fc.property(inputs, inputs, (declared, live) => plan(table, settled(declared), declared, live).fields.length === 0),
  ));

test("a plan reaches the program's inputs, and leaves nothing for a second one", () =>
  check(
    fc.property(inputs, inputs, (before, after) => {
      const live = applied(before, plan(table, settled(before), after, before));
      expect([meant(live), plan(table, settled(before), after, live).fields]).toEqual([meant(after), []]);
    }),
  ));

test("what the program never declared is left alone", () =>
  check(
    fc.property(inputs, inputs, inputs, (before, after, live) => {
      const result = applied(live, plan(table, settled(before), after, live));
      for (const name of ["size", "note"])
        if (!(name in before || name in after)) expect(result[name]).toBe(live[name]);
      for (const key of ["a", "b", "c"]) {
        if (!(key in { ...before.tags, ...after.tags })) expect(result.tags[key]).toBe(live.tags?.[key]);
      }
    }),
  ));

test("any edit is reached after a write that arrived in whole, in part or not at all", () =>
  check(
    fc.property(inputs, inputs, inputs, fc.subarray(FIELDS), (before, sent, after, arrived) => {
      const history = withAttempt(table, settled(before), sent, plan(table, settled(before), sent, before).fields);
      const live = applied(before, plan(table, settled(before), sent, before, { only: arrived }));
      expect(meant(applied(live, plan(table, history, after, live)))).toEqual(meant(after));
    }),
  ));
