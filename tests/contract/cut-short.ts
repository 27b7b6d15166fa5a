import { DEFAULT_ACCOUNT, type Fault, type Simulator } from "../simulator";
import { isWrite } from "../simulator/gateway/call-log";
import type { ModelRun } from "../support/model-engine";
import type { Kind } from "./kind";
import { type Declared, HOUR, isMarkedUnfinished, pass, Scene, SECOND } from "./scene";

const FIRST = { tags: { team: "a", old: "x" } };
const EDITED = { version: 2, seconds: 600, tags: { team: "b", added: "y" } };
const EDITED_AGAIN = { version: 3, tags: { team: "c" } };
const MOST_WRITES = 20;

/** What can befall a run as AWS takes one of its writes. */
const CUTS = {
  "a lost reply": () => "lost-reply",
  "kill -9": (run) => void run.kill(),
  "Ctrl-C": (run) => void run.interrupt(),
  "a lost reply and then an outage": (_, sim) => {
    sim.onCall = () => void sim.sts.expire("test");
    return "lost-reply";
  },
} satisfies Record<string, (run: ModelRun, sim: Simulator) => Fault | undefined>;
type Cut = keyof typeof CUTS;

export function describeCutShort(kind: Kind): void {
  /** Cuts a run short at its first write, then another at its second, and so on, and checks each. */
  async function atEachWrite(
    cut: Cut,
    start: (scene: Scene) => Promise<ModelRun> | ModelRun,
    check: (scene: Scene, code: number | null) => Promise<void> | void,
  ): Promise<void> {
    for (let nth = 1; nth <= MOST_WRITES; nth++) {
      const scene = new Scene(kind);
      const { sim } = scene;
      const run = await start(scene);
      const writes: string[] = [];
      sim.onCall = (call) => (isWrite(call) && writes.push(call.action) === nth ? CUTS[cut](run, sim) : undefined);
      const { code, output } = await run.done;
      if (writes.length < nth)
        return expect({ code, output, cutAny: nth > 1 }).toMatchObject({ code: 0, cutAny: true });
      sim.clearFaults();
      sim.sts.addCredentials("test", DEFAULT_ACCOUNT);
      try {
        await check(scene, code);
      } catch (error: any) {
        error.message = `After ${cut} at write ${nth} of ${writes.join(", ")}:\n${output}\n\n${error.message}`;
        throw error;
      }
    }
    throw new Error(`The run makes more than ${MOST_WRITES} writes`);
  }

  const accepted = ({ sim }: Scene, action: string) => sim.count((call) => call.applied && call.action === action);

  describe("a create", () => {
    const creating = (declared: Declared) => (scene: Scene) => scene.stack.start("up", scene.program(declared));

    test("absorbs a lost reply", () =>
      atEachWrite("a lost reply", creating(FIRST), (scene, code) => {
        expect(code).toBe(0);
        scene.expectOnly(FIRST);
      }));

    describe.each<Cut>(["kill -9", "Ctrl-C", "a lost reply and then an outage"])("after %s", (cut) => {
      // A kill just after the mark is removed leaves a finished thing that no state knows. It must then be left alone.
      async function finish(scene: Scene, declared: Declared) {
        const unmarked = kind.capacity && !isMarkedUnfinished(scene.find());
        if (cut === "kill -9" && unmarked) return expectLeftAlone(scene, declared);
        await scene.deploy(declared);
        scene.expectOnly(declared);
      }

      test("is finished by a rerun", () =>
        atEachWrite(cut, creating(FIRST), async (scene) => {
          const [name] = scene.names();
          const { identity } = scene.find();
          await finish(scene, FIRST);
          expect(scene.find(name).identity).toBe(identity);
        }));

      test.each([undefined, "blue"])("is finished by an edit, with the name %s", (name) =>
        atEachWrite(cut, creating({ ...FIRST, name }), (scene) =>
          // Nothing records which tags a killed run declared, so this edit removes none.
          finish(scene, { ...EDITED, name, tags: cut === "kill -9" ? { ...EDITED.tags, old: "z" } : EDITED.tags }),
        ),
      );

      if (cut === "kill -9") return;
      test("is removed by a destroy", () =>
        atEachWrite(cut, creating(FIRST), async (scene) => {
          await scene.stack.destroy();
          expect(scene.names()).toEqual([]);
        }));
    });

    async function expectLeftAlone(scene: Scene, declared: Declared) {
      const [name] = scene.names();
      const before = scene.find();
      const { output } = await scene.stack.start("up", scene.program(declared)).done;
      expect(scene.find(name)).toEqual(before);
      // Whether as an error or a warning, the user must hear of it.
      expect(output).toContain(name);
    }
  });

  describe("an update", () => {
    async function updating(scene: Scene) {
      const name = await scene.deploy(FIRST);
      kind.putToUse?.(scene.sim, name);
      pass(HOUR);
      return scene.stack.start("up", scene.program(EDITED));
    }

    test("absorbs a lost reply", () =>
      atEachWrite("a lost reply", updating, (scene, code) => {
        expect(code).toBe(0);
        scene.expectOnly(EDITED);
      }));

    describe.each<Cut>(["Ctrl-C", "a lost reply and then an outage"])("after %s", (cut) => {
      test.each([
        ["finished by a rerun", EDITED],
        ["overtaken by an edit", EDITED_AGAIN],
        ["undone by a revert", FIRST],
      ])("is %s", (_, declared) =>
        atEachWrite(cut, updating, async (scene) => {
          await scene.deploy(declared);
          scene.expectOnly(declared);
        }),
      );

      test("is undone by a refresh and a revert", () =>
        atEachWrite(cut, updating, async (scene) => {
          pass(HOUR);
          await scene.stack.refresh();
          await scene.deploy(FIRST);
          scene.expectOnly(FIRST);
          expect((await scene.stack.preview()).changes).toEqual({});
        }));
    });

    test("after Ctrl-C leaves it in service", () =>
      atEachWrite("Ctrl-C", updating, (scene) => {
        pass(HOUR);
        expect(scene.find()).toMatchObject({ serving: true, busy: false });
      }));

    describe("after kill -9", () => {
      test("is finished by a rerun", () =>
        atEachWrite("kill -9", updating, async (scene) => {
          await scene.deploy(EDITED);
          scene.expectOnly(EDITED);
        }));

      // State knows nothing of what the killed run added, so only what the program declares is checked.
      test("is undone by a refresh and a revert", () =>
        atEachWrite("kill -9", updating, async (scene) => {
          pass(HOUR);
          await scene.stack.refresh();
          await scene.deploy(FIRST);
          expect(scene.find()).toMatchObject({ versions: [1], tags: FIRST.tags, serving: true, busy: false });
        }));
    });
  });

  describe("a delete", () => {
    async function deleting(scene: Scene) {
      await scene.deploy(FIRST);
      return scene.stack.start("destroy");
    }

    test.each(Object.keys(CUTS) as Cut[])("is finished after %s", (cut) =>
      atEachWrite(cut, deleting, async (scene, code) => {
        if (cut === "a lost reply") expect(code).toBe(0);
        else await scene.stack.destroy();
        expect([scene.names(), scene.idsInState()]).toEqual([[], []]);
      }),
    );
  });

  describe("Ctrl-C in a long wait", () => {
    const slowScene = () => new Scene(kind, { slowMs: 300 * SECOND });

    /** Interrupts a minute into the run. Returns the writes that follow. */
    async function interrupt(scene: Scene, ...resources: Declared[]): Promise<string[]> {
      const run = scene.stack.start("up", scene.program(...resources));
      const at = Date.now() + 60 * SECOND;
      scene.stack.after(60 * SECOND, () => {});
      await run.until(() => Date.now() >= at);
      const writes = await scene.writesOf(() => (run.interrupt(), run.done));
      expect((await run.done).code).not.toBe(0);
      expect(Date.now() - at).toBeLessThanOrEqual(5 * SECOND);
      return writes;
    }

    test("ends an update within 5 s, and stops the work that it began", async () => {
      const scene = slowScene();
      const name = await scene.deploy({ size: 3 });
      kind.putToUse?.(scene.sim, name);
      await interrupt(scene, { size: 3, version: 2 });
      pass(HOUR);
      const { versions, serving } = scene.find();
      if (kind.rollsOut) expect(versions).toEqual([1, 2]);
      expect(serving).toBe(true);
      await scene.stack.up();
      scene.expectOnly({ version: 2 });
    });

    if (!kind.capacity) return;
    test("ends a create within 5 s, keeps it in state, and starts none that is queued", async () => {
      const scene = slowScene();
      const args = { operationPreferences: { queue: "one at a time", maxConcurrentCount: 1 } };
      await interrupt(scene, ...["a", "b", "c"].map((label) => ({ label, args })));
      expect(accepted(scene, kind.createAction)).toBe(1);
      expect(scene.idsInState()).toEqual(scene.names());
      await scene.stack.up();
      expect(scene.names().map((name) => scene.find(name).serving)).toEqual([true, true, true]);
    });

    test("leaves the old half of a replacement", async () => {
      const scene = slowScene();
      await scene.deploy({ name: "blue" });
      const before = scene.find();
      await interrupt(scene, { name: "green" });
      expect([scene.find("blue"), scene.idsInState()]).toEqual([before, ["blue", "green"]]);
      await scene.stack.up();
      scene.expectOnly({ name: "green" });
    });
  });
}
