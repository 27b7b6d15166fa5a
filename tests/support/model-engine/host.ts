import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { StoredResource } from "../project";
import { type ModelProcess, never } from "./model-process";
import { type Properties, received, reveal } from "./properties";

/** Serves resources that are not dynamic, such as an `aws.Provider`: their outputs are their inputs. */
const echo = {
  check: (_olds, news) => ({ inputs: news }),
  diff: (_id, olds, news) => ({ changes: !isDeepStrictEqual(olds, news) }),
  create: (news) => ({ id: randomUUID(), outs: news }),
  read: (id, props) => ({ id, props }),
  update: (_id, _olds, news) => ({ outs: news }),
  delete() {},
};

/** A create or update that failed after it had made something. */
export class HalfDone extends Error {
  constructor(
    readonly id: string,
    readonly outputs: Properties,
    readonly reasons: string[],
  ) {
    super(reasons.join("\n"));
  }
}

/** Pulumi's dynamic host, together with the engine's client for it, which strips secrets and marks them again. */
export class Host {
  private readonly providers = new Map<string, any>();

  constructor(
    private readonly process: ModelProcess,
    private readonly config: Record<string, string>,
  ) {}

  async check(olds: Properties, news: Properties): Promise<Properties> {
    const { inputs, failures = [] } = await this.call("check", news, olds, news);
    if (failures.length > 0) throw new Error(failures.map(({ reason }) => `has a problem: ${reason}`).join("\n"));
    return answer(inputs ?? reveal(news), news);
  }

  async diff(old: StoredResource, news: Properties): Promise<{ changes: boolean; replace: boolean; first: boolean }> {
    const { changes, replaces, deleteBeforeReplace } = await this.call("diff", news, old.id, old.outputs, news);
    const changed = changes ?? !isDeepStrictEqual(old.inputs, news);
    return { changes: changed, replace: changed && replaces?.length > 0, first: Boolean(deleteBeforeReplace) };
  }

  async create(news: Properties): Promise<{ id: string; outputs: Properties }> {
    const { id, outs } = await this.call("create", news, news).catch(keepPartial(news));
    if (!id) throw new Error("the provider returned an empty id from create");
    return { id, outputs: answer(outs, news) };
  }

  async update(old: StoredResource, news: Properties): Promise<Properties> {
    const result = await this.call("update", news, old.id, old.outputs, news).catch(keepPartial(news));
    return answer(result?.outs, news);
  }

  async read({ id, inputs, outputs }: Pick<StoredResource, "id" | "inputs" | "outputs">) {
    const found = await this.call("read", outputs, id, outputs);
    if (!found.id) return undefined;
    return {
      id: found.id,
      outputs: answer(found.props, outputs),
      inputs: found.inputs ? answer(found.inputs, inputs) : inputs,
    };
  }

  async delete({ id, outputs }: StoredResource): Promise<void> {
    await this.call("delete", outputs, id, outputs);
  }

  private call(method: string, { __provider }: Properties, ...args: unknown[]): Promise<any> {
    if (!this.process.alive) return never();
    return this.process
      .inside(async () => (await this.provider(reveal(__provider)))[method](...reveal(args)))
      .finally(() => this.process.alive || never());
  }

  private async provider(source: string | undefined): Promise<any> {
    if (source === undefined) return echo;
    if (!this.providers.has(source)) {
      this.providers.set(source, this.process.evaluate(source).handler());
      await this.providers.get(source).configure?.({ config: { get: (key: string) => this.config[key] } });
    }
    return this.providers.get(source);
  }
}

function answer(properties: Properties = {}, asked: Properties): Properties {
  return received({ ...properties, ...(asked.__provider && { __provider: reveal(asked.__provider) }) }, asked);
}

const keepPartial = (news: Properties) => (error: any) => {
  throw error.id ? new HalfDone(error.id, received(error.properties ?? {}, news), error.reasons ?? []) : error;
};
