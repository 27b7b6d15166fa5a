// How the real engine treats any dynamic resource. The product relies on these facts; none of it is loaded here.
import fs from "node:fs";
import path from "node:path";
import { Project } from "../support";

/**
 * A provider whose resources follow their `script` input and record each call in calls.jsonl.
 * Its source is written into the project, so it cannot refer to anything in this file.
 */
function scriptedProvider() {
  const record = (method, name, fields = {}) =>
    require("node:fs").appendFileSync(
      "calls.jsonl",
      JSON.stringify({ method, name, pid: process.pid, ...fields }) + "\n",
    );
  const failHalfway = (id, properties) =>
    Object.assign(new Error("the message"), { id, properties, reasons: ["the reason"] });
  return {
    async check(_olds, news) {
      record("check", news.name, { news });
      return { inputs: news };
    },
    async diff(id, olds, news) {
      record("diff", id, { olds, news });
      return { changes: olds.size !== news.size };
    },
    async create(news) {
      record("create", news.name);
      if (news.script === "create fails halfway") throw failHalfway(news.name, news);
      return { id: news.name, outs: { ...news, copy: news.settings?.password ?? null } };
    },
    async update(id, olds, news) {
      record("update", id);
      if (news.script === "update fails") throw new Error("the message");
      if (news.script === "update fails halfway") throw failHalfway(id, { ...olds, reached: "halfway" });
      return { outs: news };
    },
    async read(id, props) {
      const drifted = { ...props, size: 99 };
      if (props.script === "is deleted") return {};
      if (props.script === "an output drifts") return { id, props: { ...props, status: "new" } };
      if (props.script === "size drifts") return { id, props: drifted };
      if (props.script === "size drifts, inputs too") return { id, props: drifted, inputs: drifted };
      return { id, props };
    },
  };
}

async function scriptedProject() {
  const project = await Project.create({ endpoint: "http://127.0.0.1:9" });
  project.file("provider.js", `module.exports = (${scriptedProvider})();`);

  const declare = (resources: Record<string, object>) =>
    project.program(({ pulumi }, resources) => {
      for (const [name, { ignoreChanges, password, ...inputs }] of Object.entries<any>(resources)) {
        const __provider = 'exports.handler = () => require(process.cwd() + "/provider.js")';
        const settings = password && { user: "admin", password: pulumi.secret(password) };
        const props = { __provider, name, settings, ...inputs };
        new pulumi.CustomResource("pulumi-nodejs:dynamic/facts:Thing", name, props, { ignoreChanges });
      }
    }, resources);

  /** Runs the CLI, and returns its result with the calls it made and the state it left. */
  const observe = async (run) => {
    project.file("calls.jsonl", "");
    const result = await run();
    const lines = fs.readFileSync(path.join(project.directory, "calls.jsonl"), "utf8").trim().split("\n");
    const calls = lines.map((line) => JSON.parse(line));
    const call = (method, name) => calls.find((each) => each.method === method && each.name === name);
    return { result, calls, call, state: project.state() };
  };
  return { project, declare, observe };
}

describe("after failed steps", () => {
  let failed, refreshed, rerun;

  beforeAll(async () => {
    const { project, declare, observe } = await scriptedProject();
    declare({ plain: { size: 1 }, halfway: { size: 1 } });
    await project.up();
    const created = { script: "create fails halfway", size: 1 };
    declare({
      plain: { script: "update fails", size: 2 },
      halfway: { script: "update fails halfway", size: 2 },
      created,
      createdThenRead: created,
    });
    failed = await observe(() => project.fails.up("--continue-on-error", "--parallel=8"));
    refreshed = await observe(() => project.refresh(`--target=${failed.state.createdThenRead.urn}`));
    declare({ plain: { size: 1 }, halfway: { size: 1 }, created, createdThenRead: created });
    rerun = await observe(project.up);
  });

  test("a plain error from update leaves inputs and outputs as they were", () => {
    expect(failed.result.errors("plain")).toContain("the message");
    expect(failed.state.plain).toMatchObject({ inputs: { size: 1 }, outputs: { size: 1 } });
    expect(failed.state.plain.initErrors).toBeUndefined();
  });

  test("an update error with an id stores its properties and reasons, but keeps the old inputs", () => {
    expect(failed.state.halfway).toMatchObject({
      inputs: { size: 1 },
      outputs: { reached: "halfway" },
      initErrors: ["the reason"],
    });
  });

  test("an error with an id shows its reasons, not its message", () => {
    expect(failed.result.errors("halfway")).toContain("the reason");
    expect(failed.result.errors("halfway")).not.toContain("the message");
  });

  test("the next up updates a half-done resource, though diff finds no change", () => {
    expect(rerun.result.changes).toEqual({ halfway: "update", created: "update" });
  });

  test("a refresh forgets that a resource was half done", () => {
    expect(failed.state.createdThenRead.initErrors).toEqual(["the reason"]);
    expect(refreshed.state.createdThenRead.initErrors).toBeUndefined();
    expect(rerun.call("update", "createdThenRead")).toBeUndefined();
  });
});

describe("around a refresh", () => {
  let created, refreshed, previewed;

  beforeAll(async () => {
    const { project, declare, observe } = await scriptedProject();
    declare({
      deleted: { script: "is deleted" },
      newOutput: { script: "an output drifts" },
      outputsOnly: { script: "size drifts", size: 1, ignoreChanges: ["size"] },
      withInputs: { script: "size drifts, inputs too", size: 1, ignoreChanges: ["size"] },
      secretive: { password: "hunter2" },
    });
    created = await observe(project.up);
    refreshed = await observe(project.refresh);
    previewed = await observe(project.preview);
  });

  test("one process serves every resource of a run", () => {
    expect(new Set(created.calls.map((call) => call.pid)).size).toBe(1);
  });

  test("a read without an id removes the resource from state", () => {
    expect(refreshed.result.changes.deleted).toBe("delete");
    expect(refreshed.state.deleted).toBeUndefined();
  });

  test("a refresh asks diff about the live outputs and the stored inputs, and shows only what diff reports", () => {
    expect(refreshed.call("diff", "outputsOnly")).toMatchObject({ olds: { size: 99 }, news: { size: 1 } });
    expect(refreshed.state.newOutput.outputs.status).toBe("new");
    expect(refreshed.result.changes.newOutput).toBeUndefined();
  });

  test("ignoreChanges holds against drift only if read returns inputs", () => {
    expect(previewed.call("check", "outputsOnly").news.size).toBe(1);
    expect(previewed.call("check", "withInputs").news.size).toBe(99);
    expect(previewed.result.changes).toEqual({ deleted: "create", outputsOnly: "update" });
  });

  test("a nested secret stays secret at the same path, and nowhere else", () => {
    for (const { state } of [created, refreshed]) {
      expect(state.secretive.outputs.settings).toEqual({ user: "admin", password: { secret: "hunter2" } });
      expect(state.secretive.outputs.copy).toBe("hunter2");
    }
  });
});
