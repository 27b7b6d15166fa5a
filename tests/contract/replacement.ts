import { DEFAULT_ACCOUNT } from "../simulator";
import type { Kind } from "./kind";
import { type Declared, mentions, NAMINGS, OTHER_ACCOUNT, Scene } from "./scene";

const BLUE = { name: "blue" };
const REPLACE = { replace: ["it"] };
const CARRY_ON = { continueOnError: true };
const DELETE_FIRST = { deleteBeforeReplace: true };

export function describeReplacement(kind: Kind): void {
  test("--replace really replaces one with a generated name, each time", async () => {
    const scene = new Scene(kind);
    await scene.deploy({});
    for (let round = 0; round < 2; round++) {
      kind.finish?.(scene.sim, scene.names()[0]);
      const { identity } = scene.find();
      await scene.stack.up(REPLACE);
      scene.expectOnly({});
      expect(scene.find().identity).not.toBe(identity);
    }
    await scene.expectSettled();
  });

  test("--replace under an explicit name is refused, with the way out", async () => {
    const scene = new Scene(kind);
    await scene.deploy(BLUE);
    kind.finish?.(scene.sim, "blue");
    const writes = await scene.writesOf(async () => {
      expect((await scene.stack.fails.up({ ...REPLACE, ...CARRY_ON })).errors()).toContain("deleteBeforeReplace");
    });
    expect(writes).toEqual([]);
    scene.expectOnly(BLUE);
    await scene.expectSettled();
  });

  test.each(NAMINGS)("--replace with deleteBeforeReplace makes a new one under %s", async (_, naming) => {
    const scene = new Scene(kind);
    await scene.deploy({ ...naming, options: DELETE_FIRST });
    const { identity } = scene.find();
    await scene.stack.up(REPLACE);
    scene.expectOnly(naming);
    expect(scene.find().identity).not.toBe(identity);
  });

  if (kind.replacingArgs) {
    test("an edit that needs a new one of the same name is refused at preview without deleteBeforeReplace", async () => {
      const scene = new Scene(kind);
      await scene.deploy(BLUE);
      const { identity } = scene.find();
      const edited = { ...BLUE, args: kind.replacingArgs };
      expect((await scene.stack.fails.preview(scene.program(edited))).errors()).toContain("deleteBeforeReplace");
      await scene.deploy({ ...edited, options: DELETE_FIRST });
      scene.expectOnly(BLUE);
      expect(scene.find().identity).not.toBe(identity);
    });
  }

  test("a new name is in service before the old one is touched", async () => {
    const scene = new Scene(kind);
    await scene.deploy(BLUE);
    const servingAtFirstTouch: boolean[] = [];
    scene.sim.onCall = (call) => {
      if (call !== scene.sim.writes().at(-1) || !mentions(call, "blue")) return;
      servingAtFirstTouch.push(kind.find(scene.sim, "green").serving);
    };
    expect((await scene.stack.up(scene.program({ name: "green" }))).changes).toEqual({ it: "replace" });
    expect(servingAtFirstTouch[0]).toBe(true);
    scene.expectOnly({ name: "green" });
  });

  test("a new region replaces it under the same name", async () => {
    const scene = new Scene(kind);
    await scene.deploy(BLUE);
    await scene.deploy({ ...BLUE, args: { region: "eu-west-1" } });
    scene.expectOnly(BLUE);
    expect(kind.names(scene.sim, { region: "eu-west-1" })).toEqual(["blue"]);
  });

  test("the old one stays while the new one's create is unanswered", async () => {
    const scene = new Scene(kind);
    await scene.deploy(BLUE);
    const before = scene.find();
    scene.sim.onCall = (call) => {
      if (!scene.names().includes("green")) return call.action === kind.createAction ? "lost-reply" : undefined;
      return mentions(call, "green") ? "reset" : undefined;
    };
    await scene.stack.fails.up(scene.program({ name: "green" }), CARRY_ON);
    expect(scene.find("blue")).toEqual(before);
    expect(scene.idsInState()).toContain("blue");
    scene.sim.clearFaults();
    await scene.stack.up();
    scene.expectOnly({ name: "green" });
  });

  if (kind.capacity) describeFailedReplacement(kind);

  describe("into another account", () => {
    test.each(NAMINGS)("--replace with the wrong credentials loses nothing that has %s", async (_, naming) => {
      const scene = new Scene(kind);
      const name = await scene.deploy(naming);
      const find = () => kind.find(scene.sim, name, { account: DEFAULT_ACCOUNT });
      const before = find();
      const rightOnes = () => scene.stack.resources().filter(({ outputs }) => outputs?.arn?.includes(DEFAULT_ACCOUNT));
      scene.stack.env.AWS_ACCESS_KEY_ID = "other";
      await scene.stack.fails.up(REPLACE);
      for (const key of ["other", "test"]) {
        scene.stack.env.AWS_ACCESS_KEY_ID = key;
        await scene.stack.start("up", CARRY_ON).done;
        expect(kind.names(scene.sim, { account: DEFAULT_ACCOUNT })).toEqual([name]);
        expect([find(), rightOnes().map(({ id }) => id)]).toEqual([before, [name]]);
      }
    });

    const moved = (allowedAccountIds?: string[]) => ({
      args: { aws: { assumeRoles: [{ roleArn: `arn:aws:iam::${OTHER_ACCOUNT}:role/deploy` }], allowedAccountIds } },
    });

    test("the old one is not deleted", async () => {
      const scene = new Scene(kind);
      const name = await scene.deploy({});
      expect((await scene.stack.fails.up(scene.program(moved()), REPLACE)).errors()).toContain(OTHER_ACCOUNT);
      expect(kind.names(scene.sim, { account: DEFAULT_ACCOUNT })).toEqual([name]);
      expect(scene.idsInState()).toContain(name);
    });

    test("it is moved if allowedAccountIds names that account", async () => {
      const scene = new Scene(kind);
      await scene.deploy({});
      await scene.stack.up(scene.program(moved([OTHER_ACCOUNT])), REPLACE);
      scene.expectOnly({});
      expect(kind.names(scene.sim, { account: DEFAULT_ACCOUNT })).toEqual([]);
    });
  });
}

