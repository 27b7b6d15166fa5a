// A resource that is no AWS resource, defined through the public core. Its cloud is a folder with one file per toy.
// Plain JavaScript, so that the real CLI and the model engine both load it.
const fs = require("node:fs");
const path = require("node:path");
const core = require("pulumi-aws-orderly/provider");

const { z } = core;
const TYPE = "toys:Toy";

exports.Toy = class Toy extends core.OrderlyResource {
  constructor(name, args, options) {
    const definition = {
      type: TYPE,
      lifecycle: { module: __filename, export: "lifecycle" },
      properties: ["name", "size", "settings", "summary", "serial"],
      derivedOutputs: { summary: ["settings"] },
      claims: ["name"],
    };
    super(definition, name, args, options);
  }
};

const fileOf = (name) => path.join(process.env.TOY_FOLDER, `${name}.json`);
const record = (line) => fs.appendFileSync(path.join(process.env.TOY_FOLDER, "writes"), `${line}\n`);

function look(name, inputs) {
  if (!fs.existsSync(fileOf(name))) return undefined;
  const { size, settings } = JSON.parse(fs.readFileSync(fileOf(name), "utf8"));
  const outputs = { summary: JSON.stringify(settings ?? {}), serial: `serial-${name}`, nothing: undefined };
  return { id: name, inputs: { ...inputs, name, size, settings }, outputs };
}

async function write(verb, inputs, context) {
  const { name, size, settings, takes, fails } = inputs;
  if (fails === "at once") throw new Error(`The service refused ${JSON.stringify(settings ?? name)}`);
  record(`${verb} ${name}`);
  fs.writeFileSync(fileOf(name), JSON.stringify({ size, settings }));
  context.checkpoint(look(name, inputs));
  if (takes) await core.pauseFor(context, core.parseDuration(takes), "drying");
  if (fails === "halfway") throw new Error(`The service dropped ${JSON.stringify(settings ?? name)}`);
  return look(name, inputs);
}

exports.lifecycle = core.defineLifecycle({
  fields: {
    name: z.string().optional(),
    size: z.int().min(1).optional(),
    shape: z.string().optional(),
    settings: z.record(z.string(), z.unknown()).optional(),
    takes: core.duration.optional(),
    fails: z.enum(["at once", "halfway", "with the old state"]).optional(),
    operationPreferences: core.queuePreferences.optional(),
  },
  replaceOn: ["name", "shape"],
  generateName: (name, suffix) => `${name}-${suffix}`,
  defaults: (_inputs, { importId }) => ({ name: importId }),
  create: (inputs, context) => write("create", inputs, context),
  adopt: async (id, inputs) => look(id, inputs),
  read: async ({ id, inputs }) => look(id, inputs),
  async update(saved, inputs, context) {
    if (inputs.fails !== "with the old state") return write(context.resuming ? "resume" : "update", inputs, context);
    context.checkpoint(saved);
    throw new Error(`The service still has ${JSON.stringify(saved.inputs.settings)}`);
  },
  async delete({ id, inputs }, context) {
    const claim = context.claims(TYPE).find((other) => other.inputs.name === id);
    if (claim) return context.warn(`Kept for ${claim.name}`);
    if (inputs.shape === "stuck") throw new Error("The service will not let go");
    record(`delete ${id}`);
    fs.rmSync(fileOf(id), { force: true });
  },
});
