// Nothing that the program still declares is deleted.
import { ENGINES } from "../support/either-engine";
import { toyStack } from "../support/toy-box";

describe.each(ENGINES)("claims on $engine", ({ newStack }) => {
  const deleteBeforeReplace = true;
  let changed, targeted, leftOver, cleared;
  const writesTo = ({ writes }, ...names: string[]) => writes.filter((write) => names.includes(write.split(" ")[1]));

  beforeAll(async () => {
    const { run, declare } = await toyStack(newStack);
    const toys = {
      forced: { name: "forced" },
      forcedFirst: { name: "forced-first", options: { deleteBeforeReplace } },
      base: { name: "base", shape: "round", options: { deleteBeforeReplace } },
      dependent: { name: "dependent", shape: { from: ["base", "serial"] } },
      bystander: { name: "bystander", settings: { on: { from: ["base", "serial"] } } },
      generated: { shape: "round" },
      interrupted: { name: "interrupted", shape: "round" },
    };
    declare({
      ...toys,
      oldName: { name: "renamed" },
      oldAlias: { name: "aliased" },
      removed: { name: "removed" },
      oldTarget: { name: "targeted" },
    });
    const { state } = await run("up");

    const next = {
      ...toys,
      base: { ...toys.base, shape: "square" },
      generated: { shape: "square" },
      newName: { name: "renamed" },
      newAlias: { name: "aliased", options: { aliases: [{ name: "oldAlias" }] } },
    };
    declare({ ...next, oldTarget: { name: "targeted" } });
    changed = await run("up", { replace: [state.forced.urn, state.forcedFirst.urn] });
    const last = { ...next, newTarget: { name: "targeted" } };
    declare(last);
    targeted = await run("up", { target: [state.oldTarget.urn] });

    // A failure ends this run between a replacement's create and its delete, and after the create that was skipped.
    const interrupted = { name: "interrupted", shape: "square" };
    const after = ["interrupted", "newTarget"].map((name) => ({ from: [name, "serial"] }));
    declare({ ...last, interrupted, bad: { fails: "at once", settings: { after } } });
    leftOver = await run("up");
    declare({ ...last, interrupted: { ...interrupted, options: { deleteBeforeReplace } } });
    cleared = await run("up");
  });

  test("a resource that is no longer declared is deleted", () => {
    expect(changed.result.errors()).toBe("");
    expect(writesTo(changed, "removed")).toEqual(["delete removed"]);
  });

  test("a rename without an alias keeps the real thing, and says so", () => {
    expect(changed.result.changes).toMatchObject({ oldName: "delete", newName: "create" });
    expect(writesTo(changed, "renamed")).toEqual(["create renamed"]);
    expect(changed.result.warnings("oldName")).toContain("Kept for newName");
  });

  test("a rename with an alias writes nothing", () => {
    expect(writesTo(changed, "aliased")).toEqual([]);
    expect(JSON.parse(changed.state.newAlias.outputs.__orderly).urn).toBe(changed.state.newAlias.urn);
  });

  test("--replace keeps the real thing, unless deleteBeforeReplace is set", () => {
    expect(writesTo(changed, "forced")).toEqual(["create forced"]);
    expect(writesTo(changed, "forced-first")).toEqual(["delete forced-first", "create forced-first"]);
  });

  test("deleteBeforeReplace takes along the dependents that it would replace, and no others", () => {
    expect(writesTo(changed, "base", "dependent", "bystander")).toEqual([
      "delete dependent",
      "delete base",
      "create base",
      "create dependent",
    ]);
  });

  test("a replacement under a generated name is made before the old one goes", () => {
    const [created, deleted] = changed.writes.filter((write) => write.includes("generated"));
    expect(created).toBe(`create ${changed.state.generated.id}`);
    expect(deleted).toMatch(/^delete /);
    expect(changed.toys).toHaveProperty(changed.state.generated.id);
  });

  test("--target respects the claim of a resource that it skips", () => {
    expect(targeted.result.warnings("oldTarget")).toContain("Kept for newTarget");
    expect(targeted.writes).toEqual([]);
  });

  test("setting deleteBeforeReplace after a replacement was cut short does not delete its successor", () => {
    expect(leftOver.result.failed).toEqual(["bad"]);
    expect(cleared.result.warnings("interrupted")).toContain("Kept for interrupted");
    expect(cleared.writes).toEqual([]);
  });
});
