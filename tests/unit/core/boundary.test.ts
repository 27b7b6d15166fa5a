// The host boundary, called as Pulumi's dynamic host calls it.
import { defineLifecycle, z } from "../../../provider";
import { keepIgnored } from "../../../provider/host/engine/ignore-changes";
import { displayable } from "../../../provider/host/engine/log";
import { learnSecrets, redact } from "../../../provider/host/engine/secrets";
import { pointerTo } from "../../../provider/shared/pointer";
import { UNKNOWN } from "../../../provider/shared/values";
import { reveal } from "../../support/model-engine/properties";

const URN = "urn:pulumi:dev::shop::pulumi-nodejs:dynamic/test:Thing::thing";

const declared = (inputs: object, declaration = {}) => ({
  ...inputs,
  __provider: "pointer",
  __orderly: JSON.stringify({ organization: "acme", urn: URN, ...declaration }),
});

const hosted = (own = {}): any =>
  defineLifecycle({
    fields: {
      name: z.string().optional(),
      size: z.int().default(1),
      token: z.string().optional(),
      rules: z.array(z.strictObject({ port: z.int(), host: z.string() })).optional(),
      retain: z.boolean().optional(),
    },
    stateOnly: ["retain"],
    generateName: (name, suffix) => `${name}-${suffix}`,
    create: async (inputs) => ({ id: inputs.name ?? "id", inputs, outputs: {} }),
    read: async (saved) => saved,
    update: async (saved, inputs) => ({ ...saved, inputs }),
    delete: async () => {},
    ...own,
  });

describe("validation", () => {
  const refusals = async (inputs: object) =>
    (await hosted().check({}, declared(inputs))).failures.map(({ reason }) => reason);

  test("reports every fault at once, each by its path", async () => {
    expect(
      await refusals({
        sise: 1,
        constructor: 1,
        rules: [
          { port: 1, host: "a" },
          { port: "80", extra: 1 },
        ],
      }),
    ).toEqual([
      "sise: is not an input of this resource. Its inputs are name, retain, rules, size, token",
      expect.stringMatching(/^constructor: is not an input/),
      expect.stringMatching(/^rules\[1\]\.port: .*expected number/),
      "rules[1].host: is required",
      "rules[1]: has no field extra; check the spelling or remove it",
    ]);
  });

  test("lets an unknown stand for any type, at any depth, and still checks its neighbours", async () => {
    const rules = [UNKNOWN, { port: UNKNOWN, host: "a" }, { port: UNKNOWN, host: 5 }];
    expect(await refusals({ size: UNKNOWN, rules })).toEqual([expect.stringMatching(/^rules\[2\]\.host: /)]);
  });

  test("takes null as not set", async () => {
    expect((await hosted().check({}, declared({ size: null, token: null }))).inputs).toMatchObject({ size: 1 });
  });

  test("refuses import where the lifecycle cannot adopt", async () => {
    const { failures } = await hosted().check({}, declared({}, { importId: "x", urn: `${URN}-new` }));
    expect(failures[0].reason).toBe("import: is not supported by this resource");
  });
});

describe("a generated name", () => {
  const nameFor = async (inputs: object, declaration = {}, olds = {}) =>
    (await hosted().check(olds, declared(inputs, declaration))).inputs.name;

  test("depends on the organization, the URN and the inputs", async () => {
    const names = [
      await nameFor({}),
      await nameFor({ size: 2 }),
      await nameFor({}, { organization: "other" }),
      await nameFor({}, { urn: URN.replace("dev", "prod") }),
    ];
    expect(new Set(names).size).toBe(4);
  });

  test("does not depend on key order, spelled-out defaults, state-only inputs or secrets", async () => {
    const name = await nameFor({ rules: [{ port: 1, host: "a" }] });
    const same = { token: "guess-me", retain: true, size: 1, rules: [{ host: "a", port: 1 }] };
    expect(await nameFor(same, { secrets: [["token"]] })).toBe(name);
  });

  test("is unknown while an input is, and is kept once it exists", async () => {
    expect(await nameFor({ size: UNKNOWN })).toBe(UNKNOWN);
    expect(await nameFor({ size: UNKNOWN }, {}, declared({ name: "first" }))).toBe("first");
  });
});

