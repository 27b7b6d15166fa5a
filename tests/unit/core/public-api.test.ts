// `pulumi-aws-orderly/provider`, as built.
import { execFileSync } from "node:child_process";
import ts from "typescript";
import { CHECKOUT } from "../../support/sandbox";

test("defining and running a resource on it loads no AWS SDK", () => {
  const script = `
    const core = require("pulumi-aws-orderly/provider");
    const pulumi = require("@pulumi/pulumi");
    const lifecycle = core.defineLifecycle({
      fields: { operationPreferences: core.queuePreferences },
      create: async (inputs, context) => (await core.pauseFor(context, 1, "resting"), { id: "made", inputs, outputs: {} }),
    });
    const newResource = async ({ inputs }) => ({ id: (await lifecycle.create((await lifecycle.check({}, inputs)).inputs)).id, state: {} });
    pulumi.runtime.setMocks({ newResource }).then(() => {
      const definition = { type: "test:Thing", lifecycle: { module: "unused", export: "unused" }, properties: [] };
      const thing = new core.OrderlyResource(definition, "thing", { operationPreferences: { queue: "q" } });
      thing.id.apply((id) => console.log(JSON.stringify({ id, loaded: Object.keys(require.cache) })));
    });`;
  const { id, loaded } = JSON.parse(execFileSync(process.execPath, ["-e", script], { cwd: CHECKOUT }).toString());
  expect(id).toBe("made");
  expect(loaded).toContainEqual(expect.stringContaining("dist/provider/host/schedule/queue.js"));
  expect(loaded.filter((file) => /node_modules\/(@aws|@smithy|@pulumi\/aws)|provider\/host\/aws\//.test(file))).toEqual(
    [],
  );
});

test("every export is documented", () => {
  const entry = `${CHECKOUT}/dist/provider/index.d.ts`;
  const program = ts.createProgram([entry], { types: [], noLib: true, module: ts.ModuleKind.CommonJS });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const resolved = (each) => (each.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each);
  const bare = exported.filter((each) => resolved(each).getDocumentationComment(checker).length === 0);
  expect(exported.length).toBeGreaterThan(20);
  expect(bare.map(({ name }) => name)).toEqual(["z"]);
});

test("the lifecycles load neither CloudWatch's client nor S3's", () => {
  const script = `
    const host = require("pulumi-aws-orderly/host");
    for (const name of Object.getOwnPropertyNames(host)) host[name];
    console.log(Object.keys(require.cache).join("\\n"));`;
  const loaded = execFileSync(process.execPath, ["-e", script], { cwd: CHECKOUT }).toString();
  expect(loaded).toContain("@aws-sdk/client-cloudformation");
  expect(loaded).not.toMatch(/@aws-sdk\/client-(cloudwatch|s3)\b/);
});