function describeFailedReplacement(kind: Kind): void {
  const ON_ANY_CHANGE = { options: { replaceOnChanges: ["*"] } };
  describe.each<[string, Declared, Declared]>([
    ["explicit names", BLUE, { name: "green", version: 2 }],
    ["generated names", ON_ANY_CHANGE, { ...ON_ANY_CHANGE, version: 2 }],
  ])("with --continue-on-error and %s, a new one that never comes into service", (_, good, bad) => {
    async function afterFailure() {
      const scene = new Scene(kind);
      const old = await scene.deploy(good);
      const before = scene.find();
      const repair = kind.capacity!.breakVersion(scene.sim, 2);
      const expectOldKept = () => {
        expect(scene.find(old)).toEqual(before);
        expect(scene.idsInState()).toEqual(scene.names());
      };
      await scene.stack.fails.up(scene.program(bad), CARRY_ON);
      expectOldKept();
      return { scene, repair, expectOldKept };
    }

    test("leaves the old one, on a rerun and after a refresh too, until it is repaired", async () => {
      const { scene, repair, expectOldKept } = await afterFailure();
      await scene.stack.fails.up(CARRY_ON);
      expectOldKept();
      await scene.stack.refresh();
      await scene.stack.fails.up(CARRY_ON);
      expectOldKept();
      repair();
      await scene.stack.up();
      scene.expectOnly(bad);
    });

    test("leaves the old one in a run that targets something else", async () => {
      const { scene, expectOldKept } = await afterFailure();
      await scene.stack.start("up", { target: ["nothing"] }).done;
      expectOldKept();
    });

    test("is removed by a revert, with something in service throughout", async () => {
      const { scene } = await afterFailure();
      const serving = new Set<boolean>();
      scene.sim.onCall = () => void serving.add(scene.names().some((name) => kind.find(scene.sim, name).serving));
      await scene.deploy(good);
      scene.expectOnly(good);
      expect([...serving]).toEqual([true]);
    });

    test("is destroyed along with the old one", async () => {
      const { scene } = await afterFailure();
      await scene.stack.destroy();
      expect(scene.names()).toEqual([]);
    });
  });
}
