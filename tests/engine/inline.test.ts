// Programs that the Automation API runs inside a process which outlives them.
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { ensurePulumi } from "../../scripts/pulumi-cli";
import { Simulator } from "../simulator";
import { Project } from "../support";
import { TOY, ToyBox } from "../support/toy-box";

const simulator = new Simulator();
afterAll(() => simulator.close());

test("claims last to the end of their run, and no longer", async () => {
  const box = new ToyBox();
  const project = await Project.create({ endpoint: await simulator.listen(), env: box.env });
  project.file(
    "inline.js",
    `const { LocalWorkspace } = require("@pulumi/pulumi/automation");
    const { Toy } = require(${JSON.stringify(TOY)});
    const fs = require("node:fs");
    const folder = process.env.TMPDIR + "/pulumi-aws-orderly-" + process.getuid();
    const ownFiles = () => fs.readdirSync(folder).filter((file) => file.endsWith("-" + process.ppid)).length;
    const counts = [];
    async function up(name, options) {
      const program = async () => void new Toy(name, { name: "shared" }).urn.apply(() => counts.push(ownFiles()));
      const args = { projectName: "${project.name}", stackName: "test", program };
      await (await LocalWorkspace.selectStack(args, { workDir: __dirname })).up(options);
    }
    process.on("exit", () => console.log(JSON.stringify([counts[0], ownFiles()])));
    // With --target the new one is never checked, so only the file tells the delete that it is declared.
    up("old").then(() => up("new", { target: ["**::old"] }));`,
  );
  const PATH = [path.dirname(await ensurePulumi()), project.env.PATH].join(path.delimiter);
  const env = { ...project.env, PATH, NODE_OPTIONS: undefined };
  const { stdout } = await promisify(execFile)(process.execPath, ["inline.js"], { cwd: project.directory, env });
  expect(project.state()).toEqual({});
  expect(box.takeWrites()).toEqual(["create shared"]);
  expect(JSON.parse(stdout)).toEqual([1, 0]);
});
