import { DEFAULT_ACCOUNT } from "../simulator";
import type { Kind } from "./kind";
import { HOUR, NAMINGS, pass, Scene, SECOND } from "./scene";

const FIRST = { name: "blue", seconds: 600, tags: { team: "a", old: "x" } };
const EDITED = { name: "blue", version: 2, seconds: 1200, tags: { team: "b", added: "y" } };

export function describeLifecycle(kind: Kind): void {
  test.each(NAMINGS)("with %s, it is previewed, created, left unchanged and deleted", async (_, naming) => {
    const scene = new Scene(kind);
    const declared = { ...FIRST, name: naming.name };
    expect((await scene.stack.preview(scene.program(declared))).changes).toEqual({ it: "create" });
    expect(scene.sim.writes()).toEqual([]);
    await scene.stack.up();
    scene.expectOnly(declared);
    expect(scene.stack.state().it.outputs.name).toBe(scene.names()[0]);
    await scene.expectSettled();
    await scene.stack.destroy();
    expect([scene.names(), scene.idsInState()]).toEqual([[], []]);
  });

  test("an edit changes it in place, and a removed input goes back to its default", async () => {
    const scene = new Scene(kind);
    await scene.deploy(FIRST);
    const { identity } = scene.find();
    for (const declared of [EDITED, { name: "blue", version: 2 }]) {
      expect((await scene.stack.up(scene.program(declared))).changes).toEqual({ it: "update" });
      scene.expectOnly(declared);
    }
    expect(scene.find().identity).toBe(identity);
    await scene.expectSettled();
  });

  test("a change of preferences alone writes nothing", async () => {
    const scene = new Scene(kind);
    await scene.deploy(FIRST);
    const operationPreferences = { pollInterval: "7s" };
    expect(await scene.writesOf(() => scene.deploy({ ...FIRST, args: { operationPreferences } }))).toEqual([]);
    expect(scene.stack.state().it.outputs.operationPreferences).toEqual(operationPreferences);
  });

  test("a refresh finds drift and writes nothing, and the next up mends it", async () => {
    const scene = new Scene(kind);
    await scene.deploy(FIRST);
    kind.setSeconds(scene.sim, "blue", 1800);
    pass(HOUR);
    kind.tag(scene.sim, "blue", "team", "drifted");
    pass(HOUR);
    expect(await scene.writesOf(() => scene.stack.refresh())).toEqual([]);
    expect((await scene.stack.up()).changes).toEqual({ it: "update" });
    scene.expectOnly(FIRST);
    await scene.expectSettled();
  });

  test("a refresh finds that it was deleted, and the next up makes another", async () => {
    const scene = new Scene(kind);
    await scene.deploy(FIRST);
    kind.delete(scene.sim, "blue");
    pass(HOUR);
    await scene.stack.refresh();
    expect(scene.idsInState()).toEqual([]);
    await scene.stack.up();
    scene.expectOnly(FIRST);
  });

  test("destroy succeeds if it is already gone", async () => {
    const scene = new Scene(kind);
    await scene.deploy(FIRST);
    kind.delete(scene.sim, "blue");
    pass(HOUR);
    await scene.stack.destroy();
    expect(scene.idsInState()).toEqual([]);
  });

  test("tags and settings that it never declared are no drift, and outlive an edit", async () => {
    const scene = new Scene(kind);
    await scene.deploy(FIRST);
    kind.tag(scene.sim, "blue", "outsider", "z");
    pass(HOUR);
    const stillSet = kind.setUndeclared(scene.sim, "blue");
    pass(HOUR);
    await scene.expectSettled();
    await scene.deploy(EDITED);
    scene.expectOnly({ ...EDITED, tags: { ...EDITED.tags, outsider: "z" } });
    expect(stillSet()).toBe(true);
  });

  test("an empty string in an optional input means that it is not set", async () => {
    const scene = new Scene(kind);
    const name = await scene.deploy({ name: "", args: { region: "", ...kind.blanks } });
    expect(name).toMatch(/^it/);
    const [{ input }] = scene.sim.callsTo(kind.createAction);
    expect(Object.keys(input).filter((key) => input[key] === "")).toEqual([]);
    await scene.expectSettled();
    expect((await scene.stack.up(scene.program({}))).changes).toEqual({});
  });

  test("an unknown input is refused at preview, by name", async () => {
    const scene = new Scene(kind);
    const { output } = await scene.stack.fails.preview(scene.program({ args: { colour: "red" } }));
    expect(output).toContain("colour");
  });

  test("while reads lag, runs straight after one another each leave what they declare", async () => {
    const scene = new Scene(kind, { slowMs: SECOND, lagMs: 5 * SECOND });
    await scene.deploy(FIRST);
    await scene.stack.refresh();
    expect(scene.idsInState()).toEqual(["blue"]);
    for (const declared of [{ ...EDITED, version: 1 }, FIRST, EDITED, FIRST]) {
      await scene.deploy(declared);
      scene.expectOnly(declared);
    }
    await scene.stack.destroy();
    expect(scene.names()).toEqual([]);
  });

  test("another account's credentials are refused, and it is never read as deleted", async () => {
    const scene = new Scene(kind);
    const { stack } = scene;
    await scene.deploy(FIRST);
    stack.env.AWS_ACCESS_KEY_ID = "other";
    const writes = await scene.writesOf(async () => {
      for (const run of [stack.fails.refresh, stack.fails.destroy, () => stack.fails.up(scene.program(EDITED))]) {
        expect((await run()).errors()).toContain(DEFAULT_ACCOUNT);
      }
    });
    expect(writes).toEqual([]);
    scene.expectOnly(FIRST);
  });
}
