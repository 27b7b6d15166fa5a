// `transforms` run in the engine, after a class has made its declaration. One more, run last, brings that up to date.
import * as pulumi from "@pulumi/pulumi";
import { isDeepStrictEqual } from "node:util";
import type { Path, Properties } from "../shared/values";
import { isHidden, pack, unpack, type Declaration } from "../shared/protocol";
import { declaredBy } from "./declaration";
import { findSecrets, peek } from "./peek";
import type { Registration, ResourceDefinition } from "./resource";
import { getStore } from "./sdk";

interface Registered extends Registration {
  definition: ResourceDefinition;
  declaration: Declaration;
}

const registeredInRun = new WeakMap<object, Map<string, Registered>>();

/** Call once the resource's parent is registered, so that every transform that it inherits has been seen. */
export async function followTransforms(resource: Registered): Promise<void> {
  const run = getStore();
  // A stack transform costs a call for every resource, so a program without transforms gets none. Mocks run none.
  if (!pulumi.runtime.getEngine() || !(run.callbacks || resource.options.transforms?.length)) return;
  // Stack transforms run in the order in which the engine hears of them, and the program's may still be on their way.
  await run.callbacks?.awaitStackRegistrations();
  const registered = registeredInRun.get(run) ?? new Map<string, Registered>();
  registered.set(resource.declaration.urn, resource);
  if (registeredInRun.has(run)) return;
  registeredInRun.set(run, registered);
  pulumi.runtime.registerResourceTransform(async (args) => {
    const packed: unknown = args.props.__orderly;
    const before = typeof packed === "string" ? registered.get(unpack(packed).urn) : undefined;
    return before && redeclare(before, args);
  });
}

async function redeclare(
  before: Registered,
  { name, props, opts }: pulumi.ResourceTransformArgs,
): Promise<pulumi.ResourceTransformResult | undefined> {
  const options: pulumi.CustomResourceOptions = opts;
  const inputs = await withSecretOutputs(props);
  if (await isRerouted(before, inputs, options)) {
    throw new Error(
      `"${name}": a transform cannot change its aws input or its provider, which its class has already read. ` +
        `Set them where it is declared, or through a parent's providers.`,
    );
  }
  const inHiddenInput = ([field]: Path) => isHidden(String(field));
  const secrets = [
    ...(await findSecrets(inputs)).filter((path) => !inHiddenInput(path)),
    ...before.declaration.secrets.filter(inHiddenInput),
  ];
  const declaration = {
    ...before.declaration,
    ...declaredBy(before.definition, secrets, { ...options, import: options.import || before.declaration.importId }),
  };
  if (!options.import && isDeepStrictEqual(declaration, before.declaration)) return undefined;
  const additionalSecretOutputs = [...(options.additionalSecretOutputs ?? []), ...(declaration.secretOutputs ?? [])];
  const finalOptions: pulumi.CustomResourceOptions = { ...options, additionalSecretOutputs, import: undefined };
  return { props: { ...props, __orderly: pack(declaration) }, opts: finalOptions };
}

/** A secret that an earlier transform added arrives in its wire form, which then spans the whole input. */
async function withSecretOutputs(props: Properties): Promise<Properties> {
  const { isRpcSecret, unwrapRpcSecret } = pulumi.runtime;
  const entries = Object.entries(props).map(async ([field, input]) => {
    const { value } = await peek(input);
    return [field, isRpcSecret(value) ? pulumi.secret<unknown>(unwrapRpcSecret(value)) : input] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** Ignoring such a change would deploy to another account than the one that was asked for. */
async function isRerouted(before: Registered, props: Properties, options: pulumi.CustomResourceOptions) {
  const providerUrn = options.provider && String((await peek(options.provider.urn)).value);
  if (providerUrn && !providerUrn.includes("pulumi:providers:pulumi-nodejs::")) return true;
  const connections = await Promise.all([before.inputs.aws, props.aws].map(peek));
  const [old, now] = connections.map(({ value }) => JSON.parse(JSON.stringify(value ?? {})) as unknown);
  return !isDeepStrictEqual(old, now);
}
