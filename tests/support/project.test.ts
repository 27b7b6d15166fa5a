import fs from "node:fs";
import path from "node:path";
import { Project } from ".";

const endpoint = "http://127.0.0.1:9";

test("runs a TypeScript program named by main, with plain and secret config", async () => {
  const project = await Project.create({
    endpoint,
    manifest: { runtime: "nodejs", main: "src/program.ts" },
    config: { "app:sizes": [1, 2], "app:token": { secret: "hunter2" } },
    env: { PULUMI_NODEJS_TRANSPILE_ONLY: "true" },
  });
  project.file(
    "src/program.ts",
    `import { Config } from "@pulumi/pulumi";
    export const sizes: number[] = new Config("app").requireObject("sizes");
    export const token = new Config("app").requireSecret("token");`,
  );
  await project.up();
  expect(project.outputs()).toEqual({ sizes: [1, 2], token: { secret: "hunter2" } });
  expect(project.stateText()).not.toContain("hunter2");
});

test("runs an ES module, and records which provider each mock AWS resource used", async () => {
  const project = await Project.create({ endpoint, config: { "aws:region": "eu-west-1" } });
  project.file("package.json", '{ "type": "module" }').program(`
    import aws from "@pulumi/aws";
    new aws.sns.Topic("ambient");
    new aws.sns.Topic("explicit", {}, { provider: new aws.Provider("london", { region: "eu-west-2" }) });`);
  expect((await project.up()).changes).toEqual({ ambient: "create", explicit: "create", london: "create" });
  expect(project.state().ambient.outputs.providerConfig.region).toBe("eu-west-1");
  expect(project.state().explicit.outputs.providerConfig.region).toBe("eu-west-2");
});

test("kills a run in the middle of a create, and leaves the stack usable", async () => {
  const project = await Project.create({ endpoint });
  project.program(({ pulumi }) => {
    const create = `async () => {
      require("fs").writeFileSync("started", "");
      await new Promise((resolve) => setTimeout(resolve, 60_000));
    }`;
    const __provider = `exports.handler = () => ({ create: ${create} })`;
    new pulumi.CustomResource("pulumi-nodejs:dynamic/test:Stuck", "stuck", { __provider });
  });
  const run = project.start("up");
  await run.until(() => fs.existsSync(path.join(project.directory, "started")));
  expect((await run.kill()).code).toBeNull();
  expect(project.state()).toEqual({});

  project.program('throw new Error("the program ran");');
  await expect(project.up()).rejects.toThrow("the program ran");
});
