import type { Kind } from "./kind";
import { type Declared, HOUR, mentions, pass, Scene } from "./scene";

const [DECLARED, SCALED] = [2, 6];
const REPLACE = { replace: ["it"] };

/** A size that auto scaling has moved changes only when its declared value does. */
export function describeSizes(kind: Kind): void {
  const { input, scale } = kind.capacity!;

  async function scaledOut(declared: Declared = {}) {
    const scene = new Scene(kind);
    const name = await scene.deploy({ size: DECLARED, ...declared });
    scale(scene.sim, name, SCALED);
    pass(HOUR);
    return { scene, name };
  }

  test("a scaled size is no drift, and outlives other edits", async () => {
    const { scene } = await scaledOut();
    await scene.expectSettled();
    await scene.deploy({ size: DECLARED, version: 2, seconds: 600 });
    expect(scene.find()).toMatchObject({ size: SCALED, versions: [2] });
  });

  test.each([3, 8])("a new declared size of %i is applied", async (size) => {
    const { scene } = await scaledOut();
    await scene.deploy({ size });
    expect(scene.find().size).toBe(size);
  });

  test("a declared size that a failed update had sent is undone by a revert", async () => {
    const scene = new Scene(kind);
    await scene.deploy({ size: DECLARED });
    scene.sim.onCall = () => (scene.find().size === DECLARED ? undefined : "reset");
    await scene.stack.start("up", scene.program({ size: 4, version: 2 })).done;
    scene.sim.clearFaults();
    expect(scene.find().size).toBe(4);
    await scene.deploy({ size: DECLARED });
    expect(scene.find().size).toBe(DECLARED);
  });

  test.each(["without", "after"])("removing ignoreChanges %s a refresh keeps it", async (when) => {
    const ignoring = { size: DECLARED, options: { ignoreChanges: [input] } };
    const { scene } = await scaledOut(ignoring);
    if (when === "after") await scene.stack.refresh();
    await scene.deploy({ ...ignoring, seconds: 600 });
    await scene.deploy({ size: DECLARED, seconds: 1200 });
    expect(scene.find()).toMatchObject({ size: SCALED, seconds: 1200 });
    await scene.expectSettled();
  });

  test("the runs after an import keep it", async () => {
    const scene = new Scene(kind);
    kind.create(scene.sim, "blue");
    scale(scene.sim, "blue", SCALED);
    pass(HOUR);
    const declared = { name: "blue", size: DECLARED, seconds: 600 };
    await scene.deploy({ ...declared, options: { import: "blue" } });
    await scene.deploy(declared);
    expect(scene.find()).toMatchObject({ size: SCALED, seconds: 600 });
    await scene.expectSettled();
  });

  test("a rerun of a killed create keeps it", async () => {
    const scene = new Scene(kind);
    await scene.killCreate({ size: DECLARED });
    scale(scene.sim, scene.names()[0], SCALED);
    await scene.deploy({ size: DECLARED });
    expect(scene.find().size).toBe(SCALED);
  });

  describe("a replacement", () => {
    const ON_ANY_CHANGE = { options: { replaceOnChanges: ["*"] } };
    test.each<[string, Declared, Declared, object]>([
      ["by --replace", {}, {}, REPLACE],
      ["by a new name", { name: "blue" }, { name: "green" }, {}],
      ["by replaceOnChanges", ON_ANY_CHANGE, { ...ON_ANY_CHANGE, version: 2 }, {}],
    ])("%s serves at that size before the old one is touched", async (_, before, after, options) => {
      const { scene, name } = await scaledOut(before);
      const atFirstTouch: object[] = [];
      scene.sim.onCall = (call) => {
        const other = scene.names().find((each) => each !== name);
        if (!other || call !== scene.sim.writes().at(-1) || mentions(call, other)) return;
        atFirstTouch.push(kind.find(scene.sim, other));
      };
      await scene.stack.up(scene.program({ size: DECLARED, ...after }), options);
      expect(atFirstTouch[0]).toMatchObject({ size: SCALED, serving: true });
      scene.expectOnly(after);
      await scene.expectSettled();
      expect(scene.find().size).toBe(SCALED);
    });

    test("that deletes first keeps it", async () => {
      const { scene } = await scaledOut({ name: "blue", options: { deleteBeforeReplace: true } });
      const { identity } = scene.find();
      await scene.stack.up(REPLACE);
      expect(scene.find().identity).not.toBe(identity);
      expect(scene.find().size).toBe(SCALED);
    });

    test("takes a new declared size", async () => {
      const { scene } = await scaledOut({ name: "blue" });
      await scene.deploy({ name: "green", size: 3 });
      expect(scene.find().size).toBe(3);
    });
  });
}
