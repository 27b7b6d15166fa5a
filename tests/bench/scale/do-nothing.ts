// The baseline. It is source text, because Pulumi cannot serialize a provider that a compiler has rewritten.
import type { Project, StoredResource } from "../../support/project";

/**
 * Ordinary dynamic resources with all that users see on `model`: its inputs and outputs, its id, its type's name and the
 * inputs that depend on another resource. What this package stores besides is overhead.
 */
export function doNothingLike(project: Project, count: number, model: StoredResource): void {
  const visible = (properties: object) => JSON.stringify(withoutHidden(properties));
  const dependent = Object.keys(withoutHidden(model.inputs)).filter((name) => model.propertyDependencies[name]?.length);
  // In a file, or they would be stored a second time as part of the provider.
  project.file("created.json", JSON.stringify({ id: model.id, outs: withoutHidden(model.outputs) }));
  project.program(`
    const pulumi = require("@pulumi/pulumi");
    const provider = { create: async () => require(process.cwd() + "/created.json") };
    const [module_, type] = ${JSON.stringify(model.type.split("/")[1].split(":"))};
    const declare = (id, more) =>
      new pulumi.dynamic.Resource(provider, "r" + id, { ...${visible(model.inputs)}, ...more }, {}, module_, type);
    const first = declare(0);
    const fromFirst = Object.fromEntries(${JSON.stringify(dependent)}.map((name) => [name, first[name]]));
    for (let id = 1; id < ${count}; id++) declare(id, fromFirst);`);
}

function withoutHidden(properties: object): object {
  return Object.fromEntries(Object.entries(properties).filter(([name]) => !name.startsWith("__")));
}
