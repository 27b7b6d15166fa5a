// As this release's docs/your-own-resource.md has it. Frozen: if its test fails, mend the package.
import { defineLifecycle, hasUnknown, Queue, retry, wait, waitPreferences, z } from "pulumi-aws-orderly/provider";
import type { InputsOf, Task } from "pulumi-aws-orderly/provider";

// Stands for the service's own client.
declare const service: {
  get(url: string): Promise<{ target: string } | undefined>;
  put(url: string, target: string): Promise<string>;
  remove(url: string): Promise<string>;
  job(id: string): Promise<{ state: "queued" | "running" | "done" | "failed"; message: string }>;
};

const fields = {
  router: z.url(),
  name: z.string().optional(),
  target: z.string().min(1),
  operationPreferences: waitPreferences.optional(),
};
type Inputs = InputsOf<typeof fields>;

const urlOf = ({ router, name = "" }: Inputs) => `${router}/routes/${encodeURIComponent(name)}`;
const stateOf = (inputs: Inputs) => ({ id: urlOf(inputs), inputs, outputs: { url: urlOf(inputs) } });

const routers = new Queue();

function change({ router }: Inputs, task: Task, startJob: () => Promise<string>): Promise<void> {
  return routers.run(task, `router ${router}`, {}, async () => {
    const job = await retry(task, { when: (error) => error.name === "Busy", queued: true }, startJob);
    await wait(task, {
      read: () => service.job(job),
      judge({ state, message }) {
        if (state === "failed") throw new Error(message);
        return state === "done" ? { done: undefined } : { status: message, queued: state === "queued" };
      },
    });
  });
}

export const lifecycle = defineLifecycle({
  fields,
  replaceOn: ["router", "name"],
  generateName: (name, suffix) => `${name}-${suffix}`,

  async create(inputs, context) {
    if (!context.nameGenerated && (await service.get(urlOf(inputs)))) throw new Error("That name is taken.");
    context.checkpoint(stateOf(inputs));
    await change(inputs, context, () => service.put(urlOf(inputs), inputs.target));
    return stateOf(inputs);
  },

  async read({ inputs }) {
    const live = await service.get(urlOf(inputs));
    return live && stateOf({ ...inputs, target: live.target });
  },

  async update(saved, inputs, context) {
    context.checkpoint(saved);
    await change(inputs, context, () => service.put(urlOf(inputs), inputs.target));
    return stateOf(inputs);
  },

  async delete({ inputs }, context) {
    for (const claim of context.claims("acme:Route")) {
      if (hasUnknown(claim.inputs)) throw new Error(`"${claim.name}" may declare this route. Run pulumi up again.`);
      if (claim.inputs.router === inputs.router && claim.inputs.name === inputs.name) {
        return context.warn(`Kept, because "${claim.name}" still declares it.`);
      }
    }
    await change(inputs, context, () => service.remove(urlOf(inputs)));
  },
});
