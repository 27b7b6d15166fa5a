import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { reference } from "../../scripts/reference";
import { CHECKOUT, link, writeFile } from "../support/sandbox";
import { filesIn, firstColumn, read } from "./pages";

const PAGES = filesIn("", ".md");
const FENCED = /^( *)```(\w*)\n([^]*?)^\1```$/gm;
const proseOf = (page: string) => read(page).replace(FENCED, "");

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "orderly-docs-")));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

function runTool(tool: string, cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(path.join(CHECKOUT, "node_modules/.bin", tool), args, { cwd });
  return { status, output: `${stdout}${stderr}` };
}

test("every TypeScript block in the README and docs/ compiles on its own", () => {
  const blocks = PAGES.filter((page) => /^(README|docs\/)/.test(page)).flatMap((page) =>
    [...read(page).matchAll(FENCED)]
      .filter(([, , language]) => ["ts", "typescript"].includes(language))
      .map(({ 3: code, index, input }) => ({ page, code, line: input.slice(0, index).split("\n").length })),
  );
  expect(blocks.length).toBeGreaterThan(10);
  // The blank lines make tsc's line numbers those of the page.
  for (const { page, code, line } of blocks) writeFile(`${scratch}/${page}.${line}.ts`, "\n".repeat(line) + code);
  // Shows that the package's types were found, and are held against the code.
  writeFile(`${scratch}/wrong.ts`, 'import { StackSet } from "pulumi-aws-orderly"; new StackSet("a", { name: 1 });');

  link(`${scratch}/node_modules/pulumi-aws-orderly`, CHECKOUT);
  for (const scope of ["@pulumi", "@types", "@aws-sdk"]) {
    link(`${scratch}/node_modules/${scope}`, `${CHECKOUT}/node_modules/${scope}`);
  }
  const compilerOptions = { target: "ES2025", module: "nodenext", types: ["node"], strict: true, skipLibCheck: true };
  writeFile(`${scratch}/tsconfig.json`, JSON.stringify({ compilerOptions }));
  const { output } = runTool("tsc", scratch, "--noEmit", "--moduleDetection", "force");
  expect(output.match(/^\S.*/gm)).toEqual([expect.stringMatching(/^wrong\.ts.*'number' is not assignable/)]);
});

test("every relative link leads to a file, and to a heading in it", () => {
  const anchorsOf = (page: string) =>
    [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => ({
      page,
      target: file ? path.join(path.dirname(page), file) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(20);
  const broken = links.filter(
    ({ target, anchor }) =>
      !fs.existsSync(path.join(CHECKOUT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("every message in docs/errors.md is in the source", () => {
  const source = [...filesIn("provider", ".ts"), ...filesIn("resources", ".ts")]
    .map(read)
    .join("")
    .replace(/["`] \+\s+["`]/g, "");
  const messages = firstColumn(read("docs/errors.md"));
  expect(messages.length).toBeGreaterThan(20);
  // An ellipsis stands for what is filled in.
  const pattern = (message: string) => new RegExp(message.replace(/[.[\]()]/g, "\\$&").replace(/"?…"?| … /g, ".*"));
  expect(messages.filter((message) => !pattern(message).test(source))).toEqual([]);
});

test("the API reference builds without a warning, and every input in it has a doc comment", () => {
  const json = `${scratch}/api.json`;
  expect(runTool("typedoc", CHECKOUT, "--json", json, "--out", `${scratch}/api`)).toMatchObject({ status: 0 });
  const exported: any[] = JSON.parse(fs.readFileSync(json, "utf8")).children.flatMap(({ children }) => children);
  const byId = new Map(exported.map((declaration) => [declaration.id, declaration]));

  // A set's loop also visits what is added on the way, so this reaches every named type within the args.
  const inputTypes = new Set(exported.filter(({ name }) => name.endsWith("Args")));
  for (const type of inputTypes) {
    for (const [, id] of JSON.stringify(type).matchAll(/"target":(\d+)/g)) {
      const used = byId.get(Number(id));
      const isClass = used?.children?.some(({ name }) => name === "constructor");
      if (used && !isClass) inputTypes.add(used);
    }
  }
  const inputs = [...inputTypes].flatMap(({ name: type, children = [] }) =>
    children
      .filter(({ name }) => name !== "constructor")
      .map(({ name, comment }) => ({ name: `${type}.${name}`, comment })),
  );
  expect(inputs.map(({ name }) => name)).toEqual(expect.arrayContaining(["Wave.bakeTime", "AssumeRole.roleArn"]));
  expect(inputs.filter(({ comment }) => !comment?.summary.length).map(({ name }) => name)).toEqual([]);
});

test("docs/reference.md is current; `npm run reference` renews it", () => {
  expect(read("docs/reference.md")).toBe(reference());
});
