import type { Kind } from "./kind";
import { HOUR, NAMINGS, pass, Scene, SECOND } from "./scene";

const BLUE = { name: "blue" };
const HOW_TO_IMPORT = /import.*blue/s;

export function describeOwnership(kind: Kind): void {
  function withStranger(): Scene {
    const scene = new Scene(kind);
    kind.create(scene.sim, "blue");
    pass(HOUR);
    return scene;
  }

  test("a stranger's namesake is left alone, with an error that says how to import it", async () => {
    const scene = withStranger();
    const writes = await scene.writesOf(async () => {
      expect((await scene.stack.fails.up(scene.program(BLUE))).errors()).toMatch(HOW_TO_IMPORT);
      await scene.stack.destroy();
    });
    expect([writes, scene.names()]).toEqual([[], ["blue"]]);
  });

  test("a stranger's namesake is left alone when no create is ever answered", async () => {
    const scene = withStranger();
    const before = scene.find();
    scene.sim.inject({ action: kind.createAction, fault: "lost-reply", times: Infinity });
    await scene.stack.fails.up(scene.program({ ...BLUE, version: 2 }));
    scene.sim.clearFaults();
    await scene.stack.fails.up();
    await scene.stack.destroy();
    expect(scene.find()).toEqual(before);
  });

  test("a namesake that a stranger made after ours was deleted is not changed or deleted", async () => {
    const scene = new Scene(kind);
    await scene.deploy(BLUE);
    kind.delete(scene.sim, "blue");
    pass(HOUR);
    kind.create(scene.sim, "blue");
    pass(HOUR);
    const before = scene.find();
    await scene.stack.fails.up(scene.program({ ...BLUE, version: 2 }));
    await scene.stack.destroy();
    expect(scene.find()).toEqual(before);
  });

  test("what retainOnDelete kept is not taken back without an import", async () => {
    const scene = new Scene(kind);
    await scene.deploy({ ...BLUE, options: { retainOnDelete: true } });
    kind.putToUse?.(scene.sim, "blue");
    await scene.stack.destroy();
    const before = scene.find();
    expect((await scene.stack.fails.up(scene.program({ ...BLUE, version: 2 }))).errors()).toMatch(HOW_TO_IMPORT);
    expect([scene.find(), scene.idsInState()]).toEqual([before, []]);
  });

  test("what retainOnDelete kept under a generated name is neither taken back nor swept up", async () => {
    const scene = new Scene(kind);
    const kept = await scene.deploy({ options: { retainOnDelete: true } });
    kind.putToUse?.(scene.sim, kept);
    await scene.stack.destroy();
    const before = scene.find();
    expect(await scene.deploy({})).not.toBe(kept);
    await scene.stack.destroy();
    expect(scene.find()).toEqual(before);
  });

  test("import adopts it without a write, and it is then managed like any other", async () => {
    const scene = withStranger();
    const options = { import: "blue" };
    expect(await scene.writesOf(() => scene.deploy({ options }))).toEqual([]);
    await scene.deploy({ ...BLUE, seconds: 600, options });
    scene.expectOnly({ ...BLUE, seconds: 600 });
    await scene.deploy({ ...BLUE, seconds: 600 });
    await scene.expectSettled();
    await scene.stack.destroy();
    expect(scene.names()).toEqual([]);
  });

  test("an import of something that does not exist fails, and creates nothing", async () => {
    const scene = new Scene(kind);
    expect((await scene.stack.fails.up(scene.program({ options: { import: "blue" } }))).errors()).toContain("blue");
    expect([scene.names(), scene.idsInState()]).toEqual([[], []]);
  });

  test("get only reads", async () => {
    const scene = withStranger();
    await scene.stack.up(({ orderly }) => ({ arn: orderly[kind.className].get("it", "blue").arn }));
    expect(scene.stack.outputs().arn).toMatch(/^arn:aws:.*blue/);
    await scene.stack.refresh();
    await scene.stack.destroy();
    expect([scene.sim.writes(), scene.names()]).toEqual([[], ["blue"]]);
  });

  describe("two people, each with a local backend and a stack of the same name", () => {
    function twoPeople() {
      const scene = new Scene(kind);
      const [first, second] = ["first", "second"].map((who) => scene.newStack({ backend: `file:///home/${who}` }));
      return { scene, first, second };
    }

    test("get different generated names, and each destroys only their own", async () => {
      const { scene, first, second } = twoPeople();
      for (const stack of [first, second]) await stack.up(scene.program({}));
      expect(scene.names()).toHaveLength(2);
      await second.destroy();
      expect(scene.names()).toEqual(scene.idsInState(first));
    });

    test.each(["finished", "unfinished"])("never take what the other has %s under an explicit name", async (how) => {
      const { scene, first, second } = twoPeople();
      if (how === "finished") await first.up(scene.program(BLUE));
      else await scene.killCreate(BLUE, first);
      const writes = await scene.writesOf(async () => {
        expect((await second.fails.up(scene.program({ ...BLUE, version: 2 }))).errors()).toMatch(HOW_TO_IMPORT);
        await second.destroy();
      });
      expect([writes, scene.names()]).toEqual([[], ["blue"]]);
    });

    test("never sweep up what the other has unfinished", async () => {
      const { scene, first, second } = twoPeople();
      await scene.killCreate({}, first);
      const [unfinished] = scene.names();
      await second.up(scene.program({}));
      await second.destroy();
      expect(scene.names()).toEqual([unfinished]);
    });
  });

  describe("what a killed create left", () => {
    test.each([
      ["a generated name to an explicit one", {}, BLUE],
      // Only an owner tag can find a thing under a name that the program no longer has.
      ...(kind.finish
        ? []
        : [
            ["one explicit name to another", BLUE, { name: "green" }],
            ["an explicit name to a generated one", BLUE, {}],
          ]),
    ])("is swept up after an edit from %s", async (_, before, after) => {
      const scene = new Scene(kind);
      await scene.killCreate(before);
      await scene.deploy(after);
      scene.expectOnly(after);
    });

    test.each(NAMINGS)("under %s is found although reads still lag", async (_, naming) => {
      const scene = new Scene(kind, { lagMs: 5 * SECOND });
      await scene.killCreate(naming);
      await scene.deploy(naming);
      scene.expectOnly(naming);
    });

    test("is not taken by another resource of the same stack", async () => {
      const scene = new Scene(kind);
      await scene.killCreate(BLUE);
      const { output } = await scene.stack.fails.up(scene.program({ ...BLUE, label: "another" }));
      expect(output).toMatch(HOW_TO_IMPORT);
    });

    test("is not swept up once another resource has imported it", async () => {
      const scene = new Scene(kind);
      await scene.killCreate(BLUE);
      pass(HOUR);
      const importer = { ...BLUE, label: "importer", options: { import: "blue" } };
      await scene.stack.up(scene.program(importer));
      await scene.stack.up(scene.program(importer, { name: "green" }));
      expect(scene.names()).toEqual(["blue", "green"]);
    });
  });

  describe("a resource that leaves the program", () => {
    test("keeps its thing under an alias", async () => {
      const scene = new Scene(kind);
      const name = await scene.deploy({});
      const { identity } = scene.find();
      expect(await scene.deploy({ label: "renamed", options: { aliases: [{ name: "it" }] } })).toBe(name);
      expect(scene.find().identity).toBe(identity);
      await scene.stack.destroy();
      expect(scene.names()).toEqual([]);
    });

    test("leaves its thing to a resource that imports it", async () => {
      const scene = new Scene(kind);
      await scene.deploy(BLUE);
      const { identity } = scene.find();
      await scene.deploy({ ...BLUE, label: "importer", options: { import: "blue" } });
      scene.expectOnly(BLUE);
      expect(scene.find().identity).toBe(identity);
    });

    test.each([
      ["has failed", { continueOnError: true }],
      ["is left out of the run", { target: ["it"] }],
    ])("keeps its thing, and stays in state, while another that declares the name %s", async (_, options) => {
      const scene = new Scene(kind);
      await scene.deploy(BLUE);
      await scene.stack.fails.up(scene.program({ ...BLUE, label: "renamed" }), options);
      scene.expectOnly(BLUE);
    });

    test("is deleted although the name is declared in another region", async () => {
      const scene = new Scene(kind);
      await scene.deploy(BLUE);
      await scene.deploy({ ...BLUE, label: "elsewhere", args: { region: "eu-west-1" } });
      const namesIn = (region: string) => kind.names(scene.sim, { region });
      expect([namesIn("us-east-1"), namesIn("eu-west-1")]).toEqual([[], ["blue"]]);
    });
  });
}
