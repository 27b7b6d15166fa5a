import { ModelStack } from "../../support/model-engine";
import {
  A,
  at,
  AUTO_DEPLOYED,
  B,
  covering,
  inOrganization,
  inOus,
  keys,
  onlyInstances,
  program,
  r1,
  r2,
} from "./setup";
import { setUp, WORLDS } from "./setup";

describe.each(WORLDS)("%s", (_, world) => {
  test("an OU that is imported in a region where it has nothing is deployed there, even after a refresh", async () => {
    const { stack, sim, parent, set } = inOrganization(world);
    await stack.up(covering(inOus([parent])));
    const importer = new ModelStack(sim);
    const options = { import: `baseline,${parent},${r2}` };
    const result = await importer.up(
      onlyInstances({ one: { ...inOus([parent]), stackSetInstanceRegion: r2, options } }),
    );
    expect(result.warnings("one")).toContain(`does not target ${parent} in ${r2}`);
    await importer.refresh();
    await importer.up();
    expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r1, r2]));
    await importer.refresh();
    expect((await importer.preview()).changes).toEqual({});
  });

  test("an empty OU that is auto-deployed to is imported with no diff", async () => {
    const { stack, sim, org } = inOrganization(world);
    const empty = inOus([org.addOu()]);
    await stack.up(covering(empty, AUTO_DEPLOYED));
    const importer = new ModelStack(sim);
    await importer.up(onlyInstances({ all: { ...empty, regions: [r1], options: { import: "baseline,SELF,OU" } } }));
    expect((await importer.preview()).changes).toEqual({});
  });

  test("an imported OU's account that has no instance is named, with a way to deploy to it", async () => {
    const { stack, sim, parent, set, stackIds } = inOrganization(world);
    await stack.up(covering(inOus([parent], "INTERSECTION", [A])));
    const before = stackIds();
    const importer = new ModelStack(sim);
    const all = { ...inOus([parent]), regions: [r1] };
    const result = await importer.up(onlyInstances({ all: { ...all, options: { import: "baseline,SELF,OU" } } }));
    expect(result.warnings("all")).toMatch(new RegExp(`makes none for them: ${B}\\. .*--replace`));
    await importer.up(onlyInstances({ all }), { replace: ["all"] });
    expect(set().stackInstanceKeys()).toEqual(keys([A, B], [r1]));
    expect(stackIds()).toMatchObject(before);
  });
});

test("get of a ragged set promises no repair", async () => {
  const { stack, sim } = setUp();
  await stack.up(program({}, { a: at(A, r1), b: at(B, r2) }));
  const reader = new ModelStack(sim);
  const read = await reader.up(({ orderly }) => ({
    accounts: orderly.StackInstances.get("all", "baseline,SELF").accounts,
  }));
  expect(reader.outputs()).toEqual({ accounts: [A, B] });
  expect(read.output + (await reader.refresh()).output).not.toContain("The next pulumi up will");
});
