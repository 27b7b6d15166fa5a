import { ENGINES } from "../support/either-engine";
import { toyStack } from "../support/toy-box";

const secret = (value: unknown) => ({ secret: value });

describe.each(ENGINES)("secrets on $engine", ({ newStack }) => {
  const runs: Record<string, any> = {};

  beforeAll(async () => {
    const { run, declare } = await toyStack(newStack);
    const steady = {
      nested: { settings: { user: "admin", password: secret("hunter-nested"), keys: [secret('hunter-"quoted"')] } },
      whole: { settings: secret({ password: "hunter-whole" }) },
      plain: { settings: { user: "admin" } },
    };
    const before = {
      dropped: { settings: { password: secret("hunter-dropped"), pin: secret(73519046) } },
      moved: { settings: { here: secret("hunter-moved") } },
      gained: { settings: { user: "admin" } },
      ignored: { settings: { password: secret("hunter-ignored") } },
    };
    const ignored = {
      size: 2,
      settings: { password: "placeholder" },
      options: { ignoreChanges: ["settings.password"] },
    };
    const after = {
      ignored,
      dropped: { settings: { password: "public" } },
      moved: { settings: { there: secret("hunter-moved") } },
      gained: { settings: { user: "admin", password: secret("hunter-gained") } },
    };
    declare({ ...steady, ...before, half: { settings: { password: secret("hunter-half") }, fails: "halfway" } });
    runs.created = await run("up", { continueOnError: true });
    declare({
      ...steady,
      ignored,
      dropped: { ...after.dropped, fails: "with the old state" },
      moved: { ...after.moved, fails: "with the old state" },
      gained: { ...after.gained, fails: "halfway" },
    });
    runs.failed = await run("up", { continueOnError: true });
    runs.refreshed = await run("refresh");
    runs.failedAgain = await run("up", { continueOnError: true });
    declare({ ...steady, ...after });
    runs.mended = await run("up");
  });

  test.each(["created", "failed", "refreshed", "failedAgain", "mended"])("none is in the clear once %s", (name) => {
    const { text, result } = runs[name];
    expect(`${text} ${result.output}`.match(/.{0,40}(hunter-|73519046).{0,20}/g)).toBeNull();
  });

  test("a nested secret stays secret in place, and so does an output that repeats it", () => {
    const { nested, plain } = runs.refreshed.state;
    expect(nested.outputs.settings).toMatchObject({ user: "admin", password: secret("hunter-nested") });
    expect(nested.outputs.summary.secret).toContain("hunter-nested");
    expect(nested.outputs.serial).toMatch(/^serial-/);
    expect(plain.outputs.summary).toBe('{"user":"admin"}');
  });

  test("an error that quotes a secret shows a mask", () => {
    expect(runs.created.result.errors("half")).toContain('{"password":"[secret]"}');
    expect(runs.failed.result.errors("dropped")).toContain('{"password":"[secret]","pin":[secret]}');
  });

  test("a failed update keeps the value of a secret that the program has dropped", () => {
    expect(runs.failed.result.failed).toEqual(["dropped", "gained", "moved"]);
    expect(JSON.stringify(runs.failed.state.dropped.outputs.settings)).toContain("hunter-dropped");
  });

  test("once the update succeeds, only what the program marks is secret", () => {
    expect(runs.mended.result.changes).toEqual({ dropped: "update", moved: "update", gained: "update" });
    expect(runs.mended.state.dropped.outputs).toMatchObject({
      settings: { password: "public" },
      summary: '{"password":"public"}',
    });
  });
});
