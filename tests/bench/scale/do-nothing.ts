// The baseline. It is source text, because Pulumi cannot serialize a provider that a compiler has rewritten.
import type { Project, StoredResource } from "../../support/project";

/** Ordinary dynamic resources with the inputs and outputs that users see on `model`, and with its dependency if it has one. */
export function doNothingLike(project: Project, count: number, model: StoredResource): void {
  const visible = (properties: object) => JSON.stringify(withoutHidden(properties));
  // In a file, or they would be stored a second time as part of the provider.
  project.file("outputs.json", visible(model.outputs));
  project.program(`
    const pulumi = require("@pulumi/pulumi");
    const provider = { create: async () => ({ id: "id", outs: require(process.cwd() + "/outputs.json") }) };
    const declare = (id, options) => new pulumi.dynamic.Resource(provider, "r" + id, ${visible(model.inputs)}, options);
    const first = declare(0);
    for (let id = 1; id < ${count}; id++) declare(id, { dependsOn: ${model.dependencies?.length ? "[first]" : "[]"} });`);
}

function withoutHidden(properties: object): object {
  return Object.fromEntries(Object.entries(properties).filter(([name]) => !name.startsWith("__")));
}
