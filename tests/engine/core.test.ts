// The host boundary as a user meets it, through a resource that has nothing to do with AWS.
import { ENGINES } from "../support/either-engine";
import { TOY, toyStack } from "../support/toy-box";

describe.each(ENGINES)("on $engine", ({ engine, newStack }) => {
  describe("a stack's life", () => {
    const LARGE = "x".repeat(300_000);
    let previewed, failed, refreshed, resumed, refused, destroyed;

    beforeAll(async () => {
      const { box, run, declare } = await toyStack(newStack);
      box.put("found", { size: 7 });
      const toys = {
        first: { size: 1, takes: "1s" },
        second: { settings: { after: { from: ["first", "serial"] } } },
        half: { name: "half", fails: "halfway", settings: { large: LARGE } },
        none: { name: "none", fails: "at once" },
        ignoring: { name: "ignoring", size: 1, options: { ignoreChanges: ["size"] } },
        drifting: { name: "drifting", size: 1 },
        adopted: { size: 2, options: { import: "found" } },
        missing: { options: { import: "nowhere" } },
        late: { name: "late", takes: "1h", options: { customTimeouts: { create: "1s" } } },
        stuck: { name: "stuck", shape: "stuck" },
      };
      declare(toys);
      previewed = await run("preview");
      failed = await run("up", { continueOnError: true });
      box.put("ignoring", { size: 9 });
      box.put("drifting", { size: 9 });
      refreshed = await run("refresh");
      const { none, missing, late, ...kept } = toys;
      declare({
        ...kept,
        first: { ...toys.first, operationPreferences: { pollInterval: "1s" } },
        half: { name: "half" },
        ignoring: { ...toys.ignoring, settings: { colour: "red" } },
      });
      resumed = await run("up");
      declare({ ...kept, fresh: {}, bad: { sise: 1, size: 0, settings: { after: { from: ["fresh", "serial"] } } } });
      refused = await run("preview");
      destroyed = await run("destroy", { continueOnError: true });
    });

    test("a preview accepts unknown inputs and writes nothing", () => {
      expect(previewed.result.errors()).toBe("");
      expect(previewed.result.changes.second).toBe("create");
      expect(previewed.writes).toEqual([]);
    });

    test("an unknown input does not put off refusing the others", () => {
      expect(refused.result.errors("bad")).toContain("sise: is not an input of this resource");
      expect(refused.result.errors("bad")).toContain("size: Too small");
    });

    test("a generated name is the one that the preview showed, and is kept", () => {
      const { name } = previewed.result.steps.find((step) => step.name === "first").new.inputs;
      expect(name).toMatch(/^first-[0-9a-f]{10}$/);
      expect(failed.state.second.outputs.settings).toEqual({ after: `serial-${name}` });
      expect(resumed.state.first.id).toBe(name);
    });

    test("progress shows on the resource's row, which is clean at the end", () => {
      expect(failed.result.statuses("first")[0]).toMatch(/^drying, .* left$/);
      expect(failed.result.statuses("first").at(-1)).toBe("");
      expect(failed.result.statuses("drifting")).toEqual([]);
    });

    test("a failure keeps in state what may exist, however large, and nothing else", () => {
      expect(failed.result.failed).toEqual(["half", "late", "missing", "none"]);
      expect(failed.result.errors("none")).toContain('Toy "none": The service refused');
      expect(failed.state.half.outputs.settings.large).toHaveLength(LARGE.length);
      expect(failed.state.none).toBeUndefined();
    });

    test("a half-made resource is resumed, even after a refresh", () => {
      expect(refreshed.state.half.initErrors).toBeUndefined();
      expect(resumed.writes).toContain("resume half");
    });

    test("customTimeouts ends a wait, and what it left can be deleted", () => {
      // The message gives the time that passed, and a real timer can be late.
      const elapsed = engine === "the real engine" ? "\\d+s" : "1s";
      expect(failed.result.errors("late")).toMatch(new RegExp(`Timed out after ${elapsed} .*Last seen: drying`));
      expect(resumed.writes).toContain("delete late");
    });

    test("a changed preference updates state without a write", () => {
      expect(resumed.result.changes.first).toBe("update");
      expect(resumed.writes.filter((write) => /first|second/.test(write))).toEqual([]);
    });

    test("drift is repaired, unless ignoreChanges covers it", () => {
      expect(refreshed.result.changes).toMatchObject({ drifting: "update" });
      expect(resumed.toys.drifting).toEqual({ size: 1 });
      expect(resumed.toys.ignoring).toEqual({ size: 9, settings: { colour: "red" } });
    });

    test("import adopts without a write and warns of differences, which the next run applies", () => {
      expect(failed.toys.found).toEqual({ size: 7 });
      expect(failed.result.warnings("adopted")).toContain("differs from the program in size");
      expect(resumed.toys.found).toEqual({ size: 2 });
      expect(failed.result.errors("missing")).toContain('Cannot find "nowhere"');
    });

    test("a failed delete is reported once, with no stray line", () => {
      expect(destroyed.result.errors("stuck")).toContain('Toy "stuck": The service will not let go');
      expect(destroyed.result.diagnostics.filter(({ severity }) => severity === "info#err")).toEqual([]);
      expect(destroyed.toys.stuck).toBeDefined();
    });

    test("__provider is a short pointer", () => {
      const pointer = failed.state.first.outputs.__provider.replace(TOY, "pulumi-aws-orderly/host");
      expect(pointer.length).toBeLessThan(600);
    });
  });

  test("transformations, get and disabled default providers work together", async () => {
    const { box, stack, run } = await toyStack(newStack, { "pulumi:disable-default-providers": ["*"] });
    box.put("found", { size: 7 });
    stack.program(({ pulumi, require }, toyModule) => {
      const { Toy } = require(toyModule);
      pulumi.runtime.registerStackTransformation(({ type, props, opts }) => {
        if (!type.endsWith(":Toy") || opts.id) return undefined;
        const settings = { password: pulumi.secret("added-later") };
        return { props: { ...props, settings }, opts: { ...opts, customTimeouts: { delete: "5m" } } };
      });
      const parent = new Toy("parent", { name: "parent" });
      const grow = ({ props, opts }) => ({ props: { ...props, size: 5 }, opts });
      new Toy("child", { name: "child" }, { parent, transformations: [grow] });
      return { size: new Toy("looked-up", {}, { id: "found" }).size };
    }, TOY);

    const { result, state, text, toys } = await run("up");
    expect(result.errors()).toBe("");
    expect(stack.outputs()).toEqual({ size: 7 });
    expect(toys.child).toEqual({ size: 5, settings: { password: "added-later" } });
    expect(text).not.toContain("added-later");
    expect(JSON.parse(state.child.outputs.__orderly)).toMatchObject({
      urn: state.child.urn,
      timeouts: { delete: "5m" },
    });
    expect(state.child.provider).toContain(state.orderly.urn);
    expect((await run("destroy")).writes).toEqual(["delete child", "delete parent"]);
  });
});