describe("the stored format", () => {
  // As format 1 is written. Every later version must go on reading it.
  const STORED = {
    name: "thing",
    size: 9,
    arn: "arn",
    __orderly: declared({}).__orderly,
    __state: '{"format":1,"inputs":["name"],"notes":{"step":1},"shadowed":{"size":2}}',
  };
  const SAVED = { id: "id", inputs: { name: "thing", size: 2 }, outputs: { arn: "arn", size: 9 }, notes: { step: 1 } };

  test("is written and read as pinned", async () => {
    const remove = jest.fn();
    const lifecycle = hosted({ create: async () => SAVED, delete: remove });
    const outs = { ...STORED, __state: STORED.__state.replace('"format":1', '"format":2') };
    expect(await lifecycle.create(declared({}))).toEqual({ id: "id", outs });
    await lifecycle.delete("id", STORED);
    expect(remove.mock.calls[0][0]).toEqual(SAVED);
  });

  test("is written again for a change to the program's ignoreChanges, but not for the paths that the class adds", async () => {
    const ignoring = (...ignoreChanges: string[]) => declared(SAVED.inputs, { ignoreChanges });
    const { __provider, __orderly } = ignoring("aws");
    const differs = async (news) => (await hosted().diff("id", { ...STORED, __provider, __orderly }, news)).changes;
    expect([await differs(ignoring("aws", "__aws")), await differs(ignoring("size"))]).toEqual([false, true]);
  });

  test("holds plain JSON only", async () => {
    const outputs = { at: new Date(0), none: undefined, nested: [{ none: undefined }] };
    const { outs } = await hosted({ create: async () => ({ ...SAVED, outputs }) }).create(declared({}));
    expect(outs).toStrictEqual(JSON.parse(JSON.stringify(outs)));
    expect(outs.at).toBe("1970-01-01T00:00:00.000Z");
  });

  test.each(["diff", "read", "update", "delete"])("%s refuses a newer one, with the way out", async (method) => {
    const newer = { ...STORED, __state: '{"format":3}' };
    await expect(hosted()[method]("id", newer, declared({}))).rejects.toThrow(
      /^Thing "thing": .*newer pulumi-aws-orderly \(format 3.*Upgrade the package/,
    );
  });

  test("a newer one is refused even if it has moved everything else", async () => {
    await expect(hosted().delete("id", { __state: '{"format":3}' })).rejects.toThrow("Upgrade the package");
  });

  test("a lifecycle gets its real id back, although the engine's is masked", async () => {
    const remove = jest.fn();
    const lifecycle = hosted({ delete: remove });
    const { id, outs } = await lifecycle.create(declared({ name: "hunter-id" }, { secrets: [["name"]] }));
    expect(JSON.stringify([id, reveal(outs, () => "")])).not.toContain("hunter-id");
    await lifecycle.delete(id, reveal(outs));
    expect(remove.mock.calls[0][0].id).toBe("hunter-id");
  });

  test("the real id outlasts a refresh, even one that finds nothing secret in it", async () => {
    const remove = jest.fn();
    const lifecycle = hosted({ read: async (saved) => saved, delete: remove });
    const { props } = await lifecycle.read("[secret]-web", {
      ...STORED,
      __state: '{"format":1,"id":"admin-web","inputs":[]}',
    });
    await lifecycle.delete("[secret]-web", reveal(props));
    expect(remove.mock.calls[0][0].id).toBe("admin-web");
  });

  test("a pointer to an uninstalled package says what to do", () => {
    const source = pointerTo({ module: "no-such-package/host", export: "Thing" });
    const load = () =>
      new Function("exports", "require", "module", source)({}, require, { parent: { path: __dirname } });
    expect(load).toThrow(/Cannot find no-such-package\/host.*Install it again/);
  });

  test.each([
    ["lib/host", 'Th"ing]', false],
    ["lib/moved", 'Th"ing]', true],
    ["lib/host", 'Th"ing]2', true],
  ])("is written again for a pointer to %s %s only if that is another entry", async (module, name, changes) => {
    const olds = { ...STORED, __provider: `${pointerTo({ module: "lib/host", export: 'Th"ing]' })};"other words"` };
    const news = { ...declared(SAVED.inputs), __provider: pointerTo({ module, export: name }) };
    expect((await hosted().diff("id", olds, news)).changes).toBe(changes);
  });
});

describe("messages", () => {
  beforeAll(() => learnSecrets({ a: ["p.ss(word", "p.ss(word-longer", 'two\n"lines"', "7", "", UNKNOWN] }, [["a"]]));

  test.each([
    ["x=p.ss(word;", "x=[secret];"],
    ["p.ss(word-longer", "[secret]"],
    [JSON.stringify('two\n"lines"'), '"[secret]"'],
    ["7 of 17 in us-east-7", "[secret] of 17 in us-east-7"],
    [`pass(word ${UNKNOWN}`, `pass(word ${UNKNOWN}`],
  ])("%j is shown as %j", (text, shown) => expect(redact(text)).toBe(shown));

  test("cannot steer the terminal", () => {
    expect(displayable("<{%fg 1%}>a\u001b[2Jb\rc\nd")).toBe("<{ %fg 1%}>a [2Jb c\nd");
  });
});

test.each([
  ["size", { size: 1 }, { size: 9 }, { size: 9 }],
  ["size", { size: 1 }, {}, {}],
  ["tags.a", { tags: { a: 1, b: 1 } }, { tags: { a: 9, b: 9 } }, { tags: { a: 9, b: 1 } }],
  ['tags["a.b"]', {}, { tags: { "a.b": 9, c: 9 } }, { tags: { "a.b": 9 } }],
  ["tags.a", {}, {}, {}],
  ["list[1]", { list: [1, 1, 1] }, { list: [9, 9] }, { list: [1, 9, 1] }],
  ["list[*].a", { list: [{ a: 1, b: 1 }, { a: 1 }] }, { list: [{ a: 9 }] }, { list: [{ a: 9, b: 1 }, { a: 1 }] }],
  ["*", { a: 1 }, { b: 9 }, { b: 9 }],
])("ignoreChanges %s takes %j and saved %j to %j", (path, inputs, saved, kept) => {
  expect(keepIgnored(inputs, saved, [path])).toEqual(kept);
});
