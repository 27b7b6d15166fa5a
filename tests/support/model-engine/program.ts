import { status } from "@grpc/grpc-js";
import * as pulumi from "@pulumi/pulumi";
import { ReadResourceResponse, RegisterResourceResponse } from "@pulumi/pulumi/proto/resource_pb";
import { waitForRPCs } from "@pulumi/pulumi/runtime/settings";
import { getStore, withLocalStorage } from "@pulumi/pulumi/runtime/state";
import type { Libraries } from "../project";
import { CHECKOUT } from "../sandbox";
import { idle } from "./clock";
import type { Deployment, Goal, Outcome } from "./deployment";
import type { ModelProcess } from "./model-process";
import { toStruct } from "./properties";

export type Program = (libraries: Libraries) => unknown;

// The SDK formats a stack trace for each of its promises, to report leaks at exit. That is half the cost of a run.
require("@pulumi/pulumi/runtime/debuggable").debuggablePromise = (promise: unknown) => promise;

const FEATURES = ["secrets", "deletedWith", "aliasSpecs"];
const RESULTS = { done: 0, failed: 1, skipped: 2 };

/** Runs a program on the real Pulumi SDK, with the deployment as its resource monitor. */
export function runProgram(program: Program, process: ModelProcess, engine: object, deployment: Deployment) {
  const load = process.requireFrom(CHECKOUT);
  const naps: Promise<void>[] = [];
  const libraries = {
    pulumi,
    get orderly() {
      return load("pulumi-aws-orderly");
    },
    get aws() {
      return load("@pulumi/aws");
    },
    require: load,
    sleep(ms: number) {
      const nap = new Promise<void>((resolve) => setTimeout(resolve, ms));
      naps.push(nap);
      return nap;
    },
  };
  // The store takes the project, stack and config from the process's environment.
  return process.inside(() =>
    withLocalStorage(async () => {
      const { settings } = getStore();
      Object.assign(settings, { engine, monitor: monitorFor(deployment) });
      // Left to the SDK, an error would become an unhandled rejection and end the test's own process.
      const run = async () => program(libraries);
      await pulumi.runtime.runInPulumiStack(() => run().catch((error) => deployment.abort(undefined, error.stack)));
      // An `apply` may declare more resources after the last one has been answered.
      for (let seen; seen !== settings.rpcDone || naps.length > 0; await idle()) {
        await Promise.all(naps.splice(0));
        await waitForRPCs();
        seen = settings.rpcDone;
      }
    }),
  );
}

function monitorFor(deployment: Deployment) {
  const { stack, project } = { stack: pulumi.getStack(), project: pulumi.getProject() };
  const urnOf = (type: string, name: string, parent = "", inStack = stack, inProject = project) => {
    const parentType = parent.split("::")[2] ?? "pulumi:pulumi:Stack";
    const qualified = parentType === "pulumi:pulumi:Stack" ? type : `${parentType}$${type}`;
    return `urn:pulumi:${inStack}::${inProject}::${qualified}::${name}`;
  };
  const common = (request) => ({
    urn: urnOf(request.getType(), request.getName(), request.getParent()),
    type: request.getType(),
    parent: request.getParent() || undefined,
    provider: request.getProvider() || undefined,
    dependencies: request.getDependenciesList(),
    additionalSecretOutputs: request.getAdditionalsecretoutputsList(),
  });
  const aliasesOf = (request): string[] => {
    const [type, name, parent] = [request.getType(), request.getName(), request.getParent()];
    const own = request.getAliasesList().map((alias) => {
      const spec = alias.getSpec();
      if (!spec) return alias.getUrn();
      const oldParent = spec.getNoparent() ? "" : spec.getParenturn() || parent;
      const [inStack, inProject] = [spec.getStack() || stack, spec.getProject() || project];
      return urnOf(spec.getType() || type, spec.getName() || name, oldParent, inStack, inProject);
    });
    const formerParent = deployment.formerUrns.get(parent);
    if (!formerParent) return own;
    // A child whose name starts with its parent's follows the parent's rename.
    const [now, before] = [parent, formerParent].map((urn) => urn.split("::").at(-1));
    return [...own, urnOf(type, name.startsWith(now) ? before + name.slice(now.length) : name, formerParent)];
  };
  const goalOf = (request): Goal => ({
    ...common(request),
    custom: request.getCustom(),
    inputs: request.getObject().toJavaScript(),
    propertyDependencies: Object.fromEntries(
      [...request.getPropertydependenciesMap().entries()].map(([key, urns]) => [key, urns.getUrnsList()]),
    ),
    protect: request.getProtect(),
    retainOnDelete: request.getRetainondelete(),
    deletedWith: request.getDeletedwith() || undefined,
    aliases: aliasesOf(request),
    ignoreChanges: request.getIgnorechangesList(),
    replaceOnChanges: request.getReplaceonchangesList(),
    deleteBeforeReplace: request.getDeletebeforereplacedefined() ? request.getDeletebeforereplace() : undefined,
  });

  return {
    // As in engines that are asked for one feature at a time.
    getDeploymentInfo: (_request, reply) => reply({ code: status.UNIMPLEMENTED }),
    supportsFeature: (request, reply) => reply(null, { getHassupport: () => FEATURES.includes(request.getId()) }),
    async registerResource(request, reply) {
      const goal = goalOf(request);
      const { id = "", outputs = {}, result }: Outcome = await deployment.register(goal);
      const response = new RegisterResourceResponse().setUrn(goal.urn).setId(id);
      reply(null, response.setObject(toStruct(outputs)).setResult(RESULTS[result]));
    },
    async readResource(request, reply) {
      const wanted = { ...common(request), id: request.getId(), inputs: request.getProperties().toJavaScript() };
      const { outputs = {} } = await deployment.lookUp(wanted);
      reply(null, new ReadResourceResponse().setUrn(wanted.urn).setProperties(toStruct(outputs)));
    },
    registerResourceOutputs(request, reply) {
      deployment.setOutputs(request.getUrn(), request.getOutputs().toJavaScript());
      reply(null, {});
    },
  };
}
